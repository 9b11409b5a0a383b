"""The command lines of test runners, build tools, task runners and formatters."""

import msgspec


class RunnerSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    filters: frozenset[str] = frozenset()
    """Options whose value chooses tests."""
    excludes: frozenset[str] = frozenset()
    """Options whose value leaves tests out."""
    settings: frozenset[str] = frozenset()
    """The other options that take a value."""
    narrowing_flags: frozenset[str] = frozenset()
    idle: frozenset[str] = frozenset()
    """Options and subcommands with which no test runs."""
    goals: str = ""
    """A pattern of the goals or tasks that run tests. A task runner lists only those whose names do not say so."""
    selects_by_operand: bool = True
    is_indirect: bool = False

    @property
    def has_long_options_with_one_dash(self) -> bool:
        return self.name in ("go test", "maven")

    def takes_value(self, option: str) -> bool:
        return option in self.filters or option in self.excludes or option in self.settings


def _program(name: str, goals: str = "", **fields: str | bool) -> RunnerSpec:
    """Each list of options is one string, separated by spaces."""
    lists = {key: value.split() for key, value in fields.items() if isinstance(value, str)}
    return msgspec.convert({"name": name, "goals": goals, **fields, **lists}, RunnerSpec)


_PYTEST = _program(
    "pytest",
    filters="-k -m",
    excludes="--ignore --ignore-glob --deselect",
    settings="-n -p -c -o -r -W --tb --maxfail --rootdir --cov --cov-report --cov-config --junitxml --junit-xml "
    "--dist --basetemp --color --capture --log-level --log-cli-level --import-mode --numprocesses --override-ini --ds",
    narrowing_flags="--lf --last-failed --testmon",
    idle="--collect-only --co --fixtures --markers --setup-plan --setup-only --version -V -h",
)
_UNITTEST = _program("unittest", filters="-k -s --start-directory", settings="-p --pattern -t", idle="-h")
_DJANGO = _program("django", filters="-k --tag", excludes="--exclude-tag", settings="--settings -v", is_indirect=True)
_JEST = _program(
    "jest",
    filters="-t --testNamePattern --testPathPattern --testPathPatterns --selectProjects --shard --changedSince",
    excludes="--testPathIgnorePatterns",
    settings="-c --config -w --maxWorkers --reporters --env --rootDir --outputFile --coverageReporters",
    narrowing_flags="-o --onlyChanged -f --onlyFailures --lastCommit",
    idle="--listTests --showConfig --clearCache --init --version -v -h",
)
_VITEST = _program(
    "vitest",
    filters="-t --testNamePattern --project --dir --shard",
    excludes="--exclude",
    settings="-c --config -r --root --reporter --environment --pool --outputFile --mode",
    narrowing_flags="--changed",
    idle="list init --version -v -h",
)
_GO = _program(
    "go test",
    filters="-run --run",
    excludes="-skip",
    settings="-tags -timeout -count -coverprofile -covermode -coverpkg -cpu -o -p -parallel -ldflags -gcflags -mod "
    "-bench -benchtime -fuzz -fuzztime -shuffle -vet -exec -C -f --format --junitfile --jsonfile",
    narrowing_flags="-short",
    idle="-c -n -list -h",
)
_CARGO = _program(
    "cargo test",
    filters="-p --package --test --bin --example -E --filterset --partition",
    excludes="--exclude --skip",
    settings="-F --features -j --jobs --target --target-dir --manifest-path --profile -P --color --format "
    "--message-format --test-threads --config -Z",
    narrowing_flags="--lib --doc --bins --ignored",
    idle="--no-run --list -h",
)
_BROWSER = _program(
    "playwright", filters="-g --grep --project --spec", settings="-c --config --reporter", idle="--list"
)
_TOX = _program("tox", filters="-k", settings="-e -c -s --session", idle="-l -a --list list", is_indirect=True)

