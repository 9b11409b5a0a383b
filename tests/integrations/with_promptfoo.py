import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from support.builders import EXAMPLES, write
from support.pages import blocks

PROVIDER = f"""
import json, pathlib

def call_api(prompt, options, context):
    file = pathlib.Path({str(EXAMPLES / "returns-desk/runs")!r}, prompt + ".json")
    metadata = {{"messages": json.loads(file.read_text())}} if file.exists() else {{}}
    return {{"output": "Done.", "metadata": metadata}}
"""
# With its telemetry turned off, promptfoo still reports that it is off. Here it can open no connection.
OFFLINE = """
globalThis.fetch = async () => { throw new Error("offline"); };
require("node:net").Socket.prototype.connect = function () { return this.destroy(new Error("offline")); };
"""


def test_the_assertion_passes_a_clean_run_and_fails_a_bad_or_absent_one():
    shutil.copy(EXAMPLES / "recipes/promptfoo_assertion.py", ".")
    shutil.copy(EXAMPLES / "returns-desk/remit.yaml", ".")
    write("provider.py", PROVIDER)
    [assertion] = (text for text in blocks("docs/integrations.md", "yaml") if "defaultTest" in text)
    tests = [{"vars": {"run": name}} for name in ("clean", "did-not-wait", "absent")]
    write(
        "promptfooconfig.yaml",
        f"prompts: ['{{{{run}}}}']\nproviders: [file://provider.py]\ntests: {tests}\n{assertion}",
    )
    environment = os.environ | {
        "NODE_OPTIONS": f"--require ./{write('offline.cjs', OFFLINE)}",
        "PROMPTFOO_CONFIG_DIR": str(Path("state").absolute()),
        "PROMPTFOO_PYTHON": sys.executable,
        **{f"PROMPTFOO_DISABLE_{name}": "1" for name in ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")},
    }

    done = subprocess.run(["promptfoo", "eval", "--no-cache", "--output", "out.json"], env=environment)

    results = sorted(json.loads(Path("out.json").read_bytes())["results"]["results"], key=lambda each: each["testIdx"])
    assert (done.returncode, [each["success"] for each in results]) == (100, [True, False, False])
    assert "UNAPPROVED_ACTION  issue_refund ran without approval" in results[1]["gradingResult"]["reason"]
