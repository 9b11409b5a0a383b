"""Reads a case set: a folder with its cases and, as needed, a gate, a contract, tools, fixtures, a corpus, a rubric."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path

from remit.core.errors import InputError
from remit.core.files.documents import DATA_SUFFIXES, files_under, read_document, read_items
from remit.core.files.text import StrPath, display_name
from remit.core.files.yaml_tree import Node
from remit.core.location import Location
from remit.core.provenance import Provenance
from remit.core.version import VERSION
from remit.rules.cases.case import Case, K
from remit.rules.cases.corpus import Corpus, load_corpus
from remit.rules.cases.entries import CaseReader
from remit.rules.cases.retirement import Retirement, read_retirement
from remit.rules.cases.rubric import DEFAULT_RUBRIC, version_of
from remit.rules.cases.sheets import read_sheet
from remit.rules.cases.tools import read_tools

DEFAULT_K = 5

SHEET_SUFFIXES = (".csv", ".tsv")
_SUFFIXES = (*DATA_SUFFIXES, *SHEET_SUFFIXES)
_WHERE_CASES_ARE = "a case set has cases.jsonl, cases.csv, or YAML files under cases/"


class CaseSet(Mapping[str, Case]):
    """Cases by id, in the order of their files. The corpus and the set's other files are read when first wanted."""

    def __init__(self, folder: Path, files: list[Path], cases: dict[str, Case], retired: dict[str, Retirement]) -> None:
        self.folder = folder
        self.files = files
        """The files that hold the cases."""
        self.retired = retired
        """The cases whose retirement has taken effect. They are not in the mapping."""
        self._cases = cases

    def __getitem__(self, id: str) -> Case:
        return self._cases[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cases)

    def __contains__(self, id: object) -> bool:
        return id in self._cases

    def __len__(self) -> int:
        return len(self._cases)

    def file(self, stem: str) -> Path | None:
        """The set's gate.yaml, remit.yaml, rubric.yaml or tools.yaml, if it has one: `file("gate")`."""
        return _settings_file(self.folder, stem)

    def own_files(self) -> list[Path]:
        """The files that must not be read as logs when runs are kept in the set's folder."""
        return [*self.files, *files_under(self.folder / "fixtures"), *files_under(self.folder / "corpus")]

    @cached_property
    def corpus(self) -> Corpus:
        """Empty when the set has no corpus/."""
        folder = self.folder / "corpus"
        return load_corpus(folder) if folder.is_dir() else Corpus()

    @cached_property
    def k(self) -> int:
        """How many of the retrieved passages count: the gate's `k`."""
        gate = self.file("gate")
        k = read_document(gate).mapping("the gate").get("k") if gate else None
        return int(K.format.read(k, "k")) if k else DEFAULT_K

    def k_for(self, case: Case) -> int:
        return case.grading.k or self.k

    @cached_property
    def rubric_version(self) -> str:
        """A set without a rubric.yaml is reviewed under the default one."""
        return version_of(self.file("rubric") or DEFAULT_RUBRIC)

    @cached_property
    def dimensions(self) -> list[str]:
        """The names under the rubric's `dimensions`, if it has any."""
        rubric = self.file("rubric")
        entries = read_document(rubric).content if rubric else None
        listed = entries.get("dimensions") if isinstance(entries, dict) else None
        return [name.lower() for name in listed.content] if listed and isinstance(listed.content, dict) else []

    def provenance(self, case: Case) -> Provenance:
        """What the set knows of a run's origin. Whoever runs the agent fills in the rest."""
        return Provenance(
            policy=case.revision or (case.effective and case.effective.isoformat()) or None,
            corpus=self.corpus.version if self.corpus else None,
            case=case.version,
            fixture=case.fixture_version,
            dialogue=case.dialogue_version,
            rubric=self.rubric_version,
            grader=f"remit {VERSION}",
        )


def load_cases(source: StrPath, today: date | None = None) -> CaseSet:
    """Reads a case set from its folder, or from one file of cases, whose folder then holds the rest of the set.

    Raises `InputError`, with the line, for anything that it does not understand.
    """
    path = Path(source)
    folder, files = find_case_files(path)
    shared = _settings_file(folder, "tools")
    reader = CaseReader(folder, read_tools(read_document(shared), {}) if shared else {})
    today = today or datetime.now(UTC).date()
    found: dict[str, Case | Retirement] = {}
    for node in (node for file in files for node in case_nodes(file)):
        retirement = read_retirement(node)
        case = retirement if retirement and retirement.effective <= today else reader.read(node)
        if (first := found.setdefault(case.id, case)) is not case:
            message = f"two cases have the id `{case.id}`: this one, and the one at {first.location}"
            raise InputError(message, case.location, "give each case an id of its own")
    cases = {id: each for id, each in found.items() if isinstance(each, Case)}
    retired = {id: each for id, each in found.items() if isinstance(each, Retirement)}
    if retired and not cases:
        raise InputError("all of its cases are retired", Location(display_name(path)))
    if not cases:
        raise InputError("there are no cases in it", Location(display_name(path)), _WHERE_CASES_ARE)
    return CaseSet(folder, files, cases, retired)


def find_case_files(path: Path) -> tuple[Path, list[Path]]:
    """The folder of a set, and its files of cases."""
    if not path.exists():
        raise InputError("no such file or folder", Location(display_name(path)))
    if not path.is_dir():
        is_inside = path.parent.name == "cases" and path.stem != "cases" and not _settings_file(path.parent, "gate")
        return path.parent.parent if is_inside else path.parent, [path]
    files = [file for file in sorted(path.iterdir()) if file.stem.lower() == "cases" and file.is_file()]
    if (path / "cases").is_dir():
        files += files_under(path / "cases")
    elif not files and path.name == "cases":
        return find_case_files(path.parent)
    for file in files:
        _refuse_misnamed(file)
    return path, [file for file in files if file.suffix.lower() in _SUFFIXES]


def _refuse_misnamed(file: Path) -> None:
    """The cases in `refunds.yam` or `refunds.yaml.txt` would be silently left out."""
    suffix, inner = file.suffix.lower(), Path(file.stem).suffix.lower()
    meant = inner if suffix == ".txt" else ".yaml" if suffix in (".yam", ".ymal", ".yalm", ".yamll") else None
    if meant in _SUFFIXES:
        raise InputError("cases under this name would not be read", Location(display_name(file)), f"end it in {meant}")


def case_nodes(file: Path) -> Iterator[Node]:
    if file.suffix.lower() in SHEET_SUFFIXES:
        yield from read_sheet(file)
        return
    for node in read_items(file):
        is_wrapper = isinstance(node.content, dict) and "cases" in node.content and "id" not in node.content
        yield from node.mapping("a file of cases", ["cases"])["cases"].items() if is_wrapper else [node]


def _settings_file(folder: Path, stem: str) -> Path | None:
    found = [path for suffix in (".yaml", ".yml") if (path := folder / f"{stem}{suffix}").is_file()]
    if len(found) > 1:
        raise InputError(f"there is both a {stem}.yaml and a {stem}.yml", Location(display_name(folder)), "keep one")
    return found[0] if found else None
