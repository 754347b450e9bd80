"""Small settings for any kind, drawn from the JSON Schema of its Settings."""

import math
from functools import cache

import numpy as np
from pydantic import ValidationError

ORDERS = (2, 3, 3, 4)
LONGEST_LIST = 3
LONG = ("sweeps", "time", "train", "samples")
MOST_TRIES = 2000


def valid_settings(model, rng, *, least=False, target=None):
    """Settings that the model accepts. See `Sampler` for the options."""
    schema = _schema(model)
    for tries in range(MOST_TRIES):
        # The least value of every setting at once may not be valid, so fewer and fewer are held there.
        sampler = Sampler(schema, rng, 0.98**tries if least else 0.1, target)
        try:
            model.model_validate(settings := sampler.value(schema))
        except ValidationError:
            continue
        return settings
    raise AssertionError(f"no valid settings in {MOST_TRIES} tries")


@cache
def _schema(model):
    return model.model_json_schema()


def takes_a_target(model):
    return "Planted" in _schema(model).get("$defs", {})


class Sampler:
    """Each number and length is its least with the chance `lowness`. A given `target` is used for all."""

    def __init__(self, schema, rng, lowness, target):
        self.definitions, self.rng, self.lowness, self.target = schema.get("$defs"), rng, lowness, target

    def value(self, schema, name=""):
        if "$ref" in schema:
            return self.value(self.definitions[schema["$ref"].rpartition("/")[2]])
        if "discriminator" in schema and self.target:
            return self.target
        if options := schema.get("oneOf") or schema.get("anyOf"):
            return self.value(self._pick(options), name)
        if "const" in schema or "enum" in schema:
            return self._pick(schema.get("enum") or [schema["const"]])
        return getattr(self, f"_{schema['type']}")(schema, name)

    def _pick(self, options):
        return options[self.rng.integers(len(options))]

    def _between(self, low, high):
        return low if self.rng.random() < self.lowness else int(self.rng.integers(low, high + 1))

    def _null(self, schema, name):
        return None

    def _boolean(self, schema, name):
        return bool(self.rng.random() < 0.3)

    def _string(self, schema, name):
        """Only a target's file must be named. Other data is simulated where it is not."""
        return self._pick(["whole.npy", "holed.npy"]) if "minLength" in schema else schema.get("default")

    def _integer(self, schema, name):
        if name == "coefficients":
            return self._between(-3, 3)
        low = max(schema.get("minimum", schema.get("exclusiveMinimum", 0) + 1), -2)
        usual = min(schema.get("default") or 0, low + (300 if name in LONG else 12))
        return self._between(low, min(schema.get("maximum", math.inf), max(usual, low + 4)))

    def _number(self, schema, name):
        low = schema.get("minimum", schema.get("exclusiveMinimum", -3) + 1e-12)
        high = schema.get("maximum", schema.get("exclusiveMaximum", 3) - 1e-12)
        if self.rng.random() < self.lowness:
            return low
        anywhere = float(np.exp(self.rng.uniform(np.log(max(low, 1e-12)), np.log(high))))
        moderate = float(np.clip(self.rng.random(), low, high))
        return self._pick([low, high, anywhere, moderate, schema.get("default", moderate)])

    def _array(self, schema, name):
        if "prefixItems" in schema:
            return [self.value(item) for item in schema["prefixItems"]]
        if name == "values":
            return self.rng.integers(-2, 3, self._shape()).tolist()
        if name == "shape":
            return self._shape()
        if name in ("factors", "rival"):
            rank, unit = self._between(1, 5), self._pick([1, 0.1, 1e30, 1e-30])
            return [(unit * self.rng.integers(-2, 3, (length, rank))).tolist() for length in self._shape()]
        if name == "mixing":
            return (self._pick([1, 1e30, 1e-30]) * self.rng.standard_normal((3, 3))).tolist()
        if name in ("centre", "scale"):
            return [0] * self._between(0, 1)
        low = schema.get("minItems", 1)
        length = self._between(low, min(schema.get("maxItems", math.inf), low + LONGEST_LIST))
        return [self.value(schema["items"], name) for _ in range(length)]

    def _shape(self):
        return [self._between(1, 4) for _ in range(self._pick(ORDERS))]

    def _object(self, schema, name):
        if "properties" in schema:
            return {key: self.value(field, key) for key, field in schema["properties"].items()}
        keys = schema.get("propertyNames", {}).get("enum") or [f"{name} {n}" for n in range(LONGEST_LIST)]
        count = self._between(schema.get("minProperties", 0), 2)
        return {key: self.value(schema["additionalProperties"]) for key in keys[:count]}
