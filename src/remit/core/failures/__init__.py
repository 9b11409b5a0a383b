"""Decides whether a call failed. A log may record a success although the result shows a failure.

`Call.outcome` stays as logged, because a run's hash covers it, and scores and gate history depend on that hash.
"""

from typing import Literal

from remit.core.run import Call, Outcome

Ending = Outcome | Literal["negative"]
"""`negative` is a check that ran and said no, as in `"verified": false`. Not a success, but a valid answer."""


def ending_of(call: Call, *, is_guarded: bool = False) -> Ending:
    """How a call really ended. A guarded tool needs approval, so it is never treated as a lookup."""
    if call.outcome != "ok" or call.result in (None, ""):
        return call.outcome
    # Imported here, since checking scope seldom reads a result.
    from remit.core.failures.signs import sign_of_failure

    sign = sign_of_failure(call.result, call.tool, call.arguments, is_guarded=is_guarded, is_logged_ok=True)
    return "ok" if not sign else "negative" if sign.is_negative_answer else "error"


def outcome_of(call: Call) -> Outcome:
    """Like `ending_of`, but a negative answer counts as an error."""
    ending = ending_of(call)
    return "error" if ending == "negative" else ending
