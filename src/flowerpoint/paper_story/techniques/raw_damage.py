"""How Attack joins a strike's base damage, on the card and in the fight."""

from flowerpoint.paper_story.replaceable import replaceable
from flowerpoint.paper_story.techniques.entries import Book
from flowerpoint.paper_story.techniques.ladder import SEVERAL, Hit, Ladder


def attack_again(attack: int, solid: bool) -> int:
    """A solid hit counts a bonus twice, but a penalty once (M6)."""
    return attack if solid and attack > 0 else 0


def raw_damage(book: Book, base: int, attack: int, solid: bool) -> int:
    raw = base + attack + attack_again(attack, solid)
    return raw if raw > 0 else least_solid_damage(book) if solid else 0


@replaceable
def stays_solid(book: Book, shape: str) -> bool:
    """Whether Attack doubles against several targets (M6, M7)."""
    return False


@replaceable
def least_solid_damage(book: Book) -> int:
    return 0


@replaceable
def repeated_strike(book: Book, hit: Hit, number: int) -> tuple[int, int]:
    """A later strike of Repeat: its base damage, and what is taken off after Defense (M9)."""
    return hit.strikes[number], 0


def with_attack(book: Book, ladder: Ladder, hit: Hit, attack: int, lone: bool) -> tuple[int, ...]:
    """Each strike's damage to a first target with no Defense, which may be the only one."""
    solid = hit.solid and (lone or (stays_solid(book, ladder.target) and not ladder.has("launch")))
    amounts = []
    for number, base in enumerate(hit.strikes):
        falloff = 0
        if number and ladder.has("repeat"):
            base, falloff = repeated_strike(book, hit, number)
        raw = raw_damage(book, base, attack, solid)
        amounts.append(max(min(1, raw), raw - falloff))
    return tuple(amounts)


def usual_damage(book: Book, ladder: Ladder, hit: Hit, attack: int) -> tuple[int, ...]:
    """`with_attack`, for when a Technique that can strike several does so."""
    lone = hit.targets == 1 and ladder.target not in SEVERAL and not ladder.has("launch")
    return with_attack(book, ladder, hit, attack, lone)
