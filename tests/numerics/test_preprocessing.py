import numpy as np
import pytest

from figwright.numerics.preprocessing import scaled


@pytest.mark.parametrize("mode", [2, -1])
def test_scaling_gives_each_slice_a_root_mean_square_of_one(mode):
    tensor = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
    np.testing.assert_allclose(np.mean(scaled(tensor, mode) ** 2, axis=(0, 1)), 1)
