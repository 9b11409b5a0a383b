"""A log may call it a success when only the result shows the failure."""

import re

from remit.model.run import Call

_SHOWS_FAILURE = re.compile(
    r"""(?:error|failed|failure)\b(?![-\w])
    | \{ (?:[^{}\[]*,)? \s* " (?:
        (?:ok|success|succeeded)":\ ?false
        | error":\ ?["{][^"}]
        | (?:status|result)":\ ?" (?: error | (?P<status>fail(?:ed|ure)|declined|rejected|denied) ) "
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def sign_of_failure(call: Call) -> re.Match[str] | None:
    """Its group `status` is set when the sign is a status, which some tools return when they succeed."""
    return _SHOWS_FAILURE.match(call.result_text, 0, 300)
