"""`pack`: homebrew files."""

import json
from pathlib import Path
from typing import Annotated

import typer

from flowerpoint.cli import options
from flowerpoint.cli.output import print_json, say

app = typer.Typer(no_args_is_help=True, help="Homebrew packs.")


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="The pack to check.")],
    packs: options.Packs = None,
    as_json: options.Json = False,
) -> None:
    """Check a pack, and say what it adds and changes.

    Give --pack for each pack that it builds on.
    """
    from flowerpoint.games import GAMES, open_game, written_for

    *beneath, pack = options.read_packs([*(packs or ()), file])
    name, edition = written_for(pack.as_doc(), pack.source)
    before = open_game(name, edition, beneath).library
    after = open_game(name, edition, [*beneath, pack]).library
    effects = after.changes_from(before)
    if as_json:
        print_json({"name": pack.name, "game": name, "edition": edition} | effects)
        return
    say(f"{pack.name} is a sound pack for {GAMES[name].title(edition)}.")
    if pack.header.about:
        say(pack.header.about)
    for verb, entries in effects.items():
        if entries:
            say(f"It {verb}: {', '.join(entries)}.")


@app.command()
def schema(
    game: Annotated[str, typer.Argument(help="paper-story or smrpg.")],
    as_json: options.Json = False,
) -> None:
    """Print the JSON Schema of a game's packs, for an editor."""
    from flowerpoint.games import GAMES
    from flowerpoint.kernel.packs import pack_schema

    kinds = list(options.open_game(game).library.kinds.values())
    described = pack_schema(kinds, f"A Flowerpoint pack for {GAMES[game].name}")
    say(json.dumps(described, indent=None if as_json else 2))
