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
from remit.redaction.secrets import mask_secrets
from remit.replay import Command, Endpoint, Replay, UserModel
from remit.replay.dialogue import DEFAULT_MAX_TURNS
from remit.replay.journal import RunEnding
from remit.replay.runner import DEFAULT_TIMEOUT, AnyAgent

_MAX_LISTED = 5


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
@click.option("--backend", metavar="MODULE:CLASS", help="Tools that keep state: the methods of this class.")
@click.option("--user", metavar="MODULE:FUNCTION", help="The user: a Python function.  [default: the case's `user`]")
@click.option(
    "--user-endpoint", metavar="URL", help="The user: --user-model at this URL, playing the case's `persona`."
)
@click.option("--user-model", metavar="NAME", help="The model that plays the user.")
@click.option("--user-sampling", metavar="NAME=VALUE", multiple=True, help="As --sampling, for that model.")
@click.option("--user-api-key-env", metavar="NAME", help="As --api-key-env, for that model.")
@click.option(
    "--max-turns",
    metavar="N",
    default=DEFAULT_MAX_TURNS,
    show_default=True,
    help="For a function or model as the user.",
)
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
    user: str | None,
    user_endpoint: str | None,
    user_model: str | None,
    user_sampling: tuple[str, ...],
    user_api_key_env: str | None,
    **options: Any,
) -> None:
    """Replay a case set against an agent, with stubbed tools, and record the runs.

    It grades nothing: `remit check --cases` and `remit gate` do. If it is stopped, the same command resumes with the
    cases that are left.
    """
    replay = Replay(
        agent=_chosen_agent(agent, command, endpoint, api_key_env),
        user=_chosen_user(user, user_endpoint, user_model, user_sampling, user_api_key_env),
        out="/dev/stdout" if out == "-" else out,
        sampling=dict(map(sampling_setting, sampling)),
        prompt=None if prompt is None else _read_prompt(prompt),
        **options,
    )
    journal = replay.journal
    assert journal
    screen = Screen(sys.stderr if journal.is_standard_output else sys.stdout)
    with replay:
        for warning in replay.warnings:
            screen.line((warning, "yellow"))
        if journal.set_aside:
            screen.line(f"Moved the earlier runs to {display_name(journal.set_aside)}.")
        if journal.kept:
            screen.line(f"Resuming: {len(journal.kept):,} of {count(len(replay.ids), 'run')} are in {journal.name}.")
        finished = _with_progress(replay, len(journal.kept))
        endings = journal.kept | {each.id: RunEnding(each.crash, each.open_question) for each in finished}
    screen.line(f"Wrote {count(len(endings), 'run')} to {journal.name}" + (", signed." if options["key"] else "."))
    _list("did not finish, and will fail", {id: endings[id].crash for id in replay.ids}, screen)
    _list(
        "ended on a question that the user did not answer", {id: endings[id].open_question for id in replay.ids}, screen
    )


def _list(what: str, reasons: dict[str, str | None], screen: Screen) -> None:
    if found := [(id, reason) for id, reason in reasons.items() if reason]:
        screen.line((f"{len(found):,} of them {what}:", "yellow"))
        screen.table([[id, mask_secrets(shorten(reason, 200))] for id, reason in found[:_MAX_LISTED]], indent="  ")
        if len(found) > _MAX_LISTED:
            screen.line(f"  ... and {len(found) - _MAX_LISTED:,} more")


def _chosen_user(
    function: str | None, endpoint: str | None, model: str | None, sampling: tuple[str, ...], api_key_env: str | None
) -> str | UserModel | None:
    if endpoint is None:
        if model or sampling or api_key_env:
            raise InputError("a model as the user needs an endpoint", help="add `--user-endpoint URL`")
        return function
    if function is not None:
        raise InputError("name one user", help="use either --user MODULE:FUNCTION or --user-endpoint URL")
    if not model:
        raise InputError("`--user-endpoint` needs the name of a model", help="add `--user-model NAME`")
    return UserModel(endpoint, model, api_key_env, dict(map(sampling_setting, sampling)))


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
