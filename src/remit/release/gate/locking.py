"""The lock: hashes of the gate, contract, rubric and cases, taken before anyone has seen the candidate."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from remit.audit.options import CaseSource, default_contract, make_grader
from remit.core.errors import InputError
from remit.core.files.digests import digest
from remit.core.files.python import split_reference
from remit.core.files.text import StrPath, display_name, read_text
from remit.core.files.writing import write_atomically
from remit.core.files.yaml_tree import parse_yaml
from remit.core.location import Location
from remit.core.wording import count, some_of
from remit.release.curation.editing.access import editing
from remit.release.gate.history import GateHistory, Locked
from remit.release.gate.holdout import refuse_leaks
from remit.release.gate.plan import GatePlan, read_plan, validate_plan
from remit.rules.cases.loading import CaseSet
from remit.rules.contract.loading import DEFAULT_CONTRACT

LOCK_VERSION = 1
LOCK_FILE = "gate.lock"

_MAX_IDS = 8


class Snapshot(Struct, kw_only=True):
    files: dict[str, str]
    """The hash of each frozen file, by its part: `the gate`, `the contract`."""
    rules: list[str]
    """The text of each rule, so that a changed rule can be named."""
    holdout: dict[str, str]
    """The frozen cases. In a set without a holdout, those are the cases that have no split."""
    others: dict[str, str]
    """The cases that may be edited, but not removed."""
    retired: list[str] = []
    corpus: str | None = None

    @property
    def hash(self) -> str:
        """The hash of the frozen files and cases."""
        return digest([self.files, self.holdout])

    def breaches_since(self, locked: "Snapshot") -> list[str]:
        """The changes that a gate refuses."""
        changes = [
            f"{part} {'was added' if part not in locked.files else 'changed' if part in self.files else 'was removed'}"
            for part in locked.files | self.files
            if locked.files.get(part) != self.files.get(part)
        ]
        changes += [f"a rule was removed: {rule}" for rule in locked.rules if rule not in self.rules]
        changes += [f"a rule was added: {rule}" for rule in self.rules if rule not in locked.rules]
        changes += _describe("left the holdout", [id for id in locked.holdout if id in self.others])
        changes += _describe("joined the holdout", [id for id in self.holdout if id not in locked.holdout])
        changes += _describe("changed in the holdout", _edited(locked.holdout, self.holdout))
        if locked.holdout and locked.holdout.keys() <= set(self.retired):
            changes.append("the whole holdout was retired")
        present = {*self.holdout, *self.others, *self.retired}
        vanished = [id for id in locked.holdout | locked.others if id not in present]
        return changes + _describe("vanished from the set", vanished)

    def edits_since(self, locked: "Snapshot") -> list[str]:
        """The changes that a gate allows, and shows."""
        added = [id for id in self.others if id not in locked.others and id not in locked.holdout]
        changes = _describe("changed outside the holdout", _edited(locked.others, self.others))
        changes += _describe("retired", [id for id in self.retired if id in locked.others or id in locked.holdout])
        return changes + _describe("joined the set", added) + ["the corpus changed"] * (self.corpus != locked.corpus)


class Lock(Struct, kw_only=True):
    version: int = LOCK_VERSION
    locked_at: datetime
    snapshot: Snapshot
    joined: dict[str, datetime] = {}
    """When each case joined the holdout, for those added after the first lock."""
    waived_leaks: int = 0
    skipped_paraphrases: bool = False

    @property
    def holdout_since(self) -> datetime | None:
        """When the oldest holdout case joined, or `None` while a case from the first lock remains."""
        return min(self.joined.values()) if self.joined and len(self.joined) == len(self.snapshot.holdout) else None


class LockResult(Struct, kw_only=True):
    """What `lock` did."""

    file: Path
    lock: Lock
    written: bool
    """False if the lock was already up to date."""
    changes: list[str] = []
    """The changes since the previous lock."""
    judged: int = 0
    """How many candidates had been judged under earlier locks."""
    unchecked: str = ""
    """Why paraphrases were not looked for."""


def lock(cases: CaseSource, contract: StrPath | None = None) -> LockResult:
    """Freezes a case set's gate, contract, rubric and holdout, in gate.lock.

    Args:
        cases: The set's folder, or a loaded `CaseSet`.
        contract: The default is the set's remit.yaml, or else the nearest one.

    Raises:
        InputError: A part of the plan is wrong, the holdout has a leak, or the lock cannot be written.
    """
    with editing(cases) as case_set:
        return _lock(case_set, contract)


def _lock(case_set: CaseSet, contract: StrPath | None) -> LockResult:
    plan, contract = read_plan(case_set), contract or default_contract(case_set)
    validate_plan(plan, case_set, make_grader(contract, cases=case_set, checks=plan.check_paths).checks)
    file, history = case_set.folder / LOCK_FILE, GateHistory(case_set.folder)
    new = Lock(locked_at=datetime.now(UTC), snapshot=take_snapshot(case_set, plan, contract))
    unchecked = ""
    if report := refuse_leaks(case_set, new.locked_at.date()):
        unchecked = report.unchecked
        new.waived_leaks, new.skipped_paraphrases = len(report.waived), bool(unchecked)
    old = read_lock(case_set) if file.exists() else None
    if old and old.snapshot == new.snapshot:
        now_checks_paraphrases = old.skipped_paraphrases and not new.skipped_paraphrases
        if now_checks_paraphrases:  # The plan is the same, so this is no new lock.
            old.waived_leaks, old.skipped_paraphrases = new.waived_leaks, False
            _write(old, file)
        return LockResult(file=file, lock=old, written=now_checks_paraphrases, unchecked=unchecked)
    if old:
        joined = old.joined | {id: new.locked_at for id in new.snapshot.holdout if id not in old.snapshot.holdout}
        new.joined = {id: at for id, at in joined.items() if id in new.snapshot.holdout}
        changes = new.snapshot.breaches_since(old.snapshot) + new.snapshot.edits_since(old.snapshot)
    else:
        changes = ["the earlier lock was deleted"] if history.events else []
    # The history comes first, so that a failure cannot leave a new lock unrecorded.
    history.add(Locked(at=new.locked_at, lock=new.snapshot.hash, changes=changes))
    _write(new, file)
    judged = len(history.candidates)
    return LockResult(file=file, lock=new, written=True, changes=changes, judged=judged, unchecked=unchecked)


def _write(lock: Lock, file: Path) -> None:
    write_atomically(file, msgspec.json.format(msgspec.json.encode(lock)) + b"\n")


def read_lock(cases: CaseSet) -> Lock:
    file = cases.folder / LOCK_FILE
    place, folder = Location(display_name(file)), display_name(cases.folder)
    if not file.exists():
        help = f"run `remit lock {folder}` before you look at the candidate"
        raise InputError("this set has no lock", Location(folder), help)
    text = read_text(file)
    try:
        if (version := msgspec.json.decode(text, type=dict).get("version")) != LOCK_VERSION:
            raise InputError(f"this lock has format version {version}", place, "upgrade Remit")
        return msgspec.json.decode(text, type=Lock)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this lock is damaged: {error}", place, "restore it, or delete it and lock again") from None


def locked_contract(lock: Lock, cases: CaseSet) -> Path | None:
    """A set that was locked without a contract does not inherit one from a folder above."""
    found = default_contract(cases)
    is_local = found in (cases.file("remit"), DEFAULT_CONTRACT)
    return found if is_local or any(part.startswith("the contract") for part in lock.snapshot.files) else None


def take_snapshot(cases: CaseSet, plan: GatePlan, contract: StrPath | None) -> Snapshot:
    paths = {"the gate (gate.yaml)": plan.file, "the rubric (rubric.yaml)": cases.file("rubric")}
    if contract:
        own, *parents = _with_parents(Path(contract), set())
        paths[f"the contract ({own.name})"] = own
        paths |= {f"the contract's parent {number} ({path.name})": path for number, path in enumerate(parents, 1)}
    for path, _ in map(split_reference, plan.checks):
        paths[f"the checks in {path.as_posix()}"] = cases.folder / path
    # Git may change line endings, and an editor may add a byte-order mark.
    files = {part: digest(read_text(path).splitlines()) for part, path in paths.items() if path}
    split = "holdout" if any(case.split == "holdout" for case in cases.values()) else None
    holdout: dict[str, str] = {}
    others: dict[str, str] = {}
    for id, case in cases.items():
        schemas = {name: tool.parameters for name, tool in case.tools.items() if tool.parameters}
        (holdout if case.split == split else others)[id] = digest([case.version, schemas]) if schemas else case.version
    rules = [rule.clause.text for rule in plan.rules]
    corpus = cases.corpus.version if cases.corpus else None
    return Snapshot(
        files=files, rules=rules, holdout=holdout, others=others, retired=list(cases.retired), corpus=corpus
    )


def _with_parents(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The contract and the files that it extends. Presets are skipped, because they are versioned with Remit."""
    seen.add(path.resolve())
    yield path
    if path.is_file():
        extends = parse_yaml(read_text(path), display_name(path)).mapping("the contract").get("extends")
        for parent in (path.parent / item.text("`extends`") for item in (extends.items() if extends else ())):
            if parent.is_file() and parent.resolve() not in seen:
                yield from _with_parents(parent, seen)


def _edited(before: dict[str, str], after: dict[str, str]) -> list[str]:
    return [id for id, version in after.items() if before.get(id, version) != version]


def _describe(what: str, ids: list[str]) -> list[str]:
    return [f"{count(len(ids), 'case')} {what}: {some_of(ids, _MAX_IDS)}"] if ids else []
