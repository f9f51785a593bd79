"""What the passing of turns, a blow or a KO does to Power-Ups, States, forms and copies."""

from collections.abc import Callable

from flowerpoint.paper_story.abilities import clones, decoys, mimicry, unseen
from flowerpoint.paper_story.abilities.items import use_on_ko
from flowerpoint.paper_story.abilities.resilient import NOT_RESILIENT
from flowerpoint.paper_story.combat.heights import settle_height
from flowerpoint.paper_story.combat.options import option
from flowerpoint.paper_story.effects import hooks, power_ups, spells
from flowerpoint.paper_story.effects.situation import Situation

_OUTLAST_A_KO = (clones.SPLIT, "flightless")


def keep_up(now: Situation, moment: str | None) -> None:
    """With no `moment`, a Terrain or a carrier may have changed how high the fighter is."""
    if moment is None:
        settle_height(now.battle, now.me)
    elif moment in ("turn-start", "turn-end", "round-end"):
        vanished = spells.find(now.me, unseen.UNSEEN)
        if vanished and not spells.lasts(now.battle, now.me, vanished):
            unseen.reappear(now.battle, now.me)
        spells.wear_off(now.battle, now.me, moment)
    if moment in _AT:
        _AT[moment](now)
    if now.me.kit.form and hooks.forbidden_by(now.battle, now.me, "mimicry"):
        mimicry.revert(now.battle, now.me)


def _turn_start(now: Situation) -> None:
    battle, me = now.battle, now.me
    if me.ko:
        return
    if me.kit.form:
        mimicry.pay_for_form(battle, me, me.kit.form)
    if spells.find(me, unseen.UNSEEN):
        unseen.stay_unseen(battle, me)
    if conjured := spells.find(me, decoys.ILLUSIONS):
        decoys.keep_illusions(battle, me, conjured.level)
    if me.kit.whole:
        clones.strain_of_time(battle, me)


def _damaged(now: Situation) -> None:
    battle, me = now.battle, now.me
    if "attack" in now.tags:
        power_ups.hold_power_up(battle, me)
    if me.kit.form:
        mimicry.hold_form(battle, me, me.kit.form)
    if spells.find(me, unseen.UNSEEN):
        unseen.reappear(battle, me)
    if clones.split_level(me):
        clones.strain_of_damage(battle, me, now.damage)


def _afflicted(now: Situation) -> None:
    if spells.find(now.me, unseen.UNSEEN) and not now.tags.isdisjoint(("daze", "stun")):
        unseen.reappear(now.battle, now.me)


def _dodges(now: Situation) -> None:
    if conjured := spells.find(now.me, decoys.ILLUSIONS):
        decoys.lose_decoy(now.battle, now.me, conjured.level)


def _ko(now: Situation) -> None:
    battle, me = now.battle, now.me
    if me.kit.spells or me.kit.power_up or me.kit.form:
        unseen.reappear(battle, me)
        mimicry.revert(battle, me)
        if not option(battle, "ko-keeps-statuses"):  # T10
            power_ups.set_power_up(battle, me, "")
            spells.end(battle, me, (s for s in me.kit.spells if s.state not in _OUTLAST_A_KO))
    # One who has only crumbled still has HP, and is not truly KO'd.
    if me.hp <= 0:
        if "weakness" in now.tags and hooks.has(battle, me, "resilient"):
            me.until_rest[NOT_RESILIENT] = 1
        if me.kit.inventory:
            use_on_ko(battle, me)


def _fight_end(now: Situation) -> None:
    battle, me = now.battle, now.me
    power_ups.set_power_up(battle, me, "")
    if me.kit.whole:
        clones.gather(battle, me)


_AT: dict[str, Callable[[Situation], None]] = {
    "turn-start": _turn_start,
    "damaged": _damaged,
    "afflicted": _afflicted,
    "dodges": _dodges,
    "ko": _ko,
    "fight-end": _fight_end,
}
