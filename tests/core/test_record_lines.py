"""Every part of a record knows its line, however the JSON is laid out and in whatever order the parts are asked for."""

import io
import json

from hypothesis import given
from hypothesis import strategies as st

from remit.core.files.json_stream import flatten, read_json

TEXTS = st.text('a é"\\\n[]{},:', max_size=5)
VALUES = st.recursive(
    TEXTS | st.integers() | st.booleans() | st.none() | st.just(float("nan")),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXTS, inner, max_size=4),
    max_leaves=20,
)
GAPS = ["", "", " ", "\n", "\r\n\t", "\n\n  "]


class Writer:
    """Writes JSON with random gaps between its tokens, and notes the line of each value by its path."""

    def __init__(self, random):
        self.text, self.lines, self._random = "", {}, random

    def write(self, value, path=()):
        self.lines[path] = self.text.count("\n") + 1
        if not isinstance(value, list | dict):
            return self._put(json.dumps(value))
        is_list = isinstance(value, list)
        self._put("[" if is_list else "{")
        for number, (key, member) in enumerate(enumerate(value) if is_list else value.items()):
            self._put("," if number else "")
            if not is_list:
                self._put(json.dumps(key, ensure_ascii=self._random.random() < 0.5))
                self._put(":")
            self.write(member, (*path, key))
        return self._put("]" if is_list else "}")

    def _put(self, token):
        self.text += token + self._random.choice(GAPS)


def record_of(text):
    [record] = flatten(read_json(io.BytesIO(text.encode()), "log"))
    return record


@given(st.dictionaries(TEXTS, VALUES, max_size=4), st.randoms(use_true_random=False))
def test_each_value_has_the_line_on_which_it_starts(value, random):
    writer = Writer(random)
    writer.write(value)
    root = record_of(writer.text)
    for path, line in random.sample(list(writer.lines.items()), len(writer.lines)):
        record = root
        for key in path:
            record = record[key]
        assert record.line == line, path


def test_a_member_that_a_reader_added_is_placed_at_its_holder():
    root = record_of('{\n"calls":\n[\n1],\n"id": 2}')
    root.value["calls"].append({"tool": "a"})
    assert [item.line for item in root["calls"]] == [4, 3]
    assert root["calls"][1]["tool"].line == 3
    assert root.with_value({"id": {"own": 2}})["id"]["own"].line == 5
