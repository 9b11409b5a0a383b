"""Replaces the personal details and secrets of a run, or of any JSON value, with stand-ins."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from typing import Any

import msgspec

from remit.core.errors import InputError, how_to_install
from remit.core.run import Run
from remit.redaction.details import Kind

SHORTEST_KEY = 16

_MOST_DRAWS = 4
_INSTALL = how_to_install("redact")
_FIXED = frozenset(
    "events documents gaps kind tool outcome time started missing contract usage model harness seal sample".split()
)


class Redactor:
    """Gives one detail the same stand-in wherever it stands.

    Args:
        key: The secret that stand-ins are made from. Without it they cannot be traced back, even by trying likely
            values. The default is a random one that is never stored, so two redactors agree only if given one key.
        keep: Values that stay as they are, and domains that email addresses keep.
        fields: The names of more fields whose values are replaced.

    Raises:
        InputError: The `redact` extra is not installed, or the key is too short.
    """

    def __init__(self, key: bytes | None = None, *, keep: Iterable[str] = (), fields: Iterable[str] = ()) -> None:
        if not (find_spec("phonenumbers") and find_spec("stdnum")):
            raise InputError("redaction needs the packages `phonenumberslite` and `python-stdnum`", help=_INSTALL)
        if key is not None and len(key) < SHORTEST_KEY:
            message = f"the key has {len(key)} bytes, and one under {SHORTEST_KEY} could be guessed"
            raise InputError(message, help="make one with `openssl rand -hex 32`")
        from remit.redaction.rewriting import Rewriter

        self._rewriter = Rewriter(key or os.urandom(32), list(keep), list(fields))
        self.replaced: Counter[Kind] = Counter()
        """How many mentions of each kind it has replaced so far."""

    def run(self, run: Run, *, beside: Any = None, accept: Callable[[Run], bool] | None = None) -> Run:
        """A redacted copy. `beside` is as for `value`.

        A stand-in number may happen to equal an amount or a date that the agent made up, and so support it. `accept`
        says whether a copy gets the same verdicts as the run. While it does not, the numbers are drawn again a few
        times, for this run only. Names and email addresses are never drawn again.
        """
        copy, replaced = self._copy(run, beside, 0)
        self.replaced += replaced
        if accept is None or accept(copy):
            return copy
        return next(filter(accept, (self._copy(run, beside, draw)[0] for draw in range(1, _MOST_DRAWS))), copy)

    def value(self, value: Any, *, beside: Any = None) -> Any:
        """A redacted copy of a text or other JSON value.

        A name is known from a field or an introduction, and then found in prose too. So redact together what belongs
        together, or give the rest as `beside`: a run, a JSON value or a list of them, which is only read.
        """
        redacted, replaced = self._rewrite(value, beside, 0)
        self.replaced += replaced
        return redacted

    def _copy(self, run: Run, beside: Any, draw: int) -> tuple[Run, Counter[Kind]]:
        data = msgspec.to_builtins(run)
        texts = list(_texts_of(data))
        # The messages are read in order too, since an answer is known by its question.
        said = {"messages": [event for event in data["events"] if event["kind"] in ("user", "agent")]}
        others = [said, *(beside if isinstance(beside, list) else [beside])]
        values, replaced = self._rewrite([holder[key] for holder, key in texts], others, draw)
        for (holder, key), value in zip(texts, values, strict=True):
            holder[key] = value
        if run.sample:
            # The stratum may hold a path or a command. It is redacted separately, so that all its runs agree.
            data["sample"]["stratum"], _ = self._rewrite(run.sample.stratum, None, 0)
        return msgspec.convert(data, Run), replaced

    def _rewrite(self, value: Any, beside: Any, draw: int) -> tuple[Any, Counter[Kind]]:
        others = [_as_data(each) for each in (beside if isinstance(beside, list) else [beside])]
        try:
            return self._rewriter.rewrite(value, others, draw)
        except RecursionError:
            raise InputError("this is nested too deeply to redact") from None


def _as_data(value: Any) -> Any:
    return msgspec.to_builtins(value) if isinstance(value, Run) else value


def _texts_of(run: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    """Every member except those that Remit reads as a keyword or a number, so that new members are covered too."""
    events = run["events"]
    documents = [document for event in events for document in event.get("documents", ())]
    for holder in (run, *events, *documents, *run.get("gaps", ())):
        for key, value in holder.items():
            if key not in _FIXED and isinstance(value, str | dict | list):
                yield holder, key
