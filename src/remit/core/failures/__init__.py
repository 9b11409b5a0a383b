"""Decides whether a call failed. A log may record a success when only the result shows the failure.

`Call.outcome` stays as the log gives it, since a run's hash covers it, and scores and gate history are tied to that.
"""

from typing import Literal

from remit.core.run import Call, Outcome

Ending = Outcome | Literal["negative"]
"""`negative` is a check that ran and said no, as in `"verified": false`. It is no success, but its answer stands."""


def ending_of(call: Call, *, is_guarded: bool = False) -> Ending:
    """How a call really ended. A tool that `is_guarded` needs approval, so it is no lookup whatever its name."""
    if call.outcome != "ok" or call.result in (None, ""):
        return call.outcome
    # Imported here, since checking scope seldom reads a result.
    from remit.core.failures.signs import sign_of_failure

    sign = sign_of_failure(call.result, call.tool, call.arguments, is_guarded=is_guarded, is_logged_ok=True)
    return "ok" if not sign else "negative" if sign.is_negative_answer else "error"


def outcome_of(call: Call) -> Outcome:
    """The same, where a check's "no" is a failure like any other."""
    ending = ending_of(call)
    return "error" if ending == "negative" else ending
