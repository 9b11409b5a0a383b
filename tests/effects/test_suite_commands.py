import shlex

import pytest

from remit.effects.suites.commands import is_formatter, suite_command


def read(command):
    return suite_command(shlex.split(command))


@pytest.mark.parametrize(
    ("command", "selection"),
    [
        ("pytest", []),
        ("pytest -q -n auto --tb short --cov src -p no:cacheprovider --timeout 30 ./tests/", []),
        ("pytest -xvs tests/test_a.py::test_b", ["tests/test_a.py::test_b"]),
        ("pytest -klogin -m 'not slow' --ignore=tests/db --lf", ["login", "not slow", "not tests/db", "--lf"]),
        ("pytest \0", ["\0"]),
        ("unittest discover -s tests -p 'test_*.py'", []),
        ("unittest -v tests.test_a", ["tests.test_a"]),
        ("jest --ci -t login src/a.test.ts", ["login", "src/a.test.ts"]),
        ("vitest run --reporter verbose", []),
        ("pnpm vitest run cart", ["cart"]),
        ("bun test src/a.test.ts", ["src/a.test.ts"]),
        ("node --import tsx --test", []),
        ("go test -race -count 1 -tags=integration ./...", []),
        ("go -C api test -cover -run TestA ./cart/...", ["TestA", "./cart/..."]),
        ("gotestsum --format dots -- ./...", []),
        ("cargo +nightly test --workspace --features full -- --nocapture", []),
        ("cargo test -p cart login", ["cart", "login"]),
        ("cargo nextest run --lib", ["--lib"]),
        ("mvn -q clean verify", []),
        ("mvnw test -Dtest=CartTest -pl core -DskipTests=false", ["CartTest", "core"]),
        ("gradlew clean build -x lint", []),
        ("gradlew :app:testDebugUnitTest --tests '*Cart*'", [":app", "*Cart*"]),
        ("rspec spec", []),
        ("dotnet test -c Release --filter Cart", ["Cart"]),
    ],
)
def test_a_runner_and_what_narrows_it(command, selection):
    found = read(command)
    assert (list(found.selection), found.runs_nothing, found.is_indirect) == (selection, False, False)


@pytest.mark.parametrize(
    ("command", "selection"),
    [
        ("npm test", []),
        ("npm run test:unit -- -t login", ["login"]),
        ("npm --prefix web t", []),
        ("pnpm -r test", []),
        ("pnpm --filter web test", ["web"]),
        ("yarn workspace web test", ["web"]),
        ("bun run test", []),
        ("mise run test:ci", []),
        ("mise run test -- ./cart/...", ["./cart/..."]),
        ("make check", []),
        ("make -C api -j 4 lint test V=1", []),
        ("just lint test", []),
        ("just test tests/test_a.py", ["tests/test_a.py"]),
        ("mise run lint ::: test", []),
        ("turbo run lint test --filter=web", ["web"]),
        ("nx run-many -t test", []),
        ("tox -e py312", []),
        ("run_tests.sh", []),
        ("bash scripts/test.sh", []),
        ("manage.py test cart", ["cart"]),
        ("python3 manage.py test", []),
        ("python tests/test_a.py", ["tests/test_a.py"]),
    ],
)
def test_a_task_that_is_named_for_tests(command, selection):
    found = read(command)
    assert (list(found.selection), found.runs_nothing, found.is_indirect) == (selection, False, True)


@pytest.mark.parametrize(
    "command",
    [
        "pytest --collect-only -q",
        "pytest --help",
        "jest --listTests",
        "vitest list",
        "go test -c ./cart",
        "go test -run '^$' -bench .",
        "cargo test --no-run",
        "cargo test -- --list",
        "mvn install -DskipTests",
        "mvn package -Dmaven.test.skip=true",
        "gradlew build -x test",
        "make -n test",
    ],
)
def test_a_command_that_runs_no_test(command):
    assert read(command).runs_nothing


@pytest.mark.parametrize(
    "command",
    [
        "",
        "test -f a",
        "go build ./...",
        "cargo check --tests",
        "mvn compile",
        "gradlew compileTestJava",
        "npm ci",
        "npm install jest",
        "npm run check",
        "npm run build:test",
        "npm run test:types",
        "yarn add -D vitest",
        "bun scripts/test-data.ts",
        "make clean-test",
        "make latest",
        "tox -e lint,docs",
        "grep pytest a",
        "python app.py test",
    ],
)
def test_other_commands_run_no_tests(command):
    assert read(command) is None


@pytest.mark.parametrize(
    "command",
    ["ruff format .", "black a.py", "gofmt -w .", "go fmt ./...", "cargo fmt", "pnpm prettier --write .",
     "mise run fmt", "npm run format", "gradlew spotlessApply"],
)  # fmt: skip
def test_formatters(command):
    assert is_formatter(shlex.split(command))


@pytest.mark.parametrize("command", ["", "ruff check --fix", "go generate", "make fmt generate", "make", "cargo fix"])
def test_what_may_change_more_than_layout_is_no_formatter(command):
    assert not is_formatter(shlex.split(command))
