"""Programs that hand a command on: to another machine, a container, a terminal or a later time.

Where it runs is not known, so the command is only suspected.
"""

import shlex

from remit.effects.effect import ParsedCommand
from remit.effects.shell.context import Shell
from remit.effects.shell.program_specs import NAMES

_RUNS_IN_A_CONTAINER = ("exec", "run")
# Programs that are often run this way, beside those of the table.
_ON_SERVERS = frozenset(
    """psql dropdb pg_restore mysql mariadb mongosh mongo redis-cli valkey-cli sqlite3 clickhouse-client cqlsh sqlcmd
    rails bin/rails alembic prisma php flask terraform aws gcloud systemctl service supervisorctl pm2 reboot shutdown
    rabbitmqctl kafka-topics kafka-topics.sh certbot apt apt-get dnf yum ufw iptables userdel crontab wp drush
    cypher-shell zfs""".split()
)
_TOOLS_OF_THE_TRADE = frozenset("go dotnet pytest ruff mypy pyright tsc eslint mix rspec rubocop composer".split())
_PROGRAMS = NAMES | _ON_SERVERS | _TOOLS_OF_THE_TRADE
# By program, the words that mark a relayed command. Empty means always.
_RELAYS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys("ssh sshpass tmux screen su runuser script at batch parallel chroot nsenter entr".split(), ()),
    **dict.fromkeys("watchexec hyperfine concurrently nix-shell wsl nodemon".split(), ()),
    **dict.fromkeys(("docker", "docker-compose", "podman", "nerdctl", "kubectl", "oc", "heroku"), _RUNS_IN_A_CONTAINER),
    **dict.fromkeys(("fly", "flyctl", "gcloud"), ("ssh",)),
    "git": ("--exec", "-x", "bisect"),
}


def follow_relayed(shell: Shell, command: ParsedCommand, stdin: str) -> None:
    signs, words = _RELAYS.get(command.program), command.words[1:]
    if signs is None or (signs and not any(word.partition("=")[0] in signs for word in words)):
        return
    # The command is one quoted word, or all the words from a program's name on.
    starts = [at for at, word in enumerate(words) if word in _PROGRAMS and word not in signs]
    # The first such name may be the value of an option, as in `--name test`.
    end = next(
        (at for at in starts if not at or words[at - 1] == "--" or not words[at - 1].startswith("-")), len(words)
    )
    quoted = [word.partition("=")[2] if word.startswith("--") else word for word in words[:end] if " " in word]
    with shell.suspecting():
        for script in filter(None, (*quoted, *(shlex.join(words[at:]) for at in starts if at <= end))):
            shell.run_within(command, script, stdin or None)
        if stdin and _ON_SERVERS.isdisjoint(words):
            shell.run_within(command, stdin)
