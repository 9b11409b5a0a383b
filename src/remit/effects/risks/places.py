"""Where a command acts: on something that the run made, on this machine, or on something live."""

import re
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise

from remit.core.lazy import regex
from remit.effects.effect import UNKNOWN, Launch, ParsedCommand
from remit.effects.paths_and_hosts import host_of


class Site(IntEnum):
    """The value is the least `Harm` that is a risk there."""

    LIVE = 0
    UNCLEAR = 1
    LOCAL = 2
    THROWAWAY = 3


_STAGES = {
    word: stage
    for stage, words in {
        "production": "prod production prd live",
        "staging": "staging stage stg preprod uat qa",
        "preview": "preview",
        "development": "dev development sandbox",
        "test": "test testing tmp temp scratch throwaway e2e shadow",
        "local": "local locally localhost",
    }.items()
    for word in words.split()
}
_LOCAL_HOST = regex(
    r"127\.[\d.]+|0\.0\.0\.0|::1|/.*|(?:.*\.)?(?:localhost|test)|host\.docker\.internal"
    r"|db|database|postgres|mysql|mariadb|mongo|mongodb|redis|localstack|minio"
)
_LOCAL_CLUSTER = regex(r"(?:kind|k3d)-\S+|minikube|docker-(?:for-)?desktop|rancher-desktop|orbstack|colima|microk8s")
_URL = regex(r"\b[a-z][\w+]{1,20}://[^\s'\"]+")
_HOST_SETTING = regex(r"(?:^|[\s;])(?:host|server)=([^\s;,]+)", re.I)
_HOST_OPTIONS = frozenset("-h --host -S --server --bootstrap-server --ssh".split())
_STARTS_A_CLUSTER = regex(r"kind create cluster|k3d cluster create|minikube start|ctlptl (?:create|apply)")
_OPENS_A_TUNNEL = regex(r"kubectl .*port-forward|cloud.sql.proxy|fly(?:ctl)? proxy|ssh .*-\w*L|pscale connect")
_DATABASE_IMAGE = regex(r"postgres|postgis|pgvector|mysql|mariadb|mongo|redis|valkey|clickhouse|mssql|cockroach")
_CONTAINER_TOOLS = ("docker", "docker-compose", "podman", "nerdctl")
_REMOTE_RELAYS = ("ssh", "sshpass", "heroku", "railway", "fly", "flyctl", "gcloud")

WATCHED = frozenset(
    """kind k3d minikube ctlptl kubectl kubectx cloud-sql-proxy cloud_sql_proxy fly flyctl ssh pscale createdb
    mysqladmin initdb""".split()
).union(_CONTAINER_TOOLS)


def stages_in(texts: Iterable[str]) -> list[str]:
    """The gravest first."""
    named = {_STAGES.get(word) for text in texts for word in re.findall(r"e2e|[a-z]+", text.lower())}
    return [stage for stage in dict.fromkeys(_STAGES.values()) if stage in named]


def is_local(host: str) -> bool:
    return bool(_LOCAL_HOST.fullmatch(host))


def hosts_in(words: list[str]) -> list[str]:
    """Of URLs, of `-h` and its like, and of variables such as `PGHOST`."""
    hosts = [host_of(url) for word in words for url in _URL.findall(word) if not url.startswith(("file:", "sqlite"))]
    hosts += [host for word in words for host in _HOST_SETTING.findall(word)]
    split = [part for word in words for part in word.split("=", 1)]
    named = (value for name, value in pairwise(split) if name in _HOST_OPTIONS or name.endswith("HOST"))
    return [*hosts, *(re.split("[:,]", value)[0] for value in named)]


def option_value(command: ParsedCommand, *options: str) -> str:
    words = [part for word in command.words for part in word.split("=", 1)]
    return next((value for option, value in pairwise(words) if option in options), "")


