"""Scripted dice and answers for tests of single rules."""

from contextlib import contextmanager

from flowerpoint.kernel.decisions import Allocate
from flowerpoint.kernel.dice import GivenDice
from flowerpoint.kernel.play import Play


@contextmanager
def scripted(dice=(), **answers):
    """A Play with these faces, and these answers by purpose. Leftovers fail the test.

    An answer is an option id, `(option id, values)`, or a dict of amounts. Give a list for a
    purpose that is asked more than once. Whatever is not scripted takes its default.
    """
    given = GivenDice(list(dice))
    queues = {
        purpose.replace("_", "-"): list(answer) if isinstance(answer, list) else [answer]
        for purpose, answer in answers.items()
    }
    asked = []

    def answer(decision):
        asked.append(decision)
        if not queues.get(decision.purpose):
            return decision.fallback()
        reply = queues[decision.purpose].pop(0)
        if isinstance(decision, Allocate):
            return decision.read({"amounts": reply}, gm=True)
        option, values = reply if isinstance(reply, tuple) else (reply, {})
        return decision.read({"option": option, "values": values}, gm=True)

    play = Play(given, answer)
    play.asked = asked
    yield play
    assert not given.left, f"dice left over: {given.left}"
    assert not any(queues.values()), f"answers left over: {queues}"
