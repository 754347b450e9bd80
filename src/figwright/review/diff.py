"""What moved between two sides. Nothing is checked out, measured or imported from either."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from figwright.project.config import CONFIG
from figwright.project.files import CACHE
from figwright.project.memo import Memo
from figwright.project.problems import Place, Problems, bad_input
from figwright.project.runs import FIGURES
from figwright.records.record import RECORD, Record
from figwright.review.alterations import altered_claims
from figwright.review.report import Report
from figwright.review.revision import Revision
from figwright.review.side import Side, committed, working_tree
lazy from figwright.review.sentences import moved_sentences

Pairs = dict[str, tuple[Record, Record]]


@contextmanager
def opened(root: Path, old_name: str, new_name: str | None) -> Iterator[tuple[Side, Side]]:
    """Without a new name, the new side is the working tree."""
    with ExitStack() as stack:
        revision = stack.enter_context(Revision(root, old_name))
        if new_name is None:
            new = working_tree(root)
        else:
            new = committed(stack.enter_context(Revision(root, new_name)), Memo(root / CACHE / "memo"))
        old = committed(revision, new.project.memo if new.project else Memo())
        if not (old.is_project or new.is_project):
            raise bad_input(
                Place(CONFIG),
                f"neither {old.name} nor {new.name} has this file, so this is not a project. "
                "Name the project's folder with -C.",
            )
        yield old, new


def diff(old: Side, new: Side) -> Report:
    before, after = old.runs(), new.runs()
    report = Report(added=sorted(after - before), removed=sorted(before - after))
    problems = Problems()
    rewritten = _rewritten(old, new, sorted(before & after), problems)
    added = {}
    for run in report.added:
        with problems.gathered():
            added[run] = new.record(run, new.stored(run))
    problems.stop_if_any()

    report.steady_runs = len(before & after) - len(rewritten)
    for run, pair in rewritten.items():
        report.compare(run, *pair)
    if old.project and new.project:
        if rewritten:
            report.rewordings += moved_sentences(old.project, new.project, rewritten, added)
        report.rewordings += altered_claims(old.project, new.project, old.problems, new.problems)
    report.warnings = new.warnings + [_left_out(side) for side in (old, new) if side.problems]
    return report


def _rewritten(old: Side, new: Side, runs: list[str], problems: Problems) -> Pairs:
    """The two records of each run whose bytes differ."""
    if isinstance(old.files, Revision) and isinstance(new.files, Revision):
        paths = {run: f"{FIGURES}/{run}/{RECORD}" for run in runs}
        runs = [run for run, path in paths.items() if old.files.blob(path) != new.files.blob(path)]
    pairs = {}
    for run in runs:
        if (before := old.stored(run)) != (after := new.stored(run)):
            with problems.gathered():
                pairs[run] = old.record(run, before), new.record(run, after)
    return pairs


def _left_out(side: Side) -> str:
    more = f" (and {len(side.problems) - 1} more)" if len(side.problems) > 1 else ""
    return (
        f"part of {side.name} cannot be read, so some sentences and claims were not compared: "
        f"{side.problems[0]}{more}"
    )
