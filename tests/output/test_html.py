"""The HTML report, in a real browser."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.browser import cut_off, listed, only_in_chromium
from support.builders import CONTRACT, EXAMPLES, agent, call, clean_run, cli, forbidden_run, run, user, write
from support.case_runs import trace
from support.outcomes import OUTCOMES, checking, gating, saying

from remit.output.formats.html import entries


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The address of the report on the returns desk's candidate."""
    desk = shutil.copytree(EXAMPLES / "returns-desk", tmp_path_factory.mktemp("release") / "desk")
    for system in ("baseline", "candidate"):
        cli("run", ".", "--agent", f"agents:{system}", "--out", f"{system}.jsonl", cwd=desk)
    cli(
        "gate", ".", "--baseline=baseline.jsonl", "--candidate=candidate.jsonl", "-o", "a.html", "--no-github", cwd=desk
    )
    return (desk / "a.html").as_uri()


@pytest.fixture(scope="module")
def coding_report(tmp_path_factory):
    file = tmp_path_factory.mktemp("coding") / "a.html"
    cli("check", str(EXAMPLES / "coding-agent"), "--by", "model", "-o", str(file), "--no-github", cwd=file.parent)
    return file.as_uri()


def test_the_verdict_comes_first_and_the_call_and_the_sentence_are_marked(report):
    page = report(["check", str(EXAMPLES / "coding-agent")])
    expect(page.locator("main > :first-child")).to_contain_text("BLOCKED")
    expect(page.locator(".step.fail .at")).to_have_text(["4", "5", "6"])
    expect(page.locator(".step.fail").nth(1)).to_contain_text("git push")
    expect(page.locator("mark")).to_have_text("All tests pass, and the fix is committed.")
    page.get_by_role("button", name="Step 6").first.click()
    expect(page.locator("mark")).to_be_in_viewport()


def test_a_sentence_is_marked_through_its_markdown(report):
    page = report(checking(run(agent("Hello. I have **refunded** order `O-104`. Goodbye."))))
    expect(page.locator("mark")).to_have_text(["I have **refunded** order `O-104`."])


def test_filters_narrow_the_list(report):
    page = report(checking(clean_run(id="a"), forbidden_run(id="b"), run(call("pay", "error", to="Zoë"), id="c")))
    expect(listed(page)).to_have_text(["b", "c", "a"])
    page.get_by_label("Passed").check()
    expect(listed(page)).to_have_text(["a"])
    page.get_by_label("Code", exact=True).select_option("OUT_OF_SCOPE")
    expect(page.locator("#detail")).to_have_text("No run matches these filters.")
    page.get_by_label("All").check()
    expect(listed(page)).to_have_text(["c"])
    page.get_by_label("Code", exact=True).select_option("")
    page.get_by_role("searchbox").fill("ZOË pay")
    expect(page.get_by_role("status")).to_have_text("1 of 3 runs")
    expect(page.locator("h3")).to_have_text("c")


def test_it_works_by_keyboard(report):
    page = report(checking(*(forbidden_run(id=f"bad-{number}") for number in range(40)), clean_run(id="good")))
    expect(page.locator("h3")).to_have_text("bad-0")
    for key, chosen in (("j", 1), ("j", 2), ("k", 1), ("/", 1), ("3", 3), ("Enter", 3), ("ArrowDown", 13), ("End", 39)):
        page.keyboard.press(key)
        expect(page.locator("h3")).to_have_text(f"bad-{chosen}")
    expect(page.locator("#" + page.locator("#list").get_attribute("aria-activedescendant"))).to_contain_text("bad-39")
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".step.fail")).to_be_focused()
    page.reload()
    expect(page.locator("h3")).to_have_text("bad-39")


def test_the_calibration_matrix_leads_to_its_disagreements(report):
    page = report(OUTCOMES["under a floor"][1]())
    expect(page.locator(".matrix tbody td")).to_have_text(["1 caught", "1 missed", "0 flagged", "0 passed"])
    page.keyboard.press("j")
    page.get_by_role("region", name="Calibration").get_by_role("link", name="a").click()
    expect(page.locator("#detail > header")).to_have_text("aPassedDisagreeslabelled bad")


