"""`remit show`: one run, step by step, with each finding under the step that it is about."""

from collections import defaultdict
from collections.abc import Iterator

from remit.audit.excerpts.effects import effects_at
from remit.audit.excerpts.masking import Mask, secrets_in, texts_of
from remit.core.acts import NO_ACT
from remit.core.findings import Finding, RunResult
from remit.core.run import Agent, Approval, Call, Event, Retrieval, Run, System, User
from remit.core.wording import count, cut
from remit.effects.history import History
from remit.effects.tool_names import is_coding
from remit.output.screen import Screen
from remit.prose.phrases import Phrases
from remit.prose.text import Message
from remit.redaction.quoting import show_call, show_value

_STYLES = {
    System: "dim",
    User: "bold blue",
    Agent: "bold green",
    Call: "bold cyan",
    Approval: "bold",
    Retrieval: "cyan",
}
_WIDTHS = {System: 200, User: 1500, Agent: 1500, Call: 300, Approval: 200, Retrieval: 200}
_MAX_EFFECTS = 20
_UNLIMITED = 2**40


def write_timeline(
    run: Run, history: History | None, result: RunResult | None, screen: Screen, whole: bool, phrases: Phrases | None
) -> None:
    """With `phrases`, even empty ones, each message is printed clause by clause with its acts."""
    screen.line((run.id, "bold"), "  ", (str(run.location), "cyan"), f"  {count(len(run.events), 'step')}")
    screen.line()
    findings: defaultdict[int | None, list[Finding]] = defaultdict(list)
    for finding in result.findings if result else ():
        findings[finding.step].append(finding)
    mask = Mask(secret for text in texts_of(run) for secret in secrets_in(text))
    digits = len(str(len(run.events)))
    margin = " " * (digits + 12)
    for step, event in enumerate(run.events, 1):
        width = _UNLIMITED if whole or (step in findings and isinstance(event, Agent)) else _WIDTHS[type(event)]
        if phrases is not None and isinstance(event, User | Agent):
            texts = _readings(
                Message(step, mask(event.text), "user" if type(event) is User else "agent", phrases, is_coding(run))
            )
        else:
            texts = _lines(event, width, mask)
        lines = [piece for line in texts for piece in screen.wrap(line, len(margin))]
        label = (f"{type(event).__name__.lower():9}", _STYLES[type(event)])
        screen.line((f"{step:>{digits}}  ", "dim"), label, " ", lines[0] if lines else "")
        for line in lines[1:]:
            screen.line(margin, line)
        for effect in effects_at(history, step)[: None if whole else _MAX_EFFECTS] if history else ():
            kind, target, *notes = effect.values()
            what = cut(" ".join(mask(target).split()), _WIDTHS[Call] // 3)
            screen.line(margin, (f"{kind:6} ", "magenta"), what, *((f"  ({note})", "dim") for note in notes))
        for finding in findings.get(step, ()):
            _finding(finding, margin, screen)
    if run.open_question:
        screen.line(margin, ("The user had no answer to this, so the conversation ended.", "yellow"))
    if run.state is not None:
        state = cut(mask(show_value(run.state, _UNLIMITED)), _UNLIMITED if whole else _WIDTHS[Agent])
        for number, line in enumerate(screen.wrap(state, len(margin))):
            screen.line((margin if number else f"{'':{digits + 2}}{'state':10}", "bold"), line)
    for finding in findings.get(None, ()):
        screen.line()
        _finding(finding, "", screen)
    screen.line()
    if result:
        screen.line(", ".join(f"{check} {verdict}" for check, verdict in result.checks.items()))
    else:
        screen.line(("Not graded, since there is no contract. `remit init` drafts one.", "dim"))


def _readings(message: Message) -> Iterator[str]:
    if message.is_foreign:
        yield f"[another language] {' '.join(message.text.split())}"
    for clause in () if message.is_foreign else message.clauses:
        yield f"[{' '.join(sorted(clause.acts)) or NO_ACT}] {clause.text}"


def _lines(event: Event, width: int, mask: Mask) -> Iterator[str]:
    if isinstance(event, Call):
        subagent = f"  (subagent {event.subagent})" if event.subagent else ""
        yield cut(mask(show_call(event, _UNLIMITED)), width) + subagent
        result = mask(event.result_text)
        if width < _UNLIMITED:
            result = cut(" ".join(result[:width].split()), width // 2)
        yield from f"-> {event.outcome}{': ' if result else ''}{result}".split("\n")
    elif isinstance(event, Approval):
        yield mask(f"{'granted' if event.granted else 'refused'} by {event.by}, for call {event.call}")
    elif isinstance(event, Retrieval):
        yield cut(mask(f"{event.query} -> {', '.join(document.id for document in event.documents)}"), width)
    else:
        yield from cut(mask(event.text), width).replace("\r\n", "\n").split("\n")


def _finding(finding: Finding, margin: str, screen: Screen) -> None:
    screen.heading(finding, indent=f"{margin}^ " if margin else "")
    margin += "  "
    for clause in (finding.rule, finding.waiver):
        if clause:
            screen.line(margin, (str(clause.location), "cyan"), "  ", clause.text)
    if not finding.rule and finding.evidence:
        screen.paragraph(finding.evidence, margin)
    screen.paragraph(finding.detail, margin)
