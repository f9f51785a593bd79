"""What Technique traits do in a fight, where 1.6.2 words them differently."""

from flowerpoint.kernel.forms import Field, Option
from flowerpoint.kernel.names import slug
from flowerpoint.paper_story.attacks import exceptional
from flowerpoint.paper_story.attacks.exceptional import Menu
from flowerpoint.paper_story.attacks.technique_use import TechniqueUse, intent_of, name_of_effect
from flowerpoint.paper_story.attacks.traits import (
    conditional,
    delayed_and_counter,
    secondary,
    strikes,
)
from flowerpoint.paper_story.combat import (
    health,
)
from flowerpoint.paper_story.schema.rulebook import Replace, Rulebook
from flowerpoint.paper_story.schema.status_facts import status_facts
from flowerpoint.paper_story.state.battle import Battle
from flowerpoint.paper_story.state.model import Fighter
from flowerpoint.paper_story.techniques.effects import Effect
from flowerpoint.paper_story.techniques.ladder.ladder import Ladder, fallen_off
from flowerpoint.paper_story.techniques.parse.choices import Which


def _shaken_by_damage(battle: Battle, holder: Fighter) -> bool:
    """Damage ends any Counter that going off would."""
    counter = holder.counter
    return counter is not None and delayed_and_counter.is_spent(
        battle, delayed_and_counter.counter_options(battle, counter)
    )


def _usually_shared(battle: Battle, effect: Effect) -> bool:
    return intent_of(battle.rulebook, effect) == "help"


def _is_shared(battle: Battle, use: TechniqueUse, effect: Effect) -> bool:
    chosen = use.declared.choices.get(secondary.SHARE)
    return _usually_shared(battle, effect) if chosen is None else name_of_effect(effect) in chosen


def _share_field(battle: Battle, effects: tuple[Effect, ...]) -> Field:
    names = dict.fromkeys(map(name_of_effect, effects))
    options = [Option(name, name.replace("-", " ").title()) for name in names]
    usual = [name_of_effect(effect) for effect in effects if _usually_shared(battle, effect)]
    return Field(secondary.SHARE, "Share in", "many", usual, options=options)


def _works_while_helpless(battle: Battle, user: Fighter, whole: Ladder) -> bool:
    """A Technique works while helpless if its situation names the plight: Dazed, "asleep"."""
    plights = [s for s in user.statuses if status_facts(s.id).helpless]
    names = [name for status in plights for name in (status.id, *status.tags)]
    return any(
        name == each.subject or name in slug(each.text)
        for each in whole.requires
        if each.who == "user" and not each.negated
        for name in names
    )


def _menu(rulebook: Rulebook, which: Which) -> Menu:
    if which == "secondary":
        return Menu(
            level_and_turns=1, more_healing=1, cure=1, new_healing=2, new_status=2, recipients=3
        )
    cheap = (
        "Aerial", "Burst", "Element", "Indirect", "Launch", "Ranged", "Reach", "Selective",
        "Strike-Through", "Throw", "Delayed",
    )  # fmt: skip
    traits = (
        dict.fromkeys(cheap, 1)
        | dict.fromkeys(("Homing", "Sequential", "Blowback"), 2)
        | dict.fromkeys(("All", "Overrun", "Piercing", "Exhausting"), 3)
        | {"Group": 5}
    )
    return Menu(
        damage=1, level_and_turns=2, new_status=3, traits=traits, may_lose_traits=True, recipients=2
    )


REPLACEMENTS = [
    Replace(health.shaken_by_damage).by(_shaken_by_damage),
    Replace(strikes.falloff).by(lambda battle, raw, distance: fallen_off(raw, distance)),
    Replace(secondary.is_shared).by(_is_shared),
    Replace(secondary.share_field).by(_share_field),
    Replace(conditional.works_while_helpless).by(_works_while_helpless),
    Replace(exceptional.menu).by(_menu),
]
