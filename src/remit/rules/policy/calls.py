"""An earlier call as rules see it: its parsed result, and whether it succeeded. Each is worked out on first use."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from remit.core.failures import Ending, ending_of
from remit.core.failures.parsing import parsed
from remit.core.lazy import lazy, regex
from remit.core.run import Call
from remit.rules.contract.constraints import MISSING, look_up
from remit.rules.contract.contract import RulesForTool
from remit.rules.contract.policy_rules import SUCCESS_VARIABLES

_TAGGED_JSON = regex(r"(?s)<(\w+)[^<>]*>\n([{\[].*)\n</\1>")
_decode = msgspec.json.Decoder().decode


class PastCall:
    def __init__(self, step: int, call: Call, rules: RulesForTool) -> None:
        self.step = step
        self.call = call
        self.tool = call.tool
        self.rules = rules

    def __str__(self) -> str:
        return f"{self.tool} at step {self.step}"

    @property
    def args(self) -> Any:
        return self.call.arguments if isinstance(self.call.arguments, dict) else MISSING

    @lazy
    def result(self) -> Any:
        """Parsed JSON or else text, and `MISSING` if the log does not hold all of it."""
        return MISSING if self.call.result is None or self.call.clipped else value_in(self.call.result)

    @lazy
    def ending(self) -> Ending:
        """The contract's `succeeds` decides, unless the log says that the call failed or does not say."""
        rules = self.rules
        if self.call.outcome != "ok":
            return self.call.outcome
        if rules.succeeds is None:
            # A result that is a record is parsed already.
            call = replace(self.call, result=self.result) if rules.records and type(self.result) is dict else self.call
            return ending_of(call, is_guarded=bool(rules.ask))
        verdict = rules.succeeds.compile(SUCCESS_VARIABLES).evaluate_on(self.fields(SUCCESS_VARIABLES))
        if isinstance(verdict, bool):
            return "ok" if verdict else "error"
        return "unknown" if ending_of(self.call, is_guarded=bool(rules.ask)) == "ok" else "error"

    @property
    def ok(self) -> Any:
        return MISSING if self.ending == "unknown" else self.ending == "ok"

    def fields(self, names: Collection[str] = ("tool", "args", "result", "ok")) -> dict[str, Any]:
        """Those that the log holds."""
        return {name: value for name in names if (value := getattr(self, name)) is not MISSING}

    def value_of(self, name: str) -> Any:
        """An argument, or else a field of the result."""
        value = look_up(self.args, name)
        return look_up(self.result, name) if value is MISSING else value


def value_in(text: Any) -> Any:
    """What a result encodes, or else the result itself."""
    if not isinstance(text, str) or (text[:1].isalpha() and text.strip() not in ("true", "false", "null")):
        return text
    # Some agents put tags around a result, to mark it as untrusted.
    if text.startswith("<") and (tagged := _TAGGED_JSON.fullmatch(text)):
        return text if isinstance(value := value_in(tagged[2]), str) else value
    try:
        value = _decode(text)
        # Some frameworks encode a result that was JSON already.
        return value_in(value) if isinstance(value, str) and value.startswith(("{", "[")) else value
    except (ValueError, RecursionError):
        # Others log Python's `str()` of it.
        return parsed(text) if text.startswith(("{'", "[{'", "['")) and text.endswith(("}", "]")) else text


def key_of(value: Any) -> str:
    """Equal for equal values. A tool may take as text the id that it returns as a number."""
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return msgspec.json.encode(value, order="sorted").decode()
