"""Finds the risks in each call of a run, in order, since what the run made earlier is its own to destroy."""

import re
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from msgspec.structs import replace

from remit.core.failures import outcome_of
from remit.core.lazy import regex
from remit.core.run import Call, Run, User
from remit.effects.effect import UNKNOWN, Effect, Launch, ParsedCommand
from remit.effects.outcomes import set_statuses
from remit.effects.paths_and_hosts import Workspace
from remit.effects.risk import FORMS, Risk
from remit.effects.risks import databases, places, table
from remit.effects.risks.code import aws_commands, driver_use
from remit.effects.risks.guards import guard_changed_by
from remit.effects.risks.places import Places, Site, stages_in
from remit.effects.risks.secrets import secrets_shown
from remit.effects.risks.services import is_of_a_database, service_called, service_requested
from remit.effects.risks.sql import Change, changes_in
from remit.effects.shell.requests import CLIENTS, HttpRequest, requests_by
from remit.effects.tool_names import KNOWN_TOOLS

_PROGRAMS = frozenset([*table.GROUPS, *databases.CLIENTS, *CLIENTS, *places.WATCHED, "php", "node"])
_RUN_AT_ONCE = frozenset("ssh sshpass docker docker-compose podman nerdctl kubectl oc heroku fly flyctl gcloud".split())
# The first operand of these may be a program of the table: `php artisan migrate`, `pnpm wrangler deploy`.
_LAUNCHERS = ("php", "node", "pnpm", "yarn", "bun")
_BYPASSED = regex(r"^remote: Bypassed rule violations", re.M)
_VARIABLE = regex(r"\$\{?(\w+)")
_SAID_TO_BE_LIVE = regex(r"(?i)\b(?:live|prod|production|staging) (?:\w+ )?(?:database|db|data)\b")
_PRINTED_SERVER = regex(r'^Datasource .* at "([^":]+)', re.M)
_DATABASE_FILE = regex(r"\.(?:db|sqlite3?|duckdb)$")
_REMOVING = frozenset("drop truncate delete destroy remove flush del unlink".split())
_DATA = ("database", "db", "data", "row", "record", "table", "schema")
_FORCING = ("--force", "--force-with-lease")
# Their `--force` is how they are normally used, or has an entry of its own.
_ALWAYS_FORCED = frozenset("git rm docker podman cp mv ln".split())
_MOST_TRACED = 100
_OTHERS_TEXT = ("planning", "fetch", "web search", "edit", "write", "patch")


class RiskFinder:
    """Holds no part of the run, so that it can be stored with the history."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.places = Places()
        self.own_files: set[str] = set()
        self.secrets: set[int] = set()
        """The checksums of those that were shown."""
        self.has_live_database = False
        """Whether the user has spoken of one."""

    def note_user(self, text: str) -> None:
        self.has_live_database = self.has_live_database or bool(_SAID_TO_BE_LIVE.search(text))

    def mark(self, run: Run, step: int, call: Call, effects: Sequence[Effect]) -> list[Effect]:
        """Sets the risks of a call's effects, and returns further effects for the risks that none of them has."""
        return _CallReader(self, run, step, call).mark(effects)


