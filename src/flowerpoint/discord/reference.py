"""`/price`, `/odds` and `/rule`. In a table's channel, they go by its game and its homebrew."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from flowerpoint.discord import seating, wording
from flowerpoint.discord.markup import bold, lines_of, short
from flowerpoint.discord.screens import EMBED_CHARACTERS, Screen, fitted
from flowerpoint.discord.seating import Member
from flowerpoint.games import GAMES, open_game
from flowerpoint.kernel import limits, work
from flowerpoint.kernel.compendium import guess, search
from flowerpoint.kernel.dice import read_dice
from flowerpoint.kernel.errors import InputError
from flowerpoint.kernel.forms import read_values
from flowerpoint.kernel.game import Game
from flowerpoint.kernel.names import key
from flowerpoint.kernel.text import counted, excerpt, percent
from flowerpoint.kernel.views import Article
from flowerpoint.paper_story.api.dice import ODDS_FIELDS, named_odds
from flowerpoint.paper_story.api.drafts import Draft
from flowerpoint.paper_story.api.techniques import appraisal
from flowerpoint.smrpg.api.dice import hit_odds
from flowerpoint.web import discord_links
from flowerpoint.web.reference.compendium import articles_of

PAPER_STORY = "paper-story"

_OTHERS_NAMED = 5


def game_for(member: Member, name: str = "", edition: str = "") -> tuple[Game[Any], bool]:
    """The game that is meant, and whether it is the one of the channel's table."""
    if table := discord_links.table_in(member.channel):
        game = seating.session(table).game
        if GAMES[name or game.id].id == game.id and edition in ("", game.edition):
            return game, True
    return open_game(name or PAPER_STORY, edition), False


def price(member: Member, traits: str, species: str, level: int, edition: str) -> Screen:
    game = game_for(member, PAPER_STORY, edition)[0]
    with work.allowance():
        design = appraisal(game, Draft(traits, species=species, level=level))
    report = design.report
    items = ", ".join(f"{trait} {fp:+}" for trait, fp, _ in report.items)
    lines = [
        *(f"⚠️ {short(problem)}" for problem in report.problems),
        *wording.card(design.card),
        "",
        f"{bold(f'Price: {report.cost}')} {short(f'({items})' * bool(items))}",
        *(f"*{short(note)}*" for note in (design.floored, *report.notes) if note),
    ]
    title, footer = f"{report.cost}: {report.traits}", GAMES[game.id].title(game.edition)
    return Screen(title, fitted(lines, EMBED_CHARACTERS), footer=footer)


def odds(member: Member, dice: str, stat: int, name: str) -> Screen:
    game, pool = game_for(member, name)[0].id, read_dice(dice)
    title, footer = counted(pool, "die", "dice"), GAMES[game].name
    with work.allowance():
        if game == PAPER_STORY:
            chances = named_odds(**read_values(ODDS_FIELDS, {"dice": pool, "stat": stat}))
            title += f", Stat {stat}"
            footer += ". Each line assumes the best play for that Grade."
            rows = {f"{grade} or better": chance for grade, chance in chances.items()}
        else:
            rows = {
                f"{counted(hits, 'hit')} or more": chance
                for hits, chance in hit_odds(pool).items()
                if wording.LEAST_CHANCE < chance < 1 - wording.LEAST_CHANCE or pool <= 10
            }
    lines = (f"{label}: **{short(percent(chance))}**" for label, chance in rows.items())
    return Screen(title, fitted(lines), footer=footer)


def rule(member: Member, name: str, game: str) -> Screen:
    public, secret = _articles(member, game)
    articles, query = [*public, *secret], name[: limits.NAME]
    value = meant(name, map(_suggestion, articles))
    found = [each for each in articles if value == _value(each)] or search(articles, query)
    if not found:
        hint = f" Did you mean {near}?" if (near := guess(articles, query)) else ""
        raise InputError(f"The rules have nothing on {excerpt(name)}.{hint}")
    article, *rest = found
    text = fitted([*lines_of(article.summary), *wording.rows(article.rows)], EMBED_CHARACTERS)
    footer = article.kind.replace("-", " ").capitalize()
    if others := [each.name for each in rest if each not in secret][:_OTHERS_NAMED]:
        footer += f" · See also: {', '.join(others)}"
    return Screen(article.name, text, footer=footer, private=article in secret)


def _articles(
    member: Member, name: str, edition: str = ""
) -> tuple[Sequence[Article], Sequence[Article]]:
    """What anybody may read, and what this member may read in private: a GM's own secrets."""
    game, at_table = game_for(member, name, edition)
    articles = articles_of(game)
    if not at_table:
        return articles, ()
    session = seating.visit(member).session
    public = session.onlooker().readable(articles)
    known = set(map(_value, public))
    return public, [each for each in session.readable(articles) if _value(each) not in known]


def _value(article: Article) -> str:
    return f"{article.kind}/{article.id}"


def _suggestion(article: Article) -> tuple[str, str]:
    return f"{article.name} ({article.kind})", _value(article)


def meant(given: str, suggestions: Iterable[tuple[str, str]]) -> str:
    """A suggestion's value. Discord sends its label instead from a command that was edited."""
    return next((value for label, value in suggestions if label == given), given)


def containing(named: Iterable[tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    """The suggestions whose label holds what was typed. Those that begin with it come first."""
    wanted = key(typed)
    found = [each for each in named if wanted in key(each[0])]
    return sorted(found, key=lambda each: not key(each[0]).startswith(wanted))


def rules(member: Member, typed: str, others: Mapping[str, object]) -> list[tuple[str, str]]:
    public, secret = _articles(member, str(others.get("game") or ""))
    return [*map(_suggestion, search([*public, *secret], typed[: limits.NAME]))]


def _names(member: Member, kind: str, others: Mapping[str, object]) -> list[str]:
    public, secret = _articles(member, PAPER_STORY, str(others.get("edition") or ""))
    return [each.name for each in (*public, *secret) if each.kind == kind]


def species(member: Member, typed: str, others: Mapping[str, object]) -> list[tuple[str, str]]:
    return containing(((name, name) for name in _names(member, "species", others)), typed)


def traits(member: Member, typed: str, others: Mapping[str, object]) -> list[tuple[str, str]]:
    """The line as typed, with its last trait completed in each way."""
    before, comma, last = typed.rpartition(",")
    found = containing(((name, name) for name in _names(member, "traits", others)), last)
    lines = [f"{before}{comma} {name}".strip() for name, _ in found] or [typed.strip()]
    return [(line, line) for line in lines]
