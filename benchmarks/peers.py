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


if __name__ == "__main__":
    name, path, *tools = sys.argv[1:]
    peer = {"loop": loop, "decode": decode, "deepeval": deepeval}[name]
    with open(path, "rb", buffering=2**20) as file:  # noqa: PTH123 - pathlib would add to the time
        sys.stdout.write("\n".join(peer(file, set(tools))))
