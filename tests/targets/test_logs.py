"""Plain columns of numbers."""

import pytest

from figwright import BadInput
from figwright.targets.files.columns import numeric_columns
from figwright.targets.ratings import Ratings


@pytest.mark.parametrize(
    "content", [b"u y\n1 2\n3 4\n", b"# a\n# b\n1,2\n3,4\n", b"1 2\n3 4\n# done, thanks\n"]
)
def test_a_header_and_comments_are_passed_over(content):
    assert numeric_columns(content, 2).tolist() == [[1, 2], [3, 4]]


def test_a_missing_first_number_is_not_taken_for_a_header():
    with pytest.raises(ValueError, match="row 1"):
        numeric_columns(b"nan 2\n3 4\n", 2)


def test_times_in_milliseconds_are_refused(tmp_path):
    (tmp_path / "r.csv").write_text("1,1,4,1000000000000\n2,2,3,1100000000000\n")
    with pytest.raises(BadInput, match=r"r\.csv: .* in seconds"):
        Ratings(path=str(tmp_path / "r.csv")).cells(None)