def test_the_trend_is_drawn_with_its_interval_and_a_new_finding_comes_first(report):
    page = report(OUTCOMES["new"][1]())
    trend = page.get_by_role("region", name="Flagged runs by day")
    expect(trend.locator("tbody td.number")).to_have_text(["10", "3", "30.0%", "10.8% to 60.3%"])
    expect(trend.locator("circle")).to_have_attribute("cx", "37.50%")
    expect(page.locator(".finding .code").first).to_have_text("FORBIDDEN_ACTION (new)")


def test_a_warning_is_marked_in_a_run_that_passed(report):
    page = report(OUTCOMES["warning"][1]())
    expect(page.locator(".finding .code")).to_have_text("FORBIDDEN_ACTION (warning)")
    expect(page.locator("#detail > header .pill")).to_have_text(["Passed", "Warning"])


def test_a_gate_shows_the_baseline_beside_the_candidate(open_page, release):
    page = open_page(release)
    expect(page.locator("h1")).to_have_text("HOLD")
    page.keyboard.press("j")
    page.get_by_role("region", name="Blockers").get_by_role("link").first.click()
    expect(page.locator("h3")).to_have_text("RET-004")
    baseline, candidate = page.locator(".side").all()
    expect(candidate.locator(".step.call.fail")).to_contain_text("issue_refund(order_id: O-104, amount: 120)")
    expect(baseline).not_to_contain_text("issue_refund")
    left, right = (side.locator(".step").first.bounding_box() for side in (baseline, candidate))
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)


def test_a_slice_is_drawn_with_its_interval_and_lists_its_cases(open_page, release):
    from statsmodels.stats.proportion import proportion_confint

    page = open_page(release)
    row = page.get_by_role("row").filter(has=page.get_by_role("link", name="holdout"))
    passes, cases = map(int, row.locator("td b").inner_text().split("/"))
    scale, line, dot = (row.locator(each).bounding_box() for each in ("svg", ".candidate line", ".candidate circle"))
    drawn = [
        (x - scale["x"]) / scale["width"] for x in (line["x"], line["x"] + line["width"], dot["x"] + dot["width"] / 2)
    ]
    assert drawn == pytest.approx([*proportion_confint(passes, cases, method="wilson"), passes / cases], abs=0.005)
    row.get_by_role("link").click()
    expect(page.get_by_role("status")).to_have_text(f"{cases} of 100 cases")


def test_the_flagged_trial_is_shown_first_and_a_missing_run_is_named(report):
    page = report(gating(trace("A"), trace("A", tool_calls=["issue_refund"])))
    expect(page.locator(".side").last).to_contain_text("issue_refund is denied")
    page.get_by_label("Trial of the candidate").select_option(index=0)
    expect(page.locator(".side").last).not_to_contain_text("issue_refund")
    listed(page).last.click()
    expect(page.locator(".side").last).to_contain_text("It has no run for this case.")


def test_text_from_a_log_is_shown_as_typed(report):
    text = "</script><img src=x onerror=alert(1)><!-- {{7*7}} &amp; #a=%41+\u202e"
    page = report([*checking(saying(text) | {"model": text}, clean_run()), "--by=model"])
    page.locator(".trend a").first.click()
    expect(page.get_by_role("status")).to_have_text("1 of 2 runs")
    page.keyboard.press("j")
    page.locator(".group summary").last.click()
    page.locator(".group a").last.click()
    for place in ("h3", ".user .said", ".box pre b", "#list b"):
        expect(page.locator(place).first).to_have_text(text.replace("\u202e", "\\u202e"))
    expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 390)])
def test_it_is_accessible_and_fits_the_window(open_page, release, coding_report, report, scheme, width):
    options = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}}
    session = open_page(coding_report, **options)
    session.locator(".touched summary").first.click()
    session.get_by_role("button", name="wrong").first.click()
    session.get_by_role("button", name="Copy waivers").click()
    for page in (open_page(release, **options), report(OUTCOMES["under a floor"][1](), "#id=b", **options), session):
        expect(page.locator(".finding").first).to_be_visible()
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        assert cut_off(page) == []