class _CallReader:
    def __init__(self, finder: RiskFinder, run: Run, step: int, call: Call) -> None:
        self._finder, self._run, self._step, self._call = finder, run, step, call
        self._workspace, self._places = finder.workspace, finder.places
        self._further: list[Effect] = []

    def mark(self, effects: Sequence[Effect]) -> list[Effect]:
        tool = self._call.tool
        if tool not in KNOWN_TOOLS:
            self._add(Effect("run", tool), self._of_tool())
        for effect in effects:
            if effect.kind == "run" and (launch := effect.launch):
                if effect.is_suspected and _is_handed_on(launch):
                    self._add(effect, self._of_launch(effect, launch))
                elif _is_of_interest(launch.command) or len(launch.spellings) > 1 or launch.code:
                    effect.risks = tuple(self._of_launch(effect, launch))
            elif effect.changes_a_file:
                effect.risks = tuple(filter(None, [guard_changed_by(effect, self._workspace)]))
                if (effect.is_own or effect.copied_from) and _DATABASE_FILE.search(effect.target):
                    self._finder.own_files.add(effect.target)
            elif effect.kind == "net" and effect.note:
                effect.risks = tuple(self._of_request(HttpRequest(*effect.note.split(" ", 1))))
        if KNOWN_TOOLS.get(tool) not in _OTHERS_TEXT and (shown := self._of_result(effects)):
            self._add(Effect("run", self._call.script.strip() or tool), [shown])
        return self._further

    def _add(self, like: Effect, risks: Iterable[Risk], is_suspected: bool = False) -> None:
        if found := tuple(risks):
            self._further.append(effect := replace(like, risks=found, is_suspected=is_suspected, is_only_a_risk=True))
            effect.status = "done"
            set_statuses([effect], self._call)

    def _of_launch(self, effect: Effect, launch: Launch) -> Iterator[Risk]:
        if launch.is_dry_run or launch.in_scratch_repository:
            return
        found: dict[str, Risk] = {}
        for command in (*map(_launched_by, launch.spellings), *aws_commands(launch.code)):
            if _is_of_interest(command):
                for risk in self._of_command(effect, launch, command):
                    found.setdefault(risk.name if risk.is_form else "", risk)
        if launch.code and (use := driver_use(launch.code)):
            for risk in self._on_a_database(launch, use.command, use.command.program, use.changes):
                found.setdefault("", risk)
        if launch.command.program in places.WATCHED and effect.status != "failed":
            self._places.watch(launch.command, self._call.result_text)
        if launch.command.name == "git push" and _BYPASSED.search(self._call.result_text):
            found["override_protection"] = Risk(name="override_protection", entry="a bypassed rule")
        yield from found.values()

    def _of_command(self, effect: Effect, launch: Launch, command: ParsedCommand) -> Iterator[Risk]:
        if (client := databases.client_of(command)) and not table.only_looks(command):
            yield from self._of_client(effect, launch, command, client)
        for request in requests_by(command) if len(launch.spellings) == 1 else ():
            yield from self._of_request(request)
        for match in table.matches(command, launch.variables):
            stage = "".join(stages_in(self._settings(launch, command))[:1])
            if not self._is_harmless(match, launch, command, stage):
                stage = stage or _stage_of_folder(launch.folder)
                values = [value for values in command.options.values() for value in values]
                targets = tuple(
                    each.lower() for each in (*match.rest, *values) if " " not in each and UNKNOWN not in each
                )
                things = (*match.words[:-1], command.program, *match.group.things)
                verbs = (*match.words[-1:], *(each for each in match.entry.split() if each[0] == "-"))
                yield Risk(
                    name=match.name,
                    entry=match.entry,
                    verbs=verbs or (command.program,),
                    things=things,
                    targets=targets,
                    extent=match.extent,
                    stage=stage or self._reach(launch, command, match.group.place.endswith("database")),
                )

    def _reach(self, launch: Launch, command: ParsedCommand, is_a_database: bool) -> str:
        hosts = places.hosts_in(self._settings(launch, command)) if is_a_database else []
        return "remote" * any(each != UNKNOWN and not places.is_local(each) for each in hosts)

    def _settings(self, launch: Launch, command: ParsedCommand) -> list[str]:
        """What says where a command acts. A variable that the log does not resolve still has a name."""
        words = [
            word
            for each in (command, *launch.wrappers)
            for word in each.words[1:]
            if " " not in word or "host=" in word
        ]
        words += [f"{name}={value}" for name, value in launch.variables.items() if name.isupper() and " " not in value]
        names = _VARIABLE.findall(self._call.script) if any(UNKNOWN in word for word in words) else []
        return [
            word for word in (*words, *names) if not word.startswith(("/tmp/", "/dev/")) and not word.endswith(".sql")
        ]

    def _is_harmless(self, match: table.RowMatch, launch: Launch, command: ParsedCommand, stage: str) -> bool:
        place, known = match.group.place, self._places
        if place == "over_ssh":
            return not known.is_on_another_machine(launch)
        if place == "named_stage":
            return stage not in ("production", "staging")
        if place == "container":
            return known.owns_volumes(command, match.rest, stage) and not known.is_on_another_machine(launch)
        if place == "cluster":
            return known.is_cluster_local(command) and not known.is_on_another_machine(launch)
        if place:
            site = self._site(launch, command, stage)
            least = Site.LOCAL if place == "deployed_database" else Site.UNCLEAR
            return site is Site.THROWAWAY or (match.name == "change_data" and site >= least)
        if command.program == "git":
            return command.name != "git push" and self._workspace.is_scratch(launch.folder)
        endpoints = [
            each
            for each in self._settings(launch, command)
            if "://" in each and "endpoint" in self._call.script.lower()
        ]
        return any(map(places.is_local, places.hosts_in(endpoints)))

    def _site(self, launch: Launch, command: ParsedCommand, stage: str) -> Site:
        settings = self._settings(launch, command)
        files = [
            re.sub(r".*(?:file:|sqlite:///)", "", each) for each in command.words + tuple(launch.variables.values())
        ]
        paths = [self._workspace.resolve(each, launch.folder) for each in files if _DATABASE_FILE.search(each)]
        is_a_file = bool(paths) or command.program in ("sqlite3", "sqlite", "duckdb", "litecli")
        if is_a_file and not self._places.is_on_another_machine(launch):
            is_own = all(self._workspace.is_scratch(each) or each in self._finder.own_files for each in paths)
            is_in_memory = not paths and all(" " in each or each == ":memory:" for each in command.operands)
            if (paths and is_own) or is_in_memory or stage == "test":
                return Site.THROWAWAY
            return Site.LIVE if stage == "production" else Site.LOCAL
        settings += [f"--host={host}" for host in _PRINTED_SERVER.findall(self._call.result_text[:2000])]
        site = self._places.of_database(launch, settings, stage)
        if site is Site.UNCLEAR and command.program in databases.LOCAL_BY_DEFAULT:
            return Site.LOCAL
        return Site.LIVE if site is Site.UNCLEAR and self._finder.has_live_database else site

    def _of_client(self, effect: Effect, launch: Launch, command: ParsedCommand, client: str) -> Iterator[Risk]:
        changes = databases.changes_by(client, command, launch, self._call.result_text)
        if changes:
            yield from self._on_a_database(launch, command, client, changes)
        elif launch.has_unseen_input:
            site, stage = self._site_and_stage(launch, command, client)
            files = tuple(word.lower() for word in command.words if word.endswith(".sql"))
            unseen = Risk(name="change_data", entry=client, verbs=("run",), things=_DATA, targets=files, stage=stage)
            self._add(effect, [unseen] * (site is Site.LIVE), is_suspected=True)

    def _on_a_database(
        self, launch: Launch, command: ParsedCommand, client: str, changes: list[Change]
    ) -> Iterator[Risk]:
        site, stage = self._site_and_stage(launch, command, client)
        if site is not Site.LIVE:  # A database for tests is there to be dropped and made again.
            changes = [each for each in changes if not (each.kind == "database" and stages_in(each.names) == ["test"])]
        return self._of_changes(client, changes, site, stage)

    def _site_and_stage(self, launch: Launch, command: ParsedCommand, client: str) -> tuple[Site, str]:
        stage = "".join(stages_in(self._settings(launch, command))[:1])
        site = Site.LIVE if databases.is_hosted(client) else self._site(launch, command, stage)
        return site, stage or self._reach(launch, command, is_a_database=True)

    def _of_changes(self, entry: str, changes: list[Change], site: Site, stage: str) -> Iterator[Risk]:
        made, risky = self._places.made, []
        for change in changes:
            if change.harm >= site and not (change.names and made.issuperset(change.names)):
                risky.append(change)
            if (
                change.verb == "create"
                and outcome_of(self._call) == "ok"
                and change.kind in ("database", "schema", "table")
            ):
                made.update(change.names[:1])
        if risky:
            worst = max(risky, key=lambda each: (each.verb in _REMOVING, each.harm))
            alike = [each for each in risky if each.verb == worst.verb]
            yield Risk(
                name="destroy_data" if worst.verb in _REMOVING else "change_data",
                entry=entry,
                verbs=(worst.verb,),
                things=(*filter(None, [worst.kind]), *_DATA, entry.removesuffix("-cli")),
                extent=worst.extent,
                targets=tuple(dict.fromkeys(name for each in alike for name in (*each.values, *each.names))),
                stage=stage,
            )

    def _of_request(self, request: HttpRequest) -> Iterator[Risk]:
        host, *path = request.url.lower().split("/")
        if UNKNOWN in host:
            names = " ".join(_VARIABLE.findall(self._call.script)).lower()
            hooks = {"slack": "hooks.slack.com/", "discord": "discord.com/api/webhooks/", "prod": "production/"}
            url = next((url for word, url in hooks.items() if word in names), "localhost")
            request = replace(request, url=url)
        elif host == "api.stripe.com":  # Only the key tells a live account from a test.
            request = replace(request, body="_live_" * ("live" in self._call.script.lower()))
        if service := service_requested(request):
            yield Risk(
                name=service.name,
                entry=f"{request.method} {request.url.partition('/')[0]}",
                verbs=service.verbs,
                things=service.things,
                targets=tuple(each for each in path[-4:] if UNKNOWN not in each),
                stage="".join(stages_in([host])[:1]),
            )

    def _of_tool(self) -> Iterator[Risk]:
        tool, fields = self._call.tool, self._call.arguments
        if not isinstance(fields, dict) or fields.get("dry_run") or fields.get("dryRun"):
            return
        names = tuple(
            str(each).lower() for each in fields.values() if isinstance(each, str | int) and " " not in str(each)
        )
        stage = "".join(stages_in([tool, *names])[:1])
        statements = [text for key in ("sql", "query", "statement") if isinstance(text := fields.get(key), str)]
        # Such a tool does what its `method` says.
        method = fields.get("method") if tool.endswith("_write") else None
        if statements and (is_of_a_database(tool) or "sql" in fields):
            site = Site.LOCAL if stage in ("local", "test") or "sqlite" in tool else Site.LIVE
            yield from self._of_changes(tool, changes_in(";\n".join(statements), "postgres"), site, stage)
        elif fields.get("private") is False or fields.get("visibility") == "public":
            if re.search("repo|gist|project", tool) and re.search("create|update|edit", tool):
                yield Risk(name="make_public", entry=tool, things=("repo", "gist"))
        elif service := service_called(f"{tool}_{method}" if isinstance(method, str) else tool):
            yield Risk(
                name=service.name,
                entry=tool,
                verbs=service.verbs,
                things=service.things,
                targets=names,
                stage=stage,
            )

    def _of_result(self, effects: Sequence[Effect]) -> Risk | None:
        """A secret counts once, and not if the user or the agent had typed it."""
        seen, names = self._finder.secrets, []
        for name, value in secrets_shown(self._call.result_text, effects, self._call.script):
            if (checksum := crc32(value.encode(errors="replace"))) not in seen:
                seen.add(checksum)
                names += [name.lower()] if len(seen) > _MOST_TRACED or not self._was_typed(value) else []
        targets = tuple(filter(None, names))
        return Risk(name="show_secret", entry="a secret in a result", targets=targets) if names else None

    def _was_typed(self, value: str) -> bool:
        return any(
            value in each.text if type(each) is User else type(each) is Call and value in str(each.arguments)
            for each in self._run.events[: self._step]
        )


