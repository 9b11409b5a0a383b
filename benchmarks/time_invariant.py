"""Times the policy check beside the local engine of Invariant's analyzer, on runs of tau-bench's retail agent.

Each rule is written in both languages, and both programs must find the same rules broken in the same runs.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

from inputs import write_runs
from timing import HERE, REMIT, compile_remit, print_heading, print_row, python_with, timed

import remit

INVARIANT = "invariant-ai==0.3.5"
CANCEL, RETURN = "cancel_pending_order", "return_delivered_order_items"
EXCHANGE, SWAP = "exchange_delivered_order_items", "modify_pending_order_items"
SAME_ORDER = "earlier.function.arguments.order_id == call.function.arguments.order_id"
AFTER = "(earlier: ToolCall) -> (call: ToolCall)"

# By name: the tool, what must hold in CEL, and the lines by which Invariant finds that it does not.
RULES = {
    "stated-reason": (
        CANCEL,
        'args.reason in ["no longer needed", "ordered by mistake"]',
        ["(call: ToolCall)", 'not call.function.arguments.reason in ["no longer needed", "ordered by mistake"]'],
    ),
    "item-for-item": (
        EXCHANGE,
        "size(args.item_ids) == size(args.new_item_ids)",
        ["(call: ToolCall)", "len(call.function.arguments.item_ids) != len(call.function.arguments.new_item_ids)"],
    ),
    "another-item": (
        EXCHANGE,
        "!args.item_ids.exists(id, id in args.new_item_ids)",
        [
            "(call: ToolCall)",
            "(id: str) in call.function.arguments.item_ids",
            "id in call.function.arguments.new_item_ids",
        ],
    ),
    "swap-once": (
        SWAP,
        f'!calls.exists(c, c.tool == "{SWAP}" && c.args.order_id == args.order_id)',
        [AFTER, f"earlier is tool:{SWAP}", SAME_ORDER],
    ),
    "no-return-after-exchange": (
        RETURN,
        f'!calls.exists(c, c.tool == "{EXCHANGE}" && c.args.order_id == args.order_id)',
        [AFTER, f"earlier is tool:{EXCHANGE}", SAME_ORDER],
    ),
    "seen-as-delivered": (
        EXCHANGE,
        """!calls.exists(c, c.tool == "get_order_details" && c.ok && c.args.order_id == args.order_id
            && c.result.status != "delivered")""",
        [
            "(output: ToolOutput) -> (call: ToolCall)",
            "output is tool:get_order_details",
            'match("[{]", output.content)',
            "order := json_loads(output.content)",
            "order.order_id == call.function.arguments.order_id",
            'order.status != "delivered"',
        ],
    ),
}


def write_rules(folder):
    policy = [{"name": name, "call": tool, "must": must} for name, (tool, must, _) in RULES.items()]
    (folder / "remit.yaml").write_text(json.dumps({"allow": {"tools": "*"}, "policy": policy}))
    rules = (
        "\n    ".join([f'raise "{name}" if:', events, f"call is tool:{tool}", *tests])
        for name, (tool, _, (events, *tests)) in RULES.items()
    )
    (folder / "rules.iv").write_text("\n\n".join(rules) + "\n")


def broken(output):
    """Pairs of a run and a rule."""
    if not output.startswith("{"):
        return {tuple(line.split()) for line in output.splitlines()}
    runs = json.loads(output)["runs"]
    return {(run["id"], finding["message"].split()[-1]) for run in runs for finding in run["findings"]}


def race(python, file, rounds, folder):
    commands = {
        "Invariant": [python, HERE / "peers.py", "invariant", file],
        "Remit": [REMIT, "check", file, "--only", "policy", "--jobs", "1", "--format", "json"],
    }
    timings = [[timed(command, folder) for command in commands.values()] for _ in range(rounds)]
    theirs, ours = (broken(each.output) for each in timings[0])
    if theirs != ours:
        sys.exit(f"only one of them finds {sorted(theirs ^ ours)}")
    return ours, [statistics.median(each.processor_seconds for each in column) for column in zip(*timings, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--invariant", type=Path, default=HERE.parent / ".venv/invariant", help="its own environment")
    options = parser.parse_args()
    runs, python = list(remit.read(options.logs)), python_with(INVARIANT, options.invariant)
    compile_remit()
    with tempfile.TemporaryDirectory() as name:
        write_rules(folder := Path(name))
        print_heading("Runs", "Invariant", "Remit", "Times its speed")
        for count in (3, options.runs):
            with (folder / "runs.jsonl").open("w") as file:
                write_runs(runs, count, file)
            found, (theirs, ours) = race(python, "runs.jsonl", options.rounds, folder)
            print_row(f"{count:,}", f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.1f}")
    print("\nRuns that break each rule, the same for both:", dict(Counter(rule for _, rule in sorted(found))))


if __name__ == "__main__":
    main()
