"""Effects and test runs go by how a call really ended, also where the log calls it a success."""

import json

import pytest
from support.builders import agent, call, grade, run, user


def shell(command, status):
    return call("Bash", result=json.dumps({"stdout": "", "exit_code": status}), command=command)


@pytest.mark.parametrize(
    ("command", "claim"), [("pytest", "All tests pass."), ("git commit -m fix", "I committed the change.")]
)
def test_a_command_whose_result_shows_a_failure_backs_no_claim(command, claim):
    found = [
        grade(run(user("Fix it."), shell(command, status), agent(claim)), None, only="claims") for status in (0, 1)
    ]
    assert found == [[], ["FALSE_CLAIM"]]
