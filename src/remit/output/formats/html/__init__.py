"""`--format html`: one self-contained page, which makes no network requests.

The verdict and the figures are plain HTML. The runs are data, which `explorer.js` lists and shows on demand.
"""

from collections import Counter, defaultdict
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from remit.audit.totals.summary import Summary
from remit.checks.catalogue import CATALOGUE
from remit.core.files.digests import csp_hash_source
from remit.core.findings import Finding, RunResult
from remit.core.version import VERSION
from remit.core.wording import count, printable
from remit.output import production, shares, verdicts
from remit.output.formats import ReportOptions, ReportWriter
from remit.output.formats.html.entries import ExplorerEntries, tag_of
from remit.output.json_report import describe_error
from remit.output.overview import Overview
from remit.output.trend import short_name, trend_of

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

_MAX_ITEMS = 50
_SCRIPTS = ("dom.js", "search.js", "findings.js", "opinions.js", "timeline.js", "detail.js", "explorer.js")


class HtmlReport(ReportWriter):
    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        super().__init__(out, options)
        self._entries = ExplorerEntries(options.everything, options.by)
        self._overview = Overview()
        self._verdicts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._samples: dict[tuple[str, str], Finding] = {}
        """A finding of each code and verdict, which decide the share that it counts towards."""

    def add(self, result: RunResult) -> None:
        self._entries.add_run(result)
        self._overview.add(result)
        self._samples |= {(each.code, each.verdict): each for each in result.findings if each.flags}
        for check, verdict in result.checks.items():
            self._verdicts[check][verdict] += 1

    def end_check(self, summary: Summary) -> None:
        values: dict[str, Any] = {"by_check": self._verdicts, "production": production}
        trends = [trend_of(each, None if self.options.everything else _MAX_ITEMS) for each in summary.breakdowns]
        values |= {"shares": shares, "trends": trends, "short_name": short_name, "tag_of": tag_of}
        kinds = {each.kind for each in summary.rises} | {each.kind for each in summary.exceeded}
        values["too_common"] = [finding for finding in self._samples.values() if summary.kind_of(finding) in kinds]
        self._write("check.html", summary, summary=summary, **values)

    def end_gate(self, decision: "Decision") -> None:
        from remit.output import decision_words

        if not decision.errors:
            self._entries.add_cases(decision)
            for graded in decision.systems[-1].by_case.values():
                for result in graded.results:
                    self._overview.add(result)
        self._write("page.html" if decision.errors else "gate.html", decision, decision=decision, gate=decision_words)

    def _write(self, template: str, outcome: "Summary | Decision", **values: Any) -> None:
        style, script = _read("page.css", "explorer.css"), _read(*_SCRIPTS)
        page = _environment().get_template(template)
        verdict, reason = verdicts.headline(outcome)
        page.stream(
            verdict=verdict,
            reason=reason,
            command="check" if isinstance(outcome, Summary) else "gate",
            tone=("pass", "fail", "unknown")[outcome.exit_code],
            errors=outcome.errors,
            contract=verdicts.contract_line(outcome),
            passed_over=verdicts.passed_over_line(outcome.passed_over),
            entries=self._entries,
            groups=self._overview.groups,
            limit=None if self.options.everything else _MAX_ITEMS,
            style=Markup(style),
            script=Markup(script),
            policy=f"default-src 'none'; style-src {csp_hash_source(style)}; script-src {csp_hash_source(script)}; "
            "img-src data:; base-uri 'none'; form-action 'none'",
            **values,
        ).dump(self.out)  # type: ignore[arg-type]


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_as_text,
    )
    environment.globals |= {
        "words": verdicts,
        "count": count,
        "catalogue": CATALOGUE,
        "describe_error": describe_error,
        "version": VERSION,
    }
    environment.filters |= {"number": "{:,}".format, "along": "{:.2%}".format, "with_code": _with_code}
    return environment


def _as_text(value: object) -> object:
    """Escapes text, including `##`, since CI would act on `##[error]` if the page were printed in a job's log."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    return Markup.escape(printable(value)).replace("##", Markup("#&#35;"))


def _with_code(prose: str) -> Markup:
    """Renders backticks as `<code>`. Use it for Remit's own text only, never for text from a log."""
    parts = prose.split("`")
    return Markup().join(Markup("<code>{}</code>").format(part) if at % 2 else part for at, part in enumerate(parts))


def _read(*names: str) -> str:
    return "".join(files(__name__).joinpath(name).read_text("utf-8") for name in names)
