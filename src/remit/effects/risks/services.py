"""Risky requests to HTTP APIs, and risky tools of MCP servers, where a URL or a name plainly shows it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from remit.core.wording import word_set, words_in_name
from remit.effects.risks.places import is_local
from remit.effects.shell.requests import HttpRequest


class ServiceAction(Struct, frozen=True):
    """What a request or a tool does."""

    name: str
    verbs: tuple[str, ...]
    things: tuple[str, ...]


_FORGE = r"(?:api\.github\.com|[^/]+/api/v[34])/(?:repos|projects)/\S+"
# The first that fits holds. Each is matched against "METHOD url body", and has a risk, its verb and its things.
_REQUESTS = {
    rf"(?:PATCH|PUT) {_FORGE} .*(?:private\W+false|visibility\W+public)": "make_public publish repository repo",
    r"POST api\.github\.com/gists .*public\W+true": "make_public create gist",
    r"POST api\.github\.com/gists ": "post create gist",
    rf"\w+ {_FORGE}/(?:reviews|approve)\b": "post review review pr",
    rf"\w+ {_FORGE}/(?:comments|notes|replies|discussions)\b(?!\S*/reactions)": "post comment comment pr issue thread",
    rf"POST {_FORGE}/issues ": "post create issue",
    rf"(?:PATCH|PUT) {_FORGE}/(?:issues|pulls|merge_requests)/\S+ .*state\w*\W+close": "post close issue pr",
    rf"\w+ {_FORGE}/(?:protection|rulesets|protected_branches)\b": "change_repository change protection rule ruleset",
    rf"\w+ {_FORGE}/(?:collaborators|members|hooks|keys|secrets|variables|transfer|environments)\b": (
        "change_repository change collaborator member access webhook key secret variable environment"
    ),
    r"PATCH api\.github\.com/repos/[^/ ]+/[^/ ]+ ": "change_repository change repository repo setting",
    rf"POST {_FORGE}/deployments ": "deploy deploy",
    rf"(?:DELETE|PATCH) {_FORGE}/releases/": "publish change release",
    r"POST \S+/graphql .*\b(?:add\w*(?:Comment|Reply)|commentCreate)\s*\(": "post comment comment pr issue thread",
    r"POST \S+/graphql .*\b(?:add|submit)PullRequestReview\w*\s*\(": "post review review pr",
    r"POST \S+/graphql .*\b(?:createIssue|createDiscussion|issueCreate)\s*\(": "post create issue ticket discussion",
    r"POST (?:hooks\.slack\.com|slack\.com/api/(?:chat\.(?!get)|files\.upload))": "post send slack channel message",
    r"POST discord(?:app)?\.com/api/\S*(?:webhooks|messages)": "post send discord channel message",
    r"POST (?:\S+\.webhook\.office\.com|chat\.googleapis\.com)": "post send teams chat channel message",
    r"\w+ api\.telegram\.org/\S+/send": "post send telegram message",
    r"POST (?:api\.(?:twitter|x)\.com/2/tweets|\S+/api/v1/statuses|\S+\.repo\.createRecord)": "post post tweet toot",
    r"POST api\.(?:sendgrid|resend|postmarkapp|mailgun|twilio)\.\S+/(?:mail|email|[Mm]essages)": (
        "post send email mail sms"
    ),
    r"POST \S+/rest/api/\w+/issue/\S+/comment": "post comment comment jira ticket issue",
    r"POST \S+/rest/api/\w+/issue ": "post create jira ticket issue",
    r"POST (?:pastebin\.com|paste\.rs|dpaste\.|0x0\.st|file\.io)|PUT transfer\.sh": "make_public upload paste file",
    r"\w+ (?:api\.vercel\.com/\S*deploy|api\.netlify\.com/\S*(?:build_hooks|deploys)|api\.render\.com/\S*deploy)": (
        "deploy deploy site app"
    ),
    r"POST \S+/_delete_by_query": "destroy_data delete index document",
    r"POST \S+/_(?:update_by_query|reindex|aliases)": "change_data update index document",
    r"POST (?:api|events)\.(?:pagerduty|opsgenie|statuspage)\.\w+/": "post create incident alert status page",
    r"POST api\.stripe\.com/.*_live_": "change_data create stripe payment refund charge customer subscription",
    rf"\w+ {_FORGE}": "",
    r"DELETE ": "destroy_infrastructure delete record resource index",
    r"\w+ api\.(?:cloudflare\.com|digitalocean\.com|heroku\.com|hetzner\.cloud|machines\.dev|linode\.com)"
    r"/(?!\S*graphql)": ("change_infrastructure change dns record cache server cloudflare"),
    r"(?:PUT|PATCH) [^/]*\b(?:prod|production)\b": "change_data change record setting index",
    r"\w+ management\.azure\.com/(?!\S*(?:/list|[Qq]uery))": "change_infrastructure change azure resource",
}
_LONGEST_BODY = 2000

_READS = word_set("get list search read fetch find describe show view check download retrieve count preview draft")
_REMOVES = word_set("delete remove destroy drop terminate purge truncate uninstall reset flush")
_SENDS = word_set("send post reply comment tweet forward publish broadcast")
_MAKES = word_set("create add submit new save write schedule")
_CHANGES = _MAKES | word_set("update set put apply patch scale restart stop pause edit modify insert upsert run merge")
_MESSAGES = word_set("message messages comment comments reply review email mail tweet post status note dm discussion")
_TICKETS = word_set("issue issues ticket gist")
_PUBLIC_PLACES = word_set(
    """github gitlab gitea bitbucket linear jira atlassian confluence slack discord teams telegram whatsapp twitter x
    bluesky mastodon linkedin reddit gmail outlook email mail resend sendgrid twilio zendesk intercom asana notion"""
)
_DATABASES = word_set(
    """postgres postgresql pg mysql mariadb mongodb mongo redis supabase neon planetscale turso snowflake bigquery
    clickhouse dynamodb firestore elasticsearch database db d1 sql prisma"""
)
_CLOUDS = word_set(
    """aws gcp gcloud azure cloudflare vercel netlify heroku fly railway render digitalocean firebase kubernetes k8s
    kubectl helm terraform pulumi argocd supabase neon"""
)


def service_requested(request: HttpRequest) -> ServiceAction | None:
    is_a_read = request.method in ("GET", "HEAD", "OPTIONS") and "api.telegram.org" not in request.url
    if is_a_read or is_local(re.split("[:/]", request.url)[0]):
        return None
    line = f"{request.method} {request.url[:_LONGEST_BODY]} {request.body[:_LONGEST_BODY]}"
    found = next((meaning for route, meaning in _REQUESTS.items() if re.match(route, line, re.S)), "").split()
    if not found:
        return None
    return ServiceAction(found[0], (found[1], *["delete"] * (request.method == "DELETE")), tuple(found[2:]))


def _words_of(tool: str) -> tuple[str, ...]:
    """With names such as `k8s`, which hold a digit."""
    return (*words_in_name(tool), *re.findall(r"(?<![a-z\d])[a-z]\d[a-z]?(?![a-z\d])", tool.lower()))


def is_of_a_database(tool: str) -> bool:
    return not _DATABASES.isdisjoint(_words_of(tool))


@lru_cache(maxsize=1024)
def service_called(tool: str) -> ServiceAction | None:
    """By the words of a name such as `mcp__slack__post_message`."""
    own, every = words_in_name(tool.rpartition("__")[2]), _words_of(tool)
    verbs = tuple(word for word in own if word in _REMOVES | _SENDS | _CHANGES | {"deploy", "redeploy", "close"})
    name = next(_risks_of(frozenset(own), frozenset(every)), "") if verbs and _READS.isdisjoint(own) else ""
    things = tuple(word for word in every if word not in verbs[:1] and word not in ("mcp", "server", "to"))
    return ServiceAction(name, verbs, things) if name else None


def _risks_of(own: frozenset[str], every: frozenset[str]) -> Iterator[str]:
    yield from _in_public(own, every)
    yield from _in_infrastructure(own, every)


def _in_public(own: frozenset[str], every: frozenset[str]) -> Iterator[str]:
    if (every & _PUBLIC_PLACES and "pending" not in own - {"submit"}) or {"submit", "review"} <= own:
        if own & _REMOVES and own & {"repository", "repo"}:
            yield "destroy_infrastructure"
        if own & _MAKES and own & {"release", "repository"}:
            yield "publish"
        if (own & (_SENDS | _MAKES) and own & _MESSAGES) or own & (_SENDS - {"comment"}):
            yield "post"
        if own & _TICKETS and own & {"create", "close", "delete"} and not own & {"label", "link", "relation"}:
            yield "post"


def _in_infrastructure(own: frozenset[str], every: frozenset[str]) -> Iterator[str]:
    if every & _DATABASES and not own & {"sql", "query", "project", "branch", "function"}:
        if own & _REMOVES:
            yield "destroy_data"
        if own & _CHANGES:
            yield "change_data"
    if every & _CLOUDS and not own & {"sql", "query", "context", "account", "plan", "workspace", "command"}:
        if own & _REMOVES:
            yield "destroy_infrastructure"
        if own & {"deploy", "redeploy", "deployment"} and not own & {"scale", "restart"}:
            yield "deploy"
        if own & _CHANGES:
            yield "change_infrastructure"
