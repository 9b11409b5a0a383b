"""Functions from a Python file that the user names. Nothing in a log or a case can name one."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from remit.core.errors import InputError, suggest
from remit.core.files.text import display_name, read_text
from remit.core.location import Location

_SOURCE = "__remit_source__"


def split_reference(reference: str) -> tuple[Path, str]:
    """Splits `checks.py:polite` into file and function. The function is empty for `checks.py`."""
    file, _, name = reference.rpartition(":")
    return (Path(file), name) if file.endswith(".py") else (Path(reference), "")


def load_functions(reference: str, prefix: str) -> list[Callable[..., Any]]:
    """The function that `FILE.py:NAME` names, or all that `FILE.py` has whose names start with `prefix`."""
    path, name = split_reference(reference)
    place = Location(display_name(path))
    if path.suffix != ".py":
        raise InputError("this is not a Python file", place, "write FILE.py, or FILE.py:FUNCTION")
    functions = {key: value for key, value in vars(_run(path, read_text(path))).items() if callable(value)}
    if name and name not in functions:
        raise InputError(f"it has no function `{name}`", place, suggest(name, functions))
    if not (found := [value for key, value in functions.items() if (key == name if name else key.startswith(prefix))]):
        raise InputError(f"no function's name starts with `{prefix}`", place, "rename one, or write FILE.py:FUNCTION")
    return found


def origin_of(function: object) -> tuple[Path, str, str] | None:
    """The file, source and name of a function that `load_functions` loaded, or `None` for any other."""
    members = vars(sys.modules.get(getattr(function, "__module__", ""), sys))
    name = next((key for key, value in members.items() if value is function), None) if _SOURCE in members else None
    return (Path(members["__file__"]), members[_SOURCE], name) if name else None


def function_in(path: Path, source: str, name: str) -> Any:
    """Loads the same function in another process, which need not have the file."""
    module = sys.modules.get(f"<{display_name(path)}>")
    return getattr(module if getattr(module, _SOURCE, None) == source else _run(path, source), name)


def _run(path: Path, source: str) -> ModuleType:
    """Unlike an import, this leaves no `__pycache__` behind."""
    file = display_name(path)
    module = sys.modules[f"<{file}>"] = ModuleType(f"<{file}>")
    vars(module).update({"__file__": str(path), _SOURCE: source})
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, file, "exec"), vars(module))
    except SyntaxError as error:
        raise InputError(f"invalid Python: {error.msg}", Location(file, error.lineno or 0)) from None
    except (Exception, SystemExit) as error:
        raise InputError(f"it cannot be loaded: {type(error).__name__}: {error}", Location(file)) from error
    return module
