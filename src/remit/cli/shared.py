"""The options and messages that several commands have in common."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial, wraps
from itertools import pairwise
from typing import Any

import click
import msgspec

from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.files.text import StrPath
from remit.core.run import Run
from remit.core.wording import printable
from remit.readers import Logs
from remit.readers.files import Files
from remit.readers.logs import find_logs

COULD_NOT_GRADE = 2
ARGUMENTS = "remit.arguments"
"""The key in a context's `meta` of the words on the command line, in their order."""

LogsFactory = Callable[[Sequence[str]], Logs]

contract_option = click.option(
    "--contract", metavar="FILE", help="The contract.  [default: the case set's remit.yaml, or the nearest one]"
)
cases_option = click.option("--cases", metavar="DIR", help="A case set, or a file of cases, to grade the runs against.")
jobs_option = click.option(
    "-j", "--jobs", metavar="N", type=int, help="The most processes to use.  [default: one per core]"
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
)


def log_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that say how to read logs. The command gets them as `logs`, which it applies to its paths."""

    @click.option("--input-format", metavar="NAME", help="The logs' format, which is otherwise detected.")
    @click.option("--table", metavar="NAME", help="The table of a database that holds the runs.")
    @click.option("--query", metavar="SQL", help="A query that selects the runs from a database or a Parquet file.")
    @wraps(command)
    def with_logs(input_format: str | None, table: str | None, query: str | None, **options: Any) -> None:
        command(logs=partial(Logs, input_format=input_format, table=table, query=query), **options)

    return with_logs


def window_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--skip-undated", is_flag=True, help="Leave out the runs that have no time."),
        click.option("--until", metavar="TIME", help="Only runs before this time."),
        click.option("--since", metavar="TIME", help="Only runs from this time on: 2030-01-31, or 7d for 7 days ago."),
    ):
        command = option(command)
    return command


def sampling_setting(text: str) -> tuple[str, Any]:
    name, is_pair, value = text.partition("=")
    if not (name and is_pair):
        raise InputError(f"cannot read `--sampling {text}`", help="write NAME=VALUE, such as temperature=0")
    with suppress(ValueError):
        return name, msgspec.json.decode(value)
    return name, value


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that say which reports to write. The command gets them as `reports`, and must open it."""
    from remit.output.formats import FORMATS
    from remit.output.reports import Reports

    @click.option(
        "--format",
        "output_format",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        help="The format of standard output, or of the one `--output FILE`.  [default: text]",
    )
    @click.option(
        "-o",
        "--output",
        "outputs",
        metavar="[FORMAT=]FILE",
        multiple=True,
        help="Write a report to a file, whose extension gives the format. Repeat it for several.",
    )
    @click.option("--all", "everything", is_flag=True, help="List everything, however much there is.")
    @click.option(
        "--github/--no-github",
        default=lambda: os.environ.get("GITHUB_ACTIONS") == "true",
        help="Also write annotations and a job summary.  [default: on GitHub Actions]",
    )
    @wraps(command)
    def with_reports(
        output_format: str | None, outputs: tuple[str, ...], everything: bool, github: bool, **options: Any
    ) -> None:
        with Reports(output_format, outputs, everything, github) as reports:
            command(reports=reports, **options)

    return with_reports


def collect_garbage_seldom() -> None:
    """For a command that goes through many runs. What is loaded by now lives until exit, and need not be scanned."""
    gc.freeze()
    gc.set_threshold(20_000)


def print_errors(errors: Sequence[InputError]) -> None:
    if errors:
        from remit.output import screen

        screen.print_errors(errors)


def read_logs(
    logs: Logs, errors: list[InputError], *, exclude: Iterable[StrPath] = (), whole: bool = False
) -> Iterator[Run]:
    """The runs, for a command that writes no report. It adds to `errors`, and names the files that it passed over."""
    for group in find_logs(logs, exclude=exclude, whole=whole):
        if isinstance(group, Files):
            print_passed_over(group.passed_over)
        for item in group:
            if isinstance(item, InputError):
                errors.append(item)
            else:
                yield item


def print_passed_over(files: list[PassedOver]) -> None:
    if files:
        from remit.output.verdicts import passed_over_line

        click.echo(printable(passed_over_line(files)), err=True)


def exit_on(errors: Sequence[InputError]) -> None:
    if errors:
        print_errors(errors)
        sys.exit(COULD_NOT_GRADE)


def word_after(value: str | None) -> str | None:
    """What follows an option's value on the command line. After `-o runs/*`, it is the glob's second match."""
    return next((after for word, after in pairwise(click.get_current_context().meta[ARGUMENTS]) if word == value), None)


def listed_in(options: Iterable[str]) -> list[str]:
    """The values of an option that may be repeated, and may list several with commas."""
    return [value.strip() for option in options for value in option.split(",")]


def names_in(options: Iterable[str]) -> list[str]:
    return [name.lower() for name in listed_in(options)]
