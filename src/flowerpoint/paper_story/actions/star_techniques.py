"""Using a Star Power Technique (tips_for_the_game_master.md)."""

from collections.abc import Iterator, Sequence
from typing import Final

from flowerpoint.kernel.actions import WHICH, Offer, Spent, When, Who
from flowerpoint.kernel.decisions import Allocate, Bin
from flowerpoint.kernel.forms import Field, Option, Values
from flowerpoint.kernel.missing import name_in, why_inert
from flowerpoint.kernel.names import slug
from flowerpoint.kernel.text import counted
from flowerpoint.paper_story.actions.eligibility import Fighters
from flowerpoint.paper_story.actions.skills.shared import HARDER, STARS_GROUP, action_check
from flowerpoint.paper_story.checks.pool import best_skill, check_fields
from flowerpoint.paper_story.checks.star_power import cannot_spend, spend_sp
from flowerpoint.paper_story.combat.health import depart
from flowerpoint.paper_story.combat.items.apply import apply_use, choose_targets
from flowerpoint.paper_story.combat.items.item_use import ItemUse
from flowerpoint.paper_story.combat.statuses import cure_all, is_secure
from flowerpoint.paper_story.modifiers.rule_set import Source
from flowerpoint.paper_story.modifiers.situation import Situation
from flowerpoint.paper_story.schema.star_technique import StarTechnique
from flowerpoint.paper_story.schema.tags import tag_set
from flowerpoint.paper_story.state.battle import Battle, FighterAction
from flowerpoint.paper_story.state.formation import group_of, members
from flowerpoint.paper_story.state.hiding import hp_known, reveal
from flowerpoint.paper_story.state.model import Fighter

BANISH: Final = "banish"
_SKILL: Final = "skill"


def star_techniques(battle: Battle, hero: Fighter) -> list[StarTechnique]:
    """The Star Techniques that a hero has been granted, and that a pack in force supplies."""
    found = map(battle.rulebook.library.of(StarTechnique).find, hero.star_techniques)
    return [technique for technique in found if technique]


def as_item(technique: StarTechnique, grades: int) -> ItemUse:
    """A Star Power Technique has set numbers, so it meets a foe just as an Item does."""
    targets = "self" if technique.targets == "allies" else technique.targets
    return ItemUse(technique.name, technique.do, targets, tag_set(technique.tags), grades=grades)


def friends_reached(battle: Battle, user: Fighter, technique: StarTechnique) -> list[Fighter]:
    everybody = members(battle.state, group_of(battle.state, user))
    return everybody if technique.targets == "allies" else [user]


def _offer(battle: Battle, hero: Fighter) -> Iterator[Offer]:
    library = battle.rulebook.library
    for name in hero.star_techniques:
        technique = library.of(StarTechnique).find(name)
        if technique is None:
            label, why = (say(library, StarTechnique, name) for say in (name_in, why_inert))
            yield Offer(unavailable=why, label=label, which=slug(name))
        elif battle.fighting or not technique.hostile:
            yield Offer(
                technique.summary, _fields(battle, hero, technique),
                cannot_spend(battle, hero, technique.sp), f"{technique.sp} SP", technique.name,
                technique.id,
            )  # fmt: skip


def _fields(battle: Battle, hero: Fighter, technique: StarTechnique) -> Sequence[Field]:
    skills, tags = technique.skills, technique.tags
    if not (skills and battle.watching):
        return ()
    options = [Option(skill, skill.title()) for skill in skills]
    choice = Field(_SKILL, "Skill", "choice", best_skill(battle, hero, skills, tags), "", options)
    boxes = check_fields(battle, hero, skills, tags, spells=False)
    return *[choice] * (len(skills) > 1), *boxes, HARDER


