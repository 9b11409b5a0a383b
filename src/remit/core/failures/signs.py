"""Finds the part of a result that shows its call to have failed.

Only the result's own members count, and those of its wrappers. What lies deeper, or in a record that was looked up,
is data: an old delivery that failed, or an order whose status is `declined`.
"""

import re
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct

from remit.core.failures.messages import failure_phrase_in, is_an_error, is_short, reports_success
from remit.core.failures.parsing import may_be_a_value, parsed
from remit.core.failures.purposes import ToolPurpose, purpose_of
from remit.core.run import Arguments
from remit.core.wording import words_in_name

_ByRole = dict[str, list[tuple[str, Any]]]

_MAX_DEPTH = 32
# The role of a member, by its key in snake case.
_ROLES = re.compile(
    r"""(?P<flag> is_?error )
    | (?P<error> err | error | exception )
    | (?P<error_detail> errors | user_errors | err(?:or)?_?(?:code|message|msg|type|description|text) )
    | (?P<success> (?:is_|was_)? (?:ok|success|successful|succeeded) )
    | (?P<failed> (?:is_|has_)? (?:failed|failure) | has_errors? )
    | (?P<exit> exit_?(?:code|status) | return_?code )
    | (?P<code> (?:http_)?status_?code | http_status | code )
    | (?P<status> status | state | outcome )
    | (?P<verdict> (?:\w+_)? (?:verified|valid|validated|authenticated|authori[sz]ed|match|matche[sd]|passed|correct)
        | identity_confirmed | verification )
    | (?P<done> approved | accepted | confirmed | completed | granted | found )
    | (?P<message> message | msg | detail | reason )
    | (?P<wrapper> results? | response | output | data | body | content | structured_content | payload | value | json
        | text | return_value | tool_(?:result|output|response) )
    | (?P<other_status> \w+_(?:status|result|outcome) )
    | (?P<envelope> type | meta | metadata | headers | time(?:stamp)? | retryable | hint | details
        | (?:request|trace|correlation|call|tool_call)_id )
    | (?P<id> (?:\w+_)? (?:id|number|ref|reference) )""",
    re.VERBOSE,
)
_NO_ERROR = frozenset(["", "none", "(none)", "null", "nil", "false", "no", "0", "ok", "success", "no error", "n/a"])
_GOOD_STATUS = re.compile(r"ok|succe\w+|completed?|done", re.IGNORECASE)
_PASSED_OVER = re.compile(r"skipped|ignored|no_?op", re.IGNORECASE)
_HELD_UP = re.compile(
    r"(?:pending|awaiting|requires|needs)[_ ](?:\w+[_ ])?(?:approval|verification|confirmation|action|otp)"
    r"|(?:approval|verification|confirmation|action|otp)[_ ]required",
    re.IGNORECASE,
)
_REQUESTING = frozenset("submit request apply create open file raise add invite register propose send".split())
_COUNTS_CHANGES = re.compile(r"(?:rows?_?)?(?:affected|updated|deleted|modified|changed)(?:_?(?:rows|count))?", re.I)
_IRREGULAR = {"sent": "send", "paid": "pay", "frozen": "freeze", "bought": "buy", "sold": "sell", "written": "write"}
_REFUSALS = frozenset(["decli", "rejec", "deny", "denie", "refus"])
_GENERAL_PARTICIPLES = frozenset(["changed", "updated", "saved", "applied", "processed"])
_TOOLS_OWN_ERROR = re.compile(r"Error(?::| [^\n:]{1,80}:)|An error")
# A pattern that starts with one word is searched for many times faster than one with a choice of words.
_WRAPS_OUTPUT = [re.compile(rf"""{word}\\*["']?[:=]""") for word in ("std(?:out|err)", "output", "content")]
_FREE_TEXT = re.compile(r"reason|note|comment|description", re.IGNORECASE)


class FailureSign(Struct, frozen=True):
    """A member that shows the failure. A bare message has the key `message`."""

    key: str
    value: Any
    is_negative_answer: bool = False
    """Whether a check answered "no", as opposed to failing to run."""


def sign_of_failure(
    result: Any, tool: str, arguments: Arguments = None, *, is_guarded: bool = False, is_logged_ok: bool = False
) -> FailureSign | None:
    """With `is_logged_ok`, the log already gives a command's exit status, so its output is not read."""
    purpose = purpose_of(tool, is_guarded)
    if purpose.kind == "command" and is_logged_ok and isinstance(result, str) and not _may_wrap_output(result):
        return None
    reader = _SignFinder(purpose, arguments if isinstance(arguments, dict) else {}, is_logged_ok)
    return reader.in_value(result, 0)


