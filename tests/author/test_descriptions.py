"""The schema and the reference, both made from the kinds' code."""

import json
import re
from pathlib import Path

import yaml

from figwright.project.experiments import CLAIM_KEYS, KEYS

NESTED = '''
class Case(figwright.Settings):
    {name}: int = 1
    """The {name}."""
class Settings(figwright.Settings):
    case: Case = Case()
'''


def test_the_schema_has_every_key_and_keeps_apart_what_two_kinds_name_alike(project):
    for name in ("width", "depth"):
        project.kind(f"by_{name}", "{}", NESTED.format(name=name))
    schema = project.run("schema").json
    experiment = next(iter(schema["patternProperties"].values()))
    assert experiment["properties"].keys() == set(KEYS)
    assert experiment["properties"]["claims"]["items"]["properties"].keys() == set(CLAIM_KEYS)
    assert set(re.findall(r'"#/\$defs/([^"]*)"', json.dumps(schema))) <= schema["$defs"].keys()
    kinds = {
        each["if"]["properties"]["kind"]["const"]: each["then"]["properties"] for each in experiment["allOf"]
    }
    assert "ridges" in kinds["ridge_price_list"]["vary"]["properties"]
    for name in ("width", "depth"):
        home = kinds[f"by_{name}"]["settings"]["properties"]["case"]["$ref"].rpartition("/")[2]
        assert schema["$defs"][home]["properties"][name]["description"] == f"The {name}."


def test_the_example_of_a_kind_is_a_working_declaration(project):
    project.kind("boxed", '{"width": settings.case.width}', NESTED.format(name="width"))
    example = project.run("kinds", "boxed").out.partition("at its default:")[2]
    assert yaml.safe_load(example)["my_boxed"]["settings"] == {"case": {"width": 1}}
    project.declare(example)
    assert project.build()[0] == ["my_boxed"]


def test_the_reference_of_the_kinds_is_up_to_date(project):
    written = (Path(__file__).parents[2] / "docs/kinds.md").read_text()
    is_current = project.run("kinds", "--markdown").out == written
    assert is_current, "run `make docs`"
