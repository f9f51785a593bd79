"""Experience, level-ups and rest."""

from collections import Counter
from collections.abc import Iterator

from flowerpoint.kernel import limits
from flowerpoint.kernel.errors import InputError, RefusedError
from flowerpoint.kernel.events import Event
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.battle import Battle
from flowerpoint.paper_story.characters.actions.shop import pay
from flowerpoint.paper_story.characters.build import Build, derive
from flowerpoint.paper_story.characters.file import LEVELS, Character, KnownTechnique, LevelUp
from flowerpoint.paper_story.characters.forms import level_up_fields, level_up_from, workshop_link
from flowerpoint.paper_story.characters.party import character_of, file_of, heroes, rewrite
from flowerpoint.paper_story.characters.training import (
    EXPERIENCE_PER_LEVEL,
    next_level_up,
    read_gain,
    techniques_at,
)
from flowerpoint.paper_story.checks.grades import SKILLS
from flowerpoint.paper_story.combat.health import revive
from flowerpoint.paper_story.doing import Deed
from flowerpoint.paper_story.effects import hooks, spells
from flowerpoint.paper_story.rulebook import Rulebook
from flowerpoint.paper_story.state import Fighter
from flowerpoint.paper_story.techniques.notation import parse
from flowerpoint.paper_story.techniques.vocabulary import is_word, vocabulary

_ALLOW = Field("allow", "Allow any change to the Techniques", "tick", gm_only=True)


def party_deeds(battle: Battle) -> Iterator[Deed]:
    party = heroes(battle.state)
    if not party:
        return
    options = [Option(hero.id, hero.name) for hero in party]
    who = Field("heroes", "Who", "many", [o.id for o in options], options=options, required=True)
    guide = "5 to 20 for anything notable, and 20 to 40 for a boss."
    fields = (
        who,
        Field("experience", "Experience each", "number", hint=guide, low=0, high=10_000),
        Field("coins", "Coins each", "number", low=0),
        Field("levels", "Whole levels", "number", hint="For milestones.", low=0, high=LEVELS),
    )
    yield Deed(Option("award", "Award experience and Coins", gm_only=True, fields=fields), _award)
    if battle.state.fight is None:
        hint = "True Constructs and Undead do not otherwise recover by resting."
        care = Field("care", "With recharging or magic", "tick", hint=hint)
        about = "Restores HP and FP, and ends Statuses and KOs."
        yield Deed(Option("rest", "Rest", about, gm_only=True, fields=(who, care)), _rest)


def _award(battle: Battle, values: Values) -> None:
    experience, coins, levels = values["experience"], values["coins"], values["levels"]
    amounts = {"Experience Point": experience, "Coin": coins, "level": levels}
    if not any(amounts.values()):
        raise InputError("Give some experience, Coins or levels.")
    party = [battle[name] for name in values["heroes"]]
    what = listed([counted(amount, noun) for noun, amount in amounts.items() if amount])
    battle.tell("award", f"{what} for {listed([hero.name for hero in party])}.")
    for hero in party:
        pay(hero, -coins)
        _gain_experience(battle, hero, experience + levels * EXPERIENCE_PER_LEVEL)


