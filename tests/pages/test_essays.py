"""Captions and essays: what is computed, what is left as written, and what is refused."""

import re

import pytest

from figwright.pages.site import svg

HOSTILE = '<script>"*a*" & {{ 1 + 1 }} $x$</script>'


def test_a_value_added_to_a_caption_or_title_is_printed_with_no_rerun(decay):
    decay.edit(
        "experiments/all.yaml",
        "halves:",
        'halves:\n  title: Down to {{ final }}\n  caption: "From {{ values[0] }}."',
    )
    assert decay.build() == ([], [])
    assert "Fig. 1 From 1." in decay.text()
    assert 'role="img" aria-label="Down to 0.125"' in decay.read("site/essay.html")


@pytest.mark.parametrize("key", ["caption", "title"])
def test_a_missing_value_is_an_error_at_its_own_line(decay, key):
    decay.edit(
        "experiments/all.yaml", "halves:", f"halves:\n  {key}: >\n    Fine,\n    then {{{{ finel }}}}."
    )
    assert (
        decay.refused()
        == 'experiments/all.yaml:4:10: in {{ finel }}: halves has no result "finel". Did you mean "final"?\n'
    )


def test_a_missing_value_in_a_kinds_caption_is_placed_in_the_kind(decay):
    decay.edit("experiments/kinds/decay.py", "{{ final }}", "{{ finel }}")
    assert decay.refused().startswith("experiments/kinds/decay.py:6:46: ")


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (
            "{{ halves.final | sig(2) }} {{ halves.final | fixed(4) }} {{ halves.final | percent(1) }}",
            "0.12 0.1250 12.5%",
        ),
        ("{{ halves.values }}", "1, 0.5, 0.25 and 0.125"),
        ("{{ 1 / 300 }} and {{ thirds.final }}", "3.33·10⁻³ and 3.49·10⁻¹¹"),
        (
            "`{{ x }}` and \\{\\{ y }}\n\n```\n{{ z | f }} {% if %}\n```",
            "{{ x }} and {{ y }} {{ z | f }} {% if %}",
        ),
        ("{{ 20 ** 20 * 1.0 }}", "1.05·10²⁶"),
        (
            '{{ 1 | counted("start") }}, {{ 0 | counted("start") }}, {{ 1.2 | fixed | counted("start") }}, '
            '{{ halves.values | length | counted("matrix", "matrices") }}',
            "1 start, 0 starts, 1 start, 4 matrices",
        ),
        ("It costs $5 and $6.", "It costs $5 and $6."),
        ("$n = \\val{halves.settings.steps}$", "n=3"),
        ("| a |\n|---|\n| {{ halves.values | max }} |", "a 1"),
        (
            "{% set h = halves %}\n\n{% for v in h.values if v < 1 %}{{ v }}"
            "{% if not loop.last %}; {% endif %}{% endfor %}",
            "0.5; 0.25; 0.125",
        ),
        ('{{ table({"v": halves.values[:2]}) }}', "v 1 0.5"),
        ("See {{ ref(thirds) }}.\n\n{{ figure(halves) }}\n\n{{ figure(thirds) }}", "See Fig. 2."),
        ("A[^n] b.\n\n[^n]: Of {{ halves.final }}.", "A1Of 0.125. b."),
    ],
)
def test_an_essay_reads(decay, markdown, shown):
    decay.essay(markdown)
    decay.build()
    assert shown in decay.text()


def test_a_number_keeps_its_form_whatever_leads_to_it(decay):
    shown = {
        "{{ pi | round(4) }}": "3.1416",
        "{{ 'x' ~ 0.1 * 3 }} {{ [1 / 3, 1e-7] | join(';') }}": "x0.300 0.333;10⁻⁷",
        "{{ (2 / 3) | string }}": "0.667",
        "{% set halves = halves.final %}{{ halves }}": "0.125",
        "a {{- 1 -}} b {{-1}}": "a1b −1",
        "{{ '<' | safe + '<' }}": "<<",
        "{% set pairs = zip([1], [2]) %}{{ pairs }} {{ pairs }}": "[1, 2] [1, 2]",
        "{{ [[1, 2], [3, 4]] }}": "[1, 2] and [3, 4]",
        "{% for v in [1, 2] %}{{ v }}{{ '+' if not loop.last }}{% endfor %}": "1+2",
        "<div>{% for v in [1, 2] %}<b>{{ v }}</b>{% endfor %}</div>": "12",
        "{{ table([{'rank': 1}, {'rank': 2}]) }}": "rank 1 2",
        "<div>" + "{{ pi }}" * 1100 + "</div>": "3.14" * 1100,
    }
    decay.essay("\n\n".join(shown))
    decay.build()
    assert " ".join(shown.values()) in decay.text()


