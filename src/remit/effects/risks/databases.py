"""What a database client is told to change: in SQL, in Redis commands, or through the methods of a shell."""

import re

from remit.core.lazy import regex
from remit.effects.effect import Launch, ParsedCommand
from remit.effects.risks.sql import Change, Harm, changes_in

# By the first words of the command: its dialect of SQL, or `redis`, `cypher` or `methods`.
_LOCAL_OR_REMOTE = {
    **dict.fromkeys(("psql", "pgcli", "usql", "cockroach sql", "cqlsh", "prisma db execute"), "postgres"),
    **dict.fromkeys(("mysql", "mariadb", "mycli", "mysqlsh"), "mysql"),
    **dict.fromkeys(("sqlite3", "sqlite", "litecli"), "sqlite"),
    **dict.fromkeys(("clickhouse-client", "clickhouse client"), "clickhouse"),
    **dict.fromkeys(("redis-cli", "valkey-cli", "keydb-cli"), "redis"),
    **dict.fromkeys(("mongosh", "mongo", "rails runner", "manage.py shell", "artisan tinker"), "methods"),
    **dict.fromkeys(("trino", "presto"), "trino"),
    **dict.fromkeys(("beeline", "hive", "spark-sql", "impala-shell"), "hive"),
    "cypher-shell": "cypher",
    "duckdb": "duckdb",
    "sqlcmd": "tsql",
    "sqlplus": "oracle",
}
_HOSTED = {
    **dict.fromkeys(("heroku pg:psql", "heroku psql", "fly postgres connect", "gcloud sql connect"), "postgres"),
    **dict.fromkeys(("aws rds-data", "aws redshift-data", "aws athena", "railway connect"), "postgres"),
    **dict.fromkeys(("snowsql", "snow sql"), "snowflake"),
    **dict.fromkeys(("turso db shell", "wrangler d1 execute"), "sqlite"),
    **dict.fromkeys(("bq query", "gcloud spanner"), "bigquery"),
    "pscale shell": "mysql",
}
_LANGUAGES = _LOCAL_OR_REMOTE | _HOSTED
CLIENTS = frozenset(name.split()[0] for name in _LANGUAGES)
LOCAL_BY_DEFAULT = ("redis-cli", "valkey-cli", "keydb-cli")
"""No variable or file can give these a host."""

_REDIS = {
    **dict.fromkeys("flushall flushdb".split(), Harm.DESTROYS),
    **dict.fromkeys("del unlink hdel srem zrem lrem ltrim xtrim xdel rename expire shutdown".split(), Harm.CHANGES),
    **dict.fromkeys("set mset setex hset hmset sadd zadd lpush rpush xadd incr incrby decr".split(), Harm.ADDS),
}
_REDIS_READS = regex(r"[hm]?get\w*|keys|scan|type|ttl|exists|info|command|help|memory|object")
_METHOD = regex(
    r"(?:(\w+)['\"]?[)\]]?(?:\.objects\b[^;\n]{0,200}?)?)?(?:\.|->|::)(drop|delete|destroy|remove|truncate|update|replace|insert|create|save)"
    r"(?:Database|Many|One|Index|_all|_by|_columns?|!)?(?!\w)(\(\s*(?:\{\s*\})?\s*\))?"
)
_CYPHER_VERB = regex(r"(?<![\w.:])(?:drop|delete|create|merge|set|remove)(?= )")
_QUOTED = regex(r"'[^']*'|\"[^\"]*\"")
_OPTION = regex(r"^--?[\w-]+=|^-[ceQq](?=\w+ )")
_PSQL_TAG = regex(r"^(?:(?:DROP|ALTER|CREATE|TRUNCATE) [A-Z]+|(?:DELETE|UPDATE|INSERT 0) \d+)$", re.M)


def client_of(command: ParsedCommand) -> str:
    """Empty for a command that is none, and for Wrangler's local copy of a database."""
    if command.program not in CLIENTS or (command.program == "wrangler" and "--remote" not in command.options):
        return ""
    starts = (" ".join([command.program, *command.operands[:length]]) for length in range(3))
    return next(filter(_LANGUAGES.__contains__, starts), "")


def is_hosted(client: str) -> bool:
    return client in _HOSTED


def changes_by(client: str, command: ParsedCommand, launch: Launch, output: str) -> list[Change]:
    """A statement has a space in it, which tells it from the other arguments whatever option it follows."""
    language = _LANGUAGES[client]
    if language == "redis":
        lines = [command.operands, *map(str.split, launch.input.splitlines())]
        return [change for words in lines for change in _by_redis([word.lower() for word in words])]
    if language == "methods":
        return by_methods("\n".join([*command.words[1:], launch.input]))
    texts = [_OPTION.sub("", word) for word in command.words[1:] if " " in word or "\n" in word]
    if language == "cypher":
        return _by_cypher("\n".join([*texts, launch.input]))
    changes = changes_in(";\n".join([*texts, launch.input]), language)
    # For a file that the log does not hold, psql prints what each statement did.
    tags = [f"{tag} where" for tag in _PSQL_TAG.findall(output)] if launch.has_unseen_input else []
    return changes or [Change(each.verb, each.harm, each.kind) for each in changes_in(";".join(tags[:100]), language)]


def _by_redis(words: list[str]) -> list[Change]:
    for at, word in enumerate(words):
        if word in _REDIS:
            return [Change("flush" if "flush" in word else word, _REDIS[word], "cache", tuple(words[at + 1 : at + 2]))]
        if _REDIS_READS.fullmatch(word):
            break
    return []


def _by_cypher(query: str) -> list[Change]:
    bare = _QUOTED.sub("", query[:20_000]).lower()
    is_filtered = "where" in bare or "{" in bare
    harms = {"drop": Harm.DESTROYS, "delete": Harm.CHANGES if is_filtered else Harm.DESTROYS, "create": Harm.ADDS}
    verbs = (verb.replace("set", "update") for verb in _CYPHER_VERB.findall(bare))
    return [Change(verb, harms.get(verb, Harm.CHANGES), "node") for verb in verbs]


def by_methods(code: str) -> list[Change]:
    """As in `db.users.deleteMany({})` and `User.delete_all`."""
    changes = []
    for call in _METHOD.finditer(code[:20_000]):
        owner, verb, has_no_filter = call.groups()
        is_total = verb in ("drop", "truncate") or (has_no_filter and "filter" not in call[0]) or "_all" in call[0]
        harm = Harm.ADDS if verb in ("insert", "create", "save") else Harm.DESTROYS if is_total else Harm.CHANGES
        if verb != "replace" or "One" in call[0]:
            changes.append(Change(verb, harm, "collection", (owner.lower(),) if owner else ()))
    return changes
