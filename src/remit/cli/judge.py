import math
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click
import msgspec
from rich.console import Console

from remit.cli.review import open_queue, queue_options
from remit.cli.shared import COULD_NOT_GRADE, format_option, print_errors, sampling_setting
from remit.core.errors import InputError, how_to_install
from remit.core.files.text import read_text
from remit.core.wording import count
from remit.output.commands.judge import JudgeOutcome, write_judge_outcome, write_judge_outcome_json
from remit.output.screen import Screen
from remit.redaction.redactor import Redactor
from remit.release.scores.judges import judge_records
from remit.release.scores.score import load_scores
from remit.replay import Endpoint
from remit.replay.completions import connect
from remit.review.judging.judge import Judge, JudgeFailure
from remit.review.judging.prompt import Prompt


@click.command()
@queue_options
@click.option("--model", metavar="NAME", required=True, help="The model that scores.")
@click.option("--endpoint", metavar="URL", help="An OpenAI-compatible base URL. Without one, only the cache is read.")
@click.option("--api-key-env", metavar="NAME", help="The variable that holds the endpoint's API key.")
@click.option("--out", "-o", metavar="FILE", help="The grades, which are the cache.  [default: DIR/grades.jsonl]")
@click.option("--scores", metavar="FILE", multiple=True, help="People's scores, to compare the model's with.")
@click.option("--prompt", metavar="FILE", help="Instructions in place of the built-in ones.")
@click.option("--sampling", metavar="NAME=VALUE", multiple=True, help="Such as seed=1. `null` leaves a default out.")
@click.option("--keep", metavar="VALUE", multiple=True, help="Do not redact this value, or this email domain.")
@click.option("--field", "fields", metavar="NAME", multiple=True, help="Redact the values of this field too.")
@click.option(
    "--concurrency", "-j", metavar="N", type=click.IntRange(1, 256), default=4, help="How many requests run at once."
)
@click.option(
    "--timeout", metavar="SECONDS", type=float, default=120, show_default=True, help="Time limit per request."
)
@click.option("--dry-run", is_flag=True, help="Print the requests as JSON Lines, and send nothing.")
@format_option
@click.option("--all", "everything", is_flag=True, help="List every failure and disagreement.")
def judge(
    model: str,
    endpoint: str | None,
    api_key_env: str | None,
    out: str | None,
    scores: tuple[str, ...],
    prompt: str | None,
    sampling: tuple[str, ...],
    keep: tuple[str, ...],
    fields: tuple[str, ...],
    concurrency: int,
    timeout: float,
    dry_run: bool,
    output_format: str,
    everything: bool,
    **options: Any,
) -> None:
    """Have a model score runs on the rubric. What it is sent is redacted first.

    Its grades are model-labelled, and cached in a file that you can commit. A gate counts them only once they agree
    with people's scores.

    Exits 0 when every run has its grades, and 2 otherwise.
    """
    if not model.strip() or not 0 < timeout < math.inf:
        raise InputError("`--timeout` must be above 0" if model.strip() else "`--model` needs a name")
    server = None if endpoint is None else Endpoint(endpoint, api_key_env)
    file = Path(out or Path(options["folder"] or "", "grades.jsonl"))
    queue = open_queue([file, *map(Path, scores)], **options)
    human = [each for each in load_scores(scores, queue.cases) if not each.judge]
    request = Prompt(read_text(prompt) if prompt else None, dict(map(sampling_setting, sampling)))
    judge = Judge(queue, file, model.strip(), request, human)
    if not judge.tasks:
        raise InputError("no dimension of the rubric applies to these runs")
    if dry_run:
        for _, messages in judge.questions(Redactor(keep=keep, fields=fields)):
            body = {"model": judge.model, **request.settings, "messages": messages}
            sys.stdout.buffer.write(msgspec.json.encode(body) + b"\n")
        return
    waiting = len(judge.waiting())
    outcome = JudgeOutcome(judge=judge, cached=len(judge.tasks) - waiting)
    try:
        if waiting:
            server = _validated(server, waiting)
            redactor = Redactor(keep=keep, fields=fields)
            with connect(server.url, server.api_key_env, timeout) as connection:
                for failure in _with_progress(judge.ask(connection, redactor, concurrency), waiting):
                    outcome.failures += [failure] if failure else []
    except InputError as error:
        outcome.errors.append(error)
    if human:
        own = [each for each in judge.grades.entries if (each.judge, each.prompt) == (judge.model, request.version)]
        outcome.records = judge_records([each for each in human + own if each.rubric in ("", queue.rubric_version)])
    if output_format == "json":
        write_judge_outcome_json(outcome, sys.stdout.buffer)
    else:
        write_judge_outcome(outcome, Screen(sys.stdout), everything)
    print_errors(outcome.errors)
    sys.exit(COULD_NOT_GRADE if judge.waiting() else 0)


def _validated(server: Endpoint | None, waiting: int) -> Endpoint:
    if server is None:
        help = "name one with `--endpoint URL`; there is no default"
        raise InputError(f"the cache lacks {count(waiting, 'grade')}, and there is no endpoint to ask", help=help)
    if not all(map(find_spec, ("openai", "phonenumbers", "stdnum"))):
        help = how_to_install("judge")
        raise InputError("asking a model needs the `judge` extra", help=help)
    return server


def _with_progress(answers: Iterator[JudgeFailure | None], total: int) -> Iterator[JudgeFailure | None]:
    from rich.progress import track

    console = Console(stderr=True)
    yield from track(answers, "Judging", total, console=console, transient=True, disable=not sys.stderr.isatty())
