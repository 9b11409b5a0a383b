import re

import pytest

import remit
from remit.audit.options import CheckOptions
from remit.cli.check import check as command


def test_each_option_is_described_and_has_a_flag():
    described = re.findall(r"^ +([a-z_]+): ", remit.check.__doc__, re.MULTILINE)
    assert described == ["runs", "contract", *CheckOptions.__annotations__]
    assert CheckOptions.__optional_keys__ - {each.name for each in command.params} == {"today"}


@pytest.mark.parametrize("interface", [remit.check, remit.Audit])
def test_a_misspelt_option_is_refused(interface):
    with pytest.raises(TypeError, match="unexpected keyword argument 'onyl'"):
        interface([], {}, onyl="scope")
