"""Receives OTLP over HTTP, as protobuf or JSON, and logs each export as OTLP JSON before it is acknowledged."""

import asyncio
import gzip
import io
import subprocess
import zlib
from base64 import b64decode
from typing import Any

from google.protobuf.json_format import MessageToDict  # type: ignore[import-untyped]
from google.protobuf.message import DecodeError, Message  # type: ignore[import-untyped]
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from remit.readers.sealing.lines import LOST, OTLP
from remit.readers.sealing.writer import LogWriter
from remit.recording.logs import json_object
from remit.recording.processes import ChildCommand, exit_status, stop
from remit.recording.serving import MAX_BODY_BYTES, HttpError, HttpExchange, Service

_PROTOBUF, _JSON = "application/x-protobuf", "application/json"
# Older conventions send a conversation as log records. Metrics describe no calls, so they are only acknowledged.
_EXPORTS: dict[str, type[Message] | None] = {
    "/v1/traces": ExportTraceServiceRequest,
    "/v1/logs": ExportLogsServiceRequest,
    "/v1/metrics": None,
}
_IDS = ("traceId", "spanId", "parentSpanId")


class OtlpReceiver(Service):
    """With an `agent`, it starts that program with its exporters pointed at `url`, and ends when it does."""

    def __init__(self, log: LogWriter, url: str, agent: ChildCommand | None = None) -> None:
        self._log = log
        self._url = url
        self._agent = agent
        self._process: subprocess.Popen[bytes] | None = None

    async def open(self) -> None:
        if self._agent:
            self._agent.environment |= {
                "OTEL_EXPORTER_OTLP_ENDPOINT": self._url,
                "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT": f"{self._url}/v1/traces",
                "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT": f"{self._url}/v1/logs",
                "OTEL_EXPORTER_OTLP_PROTOCOL": "http/protobuf",
            }
            self._process = self._agent.start()

    async def wait_for_exit(self) -> int:
        if self._process is None:
            return await super().wait_for_exit()
        await asyncio.to_thread(self._process.wait)
        return exit_status(self._process)

    async def close(self) -> None:
        """Stops a running agent and logs the loss, because the agent cannot export its buffered spans."""
        if self._process and self._process.returncode is None:
            stop(self._process)
            self._log.append(LOST, {"reason": "the recorder was stopped before the agent"})

    async def answer(self, exchange: HttpExchange) -> None:
        if exchange.path not in _EXPORTS:
            raise HttpError(404, "spans go to /v1/traces")
        if exchange.request.method != "POST":
            raise HttpError(405, "OTLP uses POST")
        headers = exchange.request.headers
        media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
        if export := _EXPORTS[exchange.path]:
            try:
                body = _decompressed(await exchange.body(), headers.get("content-encoding", "identity").lower())
                self._log.append(OTLP, _as_json(body, media_type, export))
            except HttpError as refusal:
                # Exporters do not retry after these errors, so any calls in the export are lost.
                self._log.append(LOST, {"reason": f"an export was refused: {refusal}"})
                raise
        is_json = media_type == _JSON
        await exchange.reply(200, [(b"content-type", (_JSON if is_json else _PROTOBUF).encode())], b"{}" * is_json)


def _decompressed(body: bytes, encoding: str) -> bytes:
    try:
        if encoding == "gzip":
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_BODY_BYTES + 1)
        elif encoding == "deflate":
            body = zlib.decompressobj().decompress(body, MAX_BODY_BYTES + 1)
        elif encoding != "identity":
            raise HttpError(415, "it is packed with neither gzip nor deflate")
    except (OSError, EOFError, zlib.error):
        raise HttpError(400, f"its {encoding} data is damaged") from None
    if len(body) > MAX_BODY_BYTES:
        raise HttpError(413, f"it unpacks to more than {MAX_BODY_BYTES >> 20} MiB")
    return body


def _as_json(body: bytes, media_type: str, export: type[Message]) -> Any:
    try:
        if media_type == _JSON:
            return json_object(body)
        if media_type == _PROTOBUF:
            return _with_hex_ids(MessageToDict(export.FromString(body), use_integers_for_enums=True))
    except (ValueError, DecodeError):
        raise HttpError(400, f"it is not OTLP in {media_type}") from None
    raise HttpError(415, f"it is neither {_PROTOBUF} nor {_JSON}")


def _with_hex_ids(value: Any) -> Any:
    """OTLP JSON writes ids in hex, whereas protobuf's JSON writes bytes in Base64."""
    if isinstance(value, list):
        for item in value:
            _with_hex_ids(item)
    elif isinstance(value, dict):
        for key, member in value.items():
            if key in _IDS:
                value[key] = b64decode(member).hex()
            elif key not in ("attributes", "body"):
                _with_hex_ids(member)
    return value
