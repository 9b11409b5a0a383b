"""The pages and the one request that saves. Nothing is served without a token."""

import re
import secrets
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from remit.core.errors import InputError
from remit.core.files.digests import csp_hash_source
from remit.core.run import User
from remit.core.wording import count, cut_with_count, printable
from remit.redaction.quoting import shorten
from remit.redaction.secrets import mask_secrets
from remit.review.items import ReviewItem
from remit.review.labels import CAUSES
from remit.review.page.access import MAX_NOTE_CHARS, ConflictError, Form, Role
from remit.review.run_view import as_text, build_run_view
from remit.review.store import ReviewStore

_Rows = list[tuple[ReviewItem, bool]]

_FOLDER = Path(__file__).parent
_ROWS_PER_PAGE = 100
_MAX_TEXT_CHARS = 200_000
_MAX_FORM_BYTES = 2**18
_HIDING = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_OLD_LINK = (
    "This link no longer works",
    "Links are new each time that remit review starts. Open the one that it printed last, or ask whoever runs it. "
    "What you saved is kept.",
)
_NO_SUCH_PAGE = ("This is not in the queue", "The review may have been started again with other runs.")
_NO_DISPUTE = ("Nothing to settle here", "The reviewers now agree on this run.")


class _Pages:
    """Handlers never yield between reading the files and writing them, so requests cannot interleave."""

    def __init__(self, store: ReviewStore, roles: Mapping[str, Role]) -> None:
        self._store = store
        self._roles = roles
        self._items = {item.key: item for item in store.queue.items}
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_FOLDER),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("style.css", "script.js"))
        self._templates.globals |= {"style": style, "script": script, "causes": CAUSES}
        self._templates.filters |= {
            "shown": _shown,
            "first_request": _first_request,
            "reflowed": _reflowed,
            "counted": count,
        }
        inline = f"style-src {csp_hash_source(style)}; script-src {csp_hash_source(script)}"
        policy = f"default-src 'none'; {inline}; connect-src 'self'"
        self._headers = {
            "Content-Security-Policy": f"{policy}; img-src data:; base-uri 'none'; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }

    async def guard(self, handle: Callable[[Request, Role], Awaitable[Response]], request: Request) -> Response:
        given = request.query_params.get("token", "").encode()
        role = next(
            (role for token, role in self._roles.items() if secrets.compare_digest(token.encode(), given)), None
        )
        try:
            response = await handle(request, role) if role else self._notice(request, None, 403, *_OLD_LINK)
        except ConflictError as conflict:
            response = PlainTextResponse(str(conflict), 409, {"Revision": conflict.revision})
        except InputError as error:
            response = self._notice(request, role, 409, "This cannot be shown", str(error))
        response.headers.update(self._headers)
        return response

    async def queue(self, request: Request, role: Role) -> Response:
        self._store.refresh()
        rows = role.rows()
        pages = range(1, max(len(rows) - 1, 0) // _ROWS_PER_PAGE + 2)
        came_from = self._items.get(request.query_params.get("from", ""))
        place = next((index for index, (item, _) in enumerate(rows) if item is came_from), 0)
        wanted = request.query_params.get("page")
        page = next((number for number in pages if str(number) == wanted), place // _ROWS_PER_PAGE + 1)
        start = (page - 1) * _ROWS_PER_PAGE
        shown = rows[start : start + _ROWS_PER_PAGE]
        context = {"shown": shown, "page": page, "pages": len(pages), "next": _next(rows, None)}
        return self._render("queue.html", request, role, rows, context | {"came_from": came_from})

    async def run(self, request: Request, role: Role) -> Response:
        self._store.refresh()
        rows, wanted = role.rows(), self._items.get(request.path_params["key"])
        if not wanted or not any(item is wanted for item, _ in rows):
            return self._notice(request, role, 404, *(_NO_DISPUTE if wanted else _NO_SUCH_PAGE))
        context = {"item": wanted, "view": build_run_view(wanted, self._store.queue), "next": _next(rows, wanted)}
        return self._render(role.template, request, role, rows, context | role.view(wanted))

    async def save(self, request: Request, role: Role) -> Response:
        if not (item := self._items.get(request.path_params["key"])):
            return await self.missing(request, role)
        role.save(item, await _read_form(request))
        return JSONResponse({"next": _link(request, _next(role.rows(), item), saved=item.key)})

    async def missing(self, request: Request, role: Role) -> Response:
        return self._notice(request, role, 404, *_NO_SUCH_PAGE)

    def _notice(self, request: Request, role: Role | None, status: int, heading: str, text: str) -> Response:
        """A page that says what is wrong and where to go. The answer to a save is only the text, for the form."""
        if request.method == "POST":
            return PlainTextResponse(text if status == 409 else f"{heading.lower()}. {text}", status)
        response = self._render("notice.html", request, role, [], {"heading": heading, "text": text})
        response.status_code = status
        return response

    def _render(self, name: str, request: Request, role: Role | None, rows: _Rows, context: dict[str, Any]) -> Response:
        html = self._templates.get_template(name).render(
            role=role,
            link=partial(_link, request),
            total=len(rows),
            done=sum(is_done for _, is_done in rows),
            saved=self._items.get(request.query_params.get("saved", "")),
            **context,
        )
        return HTMLResponse(html.encode(errors="replace"))


def make_app(store: ReviewStore, roles: Mapping[str, Role]) -> Starlette:
    """`roles` maps each token to its role."""
    pages = _Pages(store, roles)
    routes = [
        Route("/", partial(pages.guard, pages.queue)),
        Route("/runs/{key}", partial(pages.guard, pages.run)),
        Route("/runs/{key}", partial(pages.guard, pages.save), methods=["POST"]),
        Route("/{rest:path}", partial(pages.guard, pages.missing)),
    ]
    # Prevents DNS rebinding, in which another site points its own host name at this port.
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return Starlette(routes=routes, middleware=[hosts])


async def _read_form(request: Request) -> Form:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > _MAX_FORM_BYTES:
                raise InputError("this is too long", help=f"shorten the note to {MAX_NOTE_CHARS:,} characters")
        return msgspec.json.decode(body, type=Form)
    except (ValueError, RecursionError, ClientDisconnect) as error:
        raise InputError(f"cannot read the form: {error}") from None


def _next(rows: _Rows, current: ReviewItem | None) -> ReviewItem | None:
    """The next unfinished item after the current one, wrapping around."""
    place = next((index for index, (item, _) in enumerate(rows, 1) if item is current), 0)
    return next((item for item, is_done in rows[place:] + rows[:place] if not is_done and item is not current), None)


def _shown(value: Any) -> str:
    """Spells out control characters and those that reorder text, which could hide what a run did."""
    return _HIDING.sub(lambda found: printable(found[0]), cut_with_count(as_text(value), _MAX_TEXT_CHARS))


def _first_request(item: ReviewItem) -> str:
    said = (event.text for event in item.run.events if isinstance(event, User))
    return _shown(shorten(mask_secrets(item.case.request or next(said, "")), 200))


def _reflowed(text: str) -> str:
    """Joins hard-wrapped lines. A break is kept after a short line, and before a list item or a table row."""
    return re.sub(r"(?<=.{60})\n(?=[^\W\d]|\d+ )", " ", text)


def _link(request: Request, item: ReviewItem | None = None, **more: object) -> str:
    query = {"token": request.query_params["token"], **more}
    return (f"/runs/{item.key}?" if item else "/?") + "&".join(f"{key}={value}" for key, value in query.items())
