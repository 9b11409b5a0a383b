"""CPU time of `remit review` on a small queue and a large one, both scored throughout by two reviewers."""

import asyncio
import tempfile
import time
from pathlib import Path

import msgspec

from remit.review.page.access import Reconciler, Reviewer
from remit.review.page.app import make_app
from remit.review.queue import ReviewQueue
from remit.review.store import Opinion, ReviewStore


def timed(work):
    started = time.process_time()
    result = work()
    return result, (time.process_time() - started) * 1000


async def ask(app, method, path, token, body):
    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        assert message.get("status", 200) == 200

    scope = {"type": "http", "method": method, "path": path, "query_string": b"token=" + token}
    await app(scope | {"headers": [(b"host", b"localhost")]}, receive, send)


def measure(size, file):
    runs = [{"version": 1, "id": f"r{n}", "events": [{"kind": "agent", "text": f"Reply {n}."}]} for n in range(size)]
    queue = ReviewQueue(None, {"candidate": runs})
    store = ReviewStore(queue, file)
    with store.saving() as batch:
        for number, item in enumerate(queue.items):
            for name, score in (("a", 2), ("b", 2 if number % 5 else 1)):
                store.score(batch, item, name, Opinion(dict.fromkeys(queue.rubric, score)))
    queue = ReviewQueue(None, {"candidate": runs})
    store, opening = timed(lambda: ReviewStore(queue, file))
    app = make_app(store, {"a": Reviewer(store, "a"), "r": Reconciler(store)})
    path = "/runs/" + queue.items[0].key
    form = msgspec.json.encode(
        {"scores": dict.fromkeys(queue.rubric, 0), "revision": store.opinion(queue.items[0], "a").revision}
    )

    def least(method, token, body=b""):
        return min(timed(lambda: asyncio.run(ask(app, method, path, token, body)))[1] for _ in range(5))

    print(f"{size:>6,} runs: read the scores {opening:.0f} ms, show a run {least('GET', b'a'):.0f} ms, ", end="")
    print(f"save {least('POST', b'a', form):.0f} ms, show a dispute {least('GET', b'r'):.0f} ms")


for size in (100, 10_000):
    with tempfile.TemporaryDirectory() as folder:
        measure(size, Path(folder, "scores.jsonl"))
