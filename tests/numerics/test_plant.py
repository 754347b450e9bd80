import numpy as np
import pytest

from figwright.numerics import plant

RNG = np.random.default_rng(0)
RESPONSE, INPUTS, WANTED = RNG.standard_normal((2, 2, 4)), RNG.standard_normal((60, 2)), np.array([1.0, -2.0])


def simulate(inputs):
    return np.transpose(
        [sum(np.convolve(inputs[:, j], RESPONSE[i, j])[: len(inputs)] for j in (0, 1)) for i in (0, 1)]
    )


def test_a_planted_response_is_recovered_in_any_units():
    units = np.array([1e-9, 1e9])
    found = plant.impulse_response(INPUTS * units, simulate(INPUTS), 4)
    np.testing.assert_allclose(found * units[:, None], RESPONSE)


def test_each_inverse_gives_the_wanted_outputs_under_its_own_assumption():
    histories = [
        np.array([plant.lag_zero_inverse(RESPONSE, WANTED)]),
        np.tile(plant.steady_inverse(RESPONSE, WANTED), (4, 1)),
        plant.stacked_inverse(RESPONSE, WANTED).T[::-1],
        plant.stacked_inverse(RESPONSE, WANTED, np.array([1, 100])).T[::-1],
    ]
    for history in histories:
        np.testing.assert_allclose(simulate(history)[-1], WANTED)
    assert np.argmin([np.linalg.norm(history) for history in histories]) == 2


def test_inputs_that_move_together_are_refused():
    with pytest.raises(ValueError, match="do not determine"):
        plant.impulse_response(INPUTS[:, [0, 0]], simulate(INPUTS), 4)


@pytest.mark.parametrize(("outputs", "message"), [(INPUTS * np.nan, "NaN"), (INPUTS[1:], "each time")])
def test_outputs_that_are_missing_are_refused(outputs, message):
    with pytest.raises(ValueError, match=message):
        plant.impulse_response(INPUTS, outputs, 4)
