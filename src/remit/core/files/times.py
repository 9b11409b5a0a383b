"""Times that are written as one number, such as 20270102, and could be taken for a count of seconds."""

import re
from datetime import UTC, datetime

_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(?:\.0+)?")
_FIRST, _LAST = 19_000_101, 20_991_231_235_959


def compact_time(number: float) -> float | None:
    """Seconds since 1970, if the digits spell a date. As a timestamp, such a number would be far from the present."""
    if not (_FIRST <= number <= _LAST and (match := _COMPACT.fullmatch(str(number)))):
        return None
    year, month, day, hour, minute, second = map(int, match.groups("0"))
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    except ValueError:
        return None
