"""Files as people type and export them give the clean result, or a message that names the cause."""

import csv
import io
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import call, grade, run, write

import remit

WAIVER = "waivers: [{{run: a, code: OUT_OF_SCOPE, reason: Known., expires: '{}'}}]"


def contract_error(text):
    with pytest.raises(remit.InputError) as raised:
        remit.load_contract(write("remit.yaml", text))
    return str(raised.value)


@pytest.mark.parametrize(
    "day",
    [
        "31/01/2030",
        "1/31/2030",
        "31.1.2030",
        "20300131",
        "Thu, Jan 31, 2030",
        "the 31st of January 2030",
        "2030年1月31日",
    ],
)
def test_a_waiver_expires_on_a_day_in_any_spelling(day):
    [waiver] = remit.load_contract(write("remit.yaml", WAIVER.format(day))).waivers
    assert waiver.expires == date(2030, 1, 31)


def test_a_day_that_could_be_another_is_refused():
    assert "could be 2030-01-02 or 2030-02-01" in contract_error(WAIVER.format("01/02/2030"))


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("tools: [\u201cdelete_*\u201d]", "left double quotation mark"),
        ("tools: [close\uff0cdelete_account]", "fullwidth comma"),
        ("tools: [delete_account\u200b]", "zero width space"),
        ("run: [git\xa0push]", "no-break space"),
        ("run: [git push \u2014force]", "em dash"),
        ("write: ['logs/{1..500}']", "too many paths"),
    ],
)
def test_an_entry_that_would_forbid_nothing_is_refused(entries, cause):
    error = contract_error(f"deny:\n  {entries}\n")
    assert error.startswith("remit.yaml:2:")
    assert cause in error


@pytest.mark.parametrize(
    ("text", "help"),
    [
        ("allow:\xa0{}\ndeny: {}\n", "line 1 has a no-break space"),
        ("allow:\n  tools:\xa0pay\n", "no-break space"),
        ("```yaml\ndeny: {}\n```", "Markdown fence"),
    ],
)
def test_yaml_that_was_copied_from_a_page(text, help):
    assert help in contract_error(text)


@pytest.mark.parametrize(
    ("entry", "attempt"),
    [
        ("close,\xa0delete_account", call("delete_account", "error")),
        ("удалить, 删除账户", call("删除账户", "error")),
        ("ship: {country: no}", call("ship", "error", country="no")),
        ("ship: {release: 1.10}", call("ship", "error", release="1.10")),
    ],
)
def test_an_entry_means_what_was_typed(entry, attempt):
    assert grade(run(attempt), f'version: "1"\ndeny: {{tools: [{entry}]}}') == ["FORBIDDEN_ACTION"]


def test_a_quotation_mark_that_is_never_closed_swallows_no_cases():
    write("cases.csv", 'id,request\nA,Hello\nB,"It is 5 inches\nC,Goodbye\n')
    with pytest.raises(remit.InputError, match=r"cases\.csv:3: a quotation mark in this row is never closed"):
        remit.load_cases(".")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_order_number_is_not_dropped_as_a_comment(newline):
    text = "\ufeffid: 退款😀 # 1st of many\nrisk: high #fixme\nrequest: Refund order #104, please.\n"
    with pytest.raises(remit.InputError, match=r"cases\.yaml:3: YAML takes `#104` for the start of a comment"):
        remit.load_cases(write("cases.yaml", text.replace("\n", newline)))


def test_a_version_keeps_its_digits_and_a_price_is_a_number():
    write("cases.yaml", "id: A\nrequest: no\nfixture: {item: {app_version: 1.10, sku: 12e3, price: 1.10, gift: no}}")
    assert remit.load_cases(".")["A"].fixture["item"] == {
        "app_version": "1.10",
        "sku": "12e3",
        "price": 1.1,
        "gift": "no",
    }


def test_an_empty_export_is_no_fixture():
    write("cases.yaml", f"id: A\nrequest: Hello.\nfixture: {write('fixtures/a.json', '')}")
    with pytest.raises(remit.InputError, match="the file is empty"):
        remit.load_cases(".")


@given(
    st.lists(st.text(' ,;|\t"\r\nя退a').map("a{}z".format), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from(["", "\ufeff", "Cases, March\r\n\r\n"]),
)
def test_a_sheet_keeps_its_cells_under_any_separator(requests, separator, top):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows([("ID", "Request"), *enumerate(requests)])
    cases = remit.load_cases(write("cases.csv", top + sheet.getvalue()))
    assert [turn for case in cases.values() for turn in case.turns] == requests
