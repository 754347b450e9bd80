"""Random streams that depend on a name, not on what was drawn before."""

from hashlib import sha256

import numpy as np


def stream(rng: np.random.Generator, *names: str | int) -> np.random.Generator:
    """The child of `rng` with these names. It depends on the seed of `rng` and never on its state."""
    seed = rng.bit_generator.seed_seq if isinstance(rng, np.random.Generator) else None
    if not isinstance(seed, np.random.SeedSequence):
        raise TypeError(f"rng must be a generator made by numpy.random.default_rng, not {rng!r}")
    keys = [int.from_bytes(sha256(str(name).encode()).digest()[:8]) for name in names]
    return np.random.default_rng(np.random.SeedSequence(seed.entropy, spawn_key=(*seed.spawn_key, *keys)))
