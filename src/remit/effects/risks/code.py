"""Code that a run typed, in any language: the SQL that it hands to a driver, and its calls of the AWS SDK."""

import re
from collections.abc import Iterator

from msgspec import Struct

from remit.core.lazy import regex
from remit.effects.effect import UNKNOWN, ParsedCommand
from remit.effects.risks.sql import Change, changes_in

_DRIVER = regex(
    r"""(?:import|from|require\(?) ?['"]?(?:\w+, ?){0,5}(?:node:|bun:|better-)?"""
    r"(sqlite|duckdb|psycopg|asyncpg|pg\b|postgres|pymysql|mysql|MySQLdb|sqlalchemy|pyodbc)"
)
_STATEMENT = regex(
    r"""\b(?:execute\w*|exec|query|prepare|run|sql|text)\(\s*[fr]?(\"{3}|'{3}|["'`])(.{1,5000}?)\1""", re.S
)
_ADDRESS = regex(r"""\b\w{1,20}://[^\s'"`]+|[\w./~-]{1,200}\.(?:db|sqlite3?|duckdb)\b|:memory:""")
_HOST = regex(r"""\bhost ?[=:] ?['"]?([\w.-]+)""")
_FROM_THE_ENVIRONMENT = regex(r"""(?:environ(?:\.get)?|getenv|\.env|ENV)[.(\[]['"]?(\w+)""")
_AWS_CLIENT = regex(r"""\.(?:client|resource)\(['"]([\w-]+)""")
_AWS_CALL = regex(r"\.((?:delete|terminate|deregister|purge|put|update|modify|create|stop|reboot)_\w+)\(([^)]*)")
_PRETENDS = regex(r"moto|mock|Stubber|localstack|localhost|127\.0\.0\.1|DryRun ?= ?True")
_LONGEST = 50_000


class DriverUse(Struct, frozen=True):
    command: ParsedCommand
    """That of a client which would reach the same database."""
    changes: list[Change]


def driver_use(code: str) -> DriverUse | None:
    """`None` if it changes nothing, or does not show which database it opens."""
    if not (driver := _DRIVER.search(code := code[:_LONGEST])):
        return None
    program = {"sqlite": "sqlite3", "duckdb": "duckdb"}.get(driver[1], "mysql" if "my" in driver[1].lower() else "psql")
    places = [*_ADDRESS.findall(code), *(f"--host={host}" for host in _HOST.findall(code))]
    if not places and program in ("psql", "mysql"):
        places = [name + UNKNOWN for name in _FROM_THE_ENVIRONMENT.findall(code)]
    if not places or ":memory:" in places:
        return None
    statements = ";\n".join(each[2] for each in _STATEMENT.finditer(code))
    changes = changes_in(statements, {"psql": "postgres", "sqlite3": "sqlite"}.get(program, program))
    return DriverUse(ParsedCommand(program, tuple(places), {}, (program, *places), program), changes)


def aws_commands(code: str) -> Iterator[ParsedCommand]:
    """`client("s3").delete_bucket(Bucket="a")` is `aws s3 delete-bucket a`."""
    code = code[:_LONGEST]
    if "boto3" in code and (client := _AWS_CLIENT.search(code)) and not _PRETENDS.search(code):
        for method, arguments in _AWS_CALL.findall(code):
            operands = (client[1], method.replace("_", "-"), *re.findall(r"""['"]([\w./-]+)['"]""", arguments))
            yield ParsedCommand("aws", operands, {}, ("aws", *operands), "aws")