def _gain_experience(battle: Battle, hero: Fighter, points: int) -> None:
    """The level comes at once. Its gains wait for the player to choose them."""
    character = character_of(battle.rulebook, hero)
    experience = character.experience + points
    levels = min(experience // EXPERIENCE_PER_LEVEL, LEVELS - character.level)
    left = min(experience - levels * EXPERIENCE_PER_LEVEL, limits.NUMBER)
    rewrite(battle.rulebook, hero, character.but(level=character.level + levels, experience=left))
    if levels:
        _refresh(battle, hero)
        text = f"{hero.name} reaches level {hero.level}!"
        battle.play.emit(Event("level", text, target=hero.id, shout="Level up!"))


def _refresh(battle: Battle, hero: Fighter) -> None:
    revive(battle, hero)
    hero.hp, hero.fp = hero.max_hp, hero.max_fp


def _rest(battle: Battle, values: Values) -> None:
    party = [battle[name] for name in values["heroes"]]
    battle.tell("rest", f"{listed([hero.name for hero in party])}: a good rest.")
    for hero in party:
        hero.statuses, hero.drips, hero.exhausted, hero.helpless = [], [], 0, False
        hero.cooldowns, hero.until_rest = {}, {}
        spells.rest(battle, hero)
        cause = "" if values["care"] else hooks.forbidden_by(battle, hero, "rest")
        if not cause:
            _refresh(battle, hero)
            continue
        revive(battle, hero)
        if not hooks.has(battle, hero, "construct"):
            hero.fp = hero.max_fp
        battle.tell("rest", f"{hero.name} recovers no HP by resting ({cause}).", target=hero)


def level_up_deed(battle: Battle, hero: Fighter) -> Deed:
    character = file_of(hero)
    due = next_level_up(character) is not None or character.experience >= EXPERIENCE_PER_LEVEL
    level = next_level_up(character) or character.level + 1
    ranked = sorted(SKILLS, key=lambda skill: -hero.skills.get(skill, 0))
    second = next(skill for skill in ranked[1:] if SKILLS[skill] == SKILLS[ranked[0]])
    fields = level_up_fields(LevelUp(skill=ranked[0], extra=second))
    grown = character.but(level=min(max(level, character.level), LEVELS))
    helper = workshop_link(battle.rulebook, derive(battle.rulebook, grown).owner())
    tweak = "One Technique may gain and lose one positive and one negative trait."
    fields += [
        Field(
            f"technique-{number}",
            known.name or "Technique",
            "text",
            known.traits,
            tweak,
            helper=helper,
        )
        for number, known in enumerate(character.techniques, 1)
    ]
    if len(character.techniques) < techniques_at(level):
        fields.append(Field("new-name", "New Technique", "text", high=limits.NAME))
        fields.append(Field("new-traits", "Its traits", "text", helper=helper))
    short = (
        f"{counted(EXPERIENCE_PER_LEVEL - character.experience, 'more Experience Point')} needed."
    )
    option = Option(
        "level-up", "Level up", f"The gains of level {level}.", unavailable="" if due else short,
        forceable=True, fields=(*fields, _ALLOW),
    )  # fmt: skip
    return Deed(option, lambda battle, values: _level_up(battle, hero, values))


def _level_up(battle: Battle, hero: Fighter, values: Values) -> None:
    rulebook, level_up = battle.rulebook, level_up_from(values)
    if not level_up.extra:
        raise InputError("Choose a second Skill, or a Skill and a Specialisation in it.")
    gain = read_gain(level_up)
    if next_level_up(character := file_of(hero)) is None:
        _gain_experience(
            battle, hero, EXPERIENCE_PER_LEVEL * (character.experience < EXPERIENCE_PER_LEVEL)
        )
    character = character_of(rulebook, hero)
    if (level := next_level_up(character)) is None:
        raise RefusedError(f"Level {LEVELS} is the highest.")
    earlier = character.level_ups
    grown = character.but(level_ups=(*earlier[: level - 2], level_up, *earlier[level - 1 :]))
    techniques, news = _retrained(rulebook, character, values)
    grown = grown.but(techniques=techniques)
    if not values[_ALLOW.id]:
        _refuse_new_problems(derive(rulebook, character), derive(rulebook, grown))
    rewrite(rulebook, hero, grown)
    gains = [f"+1 {name.title()}" for name in (gain.stat, *gain.skills)]
    gains += [str(gain.specialisation)] if gain.specialisation else []
    text = f"At level {level}, {hero.name} gains {listed(gains + news)}."
    battle.tell("level", text, target=hero)


def _retrained(
    rulebook: Rulebook, character: Character, values: Values
) -> tuple[list[KnownTechnique], list[str]]:
    techniques, news = [], []
    for number, known in enumerate(character.techniques, 1):
        line = values[f"technique-{number}"]
        if parse(rulebook, line, keep_unknown=True) != parse(
            rulebook, known.traits, keep_unknown=True
        ):
            if not values[_ALLOW.id]:
                _check_tweak(rulebook, known.traits, line)
            news.append(f"a tweak to {known.name or f'Technique {number}'}")
            known = KnownTechnique(name=known.name, traits=line, allowed=values[_ALLOW.id])
        techniques.append(known)
    if len(news) > 1 and not values[_ALLOW.id]:
        raise RefusedError("A level-up may tweak only one Technique.")
    if values.get("new-name") or values.get("new-traits"):
        name = values["new-name"] or f"Technique {len(techniques) + 1}"
        parse(rulebook, values["new-traits"])
        techniques.append(
            KnownTechnique(name=name, traits=values["new-traits"], allowed=values[_ALLOW.id])
        )
        news.append(name)
    return techniques, news


def _check_tweak(rulebook: Rulebook, old: str, new: str) -> None:
    """A tweak adds at most one positive and one negative trait, and removes at most the same."""
    before, after = _copies(rulebook, old), _copies(rulebook, new)
    for verb, changed in ("add", after - before), ("remove", before - after):
        for sign in ("positive", "negative"):
            names = [name for name, kind in changed.elements() if kind == sign]
            if len(names) > 1:
                raise RefusedError(
                    f"A tweak may {verb} one {sign} trait, not {listed(names)}. "
                    "The GM can allow more."
                )


def _copies(rulebook: Rulebook, line: str) -> Counter[tuple[str, str]]:
    copies: Counter[tuple[str, str]] = Counter()
    for trait in parse(rulebook, line, keep_unknown=True).everywhere():
        entry = vocabulary(rulebook).find(trait.name)
        if entry and not is_word(entry):
            sign = "negative" if entry.negative else "positive"
            copies[str(trait._replace(copies=1)), sign] += trait.copies
    return copies


def _refuse_new_problems(before: Build, after: Build) -> None:
    if new := [problem for problem in after.problems if problem not in before.problems]:
        raise RefusedError(" ".join(new))
