import runpy

from support.builders import ROOT


def test_the_page_of_codes_is_up_to_date(capsys):
    runpy.run_path(ROOT / "scripts/make_codes_page.py")
    assert capsys.readouterr().out == (ROOT / "docs/codes.md").read_text(encoding="utf-8")
