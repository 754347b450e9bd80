"""experiments/*.yaml: what to measure, and what is said about it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from figwright.project.config import Config
from figwright.project.fields import Fields
from figwright.project.files import Files, read_text
from figwright.project.kinds import Kind, Kinds
from figwright.project.memo import Memo
from figwright.project.nodes import Node, read_yaml
from figwright.project.passage import Passage
from figwright.project.problems import Place, Problems, bad_input
from figwright.project.runs import Run, expand

EXPERIMENTS = "experiments"
KEYS = (
    "kind",
    "seed",
    "settings",
    "vary",
    "title",
    "caption",
    "claims",
    "refuses",
    "slow",
    "inputs",
    "time_limit",
)
CLAIM_KEYS = ("says", "check", "own_draw")
ID = re.compile("[a-z][a-z0-9_]{0,79}")
# What essays call, Jinja's own words, and names that Windows gives no folder.
_TAKEN_ID = re.compile(
    "figure|ref|table|claims?|true|false|none|and|or|not|in|is|if|else|self|con|prn|aux|nul|(com|lpt)[0-9]"
)


class Claim(NamedTuple):
    says: Passage
    check: Passage
    place: Place
    refused: bool
    own_draw: bool
    """It is about this seed's draw, and is not expected of other seeds."""


@dataclass(frozen=True)
class Experiment:
    id: str
    kind: Kind
    seed: int
    runs: list[Run]
    vary: dict[str, list[Any]]
    title: Passage
    caption: Passage
    claims: list[Claim]
    slow: bool
    inputs: list[Passage]
    time_limit: float
    node: Node

    @property
    def place(self) -> Place:
        return self.node.start

    def place_of_setting(self, run: Run, path: tuple[str | int, ...]) -> Place:
        """Where a run's setting was written, which may be in `vary`."""
        dotted = ".".join(map(str, path))
        for varied, value in run.varied.items():
            if f"{dotted}.".startswith(f"{varied}.") or varied.startswith(f"{dotted}."):
                return self.node.nearest(("vary", varied, self.vary[varied].index(value))).start
        settings = self.node.value.get("settings")
        return settings.nearest(path).start if settings else self.place


def run_names(experiments: Iterable[Experiment]) -> set[str]:
    return {run.name for experiment in experiments for run in experiment.runs}


def read_declarations(files: Files, memo: Memo, problems: Problems) -> dict[str, Node]:
    """Each experiment's YAML, by id."""
    declarations: dict[str, Node] = {}
    for name in files.names(EXPERIMENTS):
        if name.lower().endswith((".yaml", ".yml")):
            path = f"{EXPERIMENTS}/{name}"
            with problems.gathered():
                root = read_yaml(read_text(files, path) or "", path, memo, problems)
                for id, node in Fields(root, "an experiment file", None, problems).nodes.items():
                    if id in declarations:
                        problems.add(
                            node.start,
                            f'the id "{id}" is also declared at {declarations[id].start}. Rename one.',
                        )
                    elif not id.startswith("."):
                        declarations[id] = node
    return declarations


def read_experiment(id: str, node: Node, config: Config, kinds: Kinds) -> Experiment:
    if not ID.fullmatch(id):
        raise bad_input(
            node.start,
            f'"{id}" cannot be an id. Use a-z, 0-9 and _, start with a letter, and stop at 80.',
        )
    if _TAKEN_ID.fullmatch(id):
        raise bad_input(node.start, f'"{id}" cannot be an id, since the name is reserved. Try "{id}_1".')
    problems = Problems()
    fields = Fields(node, id, KEYS, problems)
    fields.require("kind")
    with problems.gathered():
        if name := fields.text("kind"):
            experiment = _experiment(id, fields, config, kinds.find(name, fields.child("kind").start))
    problems.stop_if_any()
    return experiment


def _experiment(id: str, fields: Fields, config: Config, kind: Kind) -> Experiment:
    settings = {name: node.plain() for name, node in fields.mapping("settings").nodes.items()}
    vary = fields.mapping("vary")
    return Experiment(
        id=id,
        kind=kind,
        seed=fields.whole_number("seed", config.seed),
        title=fields.passage("title") or kind.title,
        caption=fields.passage("caption") or kind.caption,
        claims=_claims(fields, "claims") + _claims(fields, "refuses"),
        slow=fields.flag("slow"),
        inputs=fields.passages("inputs"),
        time_limit=fields.positive_number("time_limit", config.time_limit),
        runs=expand(id, settings, kind.defaults, vary, config.most_runs),
        vary={path: node.plain() for path, node in vary.nodes.items()},
        node=fields.node,
    )


def _claims(experiment: Fields, key: str) -> list[Claim]:
    claims = []
    for node in experiment.items(key):
        fields = Fields(node, "a claim", CLAIM_KEYS, experiment.problems)
        fields.require("says", "check")
        says, check = fields.passage("says"), fields.passage("check")
        if says and check:
            claims.append(Claim(says, check, node.place, key == "refuses", fields.flag("own_draw")))
    return claims
