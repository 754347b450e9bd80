"""Independent sounds, and linear mixes of them."""

import io
import wave
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, FiniteFloat, model_validator

from figwright.numerics.streams import stream
from figwright.numerics.unmixing import standardised
from figwright.records.settings import Settings
from figwright.records.values import Attachment, BadInput, attachment
from figwright.targets.files import reading

SIMULATED_RATE = 8000
CLIP_SECONDS = 3


@dataclass(frozen=True)
class Mixture:
    names: list[str]
    sources: np.ndarray
    """A row for each, with mean 0 and variance 1."""
    matrix: np.ndarray
    mixes: np.ndarray
    rate: int

    def clips(self, stem: str, signals: np.ndarray) -> list[Attachment]:
        """The opening seconds of each signal, as a WAV file."""
        opening = signals[:, : CLIP_SECONDS * self.rate]
        return [attachment(f"{stem}-{n}.wav", _wav(signal, self.rate)) for n, signal in enumerate(opening, 1)]


class Voices(Settings):
    """What is mixed, and how."""

    sources: Annotated[list[str], Field(min_length=2, max_length=6)] | Literal["tones", "gaussian"] = "tones"
    """Mono 16-bit WAV files in the project; or three simulated `tones`, or three `gaussian` noises."""
    samples: int = Field(default=32_000, ge=100, le=2_000_000)
    """How many samples to take from the start of each."""
    mixing: list[list[FiniteFloat]] | Literal["random"] = Field(
        default=[[0.8, 0.5, 0.2], [0.3, 0.9, 0.4], [0.25, 0.35, 0.85]]
    )
    """A square matrix with a row for each mix, or `random` for one of normal entries."""

    @model_validator(mode="after")
    def _can_be_inverted(self) -> Self:
        count = 3 if isinstance(self.sources, str) else len(self.sources)
        if self.mixing != "random":
            if [len(row) for row in self.mixing] != [count] * count:
                raise ValueError(f"{count} sources need a {count}×{count} `mixing`, or `random`")
            spectrum = np.linalg.svd(np.array(self.mixing), compute_uv=False)
            if not 1e-50 < spectrum[0] < min(1e50, 1e5 * spectrum[-1]):
                raise ValueError(
                    "`mixing` is singular or nearly so: its condition number must be below 100,000"
                )
        return self

    def mixture(self, rng: np.random.Generator) -> Mixture:
        if isinstance(self.sources, str):
            names, rate = ["source 1", "source 2", "source 3"], SIMULATED_RATE
            signals = self._simulate(stream(rng, "sources"))
        else:
            names = [Path(path).stem for path in self.sources]
            rates, recordings = zip(*map(self._read, self.sources), strict=True)
            if len(set(rates)) > 1:
                raise BadInput(f"the sources must share a sampling rate, but have {rates}")
            signals, rate = np.array(recordings, float), rates[0]
        sources, count = standardised(signals), len(signals)
        if np.linalg.cond(sources @ sources.T) > 1e6:
            raise BadInput("one source is a copy or a mix of the others")
        random = stream(rng, "mixing").standard_normal((count, count))
        matrix = random if self.mixing == "random" else np.array(self.mixing)
        return Mixture(names, sources, matrix, matrix @ sources, rate)

    def _simulate(self, rng: np.random.Generator) -> np.ndarray:
        """Three pitches, each with a loudness that comes and goes as a voice's does."""
        if self.sources == "gaussian":
            return rng.standard_normal((3, self.samples))
        seconds = np.arange(self.samples) / SIMULATED_RATE
        beats = np.outer([1.3, 1.9, 2.3], seconds) + rng.random((3, 1))
        return np.sin(np.pi * beats) ** 4 * np.sin(2 * np.pi * np.outer([220, 277, 349], seconds))

    def _read(self, path: str) -> tuple[int, np.ndarray]:
        with reading(path):
            try:
                with wave.open(path) as sound:
                    form, frames = sound.getparams(), sound.readframes(self.samples)
            except (wave.Error, EOFError) as error:
                raise ValueError(f"this is not a WAV file of plain samples ({error})") from None
            if (form.nchannels, form.sampwidth) != (1, 2):
                raise ValueError("a source must be mono, with 16 bits a sample")
            signal = np.frombuffer(frames, "<i2")
            if len(signal) < self.samples:
                raise ValueError(f"it has {len(signal):,} samples, and `samples` asks for {self.samples:,}")
            if signal.min() == signal.max():
                raise ValueError("it is silent")
        return form.framerate, signal


def _wav(signal: np.ndarray, rate: int) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(np.rint(signal * 24_001 / (np.abs(signal).max() or 1)).astype("<i2").tobytes())
    return content.getvalue()
