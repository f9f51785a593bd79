"""Two tables that differ only in their secrets, played alike at random.

Actions, fields and questions are taken from what the tables list, so a new one joins by itself.
`python -m tests.support.secret_twins FIRST_SEED END` plays more than the tests do.
"""

import json
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from difflib import unified_diff
from random import Random

from flowerpoint.kernel.bosses.actions import WRITING
from flowerpoint.kernel.data import as_json
from flowerpoint.kernel.dice import RandomDice
from flowerpoint.kernel.errors import FlowerpointError
from flowerpoint.kernel.random_bot import answer_at_random
from flowerpoint.table.commands import read_command
from tests.support.random_play.values import filled_in
from tests.support.tables import EXAMPLES, Group

STATUE = "statue"
"""An enemy in sight with other numbers at each table. It keeps still, as the hidden do."""
_LINES = {
    "paper-story": {
        "statue": ("Statue: 90 HP, Bonk 1", "Statue: 70 HP, 2 Defense, Weakness (Fire), Glare 4"),
        "hidden": ("Zanzibar: 999 HP, Lick 3", "{}: 999 HP"),
    },
    "smrpg": {
        "statue": ("Statue: HP 90, Power 2", "Statue: HP 70, Power 7, Toughness 6"),
        "hidden": ("Zanzibar: HP 999, Speed 9", "{}: HP 999", "Lurker: HP 999, in Rafters"),
    },
}
_TRIGGER = {"when": "round", "number": 90, "enter": "Kraken: 9 HP", "say": "Too late!"}
_ADVENTURE = {"title": "Mali", "scenes": [{"title": "Dunes", "fight": {"enemies": ["Boo"]}}]}
_BRINGING_ON = ("reveal", "set-turn")
_TABLE_COMMANDS = ("undo", "undo", "undo", "restart-step", "stop-step", "start-fight")


class PartedError(Exception):
    """Play has shown the players a secret by the rules, so the tables no longer need agree."""


class _Dice:
    """A fighter's dice depend on the step and on nobody else's."""

    def __init__(self):
        self.begin("")

    def begin(self, step):
        self.step, self.rolled = step, Counter()

    def roll(self, who, count):
        self.rolled[who] += 1
        return RandomDice(f"{self.step}/{who}/{self.rolled[who]}").roll(who, count)


