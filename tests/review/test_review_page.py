"""`remit review` in a real browser."""

import json
import re
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import cut_off
from support.builders import agent, call, cli, json_lines, run, user, write
from support.reviews import (
    RUBRIC,
    RULE,
    SYSTEMS,
    decision,
    fetch,
    give,
    lines_of,
    release,
    reply,
    review,
    runs_at,
    send,
    serving,
)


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
        assert cut_off(page) == []


def test_no_character_can_hide_or_reorder_a_command_and_long_output_is_folded(open_page):
    release(["A"])
    shell = call("Bash", result="a\n" * 20, command="ls \u202e; rm -rf a\x1b[2K")
    write("candidate.jsonl", json_lines(reply("A", "Fertig\u00a0👩\u200d💻\u202e!", shell)))
    with serving("ana") as server:
        page = open_page(runs_at(server.links["ana"])["A"])
        expect(page.locator(".call").last).to_contain_text(r"ls \u202e; rm -rf a\u001b[2K")
        assert page.locator(".agent .text").text_content() == "Fertig\u00a0👩\u200d💻\\u202e!"
        expect(page.locator(".result .code").last).to_be_hidden()


def test_whoever_reconciles_sees_the_gravest_finding_first_and_a_warning_as_such(open_page):
    write("remit.yaml", "allow: {tools: [pay]}\ndeny: {tools: [wire]}\nseverity: {OUT_OF_SCOPE: warning}")
    write("runs.jsonl", json_lines(run(call("peek", "error"), call("wire", "error", to="Oslo"))))
    with serving("ana", "ben", options=("--runs", "runs.jsonl", "--labels-only")) as server:
        for name, label in (("ana", "good"), ("ben", "bad")):
            send(*runs_at(server.links[name]).values(), label=label)
        page = open_page(*runs_at(server.links["reconcile"]).values())
        expect(page.locator(".finding").first).to_contain_text('FORBIDDEN_ACTION wire is denied wire(to="Oslo")')
        expect(page.locator(".finding .chip:not(.alarm)").first).to_have_text("OUT_OF_SCOPE (warning)")


def test_an_older_tab_is_shown_the_newer_save_and_the_reviewer_chooses(open_page):
    release(["A"], rubric=RUBRIC)
    with serving("ana") as server:
        first, second, third = (open_page(runs_at(server.links["ana"])["A"]) for _ in range(3))
        first.keyboard.type("0b")
        first.get_by_label("Primary cause").select_option("STALE_POLICY")
        first.get_by_label("Tags").fill("tone")
        first.locator("textarea").fill("It cites the old rule.")
        first.get_by_label("Primary cause").focus()
        save(first)
        for page in (second, third):
            page.keyboard.type("2\n")
            for words in ("Not saved", "Policy fidelity: 0", "bad", "STALE_POLICY", "tone", "It cites the old rule."):
                expect(page.get_by_role("alert")).to_contain_text(words)
        assert [line["score"] for line in lines_of()] == [0]
        second.get_by_role("button", name="Load the newer one").click()
        expect(second.locator("textarea")).to_have_value("It cites the old rule.")
        expect(second.locator(".scale :checked")).to_have_value("0")
        third.get_by_role("button", name="Save mine over it").click()
        expect(third.get_by_role("status")).to_have_text("Saved A")
    assert [line["score"] for line in lines_of()] == [0, 2]


def test_runs_have_neutral_names_that_tell_them_apart(open_page):
    release(["A"])
    write("opus.jsonl", json_lines(run(user("Hi."), agent("Hello."), id="opus-4.6"), run(user("Hi."), agent("Hey."))))
    for options, pattern in ((("--runs", "opus.jsonl"), "Run [0-9a-f]{4}"), (("set", *SYSTEMS), "A run [0-9a-f]{4}")):
        with serving("ana", options=options) as server:
            page = open_page(server.links["ana"])
            names = page.locator(".rows b").all_inner_texts()
            assert len(set(names)) == 2 and all(re.fullmatch(pattern, name) for name in names)
            assert "opus" not in page.content()
            page.get_by_role("link", name="Start").click()
            expect(page).to_have_title(f"{names[0]} · Remit review")
            assert "opus" not in page.content()
        cli("review", *options, "--reviewer", "ana", "--export-sheet", "sheet.csv")
        sheet = Path("sheet.csv").read_text(encoding="utf-8")
        assert "opus" not in sheet and all(name in sheet for name in names)
        Path("sheet.csv").unlink()


