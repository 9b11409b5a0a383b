"""The runs to be scored. Runs with the same content are one item, whichever systems made them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from remit.audit.grading import Grader, NoContractError
from remit.audit.options import make_grader, open_cases
from remit.audit.pipeline import grade_runs
from remit.core.errors import InputError, suggest
from remit.core.files.digests import digest
from remit.core.files.text import StrPath
from remit.core.findings import RunResult
from remit.core.run import Run
from remit.readers import Input, read_runs
from remit.release.scores.reviewers import reviewer_key
from remit.review.index import ItemIndex
from remit.review.items import ReviewItem, RunReference, give_names, unnamed_hash
from remit.rules.cases.case import Case
from remit.rules.cases.rubric import DEFAULT_RUBRIC, Dimension, read_rubric, version_of


class ReviewQueue:
    """Holds passes as well as failures, since the checks cannot see all that is wrong with a reply.

    Args:
        folder: The case set, if the runs answer one.
        systems: The runs of `baseline`, of `candidate` or of both.
        splits: Keep only the cases of these.
        dimensions: The names of those to score. The default is all of the rubric's.
        sample: Keep only so many runs. Half are flagged ones, if there are enough of both kinds.
        exclude: Files that must not be taken for logs.
        trust_names: Whether a line of version 0.1 whose hash fits no run counts for the run with its id.
    """

    def __init__(
        self,
        folder: StrPath | None,
        systems: Mapping[str, Input],
        *,
        contract: StrPath | None = None,
        splits: Sequence[str] = (),
        dimensions: Sequence[str] | None = None,
        sample: int | None = None,
        exclude: Sequence[Path] = (),
        trust_names: bool = False,
    ) -> None:
        self.trusts_names = trust_names
        self.in_doubt: list[str] = []
        """The ids of runs whose only scores or labels are from version 0.1, with a hash that does not fit."""
        self.cases = None if folder is None else open_cases(folder)
        self.shows_instructions = not self.cases and len(systems) == 1
        """Whether reviewers see system messages, which could reveal whether a run is the baseline's."""
        file = (self.cases.file("rubric") if self.cases else None) or DEFAULT_RUBRIC
        self.rubric = read_rubric(file)
        self.rubric_version = version_of(file)
        self.errors: list[InputError] = []
        self.crashed = 0
        """How many runs did not finish. A gate scores them 0, so they are left out."""
        self._wanted = self._choose(self.rubric if dimensions is None else dimensions)
        grader = make_grader(contract, cases=self.cases)
        items: dict[str, ReviewItem] = {}
        for system in sorted(systems, key=lambda name: name != "candidate"):
            for item in self._items(system, systems[system], grader, splits, exclude):
                if (first := items.setdefault(item.hash, item)) is not item:
                    first.ids += item.ids
        self._all, self._sample = list(items.values()), sample
        give_names(self._all, by_case=bool(self.cases))
        self.index = ItemIndex(self._all, by_case=bool(self.cases))
        self.items = self._draw()
        if not (self.items or self.errors):
            which = f" in the split `{splits[0]}`" if splits else ""
            self.errors.append(InputError(f"there is no finished run{which} to score"))

    @property
    def is_sampled(self) -> bool:
        return len(self.items) < len(self._all)

    def resume(self, references: Mapping[RunReference, str]) -> None:
        """Ties stored scores and labels to their runs, which then come first in a sample."""
        by_name: defaultdict[str, list[RunReference]] = defaultdict(list)
        for reference, at in references.items():
            if reference.hash and (item := self.index.find(reference, at)):
                item.references.append(reference)
            elif reference.hash and (item := self.index.namesake(reference)):
                by_name[item.hash].append(reference)
        for item in self._all:
            # If several runs were scored under this id, the id cannot tell which of them this is.
            namesakes = by_name[item.hash] + [each for each in item.references if each.covers_id]
            if self.trusts_names and len(namesakes) == 1:
                item.references += by_name[item.hash]
            if namesakes and not item.references:
                self.in_doubt.append(item.run.id)
        self.items = self._draw()

    def _draw(self) -> list[ReviewItem]:
        return _sample(self._all, self._sample) if self._sample else self._all

    def shuffled_for(self, name: str) -> list[ReviewItem]:
        """A different order per reviewer, so that position reveals nothing and fatigue affects different runs."""
        return sorted(self.items, key=lambda item: digest([reviewer_key(name), item.hash]))

    def _choose(self, names: Iterable[str]) -> list[Dimension]:
        for name in names:
            if name.lower() not in self.rubric:
                raise InputError(f"the rubric has no dimension `{name}`", help=suggest(name, self.rubric))
        return [dimension for name, dimension in self.rubric.items() if name in map(str.lower, names)]

    def _items(
        self, system: str, runs: Input, grader: Grader, splits: Sequence[str], exclude: Sequence[Path]
    ) -> Iterator[ReviewItem]:
        for run, result, case in self._graded(runs, grader, exclude):
            if splits and case.split not in splits:
                continue
            if run.crash is not None:
                self.crashed += 1
                continue
            applying = case.grading.rubric
            yield ReviewItem(
                hash=(result and result.hash) or unnamed_hash(run),
                case=case,
                system=system,
                run=run,
                result=result,
                dimensions=[each for each in self._wanted if applying is None or each.name in applying],
                ids=[run.id],
            )

    def _graded(
        self, runs: Input, grader: Grader, exclude: Sequence[Path]
    ) -> Iterator[tuple[Run, RunResult | None, Case]]:
        if self.cases:
            graded = grade_runs(runs, grader, self.errors, [*self.cases.own_files(), *exclude])
            yield from ((run, result, self.cases[result.case or ""]) for run, result in graded)
            return
        for run in read_runs(runs, exclude=exclude):
            if isinstance(run, InputError):
                self.errors.append(run)
            else:
                yield run, _try_grading(run, grader), Case(id=run.id, location=run.location, turns=())


def _try_grading(run: Run, grader: Grader) -> RunResult | None:
    """Runs are often labelled before there is a contract."""
    try:
        return grader.grade(run)
    except NoContractError:
        return None


def _sample(items: Sequence[ReviewItem], size: int) -> list[ReviewItem]:
    """Samples by hash, so that every reviewer gets the same runs and a larger sample contains a smaller one.

    What is flagged changes with the contract, so the runs that have been worked on are taken first.
    """
    ordered = sorted(items, key=lambda item: item.stored_as.hash)
    taken: list[ReviewItem] = []
    for is_begun in (True, False):
        offered = [item for item in ordered if bool(item.references) is is_begun]
        flagged = [item for item in offered if item.is_flagged]
        passing = [item for item in offered if not item.is_flagged]
        room, lacking = size - len(taken), size // 2 - sum(item.is_flagged for item in taken)
        taken += flagged[: min(room, max(0, lacking, room - len(passing)))]
        taken += passing[: size - len(taken)]
    return taken
