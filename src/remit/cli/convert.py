import sys

import click
import msgspec

from remit.cli.shared import LogsFactory, collect_garbage_seldom, exit_on, log_options, read_logs
from remit.core.errors import InputError
from remit.core.run import Run
from remit.readers import native
from remit.rules.contract.contract import Contract
from remit.rules.contract.loading import load_contract
from remit.rules.decisions.tracing import effect_history_if_needed


@click.command()
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
@click.option("--contract", metavar="FILE", help="A contract whose `map` gives your own tools their effects.")
@log_options
def convert(paths: tuple[str, ...], contract: str | None, logs: LogsFactory) -> None:
    """Print logs in Remit's own format, one run to a line."""
    rules = load_contract(contract) if contract else None
    errors: list[InputError] = []
    collect_garbage_seldom()
    for run in read_logs(logs(paths), errors, whole=True):
        sys.stdout.buffer.write(_with_effects(run, rules) + b"\n")
    exit_on(errors)


def _with_effects(run: Run, contract: Contract | None) -> bytes:
    """They are for people and other programs. Remit works them out afresh whenever it reads the run."""
    if not (history := effect_history_if_needed(contract, run)):
        return native.write(run)
    from remit.audit.excerpts.effects import effects_at

    document = msgspec.json.decode(native.write(run))
    for step in history.effects:
        document["events"][step - 1]["effects"] = effects_at(history, step)
    return msgspec.json.encode(document)
