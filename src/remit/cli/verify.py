import sys
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from remit.cli.shared import COULD_NOT_GRADE, format_option, print_errors, print_passed_over
from remit.core.errors import InputError
from remit.core.seal import Seal
from remit.core.wording import count, listed, printable
from remit.output.json_report import as_json
from remit.readers.logs import Logs, find_files
from remit.readers.sealing.keys import trusted_key
from remit.readers.sealing.verifier import Verifier

Verified = tuple[str, Seal, list[int]]
"""A file, its seal, and the lines at which its recording went on after a stop."""


@click.command()
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
@click.option("--key", metavar="NAME.pub", help="The recorder's public key. Without it, the signer is not checked.")
@format_option
def verify(paths: tuple[str, ...], key: str | None, output_format: str) -> None:
    """Check that recorded logs are whole and unchanged, and name the first bad line.

    Exits 0 when every log is sealed, 1 when one is changed, unsealed or signed by another key, and 2 when one could
    not be read.
    """
    errors: list[InputError] = []
    try:
        logs = list(_verified(paths, None if key is None else trusted_key(key), errors))
    except InputError as error:
        logs, errors = [], [error]
    exit_code = COULD_NOT_GRADE if errors else int(any(seal.state != "sealed" for _, seal, _ in logs))
    if output_format == "json":
        document = {"version": 1, "passed": exit_code == 0, "logs": [_describe(*log) for log in logs]}
        sys.stdout.buffer.write(as_json(document).encode() + b"\n")
    else:
        for log in logs:
            click.echo(printable(_as_text(*log)))
        if key is None and exit_code == 0:
            click.echo("No key was given, so anyone could have written this. Add `--key NAME.pub`.")
    print_errors(errors)
    sys.exit(exit_code)


def _verified(paths: tuple[str, ...], key: str | None, errors: list[InputError]) -> Iterator[Verified]:
    files = find_files(paths, Logs(paths))
    errors += files.errors
    print_passed_over(files.passed_over)
    for source in files.sources:
        try:
            verifier = Verifier(source.name)
            with source.open() as stream:
                seal = verifier.read(stream).under(key)
            yield source.name, seal, verifier.resumed_at
        except InputError as error:
            errors.append(error)


def _describe(file: str, seal: Seal, resumed_at: list[int]) -> dict[str, Any]:
    return {"file": file, **msgspec.structs.asdict(seal), "resumed_at": resumed_at}


def _as_text(file: str, seal: Seal, resumed_at: list[int]) -> str:
    if seal.state == "broken":
        return f"BROKEN    {file}:{seal.line}: {seal.problem}"
    if seal.state == "unsealed":
        return f"UNSEALED  {file}:{seal.line}: {seal.problem}; the recorder was killed, or the end was cut off"
    signed = f", signed by {seal.signer}" if seal.signer else ""
    resumed = f"; resumed after a stop at line {listed(map(str, resumed_at))}" if resumed_at else ""
    return f"SEALED    {file}: {count(seal.line, 'line')}{signed}{resumed}"
