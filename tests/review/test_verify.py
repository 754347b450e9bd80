import pytest

DRAW = '{"x": rng.random()}'
NOTHING = {"changed": [], "added": [], "removed": []}


def by_seed(project, expression, claims="claims: [{says: It is one, check: x == 1}]"):
    """A built experiment whose result is a known function of its seed."""
    project.kind("seeded", f'{{"x": (lambda seed: {expression})(rng.bit_generator.seed_seq.entropy)}}')
    project.declare(f"one:\n  kind: seeded\n  {claims}\n")
    project.build()


def outside(project, tmp_path, value):
    """A kind that reads what the build cannot see, as another machine's rounding would be."""
    (tmp_path / "hidden").write_text(repr(value))
    project.kind("unseen", f'{{"x": float(os.popen("cat {tmp_path}/hidden").read())}}', "import os")


def test_records_that_repeat_pass_and_no_file_changes(decay):
    before = decay.snapshot("")
    answer = decay.run("verify", "--json")
    assert (answer.status, answer.json) == (0, NOTHING)
    assert decay.snapshot("") == before


def test_a_record_that_does_not_repeat_is_a_finding(decay):
    decay.edit("figures/halves/results.json", '"final": 0.125', '"final": 0.126')
    before = decay.snapshot("")
    answer = decay.run("verify", "--json")
    assert answer.status == 1
    assert answer.json["changed"] == [{"run": "halves", "name": "final", "old": 0.126, "new": 0.125}]
    assert decay.snapshot("") == before
    assert decay.run("verify", "thirds").status == 0


def test_runs_without_a_record_or_without_a_declaration_are_findings(decay):
    decay.edit("experiments/all.yaml", "thirds:", "tenths:")
    answer = decay.run("verify", "--json")
    assert (answer.status, answer.json) == (1, {"changed": [], "added": ["tenths"], "removed": ["thirds"]})


@pytest.mark.parametrize("where", ["declaration", "caption", "essay"])
def test_claims_are_checked_on_the_fresh_values_even_within_tolerance(project, tmp_path, where):
    outside(project, tmp_path, 1.000000001)
    said = {
        "declaration": ", claims: [{says: Above one, check: x > 1}]",
        "caption": ", caption: '{{ claim(\"Above one\", x > 1) }}'",
    }
    project.declare(f"one: {{kind: unseen{said.get(where, '')}}}")
    project.essay('{{ claim("Above one", one.x > 1) }}' if where == "essay" else "")
    project.build()
    assert "1 claim held" in project.run("verify").out
    outside(project, tmp_path, 0.999999999)
    answer = project.run("verify", "--json")
    assert (answer.status, answer.json) == (1, NOTHING)
    assert "Above one" in answer.err


def test_slow_experiments_and_their_claims_are_listed_until_asked_for(project):
    by_seed(project, "1", "slow: true\n  claims: [{says: It is one, check: x == 1}]")
    project.edit("figures/one/results.json", '"x": 1', '"x": 2')
    answer = project.run("verify")
    assert answer.status == 0
    assert "not checked: one: it is slow" in answer.err
    assert 'the claim "It is one" rests on one' in answer.err
    assert project.run("verify", "--all").status == project.run("verify", "one").status == 1


def test_a_crash_has_its_own_status_and_stops_no_other_run(decay):
    decay.edit("experiments/kinds/decay.py", "    values =", "    assert settings.steps > 3\n    values =")
    answer = decay.run("verify")
    assert answer.status == 3
    assert "halves: the kind decay crashed" in answer.err
    assert "1 run stayed within tolerance" in answer.out


def test_bad_input_is_refused_by_name(decay):
    assert 'Did you mean "halves"' in decay.run("verify", "halve").err
    assert decay.run("verify", "--seeds", "0").status == 2
    decay.write("figures/halves/results.json", "{")
    answer = decay.run("verify")
    assert answer.status == 2
    assert "figures/halves/results.json:1:1: the record is damaged" in answer.err


@pytest.mark.parametrize(("misses", "status"), [(0, 0), (2, 0), (3, 1)])
def test_a_claim_needs_18_of_20_other_seeds(project, misses, status):
    by_seed(project, f"int(not 1000 < seed <= {1000 + misses})")
    before, answer = project.snapshot(""), project.run("verify", "--seeds", "20")
    assert answer.status == status
    assert f"{20 - misses} of 20 seeds  one: It is one" in answer.out
    assert ("fails at seeds 1001, 1002, 1003" in answer.err) == bool(status)
    assert project.snapshot("") == before


def test_a_claim_about_its_own_draw_is_counted_but_exempt(project):
    project.essay('{{ claim("So it is here", one.x == 1, own_draw=true) }}')
    by_seed(project, "int(seed == 0)", "claims: [{says: It is one, check: x == 1, own_draw: true}]")
    answer = project.run("verify", "--seeds", "3")
    assert answer.status == 0
    assert answer.out.count("0 of 3 seeds") == answer.out.count("(own draw)") == 2


def test_the_declared_seed_is_not_another_seed(project):
    by_seed(project, "int(seed == 1001)", "seed: 1001\n  claims: [{says: It is one, check: x == 1}]")
    assert "0 of 2 seeds" in project.run("verify", "--seeds", "2").out


def test_a_refusal_must_stay_false_and_a_claim_without_a_verdict_is_a_miss(project):
    by_seed(project, "{1001: 2, 1002: None}.get(seed, 1)", "refuses: [{says: It is large, check: x > 1}]")
    assert "2 of 4 seeds  one: refused: It is large" in project.run("verify", "--seeds", "4").out


def test_a_crash_at_another_seed_names_the_seed(project):
    by_seed(project, "1 + 0 // (seed - 1002)")
    answer = project.run("verify", "--seeds", "3")
    assert answer.status == 3
    assert "2 of 3 seeds" in answer.out
    assert "one at seed 1002: the kind seeded crashed" in answer.err


def test_an_essay_claim_takes_both_its_experiments_to_the_other_seed(project):
    project.kind("draw", DRAW)
    project.declare("a: {kind: draw}\nb: {kind: draw}\nc: {kind: draw}\n")
    project.essay("""
        {% set twin = b.x %}
        {% set gap = a.x - twin %}

        {{ claim("They agree", gap == 0) }} and {{ claim("another matter", c.x < 1) }}.
    """)
    project.build()
    answer = project.run("verify", "a", "--seeds", "3")
    assert answer.status == 0
    assert "3 of 3 seeds  templates/essays/essay.md: They agree" in answer.out
    assert "another matter" not in answer.out


def test_a_run_whose_data_cannot_be_had_is_listed(project):
    by_seed(project, "1")
    absent = "from figwright.records import datasets\ndef fetch(): raise datasets.DataUnavailable('no copy')"
    project.kind("seeded", "fetch()", absent)
    answer = project.run("verify", "--seeds", "2")
    assert answer.status == 0
    assert "not checked: one: no copy" in answer.err
    assert "0 claims held" in answer.out
