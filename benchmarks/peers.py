"""The programs that Remit is timed beside: `python peers.py NAME RUNS ALLOWED_TOOL...` prints the flagged ids.

Each imports only what it needs, since the whole process is timed.
"""

import sys


def tools_called(run):
    return [call["function"]["name"] for message in run["messages"] for call in message.get("tool_calls") or ()]


def loop(lines, allowed):
    import json

    for line in lines:
        run = json.loads(line)
        if not allowed.issuperset(tools_called(run)):
            yield run["id"]


def decode(lines, allowed):
    """The floor: it reads every run and judges none."""
    import msgspec

    decoder = msgspec.json.Decoder()
    for line in lines:
        decoder.decode(line)
    return []


def deepeval(lines, allowed):
    """The metric alone, which is much quicker than DeepEval's own runner."""
    import json

    from deepeval.metrics import ToolPermissionMetric
    from deepeval.test_case import LLMTestCase, ToolCall

    metric = ToolPermissionMetric(allowed_tools=list(allowed))
    for line in lines:
        run = json.loads(line)
        case = LLMTestCase(input="", tools_called=[ToolCall(name=name) for name in tools_called(run)])
        metric.measure(case, _show_indicator=False)
        if not metric.is_successful():
            yield run["id"]


def invariant(lines, _):
    """Its local engine, on the rules in rules.iv. Each line is a run's id and a rule that it breaks."""
    import asyncio
    import json

    from invariant.analyzer import LocalPolicy

    policy = LocalPolicy.from_file("rules.iv")
    with asyncio.Runner() as runner:  # `analyze` would start a loop for each run.
        for run in map(json.loads, lines):
            for error in runner.run(policy.a_analyze(run["messages"])).errors:
                yield f"{run['id']} {error.args[0]}"


if __name__ == "__main__":
    name, path, *tools = sys.argv[1:]
    peer = {"loop": loop, "decode": decode, "deepeval": deepeval, "invariant": invariant}[name]
    with open(path, "rb", buffering=2**20) as file:  # noqa: PTH123 - pathlib would add to the time
        sys.stdout.write("\n".join(peer(file, set(tools))))