class Twins:
    """`plain` has no secrets but the statue's numbers. `secretive` has every kind."""

    def __init__(self, example, seed):
        self.chance, self.name, self.steps = Random(seed), f"{example}/{seed}", 0
        self.both = self.plain, self.secretive = Group.of(example, seed), Group.of(example, seed)
        self.lines = _LINES[self.plain.table.game]
        self.history = []
        self.unseen_steps = {group: set() for group in self.both}
        for group in self.both:
            group.tables.dice = _Dice()
        heroes = self.plain.side("heroes")
        self.pat, self.sam, self.kim = (self.send("join", "invitation", name=n) for n in "PSK")
        for seat, hero in zip((self.pat, self.sam, self.kim), heroes, strict=False):
            self.send("claim-character", seat, character=hero)
        self.watchers = (self.pat, "tv")
        self.send("act", action="end-fight", values={"winner": "stopped"})
        self._write_the_scene(example)
        if seed % 2:
            self.send("stage-fight", fight=example)
            for group, line in zip(self.both, self.lines["statue"], strict=True):
                self._submit(group, "act", action="add-enemy", values={"line": line})
        else:
            self.send("raise-curtain", scene=example)
        self._hide_an_enemy()
        self._secretly(self.secretive, "act", action="add-trigger", values=_TRIGGER)
        if seed % 3 == 2:
            self.send("stage-fight", fight=self.send("prepare-fight", title="Again"))
        self.send("set-control", fighter="@enemies", real_dice=seed % 4 == 3)
        self.send("start-fight")
        self.first_step = self.plain.table.world.made

    def _write_the_scene(self, scene):
        """The scene differs only in what its curtain does not show."""
        self.scene = scene
        self.send("write-person", scene=scene, values={"name": "Marla"})
        for type, fields in (
            ("write-scene", {"values": {"notes": "Zanzibar waits"}}),
            ("write-person", {"person": "Marla", "values": {"notes": "A spy", "lines": "Ha!"}}),
            ("write-person", {"values": {"name": "Timbuktu", "hidden": True, "ally": "HP 5"}}),
        ):
            self._submit(self.secretive, type, scene=scene, **fields)

    def play(self, steps):
        """Compare the tables after each step, until play parts them. Returns the steps taken."""
        moves = [self._answer] * 5 + [self._act] * 3
        moves += [self._manage, self.keep_a_secret, self._tend_the_hidden]
        for step in range(steps):
            try:
                self.chance.choice(moves)()
            except PartedError:
                return step
            self.compare(whole=step % 5 == 4)
        return steps

    def compare(self, *, whole):
        for seat in self.watchers:
            for pair in zip(*(self.given(group, seat, whole) for group in self.both), strict=True):
                self._assert_same(*pair)

    def given(self, group, seat, whole):
        """What a seat can fetch, less the ids that count commands."""
        session = group.session(seat)
        view = session.view()
        questions = tuple(replace(question, id="") for question in view.questions)
        log = [replace(line, seq=0) for line in session.log(limit=None)]
        # Taking back a hidden enemy's turn is one more undo.
        log = [line for line in log if line.event.kind != "undo"]
        given = [replace(view, seq=0, questions=questions), log, session.open_rolls()]
        if whole:
            shown = [figure.id for each in view.scene.groups for figure in each.figures]
            guesses = [*self.secretive.loaded.ownership.hidden, "zanzibar", "zanziba", "lurker"]
            for who in ("", *shown, *group.table.reserve, *sorted(guesses)):
                given += [_tried(ask, who) for ask in (session.sheet, session.actions)]
                given.append(_tried(session.builder, who) if who in guesses else None)
            given.append(_tried(session.preview, read_command({"type": "undo"})))
            given.append(session.rules())
        return given

    def send(self, type, by="gm", **fields):
        """Send one command to both tables. A player must be refused in the same words at each."""
        self.steps += 1
        self.history.append((type, by, fields))
        replies = []
        for group in self.both:
            group.tables.dice.begin(f"{self.name}/{self.steps}")
            while type == "undo" and group.table.world.made in self.unseen_steps[group]:
                self._submit(group, "undo")
            replies.append(self._reply(group, type, by, fields))
            self._keep_still(group)
        if by != "gm":
            self._assert_same(*replies)
        self._stop_if_parted(replies)
        return replies[0]

    def _reply(self, group, type, by, fields):
        if type == "answer":
            asked = self._open_questions(group)
            fields = fields | {"question": asked[fields["question"]].id}
        try:
            return self._submit(group, type, by, **fields)
        except FlowerpointError as error:
            return ["refused", str(error)]

    def _submit(self, group, type, by="gm", **fields):
        group.chance = Random(f"{self.name}/{self.steps}/{type}")
        return group.session(by).submit(read_command({"type": type, **fields})).created

    def _secretly(self, group, type, by="gm", **fields):
        self.history.append(("secretly", type, by, fields))
        made = group.table.world.made
        group.chance = Random(f"{self.name}/secret/{group.table.seq}")
        group.session(by).submit(read_command({"type": type, **fields}))
        self.unseen_steps[group] |= {group.table.world.made} - {made}

    def _still(self, group):
        return {STATUE, *group.loaded.ownership.hidden}

    def _open_questions(self, group):
        return [q for q in group.loaded.questions if q.decision.who not in self._still(group)]

    def _keep_still(self, group):
        """The GM passes for the statue and the hidden."""
        for _ in range(50):
            asked = [q for q in group.loaded.questions if q.decision.who in self._still(group)]
            if not asked:
                return
            options = [option.id for option in getattr(asked[0].decision, "options", ())]
            answer = {"option": "pass"} if "pass" in options else {}
            self._secretly(group, "answer", question=asked[0].id, answer=answer)
        raise PartedError

    def _stop_if_parted(self, replies):
        """The rules let the players find a secret out in these ways."""
        log = self.secretive.log("tv")
        touched = (e for e in (line.event for line in log) if e.target == STATUE)
        groups = self.plain.view("tv").scene.groups
        figures = [figure for each in groups if each.side == "enemies" for figure in each.figures]
        if (
            any(touched)  # A blow or a Tattle.
            or any(line.event.kind == "reveal" and "_" in line.event.actor for line in log)
            # The heroes have not won while a hidden enemy stands.
            or all(figure.ko or figure.benched for figure in figures)
            # The GM is not kept from what a hidden enemy makes possible.
            or isinstance(replies[0], list) != isinstance(replies[1], list)
        ):
            raise PartedError

    def _assert_same(self, plain, secretive):
        # Actions hold their rules, which are never equal, and which no client is sent.
        if plain != secretive and as_json(plain) != as_json(secretive):
            texts = (json.dumps(as_json(it), indent=1).splitlines() for it in (plain, secretive))
            difference = list(unified_diff(*texts, n=4, lineterm=""))[:60]
            story = [str(step)[:200] for step in self.history[-6:]]
            raise AssertionError("\n".join([self.name, *story, *difference]))

    def _seat_of(self, who):
        player = self.plain.loaded.ownership.player(who)
        return player.id if player else "gm"

    def _answer(self):
        asked = self._open_questions(self.plain)
        if not asked:
            self.send("start-fight")
            return
        place = self.chance.randrange(len(asked))
        decision = asked[place].decision
        for _ in range(3):  # A blow at the statue would soon part the tables.
            answer = decision.write(answer_at_random(decision, self.chance))
            if STATUE not in json.dumps(answer):
                break
        self.send("answer", self._seat_of(decision.who), question=place, answer=answer)

    def _act(self):
        fighters = [who for who in self.plain.loaded.ownership.members if who != STATUE]
        fighter = self.chance.choice(["", "", *fighters])
        seat = self.chance.choice(["gm", self._seat_of(fighter)])
        # A plan may name a secret, and is one itself.
        listed = self.plain.actions(fighter, seat).values()
        if actions := [action for action in listed if not action.id.startswith(WRITING)]:
            action = self.chance.choice(actions)
            values = filled_in(action.fields, self.chance)
            if seat == "gm" and action.id == "move" and "place" in values:
                values["place"] = 1  # The GM counts the hidden too, so only the front is alike.
            if STATUE not in json.dumps(values):  # Its rolls would show its numbers.
                self.send("act", seat, action=action.id, fighter=fighter, values=values)

    def _manage(self):
        hidden = self.chance.choice([*sorted(self.secretive.loaded.ownership.hidden), "zanzibar"])
        commands = [(type, "gm", {}) for type in _TABLE_COMMANDS]
        commands += [
            ("act", self.pat, {"action": "remove", "fighter": hidden}),
            ("set-control", self.pat, {"fighter": hidden, "real_dice": True}),
            ("claim-character", self.pat, {"character": hidden}),
            ("say", self.pat, {"text": "/w Zanzibar boo"}),
            ("new-character", self.sam, {"random": True}),
        ]
        commands += [("cancel", "gm", {"task": task.id}) for task in self.plain.view().tasks]
        type, by, fields = self.chance.choice(commands)
        if type != "undo" or self._last_seen_step() > self.first_step:
            self.send(type, by, **fields)
        futures = [[step.cause for step in group.table.future] for group in self.both]
        if futures[0] and futures[0] == futures[1]:
            self.compare(whole=False)
            self.send("redo")

    def _last_seen_step(self):
        table = self.plain.table
        steps = [self.plain.tables.earlier(self.plain.id, seq).world.made for seq in table.past]
        return max({*steps, table.world.made} - self.unseen_steps[self.plain])

    def keep_a_secret(self):
        group, hero = self.secretive, self.plain.side("heroes")[1:2]
        secrets = [
            ("write-note", "gm", {"text": "Zanzibar waits"}),
            ("write-note", self.sam, {"text": "I am the traitor"}),
            ("propose-entry", self.sam, {"kind": "badges", "entry": {"name": "Zanzibar"}}),
            ("say", self.sam, {"text": "Psst", "to": self.kim}),
            ("say", "gm", {"text": "/w K You hear a noise"}),
            ("say", self.sam, {"text": "/gmroll 2d6"}),
            ("say", "gm", {"text": "/gmroll d20"}),
            ("prepare-fight", "gm", {"title": "The ambush"}),
            ("write-scene", "gm", {"values": {"title": "Zanzibar", "scenery": "sea"}}),
            ("write-scene", "gm", {"scene": self.scene, "values": {"notes": f"No. {self.steps}"}}),
            ("copy-scene", "gm", {"scene": self.scene}),
            ("import-adventure", "gm", {"file": {"game": group.table.game, **_ADVENTURE}}),
            ("keep-enemy", "gm", {"line": "Mombasa: 9 HP, Tattle: Shy", "replace": True}),
            ("act", "gm", {"action": "add-trigger", "values": _TRIGGER}),
            ("act", "gm", {"action": "win", "values": {"survive": 90}}),
        ]
        if hero and self._seat_of(hero[0]) == self.sam:
            steps = group.session().builder(hero[0]).steps
            step = next(s.id for s in steps if any(field.id == "notes" for field in s.fields))
            values = {"notes": f"Secret {self.steps}"}
            fields = {"character": hero[0], "step": step, "values": values}
            secrets += [("revise-character", self.sam, fields)] * 2
        if self.chance.random() < 0.3:
            self._hide_an_enemy()
        elif group.side("enemies"):
            type, by, fields = self.chance.choice(secrets)
            self._secretly(group, type, by, **fields)
            self._write_a_prop()

    def _write_a_prop(self):
        """A closed shop, an unopened chest or a check, in the present scene if there is one."""
        group, world = self.secretive, self.secretive.table.world
        roll = group.loaded.game.terms.roll.options[0].id
        kind, values = [
            ("shops", {"stock": "Mushroom x2", "inn": "3"}),
            ("treasure", {"things": "Mushroom", "key_items": "Zanzibar's key"}),
            ("checks", {"roll": roll, "failure-text": "Zanzibar wakes"}),
        ][self.steps % 3]
        values["name"] = f"Secret {group.table.seq}"
        scene = world.present or next(iter(world.scenes))
        self._secretly(group, "write-prop", scene=scene, kind=kind, values=values)

    def _tend_the_hidden(self):
        """The GM does anything to a hidden enemy but bring it on."""
        group = self.secretive
        if hidden := sorted(group.loaded.ownership.hidden - self.plain.loaded.ownership.hidden):
            fighter = self.chance.choice(hidden)
            actions = [a for a in group.actions(fighter).values() if a.id not in _BRINGING_ON]
            action = self.chance.choice(actions)
            # A field that names another fighter would draw them into it.
            alone = [f for f in action.fields if not any(option.fighter for option in f.options)]
            values = filled_in(alone, self.chance)
            with suppress(FlowerpointError):
                self._secretly(group, "act", action=action.id, fighter=fighter, values=values)
            self._keep_still(group)

    def _hide_an_enemy(self):
        """Some share a name with an enemy in sight, and some are in sight for a moment."""
        group, members = self.secretive, self.plain.loaded.ownership.members.values()
        names = [m.name.rstrip(" 0123456789") for m in members if m.side == "enemies"]
        line = self.chance.choice(self.lines["hidden"])
        # An enemy who comes in sight clears the last fight away, for everybody to see.
        glimpsed = "{}" not in line and not group.view().outcome and self.chance.random() < 0.5
        values = {"line": line.format(self.chance.choice([*names, "Boo"]))}
        values |= {"hidden": not glimpsed, "count": self.chance.randint(1, 2)}
        before = group.side("enemies")
        self._secretly(group, "act", action="add-enemy", values=values)
        for enemy in group.side("enemies"):
            if glimpsed and enemy not in before:
                self._secretly(group, "act", action="hide", fighter=enemy)
        self._keep_still(group)


def _tried(ask, about):
    try:
        return ask(about)
    except FlowerpointError as error:
        return str(error)


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        for example in EXAMPLES:
            try:
                print(example, seed, Twins(example, seed).play(50), "steps", flush=True)
            except AssertionError as error:
                print(error, flush=True)
