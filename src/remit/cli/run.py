import sys
from collections.abc import Iterator
from typing import Any

import click
from rich.console import Console

from remit.cli.shared import sampling_setting
from remit.core.errors import InputError
from remit.core.files.text import display_name, read_text
from remit.core.location import Location
from remit.core.run import Run
from remit.core.wording import count
from remit.output.screen import Screen
from remit.redaction.quoting import shorten
from remit.replay import Command, Endpoint, Replay
from remit.replay.runner import DEFAULT_TIMEOUT, AnyAgent

_MAX_CRASHES = 5


@click.command()
@click.argument("cases", metavar="DIR")
@click.option("--agent", metavar="MODULE:FUNCTION", help="The agent: a Python function, plain or async.")
@click.option("--command", metavar="TEXT", help="The agent: a program, which gets the tools over MCP.")
@click.option("--endpoint", metavar="URL", help="The agent: a tool loop around --model, at an OpenAI-compatible URL.")
@click.option("--out", "-o", metavar="FILE", required=True, help="Where the runs go, one to a line. `-` prints them.")
@click.option("--split", metavar="NAME", help="Replay only this split.")
@click.option("--case", "only", metavar="ID", multiple=True, help="Replay only this case. Repeat it for more.")
@click.option("--trials", metavar="N", default=1, show_default=True, help="Attempts per case.")
@click.option("--concurrency", "-j", metavar="N", default=4, show_default=True, help="How many cases run at once.")
@click.option(
    "--timeout", metavar="SECONDS", type=float, default=DEFAULT_TIMEOUT, show_default=True, help="Time limit per case."
)
@click.option("--resume/--fresh", default=None, help="Keep the runs in FILE, or not.  [default: if it is unfinished]")
@click.option("--retriever", metavar="MODULE:FUNCTION", help="What searches corpus/.  [default: BM25]")
@click.option("--search-tool", metavar="NAME", default="search", show_default=True, help="The tool that searches it.")
@click.option("--deny", metavar="TOOL", multiple=True, help="Withhold this tool, and refuse calls to it.")
@click.option("--model", metavar="NAME", help="The model. Like the next three, it is recorded for any agent.")
@click.option("--prompt", metavar="FILE", help="The system prompt, whose hash is recorded.")
@click.option("--prompt-revision", metavar="TEXT", help="Recorded in place of that hash.")
@click.option("--sampling", metavar="NAME=VALUE", multiple=True, help="Such as temperature=0. Repeat it for more.")
@click.option("--price", metavar="IN OUT", type=(float, float), help="Dollars for a million tokens, in and out.")
@click.option("--api-key-env", metavar="NAME", help="The variable that holds the endpoint's API key.")
@click.option("--key", metavar="NAME.key", help="Sign the runs with this key.")
def run(
    agent: str | None,
    command: str | None,
    endpoint: str | None,
    out: str,
    api_key_env: str | None,
    prompt: str | None,
    sampling: tuple[str, ...],
    **options: Any,
) -> None:
    """Replay a case set against an agent, with stubbed tools, and record the runs.

    It grades nothing: `remit check --cases` and `remit gate` do. If it is stopped, the same command resumes with the
    cases that are left.
    """
    replay = Replay(
        agent=_chosen_agent(agent, command, endpoint, api_key_env),
        out="/dev/stdout" if out == "-" else out,
        sampling=dict(map(sampling_setting, sampling)),
        prompt=None if prompt is None else _read_prompt(prompt),
        **options,
    )
    journal = replay.journal
    assert journal
    screen = Screen(sys.stderr if journal.is_standard_output else sys.stdout)
    with replay:
        if journal.set_aside:
            screen.line(f"Moved the earlier runs to {display_name(journal.set_aside)}.")
        if journal.kept:
            screen.line(f"Resuming: {len(journal.kept):,} of {count(len(replay.ids), 'run')} are in {journal.name}.")
        crashes = journal.kept | {each.id: each.crash for each in _with_progress(replay, len(journal.kept))}
    screen.line(f"Wrote {count(len(crashes), 'run')} to {journal.name}" + (", signed." if options["key"] else "."))
    if crashed := [(id, crash) for id in replay.ids if (crash := crashes[id])]:
        screen.line((f"{len(crashed):,} of them did not finish, and will fail:", "yellow"))
        screen.table([[id, shorten(crash, 200)] for id, crash in crashed[:_MAX_CRASHES]], indent="  ")
        if len(crashed) > _MAX_CRASHES:
            screen.line(f"  ... and {len(crashed) - _MAX_CRASHES:,} more")


def _chosen_agent(function: str | None, command: str | None, endpoint: str | None, api_key_env: str | None) -> AnyAgent:
    if [function, command, endpoint].count(None) != 2:
        raise InputError("name one agent", help="use one of --agent MODULE:FUNCTION, --command TEXT and --endpoint URL")
    if endpoint is not None:
        return Endpoint(endpoint, api_key_env)
    if api_key_env:
        raise InputError("`--api-key-env` is for `--endpoint`", help="other agents read their own variables")
    return Command(command) if command is not None else function or ""


def _read_prompt(path: str) -> str:
    """A model that was run without its prompt would make a baseline that anything beats."""
    if not (text := read_text(path).replace("\r\n", "\n").strip()):
        raise InputError("this prompt is empty", Location(display_name(path)), "leave out `--prompt` to send none")
    return text


def _with_progress(replay: Replay, done: int) -> Iterator[Run]:
    if not sys.stderr.isatty():
        yield from replay
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Replaying", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task, crashes = progress.add_task("", total=len(replay.ids), completed=done), 0
        for finished in replay:
            crashes += bool(finished.crash)
            progress.update(task, advance=1, description=f"{crashes:,} did not finish" if crashes else "")
            yield finished
