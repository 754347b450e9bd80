"""`figwright diagnose`, run in a folder that is no project."""

import csv
import io

import numpy as np
import pytest

from figwright.numerics import cp
from figwright.numerics.constructions import border_factors

FACTORS = cp.random_starts(np.random.default_rng(0), (6, 5, 4), 2, 1)[0]
TENSOR = cp.reconstruct(FACTORS)
QUICK = ("--starts", "4", "--sweeps", "300")


@pytest.fixture
def folder(project):
    (project.root / "config.yaml").unlink()
    np.save(project.root / "t.npy", TENSOR)
    return project


def diagnose(folder, *arguments):
    answer = folder.run("diagnose", *QUICK, "--json", *arguments)
    assert answer.status == 0, answer.err
    return answer.json


def test_with_no_rank_it_finds_one_and_leaves_an_ordinary_project(folder):
    answer = folder.run("diagnose", "t.npy", *QUICK)
    assert "suggests rank 2" in answer.out and "stable at rank 2" in answer.out
    assert answer.out.endswith(f"{folder.root / 't-diagnosis/site/diagnosis.html'}\n")
    folder.root /= "t-diagnosis"
    assert "the verdict is stable" in folder.text("diagnosis") and "ridge" not in folder.text("diagnosis")
    assert folder.build() == ([], [])


def test_a_diverging_fit_gets_its_cancelling_pair_and_a_price_list(folder):
    np.save(folder.root / "w.npy", cp.reconstruct(border_factors()))
    assert diagnose(folder, "w.npy", "--rank", "2", "--out", "w")["verdict"] == "diverging"
    folder.root /= "w"
    assert "Terms 1 and 2 largely cancel" in folder.text("diagnosis")
    assert "What a ridge would cost" in folder.text("diagnosis")


def test_labels_stay_text_and_the_download_rebuilds_the_tensor(folder):
    labels = ["=1+1", "<script>alert(1)</script>", "{{ 7 * 7 }}", "$x$ *y* \x1b[0m", '@a"b', "-c"]
    name, mode = "a: #{{ b }} $rank 'é'.csv", "<i>{% who %}</i>"
    table = io.StringIO()
    rows = [[labels[i], j, k, value] for (i, j, k), value in np.ndenumerate(TENSOR) if (i + j + k) % 7]
    csv.writer(table).writerows([[mode, "1e3", "no", "value"], *rows])
    folder.write(name, table.getvalue().encode())
    found = diagnose(folder, name, "--rank", "2", "--out", "out", "--modes", f"{mode},1e3,no")
    assert (found["verdict"], found["missing"], found["modes"]) == (
        "stable",
        TENSOR.size - len(rows),
        [mode, "1e3", "no"],
    )
    assert found["error"] < 1e-9
    folder.root /= "out"
    page = folder.read("site/diagnosis.html")
    assert "<script>alert" not in page and "<i>{%" not in page and "{{ 7 * 7 }}" in page
    assert name in folder.text("diagnosis") and mode in folder.text("diagnosis")
    _, weights, *rows = csv.reader(io.StringIO(folder.read("site/figures/components/factors.csv")))
    assert [row[1] for row in rows[:6]] == ["'=1+1", *labels[1:3], "$x$ *y* \ufffd[0m", "'@a\"b", "'-c"]
    factors = np.split(np.array([row[2:] for row in rows], float), [6, 11])
    np.testing.assert_allclose(cp.reconstruct(factors, np.array(weights[2:], float)), TENSOR, atol=1e-4)


def test_it_runs_again_over_its_own_files_and_never_over_the_users(folder):
    folder.write("mine/site/index.html", "mine")
    assert "is not a diagnosis" in folder.run("diagnose", "t.npy", "--out", "mine").err
    assert folder.snapshot("mine") == {"mine/site/index.html": b"mine"}
    plain = diagnose(folder, "t.npy", "--rank", "1")
    options = "--rank", "1", "--centre", "0", "--scale", "2", "--nonnegative"
    assert diagnose(folder, "t.npy", *options)["error"] > plain["error"]
    folder.edit("t-diagnosis/templates/essays/diagnosis.md", "The rank", "My rank")
    before, answer = folder.snapshot("t-diagnosis"), folder.run("diagnose", "t.npy")
    assert (answer.status, folder.snapshot("t-diagnosis")) == (2, before)
    assert "diagnosis.md has been edited" in answer.err


def test_a_bad_file_gets_one_message_in_the_users_terms_and_leaves_nothing(folder):
    folder.write("bad.csv", "a,b,c,value\nx,y,z,1\nx,y,w,2\nx,y,z,3\n")
    answer = folder.run("diagnose", "bad.csv", "--rank", "2")
    assert answer.status == 2 and answer.err.count("\n") == 1
    assert answer.err.startswith(
        f"{folder.root / 'bad.csv'}, row 4: the cell (x, y, z) is repeated from row 2"
    )
    assert "--modes" in answer.err and not (folder.root / "bad-diagnosis").exists()
