import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["numerics.md", "uniqueness.md"])
def test_each_example_runs_by_itself_and_what_it_asserts_holds(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