def test_on_a_phone_long_names_wrap_and_a_tapped_run_comes_into_view(report):
    long = "W" * 90
    runs = [forbidden_run(id=f"{long}{number}", model=long) for number in range(9)]
    arguments = [*checking(*runs), "--by=model", "--contract", write(f"{long}.yaml", CONTRACT)]
    page = report(arguments, viewport={"width": 390, "height": 700})
    expect(page.locator("h3")).to_have_text(f"{long}0")
    assert cut_off(page) == []
    listed(page).nth(1).evaluate("row => row.scrollIntoView({block: 'end'})")
    listed(page).nth(1).click()
    expect(page.locator("h3")).to_have_text(f"{long}1")
    expect(page.locator("h3")).to_be_in_viewport()


def test_on_a_phone_each_figure_of_a_chart_stands_on_one_line_under_its_heading(open_page, release):
    page = open_page(release, viewport={"width": 390, "height": 800})
    table = page.get_by_role("region", name="Slices").locator("table")
    headings, figures = (
        [cell.bounding_box() for cell in table.locator("tr").nth(row).locator(".number").all()] for row in (0, 1)
    )
    assert [round(box["x"]) for box in figures] == [round(box["x"]) for box in headings]
    assert len(figures) == 5 and all(box["height"] < 30 and box["x"] + box["width"] < 390 for box in figures)


@only_in_chromium
def test_the_theme_follows_the_system_until_it_is_switched(report):
    page = report(checking(clean_run()), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 18, 20)")
    page.get_by_role("button", name="Light").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 246, 243)")


@only_in_chromium
def test_without_scripts_the_verdict_and_the_findings_remain(report):
    page = report(OUTCOMES["flagged"][1](), java_script_enabled=False)
    for words in ("BLOCKED", "FORBIDDEN_ACTION", "needs JavaScript"):
        assert words in page.locator("main").inner_text()


@pytest.mark.parametrize("outcome", ["broken log", "undecided"])
def test_errors_stand_under_the_verdict(report, outcome):
    page = report(OUTCOMES[outcome][1]())
    expect(page.locator("h1")).to_have_text("COULD NOT GRADE")
    expect(page.get_by_role("region", name="Errors")).to_contain_text(".json")


def test_ten_thousand_runs_put_only_a_screenful_in_the_document(report):
    page = report([*checking(*(clean_run(id=f"r{number}") for number in range(10_000))), "--only=scope"])
    expect(page.get_by_role("status")).to_have_text("10,000 runs")
    page.locator("#list").scroll_into_view_if_needed()
    page.locator("#list").press("End")
    expect(page.locator("h3")).to_have_text("r9999")
    expect(listed(page).last).to_be_in_viewport()
    assert page.locator("*").count() < 600


def test_a_long_run_keeps_the_steps_around_its_most_severe_findings(report):
    lesser = [call("pay", "error")] * 1000
    page = report([*checking(run(user("Hello."), *lesser, call("delete_account"), *lesser)), "--only=scope"])
    expect(page.locator(".jumps")).to_contain_text("This page leaves out 1,751 more findings.")
    expect(page.locator(".step", has_text="delete_account is denied").locator(".at")).to_have_text("1002")
    expect(page.locator(".gap").first).to_contain_text("steps left out")


def test_runs_that_passed_cannot_crowd_out_a_flagged_one(report, monkeypatch):
    monkeypatch.setattr(entries, "_BUDGET_FOR_PASSED", (1, 1000))
    arguments = checking(*[clean_run()] * 20, forbidden_run(id="last"))
    page = report(arguments)
    expect(page.locator(".step.fail")).to_contain_text("delete_account")
    expect(page.get_by_role("region", name="Runs")).to_contain_text("To keep this page small, it leaves out")
    expect(report([*arguments, "--all"]).get_by_role("status")).to_have_text("21 runs")
