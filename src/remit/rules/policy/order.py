"""`after`, `never_after` and `once_per`: whether an earlier call with the same arguments succeeded."""

from msgspec import Struct

from remit.core.run import Call
from remit.rules.contract.constraints import MISSING, look_up
from remit.rules.policy.calls import PastCall, key_of


class Precedent(Struct, frozen=True):
    call: PastCall
    is_certain: bool
    """False if the log does not show that it succeeded, or what its arguments were."""


class Precedents:
    """The first success for each value of the shared arguments, so that no question walks the run."""

    def __init__(self, calls: list[PastCall], same: tuple[str, ...]) -> None:
        """`calls` grow with the run."""
        self._calls = calls
        self.same = same
        self._read = 0
        self._first: dict[tuple[str, ...] | None, Precedent] = {}
        """`None` is for values that cannot be read."""
        self._any: PastCall | None = None

    def of(self, call: Call) -> Precedent | None:
        if self._read < len(self._calls):
            self._read_calls()
        key = _key([look_up(call.arguments, name) for name in self.same]) if self.same else ()
        if key is None:
            return Precedent(self._any, is_certain=False) if self._any else None
        return self._first.get(key) or self._first.get(None)

    def _read_calls(self) -> None:
        for past in self._calls[self._read :]:
            if past.ending in ("ok", "unknown"):
                key = _key([past.value_of(name) for name in self.same])
                known, is_certain = self._first.get(key), past.ending == "ok" and key is not None
                if known is None or is_certain > known.is_certain:
                    self._first[key] = Precedent(past, is_certain)
                self._any = self._any or past
        self._read = len(self._calls)


def _key(values: list[object]) -> tuple[str, ...] | None:
    return None if any(value is MISSING for value in values) else tuple(map(key_of, values))
