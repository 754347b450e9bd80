"""Claims are checked, and `at` picks by value."""

import pytest

from figwright.pages.markdown.claim_call import claim_call

PRICES = """
    class Settings(figwright.Settings):
        ridges: list[float] = [0.001, 0.01, 0.1]
        scale: int = 1
"""
RESULTS = """{
    'error': [settings.scale * ridge * 2 for ridge in settings.ridges], 'short': [1], 'nothing': None,
    'nan': float('nan'), 'some_nan': [1.0, float('nan'), 2.0], 'fine': True, 'values': 7,
    'case': {'sweep': [10, 20], 'trace': [5, 6], 'flat': [0, 0]}}"""


@pytest.fixture
def declare(project):
    project.kind("prices", RESULTS, PRICES)

    def declare(check, key="claims", more=""):
        project.declare(
            f"a:\n  kind: prices\n  {key}:\n    - says: The words\n      check: >\n        {check}\n  {more}"
        )
        return project

    return declare


@pytest.mark.parametrize(
    "check",
    [
        "at(ridges=1e-2).error == 0.02 * settings.scale",
        "at(scale=3).at(ridges=0.1).error == 0.6",
        "at(ridges=0.1).at(scale=3).error == at(scale=3, ridges=0.1).error",
        "case.at(sweep=20).trace == 6 and results['case'].at(scale=1).trace[0] == 5",
        "values == 7 and results.values == 7",
        "nothing is none or nothing > 0",
        "at(ridges=0.1).some_nan == 2",
        "-2**2 == -4 and (-2)**2 == 4 and 2**3**2 == 512 and --2**2 == 4",
        "case.sweep == (10, 20) and 5 in case.trace and 0 < values <= 7",
        "abs(sqrt(4) - 2) < 1e-9 and error | max > error | min",
    ],
)
def test_a_true_claim_passes(declare, check):
    project = declare(check, more="vary: {scale: [1, 3]}")
    project.build()
    assert "Checked The words" in project.text("experiments/a")


def test_a_longer_list_does_not_move_what_at_picks(declare):
    project = declare("at(ridges=0.01).error == 0.02", more="settings: {ridges: [1e-5, 1e-4, 1e-3, 1e-2]}")
    assert project.build()[0] == ["a"]


def test_a_failure_names_the_run_the_sentence_and_the_values(declare):
    project = declare("at(ridges=0.1).error < 0.5", more="vary: {scale: [1, 3]}")
    assert project.refused(1).splitlines()[-4:] == [
        "experiments/all.yaml:4:7: a/scale=3: this claim no longer holds",
        "    The words",
        "    at(ridges=0.1).error < 0.5      0.6 < 0.5",
        "    where at(scale=3).at(ridges=0.1).error = 0.6",
    ]
    assert project.run("build").status == 1


def test_a_refusal_must_come_out_false(declare):
    declare("not fine", "refuses").build()
    assert "this refused claim now holds" in declare("fine", "refuses").refused(1)


@pytest.mark.parametrize("key", ["claims", "refuses"])
@pytest.mark.parametrize(
    ("check", "said"),
    [
        ("fine or misspelt", 'no result "misspelt"'),
        ("fine or case.trase > 0", 'Did you mean "trace"?'),
        ("not fine and settings.scael > 0", 'Did you mean "scale"?'),
        ("nan < 1", "NaN"),
        ("some_nan | max < 5", "NaN"),
        ("values", "true or false"),
        ("nothing", "true or false"),
        ("nothing < 1", "not supported"),
        ("at(ridges=0.5).error > 0", "ridges holds 0.001, 0.01, 0.1"),
        ("at(ridges=0.1).short > 0", "does not lie along"),
        ("error[9] > 0", "no element 9"),
        ("values = 7", '"=="'),
        ("results.experiment.id == 'a'", 'no result "experiment"'),
        ("values.__class__ == 1", "unsafe"),
        ("9 ** 99999999 > 1", "limit"),
    ],
)
def test_a_check_that_cannot_be_trusted_is_an_error(declare, key, check, said):
    message = declare(check, key).refused(2).splitlines()[-1]
    assert message.startswith("experiments/all.yaml:5:") and said in message


def test_no_claim_passes_by_a_quirk_of_python_or_jinja(declare):
    said = {
        'claim("x", a.case.trace < a.case.sweep)': "entry by entry",
        'claim("x", a.error != 0)': "entry by entry",
        'claim("x", a.case.values != 0)': "a function",
        'claim("x", (a.case.trace * 2) | max < 7)': "repeat",
        'claim("x", a.error[9] is not none)': "no element 9",
        'claim("x", a.nothing | float < 1)': "none",
        'claim("x", a.case.at(flat=0).trace == 5)': "more than once",
        'claim("x", a.values | sig(2) < 10 | sig(2))': "is text by now",
        'claim("x", a.values | fixed != 7)': "is text by now",
        "a.values | fixed * 2": "already text",
        "a.values | fixed + a.values | fixed": "already text",
        'claim("x", a.error is ne 0)': "entry by entry",
        'a.some_nan | select("lt", 5) | length': "NaN",
        'claim("x", all(a.case))': "group of values",
        "a.case | max": "group of values",
        "max(a.case.trace, a.case.sweep)": "no order",
        'claim("x", max(dict(one=1, two=largest).values()) < 5)': "NaN",
        'claim("x", largest < 5)': "NaN",
        'claim("x", all(series))': "NaN",
    }
    project = declare("fine")
    names = "{% set series = a.some_nan %}{% set largest = series | max %}"
    project.essay(names + "".join(f"\n{{{{ {each} }}}}" for each in said) + "\n{% if a.nan > 0 %}{% endif %}")
    lines = project.refused(2).splitlines()[1:]
    for number, (line, words) in enumerate(zip(lines, [*said.values(), "NaN"], strict=True), start=5):
        assert line.startswith(f"templates/essays/essay.md:{number}:1: ") and words in line


def test_a_link_in_the_words_of_a_claim_is_checked(declare):
    project = declare("fine")
    project.edit("experiments/all.yaml", "The words", "The [words](lost.md)")
    assert project.refused().splitlines()[-1].startswith('experiments/all.yaml:4:25: the link "lost.md"')


def test_a_claim_in_a_title_is_checked(decay):
    decay.edit("experiments/all.yaml", "halves:", "halves:\n  title: It {{ claim('grows', final > 1) }}")
    assert "no longer holds" in decay.refused(1)


def test_a_new_seed_that_turns_a_sentence_false_stops_the_build(project):
    project.kind("die", "{'shows': rng.random()}")
    project.declare("a: {kind: die, seed: 0}\nb: {kind: die, seed: 1}")
    project.essay('First.\n\nHere {{ claim("A beats B", a.shows > b.shows) }}.')
    project.build()
    assert "Here A beats B." in project.text()
    project.declare("a: {kind: die, seed: 1}\nb: {kind: die, seed: 0}")
    assert "templates/essays/essay.md:6:6: this claim no longer holds\n    A beats B" in project.refused(1)


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ('claim("a, b", max(x, (y)) > 1)', ("a, b", "max(x, (y)) > 1")),
        (r"claim( 'it\'s', x,  own_draw = true )", ("it's", "x")),
        ('claim("a", x) if y else claim("b", z)', None),
        ('claim("a" ~ n ~ "b", x)', None),
    ],
)
def test_a_claim_is_parted_into_words_and_check_only_where_that_is_plain(source, parts):
    assert claim_call(source) == parts
