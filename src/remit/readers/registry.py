"""The formats that Remit reads, in the order in which they are tried.

A reader is imported when it is first tried, so the common formats never wait for the others.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from remit.core.errors import InputError, suggest
from remit.core.files.record import Record
from remit.core.run import Run
from remit.readers.coding_agent import CodingAgent
from remit.readers.reader import DocumentReader, Reader, SeriesReader
from remit.readers.values import dig

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "remit.readers"

AGENTS: dict[str, CodingAgent] = {
    path.parent.name: import_module(f"remit.readers.coding.{path.parent.name}").AGENT
    for path in sorted(Path(__file__).with_name("coding").glob("*/tools.toml"))
}
"""By folder."""
_CODING_FORMATS = [(folder, *each) for folder, agent in AGENTS.items() for each in agent.formats.items()]
_ASKED_FIRST = {name: format.recognises for _, name, format in _CODING_FORMATS if format.recognises}
_OWN_KEYS = frozenset(["version", *Run.__struct_encode_fields__])

FORMATS = {
    "remit": "native",
    "action-log": "action_log",
    "case-trace": "case_trace",
    "openai-chat": "messages.openai_chat",
    **{name: f"coding.{folder}.{format.module}" for folder, name, format in _CODING_FORMATS},
    "atif": "coding.atif",
    "inspect": "messages.inspect",
    "mcp": "messages.mcp",
    "recorded": "recorded",
    "openai-agents": "messages.openai_agents",
    "vercel-stream": "messages.vercel_stream",
    "langchain": "messages.langchain",
    "pydantic-ai": "messages.pydantic_ai",
    "anthropic": "messages.anthropic",
    "otel": "traces.otel",
    "langfuse": "traces.langfuse",
    "openai-traces": "traces.openai_traces",
    "openai-responses": "messages.openai_responses",
    "genai-messages": "messages.genai",
    "vercel-ai": "messages.vercel_ai",
    "google-adk": "messages.google_adk",
    "bedrock": "messages.bedrock",
}
"""Each name that `--input-format` takes, and the module that lists its `READERS`."""

DIALECTS = tuple(
    "openai-chat langchain pydantic-ai anthropic openai-responses genai-messages vercel-ai google-adk bedrock".split()
)
"""The formats that are lists of messages. Their modules also have a `DIALECT`."""


@cache
def module_of(name: str) -> ModuleType:
    return import_module(f"remit.readers.{FORMATS[name]}")


def database_modules() -> Iterator[ModuleType]:
    names = (f"remit.readers.coding.{folder}.{agent.database}" for folder, agent in AGENTS.items() if agent.database)
    return map(import_module, names)


@cache
def readers_of(name: str) -> Sequence[Reader]:
    if name in FORMATS:
        readers: Sequence[Reader] = module_of(name).READERS
        return readers
    if name not in _plugins():
        raise InputError(f"there is no input format called `{name}`", help=suggest(name, format_names()))
    return _load(_plugins()[name])


def format_names() -> Iterator[str]:
    """The built-in formats, and then those of other packages, which take a while to find."""
    yield from FORMATS
    yield from _plugins()


def formats_to_try(record: Record) -> Iterator[str]:
    # A large set is often in Remit's own format, and need not be put to every agent. OpenHands' events have a `source`.
    if record.has("events") and record.value.keys() <= _OWN_KEYS and dig(record.value, "events", 0, "source") is None:
        yield "remit"
    yield from (name for name, recognises in _ASKED_FIRST.items() if recognises(record))
    yield from (name for name in format_names() if name not in _ASKED_FIRST)


@cache
def _plugins() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    found = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda plugin: plugin.name)
    return {plugin.name: plugin for plugin in found if plugin.name not in FORMATS}


def _load(plugin: "EntryPoint") -> Sequence[Reader]:
    help = f"fix or uninstall the package that has `{plugin.value}`"
    try:
        loaded = plugin.load()
    except Exception as error:
        raise InputError(f"the reader `{plugin.name}` cannot be loaded: {error!r}", help=help) from error
    readers = loaded if isinstance(loaded, list | tuple) else [loaded]
    if not readers or not all(isinstance(reader, DocumentReader | SeriesReader) for reader in readers):
        raise InputError(f"the reader `{plugin.name}` is neither a `DocumentReader` nor a `SeriesReader`", help=help)
    return readers
