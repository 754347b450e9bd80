"""A table gives the same tensor however it was saved, or a message with the row."""

from itertools import product

import numpy as np
import pytest
from real_data import real_file

from figwright import BadInput
from figwright.targets import File

TENSOR = np.arange(24).reshape(2, 3, 4) * 250.25 - 1000.5
SITES, FISH, YEARS = ["Zürich", "Old mill"], ["perch", "pike", "eel"], [2019, 2020, 2021, 2022]
LONG = [["site", "fish", "year", "mass"]] + [
    [SITES[i], FISH[j], str(YEARS[k]), str(value)] for (i, j, k), value in np.ndenumerate(TENSOR)
]
WIDE = [["site", "fish", "spring", "summer", "autumn", "winter"]] + [
    [SITES[i], FISH[j], *map(str, TENSOR[i, j])] for i, j in np.ndindex(2, 3)
]


def text(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


def changed(rows, row, column, cell):
    return [[cell if (i, j) == (row, column) else old for j, old in enumerate(r)] for i, r in enumerate(rows)]


@pytest.fixture
def read(tmp_path):
    def read(content, **settings):
        (tmp_path / "t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return File(path=str(tmp_path / "t.csv"), **settings).load(None)

    return read


SAVED = {
    "plain": text,
    "semicolons and decimal commas": lambda rows: text(rows, ";").replace(".", ","),
    "quoted decimal commas": lambda rows: text(
        [f'"{cell.replace(".", ",")}"' for cell in row] for row in rows
    ),
    "thousands": lambda rows: text(rows, ";").replace(".", ",").replace("-1000", "−1.000"),
    "tabs": lambda rows: text(rows, "\t"),
    "spaces": lambda rows: text(rows, " , "),
    "BOM and CRLF": lambda rows: "\ufeff" + text(rows, end="\r\n"),
    "title": lambda rows: "Catch, by site\n\n" + text(rows),
    "padded title": lambda rows: text([["Catch"] + [""] * (len(rows[0]) - 1), *rows]),
    "blank rows": lambda rows: text([*rows[:3], [], [""] * len(rows[0]), *rows[3:], []]),
    "blank columns": lambda rows: text(["", *row, ""] for row in rows),
    "row numbers": lambda rows: text([place or "", *row] for place, row in enumerate(rows)),
    "no header": lambda rows: text(rows[1:]),
    "header twice": lambda rows: text([*rows[:4], rows[0], *rows[4:]]),
    "Windows accents": lambda rows: text(rows).encode("cp1252"),
    "decomposed accent": lambda rows: text(rows).replace("ü", "u\u0308", 1),
}


@pytest.mark.parametrize("rows", [LONG, WIDE], ids=["long", "wide"])
@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_tensor(read, rows, way):
    np.testing.assert_array_equal(read(SAVED[way](rows)).tensor, TENSOR)


def test_labels_and_mode_names_come_from_the_file(read):
    specimen = read(text(LONG).encode("utf-16"), encoding="utf-16")
    assert (specimen.modes, list(specimen.labels)) == (["site", "fish", "year"], [SITES, FISH, YEARS])


@pytest.mark.parametrize("share", [1, 0.8, 0.4])
@pytest.mark.parametrize("shape", [(6, 5, 4), (9, 8, 2), (4, 3, 5, 3)])
def test_absent_rows_are_missing_cells_when_every_label_is_a_number(read, shape, share):
    rng = np.random.default_rng(0)
    tensor = np.where(rng.random(shape) < share, rng.integers(1, 6, shape), np.nan)
    rows = [[*cell, value] for cell, value in np.ndenumerate(tensor) if value > 0]
    header = [*"ijkl"[: len(shape)], "score"]
    np.testing.assert_array_equal(read(text([header, *rng.permutation(rows)])).tensor, tensor)


@pytest.mark.parametrize("levels", [2, 5])
def test_a_wide_table_of_small_integers_is_not_taken_for_a_long_one(read, levels):
    tensor = np.random.default_rng(0).integers(1, 6, (6, 5, levels))
    rows = [["i", "j", *"abcde"[:levels]], *([i, j, *tensor[i, j]] for i, j in np.ndindex(6, 5))]
    np.testing.assert_array_equal(read(text(rows)).tensor, tensor)


@pytest.mark.parametrize("mark", ["", "NA", "NaN", "#N/A"])
def test_a_marked_cell_is_missing(read, mark):
    assert np.argwhere(np.isnan(read(text(changed(WIDE, 2, 5, mark))).tensor)).tolist() == [[0, 1, 3]]


@pytest.mark.parametrize(("first", "header"), [([400, 410, 420], ""), ([410, 400, 420], "nm,a,b\n")])
def test_numbers_label_the_rows_if_they_are_in_order_or_under_a_header(read, first, header):
    specimen = read(header + text([label, label / 8, 0.5] for label in first))
    assert specimen.tensor.tolist() == [[50, 0.5], [51.25, 0.5], [52.5, 0.5]]


def test_modes_and_variable_pick_columns_by_name(read):
    rows = [[*row[::-1], "a remark"] for row in LONG]
    specimen = read(text(rows), modes=["year", "site", "fish"], variable="mass")
    np.testing.assert_array_equal(specimen.tensor, TENSOR.transpose(2, 0, 1))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            text([*LONG, [*LONG[3][:3], "7"]]),
            r"row 26: the cell \(Zürich, perch, 2021\) is repeated from row 4",
        ),
        (text([*WIDE, [*WIDE[1][:2], 1, 2, 3, 4]]), "row 8: the cell .* is repeated from row 2"),
        (
            text(["ijkv", *([*c, sum(c) / 7] for c in product(range(3), repeat=3)), [0, 0, 1, 9]]),
            "row 29: .*repeat",
        ),
        (text(changed(WIDE, 3, 2, "12 kg")), 'row 4: "12 kg" in column "spring" is not a number'),
        (text(changed(LONG, 3, 3, "1e999")), "row 4: .* is not a number"),
        (text(changed(LONG, 5, 3, "2,5"), ";"), "row 6: .* is not a number"),
        (text(changed(LONG, 5, 1, "")), 'row 6: column "fish" has no label'),
        (
            text(changed(LONG, 9, 1, "Pike")).replace("Zürich,Pike,2019", "Zürich,EEL,2019"),
            'row 11: is "eel" the "EEL"',
        ),
        (text([*LONG[:-1], LONG[-1][:3]]), "row 25: it has 3 cells"),
        (text(row[::-1] for row in WIDE), "row 2: column 6 .* holds text"),
        (
            text([LONG[0], *([*row[:3], "1.234"] for row in LONG[1:])], ";"),
            "row 2: .* could be 1.234 or 1234",
        ),
        (text(changed(WIDE, 0, 3, "spring")), 'two columns called "spring"'),
        (
            text(
                ["ijkv", *([i, j, (i + j) % 3, i / 7] for i, j in np.ndindex(8, 8) if i != j + 1 and i != j)]
            ),
            "could hold",
        ),
        (text(LONG).encode("utf-16"), "set `encoding`"),
        ("4.2,5.3,6.4\n1.5,2.5,3.1\n7.7,8.8,9.9\n", "row 1: column 1 could hold labels or values"),
        (text(LONG[:1]), "no table"),
        ("", "no table"),
    ],
    ids=lambda value: value[:30] if len(value) < 70 else "",
)
def test_what_is_ambiguous_is_refused_with_its_row(read, content, message):
    with pytest.raises(BadInput, match=rf"t\.csv.*{message}"):
        read(content)


def test_television_ratings_are_students_by_programmes_by_scales():
    specimen = File(path=str(real_file("tv.csv"))).load(None)
    assert specimen.tensor.shape == (30, 15, 16)
    assert (specimen.labels[1][0], specimen.labels[2][-1]) == ("Mash", "Funny-Not Funny")