def test_no_filter_shows_a_digit_that_is_not_vouched_for_and_no_nan_is_passed_over(project):
    project.kind(
        "rough", "{'x': figwright.within(0.123456, abs=0.01), 'rows': [{'e': 1}, {'e': float('nan')}]}"
    )
    project.declare("a: {kind: rough}")
    project.essay("{{ a.x | round(5) }}, {{ a.x | fixed(5) }}, {{ a.rows | max(attribute='e') }}.")
    project.build()
    assert "0.12, 0.12, NaN." in project.text()


def test_a_value_is_not_parted_from_its_unit(decay):
    decay.essay("{{ 38 }} dB, {{ 250 }}\nnm and {{ 3 }} more")
    decay.build()
    assert "38\N{NO-BREAK SPACE}dB, 250\N{NO-BREAK SPACE}nm and 3 more" in decay.read("site/essay.html")


def test_quotes_are_curly_wherever_a_reader_meets_them_and_straight_in_code(decay):
    words = "title: Kruskal's \"bound\"\n  caption: The {{ colour(\"fit's\", 0) }} 'end', {{ final }}'s `a'`"
    decay.edit("experiments/all.yaml", "halves:", f"halves:\n  {words}")
    decay.essay(
        """{{ claim("it's so", true) }}\n\n{{ figure(halves) }}\n\n```html\n<a href="~/x">\n```""",
        front="summary: A 'ridge' of Strassen's\n",
    )
    decay.build()
    for shown in ("A ‘ridge’ of Strassen’s", "it’s so", "The fit’s ‘end’, 0.125’s a'", '<a href="~/x">'):
        assert shown in decay.text()
    assert "Kruskal’s “bound”" in decay.text("gallery")


def test_a_table_has_a_row_for_each_case_and_else_for_each_result(project):
    project.kind("cases", "{'one': {'error': 1}, 'two': {'error': 2}, 'best': 'one'}")
    project.kind("mixed", "{'error': [3, 4], 'plain': {'error': 5}, 'pairs': [{'cosine': 6}]}")
    project.declare("a: {kind: cases}\nb: {kind: mixed}")
    project.essay("{{ table(a) }}\n\n{{ table(b) }}\n\n{{ table(b, 'error') }}")
    project.build()
    rows = "caseerror one1 two2 resultvalue error3 and 4 plain.error5 pairs[0].cosine6 error 3 4"
    assert rows in project.text()


def test_a_bibliography_as_reference_managers_write_it(decay):
    decay.write(
        "templates/references.bib",
        r"""
        % Kept by zoe@example.org
        @article{one, author = {Z. Mart\'{\i}n and others}, title = {On \emph{rank}},
          journaltitle = {Tensors}, date = {2020-06-01},
          month = June, doi = {https://doi.org/10.1/a\_b}}
        """,
    )
    decay.essay("[@one]")
    decay.build()
    assert "Z. Martín et al. (2020). On rank. Tensors." in decay.text()
    assert '"https://doi.org/10.1/a_b"' in decay.read("site/essay.html")
    decay.write("templates/references.bib", "@misc{one, title = {A}}\n\n@misc{one, title = {B}}")
    assert decay.refused().startswith("templates/references.bib:3:1: ")


def test_braces_in_formulas_and_headings_never_meet_jinja(decay):
    decay.essay("## Title {#id}\n\n$x^{{n}}$")
    decay.build()
    page = decay.read("site/essay.html")
    assert '<h2 id="id">Title</h2>' in page
    assert "<msup><mi>x</mi><mi>n</mi></msup>" in page and "x^{{n}}</annotation>" in page


