from pathlib import Path
from typing import Any

import click

from figwright.author import diagnose as author
from figwright.cli.terminal import Terminal, json_option, print_json
from figwright.records.formatting import counted, significant


def _modes(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[int | str]:
    names = [name.strip() for text in given for name in text.split(",")]
    return [int(name) if name.removeprefix("-").isdecimal() else name for name in names]


def _modes_option(name: str, meaning: str) -> Any:
    return click.option(name, multiple=True, callback=_modes, metavar="MODE,…", help=meaning)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--rank",
    type=click.IntRange(1, author.HIGHEST_RANK),
    help="The number of terms. By default, the one that a scan suggests.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where to write the project. By default, NAME-diagnosis.",
)
@_modes_option("--centre", "Subtract the mean across these modes in turn: by name, or by number from 0.")
@_modes_option("--scale", "Then scale each level of these modes to a root mean square of 1.")
@click.option("--nonnegative", is_flag=True, help="Keep the factors non-negative, as spectra are.")
@click.option(
    "--starts", type=click.IntRange(1, 200), default=10, show_default=True, help="Random starts a fit."
)
@click.option(
    "--sweeps",
    type=click.IntRange(1, 100_000),
    help="The most sweeps a start. By default 3000, or fewer on a large tensor.",
)
@click.option(
    "--variable", metavar="NAME", help="The array in a .npz or .mat file, or a table's column of values."
)
@_modes_option("--modes", "The modes' names, or their number. In a table they pick the label columns.")
@click.option(
    "--decimal", type=click.Choice(".,"), help="A table's decimal mark, where its numbers do not tell."
)
@click.option("--encoding", metavar="NAME", help="A table's text encoding, if it is not UTF-8.")
@json_option
@click.pass_obj
def diagnose(
    root: Path, file: Path, rank: int | None, out: Path | None, as_json: bool, **options: Any
) -> None:
    """Say whether the CP factors of a tensor can be trusted.

    FILE is .npy, .npz, .mat or CSV. No project is needed: a small one is written and built, and its page has
    the evidence and the factors.
    """
    fitting = {name: options.pop(name) for name in ("nonnegative", "starts", "sweeps")}
    modes = options["modes"]
    options["modes"] = modes[0] if len(modes) == 1 else [*map(str, modes)]
    reading = {name: value for name, value in options.items() if value not in (None, [])}
    request = author.Request(root / file, root / (out or f"{file.stem}-diagnosis"), rank, reading, fitting)
    with Terminal() as terminal:
        found = author.diagnose(request, terminal)
    if as_json:
        print_json(found)
    else:
        click.echo(_summary(found, scanned=rank is None))


def _summary(found: dict[str, Any], *, scanned: bool) -> str:
    shape, modes = "×".join(map(str, found["shape"])), ", ".join(found["modes"])
    lines = [
        f"Read as {shape} ({modes}), with {counted(found['missing'], 'cell')} missing.",
        f"{click.style(found['verdict'], bold=True)} at rank {found['rank']}, "
        f"with a relative error of {significant(found['error'])}.",
        found["reason"],
        found["page"],
    ]
    if scanned:
        suggested = found["suggested_rank"]
        lines.insert(1, f"The scan suggests rank {suggested}." if suggested else "The scan suggests no rank.")
    return "\n".join(lines)