def _use(battle: Battle, user: Fighter, values: Values) -> Spent:
    technique = battle.rulebook.library.of(StarTechnique).find(values[WHICH])
    if technique is None:
        return "nothing"
    targets: list[Fighter] | None = friends_reached(battle, user, technique)
    if technique.hostile:
        targets = choose_targets(battle, user, as_item(technique, 0).targets, technique.name)
    if targets is None:
        return "nothing"
    if technique.hostile:
        cure_all(battle, user, "secure")
        reveal(battle, user)
    price = f" for {technique.sp} SP" * spend_sp(battle, user, technique.sp)
    battle.tell("action", f"{user.name} uses {technique.name}{price}.", user)
    battle.play.tally("used", user.id, source=technique.name)
    if grades := _grades(battle, user, technique, values):
        _land(battle, user, technique, targets, grades)
    else:
        battle.tell("miss", f"{technique.name} fails.", user)
    return "action"


def _grades(battle: Battle, user: Fighter, technique: StarTechnique, values: Values) -> int:
    if not technique.skills:
        return 1
    skill = values.get(_SKILL) or best_skill(battle, user, technique.skills, technique.tags)
    result = action_check(
        battle, user, skill, technique.name, values, tags=technique.tags, top=technique.top,
        earns=False,
    )  # fmt: skip
    return min(result.grade, technique.top or result.grade)


def _land(
    battle: Battle, user: Fighter, technique: StarTechnique, targets: list[Fighter], grades: int
) -> None:
    use = as_item(technique, grades)
    if technique.hostile and technique.do and not technique.unstoppable:
        apply_use(battle, user, use, targets)
    else:
        source = Source(technique.name, "star", technique.id)
        for target in targets:
            now = Situation(battle, target, user, use.tags, source, grades=grades, asking=True)
            battle.rulebook.perform(now, technique.do)
    if technique.banishes:
        _banish(battle, user, technique, [f for f in targets if f.standing], grades)


def grades_to_banish(technique: StarTechnique, foe: Fighter) -> int:
    return max(1, -(-foe.hp // technique.banishes))


def cheapest_first(technique: StarTechnique, foes: list[Fighter], grades: int) -> dict[str, int]:
    """The share of `grades` that banishes as many of `foes` as can be."""
    shares = {}
    for foe in sorted(foes, key=lambda foe: foe.hp):
        if (needs := grades_to_banish(technique, foe)) <= grades and not is_secure(foe):
            shares[foe.id], grades = needs, grades - needs
    return shares


def _banish(
    battle: Battle, user: Fighter, technique: StarTechnique, foes: list[Fighter], grades: int
) -> None:
    seen = [foe for foe in foes if not foe.hidden]
    shares = {foe.id: grades for foe in seen}
    if len(seen) > 1:
        shares = battle.play.ask(_whom_to_banish(user, technique, seen, grades))
    for foe in seen:
        if not (shares.get(foe.id) and foe.standing):
            continue
        secure = is_secure(foe) and not technique.unstoppable
        if secure or shares[foe.id] < grades_to_banish(technique, foe):
            battle.tell("block", f"{foe.name} holds out against {technique.name}.", user, foe)
        else:
            depart(battle, foe, "is sent to the stars")


def _whom_to_banish(
    user: Fighter, technique: StarTechnique, foes: list[Fighter], grades: int
) -> Allocate:
    """The question suggests nothing that would give away a foe's HP."""
    usual = cheapest_first(technique, [foe for foe in foes if hp_known(foe)], grades)
    unknown = [foe.id for foe in foes if not hp_known(foe)]
    each, odd = divmod(grades - sum(usual.values()), len(unknown) or 1)
    usual |= {name: each + (place < odd) for place, name in enumerate(unknown)}
    reach = (f"Gone, at {n * technique.banishes} HP or less" for n in range(1, grades + 1))
    outcomes = ("Stays", *reach)
    bins = [Bin(foe.id, foe.name, grades, outcomes, foe.id) for foe in foes]
    prompt = f"{technique.name}: divide {counted(grades, 'Grade')}."
    return Allocate(user.id, BANISH, prompt, grades, bins, usual, context=(technique, foes))


STAR_TECHNIQUE = FighterAction(
    "star", "Star Power Technique", _use, Who.OWNER, When.TURN_OR_BETWEEN,
    only_if=Fighters(("hero",)), group=STARS_GROUP, offers=_offer, forceable=True,
)  # fmt: skip
