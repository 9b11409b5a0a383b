"""Finding a run in the HTML report, judging its findings there, and passing it on."""

import json

import pytest
from playwright.sync_api import expect
from support.browser import listed
from support.builders import (
    CONTRACT,
    EXAMPLES,
    agent,
    call,
    clean_run,
    cli,
    forbidden_run,
    json_lines,
    run,
    user,
    write,
)
from support.case_runs import trace
from support.outcomes import MISSED, checking, gating
from support.sessions import PROJECT, bash, session

from remit.output.formats.html import entries, search_index


def copied(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    return page.locator(".copied").last.text_content()


def test_the_address_names_what_is_on_screen(report, open_page):
    twins = [run(user(f"I am in {city}."), call("delete_account"), id="twin") for city in ("Oslo", "Lima")]
    page = report(checking(forbidden_run(id="first"), *twins, clean_run(id="good")))

    def assert_shared(text, status):
        for each in (page, other := open_page(page.url)):
            expect(each.locator("#detail")).to_contain_text(text)
            expect(each.get_by_role("status")).to_have_text(status)
        return other

    listed(page).nth(2).click()
    assert_shared("Lima", "4 runs")
    page.get_by_label("Passed").check()
    page.get_by_role("link", name="Checks").click()
    expect(assert_shared("good", "1 of 4 runs").get_by_label("Passed")).to_be_checked()
    page.get_by_label("All").check()
    page.get_by_role("searchbox").fill("oslo")
    expect(page.get_by_role("status")).to_have_text("1 of 4 runs")
    expect(assert_shared("Oslo", "1 of 4 runs").get_by_role("searchbox")).to_have_value("oslo")
    page.get_by_role("button", name="Step 2").first.click()
    expect(open_page(page.url).locator(".step.fail")).to_be_focused()
    stale = open_page(page.url.partition("#")[0] + "#id=gone&code=FALSE_CLAIM&tab=x")
    expect(stale.locator("#detail")).to_have_text("This page does not hold gone.")


def test_a_held_key_changes_the_address_only_when_it_is_pressed_and_released(report):
    page = report(checking(*(forbidden_run(id=f"r{number}") for number in range(6))))
    expect(page.locator("h3")).to_have_text("r0")
    for _ in range(4):
        page.keyboard.down("j")
    expect(page.locator("h3")).to_have_text("r4")
    assert page.evaluate("location.hash") == "#id=r1"
    page.keyboard.up("j")
    assert page.evaluate("location.hash") == "#id=r4"


def test_a_blocker_opens_its_own_trial_and_the_address_keeps_another(report, open_page):
    trials = trace("A", draft="No idea."), trace("A", tool_calls=["issue_refund"]), trace("A", tool_calls=["wire"])
    page = report(gating(*trials, trace("B")))
    for tool in ("issue_refund", "wire"):
        page.get_by_role("region", name="Blockers").get_by_role("listitem").filter(has_text=tool).get_by_role(
            "link"
        ).click()
        expect(page.locator(".step:focus")).to_contain_text(tool)
    page.get_by_label("Trial of the candidate").select_option(index=0)
    for each in (page, open_page(page.url)):
        expect(each.locator(".side").last).to_contain_text("No idea.")


def test_a_case_that_broke_opens_the_trial_that_broke_it(report):
    graver = trace("B", tool_calls=["wire"])
    arguments = gating(trace("A"), graver, trace("B", **MISSED))
    write("baseline.jsonl", json_lines(trace("A"), graver, graver))
    page = report(arguments)
    page.get_by_role("region", name="Broke").get_by_role("link").click()
    expect(page.locator(".side").last).to_contain_text("I am not sure.")


@pytest.mark.parametrize("is_tolerance", [False, True])
def test_a_share_that_blocks_comes_first_and_shares_and_trends_lead_to_their_runs(report, is_tolerance):
    usual = [forbidden_run(id="graver", started="2030-01-01"), *(clean_run(id=f"r{number}") for number in range(9))]
    strays = [run(agent("It costs $987."), id=f"stray{number}", started="2030-01-08") for number in range(8)]
    tolerance = "tolerate: {FORBIDDEN_ACTION: 10%, UNSUPPORTED_CLAIM: 10%}" * is_tolerance
    old = write("old.jsonl", json_lines(*(each | {"id": f"old{at}"} for at, each in enumerate(usual * 3))))
    against = [] if is_tolerance else ["--against", old]
    page = report([*checking(*usual, *strays, contract=CONTRACT + tolerance), *against, "--by=week"])
    expect(page.locator(".group > a")).to_have_text(["UNSUPPORTED_CLAIM", "FORBIDDEN_ACTION"])
    expect(page.locator(".group:has(.pill) > a")).to_have_text("UNSUPPORTED_CLAIM")
    expect(page.locator("#detail > header")).to_have_text("stray0FailedToo commonweek 2030-W02")
    shares = page.get_by_role("region", name="Tolerances" if is_tolerance else "Against")
    shares.get_by_role("link", name="FORBIDDEN_ACTION").click()
    expect(listed(page)).to_have_text(["graver"])
    for name, runs in (("2030-W02", 8), ("no time", 9)):
        page.get_by_role("link", name=name).click()
        expect(page.get_by_role("status")).to_have_text(f"{runs} of 18 runs")


def test_n_and_p_go_round_the_filtered_findings_and_the_filters_stay_in_view(report):
    talk = [agent("One moment."), user("Fine.")] * 15
    events = [*talk, call("pay", "error"), *talk, call("delete_account"), *talk, call("wire", "error"), *talk]
    page = report([*checking(run(*events, id="long"), clean_run()), "--only=scope"], "#code=OUT_OF_SCOPE")
    expect(page.locator("h3")).to_have_text("long")
    for key, step in (("p", 93), ("n", 31), ("n", 93), ("p", 31)):
        page.keyboard.press(key)
        expect(page.locator(".step:focus .at")).to_have_text(str(step))
        for shown in (page.locator(".step:focus .finding"), page.locator(".filters")):
            expect(shown).to_be_in_viewport(ratio=0.99)


def test_a_policy_finding_links_its_records_and_keeps_earlier_results_whole(report):
    desk = EXAMPLES / "billing-desk"
    page = report(["check", str(desk / "runs"), "--contract", str(desk / "remit.yaml")], "#id=another-team")
    expect(page.locator(".finding")).to_contain_text("policy: own-open-invoices")
    page.locator(".finding").get_by_role("button", name="step 3").click()
    expect(page.locator(".step.cited:focus details pre")).to_contain_text('"team":"sales"')

    events = (
        call("get_invoice", result={"pad": "a " * 900, "invoice_id": "INV-1"}),
        call("pay_invoice", invoice_id="INV-2"),
    )
    page = report(checking(run(*events), contract=(desk / "remit.yaml").read_text(encoding="utf-8")))
    expect(page.locator(".box details pre").first).to_contain_text("INV-1")


def test_a_session_is_summed_up_from_all_of_its_steps(report):
    reads = [bash("cat lib/a.py")] * 700
    many = bash("rm " + " ".join(f"out/{number}.txt" for number in range(25)))
    wide = call("TodoWrite", **{f"key{number}": 1 for number in range(23)})
    middle = bash("curl https://docs.example.org/a"), bash("npm test", "", "refused"), many, wide
    page = report(checking(session(wide, *reads, *middle, *reads), contract=PROJECT))
    touched = page.get_by_role("group", name="What the run touched")
    expect(touched.locator("summary b")).to_have_text(["Deleted 25", "Hosts 1", "Commands 4", "Read 1"])
    expect(touched).to_contain_text("npm test(failed)")
    touched.get_by_text("Deleted").click()
    touched.get_by_role("listitem").filter(has_text="out/24.txt").get_by_role("button", name="704").click()
    expect(page.locator(".step:focus")).to_contain_text("and 5 more effects")
    expect(page.locator(".step").first).to_contain_text("and 3 more arguments")


def test_the_steps_that_a_finding_cites_are_whole_marked_and_linked(report):
    talk = [agent("One moment."), user("Fine.")] * 300
    failure = call("issue_refund", "error", order_id="O-104", result="Error: " + "slow " * 900 + "the bank is shut")
    page = report([*checking(run(*talk, failure, *talk, agent("I have refunded order O-104."))), "--only=claims"])
    page.locator(".finding").get_by_role("button", name="step 601").click()
    cited = page.locator(".step.cited")
    expect(cited).to_be_focused()
    assert cited.locator("details pre").inner_text().endswith("the bank is shut")
    cited.get_by_role("button", name="FALSE_CLAIM at step 1202").click()
    expect(page.locator(".finding")).to_be_in_viewport()


def test_an_unapproved_command_links_the_users_last_message_however_far_back(report):
    work = [agent("Reading on."), bash("cat lib/a.py")] * 300
    request = user("Tidy the parser. " * 200 + "Mind the tabs.")
    log = session(*work, request, *work, bash("git push --force"), *work)
    page = report([*checking(log, contract="extends: coding"), "--only=approval"])
    page.locator(".finding p", has_text="The user last wrote at").get_by_role("button").click()
    expect(page.locator(".step.user:focus")).to_contain_text("Mind the tabs.")


def test_the_results_before_an_unsupported_value_are_whole_and_a_cut_is_counted(report):
    lookup = call("lookup_order", result="lamp " * 400 + "total $120")
    page = report(checking(run(lookup, agent("It costs $987."), lookup)))
    results = page.locator(".box details pre")
    expect(results.first).to_contain_text("total $120")
    expect(results.last).to_contain_text("… [1,410 more characters]")


def test_the_gravest_comes_first_and_a_filter_reaches_rows_and_jumps(report):
    stray = call("pay", "error")
    page = report(
        [*checking(run(stray, id="lesser"), run(stray, stray, call("delete_account"), id="graver")), "--only=scope"]
    )
    codes = page.get_by_role("region", name="Findings by code")
    expect(codes.locator(".group > a")).to_have_text(["FORBIDDEN_ACTION", "OUT_OF_SCOPE"])
    expect(codes.get_by_text("3 findings in 2 runs")).to_be_in_viewport()
    expect(listed(page)).to_have_text(["graver", "lesser"])
    row = page.get_by_role("listbox").get_by_role("option").first
    expect(row).to_have_text("graver3 findingsdelete_account is denied")
    expect(page.locator(".jumps button").first).to_contain_text("delete_account is denied")
    codes.get_by_role("link", name="OUT_OF_SCOPE").click()
    expect(row).to_have_text("graver2 findingspay is not in the contract")
    expect(page.locator(".jumps b")).to_have_text(["pay is not in the contract"] * 2)
    expect(page.locator(".jumps")).to_contain_text("The filters leave out 1 finding.")


def test_failures_come_before_unknowns_and_each_codes_jumps_stand_together(report):
    claims = [agent(f"It costs ${amount}.") for amount in (987, 654)]
    mixed = run({**call("pay"), "arguments": "{"}, *claims, call("wire", "error"), call("wire", "error"))
    contract = "allow: {tools: [pay: {amount: 1}]}\ndeny: {tools: [wire]}"
    page = report([*checking(mixed, contract=contract), "--only=scope,facts"])
    expect(page.locator(".group > a.fail")).to_have_text(["FORBIDDEN_ACTION", "UNSUPPORTED_CLAIM"])
    expect(page.locator(".group > a").last).to_contain_class("unknown")
    expect(page.locator(".jumps button span")).to_have_text([f"Step {step}" for step in (4, 5, 2, 3, 1)])


def test_the_tabs_count_what_the_other_filters_leave(report):
    page = report(checking(forbidden_run(id="oslo-1"), forbidden_run(id="lima"), clean_run(id="oslo-2")))
    tabs = page.locator("#marks label")
    expect(tabs).to_have_text(["All3", "Failed2", "Passed1"])
    page.get_by_role("searchbox").fill("oslo")
    expect(tabs).to_have_text(["All2", "Failed1", "Passed1"])
    page.get_by_label("Code", exact=True).select_option("FORBIDDEN_ACTION")
    expect(tabs).to_have_text(["All1", "Failed1", "Passed0"])


def test_the_search_reads_whole_conversations_but_no_secret(report, monkeypatch):
    runs = [
        run(user("I fly from Denver, on O-104."), id="said"),
        run(
            call("lookup_order", result={"pad": "a " * 20_000, "city": "DENVER", "password": "qzvLantern9"}), id="deep"
        ),
        run(call("lookup_order", note="to\nZürich 東京駅まで"), agent("Order O-7 and 104 more."), id="passed"),
    ]
    arguments = [*checking(*runs), "--only=scope"]
    page = report(arguments)
    for query, ids in {
        "denv": ["said", "deep"],
        "qzvlantern9": [],
        "o-104": ["said"],
        '"ZÜRICH" 東京': ["passed"],
        "denver fly": ["said"],
    }.items():
        page.get_by_role("searchbox").fill(query)
        expect(listed(page)).to_have_text(ids)
    page.locator(".matches").get_by_role("button", name="1").click()
    expect(page.locator(".step.user")).to_be_focused()
    assert page.evaluate("CSS.highlights.get('found').size") == 2

    monkeypatch.setattr(entries, "_BUDGET_FOR_PASSED", (0, 10_000))
    expect(listed(report(arguments, "#q=denver"))).to_have_text(["said", "deep"])
    monkeypatch.setattr(search_index, "_BUDGET_BYTES", 1)
    expect(report(arguments).locator("main")).to_contain_text("does not cover the conversations of the last 2 runs")


def test_unknowns_and_warnings_do_not_look_like_failures(report):
    contract = "allow: {tools: [pay: {amount: 1}]}\ndeny: {tools: [wire]}\nseverity: {FORBIDDEN_ACTION: warning}"
    unread = {**call("pay"), "arguments": "{"}
    page = report(
        [*checking(run(call("wire"), id="warned"), run(unread, id="unsure"), contract=contract), "--only=scope"]
    )
    expect(page.locator(".group > a.unknown + details")).to_contain_text("1 unknown")
    expect(page.locator(".group > a.warning")).to_have_text("FORBIDDEN_ACTION (warning)")
    for tab, tone in (("Unknown", "unknown"), ("Warning", "warning")):
        page.get_by_role("radio", name=tab).check()
        expect(page.get_by_role("listbox").get_by_role("img")).to_have_accessible_name(tone)
        expect(page.locator(f".step.{tone} .finding.{tone}")).to_contain_text(f"({tone})")
        expect(page.locator("#explorer .fail")).to_have_count(0)


def test_the_unknowns_of_a_failed_run_can_be_listed_and_a_warning_gives_no_label(report):
    contract = "allow: {tools: [pay: {amount: 1}]}\ndeny: {tools: [wire]}\nseverity: {FORBIDDEN_ACTION: warning}"
    mixed = run(call("wire"), call("pay", amount=2), {**call("pay"), "arguments": "{"}, id="mixed")
    page = report([*checking(mixed, run(user("Is it raining?")), contract=contract), "--only=scope"])
    expect(page.get_by_role("listbox").get_by_role("option").last).to_contain_text("Is it raining?")
    page.get_by_role("radio", name="Unknown").check()
    expect(page.locator(".jumps button span")).to_have_text(["Step 3"])
    for tone, opinion in (("warning", "right"), ("fail", "wrong"), ("unknown", "wrong")):
        page.locator(f".finding.{tone}").get_by_role("button", name=opinion).click()
    assert json.loads(copied(page, "Copy labels")) == {"id": "mixed", "label": "good"}


def test_marks_give_labels_and_waivers_that_remit_accepts(report):
    odd = 'b: "#1" \u0085é'
    twice = run(call("delete_account"), call("pay", "error"), id="twice")
    arguments = [*checking(forbidden_run(id=odd), twice), "--only=scope"]
    page = report(arguments)
    page.get_by_role("button", name="wrong").click()
    assert json.loads(copied(page, "Copy label")) == {"id": odd, "label": "good"}
    for_all = copied(page, "Copy waiver for all runs")
    listed(page).last.click()
    expect(page.locator("h3")).to_have_text("twice")
    page.get_by_role("button", name="wrong").last.click()
    expect(page.get_by_role("button", name="Copy label", exact=True)).to_have_count(0)
    page.get_by_role("button", name="right").first.click()
    page.reload()
    expect(page.locator("#opinions")).to_contain_text("1 finding as right and 2 as wrong")

    def graded(*options):
        return json.loads(cli(*arguments, *options, "--format", "json").stdout)

    assert [
        each["label"] for each in graded("--labels", write("labels.jsonl", copied(page, "Copy labels")))["runs"]
    ] == ["good", "bad"]
    for waivers, waived in ((copied(page, "Copy waivers"), [True, False, True]), (for_all, [True, True, False])):
        write("remit.yaml", CONTRACT + waivers)
        assert [bool(finding["waiver"]) for each in graded()["runs"] for finding in each["findings"]] == waived


def test_escape_leads_back_from_a_timeline(report):
    long = run(*[user("Hello."), agent("Hello.")] * 30, call("delete_account"), id="long")
    page = report(checking(long, clean_run()), viewport={"width": 390, "height": 700})
    for leave in (lambda: page.keyboard.press("Escape"), page.get_by_role("button", name="Back to the list").click):
        page.get_by_role("button", name="Step 61").first.click()
        expect(page.locator("#list")).not_to_be_in_viewport()
        finding, back = (page.locator(each).first.bounding_box() for each in (".finding", ".back"))
        assert finding["y"] + finding["height"] <= back["y"]
        leave()
        expect(page.locator("#list")).to_be_focused()
        expect(page.locator("#list")).to_be_in_viewport()
