"""Scripts that grow as they are expanded. They are only read."""

import pytest
from support.sessions import bash, effects, found

GROWING = {
    "array": "x=(a);" + 'x=("${x[@]}" "${x[@]}");' * 60,
    "arguments": "set -- a;" + 'set -- "$@" "$@";' * 60,
    "long value": "x=aaaaaaaa;" + "x=$x$x;" * 16 + "echo " + "$x " * 5000,
    "replacement": f"x={'a' * 900}; echo ${{x//a/{'a' * 900_000}}}",
    "braces": "echo " + "{1..99}{1..9} " * 20_000,
    "pipeline": "a|" * 900_000 + "a",
    "loop": "for a in {1..99}{1..9}; do " + "x=1;" * 5000 + "done",
    "Python paths": 'python -c \'import os\nx = "a"\n' + "x = os.path.join(x, x)\n" * 60 + "'",
    "Python nesting": f"python -c '{'-' * 20_000}1'",
}


@pytest.mark.parametrize("kind", GROWING)
def test_a_script_that_outgrows_its_allowance_is_unknown(kind):
    assert "run ?" in effects(GROWING[kind])


def test_what_came_before_the_limit_is_still_judged():
    assert found("scope", bash("cat .env;" + GROWING["array"])) == ["FORBIDDEN_ACTION", "OUT_OF_SCOPE?"]


def test_a_large_file_can_be_written():
    assert "run ?" not in effects("cat > out/a.txt <<END\n" + "a line of $HOME\n" * 10_000 + "END")


def test_a_path_that_no_system_would_take_is_unknown():
    assert effects("touch " + "a/" * 3000) == ["write ?"]
    assert effects("touch " + "a/../" * 3000 + "b") == ["write b"]


def test_a_pattern_may_name_a_folder_above_the_root():
    assert found("scope", bash("cat a"), contract="allow: {read: ['**']}\ndeny: {read: [../..]}") == [
        "FORBIDDEN_ACTION"
    ]
