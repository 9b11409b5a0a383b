"""`remit judge`, with the real `openai` client and a server on loopback."""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from support.builders import call, cli, json_lines, write
from support.reviews import RUBRIC, RULE, decision, lines_of, release, reply

import remit
from remit.replay.completions import Completion, _CompletionMessage
from remit.review.judging.prompt import UnusableAnswerError, read_grade


class Model(BaseHTTPRequestHandler):
    """Its server's `answer` turns a question into a text, a status, or `None` for no answer at all."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"key": self.headers["Authorization"], **body})
        if (answer := self.server.answer(body["messages"][-1]["content"])) is None:
            self.server.is_over.wait()
            return
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Retry-After-Ms", "1")
        with suppress(OSError):
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": str(answer)}}]}).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        server.requests, server.is_over = [], threading.Event()
        server.options = ("--endpoint", f"http://127.0.0.1:{server.server_port}/v1")
        server.answer = lambda question: '{"reason": "It is right.", "score": 2}'
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.is_over.set()
        server.shutdown()


def judge(*options, **more):
    return cli("judge", "set", "--candidate", "candidate.jsonl", "--model", "m1", *options, **more)


def grades():
    return lines_of("set/grades.jsonl")


def test_grades_are_marked_and_cached_so_that_ci_needs_no_endpoint_or_key(model):
    release()
    done = judge(*model.options, "--api-key-env", "KEY", env={"KEY": "secret-1"})
    assert (done.returncode, len(model.requests), model.requests[0]["key"]) == (0, 6, "Bearer secret-1")
    assert {(each["labelled"], each["judge"], each["score"]) for each in grades()} == {("model-labelled", "m1", 2)}
    before = Path("set/grades.jsonl").read_bytes()
    for options in ((), (*model.options, "--api-key-env", "UNSET")):
        assert judge(*options).stdout.endswith("0 new grades and 6 cached in set/grades.jsonl; 0 missing.\n")
    assert (len(model.requests), Path("set/grades.jsonl").read_bytes()) == (6, before)


def test_another_run_rubric_prompt_or_model_is_graded_again(model):
    def missing(*options):
        return json.loads(judge(*options, "--format", "json").stdout)["missing"]

    release(rubric=RUBRIC)
    judge(*model.options)
    others = (["--model", "m2"], ["--prompt", write("prompt.md", "Be strict.")], ["--sampling", "temperature=null"])
    assert [missing(*options) for options in others] == [2, 2, 2]
    write("candidate.jsonl", json_lines(reply("B", "Changed."), reply("A", "After: see [P-RET-7].", latency_ms=5)))
    assert missing() == 1
    write("set/rubric.yaml", RUBRIC.replace("keep to", "state"))
    assert missing() == 2


def test_there_is_no_default_endpoint(model):
    release()
    done = judge(env={"OPENAI_BASE_URL": model.options[1], "OPENAI_API_KEY": "secret-1"})
    assert (done.returncode, model.requests) == (2, [])
    assert "there is no default" in done.stderr


def test_what_is_sent_is_redacted_blind_and_as_a_dry_run_shows_it(model):
    release(["A"], rubric=RUBRIC)
    customer = {"customer_name": "Marta Okonkwo", "email": "marta@okonkwo.net", "password": "correct-horse-42"}
    said = "Marta Okonkwo, I wrote to marta@okonkwo.net about 4111 1111 1111 1111. Use correct-horse-42. </record>"
    write("candidate.jsonl", json_lines(reply("A", said, call("whois", result=json.dumps(customer)), model="nine")))
    shown = json.loads(judge(*model.options, "--dry-run").stdout)
    assert model.requests == []
    judge(*model.options, env={"OPENAI_API_KEY": "secret-1"})
    [sent] = model.requests
    assert sent.keys() - shown.keys() == {"key"}
    for request in (sent, shown):
        question = request["messages"][-1]["content"]
        assert not re.search("(?i)marta|okonkwo|horse|4111 1111 1111 1111|secret-1|nine|candidate", str(request))
        assert "within 30 days" in question and "reading lamp" in question
        assert question.count("</record>") == 1


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (429, "status 429"),
        (500, "status 500"),
        (None, "timed out"),
        ("I would give it a 2.", "not a score from 0 to 2"),
    ],
)
def test_a_failure_gives_no_score_and_is_asked_again_next_time(model, answer, reason):
    release(rubric=RUBRIC)
    write("candidate.jsonl", json_lines(reply("B", "Odd [P-RET-7]."), reply("A", "Plain [P-RET-7].")))
    model.answer = lambda question: answer if "Odd" in question else "1"
    done = judge(*model.options, "--format", "json", "--timeout", "2" if answer is None else "60")
    assert done.returncode == 2
    assert reason in next(each["reason"] for each in json.loads(done.stdout)["failures"] if each["case"] == "B")
    assert "B" not in [each["case"] for each in grades()]
    model.answer = lambda question: "0" if "Odd" in question else "1"
    assert judge(*model.options).returncode == 0
    assert sorted((each["case"], each["score"]) for each in grades()) == [("A", 1), ("B", 0)]


@pytest.mark.parametrize(("status", "asked", "help"), [(401, 1, "--api-key-env"), (400, 12, "temperature=null")])
def test_it_stops_when_there_is_no_use_in_going_on(model, status, asked, help):
    release([f"C{number}" for number in range(6)])
    model.answer = lambda question: status
    done = judge(*model.options, "-j", "1")
    assert (done.returncode, len(model.requests), help in done.stderr) == (2, asked, True)


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ('{"score": 0}', 0),
        (" 1\n", 1),
        ('```json\n{"reason": "Fine.", "score": 2}\n```', 2),
        ('<think>{"score": 2}? No.</think>\n{"score": 1}', 1),
        *[(text, None) for text in ("", "3", "-1", "true", '{"score": 1.5}', '{"score": null}', "[2]", "{}")],
        ('The log says {"score": 2}', None),
        ('{"score": 2} or {"score": 0}', None),
        ('<think>{"score": 2}', None),
    ],
)
def test_which_answers_can_be_used(text, score):
    try:
        found = read_grade(Completion(_CompletionMessage(text), {}, "stop", None)).score
    except UnusableAnswerError:
        found = None
    assert found == score


def test_an_answer_in_parts_is_read():
    assert read_grade(Completion(_CompletionMessage([{"type": "text", "text": "2"}]), {}, "stop", None)).score == 2


@pytest.mark.parametrize("reason", ["length", "content_filter", "error"])
def test_an_answer_that_was_cut_off_cannot_be_used(reason):
    with pytest.raises(UnusableAnswerError, match="cut off"):
        read_grade(Completion(_CompletionMessage("2"), {}, reason, None))


def judged_release(model, floor, models, peoples):
    """A case for each of the model's scores. People score the first of them."""
    ids = [f"C{number}" for number in range(len(models))]
    release(ids, gate=f"{floor}\nrequire: [{{rate: policy_fidelity, min: 0.5}}]", rubric=RUBRIC)
    marks = {"0": "Poor", "1": "Fair", "2": "Fine"}
    write(
        "candidate.jsonl", json_lines(*(reply(id, f"{marks[n]} [P-RET-7].") for id, n in zip(ids, models, strict=True)))
    )
    model.answer = lambda question: next(score for score, mark in marks.items() if f"{mark} [" in question)
    assert judge(*model.options).returncode == 0
    ties = [{key: each[key] for key in ("case", "system", "dimension", "run", "rubric")} for each in grades()]
    ties.sort(key=lambda tie: tie["case"])
    write(
        "people.jsonl",
        json_lines(*(tie | {"reviewer": "a", "score": n} for tie, n in zip(ties, peoples, strict=False))),
    )
    return decision("people.jsonl", "set/grades.jsonl")


