"""Other people's data sets, which the repository does not hold."""

import os
from pathlib import Path

import pytest


def real_file(name):
    path = Path(os.environ.get("FIGWRIGHT_DATA", ""), name)
    if not path.is_file():
        pytest.skip(f"{name} is not in the folder named by FIGWRIGHT_DATA")
    return path
