from remit import Code
from remit.checks.catalogue import CATALOGUE
from remit.checks.registry import CHECKS


def test_each_code_is_explained_and_belongs_to_one_check():
    listed = [code for check in CHECKS for code in check.codes]
    assert sorted([*listed, Code.CUSTOM_CHECK, Code.GRADER_DISAGREEMENT]) == sorted(Code) == sorted(CATALOGUE)
