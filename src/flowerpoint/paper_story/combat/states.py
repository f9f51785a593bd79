"""What a fighter is under for a spell: States, enchantments and curses, with their timers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from flowerpoint.kernel.missing import name_in
from flowerpoint.kernel.text import counted, listed
from flowerpoint.paper_story.checks.check import check
from flowerpoint.paper_story.combat.heights import ground, settle_height
from flowerpoint.paper_story.modifiers import queries
from flowerpoint.paper_story.modifiers.rule_set import standing_bonus
from flowerpoint.paper_story.modifiers.situation import status_tags
from flowerpoint.paper_story.schema.entries import PowerUp, StateEntry
from flowerpoint.paper_story.schema.kit import Kit, Spell
from flowerpoint.paper_story.schema.vocabulary import Quantity
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.memory import SceneRulings
from flowerpoint.paper_story.state.model import Fighter

_POOLS: tuple[Quantity, ...] = ("max-hp", "max-fp")
_MOST = 40
"""Past so many at once, the oldest drops out: a pack can write a loop."""


def change_kit(battle: Battle, fighter: Fighter, kit: Kit) -> None:
    """Give a fighter a Kit with other rules. One who can no longer stay up comes down."""
    elevates = queries.has(battle, fighter, "elevation")
    fighter.kit = kit
    settle_height(battle, fighter)
    if fighter.height == "elevated" and elevates and not queries.has(battle, fighter, "elevation"):
        ground(battle, fighter)


def change_belongings(battle: Battle, fighter: Fighter, kit: Kit) -> None:
    """Give a fighter a Kit with other Badges or Gear, which may move its maximum HP and FP."""

    def bonus(of: Kit, what: Quantity) -> int:
        lasting = replace(of, power_up="", spells=(), form=None)
        return sum(part.amount for part in standing_bonus(battle.rulebook.library, lasting, what))

    hp, fp = (bonus(kit, what) - bonus(fighter.kit, what) for what in _POOLS)
    change_kit(battle, fighter, kit)
    fighter.max_hp, fighter.max_fp = max(1, fighter.max_hp + hp), max(0, fighter.max_fp + fp)
    fighter.hp, fighter.fp = min(fighter.hp, fighter.max_hp), min(fighter.fp, fighter.max_fp)


def state_of(battle: Battle, spell: Spell) -> StateEntry | None:
    return battle.rulebook.library.of(StateEntry).find(spell.state) if spell.state else None


def spell_name(battle: Battle, spell: Spell) -> str:
    return spell.name or name_in(battle.rulebook.library, StateEntry, spell.state)


def find(fighter: Fighter, state: str) -> Spell | None:
    return next((spell for spell in fighter.kit.spells if spell.state == state), None)


def lasts(battle: Battle, fighter: Fighter, spell: Spell) -> bool:
    """Whether a spell goes on: not once the Status that it hangs on has gone."""
    if spell.lacks:
        return any(s.id == "cursed" and s.detail in spell.lacks for s in fighter.statuses)
    state = state_of(battle, spell)
    if state is None or not state.while_status:
        return True
    return any(not status_tags(s).isdisjoint(state.while_status) for s in fighter.statuses)


def enter(
    battle: Battle, fighter: Fighter, state: str, turns: int | None = None, level: int = 1
) -> None:
    """Put a fighter in a State. If they are in it already, this one takes its place."""
    spell = Spell(state, turns, level)
    if (turns is not None and turns < 1) or not lasts(battle, fighter, spell):
        return
    entry = state_of(battle, spell)
    if entry and entry.protective:
        # A timer that counts the other side's phases skips the one that is under way (T2).
        fight = battle.state.fight
        under_way = fight is not None and fight.enemy_phase == (fighter.side == "heroes")
        spell = replace(spell, fresh=under_way)
    others = [each for each in fighter.kit.spells if each.state != state]
    _cast(battle, fighter, others, spell)


def enchant(
    battle: Battle, fighter: Fighter, traits: Sequence[str], turns: int, fp: int | None = None
) -> None:
    """Lend Personal Traits, which stand in for the fighter's own of the same kind.

    `fp` is what a spell that lends them has cost.
    """
    spell = Spell(turns=turns, traits=tuple(traits), credit=fp, name=listed(list(traits)))
    _cast(battle, fighter, fighter.kit.spells, spell)


def curse(battle: Battle, fighter: Fighter, traits: Sequence[str], turns: int) -> None:
    """Switch off Personal Traits, for no longer than the Cursed Status that names them lasts."""
    spell = Spell(turns=turns, lacks=tuple(traits), name=f"No {listed(list(traits), 'or')}")
    _cast(battle, fighter, fighter.kit.spells, spell)


def _cast(battle: Battle, fighter: Fighter, others: Sequence[Spell], spell: Spell) -> None:
    if battle.watching:
        level = f" ({spell.level})" if spell.level > 1 else ""
        turns = f" for {counted(spell.turns, 'turn')}" if spell.turns else ""
        text = f"{fighter.name}: {spell_name(battle, spell)}{level}{turns}."
        battle.tell("status", text, target=fighter)
    change_kit(battle, fighter, replace(fighter.kit, spells=(*others[-_MOST:], spell)))


def end(battle: Battle, fighter: Fighter, ending: Iterable[Spell]) -> None:
    ended = list(ending)
    for spell in ended:
        battle.tell("status", f"{fighter.name}: {spell_name(battle, spell)} ends.", target=fighter)
    if ended:
        left = tuple(spell for spell in fighter.kit.spells if spell not in ended)
        change_kit(battle, fighter, replace(fighter.kit, spells=left))


def leave(battle: Battle, fighter: Fighter, *states: str) -> None:
    end(battle, fighter, (spell for spell in fighter.kit.spells if spell.state in states))


def set_level(fighter: Fighter, state: str, level: int) -> None:
    spells = tuple(replace(s, level=level) if s.state == state else s for s in fighter.kit.spells)
    fighter.kit = replace(fighter.kit, spells=spells)


def wear_off(battle: Battle, fighter: Fighter, moment: str) -> None:
    """Run the timers at "turn-start", "turn-end" or "round-end" (T1, T2)."""
    spells = tuple(_aged(battle, fighter, spell, moment) for spell in fighter.kit.spells)
    if spells != fighter.kit.spells:
        fighter.kit = replace(fighter.kit, spells=spells)
    end(battle, fighter, (s for s in spells if s.turns == 0 or not lasts(battle, fighter, s)))


def _aged(battle: Battle, fighter: Fighter, spell: Spell, moment: str) -> Spell:
    if spell.turns is None:
        return spell
    state = state_of(battle, spell)
    if state and state.protective:
        opens = closes = "round-end" if fighter.side == "heroes" else "turn-start"
    else:
        opens, closes = "turn-start", "turn-end"
    if spell.fresh:
        return replace(spell, fresh=False) if moment == opens else spell
    return replace(spell, turns=spell.turns - 1) if moment == closes else spell


def rest(battle: Battle, fighter: Fighter) -> None:
    """End every State, enchantment, form and Power-Up, and gather any copies."""
    if battle.state.fight is None:
        battle.state.rulings = SceneRulings()
    queries.fire(battle, fighter, "fight-end")
    kit = replace(fighter.kit, spells=(), form=None)
    change_kit(battle, fighter, kit)


def _name(battle: Battle, fighter: Fighter) -> str:
    entry = battle.rulebook.library.of(PowerUp).find(fighter.kit.power_up)
    return entry.name if entry else fighter.kit.power_up


def set_power_up(battle: Battle, fighter: Fighter, power_up: str) -> None:
    """Replace the active Power-Up, with nothing if `power_up` is empty."""
    if fighter.kit.power_up:
        text = f"{fighter.name} loses the {_name(battle, fighter)}."
        battle.tell("status", text, target=fighter)
    elif not power_up:
        return
    fighter.this_fight.power_up_checks = 0
    for each in battle.state.fighters.values():
        if fighter.id in (lifters := each.this_fight.lifted_by):
            each.this_fight.lifted_by = tuple(name for name in lifters if name != fighter.id)
            if each.height == "elevated":
                ground(battle, each)
    change_kit(battle, fighter, replace(fighter.kit, power_up=power_up))
    if power_up:
        text = f"{fighter.name} powers up with the {_name(battle, fighter)}!"
        battle.tell("status", text, target=fighter)


def hold_power_up(battle: Battle, fighter: Fighter, harder: int = 0) -> None:
    """Roll Steady to keep a Power-Up, a Grade harder each time and without its help."""
    if not (power_up := fighter.kit.power_up):
        return
    label = f"Keep the {_name(battle, fighter)}"
    fighter.this_fight.power_up_checks += 1
    needs = fighter.this_fight.power_up_checks + harder
    fighter.kit = replace(fighter.kit, power_up="")
    try:
        kept = check(battle, fighter, "steady", label=label, needs=needs, top=needs).success
    finally:
        # Also when the roll waits for its player, so that the table still shows the Power-Up.
        fighter.kit = replace(fighter.kit, power_up=power_up)
    if not kept:
        set_power_up(battle, fighter, "")
