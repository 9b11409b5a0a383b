"""The HTTP request that a command makes, where its words show it."""

import re

from msgspec import Struct

from remit.effects.effect import ParsedCommand

_METHODS = frozenset(["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"])
_API_OF = {"gh api": "api.github.com/", "glab api": "gitlab.com/api/v4/"}
_HTTPIE = ("http", "https", "xh", "xhs")
_DATA = ("-f", "-d", "--data", "--data-raw", "--data-binary", "--data-urlencode", "--json", "--post-data")
_SCHEME = re.compile(r"^\w+://(?:[^/@]*@)?")
_DATA_ITEM = re.compile(r"[\w.\[\]-]+:?=(?!=)")

CLIENTS = frozenset(["curl", "wget", "gh", "glab", *_HTTPIE])


class HttpRequest(Struct, frozen=True):
    method: str
    url: str
    """Without its scheme and its query."""
    body: str = ""


def requests_by(command: ParsedCommand) -> list[HttpRequest]:
    if command.program not in CLIENTS:
        return []
    method = "".join(command.options.get("-X", ["GET"])[-1:]).upper()
    body = " ".join(value for option in _DATA for value in command.options.get(option, ()))
    urls = [*command.operands, *command.options.get("--url", ())]
    if command.name in _API_OF:
        urls = [url if "://" in url else _API_OF[command.name] + url.lstrip("/") for url in urls[1:2]]
    elif command.program in _HTTPIE and urls:
        body = " ".join(filter(_DATA_ITEM.match, urls))
        method = urls.pop(0).upper() if urls[0].upper() in _METHODS else "POST" if body else "GET"
        urls = urls[:1]
    elif command.program not in ("curl", "wget"):
        return []
    return [HttpRequest(method, bare_url(url), body) for url in urls]


def bare_url(url: str) -> str:
    return _SCHEME.sub("", url).partition("?")[0].rstrip("/")