@pytest.mark.parametrize(
    ("markdown", "place", "said"),
    [
        ("One\ntwo {{ halvs.final }}", "5:5", 'Did you mean "halves"?'),
        ("{{ halves.finel }}", "4:1", 'Did you mean "final"?'),
        ("{{ halves }}", "4:1", "group of values"),
        ("{{ halves.final | sgi(2) }}", "4:1", 'no filter "sgi"'),
        ('{{ halves.values | counted("value") }}', "4:1", "takes a number"),
        ("{{ halves.final", "4:1", "to close it"),
        ("See {{ figure(halves) }}", "4:5", "paragraph of its own"),
        ("{{ ref(halves) }}", "4:4", "no figure to refer to"),
        ("$\\val{halves.nothing}$", "4:7", 'no result "nothing"'),
        ("a $\\frac{1$ b", "4:4", "formula"),
        ("{% if true %}", "4:1", "endif"),
        ('{% include "x" %}', "4:1", "the statements are"),
        ("{% set x = halves.nothing %}", "4:1", 'no result "nothing"'),
        ("{% set thirds = halves.values[9] %}{{ thirds.final }}", "4:36", "no element 9"),
        ('{% if claim("x", true) %}{% endif %}', "4:1", 'only between "{{"'),
        ("[@nobody]", "4:2", 'key "nobody"'),
        ("[^lost]", "4:1", "footnote"),
        ("[a](esay.md)", "4:5", 'Did you mean "essay.md"?'),
        ("## Part\n\n[a](essay.md#prat)", "6:5", 'Did you mean "part"?'),
        ("![a](../../../outside.png)", "4:6", "outside the project"),
    ],
)
def test_a_mistake_in_an_essay_is_placed(decay, markdown, place, said):
    decay.essay(markdown)
    message = decay.refused()
    assert message.startswith(f"templates/essays/essay.md:{place}: ") and said in message


def test_values_stay_text_everywhere(project):
    project.kind("text", repr({"words": HOSTILE, HOSTILE: 1}))
    project.declare("a: {kind: text, title: '{{ words }}', caption: '{{ words | safe }}'}")
    project.essay(
        "{{ a.words }}\n\n{{ figure(a) }}\n\n{{ table(a) }}\n\n$\\val{a.words}$ {{ claim(a.words, true) }}"
    )
    project.build()
    assert project.text().partition("What this page checked")[0].count(HOSTILE) == 6
    for name, content in project.snapshot("site").items():
        assert not name.endswith(".html") or b'<script>"' not in content


def test_the_same_figure_twice_repeats_no_id_and_clips_by_its_own(decay):
    decay.essay("{{ figure(halves) }}\n\n{{ figure(halves) }}")
    decay.build()
    page = decay.read("site/essay.html")
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))
    for drawn in re.findall(r"<svg.*?</svg>", page, flags=re.DOTALL):
        used = re.findall(r'(?:url\(|href=")#([^")]*)', drawn)
        assert used and set(used) <= set(re.findall(r' id="([^"]*)"', drawn))


def test_a_link_in_a_figure_keeps_its_address():
    drawn = '<svg viewBox="0 0 1 1"><path id="i1"/><a href="#intro"><use href="#i1"/></a></svg>'
    assert '<path id="f-i1"/><a href="#intro"><use href="#f-i1"/>' in svg.inline(drawn, "f", "A figure")


def test_a_number_links_to_its_row(decay):
    page, anchor = re.search(
        r'<a class="value" href="([^"]*)#([^"]*)"[^>]*>0.125', decay.read("site/essay.html")
    ).groups()
    assert re.search(f'<tr id="{anchor}">.*final.*0.125', decay.read(f"site/{page}"))


def test_a_counted_number_is_linked_and_its_noun_is_only_text(decay):
    decay.essay('{{ halves.settings.steps | counted("<i>step") }}')
    decay.build()
    assert re.search(r'#value-settings.steps"[^>]*>3</a>\s&lt;i&gt;steps', decay.read("site/essay.html"))


def test_citations_links_and_images_are_resolved(decay):
    decay.write("templates/references.bib", r"@book{g, author={G{\"o}del, Kurt}, title={On {PM}}, year=1931}")
    decay.write("templates/essays/art/a b.svg", "<svg/>")
    decay.essay("[@g, p. 3] [there](other.md#a-part) ![A sketch](<art/a b.svg>)")
    decay.essay("## A part", name="other")
    decay.build()
    assert "[1, p. 3]" in decay.text() and "Kurt Gödel (1931). On PM." in decay.text()
    assert 'href="other.html#a-part"' in decay.read("site/essay.html")
    assert 'src="files/art/a%20b.svg"' in decay.read("site/essay.html")
    assert decay.read("site/files/art/a b.svg") == "<svg/>"
