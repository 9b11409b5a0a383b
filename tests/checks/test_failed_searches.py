"""A tool's result that shows a failure is no evidence, also where the log calls it a success."""

import pytest
from support.builders import agent, call, run, user
from support.case_runs import POLICY, case, result_of


@pytest.mark.parametrize(("is_error", "verdict"), [(False, "pass"), (True, "fail")])
def test_the_passages_of_a_failed_search_are_not_retrieved(is_error, verdict):
    expected = {"must_retrieve": ["P-1"]}
    result = {"isError": is_error, "hits": [{"id": "P-1", "text": POLICY}]}
    log = run(user("Hi."), call("search", result=result), agent("Hello."), id=case()["id"])
    assert result_of(log, ["retrieval"], expected=expected).checks["retrieval"] == verdict
