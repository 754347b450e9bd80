"""At how many other seeds each claim holds."""

import itertools
from dataclasses import dataclass, field

from figwright.build.executor import Executor
from figwright.build.plan import Work
from figwright.build.workspace import Workspace
from figwright.project.problems import Problem, Problems, Status
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.project.runs import experiment_of
from figwright.records.record import Record
from figwright.review.claims import Stated
from figwright.review.measuring import measure_afresh
from figwright.review.rulings import objections

FIRST_SEED = 1001
MOST_SEEDS = 1000
PERCENT_NEEDED = 90


@dataclass
class Tally:
    claim: Stated
    tried: int
    misses: dict[int, Problem] = field(default_factory=dict)
    """By seed."""

    @property
    def held(self) -> int:
        return self.tried - len(self.misses)

    @property
    def needed(self) -> int:
        return -(-self.tried * PERCENT_NEEDED // 100)

    @property
    def is_lucky(self) -> bool:
        return self.held < self.needed and not self.claim.own_draw

    def finding(self) -> Problem:
        seed, reason = next(iter(self.misses.items()))
        lines = [
            f"this claim holds at only {self.held} of {self.tried} other seeds, and needs {self.needed}. "
            "Say less, or mark it own_draw.",
            f"it fails at seeds {', '.join(map(str, self.misses))}",
            f"at seed {seed}, {reason.message}",
        ]
        return Problem(self.claim.place, "\n    ".join(lines), Status.FINDING)


def other_seeds(project: Project, count: int) -> list[int]:
    """Always the same list, so that nobody can shop for one. A seed that is declared is no other seed."""
    declared = {experiment.seed for experiment in project.experiments.values()}
    return list(
        itertools.islice((seed for seed in itertools.count(FIRST_SEED) if seed not in declared), count)
    )


def tally_claims(
    workspace: Workspace,
    executor: Executor,
    claims: list[Stated],
    plan: list[Work],
    fresh: dict[str, Record],
    count: int,
    problems: Problems,
) -> list[Tally]:
    """A seed counts for a claim if a build at that seed would accept it. Crashes also go to `problems`."""
    project, seeds = workspace.project, other_seeds(workspace.project, count)
    needed = {id for claim in claims for id in claim.rests_on}
    plan = [work for work in plan if work.experiment.id in needed]
    tallies = [Tally(claim, count) for claim in claims]
    crashes: dict[str, Problem] = {}
    for seed, measured in zip(seeds, measure_afresh(workspace, executor, plan, seeds), strict=True):
        against = objections(project, claims, Records(project.files, fresh | measured.records))
        for run, failure in measured.failures.items():
            experiment = project.experiments[experiment_of(run)]
            against |= {
                claim: [failure.problem(claim.place, run)]
                for claim in claims
                if experiment.id in claim.rests_on
            }
            if failure.status == Status.CRASH:
                crashes.setdefault(run, failure.problem(experiment.place, f"{run} at seed {seed}"))
        for tally in tallies:
            if tally.claim in against:
                tally.misses[seed] = against[tally.claim][0]
    problems += crashes.values()
    return tallies
