"""One annotated field gives a key its reader, its errors and its schema."""

from datetime import date
from typing import Annotated, Literal

import jsonschema_rs
import pytest
from msgspec import Struct

from remit import InputError
from remit.core.files.config import Key, keys_of, read_keys, schema_of
from remit.core.files.yaml_tree import parse_yaml


class Job(Struct, kw_only=True):
    retries: Annotated[int, Key("How often to try again.")] = 0
    title: Annotated[str, Key("Its name.", name="name")]
    mode: Annotated[Literal["fast", "safe"], Key("How to run.")] = "safe"
    until: Annotated[date | None, Key("The last day.")] = None
    tags: Annotated[dict[str, list[str]], Key("Words by topic.")] = {}
    loud: Annotated[bool, Key("Whether to print.")] = False
    attempts: int = 0


def read(text):
    return Job(**read_keys(parse_yaml(text, "job.yaml"), keys_of(Job), "a job"))


def test_values_are_read_by_their_types_and_keep_their_spelling():
    job = read("name: 1.10\nretries: 2\nmode: Fast\nuntil: 31 Jan 2030\ntags: {country: no}\nloud: yes")
    assert job == Job(
        title="1.10", retries=2, mode="fast", until=date(2030, 1, 31), tags={"country": ["no"]}, loud=True
    )


@pytest.mark.parametrize(
    ("text", "line", "message", "help"),
    [
        ("retries: 1", 1, "a job needs `name`", ""),
        ("name: a\nretrys: 1", 2, "unknown key `retrys` in a job", "did you mean `retries`?"),
        ("name: a\nretries: -1", 2, "`retries` must be a whole number, 0 or more", ""),
        ("name: a\nmode: saef", 2, "`mode` cannot be `saef`", "did you mean `safe`?"),
        ("name: a\ntags:\n  country:\n    - []", 4, "`country` must be text", ""),
    ],
)
def test_the_reader_and_the_schema_refuse_the_same_mistakes(text, line, message, help):
    with pytest.raises(InputError) as raised:
        read(text)
    assert (raised.value.location.line, raised.value.message, raised.value.help) == (line, message, help)
    assert not jsonschema_rs.is_valid(schema_of(keys_of(Job)), parse_yaml(text, "job.yaml").data())


def test_the_schema_describes_the_keys_and_no_other_field():
    properties = schema_of(keys_of(Job))["properties"]
    assert list(properties) == ["retries", "name", "mode", "until", "tags", "loud"]
    assert properties["mode"] == {"description": "How to run.", "enum": ["fast", "safe"]}
