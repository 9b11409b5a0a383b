import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from remit.core.errors import InputError
from remit.core.files.text import decode, decode_output, encodable, without_bom

quick = settings(max_examples=50, derandomize=True, deadline=None)
marks = st.sampled_from([b"", codecs.BOM_UTF8])


@quick
@given(marks, st.text().map("a".__add__))
def test_a_byte_order_mark_is_no_part_of_the_text(mark, text):
    content = mark + text.encode()
    assert decode(content, "file") == decode_output(content) == encodable(text) == text
    assert without_bom(content) == text.encode()


@quick
@given(marks, st.integers(0, 5), st.integers(1, 5))
def test_a_bad_byte_is_refused_at_its_line(mark, lines_before, first_line):
    with pytest.raises(InputError, match=f"file:{first_line + lines_before}: this is not UTF-8"):
        decode(mark + b"\n" * lines_before + b"\xe9\n\n", "file", first_line)


def test_what_cannot_be_refused_is_replaced():
    assert decode_output(b"caf\xe9") == "caf\ufffd"
    assert encodable("cut \ud83d") == "cut ?"