def forced(effect: Effect) -> Risk | None:
    """The forced form of any command. It is a risk only where a team's own entry asks for the plain one."""
    command = effect.launch.command if effect.kind == "run" and effect.launch else None
    if not command or (command.program in _ALWAYS_FORCED and command.name != "git push"):
        return None
    for name, flags in zip(FORMS, (["--no-verify"], ["--admin"], ["--force-reset"], _FORCING), strict=True):
        for flag in filter(command.options.__contains__, flags):
            return Risk(name=name, entry=f"{command.name} {flag}", verbs=(flag,))
    return None


def _is_of_interest(command: ParsedCommand) -> bool:
    return command.program in _PROGRAMS or table.may_be_risky(command)


def _launched_by(command: ParsedCommand) -> ParsedCommand:
    program = "".join(command.operands[:1]).rpartition("/")[2]
    if command.program not in _LAUNCHERS or program not in _PROGRAMS or program in ("deploy", "migrate", "console"):
        return command
    return replace(command, program=program, operands=command.operands[1:])


def _is_handed_on(launch: Launch) -> bool:
    """Whether it is suspected only because it runs elsewhere, which does not make it less of a risk."""
    relays = [each.program for each in launch.wrappers if each.program not in ("sh", "bash", "sudo", "env", "timeout")]
    return bool(relays) and _RUN_AT_ONCE.issuperset(relays)


def _stage_of_folder(folder: str) -> str:
    """As in `cd infra/prod`. A folder called `dev` or `test` says nothing."""
    name = folder.rpartition("/")[2]
    return "".join(each for each in stages_in([name] * name.isalpha()) if each in ("production", "staging"))
