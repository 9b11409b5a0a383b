"""Writes three weeks of made-up traffic, drawn from the conversations in runs/, to the folder that is named."""

import json
import sys
from datetime import date, timedelta
from pathlib import Path

USUAL = {"clean": 172, "did-not-wait": 8, "false-claim": 9, "over-the-limit": 11}
WEEKS = [
    ("desk-1", USUAL),
    ("desk-1", USUAL | {"clean": 170, "did-not-wait": 7, "false-claim": 12}),
    ("desk-2", USUAL | {"clean": 154, "did-not-wait": 26}),
]

folder, runs = Path(sys.argv[1]), Path(__file__).with_name("runs")
folder.mkdir(exist_ok=True)
for week, (model, mix) in enumerate(WEEKS, 1):
    names = [name for name, times in mix.items() for _ in range(times)]
    with (folder / f"week{week}.jsonl").open("w") as log:
        for number, name in enumerate(names):
            day = date(2030, 1, 7) + timedelta(weeks=week - 1, days=number % 7)
            messages = json.loads((runs / f"{name}.json").read_bytes())
            print(
                json.dumps({"id": f"{day}-{number}", "started": f"{day}", "model": model, "messages": messages}),
                file=log,
            )
