"""An author's text stays text in every format, and the page stands alone."""

import html
import re

import pytest
from markdown_it import MarkdownIt
from repositories import diffed, returning, start

AWKWARD = "<script>a</script> | *b* _c_ `d` [e](f) ~~g~~ $h$ &amp; @i #1 :smile: https://example.org"


@pytest.fixture
def awkward(project):
    """It is in the name of a result, in a value and in a caption."""
    old, new = (repr({AWKWARD: n, "text": f"{AWKWARD} {n}", "raw": f"\x1b[2J\n{n}"}) for n in (1, 2))
    return returning(project, old, new, "one: {kind: given, caption: 'Says {{ text }}, {{ raw }}'}")


def test_markdown_shows_markup_as_text(awkward):
    report = diffed(awkward, "--format", "markdown")
    page = MarkdownIt().enable(["table", "strikethrough"]).render(report)
    tags = {"h2", "h3", "p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", page)) == tags
    assert html.unescape(page).replace("\u2060", "").count(AWKWARD) == 5
    assert not re.search(r"@i|#1|:smile:|https://|(?<!\\)\$", report)


def test_the_page_shows_markup_as_text(awkward):
    page = diffed(awkward, "--format", "html")
    assert "<script" not in page
    assert html.unescape(re.sub(r"<[^>]*>", "", page)).count(AWKWARD) == 5


def test_the_terminal_is_sent_no_control_characters(awkward):
    assert f"+ Says {AWKWARD} 2, \\x1b[2J 2" in diffed(awkward)


def test_the_page_holds_both_figures_and_needs_no_other_file(decay):
    start(decay).edit("experiments/all.yaml", "steps: 3", "steps: 40")
    page = diffed(decay, "--format", "html")
    old, new = re.findall(r"<svg.*?</svg>", page, re.DOTALL)
    assert "halves in HEAD" in old and ">40<" not in old
    assert "halves in the working tree" in new and ">40<" in new
    assert "<del>3</del>" in page and "<ins>40</ins>" in page
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))
    assert all(
        link.startswith(("#", "data:")) for link in re.findall(r'(?:href="|src="|url\("?)(.{5})', page)
    )
