import pytest


@pytest.mark.parametrize(("policy", "status"), [("warn", 0), ("error", 2)])
def test_a_typed_decimal_is_reported_with_its_line_in_prose_and_in_a_caption(decay, policy, status):
    decay.write("config.yaml", f"title: A test\ntyped_numbers: {policy}\n")
    decay.essay("A first line.\n\nAnd then\nabout 0.12 is left.\n")
    decay.edit("experiments/all.yaml", "{rate: 0.3}", "{rate: 0.3}\n  caption: Nearly 0.7 goes.")
    answer = decay.run("build")
    assert answer.status == status
    assert "templates/essays/essay.md:7:7" in answer.err and "0.12 is typed" in answer.err
    assert "experiments/all.yaml:7:19" in answer.err and "0.7 is typed" in answer.err
    assert 'quoted("0.12"' in answer.err and 'quoted("0.7"' not in answer.err


def test_math_code_and_a_quoted_figure_are_not_reported(decay):
    decay.write("config.yaml", "title: A test\ntyped_numbers: error\n")
    decay.write("templates/references.bib", "@misc{old, author = {A. Test}, title = {Halves}}")
    decay.essay('With $r = 0.5$ and `rate: 0.5`, version 1.2.3 found {{ quoted("0.13", "old") }}.\n')
    decay.build()
    assert 'data-source="Quoted from A. Test [1]">0.13</a>' in decay.read("site/essay.html")