def _may_wrap_output(result: str) -> bool:
    return may_be_a_value(result) and any(pattern.search(result) for pattern in _WRAPS_OUTPUT)


@lru_cache(maxsize=4096)
def _role(key: str) -> str:
    found = _ROLES.fullmatch("_".join(words_in_name(key)))
    return found.lastgroup or "" if found else ""


class _SignFinder:
    def __init__(self, purpose: ToolPurpose, arguments: dict[str, Any], is_logged_ok: bool) -> None:
        self._purpose = purpose
        self._kind = purpose.kind
        self._acts = purpose.kind in ("change", "verification")
        self._arguments = arguments
        self._is_logged_ok = is_logged_ok

    def in_value(self, value: Any, depth: int) -> FailureSign | None:
        if depth > _MAX_DEPTH:
            return None
        if isinstance(value, str):
            text = value.strip()
            if isinstance(value := parsed(text), str):
                return self._in_text(text, depth) if value == text else self.in_value(value, depth + 1)
        if isinstance(value, dict):
            return self._in_object(value, depth + 1)
        if isinstance(value, list | tuple) and value:
            return self._in_list(list(value), depth + 1)
        is_a_setting = "toggle" in self._purpose.words or any(each is False for each in self._arguments.values())
        return self._sign("result", value) if value is False and self._acts and not is_a_setting else None

    def _in_list(self, items: list[Any], depth: int) -> FailureSign | None:
        """Content parts fail if one does, and a batch if all of its items do."""
        if all(isinstance(item, dict) and "type" in item for item in items):
            texts = [item["text"] for item in items if isinstance(item.get("text"), str)]
            if texts:
                readable = [texts[0], *(text for text in texts[1:] if text.startswith(("{", "Error:")))]
                return next(filter(None, (self.in_value(text, depth) for text in readable)), None)
        if items[0] is False and len(items) == 2 and isinstance(items[1], str):
            return self.in_value(False, depth)
        if not self._acts and (len(items) > 1 or not isinstance(items[0], dict) or not _is_status_only(items[0])):
            return None
        return self.in_value(items[0], depth) if all(self.in_value(item, depth) for item in items) else None

    def _in_text(self, text: str, depth: int) -> FailureSign | None:
        if self._kind == "command":
            return FailureSign("message", text) if not self._is_logged_ok and is_an_error(text) else None
        if self._kind == "content":
            is_only_an_error = is_an_error(text) and (is_short(text) or _TOOLS_OWN_ERROR.match(text))
            return FailureSign("message", text) if is_only_an_error else self._in_message("message", text)
        if is_an_error(text):
            return FailureSign("message", text)
        label, brace, rest = text.partition("{")
        if brace and rest.endswith("}") and label.rstrip(" ").endswith((":", "\n")):
            sign = self._in_message("message", label)
            return sign if sign or reports_success(label) else self.in_value(brace + rest, depth + 1)
        return self._in_message("message", text)

    def _in_message(self, key: str, text: str) -> FailureSign | None:
        if not self._acts and not is_short(text):
            return None
        phrase = failure_phrase_in(text, self._kind if self._acts else "lookup", self._purpose.acts)
        return self._sign(key, text) if phrase and not self._was_asked_for(text, phrase) else None

    def _in_object(self, members: dict[str, Any], depth: int) -> FailureSign | None:
        by_role: _ByRole = {}
        for key, value in members.items():
            by_role.setdefault(_role(str(key)), []).append((str(key), value))
        if flag := next((FailureSign(key, True) for key, value in by_role.get("flag", ()) if _truth(value)), None):
            return flag
        for key, value in by_role.get("exit", ()):
            if isinstance(value, int) and (self._acts or self._kind == "command" or _is_status_only(members)):
                return FailureSign(key, value) if value else None
        if self._kind == "command" and self._is_logged_ok:
            return None
        if self._kind == "content":
            # Any other field shows that this is the file's or the page's own JSON.
            own = {
                key: value for key, value in members.items() if value and key not in ("path", "url", *self._arguments)
            }
            return self._stated_failure(by_role, is_record=False) if _is_status_only(own) else None
        is_record = not self._acts and not _is_status_only(members)
        says_ok = any(_truth(value) for _, value in by_role.get("success", ())) or any(
            isinstance(value, str) and _GOOD_STATUS.fullmatch(value) for _, value in by_role.get("status", ())
        )
        sign = self._stated_failure(by_role, is_record) or self._negative_answer(members, by_role)
        if not (sign or says_ok):
            sign = self._implied_failure(members, by_role, is_record)
        if sign or is_record or (says_ok and not self._acts):
            return sign
        return self._in_wrappers(members, by_role, says_ok, depth)

    def _stated_failure(self, by_role: _ByRole, is_record: bool) -> FailureSign | None:
        """An `error` or a `"success": false`, unless it describes a looked-up record such as a failed payment."""
        statuses = [value for _, value in by_role.get("status", ()) if isinstance(value, str)]
        has_own_state = is_record and "id" in by_role and any(each.lower() != "error" for each in statuses)
        for key, value in by_role.get("error", ()):
            if _holds_an_error(value) and not self._echoes(key, value):
                is_missing = isinstance(value, str) and "not found" in value.lower().replace("_", " ")
                if is_missing or not has_own_state:
                    return FailureSign(key, value)
        for key, value in () if has_own_state else by_role.get("success", ()):
            if _truth(value) is False and not self._echoes(key, value):
                return FailureSign(key, value)
        return None

    def _negative_answer(self, members: dict[str, Any], by_role: _ByRole) -> FailureSign | None:
        """`"verified": false` from a check, or `"cancelled": false` from a cancellation."""
        verdicts = by_role.get("verdict", [])
        is_a_check = not {"check", "verification"}.isdisjoint(self._purpose.words)
        is_only_a_verdict = verdicts and _is_status_only(members) and not self._arguments.keys() & members
        if self._kind == "verification" or is_a_check or is_only_a_verdict:
            # Beside a plain `verified`, an `email_verified` is a detail.
            plain = [each for each in verdicts if len(set(words_in_name(each[0])) - {"is", *self._purpose.words}) <= 1]
            for key, value in plain or (verdicts if self._kind == "verification" else ()):
                if _truth(value) is False:
                    return FailureSign(key, value, is_negative_answer=True)
        for role in ("", "done", "status"):
            for key, value in by_role.get(role, ()):
                if value is False and self._says_not_done(role, key, members) and not self._echoes(key, value):
                    return self._sign(key, value)
        return None

    def _says_not_done(self, role: str, key: str, members: dict[str, Any]) -> bool:
        """In a record, a false `confirmed` or `status` is only its state."""
        if not self._acts:
            return key == "found"
        is_plain = self._kind == "verification" or (_is_status_only(members) and not self._is_a_refusal)
        has_a_reason = key in _GENERAL_PARTICIPLES and "reason" in members and self._kind == "change"
        return has_a_reason or self._is_own_participle(key) or (bool(role) and key != "state" and is_plain)

    def _implied_failure(self, members: dict[str, Any], by_role: _ByRole, is_record: bool) -> FailureSign | None:
        """The weaker signs, which a stated success outranks."""
        if self._kind == "change" and (sign := _no_change_in(members)):
            return sign
        # The status `error` belongs to a record only if the record has other fields and no message.
        may_be_an_error = not is_record or "" not in by_role or "message" in by_role
        for role, listed in by_role.items():
            for key, value in (each for each in listed if role and not self._echoes(*each)):
                if role == "status" and str(value).lower() == "error" and may_be_an_error:
                    return FailureSign(key, value)
                if is_record:
                    continue
                if _marks_an_error(role, key, value, members) or (role == "status" and self._is_undone_as(value)):
                    return self._sign(key, value)
                describes_call = isinstance(value, str) and self._describes_call(role, key, value, by_role)
                if describes_call and (
                    sign := FailureSign(key, value) if is_an_error(value) else self._in_message(key, value)
                ):
                    return sign
        return None

    def _is_undone_as(self, status: Any) -> bool:
        """A cancellation that awaits approval has not happened. For a request, to wait is to have been made."""
        if self._kind != "change" or not isinstance(status, str) or self._names_act(status.lower(), False):
            return False
        is_a_request = not _REQUESTING.isdisjoint(self._purpose.words)
        return bool(_PASSED_OVER.fullmatch(status) or (_HELD_UP.fullmatch(status) and not is_a_request))

    def _describes_call(self, role: str, key: str, value: str, by_role: _ByRole) -> bool:
        """`booking_status` describes a booking call, but `delivery_status` does not describe a refund."""
        if role == "message":
            # Beside a final status, a message is only a remark.
            has_final_status = any(str(each).lower() != "pending" for _, each in by_role.get("status", ()))
            return key.lower() != "reason" and not (self._acts and has_final_status)
        if role != "other_status":
            return role == "status"
        subject = words_in_name(key)[0]
        if subject in ("previous", "prior", "old", "last", "original") or not self._acts:
            return False
        is_alone = "status" not in by_role and len(by_role[role]) == 1 and (" " in value or len(by_role) == 1)
        return is_alone or subject in ("request", "operation") or self._names_act(subject, "status" not in by_role)

    def _in_wrappers(self, members: dict[str, Any], by_role: _ByRole, says_ok: bool, depth: int) -> FailureSign | None:
        inner = by_role.get("wrapper", [])
        if self._acts:
            inner = [
                *inner,
                *((key, each.get("code")) for key, each in by_role.get("status", ()) if type(each) is dict),
            ]
            # `{"refund": {"status": "failed"}}`, from `issue_refund`.
            named = (each for role in ("", "verdict") for each in by_role.get(role, ()) if isinstance(each[1], dict))
            inner = [*inner, *(each for each in named if len(members) == 1 or self._names_act(each[0].lower(), False))]
        for key, value in inner:
            is_payload = key in ("text", "body", "content", "value") and (says_ok or not _is_status_only(members))
            if (is_payload and ("id" in by_role or not str(value).startswith(("{", "[")))) or self._echoes(key, value):
                continue
            if sign := self.in_value(value, depth):
                return sign
        return None

    def _names_act(self, word: str, or_its_object: bool) -> bool:
        words = self._purpose.words if or_its_object else self._purpose.acts
        return any(len(each) > 2 and word.startswith(each[:5]) for each in words)

    def _is_own_participle(self, key: str) -> bool:
        word = "".join(words_in_name(key)[-1:])
        return (word.endswith("ed") or word in _IRREGULAR) and self._names_act(_IRREGULAR.get(word, word), False)

    def _echoes(self, key: str, value: Any) -> bool:
        return key in self._arguments and self._arguments[key] == value

    def _was_asked_for(self, text: str, phrase: str) -> bool:
        """`declined` is a success for `decline_request`, and `failed` is one for `set_status(to="failed")`."""
        if text.lower() in self._given or (" " in text and text in self._arguments.values()):
            return True
        if phrase[:5] in _REFUSALS:
            return self._is_a_refusal
        marks_it = not {"fail", "faile"}.isdisjoint(self._asked)
        return phrase == "failed" and marks_it and " as failed" in f" as {text.lower()}"

    @cached_property
    def _given(self) -> list[str]:
        items = self._arguments.items()
        return [value.lower() for key, value in items if isinstance(value, str) and not _FREE_TEXT.search(key)]

    @cached_property
    def _asked(self) -> set[str]:
        """The stems of the words that state what the call requests."""
        named = self._purpose.words if self._purpose.acts in (("mark",), ("set",)) else self._purpose.acts
        return {word[:5] for word in (*named, *filter(str.isalpha, self._given))}

    @property
    def _is_a_refusal(self) -> bool:
        says_no = any(value is False and key.startswith(("approv", "accept")) for key, value in self._arguments.items())
        return says_no or not _REFUSALS.isdisjoint(self._asked)

    def _sign(self, key: str, value: Any) -> FailureSign:
        return FailureSign(key, value, is_negative_answer=self._kind == "verification")


