"""JSON Schemas and TypeScript types, for editors and other programs. `make schemas` writes them from the code."""

from importlib.resources import files

_NAMES = ("contract", "gate", "cases", "run", "action-log", "case-trace", "results", "decision")
FOLDER = files("remit") / "schemas"
FILES = {**{name: f"{name}.json" for name in _NAMES}, "typescript": "remit.d.ts"}


def read_schema(name: str) -> bytes:
    return FOLDER.joinpath(FILES[name]).read_bytes()
