"""Serves the page on loopback."""

import secrets
import socket
from collections.abc import Sequence

import uvicorn

from remit.core.errors import InputError
from remit.review.page.access import Reconciler, Reviewer, Role
from remit.review.page.app import make_app
from remit.review.store import ReviewStore

_LOOPBACK = "127.0.0.1"


class ReviewServer:
    """Binds its port on construction, so that its links work as soon as they are shown."""

    def __init__(self, store: ReviewStore, reviewers: Sequence[str], port: int) -> None:
        # Detect an unwritable file before anyone spends time on a run.
        with store.saving():
            pass
        try:
            self._socket = socket.create_server((_LOOPBACK, port))
        except OSError as error:
            raise InputError(f"cannot listen on port {port}: {error.strerror}", help="choose another") from None
        roles: list[Role] = [*(Reviewer(store, name) for name in reviewers), Reconciler(store)]
        by_token = {secrets.token_urlsafe(24): role for role in roles}
        self._app = make_app(store, by_token)
        address = f"http://{_LOOPBACK}:{self._socket.getsockname()[1]}"
        self.links = [f"{address}/?token={token}" for token in by_token]
        """A link for each reviewer, and then the link for reconciling."""

    def serve(self) -> None:
        # An access log would hold the tokens.
        config = uvicorn.Config(self._app, log_level="error", access_log=False, ws="none", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run([self._socket])
