"""What a file's path says of its part in a test run."""

from remit.core.lazy import memoised, regex

_SOURCE = regex(r"\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|scala|groovy|rb|cs|php|swift|exs|dart|c|cc|cpp)$")
_TEST_NAME = regex(
    r"test_.*\.(?:py|rb|c|cc|cpp)|tests?\.(?:py|rs|[cm]?[jt]s)|conftest\.py|.*_(?:tests?|spec)\.\w+"
    r"|.*[.-](?:test|spec|cy)\.[cm]?[jt]sx?|Test[A-Z]\w*\.java"
    r"|.*(?:Tests?|TestCase|[a-z]IT)\.(?:java|kt|scala|groovy|cs|php|swift)"
)
# Languages whose runners take every file of a folder, whatever its name.
_TEST_FOLDER = regex(r"/__tests__/|/tests/.*\.rs$|/test/.*\.[cm]?[jt]sx?$|/src/(?:test|\w+Test)/.*Spec\.\w+$")
_NOT_TESTS = frozenset(
    "fixtures __fixtures__ testdata test_data __mocks__ __snapshots__ node_modules site-packages".split()
)
_PROSE_SUFFIXES = frozenset("md markdown mdx rst adoc txt png jpg jpeg gif svg webp ico pdf".split())
_PROSE_NAME = regex(
    r"(?:licen[cs]e|copying)(?:-[\w.-]+)?|readme|notice|authors|contributors|changelog|changes|codeowners|\.gitignore"
)
_BUILD_TEXT = regex(r"(?:requirements|constraints|cmakelists).*\.txt$")
_EXPECTED_OUTPUT = _NOT_TESTS | {"test", "tests", "golden", "snapshots"}
_OUTPUT = regex(
    r"\.(?:log|out|output|tmp|bak|orig|rej|swp|pid|cov|p?prof|trace|lcov|trx|binlog|tsbuildinfo|tfplan|xcresult)$"
    r"|\.(?:pyc|class|o|exe|pdb|test|whl|nupkg|tgz|apk|aab|ipa|vsix|egg-info|dSYM)$"
    r"|(?:^|/)(?:\.coverage|\.DS_Store|tfplan|(?:coverage|junit|test-results)\.(?:xml|json|html))$"
)
BUILD_FOLDERS = frozenset("build dist target out obj coverage htmlcov tmp venv Pods DerivedData TestResults".split())
"""These are generated at the top of a project. Further down, one may be a package."""
_GENERATED = frozenset(
    """node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .venv .gocache .cache .next .nuxt .turbo
    .svelte-kit .parcel-cache .angular .docusaurus .gradle .build .dart_tool .terraform test-results playwright-report
    .playwright-mcp .vite""".split()
)


def is_output(path: str) -> bool:
    """Whether a build or a run leaves such a file behind. Takes a path from the top of the project."""
    parts = path.split("/")
    is_a_setting = parts[-1].startswith((".env", "Dockerfile"))  # `.env.test` is no test binary of Go's.
    is_named_so = _OUTPUT.search(path) and not is_a_setting and _NOT_TESTS.isdisjoint(parts)
    return bool(is_named_so) or parts[0] in BUILD_FOLDERS or not _GENERATED.isdisjoint(parts)


def is_source_file(path: str) -> bool:
    return bool(_SOURCE.search(path))


@memoised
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
