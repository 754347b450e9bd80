"""Which sentences and claims a diff shows."""

import pytest
from repositories import diffed, returning, start

OLD, NEW = '{"x": 1.5, "y": 7, "z": 0.12341}', '{"x": 2.5, "y": 7, "z": 0.12342}'
CLAIMED = "one:\n  kind: given\n  claims: [{says: It is large, check: x > 1}]\n"


def readings(project):
    return [line for line in diffed(project).splitlines() if line.startswith(("- ", "+ "))]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("First. It is {{ one.x }}, e.g. Here. Still {{ one.y }}, and {{ one.z }}.", "It is {}, e.g. Here."),
        ("{% set x = one.x %}\n\n## About {{ x }}\n\nMore.", "About {}"),
        ('{{ claim("It <wins>", (one.x > 1)) }} by {{ one.x }}.', "It <wins> by {}."),
        ('So {{ claim("it is " ~ one.x, one.x > 1) }}.', "So it is {}."),
        ("- a\n- So $x^2 < \\val{one.x}$\n- b", "So $x^2 < {}$"),
        ("A remark.[^a] Next.\n\n[^a]: Namely {{ one.x }}.", "Namely {}."),
        ('{{ table({"Name": ["x", "y"], "Value": [one.x, one.y]}) }}', "x | {}"),
    ],
)
def test_only_the_sentence_that_reads_differently_is_shown(project, text, shown):
    project.essay(text)
    assert readings(returning(project, OLD, NEW)) == [f"- {shown.format(1.5)}", f"+ {shown.format(2.5)}"]


def test_a_sentence_that_a_number_brings_in_is_shown(project):
    project.essay("First. {% if one.x > 2 %}It is large. {% endif %}Last.")
    assert readings(returning(project, OLD, NEW)) == ["+ It is large."]


def test_edited_prose_is_not_a_move(project):
    project.essay("Some prose, with {{ one.y }}. It is {{ one.x }}.")
    returning(project, OLD, NEW, "one: {kind: given, caption: 'Just {{ y }}'}")
    project.essay("A new start. Other prose, with {{ one.y + 1 }}. It is {{ one.x }}.")
    project.edit("experiments/all.yaml", "Just", "Exactly")
    assert readings(project) == ["- It is 1.5.", "+ It is 2.5."]
    assert "edited too" not in diffed(project)


def test_a_sentence_that_was_edited_and_moved_says_so(project):
    project.essay("It is {{ one.x }}.")
    returning(project, OLD, NEW).essay("It comes to {{ one.x }}.")
    assert readings(project) == ["- It comes to 1.5.", "+ It comes to 2.5."]
    assert "edited too" in diffed(project)


@pytest.mark.parametrize("addition", ["Also {{ one.w }}.", "{% set w = one.w %}Also {{ w }}."])
def test_prose_about_a_new_result_is_no_move_and_hides_none(project, addition):
    project.essay("It is {{ one.x }}.")
    returning(project, OLD, NEW.replace("{", '{"w": 9, ')).essay(addition + " It is {{ one.x }}.")
    assert readings(project) == ["- It is 1.5.", "+ It is 2.5."]


def test_a_new_figure_does_not_move_the_sentences_that_refer_to_others(decay):
    decay.essay("{{ figure(halves) }}\n\nSee {{ ref(halves) }}. It is {{ thirds.settings.rate }}.")
    start(decay).edit("experiments/all.yaml", "{rate: 0.3}", "{rate: 0.4}\nmore: {kind: decay, caption: A}")
    decay.edit("templates/essays/essay.md", "{{ figure(halves)", "{{ figure(more) }}\n\n{{ figure(halves)")
    assert readings(decay)[2:] == ["- It is 0.3.", "+ It is 0.4."]


def test_a_run_picked_by_value_is_followed_when_another_becomes_the_declared_one(decay):
    decay.edit("experiments/all.yaml", "{steps: 3}", "{steps: 3}\n  vary: {steps: [2, 3]}")
    decay.essay("Two leave {{ halves.at(steps=2).final }}. Ours leave {{ halves.final }}.")
    start(decay).edit("experiments/all.yaml", "{steps: 3}", "{steps: 2}")
    assert readings(decay)[2:] == ["- Ours leave 0.125.", "+ Ours leave 0.25."]


def test_a_caption_moves_with_the_other_run_that_it_quotes(project):
    settings = "class Settings(figwright.Settings):\n    n: int = 1"
    project.kind("given", '{"x": settings.n}', settings)
    project.declare("""
        one:
          kind: given
          vary: {n: [1, 2]}
          caption: At {{ settings.n }}, two gives {{ at(n=2).x }}.
    """)
    start(project).kind("given", '{"x": settings.n**2}', settings)
    assert readings(project) == [
        *("- At 1, two gives 2.", "+ At 1, two gives 4."),
        *("- At 2, two gives 2.", "+ At 2, two gives 4."),
    ]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("x > 1", "x > 0", ["+ It is large (x > 0)"]),
        ("It is large", "It is huge", ["+ It is huge (x > 1)"]),
        ("x > 1", "x > 1, own_draw: true", ["+ It is large (x > 1, own_draw=true)"]),
        ("{says: It is large, check: x > 1}", "", []),
    ],
)
def test_a_claim_that_was_changed_or_dropped_is_shown(project, old, new, shown):
    returning(project, OLD, OLD, CLAIMED).edit("experiments/all.yaml", old, new)
    assert readings(project) == ["- It is large (x > 1)", *shown]
    assert ("claim changed" if shown else "claim dropped") in diffed(project)


def test_an_essay_claim_is_followed_through_the_names_that_it_uses(project):
    text = (
        '{% set bar = 5 %}{% set bar = 1 %}{{ claim("Large", one.x > bar) }} {{ claim("Odd", one.y is odd) }}'
    )
    project.essay(text)
    returning(project, OLD, OLD).essay(text.replace("bar = 5", "bar = 6"))
    assert readings(project) == []
    project.essay(text.replace("bar = 1", "bar = 0").replace('claim("Odd", one.y is odd)', '"Odd"'))
    assert readings(project) == [
        "- Large (set bar = 1; one.x > bar)",
        "+ Large (set bar = 0; one.x > bar)",
        "- Odd (one.y is odd)",
    ]


def test_a_claim_that_is_new_or_only_moved_house_is_not_shown(project):
    project.essay('{{ claim("Odd", one.y is odd) }}')
    returning(project, OLD, OLD).declare(CLAIMED)
    (project.root / "templates/essays/essay.md").rename(project.root / "templates/essays/renamed.md")
    assert readings(project) == []
