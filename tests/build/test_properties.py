"""Seeded searches for an edit that leaves something stale, and for text that crashes a parser."""

import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import DECAY

from figwright.build.fingerprints.syntax import outline
from figwright.pages.filling.filler import Filler, lookup_among
from figwright.pages.markdown.compiler import compile_passage
from figwright.project import yaml_reader
from figwright.project.kinds import syntax_tree
from figwright.project.passage import Passage
from figwright.project.problems import Failure, Place, Problems

CHOICES = {
    "steps": [2, 3],
    "vary": ["{}", "{rate: [0.25, 0.5]}", "{rate: [0.1]}"],
    "id": ["second", "renamed"],
    "seed": [0, 1],
    "factor": [1, 2],
    "data": [1, 3],
    "label": ["step", "turn"],
    "drawing": ["draw", "unused"],
    "caption": ["Left: {{ final }}.", "First: {{ values[0] }}."],
    "essay": ["essay", "moved"],
    "title": ["One", "Other"],
}
MARKS = ["{{", "}}", "{{ x }}", "$$", "\\val{x}", "[^a]", "[^a]: ", "^[", "[@", "](", "<div>", "|-|", "{#"]
STATEMENTS = ["{%", "%}", "{% if x %}", "{% endif %}", "{% for y in x %}", "{% endfor %}", "{% set "]


def lay_out(project, state):
    shutil.rmtree(project.root / "templates", ignore_errors=True)
    scaled = "values = rng.random() * helper.FACTOR * int(open('data/' + 'k' + '.txt').read()) * "
    kind = "import helper\n" + DECAY.replace("values = ", scaled).replace('"step"', repr(state["label"]))
    project.write("experiments/kinds/decay.py", kind.replace("def draw", f"def {state['drawing']}"))
    project.write("experiments/kinds/helper.py", f"FACTOR = {state['factor']}")
    project.write("data/k.txt", str(state["data"]))
    project.write("config.yaml", f"title: {state['title']}\nseed: {state['seed']}")
    project.declare(f"""
        first: {{kind: decay, settings: {{steps: {state["steps"]}}}, vary: {state["vary"]}}}
        {state["id"]}: {{kind: decay, caption: "{state["caption"]}"}}
    """)
    project.essay(f"{{{{ first.final }}}}\n\n{{{{ figure({state['id']}) }}}}", name=state["essay"])


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_edits_ends_where_a_build_from_nothing_does(project, seed):
    chance, state = random.Random(seed), {name: values[0] for name, values in CHOICES.items()}
    for _ in range(8):
        state |= {name: chance.choice(CHOICES[name]) for name in chance.sample(sorted(CHOICES), 3)}
        lay_out(project, state)
        project.build()
    stepwise = project.snapshot("figures", "site")
    for folder in ("figures", "site", ".figwright"):
        shutil.rmtree(project.root / folder)
    project.build()
    assert project.snapshot("figures", "site") == stepwise


def texts(*pieces):
    return st.lists(
        st.sampled_from([*pieces, " ", "\n", "\n\n", "a", "1", "é", "\0", "\t"]), max_size=14
    ).map("".join)


def assert_placed(problems, text):
    for problem in problems:
        assert problem.place.file == "file" and 1 <= problem.place.line <= text.count("\n") + 2


@settings(derandomize=True, deadline=None, max_examples=300)
@given(texts(*"[]{}:,-?|>'\"#!%.~", ": ", "- ", "&x ", "*x", "<<: ", "---\n", "1e3", "0x"))
def test_any_yaml_is_read_or_refused_with_a_place(text):
    problems = Problems()
    with problems.gathered():
        yaml_reader.parse(text, "file", problems).plain()
    assert_placed(problems, text)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(texts(*"{}$`|[]()<>*#\\'!", *MARKS, *STATEMENTS), st.sampled_from(["essay", "caption", "title"]))
def test_any_markdown_is_filled_in_or_refused_with_a_place(text, style):
    passage, problems = Passage(text, Place("file"), text), Problems()
    with problems.gathered():
        lookup = lookup_among(["x"], lambda _: [1, 2], {}, "no")
        assert "\0" not in Filler(compile_passage(passage, style), passage, lookup, problems).fill()
    assert_placed(problems, text)


def test_a_syntax_trees_hash_is_the_same_on_every_python():
    """Python 3.11, 3.12 and 3.13 agreed on this digest, though their trees of this code differ."""
    source = b'class A(B, k=1):\n def f(s, /, *a, b=u"x"): return f"{s!r:>{a}} {b=}" "c" f"{a:}{s:3}"'
    assert outline(syntax_tree(source, "file"), ())["statements"][0]["digest"] == "c24d8bbea0efeca8b8f1"
    with pytest.raises(Failure, match="file:1:"):
        syntax_tree(b"\0", "file")
