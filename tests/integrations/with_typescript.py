import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support.builders import EXAMPLES, LOGS, cli, cli_json, write


@pytest.fixture(autouse=True)
def _example(_work_in_an_empty_folder):
    """It borrows the packages that `tsc` was installed with."""
    shutil.copytree(EXAMPLES / "node", ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("node_modules"))
    Path("node_modules").symlink_to(Path(shutil.which("tsc")).parent.parent)


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_example_compiles_passes_and_blocks():
    passed = run("npm", "test", "--silent", "--no-update-notifier")
    assert (passed.returncode, passed.stdout) == (0, "0 of 2 runs flagged\n")
    blocked = run("node", "dist/gate.js", "--no-approval")
    assert (blocked.returncode, blocked.stdout.count("UNAPPROVED_ACTION")) == (1, 2)


def test_real_output_has_the_types_and_mistakes_do_not():
    write("remit.d.ts", cli("schema", "typescript").stdout)
    runs = list(map(json.loads, cli("convert", LOGS / "sdk", LOGS / "written").stdout.splitlines()))
    _, results = cli_json(EXAMPLES / "action-logs/runs", "--labels", EXAMPLES / "action-logs/labels.json")
    lines = [
        'import type { ActionLog, Results, Run } from "./remit.js";',
        f"const runs: Run[] = {json.dumps(runs)};",
        f"const results: Results = {json.dumps(results)};",
        "// @ts-expect-error",
        'const misnamed: Run = { events: [{ kind: "call", tool: "deploy", args: {} }] };',
        "// @ts-expect-error",
        "const unlisted: ActionLog = { task: {}, actionLog: [] };",
    ]
    write("gate.ts", "\n".join(lines))
    done = run("tsc", "--noEmit")
    assert (done.returncode, done.stdout) == (0, "")
