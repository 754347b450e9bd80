"""No label overlaps another or is clipped, by the boxes that Chromium gives them in the real font."""

from base64 import b64encode
from pathlib import Path

import pytest
from charts.hard_cases import CASES, documented

from figwright.charts.export import render
from figwright.charts.lettering import FONT

FIGURES = Path(__file__).parents[2] / "figures"

FIND_FAULTS = """async figures => {
  await document.fonts.load("14px 'Source Sans 3'");
  const slack = 1.01, faults = [];  // Chromium rounds a box out to whole pixels
  for (const [name, source] of Object.entries(figures)) {
    document.body.innerHTML = source;
    const frame = document.querySelector("svg").getBoundingClientRect();
    const texts = [...document.querySelectorAll("text")];
    const labels = texts.map(text => [text.textContent, text.getBoundingClientRect()]);
    labels.forEach(([text, a], n) => {
      const out = [frame.left - a.left, a.right - frame.right, frame.top - a.top, a.bottom - frame.bottom];
      if (Math.max(...out) > slack) faults.push(`${name}: "${text}" is clipped`);
      for (const [other, b] of labels.slice(0, n)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > slack && down > slack) faults.push(`${name}: "${text}" overlaps "${other}"`);
      }
    });
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def faults_in(browser):
    font = f"data:font/otf;base64,{b64encode(FONT.read_bytes()).decode()}"
    with browser.new_page() as page:
        page.set_content(
            f"<head><style>@font-face{{font-family:'Source Sans 3';src:url({font})}}</style></head>"
        )
        yield lambda figures: page.evaluate(FIND_FAULTS, figures)


def test_the_check_sees_an_overlap_and_a_clipped_label(faults_in):
    labels = '<text y="20">one</text><text x="9" y="24">two</text><text x="90" y="60">three</text>'
    found = faults_in({"bad": f'<svg width="100" height="100">{labels}</svg>'})
    assert found == ['bad: "two" overlaps "one"', 'bad: "three" is clipped']


def test_committed_figures(faults_in):
    figures = {str(p.relative_to(FIGURES)): p.read_text() for p in FIGURES.rglob("*.svg")}
    faults = faults_in(figures)
    assert not faults, "\n".join(faults)


def test_hard_cases_and_the_manual(faults_in):
    draws = CASES | documented()
    faults = faults_in(
        {f"{name} at {w}": render(draw, w) for name, draw in draws.items() for w in (640, 340)}
    )
    assert not faults, "\n".join(faults)
