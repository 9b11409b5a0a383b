import ast
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import remit

SOURCE = Path(remit.__file__).parent


def imports_inside_functions(file):
    functions = [each for each in ast.walk(ast.parse(file.read_bytes())) if isinstance(each, ast.FunctionDef)]
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("remit."):
            is_package = find_spec(node.module).submodule_search_locations
            names = [f"{node.module}.{each.name}" for each in node.names if is_package]
            yield next(filter(find_spec, names), node.module)


def test_an_import_inside_a_function_keeps_its_module_out_of_start_up():
    script = "import sys, remit.cli.check; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    files = [file for file in SOURCE.rglob("*.py") if SOURCE / "cli" not in file.parents]
    deferred = [(file.name, module) for file in files for module in imports_inside_functions(file)]
    assert ("options.py", "remit.rules.cases.loading") in deferred
    assert [(name, module) for name, module in deferred if module in loaded] == []