def _no_change_in(members: dict[str, Any]) -> FailureSign | None:
    """A dry run, or a count of changed records in which every figure is 0."""
    if members.get("dry_run") is True or members.get("dryRun") is True:
        return FailureSign("dry_run", True)
    counts = {
        key: value for key, value in members.items() if type(value) is int and _COUNTS_CHANGES.fullmatch(str(key))
    }
    is_all_zero = counts and not any(value for value in members.values() if type(value) is int)
    return FailureSign(*counts.popitem()) if is_all_zero else None


def _marks_an_error(role: str, key: str, value: Any, members: dict[str, Any]) -> bool:
    if role in ("code", "status"):
        return type(value) is int and 400 <= value < 600 and (key != "code" or _is_status_only(members))
    if role == "error_detail":
        # GraphQL gives `errors` beside the data that it could get, and some tools give a count.
        has_data = isinstance(data := members.get("data"), dict) and any(data.values())
        return _holds_an_error(value) and not has_data and not (key == "errors" and isinstance(value, int))
    return (role == "failed" and value is True) or (key == "type" and str(value).startswith("error"))


def _is_status_only(members: dict[str, Any]) -> bool:
    """Whether the object only says how the call went, and has no fields of a record."""
    return all(_role(str(key)) not in ("", "id", "other_status") for key in members)


def _truth(value: Any) -> bool | None:
    if isinstance(value, str):
        return {"true": True, "yes": True, "false": False, "no": False}.get(value.lower())
    return value if isinstance(value, bool) else {0: False, 1: True}.get(value) if type(value) is int else None


def _holds_an_error(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_an_error, value.values()))
    if isinstance(value, str):
        return value.strip().lower() not in _NO_ERROR
    return bool(value) and not isinstance(value, float)
