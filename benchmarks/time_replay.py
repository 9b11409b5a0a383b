"""Times `remit run` on an agent that does next to nothing, so that what is measured is the harness."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

CASES, PASSAGES, REPEATS = 10_000, 200, 3

AGENT = """\
def agent(request, tools):
    order = tools.lookup_order(order_id="O-1")
    return f"{order['status']} [{tools.search(request)[0]['id']}]"
"""


def write_set(folder: Path) -> None:
    chance = random.Random(0)
    words, weights = [f"word{n}" for n in range(3000)], [1 / n for n in range(1, 3001)]

    def text(length: int) -> str:
        return " ".join(chance.choices(words, weights, k=length))

    tools = {"lookup_order": {"returns": {"status": "delivered", "total": 120}}}
    cases = ({"id": f"C{n}", "request": text(20), "tools": tools} for n in range(CASES))
    passages = ({"id": f"P{n}", "text": text(80)} for n in range(PASSAGES))
    (folder / "corpus").mkdir()
    for name, items in (("cases.jsonl", cases), ("corpus/passages.jsonl", passages)):
        (folder / name).write_text("".join(json.dumps(item) + "\n" for item in items))
    (folder / "agent.py").write_text(AGENT)


def seconds(folder: str, *arguments: str) -> tuple[float, float]:
    """The least time on the clock and on the processors, with the workers'."""
    times = []
    for _ in range(REPEATS):
        began, before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        times.append((time.perf_counter() - began, sum(os.times()[2:4]) - before))
    return min(clock for clock, _ in times), min(cpu for _, cpu in times)


def main() -> None:
    command = ("-m", "remit", "run", ".", "--agent", "agent:agent", "--out", "runs.jsonl")
    in_process = "import agent; from remit import replay; replay.run('.', agent.agent)"
    ways = {
        "a function in the same process": ("-c", in_process),
        "remit run -j 1": (*command, "-j", "1"),
        "remit run -j 4": command,
    }
    with TemporaryDirectory() as folder:
        write_set(Path(folder))
        timed = {name: seconds(folder, *arguments) for name, arguments in ways.items()}
    _, least = timed["a function in the same process"]
    for name, (clock, cpu) in timed.items():
        print(f"{name:32}{clock:6.1f} s{cpu:6.1f} s CPU{cpu / least:6.1f}x{cpu / CASES * 1000:6.2f} ms a case")


if __name__ == "__main__":
    main()