RUNNERS: dict[tuple[str, ...], RunnerSpec] = {
    ("pytest",): _PYTEST,
    ("py.test",): _PYTEST,
    ("unittest",): _UNITTEST,
    ("unittest", "discover"): _UNITTEST,
    ("manage", "test"): _DJANGO,
    ("django-admin", "test"): _DJANGO,
    ("tox",): _TOX,
    ("tox", "run"): _TOX,
    ("nox",): msgspec.structs.replace(_TOX, name="nox"),
    ("jest",): _JEST,
    ("react-scripts", "test"): _JEST,
    ("vitest",): _VITEST,
    ("vitest", "run"): _VITEST,
    ("vitest", "watch"): _VITEST,
    ("bun", "test"): _program("bun", filters="-t --test-name-pattern", settings="--preload --reporter", idle="-h"),
    ("deno", "test"): _program("deno", filters="--filter", settings="-c --config", idle="--no-run"),
    ("node", "--test"): _program(
        "node:test",
        filters="--test-name-pattern",
        excludes="--test-skip-pattern",
        settings="--import -r --require --loader --test-reporter",
        narrowing_flags="--test-only",
    ),
    ("mocha",): _program(
        "mocha", filters="-g --grep -f --fgrep", settings="-r --require -R --reporter --config", idle="--dry-run -V -h"
    ),
    ("playwright", "test"): _BROWSER,
    ("cypress", "run"): msgspec.structs.replace(_BROWSER, name="cypress"),
    ("go", "test"): _GO,
    ("gotestsum",): _GO,
    ("cargo", "test"): _CARGO,
    ("cargo", "t"): _CARGO,
    ("cargo", "nextest", "run"): msgspec.structs.replace(_CARGO, name="nextest"),
    ("rspec",): _program(
        "rspec",
        filters="-e --example -t --tag",
        settings="-f --format -r --require -o --out -I --order",
        narrowing_flags="--only-failures --next-failure",
        idle="--dry-run --init --version -v -h",
    ),
    ("rails", "test"): _program("rails", filters="-n --name"),
    ("dotnet", "test"): _program(
        "dotnet test",
        filters="--filter",
        settings="-c --configuration -f --framework -l --logger -v --verbosity --collect",
        idle="-t --list-tests",
    ),
    ("phpunit",): _program("phpunit", filters="--filter --testsuite --group", settings="-c", idle="--list-tests"),
    ("ctest",): _program("ctest", filters="-R -L", excludes="-E", settings="--test-dir -j -C --preset", idle="-N"),
    ("swift", "test"): _program("swift test", filters="--filter", excludes="--skip", settings="-c", idle="list -l"),
    ("mix", "test"): _program("mix test", filters="--only", excludes="--exclude", narrowing_flags="--failed --stale"),
    ("flutter", "test"): _program("flutter test", filters="--name --plain-name"),
    ("bazel", "test"): _program("bazel test", filters="--test_filter", settings="-c --config"),
}

_MAVEN = _program(
    "maven",
    filters="-Dtest -Dit.test -Dgroups -pl --projects",
    excludes="-DexcludedGroups",
    settings="-f --file -P -s --settings -T",
    idle="-DskipTests -Dmaven.test.skip -Dmaven.test.skip.exec -h",
    goals=r"test|verify|package|install|deploy|integration-test|surefire:test",
    selects_by_operand=False,
)
_GRADLE = _program(
    "gradle",
    filters="--tests",
    settings="-x --exclude-task -p --project-dir --console",
    idle="-m --dry-run -h",
    goals=r"(?:.*:)?(?:check|build|test|(?!compile|assemble|clean)\w+Tests?)",
    selects_by_operand=False,
)
BUILD_TOOLS = {"mvn": _MAVEN, "mvnw": _MAVEN, "gradle": _GRADLE, "gradlew": _GRADLE}

# What a task or script passes on is read as the options that the common runners share.
_FILTERS = "-k -t -run -g --grep --testNamePattern --filter --workspace --project"
_SETTINGS = "--prefix --cwd -C --dir --directory --config --reporter --timeout"
_IDLE = "--collect-only --listTests --list --no-run --dry-run"
SCRIPT = _program("script", filters=_FILTERS, settings=_SETTINGS, idle=_IDLE)
TASK_RUNNERS = {
    "npm": _program("npm", filters=f"{_FILTERS} -w", settings=_SETTINGS, idle=_IDLE, goals="t|coverage"),
    "pnpm": _program("pnpm", filters=f"{_FILTERS} -F", settings=_SETTINGS, idle=_IDLE, goals="t|coverage"),
    "make": _program(
        "make", settings="-C -f --directory", idle="-n --dry-run", goals="check|ci|coverage", selects_by_operand=False
    ),
    "turbo": _program("turbo", filters="--filter -F", idle="--dry --dry-run", selects_by_operand=False),
    **{
        name: _program(name, filters=_FILTERS, settings=_SETTINGS, idle=_IDLE, goals="ci|coverage")
        for name in "yarn bun deno ng nx lerna mise just task rake poe pdm hatch pixi invoke composer".split()
    },
}

# Each formatter with the subcommands that format, if it does other things too.
FORMATTERS: dict[str, frozenset[str]] = {
    **dict.fromkeys(
        "black isort yapf autopep8 gofmt gofumpt goimports rustfmt prettier clang-format shfmt stylua ktfmt "
        "google-java-format swiftformat mdformat oxfmt".split(),
        frozenset(),
    ),
    **dict.fromkeys(
        "ruff go cargo biome dprint dotnet terraform taplo zig mix dart golangci-lint".split(),
        frozenset({"fmt", "format"}),
    ),
}
