"""What the build derives around the essays, read from the sample site's files."""

import csv
import gzip
import html
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

ATOM = "{http://www.w3.org/2005/Atom}"


def part(text, start, end):
    return text.partition(start)[2].partition(end)[0]


def test_every_link_leads_to_a_file_and_an_anchor(sample):
    for page in (sample.root / "site").rglob("*.html"):
        for address in re.findall(r'(?:href|src)="(?!https:|data:)([^"]*)"', page.read_text()):
            path, _, anchor = map(unquote, html.unescape(address).partition("#"))
            target = page.parent / path if path else page
            assert target.is_file(), (page.name, address)
            assert not anchor or f'id="{anchor}"' in target.read_text(), (page.name, address)


def test_the_index_follows_series_and_order_and_leaves_out_drafts(sample):
    titles = re.findall(r"\b(Halving|Thirds|Doubling|Unfinished)\b", sample.text("index"))
    assert titles == ["Halving", "Thirds", "Doubling"]
    assert not (sample.root / "site/unfinished.html").exists()


def test_an_essay_knows_its_neighbours(sample):
    first, second = sample.text("halving"), sample.text("a-third")
    assert "Decay, 1 of 2 · 2026-01-31 · 1 min · 1 figure" in first
    assert "Thirds" in part(first, "Where this goes next", "On the same objects")
    assert "Doubling" in part(first, "On the same objects", "More on")
    assert "Read first: Halving" in second
    assert "Doubling" in part(second, "Where this goes next", "More on")
    assert "On the same objects" not in second
    assert "Thirds" not in sample.text("objects/the-steps")


def test_an_essay_ends_with_what_it_checked_and_refused(sample):
    ending = part(sample.text("halving"), "What this page checked", "References")
    assert "Checked well under a half halves.final < 0.25 True" in ending
    assert "Refused Nothing is left final == 0 False" in ending


def test_the_gallery_has_every_experiment_once(sample):
    assert re.findall(r'href="experiments/(\w+)', sample.read("site/gallery.html")) == ["halves", "unshown"]


def test_the_feed_sitemap_and_previews_carry_the_address(sample):
    entries = ElementTree.parse(sample.root / "site/feed.xml").findall(f"{ATOM}entry")
    assert [entry.findtext(f"{ATOM}title") for entry in entries] == ["Thirds", "Halving", "Doubling"]
    assert entries[1].findtext(f"{ATOM}summary") == "What “half” does, again & again."
    places = [url[0].text for url in ElementTree.parse(sample.root / "site/sitemap.xml").getroot()]
    assert "https://example.org/notes/experiments/halves.html" in places
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', sample.read("site/halving.html")))
    assert html.unescape(tags["description"]) == "What “half” does, again & again."
    assert (tags["url"], tags["type"]) == ("https://example.org/notes/halving.html", "article")


def test_the_search_index_holds_words_and_captions_but_no_tex_or_drawing(sample):
    pytest.importorskip("pagefind_bin")
    fragments = (sample.root / "site/pagefind/fragment").iterdir()
    indexed = "".join(gzip.decompress(path.read_bytes()).decode() for path in fragments)
    assert "well under a half. Each step halves it." in indexed
    assert "After 3 steps, 0.125 is left." in indexed
    assert ">step</text>" in sample.read("site/halving.html")
    assert not re.search(r"varrho|10⁰|\bstep\.? Fig", indexed)


def test_pagefind_runs_only_when_a_page_changes(decay, monkeypatch):
    pytest.importorskip("pagefind_bin")
    before = decay.snapshot("site")
    decay.edit("templates/essays/essay.md", "is left", "remains")
    decay.build()
    assert decay.snapshot("site").keys() != before.keys()
    decay.edit("templates/essays/essay.md", "remains", "is left")
    decay.build()
    assert decay.snapshot("site") == before
    monkeypatch.delattr("figwright.pages.site.search._index")
    decay.build()


def test_without_pagefind_there_is_no_search_box(decay, monkeypatch):
    monkeypatch.setattr("figwright.pages.site.assembly.can_search", lambda: False)
    decay.build()
    assert 'type="search"' not in decay.read("site/essay.html")
    assert not (decay.root / "site/pagefind").exists()


def test_a_spreadsheet_gets_numbers_and_no_formula(project):
    project.kind("given", '{"=name": ["=1+1", "@x", "plain"], "grid": [[1, -2.5]]}')
    project.declare("one: {kind: given}")
    project.build()
    with open(project.root / "site/figures/one/results.csv", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1:] == [
            ["'=name", "0", "'=1+1"],
            ["'=name", "1", "'@x"],
            ["'=name", "2", "plain"],
            ["grid", "0 0", "1"],
            ["grid", "0 1", "-2.5"],
        ]


def test_templates_override_the_theme_by_name(decay):
    decay.write("config.yaml", "title: A test\nurl: https://example.org\n")
    decay.write("templates/style.css", "body { color: teal }")
    decay.write("templates/static/preview.png", b"a picture")
    decay.write("templates/base.html", '{% extends "theme/base.html" %}{% block footer %}Mine{% endblock %}')
    assert decay.build() == ([], [])
    assert decay.read("site/style.css") == "body { color: teal }"
    assert decay.text("experiments/halves").endswith("Mine")
    assert 'og:image" content="https://example.org/static/preview.png"' in decay.read("site/essay.html")


def test_whatever_is_static_is_copied_and_can_be_linked(decay):
    for name in ("demo.html", "notes.md"):
        decay.write(f"templates/static/{name}", "{{ as it is }}")
    decay.essay("[A demonstration](static/demo.html)")
    decay.build()
    assert decay.read("site/static/demo.html") == decay.read("site/static/notes.md") == "{{ as it is }}"


def test_a_layout_includes_only_what_would_make_its_pages_again(decay):
    decay.write("templates/index.html", 'Ours\n{% include "logo.svg" %}')
    decay.write("templates/logo.svg", "first")
    assert decay.refused().startswith("templates/index.html:2:1: this layout cannot be rendered: there is no")
    decay.edit("templates/index.html", "logo.svg", "logo.svg.jinja")
    for logo in ("first", "second"):
        decay.write("templates/logo.svg.jinja", logo)
        decay.build()
        assert decay.text("index") == f"Ours {logo}"


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        (b"\n\xff", "not UTF-8"),
        ("a\n{% if %}", "Expected an expression"),
        ("a\n{{ sight }}", "'sight' is undefined"),
    ],
)
def test_a_mistake_in_a_layout_is_placed(decay, layout, said):
    decay.write("templates/index.html", layout)
    message = decay.refused()
    assert message.startswith("templates/index.html:2:1: ") and said in message
