"""Times dialogues with a backend, beside the same turns as a fixed script with stubbed tools, and their gate.

The agent does next to nothing, so that what is measured is the harness. Sizes are CASESxTURNS.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import REMIT, compile_remit, print_heading, print_row, timed

SIZES = ("200x5", "2000x5", "200x25")
TRIALS = 2

WORLD = """\
def agent(request, tools):
    tools.note(text=request)
    return f"What is detail {len(request.history) // 2 + 1}?" if request != "last" else "Thank you."

def user(reply, case):
    return next((each["say"] for each in case["user"] if each["when"] + "?" in reply), None)

class Desk:
    def __init__(self, fixture):
        self.state = {"notes": []}

    def note(self, text: str):
        self.state["notes"].append(text)
        return "noted"
"""


def write_sets(folder, cases, turns):
    fixed, dialogues = [], []
    for number in range(cases):
        said = [*(f"It is item {number}-{turn}." for turn in range(turns - 1)), "last"]
        entries = [{"when": f"detail {turn}", "say": said[turn]} for turn in reversed(range(1, turns))]
        fixed.append({"id": f"C{number}", "request": said, "tools": {"note": {"returns": "noted"}}})
        dialogues.append(
            {"id": f"C{number}", "request": said[0], "user": entries, "expected": {"state": {"notes": said}}}
        )
    for name, items in (("fixed", fixed), ("dialogues", dialogues)):
        (folder / name).mkdir()
        (folder / name / "cases.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items))
    (folder / "dialogues/gate.yaml").write_text(f"require: {{pass_k: {TRIALS}, min: 1}}")
    (folder / "world.py").write_text(WORLD)


def measure(folder):
    run = [REMIT, "run", "--agent", "world:agent", "--trials", str(TRIALS), "-j", "1"]
    dialogues = [*run, "dialogues", "--backend", "world:Desk"]
    timings = {
        "Fixed turns, stubbed tools": timed([*run, "fixed", "-o", "fixed.jsonl"], folder),
        "`user`, `--backend`": timed([*dialogues, "-o", "old.jsonl"], folder),
        "`--user`, `--backend`": timed([*dialogues, "--user", "world:user", "-o", "new.jsonl"], folder),
    }
    timed([REMIT, "lock", "dialogues"], folder)
    gate = [REMIT, "gate", "dialogues", "--baseline", "old.jsonl", "--candidate", "new.jsonl", "--jobs", "1"]
    timings["`gate` on both"] = timed(gate, folder)
    if not timings["`gate` on both"].output.splitlines()[-1].startswith("SHIP"):
        sys.exit("some dialogues did not reach their state")
    return timings


def main():
    compile_remit()
    print_heading("Cases", "Turns", "Work", "Processor seconds", "ms a turn", "Times the fixed turns", "Peak MB")
    for size in sys.argv[1:] or SIZES:
        cases, turns = map(int, size.split("x"))
        with TemporaryDirectory() as name:
            write_sets(Path(name), cases, turns)
            timings = measure(Path(name))
        least = next(iter(timings.values())).processor_seconds
        for work, timing in timings.items():
            seconds = timing.processor_seconds
            figures = f"{seconds:.1f}", f"{seconds / (cases * turns * TRIALS) * 1000:.2f}", f"{seconds / least:.1f}"
            print_row(f"{cases:,}", str(turns), work, *figures, f"{timing.megabytes:.0f}")


if __name__ == "__main__":
    main()
