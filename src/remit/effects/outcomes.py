"""Which of a call's effects happened. A chain of commands has one exit status, so its output decides."""

import re
from functools import cache

from remit.core.failures import outcome_of
from remit.core.run import Call
from remit.effects.effect import Effect, Launch, Status
from remit.effects.shell.program_specs import spec_of

_ERROR_LINE = re.compile(
    r"^(?:\S*sh: (?:line \d+: )?)?([^\s:]+): .*?"
    r"(?:No such file|Permission denied|not permitted|Read-only file|cannot |can't |Is a directory|not found).*",
    re.M,
)


def set_statuses(effects: list[Effect], call: Call) -> None:
    """Sets the status of each effect."""
    if call.outcome == "refused" or not any(effect.launch for effect in effects):
        ending = outcome_of(call) if any(effect.changes_a_file for effect in effects) else call.outcome
        status: Status = {"ok": "done", "unknown": "perhaps"}.get(ending, "failed")  # type: ignore[assignment]
        for effect in effects:
            effect.status = status
        return
    output = call.result_text
    errors = _ERROR_LINE.finditer(output) if ": " in output and any(each.changes_a_file for each in effects) else ()
    reading = _StatusReader(effects, call, output, {match[1]: match[0] for match in errors})
    for effect in effects:
        effect.status = reading.status_of(effect)


class _StatusReader:
    def __init__(self, effects: list[Effect], call: Call, output: str, errors: dict[str, str]) -> None:
        self._outcome = outcome_of(call)
        self._output = output
        self._errors = errors
        launches = [effect.launch for effect in effects if effect.kind == "run" and effect.launch]
        self._last = launches[-1] if launches else None
        self._is_alone = sum(not each.is_plain for each in launches) == 1
        self._was_reached = True
        """Whether all the commands so far were utilities that printed no error."""
        self._status: Status = "done"

    def status_of(self, effect: Effect) -> Status:
        """Call this in order, so that each effect follows the command that causes it."""
        if effect.kind == "run" and effect.launch:
            self._status = self._status_of_command(effect.launch, effect.status)
            self._was_reached = self._was_reached and effect.launch.is_plain and self._status == "done"
            return self._status
        if effect.launch is None:
            is_blocked = any(effect.target.endswith(path.removeprefix("./")) for path in self._errors)
            return "failed" if is_blocked else "perhaps" if self._status == "failed" else self._status
        error_line = self._errors.get(effect.launch.command.program)
        if error_line and effect.changes_a_file:
            return "failed" if effect.target.rpartition("/")[2] in error_line else "perhaps"
        return self._status

    def _status_of_command(self, launch: Launch, status: Status) -> Status:
        success, failure = _signs(launch.command.name)
        if success and success.search(self._output):
            return "done"
        if failure and failure.search(self._output):
            return "failed" if self._is_alone or self._outcome == "error" else "perhaps"
        if self._outcome != "error":
            return status if self._outcome == "ok" else "perhaps"
        if launch.command.program in self._errors or launch is self._last or (self._is_alone and success):
            return "failed"
        return status if launch.is_plain and self._was_reached else "perhaps"


@cache
def _signs(name: str) -> tuple[re.Pattern[str] | None, re.Pattern[str] | None]:
    spec = spec_of(name if spec_of(name).is_listed else name.partition(" ")[0])
    success, failure = (re.compile(sign, re.M) if sign else None for sign in (spec.success, spec.failure))
    return success, failure
