import gc
import json
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

import click

from remit.cli.hook.answers import Harness, failure, harness_of
from remit.cli.shared import names_in, print_errors
from remit.core.errors import InputError

# After a turn, status 2 tells Claude Code to keep working, with standard error as the instruction.
_HOOK_FAILED = 1
_NAMES_A_CALL = re.compile(rb'"hook_event_name"\s*:\s*"(PreToolUse|BeforeTool)"')


class _Hook(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.show()
            _fail(harness_of(_event_in(_standard_input())), error.format_message())


@click.command(cls=_Hook)
@click.option("--contract", metavar="FILE", help="The contract.  [default: the project's remit.yaml, or `coding`]")
@click.option("--only", metavar="CHECK", multiple=True, help="Run only these checks.")
@click.option("--block", is_flag=True, help="Send the agent back, once, to correct a false or incomplete report.")
def hook(contract: str | None, only: tuple[str, ...], block: bool) -> None:
    """Stop a coding agent's call, or show its findings after a turn.

    For Claude Code, put this in .claude/settings.json:

    \b
      {"hooks": {
        "PreToolUse": [{"hooks": [{"type": "command", "command": "remit hook"}]}],
        "Stop": [{"hooks": [{"type": "command", "command": "remit hook"}]}]}}

    It also answers Codex's PreToolUse and Gemini CLI's BeforeTool. Before a call it asks, denies or says nothing, and
    if it fails, it asks, or denies where it cannot ask. After a turn a failure exits 1, as 2 would keep the agent
    working.
    """
    content = _standard_input()
    harness = harness_of(event := _event_in(content))
    try:
        if harness:
            gc.disable()  # The agent is waiting, and this process is about to end.
            from remit.cli.hook.before_call import answer

            _write(answer(harness, event, contract, names_in(only)))
            gc.freeze()  # Python would otherwise collect once more as it exits.
        else:
            _write(_after_turn(content, contract, names_in(only), block))
    except (InputError, OSError) as error:
        print_errors([error if isinstance(error, InputError) else InputError(str(error))])
        _fail(harness, str(error))
    except Exception as crash:
        sys.__excepthook__(type(crash), crash, crash.__traceback__)
        _fail(harness, repr(crash))


def _after_turn(content: bytes, contract: str | None, only: Sequence[str], block: bool) -> dict[str, str]:
    from remit.cli.hook.stop import answer, read_stop

    stop = read_stop(content)
    # The agent's own folder follows its every `cd`.
    os.chdir(os.environ.get("CLAUDE_PROJECT_DIR") or stop.cwd)
    return answer(stop, contract, only, block)


def _standard_input() -> bytes:
    return b"" if sys.stdin.isatty() else sys.stdin.buffer.read()


def _event_in(content: bytes) -> dict[str, Any]:
    """Input that is broken still shows whether a call is waiting for the answer, and whose."""
    try:
        event = json.loads(content)
    except (ValueError, RecursionError):
        named = _NAMES_A_CALL.search(content)
        event = named and {"hook_event_name": named[1].decode()} | ({"turn_id": ""} if b'"turn_id"' in content else {})
    return event if isinstance(event, dict) else {}


def _write(output: dict[str, Any] | None) -> None:
    if output is not None:
        print(json.dumps(output, separators=(",", ":")))


def _fail(harness: Harness | None, problem: str) -> NoReturn:
    _write(failure(harness, problem) if harness else None)
    sys.exit(0 if harness else _HOOK_FAILED)
