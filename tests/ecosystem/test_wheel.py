"""The wheel, alone with its base dependencies and away from the checkout. `make integrations` has pip install it."""

import json
import socket
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from support import case_runs
from support.builders import EXAMPLES, LOGS, ROOT, clean_run, write

DESK = EXAMPLES / "returns-desk"
ENDPOINT = "http://127.0.0.1:{port}/v1"


def base_install(name="remit"):
    """The distributions that `pip install` brings without extras, by name."""
    found = distribution(name)
    needed = (each for each in map(Requirement, found.requires or ()) if not each.marker or each.marker.evaluate())
    return {found.name: found} | {key: value for each in needed for key, value in base_install(each.name).items()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    [path] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"])
    return ZipFile(path)


@pytest.fixture(scope="module")
def bare_python(wheel, tmp_path_factory):
    """Runs a Python that has no extra. The base dependencies are links to this one's, so nothing is downloaded."""
    folder = tmp_path_factory.mktemp("bare")
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    wheel.extractall(packages)
    for name, each in base_install().items():
        for top in {file.parts[0] for file in each.files} - {"..", "__pycache__"} if name != "remit" else ():
            (packages / top).symlink_to(each.locate_file(top))
    python = Path(sysconfig.get_path("scripts", "venv", {"base": folder})) / Path(sys.executable).name
    return lambda *words: subprocess.run([python, "-I", *words], capture_output=True, encoding="utf-8", input="")


def test_the_base_install_has_at_most_25_packages():
    assert len(base_install()) <= 25, sorted(base_install())


def test_it_has_every_file_of_the_source(wheel):
    source = {path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts}
    assert {path.relative_to(ROOT / "src").as_posix() for path in source} - set(wheel.namelist()) == set()
    assert "remit/py.typed" in wheel.namelist()


def test_it_grades_real_logs_and_lists_every_command(bare_python):
    assert str(ROOT) not in bare_python("-c", "import remit; print(remit.__file__)").stdout
    done = bare_python("-m", "remit", "check", EXAMPLES / "coding-agent", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["totals"]["findings"]["FALSE_CLAIM"]) == (1, 1)
    assert bare_python("-m", "remit", "convert", LOGS / "sdk", LOGS / "written").returncode == 0
    assert bare_python("-m", "remit", "--help").returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has kinds of C library")
@pytest.mark.parametrize(("newest_glibc", "has_cel"), [(99, True), (17, False), (0, False)])
def test_cel_is_required_only_where_it_has_a_wheel(newest_glibc, has_cel):
    """`_manylinux` is how a system tells installers which wheels it takes."""
    write("_manylinux.py", f"def manylinux_compatible(major, minor, arch): return minor <= {newest_glibc}")
    code = "import sys, hatchling.builders.wheel as w; print(w.WheelBuilder(sys.argv[1]).metadata.core.dependencies)"
    required = subprocess.check_output([sys.executable, "-c", code, ROOT], text=True)
    assert ("msgspec" in required, "cel-expr-python" in required) == (True, has_cel)


def test_without_cel_only_a_contract_with_expressions_is_refused(bare_python):
    def check(*arguments):
        code = "import sys; sys.modules['cel_expr_python'] = None; from remit.cli import main; main()"
        return bare_python("-c", code, "check", EXAMPLES / "billing-desk/runs/clean.json", *arguments)

    write("remit.yaml", "allow: {tools: ['*']}\npolicy: [{name: once, call: pay_invoice, once_per: invoice_id}]")
    assert check().returncode == 0
    done = check("--contract", EXAMPLES / "billing-desk/remit.yaml")
    assert done.returncode == 2
    assert "remit.yaml:21" in done.stderr and "need the package cel-expr-python" in done.stderr


NEEDS_AN_EXTRA = [
    ("cluster", ["check", EXAMPLES / "coding-agent", "--cluster", "tcp://127.0.0.1:{port}"]),
    ("cluster", ["check", "memory://runs.jsonl"]),
    ("duckdb", ["check", "runs.parquet"]),
    ("judge", ["judge", "set", "--runs", "trace.json", "--model", "m", "--endpoint", ENDPOINT]),
    ("review", ["review", "set", "--runs", "trace.json"]),
    ("leaks", ["cases", "leaks", DESK]),
    ("record", ["keygen", "desk"]),
    ("record", ["record", "--out", "log.jsonl", "--otlp", "--listen", "127.0.0.1:0"]),
    ("redact", ["redact", "run.json"]),
    ("run", ["run", DESK, "--command", "true", "--out", "runs.jsonl"]),
    ("run", ["run", DESK, "--endpoint", ENDPOINT, "--model", "m", "--out", "runs.jsonl"]),
]


def test_every_extra_is_tried():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    assert {extra for extra, _ in NEEDS_AN_EXTRA} == extras.keys() - {"all"}


@pytest.mark.parametrize(("extra", "command"), NEEDS_AN_EXTRA)
def test_a_missing_extra_says_how_to_install_it(extra, command, bare_python):
    write("runs.parquet", b"PAR1\0\0\0\0PAR1")
    write("run.json", clean_run())
    write("trace.json", case_runs.trace())
    case_runs.case_set()
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        port = str(unanswered.getsockname()[1])
        done = bare_python("-m", "remit", *(str(word).replace("{port}", port) for word in command))
    assert f'pip install ".[{extra}]"' in " ".join((done.stdout + done.stderr).split())
    assert "Traceback" not in done.stderr
