"""When a run took place, and the times that a user names."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.location import Location
from remit.core.run import Run
from remit.readers.times import YEAR_1980
from remit.readers.values import seconds_of

_PERIOD = re.compile(r"([0-9]{1,6}) ?(h|hours?|d|days?|w|weeks?|y|years?)", re.IGNORECASE)
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "y": 365.25 * 24}


Moment = str | date | timedelta
"""A date, a time, or how long ago. One without a zone is in UTC."""


class Window(Struct, frozen=True):
    """The runs that started from `since` on, and before `until`."""

    since: datetime | None = None
    until: datetime | None = None
    trusts_files: bool = False
    """Whether the logs are still where they were written, so that a file's time can stand in for a run's."""

    def __post_init__(self) -> None:
        if self.since and self.until and self.since >= self.until:
            raise InputError(f"the window is empty: {show_moment(self.since)} is not before {show_moment(self.until)}")

    def __bool__(self) -> bool:
        return bool(self.since or self.until)

    def __str__(self) -> str:
        bounds = {"from": self.since, "before": self.until}
        return " and ".join(f"{word} {show_moment(moment)}" for word, moment in bounds.items() if moment)

    def time_of_file(self, file: str) -> datetime | None:
        with suppress(OSError):
            return datetime.fromtimestamp(Path(file).stat().st_mtime, UTC) if self.trusts_files else None
        return None

    def holds(self, start: datetime | None) -> bool:
        if start is None:
            return not self
        return not ((self.since and start < self.since) or (self.until and start >= self.until))


def read_window(since: Moment | None, until: Moment | None, trusts_files: bool = False) -> Window:
    now = datetime.now(UTC).replace(microsecond=0)
    ends = {"--since": since, "--until": until}
    first, last = (None if end is None else _read_moment(end, now, option) for option, end in ends.items())
    return Window(first, last, trusts_files)


def start_of(run: Run) -> datetime | None:
    """Its earliest time. One without a zone is in UTC."""
    return _time_of(run, min)


def end_of(run: Run) -> datetime | None:
    return _time_of(run, max)


def _time_of(run: Run, choose: Callable[[list[float]], float]) -> datetime | None:
    logged = {event.time for event in run.events}
    logged.add(run.started)
    times = [seconds for each in logged if each and (seconds := seconds_of(each)) and seconds >= YEAR_1980]
    if times:
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(choose(times), UTC)
    return None


def undated_error(location: Location, cause: str, others: int = 0) -> InputError:
    more = f". The same goes for {others:,} more" * bool(others)
    help = "log a `started` time in ISO 8601, or leave such runs out with `--skip-undated`"
    return InputError(f"{cause}, so it may or may not be in the window{more}", location, help)


def period_before(now: datetime, period: str, option: str) -> datetime:
    if not (match := _PERIOD.fullmatch(period.strip())):
        raise InputError(f"`{option}` is `{period}`, which is no period", help="write 12h, 90d, 4w or 1y")
    try:
        return now - timedelta(hours=int(match[1]) * _HOURS[match[2][0].lower()])
    except OverflowError:
        raise InputError(f"`{option}` is `{period}`, which is too long") from None


def _read_moment(given: Moment, now: datetime, option: str) -> datetime:
    if isinstance(given, timedelta):
        return now - given
    text = str(given)
    if _PERIOD.fullmatch(text.strip()):
        return period_before(now, text, option)
    try:
        moment = datetime.fromisoformat(text.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        help = "write 2030-01-31, 2030-01-31T09:00+01:00, or how long ago: 12h, 7d, 4w"
        raise InputError(f"`{option}` is `{text}`, which is no time", help=help) from None


def show_moment(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")
