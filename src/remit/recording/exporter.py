"""Records OpenTelemetry spans from inside the agent's process."""

from collections.abc import Sequence

from opentelemetry.sdk.trace import ReadableSpan
from opentelemetry.sdk.trace.export import SpanExporter, SpanExportResult

from remit.core.files.text import StrPath
from remit.readers.sealing.keys import SigningKey
from remit.readers.sealing.lines import OTLP
from remit.recording.logs import json_object, new_log


class RecordingSpanExporter(SpanExporter):
    """Writes spans to a new log, and seals it when the tracer provider shuts down.

    Args:
        out: The log's file, or a folder for it.
        key: The `.key` file to sign with.
    """

    def __init__(self, out: StrPath, key: StrPath | None = None) -> None:
        self._log = new_log(out, None if key is None else SigningKey(key))
        self.file = self._log.name

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        """A failure is raised for the span processor to log, and leaves the log unsealed."""
        self._log.append(OTLP, {"spans": [json_object(span.to_json(indent=None).encode()) for span in spans]})
        return SpanExportResult.SUCCESS

    def force_flush(self, timeout_millis: int = 0) -> bool:
        return True

    def shutdown(self) -> None:
        if not self._log.closed:
            self._log.seal()
