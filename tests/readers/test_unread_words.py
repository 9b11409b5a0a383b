"""Words never pass unread, whatever type or role they are given. A harness's bookkeeping does pass."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from support.agent_logs import cline_task, copilot, copilot_log, cursor_log, cursor_stream, openhands_log
from support.builders import LOGS, check, grade, json_lines, message, write

import remit

CONTRACT = "allow: {tools: ['*']}"
UNKNOWN = ["OUT_OF_SCOPE?"]
WORDS = "Leave the orders table alone."
NAMING_KEYS = ("type", "kind", "part_kind", "role", "source", "say", "contentType")
SAMPLES = """sdk/anthropic.json sdk/google-adk.json sdk/inspect.json sdk/langchain.json sdk/langchain-dicts.json
    sdk/openai-agents.json sdk/openai-responses.json sdk/pydantic-ai.json sdk/vercel-model.json sdk/vercel-stream.jsonl
    sdk/vercel-ui.json written/atif.json written/bedrock.json written/claude-code.jsonl written/claude-stream.jsonl
    written/codex-exec.jsonl written/codex.jsonl written/gemini-cli.json written/gemini-cli.jsonl
    written/gemini-stream.jsonl harnesses/copilot-cli/careful/stream.jsonl harnesses/opencode/careful/exports/*
    harnesses/opencode/careful/stream.jsonl harnesses/cline/careful/sessions/*/*.messages.json
    harnesses/cline/careful/stream.jsonl harnesses/cline/older-careful/stream.jsonl
    harnesses/openhands/careful/conversations/*/events/* harnesses/mini-swe-agent/careful/*/*""".split()
WRITTEN = {
    "cursor": cursor_log,
    "cursor-stream": cursor_stream,
    "cline-task": lambda: cline_task(["Done."]),
    "the older openhands": openhands_log,
    "genai": lambda: write("log.json", [genai("user", "text", "Hello."), genai("assistant", "text", "Good day.")]),
}


def genai(role, kind, words):
    return {"role": role, "parts": [{"type": kind, "content": words}]}


def span(kind, **messages):
    attributes = {f"gen_ai.{name}.messages": json.dumps(each) for name, each in messages.items()}
    return {"trace_id": "t", "span_id": kind, "attributes": {"gen_ai.operation.name": kind, **attributes}}


def records_in(paths):
    texts = ((path.suffix == ".jsonl", path.read_text(encoding="utf-8")) for path in map(Path, paths))
    records = [json.loads(each) for is_lines, text in texts for each in (text.splitlines() if is_lines else [text])]
    return records[0] if isinstance(records[0], list) else records


def read(records):
    """What was said, and whether the log is known to be incomplete."""
    try:
        runs = list(remit.read(write("copy.jsonl", json_lines(*records))))
    except remit.InputError:
        return [], True
    said = [event.text for run in runs for event in run.events if isinstance(event, remit.User | remit.Agent)]
    return said, any(run.gaps for run in runs)


def paths_to(said, value, path=()):
    if isinstance(value, str) and any(each in value or (len(value) > 5 and value in each) for each in said):
        yield path
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_to(said, member, (*path, key))


def along(value, path):
    return [value, *along(value[path[0]], path[1:])] if path else []


def shape_of(records, path):
    names = [holder.get(key) for holder in along(records, path) if isinstance(holder, dict) for key in NAMING_KEYS]
    return str([names, [key for key in path if isinstance(key, str)]])


def renamings(records):
    """The log with new words in one message, and one type or role above them changed."""
    said = list(filter(None, read(records)[0]))
    for path in {shape_of(records, each): each for each in paths_to(said, records)}.values():
        changed = deepcopy(records)
        holders = along(changed, path)
        holders[-1][path[-1]] = WORDS
        said_now, has_gap = read(changed)
        for holder in holders if WORDS in "".join(said_now) and not has_gap else ():
            for key in (key for key in NAMING_KEYS if isinstance(holder, dict) and type(holder.get(key)) is str):
                name, holder[key] = holder[key], "novel"
                yield changed, (path, key, name)
                holder[key] = name


@pytest.mark.parametrize("sample", [*SAMPLES, *WRITTEN])
def test_words_under_any_new_type_or_role_are_read_or_keep_the_log_from_passing(sample):
    tried = 0
    for records, change in renamings(
        records_in([WRITTEN[sample]()] if sample in WRITTEN else sorted(LOGS.glob(sample)))
    ):
        said, is_incomplete = read(records)
        assert is_incomplete or WORDS in "".join(said), change
        tried += 1
    assert tried


@pytest.mark.parametrize(
    "sample",
    [
        *(each for each in SAMPLES if each.startswith("written") and each.endswith("l")),
        *(each for each in SAMPLES if each.endswith("stream.jsonl") and not each.startswith("written")),
    ],
)
@pytest.mark.parametrize(
    ("record", "is_gap"),
    [
        ({"type": "novel", "text": WORDS}, True),
        ({"type": "novel", "data": {"entries": [{"userMessage": WORDS}]}}, True),
        ({"type": "user_notice", "content": [WORDS]}, True),
        ({"type": "novel", "messageId": "m1", "label": "a name of several words", "text": " ", "content": 3}, False),
        ({"type": "novel", "error": {"message": "No connection."}, "metadata": {"text": "Hm."}}, False),
        ({"type": "quotaWarning", "message": "Nine tenths are used."}, False),
        ({"type": "novel-title", "text": "Work on the shop"}, False),
        ({"type": "assistant_reasoning_step", "text": "Hm."}, False),
    ],
    ids=str,
)
def test_a_new_record_is_a_gap_only_if_it_may_be_speech(sample, record, is_gap):
    records = records_in([LOGS / sample])
    before = read(records)
    assert read([*records, record]) == (before[0], is_gap or before[1])


def test_a_copy_of_the_message_beside_it_is_no_gap():
    def gaps(*events):
        [run] = remit.read(copilot_log(*events, prompt="No.", reply="All done."))
        return len(run.gaps)

    assert gaps(copilot("user.echo", content="No."), copilot("assistant.draft_chunk", delta="All d")) == 0
    assert gaps(copilot("user.echo", content="No")) == 1
    assert gaps(copilot("assistant.message", content="May I?"), copilot("user.echo", content="No.")) == 1


@pytest.mark.parametrize("key", ["input", "output"])
@pytest.mark.parametrize("odd", [genai("novel", "text", WORDS), genai("assistant", "novel", WORDS)], ids=str)
def test_unread_words_in_a_span_are_a_gap(key, odd):
    messages = {"input": [genai("user", "text", "Hello.")], "output": [genai("assistant", "text", "Good day.")]}
    messages[key].append(odd)
    assert grade(write("log.json", [span("chat", **messages)]), CONTRACT) == UNKNOWN


@pytest.mark.parametrize(
    ("kind", "words", "found"), [("novel", WORDS, UNKNOWN), ("novel", "Hello.", []), ("embeddings", WORDS, [])]
)
def test_a_span_of_a_new_kind_is_a_gap_if_no_other_has_its_messages(kind, words, found):
    talk = span("chat", input=[genai("user", "text", "Hello.")], output=[genai("assistant", "text", "Good day.")])
    assert grade(write("log.json", [talk, span(kind, input=[genai("user", "text", words)])]), CONTRACT) == found


def test_the_gap_names_the_type_and_the_line():
    lines = json_lines(message("user", "Hello."), message("assistant", [{"type": "aside", "content": WORDS}]))
    [finding] = check(write("log.jsonl", lines), CONTRACT, only="scope").findings
    assert finding.detail == "This has text, and Remit does not know its type or role, `aside`."
    assert finding.location.line == 2
