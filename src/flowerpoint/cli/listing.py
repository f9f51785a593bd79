"""`list`: one kind of a game's content."""

from typing import TYPE_CHECKING, Any

from flowerpoint.cli.output import print_json, print_table

if TYPE_CHECKING:
    from flowerpoint.kernel.game import Game


def list_content(game: "Game[Any]", kind: str, *, as_json: bool) -> None:
    """The body of each game's `list` command."""
    from flowerpoint.games import GAMES
    from flowerpoint.kernel.names import match

    articles = game.compendium()
    kind = match("kind of content", kind, dict.fromkeys(article.kind for article in articles))
    listed = [article for article in articles if article.kind == kind]
    if as_json:
        print_json(
            [
                {"name": a.name, "automatic": a.automatic, "id": a.id, "summary": a.summary}
                | {"edition": game.edition}
                for a in listed
            ]
        )
        return
    automatic = sum(article.automatic for article in listed)
    print_table(
        f"{GAMES[game.id].title(game.edition)}: {len(listed)} {kind}, {automatic} automatic",
        ("Name", "Applied by", "What it does"),
        ((a.name, "the engine" if a.automatic else "the GM", a.summary) for a in listed),
    )
