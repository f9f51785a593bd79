"""How a homebrew entry's numbers stand beside those of the book's entries. It only advises."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Any, Literal, NamedTuple, TypeAlias

from flowerpoint.kernel.packs import Entry, Library

Verdict: TypeAlias = Literal["stronger", "weaker", "mixed", "like", "unmeasured"]

_BARGAIN = 2 / 3
"""A price is worth a word at this share of the book's, or less."""
_HEADLINES: dict[Verdict, str] = {
    "stronger": "is stronger than the book's {peers}.",
    "weaker": "is weaker than the book's {peers}.",
    "mixed": "goes past the book's {peers} in some ways, and falls short in others.",
    "like": "has numbers within those of the book's {peers}.",
    "unmeasured": "has no numbers that can be set beside the book's {peers}.",
}
_LIKE_IN_PART = "has something that the book's {peers} lack. Its other numbers are within theirs."


class Numbers(NamedTuple):
    """What can be measured of an entry, by label."""

    gains: Mapping[str, int]
    """More is stronger. Each is compared among the entries that have it."""
    costs: Mapping[str, int] = {}
    """More is weaker."""


class Yardstick(NamedTuple):
    """How one kind of entry is measured."""

    plural: str
    numbers: Callable[[Any], Numbers]
    peers: Callable[[Any, Sequence[Any]], tuple[Sequence[Entry], str]] | None = None
    """Narrows the book's entries to those that are fair to compare with, and names them."""


@dataclass(frozen=True, slots=True)
class Comparison:
    entry: str
    """As `kind.id`."""
    verdict: Verdict
    headline: str
    findings: tuple[str, ...] = ()
    """A sentence on each number that lies outside the book's."""


class _Finding(NamedTuple):
    excess: float
    """How far past the book it is, as a share of the book's number. Below 0, it falls short."""
    text: str


_Measured: TypeAlias = Sequence[tuple[Entry, Numbers]]


def compare(entry: Entry, book: Library, yardsticks: Mapping[str, Yardstick]) -> Comparison | None:
    """None for a kind that has no numbers. `book` holds the built-in entries alone."""
    if (yardstick := yardsticks.get(entry.kind)) is None:
        return None
    printed = list(book.of(type(entry)))
    peers, called = yardstick.peers(entry, printed) if yardstick.peers else (printed, "")
    own, measured = yardstick.numbers(entry), [(peer, yardstick.numbers(peer)) for peer in peers]
    findings = list(_findings(own, measured))
    comparable = any(own.gains.keys() & numbers.gains.keys() for _, numbers in measured)
    verdict = _verdict(findings, comparable or bool(own.costs and not own.gains))
    new = [label for label in own.gains if not any(label in n.gains for _, n in measured)]
    unweighed = any(own.gains[label] > 0 for label in new)  # Such a gain may be worth any amount.
    if unweighed and verdict == "weaker":
        verdict = "mixed"
    wording = _LIKE_IN_PART if unweighed and verdict == "like" else _HEADLINES[verdict]
    headline = wording.format(peers=called or yardstick.plural)
    said = [finding.text for finding in findings]
    said += [f"{label}: {own.gains[label]}. None in the book has this." for label in new]
    return Comparison(f"{entry.kind}.{entry.id}", verdict, f"{entry.name} {headline}", tuple(said))


def _verdict(findings: Sequence[_Finding], comparable: bool) -> Verdict:
    """One side decides if it outweighs the other twice over."""
    over = sum(finding.excess for finding in findings if finding.excess > 0)
    under = -sum(finding.excess for finding in findings if finding.excess < 0)
    if not findings:
        return "like" if comparable else "unmeasured"
    return "stronger" if over >= 2 * under else "weaker" if under >= 2 * over else "mixed"


def _findings(own: Numbers, book: _Measured) -> Iterator[_Finding]:
    for label, amount in own.gains.items():
        yield from _outside(
            label, amount, [(e, n.gains[label]) for e, n in book if label in n.gains]
        )
        for cost, price in own.costs.items() if amount > 0 else ():
            yield from _bargain(label, amount, cost, price, book)
    for label, amount in own.costs.items():
        theirs = [
            (entry, numbers.costs[label]) for entry, numbers in book if label in numbers.costs
        ]
        yield from (_Finding(-excess, text) for excess, text in _outside(label, amount, theirs))


def _outside(label: str, amount: int, book: Sequence[tuple[Entry, int]]) -> Iterator[_Finding]:
    """A number that is above or below all of the book's."""
    numbers = [number for _, number in book]
    if not numbers or min(numbers) <= amount <= max(numbers):
        return
    word, limit = ("highest", max(numbers)) if amount > max(numbers) else ("lowest", min(numbers))
    usual, peer = median_low(numbers), book[numbers.index(limit)][0]
    more = "" if usual == limit else f", and {usual} is usual"
    text = f"{label}: {amount}. The book's {word} is {limit} ({peer.name}){more}."
    yield _Finding((amount - limit) / max(1, abs(limit)), text)


def _bargain(label: str, amount: int, cost: str, price: int, book: _Measured) -> Iterator[_Finding]:
    """A gain that comes far cheaper than at the best rate among the book's nearest in size."""
    offers = [
        (numbers.gains[label], numbers.costs[cost], entry.name)
        for entry, numbers in book
        if numbers.gains.get(label, 0) > 0 and cost in numbers.costs
    ]
    below = max((given for given, _, _ in offers if given <= amount), default=0)
    above = min((given for given, _, _ in offers if given >= amount), default=0)
    if nearest := [offer for offer in offers if offer[0] in (below, above)]:
        given, asked, name = min(nearest, key=lambda offer: offer[1] / offer[0])
        if asked > 0 and price <= _BARGAIN * asked / given * amount:
            text = f"{label}: {amount} for {price} {cost}. The book asks {asked} {cost} for {given}"
            yield _Finding(1, f"{text} ({name}).")


def of_like_level(enemy: Any, book: Sequence[Any]) -> tuple[Sequence[Entry], str]:
    """The book's enemies of this one's rank, and of the levels nearest to its own."""
    ranked = [other for other in book if other.rank == enemy.rank] or list(book)
    gaps = sorted(abs(other.level - enemy.level) for other in ranked)
    reach = max(1, *gaps[:3])
    peers = [other for other in ranked if abs(other.level - enemy.level) <= reach]
    low, high = min(peer.level for peer in peers), max(peer.level for peer in peers)
    levels = f"level {low}" if low == high else f"levels {low} to {high}"
    rank = f"{enemy.rank} " if peers[0].rank == enemy.rank else ""
    return peers, f"{rank}enemies of {levels}"


def changed_entries(before: Library, after: Library) -> list[Entry]:
    """The entries that a pack adds or changes."""
    changes = after.changes_from(before)
    paths = (path.split(".", 1) for path in changes["adds"] + changes["changes"])
    return [after.of(after.kinds[kind])[id] for kind, id in paths]
