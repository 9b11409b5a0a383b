from support.pages import text_of

from remit.checks.catalogue import CATALOGUE
from remit.checks.registry import CHECK_OF_CODE


def test_the_table_of_codes_is_up_to_date():
    rows = [line.split("|")[1:-1] for line in text_of("docs/checks.md#codes").splitlines() if line.startswith("| `")]
    assert [(code.strip(" `"), check.strip(" `"), summary.strip()) for code, check, summary in rows] == [
        (code, CHECK_OF_CODE.get(code, ""), entry.summary) for code, entry in CATALOGUE.items()
    ]
