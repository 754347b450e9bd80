import pickle
from pathlib import Path

import numpy as np
import pytest
from real_data import real_file
from scipy.io import savemat

from figwright import BadInput
from figwright.targets import File

TENSOR = np.random.default_rng(0).standard_normal((3, 4, 5))
WAVES = [400, 410, 420, 430, 440]


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, **variables):
    savemat(name, variables) if name.endswith(".mat") else np.savez(name, **variables)


@pytest.mark.parametrize("name", ["t.npz", "t.mat"])
def test_the_one_tensor_is_found_and_labelled_by_the_vectors_beside_it(name):
    people = np.array(["Ana", "Björn", "Cy"], dtype=object if name.endswith(".mat") else str)
    save(name, X=TENSOR, nm=WAVES, person=people, weight=[3.0, 1.0, 4.0, 1.0], notes=np.eye(2))
    specimen = File(path=name).make(None)
    np.testing.assert_array_equal(specimen.tensor, TENSOR)
    assert specimen.modes == ["person", "mode 1", "nm"]
    assert specimen.labels == [["Ana", "Björn", "Cy"], None, WAVES]


@pytest.mark.parametrize("name", ["t.npz", "t.mat"])
def test_two_tensors_need_a_variable(name):
    save(name, X=TENSOR, Y=2 * TENSOR)
    with pytest.raises(BadInput, match=r"Set `variable` to one of: X \(3×4×5\), Y"):
        File(path=name).make(None)
    np.testing.assert_array_equal(File(path=name, variable="Y").make(None).tensor, 2 * TENSOR)


class Trap:
    def __reduce__(self):
        return Path("sprung").touch, ()


@pytest.mark.parametrize("name", ["objects.npy", "objects.npz", "pickle.npy", "pickle.npz", "pickle.pkl"])
def test_a_pickle_is_never_loaded(name):
    objects = np.full((2, 2, 2), Trap())
    np.save("objects.npy", objects)
    np.savez("objects.npz", X=objects)
    if name.startswith("pickle"):
        Path(name).write_bytes(pickle.dumps(Trap()))
    with pytest.raises(BadInput, match=name):
        File(path=name).make(None)
    assert not Path("sprung").exists()


@pytest.mark.parametrize("name", ["t.npy", "t.npz", "t.mat"])
@pytest.mark.parametrize("kept", [0, 100, -40])
def test_a_truncated_file_is_refused(name, kept):
    np.save(name, TENSOR) if name == "t.npy" else save(name, X=TENSOR)
    Path(name).write_bytes(Path(name).read_bytes()[:kept])
    with pytest.raises(BadInput, match=f"{name}: this is not a readable"):
        File(path=name).make(None)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (TENSOR * 1j, "real numbers"),
        (TENSOR[0, 0], "from 2 to"),
        (TENSOR * np.nan, "every cell is missing"),
        (np.where(TENSOR[1, 2, 3] == TENSOR, np.inf, TENSOR), r"cell \(1, 2, 3\) is inf"),
        (np.where(TENSOR > 1, np.nan, TENSOR), "this kind needs them all"),
    ],
)
def test_an_unusable_array_is_refused(array, message):
    np.save("t.npy", array)
    with pytest.raises(BadInput, match=message):
        File(path="t.npy").make(None)


def test_centring_and_scaling_use_the_observed_cells_of_the_named_mode():
    holed = np.where(TENSOR > 1.2, np.nan, TENSOR)
    np.save("t.npy", holed)
    centred = File(path="t.npy", modes=["a", "b", "c"], centre="b").load(None).tensor
    np.testing.assert_allclose(centred, holed - np.nanmean(holed, axis=1, keepdims=True))
    scaled = File(path="t.npy", centre=[1], scale=[2]).load(None).tensor
    np.testing.assert_allclose(scaled, centred / np.sqrt(np.nanmean(centred**2, axis=(0, 1))))
    with pytest.raises(BadInput, match=r'no mode "3".* 2 \(mode 2\)'):
        File(path="t.npy", centre=3).load(None)


def test_the_amino_acids_come_with_their_wavelengths():
    specimen = File(path=str(real_file("claus.mat"))).make(None)
    assert specimen.tensor.shape == (5, 201, 61)
    assert (specimen.labels[1][0], specimen.labels[2][-1]) == (250, 300)
