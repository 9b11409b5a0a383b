"""Prints each dependency pinned to its lower bound: those of the base install, and of the extras that are named."""

import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

SETTINGS = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = SETTINGS["project"] | SETTINGS["tool"]["hatch"]["metadata"]["hooks"]["custom"]


def pins(requirements: list[str]) -> Iterator[str]:
    for requirement in requirements:
        if requirement.startswith("remit["):
            for extra in requirement.removeprefix("remit[").removesuffix("]").split(","):
                yield from pins(PROJECT["optional-dependencies"][extra])
        elif ">=" in requirement.partition(";")[0]:
            yield requirement.replace(">=", "==", 1)
        else:
            sys.exit(f"{requirement} has no lower bound")


if __name__ == "__main__":
    extras = [f"remit[{extra}]" for extra in sys.argv[1:]]
    print(*sorted(set(pins(PROJECT["dependencies"] + extras))), sep="\n")
