"""Loads the function that `MODULE:FUNCTION` names, and computes a version hash of its code."""

import hashlib
import inspect
import os
import pkgutil
import sys
from collections.abc import Callable, Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from remit.core.errors import InputError, how_to_install, suggest
from remit.replay.crashes import describe_exception, is_installed


def load(target: str, kind: str = "function") -> Callable[..., Any]:
    """The module may also be the path of a file, whose folder is then searched first."""
    module_name, _, name = target.rpartition(":")
    if not module_name or not name:
        example = "shop:Shop" if kind == "class" else "app.agent:answer"
        raise InputError(f"it names no {kind}", help=f"write it as MODULE:{kind.upper()}, such as `{example}`")
    if module_name.endswith(".py"):
        path = Path(module_name).absolute()
        if not path.is_file():
            raise InputError("there is no such file")
        sys.path.insert(0, str(path.parent))
        module_name = path.stem
    try:
        found = pkgutil.resolve_name(f"{module_name}:")
    except BaseException as error:
        is_absent = isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}.")
        help = "modules are imported from the current folder; or give a path, as in `app/agent.py:answer`"
        raise InputError(f"importing it {describe_exception(error)}", help=help if is_absent else "") from None
    for part in name.split("."):
        if not hasattr(found, part):
            choices = [key for key, value in inspect.getmembers(found, callable) if not key.startswith("_")]
            raise InputError(f"there is no `{part}` in it", help=suggest(part, choices) if choices else "")
        found = getattr(found, part)
    if not callable(found):
        raise InputError(f"it is a {type(found).__name__}, not a {kind}")
    return found  # type: ignore[no-any-return]


def require_parameters(function: Callable[..., Any], *names: str) -> None:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        raise InputError(f"it must take the arguments ({', '.join(names)})") from None
    except ValueError:
        pass  # A compiled function need not have a signature.


def require_package(package: str, what: str) -> None:
    if not find_spec(package):
        raise InputError(f"{what} needs the `{package}` package", help=how_to_install("run"))


def name_of(function: Callable[..., Any]) -> str:
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{named.__module__}:{named.__qualname__}"


def code_version(function: Callable[..., Any]) -> str:
    """A hash of the function's module, and of every other that has been imported from the current folder."""
    function = function.func if isinstance(function, partial) else function
    here = str(Path.cwd()).rstrip(os.sep) + os.sep  # Text, since making a path of each of thousands of modules is slow.
    files = {name: getattr(module, "__dict__", {}).get("__file__") for name, module in sys.modules.copy().items()}
    return files_version(
        Path(file)
        for name, file in sorted(files.items())
        if isinstance(file, str)
        if name == getattr(function, "__module__", None) or (file.startswith(here) and not is_installed(Path(file)))
    )


def files_version(paths: Iterable[Path]) -> str:
    hashes = [hashlib.sha256(path.read_bytes()).digest() for path in paths if path.is_file()]
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:12]
