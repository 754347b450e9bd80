"""The command line. Each command parses, calls and prints, and is imported only when it is used."""

import atexit
import gc
import sys
from importlib import import_module
from pathlib import Path

import click

from figwright.project.problems import Failure, Status, suggestion

_COMMANDS = ("build", "run", "status", "diff", "verify", "kinds", "serve", "new", "schema", "diagnose")


class _Commands(click.Group):
    """A command is the function of its name in the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command:
        if name not in _COMMANDS:
            ctx.fail(f'there is no command "{name}". {suggestion(name, _COMMANDS)}')
        return getattr(import_module(f"figwright.cli.{name}"), name)

    def invoke(self, ctx: click.Context) -> None:
        # Looking for cycles in what is kept to the end anyway is a tenth of a quick build.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        try:
            super().invoke(ctx)
        except Failure as failure:
            click.echo(str(failure), err=True)
            ctx.exit(failure.status)
        except BrokenPipeError:
            raise
        except OSError as error:
            click.echo(f"{error.filename or 'figwright'}: {error.strerror or error}", err=True)
            ctx.exit(Status.BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("interrupted; what was finished is kept", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "root",
    default=".",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The project's folder, if not this one.",
)
@click.version_option(package_name="figwright")
@click.pass_context
def main(context: click.Context, root: Path) -> None:
    """Build essays whose numbers are measured."""
    sys.set_int_max_str_digits(0)
    context.obj = root