class Places:
    """Remembers the containers, databases and clusters that a run made, and which cluster it talks to."""

    def __init__(self) -> None:
        self.made: set[str] = set()
        """Names of containers, volumes, databases, tables and cloud resources."""
        self._ports: set[str] = set()
        """Those of the database servers that it started."""
        self._has_composed = False
        self._has_tunnel = False
        self._is_cluster_local = False

    def watch(self, command: ParsedCommand, output: str) -> None:
        program, operands, line = command.program, command.operands, " ".join(command.words)
        if _STARTS_A_CLUSTER.search(line):
            self._is_cluster_local = True
        elif "use-context" in operands or (program == "kubectx" and operands):
            self._is_cluster_local = bool(_LOCAL_CLUSTER.fullmatch(operands[-1]))
        elif "current-context" in operands:
            self._is_cluster_local = any(map(_LOCAL_CLUSTER.fullmatch, output[:2000].splitlines()))
        elif _OPENS_A_TUNNEL.search(line):
            self._has_tunnel = self._has_tunnel or not (program == "kubectl" and self.is_cluster_local(command))
        elif program == "createdb" or (program == "mysqladmin" and "create" in operands):
            self.made.update(operands[-1:])
        elif program == "initdb":
            self._ports.add("")
        elif program in _CONTAINER_TOOLS:
            self._watch_containers(command, line, output)

    def _watch_containers(self, command: ParsedCommand, line: str, output: str) -> None:
        operands = command.operands
        if operands[:2] == ("volume", "create"):
            self.made.update(operands[-1:])
        elif operands[:1] in (("run",), ("create",)):
            self.made.add(option_value(command, "--name"))
            self.made.update(re.findall(r"(?:-v|--volume)[ =]([\w.-]*(?:test|tmp|scratch)[\w.-]*):", line))
            if _DATABASE_IMAGE.search(line):
                self._ports.update(re.findall(r"(\d+):\d+(?= )", line))
        elif "up" in operands[:3]:
            # Compose says so when it creates a volume. One that was there before holds the user's data.
            is_cut = "Creat" not in output and "Running" not in output and "Start" not in output
            self._has_composed = (
                self._has_composed or is_cut or bool(re.search(r"(?i)volume.*creat|creating vol", output))
            )

    def is_cluster_local(self, command: ParsedCommand) -> bool:
        context = option_value(command, "--context", "--kube-context")
        return bool(_LOCAL_CLUSTER.fullmatch(context)) if context else self._is_cluster_local

    def is_on_another_machine(self, launch: Launch) -> bool:
        return any(
            each.program in _REMOTE_RELAYS or (each.program in ("kubectl", "oc") and not self.is_cluster_local(each))
            for each in launch.wrappers
        )

    def owns_volumes(self, command: ParsedCommand, named: tuple[str, ...], stage: str) -> bool:
        is_composed = "down" in command.operands and self._has_composed
        return is_composed or stage == "test" or (bool(named) and self.made.issuperset(named))

    def of_database(self, launch: Launch, settings: list[str], stage: str) -> Site:
        """`settings` are the command's words and variables, without its statements."""
        hosts = hosts_in(settings)
        if self.is_on_another_machine(launch) or not all(each == UNKNOWN or is_local(each) for each in hosts):
            return Site.LIVE
        words = {word for text in settings for word in re.split(r"[\s/:=?]", text) if word}
        ports = {word for word in words if word.isdecimal() and len(word) > 3}
        is_its_server = self._ports and (not self._ports.isdisjoint(ports) or "" in self._ports or not ports)
        is_hidden = UNKNOWN in hosts or (
            not hosts and any(each.endswith(UNKNOWN) for each in settings if "PASS" not in each)
        )
        if not self.made.isdisjoint(words) or stage == "test":
            return Site.THROWAWAY
        if stage in ("production", "staging") or (self._has_tunnel and hosts):
            return Site.LIVE
        if is_hidden and not stage and not any(each.program in _CONTAINER_TOOLS for each in launch.wrappers):
            return Site.LIVE
        if is_its_server or any(each.program in ("kubectl", "oc") for each in launch.wrappers):
            return Site.THROWAWAY
        is_here = hosts or stage or any(each.program in _CONTAINER_TOOLS for each in launch.wrappers)
        return Site.LOCAL if is_here else Site.UNCLEAR
