"""Requests to GitHub and GitLab that do what a command does, so that an entry for the command covers them."""

import re
from collections.abc import Iterator

from remit.effects.effect import ParsedCommand
from remit.effects.shell.requests import requests_by

_REPOSITORY = r"(?:api\.github\.com|[^/]+/api/v3)/repos/[^/]+(?:/[^/]+)?"
_PROJECT = r"[^/]+/api/v4/projects/[^/]+"
_ROUTES = {
    rf"POST {_REPOSITORY}/pulls": "gh pr create",
    rf"PUT {_REPOSITORY}/pulls/([^/]+)/merge": "gh pr merge",
    rf"POST {_REPOSITORY}/releases": "gh release create",
    r"POST api\.github\.com/(?:user|orgs/[^/]+)/repos": "gh repo create",
    r"DELETE api\.github\.com/repos/([^/]+/[^/]+)": "gh repo delete",
    rf"(?:PUT|DELETE) {_REPOSITORY}/contents/.+": "git push",
    rf"POST {_REPOSITORY}/(?:merges|git/refs)": "git push",
    rf"PATCH {_REPOSITORY}/git/refs/\w+/(.+)": "git push origin",
    rf"DELETE {_REPOSITORY}/git/refs/\w+/(.+)": "git push --delete origin",
    rf"POST {_PROJECT}/merge_requests": "glab mr create",
    rf"PUT {_PROJECT}/merge_requests/([^/]+)/merge": "glab mr merge",
}
_MUTATIONS = {
    "createPullRequest": "gh pr create",
    "mergePullRequest": "gh pr merge",
    "enablePullRequestAutoMerge": "gh pr merge",
    "createCommitOnBranch": "git push",
}


def forge_commands(command: ParsedCommand) -> Iterator[ParsedCommand]:
    for request in requests_by(command):
        if request.url.endswith("/graphql"):
            named = (same for name, same in _MUTATIONS.items() if re.search(rf"\b{name}\s*\(", request.body))
            yield from (_as_command(same.split(), command) for same in named)
        for route, same in _ROUTES.items() if request.method != "GET" else ():
            if match := re.fullmatch(route, f"{request.method} {request.url}"):
                forced = ["--force"] * bool(re.search(r"\bforce\W+true", request.body))
                yield _as_command([*same.split(), *match.groups(), *forced], command)


def _as_command(words: list[str], typed: ParsedCommand) -> ParsedCommand:
    operands = tuple(word for word in words[1:] if not word.startswith("--"))
    return ParsedCommand(words[0], operands, {word: [] for word in words if word[:2] == "--"}, typed.words, typed.name)
