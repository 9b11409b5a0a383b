"""Draws a sample in one pass, holding only the runs that may end up in it."""

import hashlib
import heapq
from collections import Counter, defaultdict
from collections.abc import Callable

from msgspec import Struct

from remit.audit.sampling.strata import BY_RESULT, BY_RUN, MIN_PER_STRATUM, allocate
from remit.audit.times import Window, start_of, undated_error
from remit.core.errors import InputError
from remit.core.files.digests import digest
from remit.core.findings import RunResult
from remit.core.inclusion import Draw, Inclusion
from remit.core.location import Location
from remit.core.run import Run
from remit.core.wording import count, listed


class SamplingPlan(Struct, frozen=True, kw_only=True):
    size: int
    seed: int = 0
    window: Window = Window()
    skip_undated: bool = False
    by: tuple[str, ...] = ()
    equally: bool = False

    @property
    def rule(self) -> str:
        parts = [f"runs that started {self.window}" if self.window else "all runs", "at random"]
        if self.by:
            parts[-1] += f" by {listed(self.by)}, in {'equal numbers' if self.equally else 'proportion'}"
        if self.skip_undated:
            parts.append("without those that have no time")
        return ", ".join([*parts, f"seed {self.seed}"])


class Sampler:
    """Keeps the runs with the highest hash of seed and id, so the order of reading does not matter."""

    def __init__(self, plan: SamplingPlan, grade: Callable[[Run], RunResult] | None) -> None:
        self.outside = 0
        self.undated = 0
        self.populations: Counter[str] = Counter()
        self._plan = plan
        self._grade = grade
        self._locations: dict[str, Location] = {}
        self._held: defaultdict[str, list[tuple[bytes, str, Run]]] = defaultdict(list)
        self._fewest = 0

    def add(self, run: Run) -> None:
        if run.sample:
            raise InputError("this run is from a sample, and would lose its weight", run.location, "draw from the logs")
        if not self._is_eligible(run):
            return
        if run.id in self._locations:
            message = f"two runs have the id `{run.id}`: this one, and the one at {self._locations[run.id]}"
            raise InputError(message, run.location, "give each run an id of its own")
        self._locations[run.id] = run.location
        stratum = self._stratum_of(run)
        self.populations[stratum] += 1
        self._fewest += self.populations[stratum] <= MIN_PER_STRATUM
        if self._fewest > self._plan.size and len(self.populations) > 1:
            message = f"{count(self._plan.size, 'run')} cannot cover {len(self.populations):,} or more strata"
            raise InputError(message, help=f"each needs {MIN_PER_STRATUM}: raise `--size`, or group by less")
        priority = hashlib.sha256(f"{self._plan.seed}\0{run.id}".encode(errors="surrogatepass")).digest()
        held = self._held[stratum]
        (heapq.heappush if len(held) < self._plan.size else heapq.heappushpop)(held, (priority, run.id, run))

    def sample(self) -> list[Run]:
        """In the order of their ids, which shows a reviewer nothing of their strata."""
        if not self.populations:
            others = f": {count(self.outside + self.undated, 'run')} are not in the window" if self.outside else ""
            raise InputError("there are no runs to draw from" + others)
        sizes = allocate(self.populations, self._plan.size, self._plan.equally)
        drawn = sorted(
            (id, name, run) for name in sizes for _, id, run in heapq.nlargest(sizes[name], self._held[name])
        )
        identity = digest([self._plan.rule, self.populations, [id for id, _, _ in drawn]])
        draw = Draw(identity.removeprefix("sha256:")[:12], self._plan.rule, self.populations.total(), len(drawn))
        for _, name, run in drawn:
            population = self.populations[name]
            run.sample = Inclusion(draw, name, population, sizes[name], population / sizes[name])
        return [run for _, _, run in drawn]

    def _is_eligible(self, run: Run) -> bool:
        if not (self._plan.window or self._plan.skip_undated):
            return True
        if not (start := start_of(run)):
            if not self._plan.skip_undated:
                cause = f"this run's time `{run.started}` is not in ISO 8601" if run.started else "this run has no time"
                raise undated_error(run.location, cause)
            self.undated += 1
            return False
        is_inside = self._plan.window.holds(start)
        self.outside += not is_inside
        return is_inside

    def _stratum_of(self, run: Run) -> str:
        result = self._grade(run) if self._grade else None
        values = (BY_RESULT[by](result) if result and by in BY_RESULT else BY_RUN[by](run) for by in self._plan.by)
        return ", ".join(value or f"no {by}" for by, value in zip(self._plan.by, values, strict=True)) or "all"