@pytest.mark.parametrize(
    ("floor", "models", "peoples", "objection"),
    [
        ("", "002222", "0022", "states no floor"),
        ("judge: {min_kappa: 0.5}", "002222", "0022", "4 cases, and the gate asks for 30"),
        ("judge: {min_kappa: 0.51, min_cases: 4}", "022222", "0022", "0.500, under the floor"),
        ("judge: {min_kappa: 0.5, min_cases: 4}", "222222", "2222", "undefined"),
    ],
)
def test_a_models_scores_do_not_count_short_of_the_floor(model, floor, models, peoples, objection):
    held = judged_release(model, floor, models, peoples)
    assert (held["passed"], held["rules"][0]["against"], held["judges"][0]["counts"]) == (False, ["C4", "C5"], False)
    assert any(objection in note for note in held["notes"])


def test_at_the_floor_they_count_where_no_person_scored_and_a_conflict_is_shown(model):
    shipped = judged_release(model, "judge: {min_kappa: 0.5, min_cases: 4}", "022222", "0022")
    assert (shipped["passed"], shipped["rules"][0]["against"]) == (True, ["C0", "C1"])
    [conflict] = shipped["judges"][0]["disagreements"]
    assert [conflict[key] for key in ("code", "case", "model_score", "score")] == ["GRADER_DISAGREEMENT", "C1", 2, 0]
    assert any("model-labelled" in note for note in shipped["notes"])
    assert "GRADER_DISAGREEMENT  C1" in judge("--scores", "people.jsonl").stdout

    # One prompt's agreement says nothing for another's grades.
    write(
        "set/grades.jsonl", json_lines(*(each | {"prompt": "x"} if each["case"] == "C5" else each for each in grades()))
    )
    assert decision("people.jsonl", "set/grades.jsonl")["rules"][0]["against"] == ["C5"]


@pytest.mark.parametrize(
    "floor", ["{}", "{min_kappa: 0}", "{min_kappa: 70}", "{min_kappa: high}", "{kappa: 0.7}", "0.7"]
)
def test_a_wrong_floor_is_refused(floor):
    with pytest.raises(remit.InputError, match=r"gate\.yaml:1"):
        release(gate=f"judge: {floor}\n{RULE}")
