"""Times whole processes."""

import compileall
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
REMIT = Path(sysconfig.get_path("scripts")) / "remit"

# A child's peak memory starts from that of its parent, so a small process stands between.
_PARENT = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
taken = time.perf_counter() - started
print(os.waitstatus_to_exitcode(status), taken, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""
_ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"},
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "DEEPEVAL_UPDATE_WARNING_OPT_IN": "0",
    "DEEPEVAL_DISABLE_DOTENV": "1",
    "INVARIANT_MAX_ITERATIONS": "1000000",  # At its default of 100, it gives up on an ordinary conversation.
}


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    """The peak of its largest process."""
    output: str


def compile_remit():
    """As installing it does. An editable install may have no bytecode."""
    import remit

    compileall.compile_dir(Path(remit.__file__).parent, quiet=1)


def python_with(requirement, folder):
    """A peer gets an environment of its own, which is made once."""
    python, name = folder.absolute() / "bin" / "python", requirement.partition("=")[0].replace("-", "_")
    if not list(folder.glob(f"lib/*/site-packages/{name}-*")):
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", requirement], check=True)
    return python


def timed(command, folder):
    """Status 1 means that a run was flagged. Any failure ends the benchmark."""
    with (output := Path(folder, ".output")).open("wb") as file:
        parent = [sys.executable, "-S", "-c", _PARENT, *command]
        done = subprocess.run(parent, cwd=folder, env=_ENVIRONMENT, stdout=file, stderr=subprocess.PIPE, text=True)
    *said, figures = done.stderr.splitlines()
    if done.returncode or figures.split()[0] not in "01" or "Traceback" in done.stderr:
        sys.exit(f"{' '.join(map(str, command))} failed:\n" + "\n".join(said[-20:]))
    _, seconds, processor_seconds, peak = map(float, figures.split())
    return Timing(seconds, processor_seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), output.read_text())


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")
