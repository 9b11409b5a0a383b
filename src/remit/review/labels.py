"""A reviewer's assessment of a whole run: good or bad, the primary cause, tags and a note."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from remit.checks.catalogue import CATALOGUE
from remit.core.errors import InputError, suggest
from remit.core.files.yaml_tree import Node
from remit.core.findings import Code
from remit.core.location import Location
from remit.release.scores.score import filled_fields

LABELS_VERSION = 1

CAUSES = {str(code): CATALOGUE[code].summary for code in Code if code is not Code.GRADER_DISAGREEMENT} | {
    "OTHER": "None of these. Say what in the note."
}


class Assessment(Struct, frozen=True, kw_only=True, omit_defaults=True):
    label: str = ""
    cause: str = ""
    tags: tuple[str, ...] = ()
    note: str = ""

    @property
    def verdict(self) -> tuple[str, str]:
        """The part on which reviewers can disagree."""
        return self.label, self.cause


class LabelRecord(Struct, frozen=True, kw_only=True):
    """A line of the file of labels. It is tied to its run, but to no rubric."""

    case: str
    run: str
    reviewer: str
    reconciled: bool
    assessment: Assessment
    sheet: str
    at: str
    location: Location


def parse_assessment(label: str = "", cause: str = "", tags: str = "", note: str = "") -> Assessment:
    """Validates what a reviewer typed. Commas or semicolons separate the tags."""
    label, cause = label.strip().lower(), "_".join(cause.upper().split())
    if label not in ("", "good", "bad"):
        raise InputError(f"the label is `{label}`, and must be `good` or `bad`")
    if cause and cause not in CAUSES:
        raise InputError(f"there is no cause called `{cause}`", help=suggest(cause, CAUSES))
    if cause and label != "bad":
        raise InputError("only a run that is labelled `bad` has a cause")
    words = (" ".join(tag.split()) for tag in tags.replace(";", ",").split(","))
    note = note.replace("\r\n", "\n").strip()
    return Assessment(label=label, cause=cause, tags=tuple(dict.fromkeys(filter(None, words))), note=note)


def read_label_record(node: Node) -> LabelRecord:
    entries = filled_fields(node, "label", LABELS_VERSION, ("run", "reviewer"))
    typed = {key: entries[key].text(f"`{key}`") for key in ("label", "cause", "note") if key in entries}
    tags = ",".join(tag.text("a tag") for tag in entries["tags"].items()) if "tags" in entries else ""
    try:
        assessment = parse_assessment(tags=tags, **typed)
    except InputError as error:
        raise node.error(error.message, error.help) from None
    return LabelRecord(
        case=entries["case"].text("`case`") if "case" in entries else "",
        run=entries["run"].text("`run`"),
        reviewer=entries["reviewer"].text("`reviewer`"),
        reconciled="reconciled" in entries and entries["reconciled"].data() is True,
        assessment=assessment,
        sheet=entries["sheet"].text("`sheet`") if "sheet" in entries else "",
        at=entries["at"].text("`at`") if "at" in entries else "",
        location=node.location,
    )


def assessments(lines: Iterable[LabelRecord]) -> dict[str, Assessment]:
    """Each reviewer's latest assessment."""
    return {line.reviewer: line.assessment for line in lines if not line.reconciled}


def settled_label(lines: Sequence[LabelRecord]) -> LabelRecord | None:
    """The last settlement, unless a reviewer has since given a new label or cause that differs from it."""
    settled = None
    said: dict[str, tuple[str, str]] = {}
    for line in lines:
        if line.reconciled:
            settled = line
            continue
        is_new = said.get(line.reviewer) != line.assessment.verdict
        said[line.reviewer] = line.assessment.verdict
        if settled and is_new and disagree([settled.assessment, line.assessment]):
            settled = None
    return settled


def disagree(given: Iterable[Assessment]) -> bool:
    """Whether the labels or the causes differ. Tags are merged, so they never conflict."""
    labelled = [each for each in given if each.label]
    return len({each.label for each in labelled}) > 1 or len({each.cause for each in labelled} - {""}) > 1


def agreed_label(lines: Sequence[LabelRecord]) -> Assessment | None:
    """`None` while reviewers disagree. The label is empty if nobody gave one."""
    if settled := settled_label(lines):
        at = lines.index(settled)
        dropped = {tag for line in lines[:at] for tag in line.assessment.tags}
        later = (tag for each in assessments(lines[at:]).values() for tag in each.tags if tag not in dropped)
        return replace(settled.assessment, tags=tuple(dict.fromkeys([*settled.assessment.tags, *later])))
    given = assessments(lines).values()
    if disagree(given):
        return None
    return Assessment(
        label=max((each.label for each in given), default=""),
        cause=max((each.cause for each in given), default=""),
        tags=tuple(dict.fromkeys(tag for each in given for tag in each.tags)),
    )
