"""Tensors in NumPy's and MATLAB's files. Nothing here loads a pickle."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from math import prod
from pathlib import Path

import numpy as np
lazy from scipy.io import loadmat, whosmat

from figwright.targets.family import MAX_ENTRIES, Specimen, check_shape

Variables = dict[str, np.ndarray]


def read_array(path: Path, variable: str | None, modes: Sequence[str] | int | None) -> Specimen:
    """A vector beside the tensor labels the mode that has its name, or that alone has its length."""
    variables = _variables(path)
    tensor = variables[_chosen(variables, variable)] if path.suffix.lower() != ".npy" else variables[""]
    if tensor.dtype.kind not in "biuf":
        raise ValueError(f"the tensor must hold real numbers, not {tensor.dtype}")
    check_shape(tensor.shape)
    if modes is not None and (count := modes if isinstance(modes, int) else len(modes)) != tensor.ndim:
        raise ValueError(f"`modes` gives {count} modes, but the tensor is {_shape(tensor)}")
    names = list(modes) if isinstance(modes, Sequence) else [None] * tensor.ndim
    axes = [
        _axis(variables, name, length, tensor.shape) for name, length in zip(names, tensor.shape, strict=True)
    ]
    return Specimen(
        np.array(tensor, dtype=float, order="C"),
        modes=[
            name or axis or f"mode {mode}" for mode, (name, axis) in enumerate(zip(names, axes, strict=True))
        ],
        labels=[_labels(variables[axis]) if axis else None for axis in axes],
    )


def _variables(path: Path) -> Variables:
    suffix = path.suffix.lower()
    try:
        return {".npy": _npy, ".npz": _npz, ".mat": _mat}[suffix](path)
    except FileNotFoundError, IsADirectoryError, PermissionError:
        raise
    except NotImplementedError:
        raise ValueError("MATLAB's format 7.3 is not read; save the file with the option -v7") from None
    except Exception as error:
        # The parsers of a damaged file raise nearly anything.
        raise ValueError(f"this is not a readable {suffix} file of numbers ({error})") from None


def _npy(path: Path) -> Variables:
    # Mapping the file lets its shape be checked before it is read, and refuses Python objects.
    return {"": np.lib.format.open_memmap(path, mode="r")}


def _npz(path: Path) -> Variables:
    variables = {}
    with zipfile.ZipFile(path) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()) // 8)
        for name in archive.namelist():
            with archive.open(name) as member, suppress(ValueError):
                variables[name.removesuffix(".npy")] = np.lib.format.read_array(member, allow_pickle=False)
    return variables


def _mat(path: Path) -> Variables:
    with path.open("rb") as file:
        listed = [(name, shape) for name, shape, kind in whosmat(file) if kind != "sparse"]
        _check_size(sum(prod(shape) for _, shape in listed))
        loaded = loadmat(file, variable_names=[name for name, _ in listed])
    return {name: np.asarray(loaded[name]) for name, _ in listed}


def _check_size(numbers: int) -> None:
    if numbers > 4 * MAX_ENTRIES:
        raise ValueError(f"it unpacks to {numbers:,} numbers, and the limit is {4 * MAX_ENTRIES:,}")


def _chosen(variables: Variables, variable: str | None) -> str:
    tensors = [name for name, array in variables.items() if array.ndim >= 3]
    if variable in variables:
        return str(variable)
    if variable is None and len(tensors) == 1:
        return tensors[0]
    found = ", ".join(f"{name} ({_shape(array)})" for name, array in variables.items())
    problem = (
        f'there is no array "{variable}"' if variable else f"{len(tensors)} arrays have three or more modes"
    )
    if not found:
        raise ValueError(f"{problem}. The file holds no plain array, and pickled objects are never loaded")
    raise ValueError(f"{problem}. Set `variable` to one of: {found}")


def _shape(array: np.ndarray) -> str:
    return "×".join(map(str, array.shape)) or "one number"


def _axis(variables: Variables, mode: str | None, length: int, shape: tuple[int, ...]) -> str | None:
    fitting = [
        name for name, array in variables.items() if array.ndim < 3 and array.squeeze().shape == (length,)
    ]
    usable = [name for name in fitting if _labels(variables[name])]
    if mode in usable:
        return mode
    return usable[0] if len(usable) == 1 and shape.count(length) == 1 else None


def _labels(vector: np.ndarray) -> list[str] | list[float] | None:
    """Texts, or numbers that rise or fall throughout. Other numbers are measurements, not an axis."""
    if vector.dtype.kind in "iuf":
        numbers = vector.ravel().astype(float)
        steps = np.diff(numbers)
        ordered = np.isfinite(numbers).all() and ((steps > 0).all() or (steps < 0).all())
        return numbers.tolist() if ordered else None
    # A MATLAB cell array wraps each text in an array of its own.
    texts = [np.ravel(entry) for entry in vector.ravel()]
    if all(text.dtype.kind == "U" and text.size == 1 for text in texts):
        return [str(text[0]).strip() for text in texts]
    return None