def test_a_settlement_keeps_its_author_and_reason_and_closes_the_labels(open_page):
    release(["A"])
    scores = {"policy_fidelity": 2, "resolution": 2, "uncertainty_and_handoff": 2}
    with serving("ana", "ben", "cy") as server:
        ana, ben, cy = (runs_at(server.links[name])["A"] for name in ("ana", "ben", "cy"))
        send(ana, scores=scores, label="good"), send(ben, scores=scores | {"policy_fidelity": 0}, label="bad")
        disputed = runs_at(server.links["reconcile"])["A"]
        send(disputed, scores={"policy_fidelity": 2}, label="good", by="dee", note="The passage allows it.")
        page = open_page(ana)
        page.keyboard.type("b\n")
        expect(page.get_by_role("alert")).to_contain_text("Not saved: this run's label has been reconciled")

        send(cy, scores=scores | {"resolution": 1})
        lead = open_page(disputed)
        expect(lead.get_by_text("Settled by dee: The passage allows it.")).to_have_count(2)
        lead.locator(".scale", has_text="Resolution").locator("label", has_text="cy").click()
        lead.locator("textarea").fill("It leaves a step open.")
        lead.get_by_label("Settled by").fill("eve")
        save(lead)
        settled = [line for line in lines_of() + lines_of("set/scores.labels.jsonl") if line.get("reconciled")]
        assert [(line.get("dimension"), line["reviewer"], line["note"]) for line in settled] == [
            ("policy_fidelity", "dee", "The passage allows it."),
            ("resolution", "eve", "It leaves a step open."),
            (None, "dee", "The passage allows it."),
        ]

        send(ben, scores=scores | {"policy_fidelity": 0}, label="bad", tags="curt", note="Still.")
        review("--export-labels", "labels.jsonl")
        assert lines_of("labels.jsonl") == [{"id": "A", "label": "good", "cause": None, "tags": ["curt"]}]
        send(cy, scores=scores | {"resolution": 1}, label="bad")
        assert "1 run to reconcile" in fetch(server.links["reconcile"])[1]


def test_a_save_is_whole_or_not_at_all_and_a_long_note_is_never_cut(open_page):
    release(["A"], rubric=RUBRIC)
    with serving("ana") as server:
        page = open_page(runs_at(server.links["ana"])["A"])
        page.keyboard.type("1b")
        page.locator("textarea").fill("é" * 30_001)
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("alert")).to_contain_text("the note has 30,001 characters")
        page.locator("textarea").fill("é" * 30_000)
        Path("set/scores.labels.jsonl").symlink_to("missing/labels.jsonl")
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("alert")).to_contain_text("Not saved: set/scores.labels.jsonl")
        assert lines_of() == []
        Path("set/scores.labels.jsonl").unlink()
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("status")).to_have_text("Saved A")
    assert lines_of("set/scores.labels.jsonl")[0]["note"] == "é" * 30_000


def test_a_server_that_hangs_is_named_and_saving_again_is_safe(open_page):
    release(["A"], rubric=RUBRIC)
    with serving("ana") as server:
        page = open_page(runs_at(server.links["ana"])["A"])
        page.evaluate(
            "() => { const wait = AbortSignal.timeout; AbortSignal.timeout = (ms) => wait.call(AbortSignal, ms / 4); }"
        )
        server.send_signal(signal.SIGSTOP)
        page.keyboard.type("1\n")
        expect(page.get_by_role("alert")).to_contain_text("the server has not answered")
        server.send_signal(signal.SIGCONT)
        fetch(server.links["ana"])
        save(page)
    assert [line["score"] for line in lines_of()] == [1]


def test_enter_saves_after_a_click_on_a_result_and_escape_leads_to_the_queue(open_page):
    release(rubric=RUBRIC)
    with serving("ana") as server:
        page = open_page(runs_at(server.links["ana"])["B"])
        page.locator("summary").first.click()
        with page.expect_navigation():
            page.keyboard.press("Escape")
        expect(page.locator(".rows a", has=page.get_by_text("B", exact=True))).to_be_focused()
        save(page)
        page.keyboard.type("2")
        page.locator("summary").first.click()
        save(page)
    assert [(line["case"], line["score"]) for line in lines_of()] == [("B", 2)]


def test_no_link_leads_to_a_dead_end(open_page):
    release(["A"], rubric=RUBRIC)
    with serving("ana", "ben") as server:
        ana, ben = (runs_at(server.links[name])["A"] for name in ("ana", "ben"))
        give(ana, 0), give(ben, 2)
        lead = open_page(runs_at(server.links["reconcile"])["A"])
        give(ana, 2)
        lead.keyboard.type("2")
        lead.get_by_label("Settled by").fill("dee")
        lead.keyboard.press("Enter")
        expect(lead.get_by_role("alert")).to_contain_text("the reviewers now agree")
        for address, heading in (
            (lead.url, "Nothing to settle here"),
            (ana.replace("/runs/", "/runs/0"), "This is not in the queue"),
            (ana.replace("/runs/", "/else/"), "This is not in the queue"),
        ):
            page = open_page(address)
            expect(page.locator("h1")).to_have_text(heading)
            page.get_by_role("link", name="Back to the queue").click()
            expect(page.locator("h1")).to_have_text(re.compile("Nothing to reconcile|You have reviewed every run"))
        expect(open_page(ana + "x").locator("main")).to_contain_text("Open the one that it printed last")


def test_nothing_is_cut_off_on_a_phone(open_page):
    release(["A-case-with-quite-a-long-name-of-its-own", "B"])
    with serving("Anastasia-Konstantinopoulou", options=("set", *SYSTEMS)) as server:
        page = open_page(server.links["Anastasia-Konstantinopoulou"], viewport={"width": 390, "height": 800})
        page.locator(".rows a", has_text="long-name").first.click()
        expect(page.locator("form")).to_be_visible()
        save(page, "222g")
        assert cut_off(page) == []
        page.get_by_role("link", name="Queue").click()
        expect(page.locator(".rows")).to_contain_text("2 2 2 good")
        assert cut_off(page) == []
