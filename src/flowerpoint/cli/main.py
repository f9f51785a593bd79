"""Puts the commands together, and turns errors into messages and exit statuses."""

import io
import sys
from typing import Annotated

import typer

from flowerpoint.cli import characters, fights, hosting, packs, paper, smrpg
from flowerpoint.cli.output import AGAINST_THE_RULES, fail, say
from flowerpoint.kernel.errors import FlowerpointError, RefusedError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (*hosting.COMMANDS, fights.play, fights.simulate):
    app.command()(command)
app.command()(characters.sheet)
app.command()(characters.upgrade)
app.add_typer(paper.app, name="paper")
app.add_typer(smrpg.app, name="smrpg")
app.add_typer(packs.app, name="pack")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"flowerpoint {version('flowerpoint')}")
        raise typer.Exit


@app.callback()
def flowerpoint(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Super Mario RPG and Paper Story, with the books kept for you. An unofficial fan tool."""


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows pipe may not take "×" or "−".
    try:
        app(arguments, prog_name="flowerpoint")
    except RefusedError as error:
        fail(str(error), AGAINST_THE_RULES)
    except FlowerpointError as error:
        fail(str(error))
