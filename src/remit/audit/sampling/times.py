"""When a run took place, and the times that a user names."""

import re
from datetime import UTC, datetime, timedelta

from remit.core.errors import InputError
from remit.core.run import Run
from remit.readers.values import seconds_of

_PERIOD = re.compile(r"([0-9]{1,6}) ?(h|hours?|d|days?|w|weeks?|y|years?)", re.IGNORECASE)
_HOURS = {"h": 1, "d": 24, "w": 7 * 24, "y": 365.25 * 24}


def times_of(run: Run) -> list[float]:
    """In seconds since 1970. A time without a zone is in UTC."""
    logged = {run.started, *(event.time for event in run.events)} - {None}
    return [seconds for seconds in map(seconds_of, logged) if seconds is not None]


def period_before(now: datetime, period: str, option: str) -> datetime:
    if not (match := _PERIOD.fullmatch(period.strip())):
        raise InputError(f"`{option}` is `{period}`, which is no period", help="write 12h, 90d, 4w or 1y")
    try:
        return now - timedelta(hours=int(match[1]) * _HOURS[match[2][0].lower()])
    except OverflowError:
        raise InputError(f"`{option}` is `{period}`, which is too long") from None


def read_moment(text: str, now: datetime, option: str) -> datetime:
    """A date, a time, or so long before now."""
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
