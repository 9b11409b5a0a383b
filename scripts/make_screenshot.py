"""Writes docs/report.png: the HTML report on the returns desk's candidate. It needs `chromium` on PATH."""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
WIDTH, HEIGHT = 1200, 920

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    desk = shutil.copytree(ROOT / "examples" / "returns-desk", Path(folder) / "desk")
    for command in (
        "run . --agent agents:baseline --out baseline.jsonl",
        "run . --agent agents:candidate --out candidate.jsonl",
        "gate . --baseline baseline.jsonl --candidate candidate.jsonl --output report.html",
    ):
        subprocess.run([sys.executable, "-m", "remit", *command.split()], cwd=desk, stdout=subprocess.DEVNULL)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
    page.goto((desk / "report.html").as_uri())
    page.locator(".step").first.wait_for()
    explorer = page.locator("#explorer").bounding_box()
    clip = {"x": 0, "y": 0, "width": WIDTH, "height": explorer["y"] + explorer["height"] + 24}
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip, full_page=True))).convert("RGB")
    picture.quantize(255, Image.Quantize.MAXCOVERAGE).save(ROOT / "docs" / "report.png", optimize=True)
