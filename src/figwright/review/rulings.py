"""How a chosen set of claims comes out on freshly measured records."""

from figwright.pages.expressions.claims import Ruling, finding
from figwright.pages.filling.rulings import essay_rulings, experiment_rulings
from figwright.project.problems import Problem, Problems, Status
from figwright.project.project import Project
from figwright.project.records import Records
from figwright.review.claims import Stated


def objections(project: Project, claims: list[Stated], records: Records) -> dict[Stated, list[Problem]]:
    """For each claim that is false, or cannot be evaluated, the reasons."""
    by_subject: dict[str, list[Stated]] = {}
    for claim in claims:
        by_subject.setdefault(claim.subject, []).append(claim)
    found = {}
    for subject, its_claims in by_subject.items():
        errors = Problems()
        rulings = _rulings(project, subject, records, errors)
        for claim in its_claims:
            if reasons := _reasons(claim, [each for each in rulings if each.place == claim.place], errors):
                found[claim] = reasons
    return found


def _rulings(project: Project, subject: str, records: Records, errors: Problems) -> list[Ruling]:
    if subject in project.experiments:
        return experiment_rulings(project, project.experiments[subject], records, errors)
    essay = next(essay for essay in project.essays.values() if essay.body.place.file == subject)
    return essay_rulings(project, essay, records, errors)


def _reasons(claim: Stated, rulings: list[Ruling], errors: Problems) -> list[Problem]:
    false = [
        finding(place, f"{subject}: ", verdict)
        for subject, place, verdict in rulings
        if not verdict["as_declared"]
    ]
    own_errors = [error for error in errors if error.place == claim.check_place]
    # A claim with no ruling was left unsaid by an `if`, unless an error ended the text before it.
    blocking = own_errors or ([] if rulings else errors[-1:])
    return false + [error._replace(status=Status.FINDING) for error in blocking]
