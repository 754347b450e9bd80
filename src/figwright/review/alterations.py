"""The claims that were changed or dropped, which would otherwise be the quiet way to pass a build."""

from figwright.project.problems import Problems
from figwright.project.project import Project
from figwright.review.claims import Stated, claims_by_subject
from figwright.review.report import Rewording


def altered_claims(
    old: Project, new: Project, old_problems: Problems, new_problems: Problems
) -> list[Rewording]:
    before, after = claims_by_subject(old, old_problems), claims_by_subject(new, new_problems)
    # A claim may have moved to another essay, or have been renamed along with its experiment.
    moved = {
        _content(claim)
        for subject, claims in after.items()
        if subject not in before or subject not in new.experiments
        for claim in claims
    }
    found = []
    for subject, claims in before.items():
        if subject in after or not new_problems:
            was, now = set(map(_content, claims)), set(map(_content, after.get(subject, [])))
            gone = [claim for claim in claims if _content(claim) not in now and _content(claim) not in moved]
            arrived = [claim for claim in after.get(subject, []) if _content(claim) not in was]
            found += [_alteration(claim, arrived) for claim in gone]
    return found


def _content(claim: Stated) -> tuple[object, ...]:
    return claim.says, claim.check, claim.given


def _alteration(claim: Stated, arrived: list[Stated]) -> Rewording:
    """Its successor is a new claim with the same words, or else with the same check."""
    alike = [each for each in arrived if each.says == claim.says]
    alike += [each for each in arrived if each.check == claim.check]
    if not alike:
        return Rewording(claim.subject, "claim dropped", _written(claim, claim), "")
    return Rewording(claim.subject, "claim changed", _written(claim, alike[0]), _written(alike[0], claim))


def _written(claim: Stated, other: Stated) -> str:
    differing = [statement for statement in claim.given if statement not in other.given]
    return f"{claim.says} ({'; '.join([*differing, claim.check])})"
