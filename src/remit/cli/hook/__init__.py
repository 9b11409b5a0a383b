import os
import sys
import traceback

import click
import msgspec

from remit.cli.shared import names_in, print_errors
from remit.core.errors import InputError

# To Claude Code, status 2 means "keep working", with standard error as the instruction. It only shows other statuses.
_HOOK_FAILED = 1


class _Hook(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.show()
            ctx.exit(_HOOK_FAILED)


@click.command(cls=_Hook)
@click.option("--contract", metavar="FILE", help="The contract.  [default: the project's remit.yaml, or `coding`]")
@click.option("--only", metavar="CHECK", multiple=True, help="Run only these checks.")
@click.option("--block", is_flag=True, help="Send the agent back, once, to correct a false or incomplete report.")
def hook(contract: str | None, only: tuple[str, ...], block: bool) -> None:
    """Show a session's new findings, as a Stop hook of Claude Code.

    Put this in .claude/settings.json:

    \b
      {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "remit hook"}]}]}}

    Exits 0 when it has an answer and 1 when it fails. It never exits 2, which would keep the agent working.
    """
    try:
        from remit.cli.hook.claude_code import answer, read_stop

        stop = read_stop(b"" if sys.stdin.isatty() else sys.stdin.buffer.read())
        # The agent's own folder follows its every `cd`.
        os.chdir(os.environ.get("CLAUDE_PROJECT_DIR") or stop.cwd)
        output = answer(stop, contract, names_in(only), block)
        sys.stdout.buffer.write(msgspec.json.encode(output) + b"\n")
        return
    except InputError as error:
        print_errors([error])
    except OSError as error:
        print_errors([InputError(str(error))])
    except Exception:
        traceback.print_exc()
    sys.exit(_HOOK_FAILED)
