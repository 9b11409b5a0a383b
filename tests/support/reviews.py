"""A small set with two systems' runs, and `remit review` serving it."""

import json
import re
import subprocess
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from support.builders import REMIT, agent, call, cli, json_lines, run, user, write
from support.case_runs import POLICY, case, locked, retrieval

RULE = "require: [{rate: policy_fidelity, min: 1}]"
RUBRIC = "dimensions: {policy_fidelity: Does it keep to the policy?}"
SYSTEMS = ("--baseline", "baseline.jsonl", "--candidate", "candidate.jsonl")


def reply(id, text, *events, **fields):
    lookup = call("lookup_order", order_id="O-104", result={"item": "reading lamp"})
    return run(user(case()["request"]), lookup, retrieval("P-RET-7"), *events, agent(text), id=id, **fields)


def release(ids=("A", "B"), gate=RULE, **files):
    """The baseline says `Before` and the candidate `After`."""
    write("set/corpus/P-RET-7.md", POLICY)
    locked(*map(case, ids), gate=gate, **files)
    write("baseline.jsonl", json_lines(*(reply(id, "Before: see [P-RET-7].") for id in ids)))
    write("candidate.jsonl", json_lines(*(reply(id, "After: see [P-RET-7].") for id in ids)))


def review(*options):
    return cli("review", "set", "--candidate", "candidate.jsonl", *options)


def decision(*files):
    scores = [word for file in files or ["set/scores.jsonl"] for word in ("--scores", file)]
    done = cli("gate", "set", *SYSTEMS, *scores, "--format", "json")
    assert done.returncode != 2, done.stderr
    return json.loads(done.stdout)


def lines_of(file="set/scores.jsonl"):
    return list(map(json.loads, Path(file).read_text(encoding="utf-8").splitlines()))


@contextmanager
def serving(*reviewers, options=("set", "--candidate", "candidate.jsonl"), **popen):
    """The process, with `links` by reviewer. The one to reconcile is under `reconcile`."""
    names = [word for name in reviewers for word in ("--reviewer", name)]
    command = [REMIT, "review", *options, *names]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **popen) as server:
        try:
            server.links = {}
            while "reconcile" not in server.links:
                line = server.stdout.readline()
                assert line, "the server has stopped"
                server.links |= dict(re.findall(r"(\S+) +(http://\S+)", line))
            yield server
        finally:
            server.kill()


def fetch(url, form=None, **headers):
    """The status and the text. With a form, it is a POST."""
    request = urllib.request.Request(url, None if form is None else json.dumps(form).encode(), headers)
    try:
        answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as error:
        answer = error
    with answer:
        return answer.status, answer.read().decode()


def runs_at(link):
    """The address of each run in a queue, by the name that it has there."""
    found = re.findall(r'<li>\s*<a href="(/runs/[^"]+)">.*?<b>(.*?)</b>', fetch(link)[1], re.DOTALL)
    return {name: link.partition("/?")[0] + path for path, name in sorted(found, key=lambda pair: pair[1])}


def send(address, **form):
    """Opens a run's form, and saves it."""
    revision = re.search(r'name="revision" value="(\w+)"', fetch(address)[1])
    return fetch(address, {"revision": revision[1] if revision else "", **form})


def give(address, score, **more):
    return send(address, **{"scores": {"policy_fidelity": score}, **more})
