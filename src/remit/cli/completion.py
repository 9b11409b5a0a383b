import re

import click
from click.shell_completion import get_completion_class

from remit.checks.registry import CHECK_NAMES
from remit.core.findings import Code
from remit.readers.registry import FORMATS

_PATH = re.compile(r"FILE|DIR|RUNS|LOG|PATH|NAME\.|IN OUT|SERVER")


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands in a shell.

    \b
    bash: add  eval "$(remit completion bash)"  to ~/.bashrc
    zsh:  add  eval "$(remit completion zsh)"   to ~/.zshrc, after compinit
    fish: run  remit completion fish > ~/.config/fish/completions/remit.fish
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(ctx.find_root().command, {}, "remit", "_REMIT_COMPLETE").source())


def offer_values(command: click.Command) -> None:
    """Paths and names are plain text to Click, so that Remit words their errors. A shell must be told more."""
    for parameter in command.params:
        if parameter.metavar == "CHECK":
            parameter.type = click.Choice(CHECK_NAMES)
        elif parameter.name == "code":
            parameter.type = click.Choice(list(map(str, Code)))
        elif parameter.name == "input_format":
            parameter.type = click.Choice(list(FORMATS))
        elif _PATH.search(parameter.metavar or ""):
            parameter.type = click.Path()
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        offer_values(subcommand)
