"""MCP's JSON-RPC traffic, bare or as a recorder wraps it. A run is one session.

The traffic shows calls, and the questions that a server asked the user. It shows no conversation.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Call, Run
from remit.readers.ignored import add_gaps_beside
from remit.readers.metadata import read_documents, read_tool_descriptions
from remit.readers.reader import DocumentReader, Reading, SeriesReader
from remit.readers.results import result_of
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, dig, iso_time, list_at, object_at, text_at

_WRAPPER_KEYS = ("request", "response", "payload", "message")
_QUESTION = "elicitation/create"
_TASK_NOTIFICATIONS = ("notifications/tasks", "notifications/tasks/status")
_TASK_REQUESTS = ("tasks/get", "tasks/cancel", "tasks/list")
_RELATED_TASK = "io.modelcontextprotocol/related-task"
_MESSAGE_KEYS = frozenset({"jsonrpc", "id", "method", "params", "result", "error"})
_MOST_RUNNING_CALLS = 100
_YES_OR_NO = {"true": True, "yes": True, "approve": True, "confirm": True, "false": False, "no": False, "deny": False}


Side = Literal["client", "server"]

_OTHER_SIDE = {"client": "server", "server": "client", None: None}


class RpcMessage(Struct):
    id: str | int | None = None
    method: str | None = None
    params: dict[str, Any] | None = None
    result: Any = None
    error: Any = None


class _Request(Struct):
    method: str
    call: Call | None = None
    """The call that it makes, or that it asks about."""


class McpSession:
    """One run, message by message."""

    def __init__(self, start: Record, reading: Reading) -> None:
        self.transcript = Transcript(reading)
        self.transcript.logs_waiting = True
        self.transcript.start_at(start)
        self.transcript.run.missing = {"user_text": "unrecorded", "agent_text": "unrecorded"}
        self._open: defaultdict[object, list[_Request]] = defaultdict(list)
        self._running: dict[int, Call] = {}
        self._interrupted: dict[str, Call] = {}
        self._tasks: dict[str, Call] = {}
        self._links: set[tuple[int, str]] = set()
        """The open requests to visit a page, each as the identity of its call and its key."""

    def add(self, message: RpcMessage, record: Record, sender: Side | None = None, channel: int = 0) -> None:
        """A recorder knows the `sender`, so a client cannot answer itself. Each `channel` has ids of its own."""
        if message.method:
            is_in_place = sender in (
                None,
                "server" if message.method in (_QUESTION, *_TASK_NOTIFICATIONS) else "client",
            )
            call = self._request(message, record, sender, channel) if is_in_place else None
            if message.id is not None:
                waiting = self._open[sender, channel, message.id]
                if waiting and sender == "client" and (call or waiting[0].call):
                    self.transcript.gap("Two open requests share this id, so either result may be the call's.", record)
                waiting.append(_Request(message.method if is_in_place else "", call))
        elif request := self._take_request((_OTHER_SIDE[sender], channel, message.id), message):
            self._respond(request, message, record)
        elif sender != "client" and dig(message.result, "content") is not None:
            self.transcript.note_missing_call(record)

    def _request(self, message: RpcMessage, record: Record, sender: Side | None, channel: int) -> Call | None:
        params = message.params or {}
        if message.method == "tools/call":
            return self._call(params, message.id, record, is_whole=sender is not None)
        if message.method == "tasks/result":
            return self._tasks.get(text_at(params, "taskId"))
        if message.method in _TASK_NOTIFICATIONS:
            self._update_task(params, record)
        if message.method == "tasks/update" and (call := self._tasks.get(text_at(params, "taskId"))):
            self._take_answers(call, object_at(params, "inputResponses") if call.prompts_on else {}, record)
        if message.method == "notifications/cancelled" and isinstance(cancelled := params.get("requestId"), str | int):
            for request in self._open.get((sender, channel, cancelled), ()):
                self._running.pop(id(request.call), None)
        if message.method != _QUESTION or _is_link(params):
            return None
        if call := self._tasks.get(text_at(params, "_meta", _RELATED_TASK, "taskId")):
            call.prompts_on = True
            return call
        # Only timing ties a question to a call, so among several calls its answer proves nothing.
        running = list(islice(reversed(self._running.values()), _MOST_RUNNING_CALLS))
        for call in running:
            call.prompts_on = True
        return running[0] if len(running) == 1 else None

    def _call(self, params: dict[str, Any], request_id: str | int | None, record: Record, is_whole: bool) -> Call:
        tool, arguments = text_at(params, "name"), params.get("arguments") or {}
        is_repeat = "inputResponses" in params or "requestState" in params
        call = self._interrupted.pop(as_text([tool, arguments]), None) if is_repeat else None
        # In a complete log, an answer to a question that was never asked approves nothing.
        answers = object_at(params, "inputResponses") if not is_whole or (call and call.prompts_on) else {}
        call = call or self.transcript.call("" if request_id is None else str(request_id), tool, arguments, record)
        self._take_answers(call, answers, record)
        self._running[id(call)] = call
        return call

    def _take_request(self, key: object, response: RpcMessage) -> _Request | None:
        """Each side numbers its own requests, so two that are open can share an id."""
        requests = self._open.pop(key, [])
        if len(requests) > 1:
            is_tool_result = dig(response.result, "content") is not None and not dig(response.result, "action")
            requests.sort(key=lambda request: (request.method == "tools/call") == is_tool_result)
            self._open[key] = requests
        return requests.pop() if requests else None

    def _respond(self, request: _Request, response: RpcMessage, record: Record) -> None:
        if request.method == "tools/list":
            self.transcript.run.tools.update(read_tool_descriptions(dig(response.result, "tools")))
        elif request.method == "resources/read":
            self.transcript.retrieve(read_documents(dig(response.result, "contents")), record)
        elif request.method in _TASK_REQUESTS:
            for state in list_at(response.result, "tasks") or [response.result]:
                self._update_task(state, record)
        elif request.call and request.method == _QUESTION:
            self._answer(request.call, response.result, record)
        elif request.call:
            self._running.pop(id(request.call), None)
            # Asking again, once a task has expired, must not turn its success into a failure.
            if request.method == "tools/call" or not response.error:
                self._end(request.call, response, record)

    def _end(self, call: Call, response: RpcMessage, record: Record) -> None:
        result = response.result
        if dig(result, "resultType") == "input_required":
            # The client repeats the call, under a new id, with the answers.
            self._interrupted[as_text([call.tool, call.arguments])] = call
            self._note_questions(call, result)
        elif task := text_at(result, "task", "taskId") or (
            dig(result, "resultType") == "task" and text_at(result, "taskId")
        ):
            self._tasks[task] = call  # It has only begun. The client asks for its result later.
            self._update_task(dig(result, "task") or result, record)
        elif response.error or dig(result, "isError"):
            self.transcript.close(call, response.error or result_of(dig(result, "content")), "error")
        else:
            content = result_of(dig(result, "content")) or dig(result, "structuredContent")
            self.transcript.close(call, content, "refused" if call.outcome == "refused" else "ok")
            resources = [dig(block, "resource") for block in list_at(result, "content")]
            self.transcript.retrieve(read_documents(resources), record)

    def _update_task(self, state: Any, record: Record) -> None:
        call, status = self._tasks.get(text_at(state, "taskId")), dig(state, "status")
        if call is None:
            return
        if status == "input_required":
            self._note_questions(call, state)
        elif status == "completed" and object_at(state, "result"):
            self._end(call, RpcMessage(result=state["result"]), record)
        elif call.outcome == "unknown" and status in ("completed", "failed", "cancelled"):
            said = dig(state, "error") or dig(state, "statusMessage")
            self.transcript.close(call, said, "ok" if status == "completed" else "error")

    def _note_questions(self, call: Call, result: Any) -> None:
        for key, request in object_at(result, "inputRequests").items():
            if dig(request, "method") == _QUESTION and _is_link(dig(request, "params")):
                self._links.add((id(call), key))
            elif dig(request, "method") == _QUESTION:
                self._links.discard((id(call), key))
                call.prompts_on = True

    def _take_answers(self, call: Call, answers: dict[str, Any], record: Record) -> None:
        for key, answer in answers.items():
            if (id(call), key) not in self._links:
                self._answer(call, answer, record)

    def _answer(self, call: Call, answer: Any, record: Record) -> None:
        """`accept` means only that the form was sent. What was filled in can say no, or be about something else."""
        action, form = dig(answer, "action"), object_at(answer, "content")
        if action is None or call.outcome == "refused":
            return
        said = {_YES_OR_NO.get(str(value).lower()) for value in form.values()} - {None}
        if action != "accept" or said == {False}:
            self.transcript.decide(call, granted=False, record=record)
        elif said == {True} or not form:
            self.transcript.decide(call, granted=True, record=record)
        else:
            call.prompts_on = True


def _is_link(question: Any) -> bool:
    """Whether it only asks the user to open a page, such as one to sign in. Agreeing to that approves no call."""
    return bool(dig(question, "mode") == "url")


def _messages_in(record: Record) -> list[Record]:
    if record.has("jsonrpc") or record.has("method"):
        return [record]
    return [record[key] for key in _WRAPPER_KEYS if object_at(record.value, key)]


def _is_message(record: Record) -> bool:
    return any(message.has("jsonrpc") for message in _messages_in(record))


def _read(records: Iterable[Record], reading: Reading) -> Iterator[Run]:
    session = None
    for wrapper in records:
        messages = _messages_in(wrapper)
        if not messages and (not wrapper.has() or "tools/call" in as_text(wrapper.value)):
            raise wrapper.error("this is not a JSON-RPC message")
        for record in messages:
            message = record.parse(RpcMessage, "JSON-RPC message")
            if session and message.method == "initialize" and session.transcript.calls.all:
                yield session.transcript.finish()
                session = None
            session = session or McpSession(record, reading)
            session.transcript.time = iso_time(wrapper.get("timestamp"))
            session.add(message, record)
            session.transcript.ignored.fields(record, _MESSAGE_KEYS)
        if not (wrapper.has("jsonrpc") or wrapper.has("method")):
            session = session or McpSession(wrapper, reading)
            session.transcript.ignored.fields(wrapper, {key for key in _WRAPPER_KEYS if object_at(wrapper.value, key)})
    if session:
        yield session.transcript.finish()


def _recorded(record: Record) -> Record | None:
    """The list of messages in a recorder's file."""
    holder = record["session"] if object_at(record.value, "session").get("interactions") else record
    for key in ("interactions", "messages"):
        if any(_is_message(holder.holding(each)) for each in list_at(holder.value, key)[:3]):
            return holder[key]
    return None


def _read_recording(record: Record, reading: Reading) -> Iterator[Run]:
    runs = list(_read(_recorded(record) or (), reading))
    for run in runs[-1:]:
        add_gaps_beside(run, record, {"session", "interactions", "messages"})
    return iter(runs)


READERS = [
    DocumentReader(lambda record: _recorded(record) is not None, _read_recording),
    SeriesReader(_is_message, _read),
]
