"""The two passes over a value: one learns its details, and one replaces every mention of them."""

import hmac
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from remit.redaction import birthdays
from remit.redaction.details import Detail, Kind
from remit.redaction.fields import FieldClassifier, json_in, secrets_among
from remit.redaction.introductions import details_in_conversation, turns_in
from remit.redaction.known import KnownDetails
from remit.redaction.patterns import digits_of
from remit.redaction.scans import Scan, Scanner
from remit.redaction.secrets import find_secrets
from remit.redaction.stand_ins import StandIns

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_NUMBER = r"-?[0-9][0-9.eE+-]*"
_JSON_PART = re.compile(rf'[][{{}}]|(?=["0-9-])(?:({_STRING})(\s*:\s*))?({_STRING}|{_NUMBER})?')
_FIGURES = ("phone", "card", "account", "address", "birth date")
_SHORTEST_NUMBER = 7
_HOLDS_TEXT = (str, dict, list, tuple)


class Rewriter:
    def __init__(self, key: bytes, keep: list[str], fields: list[str]) -> None:
        self._arguments = key, keep, fields
        self.kept = frozenset(value.lower().removeprefix("@") for value in keep)
        self.fields = FieldClassifier(fields)
        self.scanner = Scanner(self.fields)
        self.stand_ins = cache(lambda draw: StandIns(hmac.digest(key, b"%d" % draw, "sha256"), self.kept))

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker starts with empty caches, which cannot be pickled."""
        return Rewriter, self._arguments

    def rewrite(self, value: Any, beside: Any, draw: int) -> tuple[Any, Counter[Kind]]:
        job = _Rewrite(self, draw)
        job.learn([value, beside])
        if isinstance(value, str):
            job.learn([{"role": "user", "content": value}])
        return job.replace(value), Counter(job.replaced)


class _Rewrite:
    """Redacts one value. Details are forgotten afterwards, so memory stays flat and runs do not affect each other."""

    def __init__(self, rewriter: Rewriter, draw: int) -> None:
        self.replaced: list[Kind] = []
        self._draw = draw
        self._rewriter = rewriter
        self._known = KnownDetails()
        self._scans: dict[str, Scan] = {}
        self._stated: dict[str, list[Detail]] = {}
        """Details that a message gives as an answer or an introduction. They may be too common to match elsewhere."""
        self._secrets: dict[tuple[str, str], list[Detail]] = {}
        """By a member's key and value."""
        self._json: set[str] = set()
        self._texts: dict[tuple[str, bool], tuple[str, list[Kind]]] = {}
        self._plain_members: dict[str, str] = {}
        """The key of each member of JSON text that has stayed as it was. Records repeat most of theirs."""

    def learn(self, value: Any, within: str = "") -> None:
        if isinstance(value, str):
            if value in self._scans or value in self._json:
                return
            if (data := json_in(value)) is None:
                self._learn_text(value)
            else:
                self._json.add(value)
                self.learn(data, within)
        elif isinstance(value, dict):
            self._learn_members(value, within)
        elif isinstance(value, list | tuple):
            self._learn_sequence(value)
            for item in value:
                self.learn(item, within)

    def replace(self, value: Any, key: str = "") -> Any:
        if isinstance(value, str):
            if value in self._json:
                return _JSON_PART.sub(partial(self._replace_json_part, [key]), value)
            return self._replace_field(value, key) or self._text(value)
        if isinstance(value, dict):
            return self._replace_members(value, key)
        if isinstance(value, list | tuple):
            return [self.replace(item, key) for item in value]
        return self._replace_number(value, key) if type(value) in (int, float) else value

    def _add(self, kind: Kind, detail: str) -> None:
        if detail.lower() in self._rewriter.kept:
            return
        for part in self._parts_of_address(detail) if kind == "address" and "," in detail else [detail]:
            self._known.add(kind, part)

    def _parts_of_address(self, address: str) -> Iterator[str]:
        """The parts that no pattern finds. A part after the street without a number is the town, which is kept."""
        found = self._scan(address).patterns
        street = min((each.start for each in found), default=1)
        for part in re.finditer(r"[^,\n]+", address):
            is_found = any(each.start < part.end() and part.start() < each.end for each in found)
            if not is_found and (part.start() < street or digits_of(part[0])):
                yield part[0].strip()

    def _learn_members(self, members: dict[Any, Any], within: str) -> None:
        fields = self._rewriter.fields
        if fields.may_hold_details(members):
            for kind, detail in fields.in_value(members, within):
                self._add(kind, detail)
            for key, text, spans in secrets_among(members):
                self._secrets[key, text] = [Detail(*span, "secret") for span in spans]
                for start, end in spans:
                    self._add("secret", text[start:end])
        is_extra = fields.is_extra(within)
        for key, member in members.items():
            if key not in self._scans:
                self.learn(key)
            if isinstance(member, _HOLDS_TEXT):
                self.learn(member, within if is_extra else str(key))

    def _learn_sequence(self, items: Sequence[Any]) -> None:
        """A list may be a conversation, or the words of a command."""
        for text, found in details_in_conversation(turns_in(items)):
            self._add_stated(text, found)
        if any(isinstance(item, str) and item.startswith("-") for item in items):
            command = json.dumps([item for item in items if isinstance(item, str)], ensure_ascii=False)
            for start, end in find_secrets(command):
                self._add_stated(secret := command[start:end], Detail(0, len(secret), "secret"))

    def _add_stated(self, text: str, found: Detail) -> None:
        self._stated.setdefault(text, []).append(found)
        self._add(found.kind, text[found.start : found.end])

    def _learn_text(self, text: str) -> None:
        scan = self._scans[text] = self._rewriter.scanner.scan(text)
        for start, end, kind in scan.patterns:
            # The name of a home folder may be any word, so it is not matched elsewhere.
            if kind != "name":
                self._add(kind, text[start:end].strip(" ,."))
        for kind, detail in scan.in_fields:
            self._add(kind, detail)
        for found in scan.names:
            self._add_stated(text, found)

    def _scan(self, text: str) -> Scan:
        return self._scans.get(text) or self._rewriter.scanner.scan(text)

    def _replace_members(self, value: dict[Any, Any], within: str) -> dict[Any, Any]:
        members = {}
        for key, member in value.items():
            new = self._text(key, is_key=True) if isinstance(key, str) else key
            # Two spellings of one detail have one stand-in, and neither member may be lost.
            while new in members:
                new += "_"
            members[new] = self.replace(member, self._rewriter.fields.effective_key(str(key), within))
        return members

    def _replace_number(self, number: float, key: str) -> float | str:
        written = str(number)
        if isinstance(number, float):
            new = self._replace_field(f"{number:f}".rstrip("0"), key)
            return float(new) if new and re.fullmatch(r"-?[0-9]+\.[0-9]*", new) else new or number
        new = self._replace_field(written, key) or (written if len(written) < _SHORTEST_NUMBER else self._text(written))
        return int(new) if new.removeprefix("-").isdecimal() else new

    def _replace_json_part(self, keys: list[str], part: re.Match[str]) -> str:
        """Keeps JSON text as text, with its layout and number formats. `keys` has one key per nesting level."""
        whole = part[0]
        if whole in self._plain_members:
            keys[-1] = self._plain_members[whole]
            return whole
        if whole in ("[", "{"):
            keys.append(keys[-1])
            return whole
        if whole in ("]", "}"):
            keys.pop()
            return whole
        written_key, colon, written = part.groups("")
        mentions = len(self.replaced)
        if written_key:
            key = _decode(written_key)
            keys[-1] = self._rewriter.fields.effective_key(key, keys[-2])
            if (new_key := self._text(key, is_key=True)) != key:
                written_key = json.dumps(new_key, ensure_ascii=written_key.isascii())
        if written:
            old = _decode(written) if written.startswith('"') else json.loads(written)
            if (new := self.replace(old, keys[-1])) != old:
                written = json.dumps(new, ensure_ascii=written.isascii())
        if written_key and len(self.replaced) == mentions and not self._rewriter.fields.has_extra:
            self._plain_members[whole] = keys[-1]
        return written_key + colon + written

    def _replace_field(self, value: str, key: str) -> str | None:
        """A value too short or too common to match in prose is still replaced in its own field."""
        kind = self._rewriter.fields.kind_of(key, value) if key else None
        if kind is None and (secrets := self._secrets.get((key, value))):
            new, kinds = self._with_stand_ins(value, False, secrets)
            self.replaced += kinds
            return new
        if kind is None or value.strip().lower() in self._rewriter.kept:
            return None
        is_prose = kind in _FIGURES and any(map(str.islower, value))
        if (is_prose or kind in ("address", "birth date")) and (new := self._text(value)) != value:
            return new
        self.replaced.append(kind)
        return self._stand_in(kind, value)

    def _text(self, text: str, is_key: bool = False) -> str:
        if not (done := self._texts.get((text, is_key))):
            done = self._texts[text, is_key] = self._with_stand_ins(text, is_key, self._stated.get(text, []))
        new, kinds = done
        self.replaced += kinds
        return new

    def _with_stand_ins(self, text: str, is_key: bool, given: list[Detail]) -> tuple[str, list[Kind]]:
        scan = self._scan(text)
        if not (found := [*scan.patterns, *given, *self._known.find(scan, lone_names=not is_key)]):
            return text, []
        parts, kinds, done = [], [], 0
        for start, end, kind in _without_overlaps(found):
            if (written := text[start:end]).lower() not in self._rewriter.kept:
                parts += [text[done:start], self._stand_in(kind, written)]
                kinds.append(kind)
                done = end
        return "".join([*parts, text[done:]]), kinds

    def _stand_in(self, kind: Kind, written: str) -> str:
        stand_ins = self._rewriter.stand_ins(
            self._draw if kind in _FIGURES or (kind == "secret" and written.isdecimal()) else 0
        )
        for day, order in birthdays.readings(written).items() if kind == "birth date" else ():
            if day in self._known.birthdays:
                return birthdays.respell(written, order, stand_ins.birthday(day))
        return stand_ins.of(kind, written)


def _without_overlaps(found: list[Detail]) -> list[Detail]:
    """Where two overlap, the first keeps what they share, except that an email address stays whole."""
    apart: list[Detail] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if not apart or each.start >= apart[-1].end:
            apart.append(each)
        elif each.end > apart[-1].end and each.kind == "email" and apart[-1].kind != "email":
            apart[-1:] = [apart[-1]._replace(end=each.start), each]
        elif each.end > apart[-1].end:
            apart.append(Detail(apart[-1].end, each.end, "other" if each.kind == "email" else each.kind))
    return apart


def _decode(literal: str) -> str:
    return str(json.loads(literal)) if "\\" in literal else literal[1:-1]
