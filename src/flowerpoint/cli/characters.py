"""`new`, `sheet` and `upgrade`: character files of either game."""

import json
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from flowerpoint.cli import options
from flowerpoint.cli.output import finish, print_json, say, show
from flowerpoint.kernel.errors import InputError

if TYPE_CHECKING:
    from flowerpoint.kernel.data import Doc
    from flowerpoint.kernel.game import Characters, Game

File = Annotated[Path, typer.Argument(help="A character file.")]
NewFile = Annotated[
    Path | None, typer.Argument(help="Where to save it. Without this, it is printed.")
]
AtRandom = Annotated[bool, typer.Option("--random", help="Ask nothing: make a legal hero.")]
Level = Annotated[int, typer.Option(min=1, max=99, help="The level of a random hero.")]


def new_character(
    game: "Game[Any]",
    file: Path | None,
    *,
    at_random: bool,
    level: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """The body of each game's `new` command."""
    from flowerpoint.cli.render import sheet_page
    from flowerpoint.kernel.files import write_toml

    if level != 1 and not at_random:
        raise InputError("--level needs --random. The questions build a hero of level 1.")
    _refuse_to_overwrite(file)
    chance = Random(seed)
    if at_random:
        doc = game.characters.random(chance, level)
    else:
        doc = _interview(game.characters, chance, file)
    _save(doc, file)
    sheet = game.characters.sheet(doc)
    if as_json:
        print_json(doc)
    elif file:
        show(sheet_page(sheet))
        say(f"\nSaved as {file}.")
    else:
        say(write_toml(doc).rstrip())
    finish(legal=not sheet.problems)


def sheet(
    file: File,
    packs: options.Packs = None,
    settings: options.TableOptions = None,
    as_json: options.Json = False,
) -> None:
    """Check and show a character."""
    from flowerpoint.cli.render import sheet_page
    from flowerpoint.games import refuse_unknown_names

    game, doc = options.open_file(file, packs, settings)
    doc = game.characters.read(doc, str(file))
    refuse_unknown_names(game, doc, str(file))
    shown = game.characters.sheet(doc)
    if as_json:
        verdict = {"legal": not shown.problems, "problems": shown.problems, "to_do": shown.to_do}
        head = {"name": shown.name, "game": game.id, "edition": game.edition}
        print_json(head | shown.figures | verdict)
    else:
        show(sheet_page(shown))
    finish(legal=not shown.problems)


def upgrade(
    file: File,
    edition: Annotated[str, typer.Option(help="The default is the current edition.")] = "",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save it here.")] = None,
    packs: options.Packs = None,
    as_json: options.Json = False,
) -> None:
    """Preview what another edition changes for a character. The file itself is never changed."""
    from flowerpoint.cli.render import changes_list
    from flowerpoint.games import GAMES

    _refuse_to_overwrite(out)
    old, doc = options.open_file(file, packs)
    new = options.open_game(old.id, edition or GAMES[old.id].editions[-1], packs)
    upgraded, changes = new.characters.upgrade(old.characters.read(doc, str(file)))
    _save(upgraded, out)
    if as_json:
        rows = [{"what": row.label, "change": row.value, "detail": row.rule} for row in changes]
        print_json({"edition": new.edition, "changes": rows, "character": upgraded})
        return
    if old.edition == new.edition:
        say(f"It is already for {GAMES[new.id].title(new.edition)}, so nothing changes.")
    else:
        show(changes_list(changes))
    if out:
        say(f"Saved as {out}.")
    elif old.edition != new.edition:
        say("This is a preview. Add --out FILE to save it.")


def _interview(characters: "Characters", chance: Random, file: Path | None) -> "Doc":
    from flowerpoint.cli.builder import build_by_questions
    from flowerpoint.cli.prompts import InputEndedError, tell

    # Saved after every answer, so that giving up halfway loses nothing.
    try:
        return build_by_questions(characters, chance, lambda doc: _save(doc, file))
    except (InputEndedError, KeyboardInterrupt):
        if file and file.exists():
            tell(f"Your answers so far are in {file}.")
        raise


def _refuse_to_overwrite(file: Path | None) -> None:
    if file and file.exists():
        raise InputError(f"{file}: already exists. Choose another name, or move it first.")


def _save(doc: "Doc", file: Path | None) -> None:
    from flowerpoint.kernel.files import write_toml

    if file is None:
        return
    as_json = file.suffix.lower() == ".json"
    written = json.dumps(doc, indent=2, ensure_ascii=False) if as_json else write_toml(doc)
    draft = file.with_name(file.name + ".part")
    try:
        draft.write_text(written, encoding="utf-8")
        draft.replace(file)
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}.") from None
