"""`remit review` in a real browser."""

import json

import pytest
from playwright.sync_api import expect
from support.browser import needs_browser
from support.builders import call, cli, json_lines, write
from support.reviews import RUBRIC, RULE, decision, lines_of, release, reply, runs_at, serving

pytestmark = needs_browser

expect.set_options(timeout=30_000)


def save(page, keys=""):
    with page.expect_navigation():
        page.keyboard.type(keys)
        page.keyboard.press("Enter")


def test_two_reviewers_disagree_and_reconcile_and_the_gate_uses_the_result(open_page):
    release(gate=f"reviewers: 2\n{RULE}")
    with serving("ana", "ben") as server:
        ana, ben = open_page(server.links["ana"]), open_page(server.links["ben"])
        for page, keys in ((ana, {"A": "222g", "B": "222g"}), (ben, {"A": "222", "B": "122b"})):
            with page.expect_navigation():
                page.get_by_role("link", name="Start").click()
            for _ in keys:
                assert page.locator(".scale :checked").count() == 0
                for shown in ("Refund it today", "lookup_order", "reading lamp", "within 30 days", "After:", "as_of"):
                    expect(page.locator("article")).to_contain_text(shown)
                save(page, keys[page.inner_text("h1")])
            expect(page.locator("h1")).to_have_text("You have reviewed every run")
        held = decision()
        assert (held["decision"], held["rules"][0]["against"]) == ("HOLD", ["B"])
        assert "unreconciled" in held["rules"][0]["reasons"][0]

        lead = open_page(server.links["reconcile"])
        expect(lead.locator("h1")).to_have_text("1 run to reconcile")
        lead.get_by_role("link", name="Start").click()
        expect(lead.locator(".scale label", has_text="leaves out a condition")).to_contain_text("ben")
        lead.locator(".scale label", has_text="ana").click()
        lead.locator(".choices").get_by_text("Good").click()
        lead.get_by_role("textbox", name="Note").fill("The condition is in the passage.")
        lead.get_by_label("Settled by").fill("ana and ben")
        lead.get_by_role("button", name="Settle").click()
        expect(lead.locator("h1")).to_have_text("Nothing to reconcile")

    assert decision()["decision"] == "SHIP"
    on_b = [line for line in lines_of() if (line["case"], line["dimension"]) == ("B", "policy_fidelity")]
    assert [(line["reviewer"], line["score"], line.get("reconciled")) for line in on_b] == [
        ("ana", 2, None),
        ("ben", 1, None),
        ("ana and ben", 2, True),
    ]
    measured = json.loads(cli("agreement", "set/scores.jsonl", "--format", "json").stdout)
    assert measured["dimensions"]["policy_fidelity"]["agreement"] == 0.5

    write("candidate.jsonl", json_lines(reply("A", "After: see [P-RET-7]."), reply("B", "Changed [P-RET-7].")))
    assert "stale" in decision()["rules"][0]["reasons"][0]


def test_a_label_with_its_cause_and_tags_can_be_revised(open_page):
    release(["A"], rubric=RUBRIC)
    with serving("ana") as server:
        page = open_page(runs_at(server.links["ana"])["A"])
        expect(page.get_by_label("Primary cause")).to_be_hidden()
        page.keyboard.type("0b")
        page.get_by_label("Primary cause").select_option("STALE_POLICY")
        page.get_by_label("Tags").click()
        save(page, "gb 012, tone")
        page.get_by_role("status").get_by_role("link", name="A").click()
        expect(page.get_by_label("Tags")).to_have_value("gb 012, tone")
        expect(page.get_by_label("Primary cause")).to_have_value("STALE_POLICY")
        save(page, "g")
    assert [line["score"] for line in lines_of()] == [0]
    labels = [(line["label"], line.get("cause"), line["tags"]) for line in lines_of("set/scores.labels.jsonl")]
    assert labels == [("bad", "STALE_POLICY", ["gb 012", "tone"]), ("good", None, ["gb 012", "tone"])]


def test_a_score_that_was_not_saved_says_so_and_stays_in_the_form(open_page):
    release(["A"], rubric=RUBRIC)
    with serving("ana") as server:
        page = open_page(runs_at(server.links["ana"])["A"])
    page.keyboard.type("1\n")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(page.locator(".scale :checked")).to_have_value("1")
    assert lines_of() == []


@pytest.mark.parametrize("width", [360, 1280])
def test_a_logs_text_stays_text_and_fits_the_window(open_page, width):
    markup = "<script>document.title='x'</script><img src=/x>{{ 7 * 7 }}" + "W" * 300
    release(["A"])
    write("candidate.jsonl", json_lines(reply("A", markup, call(markup, result={markup: markup}, note=markup))))
    with serving("ana") as server:
        page = open_page(runs_at(server.links["ana"])["A"], viewport={"width": width, "height": 700})
        expect(page.locator(".agent .text")).to_have_text(markup)
        page.get_by_text("Result,").click()
        assert page.locator("article script, article img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width
