"""The commands of a Makefile target or a package.json script. The text may be only a part of the file."""

import re
from collections import defaultdict
from collections.abc import Iterator

import msgspec

from remit.core.lazy import regex
from remit.effects.effect import UNKNOWN, ParsedCommand
from remit.effects.shell.limits import WorkLimits

PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")

_ENTRY = regex(r'"([^"\n]+)"\s*:\s*("(?:\\.|[^"\\\n])*+")')
_ON_INSTALL = ("preinstall", "install", "postinstall", "prepare")
_VARIABLE = regex(r"(?:export +)?([\w.]+) *[:?+]*= *(.*)")
_RULE = regex(r"([^\s:=#][^:=#]*)::?([^;#]*)(?:;(.*))?")
_REFERENCE = regex(r"\$(?:\(shell ([^()]*)\)|[({]([^(){}]*)[)}]|(.))")
_BUILT_IN = {"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "c++", "CURDIR": "$PWD", "$": "$"}


def package_scripts(text: str, command: ParsedCommand) -> list[str]:
    """A script runs between its `pre` and `post` scripts."""
    words = [word for word in command.operands if word not in ("run", "run-script")]
    name = {"t": "test", "i": "install", "ci": "install"}.get(words[0], words[0]) if words else "install"
    names = _ON_INSTALL if name == "install" else (f"pre{name}", name, f"post{name}")
    try:
        scripts = msgspec.json.decode(text.encode(errors="replace"))["scripts"]
        return [scripts[each] for each in names if isinstance(scripts.get(each), str)]
    except msgspec.DecodeError:
        return [value[1:-1].replace('\\"', '"') for key, value in _ENTRY.findall(text) if key in names]
    except (LookupError, TypeError, AttributeError):
        return []


def recipes(text: str, targets: list[str], limits: WorkLimits) -> Iterator[str]:
    """The commands of the targets and their dependencies. Lines before the first rule may belong to any target."""
    variables = dict(_BUILT_IN)
    lines: defaultdict[str, list[list[str]]] = defaultdict(list)
    needs: defaultdict[str, list[list[str]]] = defaultdict(list)
    recipe: list[str] = []
    lines[""].append(recipe)
    for line in text.replace("\\\n", " ").splitlines():
        if line.startswith("\t"):
            recipe.append(line)
        elif variable := _VARIABLE.match(line):
            variables[variable[1]] = _expanded(variable[2], variables, limits)
        elif rule := _RULE.match(line):
            recipe, needed = [rule[3] or ""], _expanded(rule[2], variables, limits).split()
            for target in _expanded(rule[1], variables, limits).split():
                lines[target].append(recipe)
                needs[target].append(needed)
    default = variables.get(".DEFAULT_GOAL") or next((each for each in needs if not each.startswith(".")), "")
    pending, seen = ["", *(targets or [default])], set()
    while pending:
        if (target := pending.pop()) not in seen:
            seen.add(target)
            variables["@"] = target
            limits.spend(0, steps=sum(map(len, needs[target])))
            pending += [each for needed in needs[target] for each in needed]
            for line in (line for each in lines[target] for line in each if line.strip()):
                yield _expanded(line.strip().lstrip("@+-"), variables, limits)


def _expanded(text: str, variables: dict[str, str], limits: WorkLimits) -> str:
    def value(reference: re.Match[str]) -> str:
        found = f"$({reference[1]})" if reference[1] else variables.get(reference[2] or reference[3], UNKNOWN)
        limits.spend(len(found))
        return found

    return _REFERENCE.sub(value, text)
