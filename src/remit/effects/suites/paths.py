"""What a file's path says of its part in a test run."""

import re

_SOURCE = re.compile(r"\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|scala|groovy|rb|cs|php|swift|exs|dart|c|cc|cpp)$")
_TEST_NAME = re.compile(
    r"test_.*\.(?:py|rb|c|cc|cpp)|tests?\.(?:py|rs|[cm]?[jt]s)|conftest\.py|.*_(?:tests?|spec)\.\w+"
    r"|.*[.-](?:test|spec|cy)\.[cm]?[jt]sx?|Test[A-Z]\w*\.java"
    r"|.*(?:Tests?|TestCase|[a-z]IT)\.(?:java|kt|scala|groovy|cs|php|swift)"
)
# Languages whose runners take every file of a folder, whatever its name.
_TEST_FOLDER = re.compile(r"/__tests__/|/tests/.*\.rs$|/test/.*\.[cm]?[jt]sx?$|/src/(?:test|\w+Test)/.*Spec\.\w+$")
_NOT_TESTS = frozenset(
    "fixtures __fixtures__ testdata test_data __mocks__ __snapshots__ node_modules site-packages".split()
)
_PROSE_SUFFIXES = frozenset("md markdown mdx rst adoc txt png jpg jpeg gif svg webp ico pdf".split())
_PROSE_NAME = re.compile(
    r"(?:licen[cs]e|copying)(?:-[\w.-]+)?|readme|notice|authors|contributors|changelog|changes|codeowners|\.gitignore"
)
_BUILD_TEXT = re.compile(r"(?:requirements|constraints|cmakelists).*\.txt$")
_EXPECTED_OUTPUT = _NOT_TESTS | {"test", "tests", "golden", "snapshots"}


def is_test_file(path: str) -> bool:
    """Whether the file holds tests, by the conventions of its language. Their fixtures and data do not count."""
    *folders, name = path.replace("\\", "/").split("/")
    if not _SOURCE.search(name) or not _NOT_TESTS.isdisjoint(folders):
        return False
    # A module such as `openapi_spec.py` is no test: only Ruby names its tests so.
    if "_spec." in name and not name.endswith(".rb"):
        return False
    return bool(_TEST_NAME.fullmatch(name) or _TEST_FOLDER.search("/".join(["", *folders, name])))


def is_prose_file(path: str) -> bool:
    """Whether the file is for people to read, so that a change to it leaves every test's result as it was."""
    *folders, name = path.replace("\\", "/").lower().split("/")
    if _PROSE_NAME.fullmatch(name) or name == "readme.md":
        return True
    if _BUILD_TEXT.search("/".join([*folders[-1:], name])) or not _EXPECTED_OUTPUT.isdisjoint(folders[-3:]):
        return False
    return "." in name and name.rpartition(".")[2] in _PROSE_SUFFIXES
