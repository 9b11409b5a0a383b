"""The `remit` command. Each subcommand is a module here, named as its function is."""

import io
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

import click

from remit.cli.shared import ARGUMENTS, COULD_NOT_GRADE, print_errors
from remit.core.errors import InputError, closest
from remit.core.version import VERSION

# Names that other tools use for these commands.
_SYNONYMS = {
    **dict.fromkeys(["audit", "eval", "grade", "lint", "test"], "check"),
    "help": "--help",
    "replay": "run",
    "version": "--version",
}


class _Remit(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if module.name != "shared"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Imports only the command that is asked for, so that none slows the start of another."""
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = pkgutil.resolve_name(f"{__name__}.{cmd_name}:{cmd_name}")
        if ctx.resilient_parsing:  # A shell is asking for completions.
            from remit.cli.completion import offer_values

            offer_values(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Click suggests only commands that are loaded, and here none is."""
        name, known = args[0], self.list_commands(ctx)
        if name not in known and not ctx.resilient_parsing:
            if meant := _SYNONYMS.get(name.lower()) or closest(name, known):
                ctx.fail(f"No such command {name!r}. Did you mean {meant!r}?")
            if os.path.exists(name):  # noqa: PTH110 - it never raises
                ctx.fail(f"No such command {name!r}. To grade it, put 'check' before it.")
        ctx.meta[ARGUMENTS] = tuple(args)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Exit status 1 means that a run was flagged, so nothing else may end in it."""
        if not (sys.stdout and sys.stderr):
            sys.exit(COULD_NOT_GRADE)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            try:
                with _exiting_on_signals():
                    return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except InputError as error:
            _report(error)
        except OSError as error:
            _discard(sys.stdout)
            if not isinstance(error, BrokenPipeError):
                _report(InputError(f"cannot write the output: {error.strerror or error}"))
        except KeyboardInterrupt:
            sys.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as crash:
            sys.__excepthook__(type(crash), crash, crash.__traceback__)
        sys.exit(COULD_NOT_GRADE)


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP unwind the stack as Ctrl-C does, which removes temporary files and stops agents."""
    is_main = threading.current_thread() is threading.main_thread()
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if is_main and hasattr(signal, name)]
    # What was set to be ignored, as under `nohup`, stays so.
    numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def leave(number: int, _: object) -> None:
        sys.exit(128 + number)

    for number in numbers:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in numbers:
            if signal.getsignal(number) is leave:
                signal.signal(number, signal.SIG_DFL)


def _report(error: InputError) -> None:
    try:
        print_errors([error])
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """What is still buffered would fail again when Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(cls=_Remit, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, message="remit %(version)s")
def main() -> None:
    """Check from its logs that an AI agent stayed in scope, asked first and told the truth.

    Start with `remit init LOGS`, read the contract that it drafts, then run `remit check LOGS`.
    """
