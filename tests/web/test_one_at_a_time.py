"""Commands that arrive together go in order, and a slow or failed one holds nobody up."""

import asyncio

import pytest

from flowerpoint.web.one_at_a_time import OneAtATime

LONG = 60


def run(scene):
    return asyncio.run(asyncio.wait_for(scene, LONG / 2))


async def enter(commands, name, seen, work=None):
    async with commands.place():
        seen.append(f"{name} in")
        await (work() if work else asyncio.sleep(0))
        seen.append(f"{name} out")


def test_each_comes_out_before_the_next_goes_in():
    async def scene():
        commands, seen = OneAtATime(LONG), []
        await asyncio.gather(*(enter(commands, name, seen) for name in "abc"))
        return seen

    assert run(scene()) == ["a in", "a out", "b in", "b out", "c in", "c out"]


def test_a_slow_one_is_passed():
    async def scene():
        commands, seen, done = OneAtATime(), [], asyncio.Event()
        slow = asyncio.create_task(enter(commands, "slow", seen, done.wait))
        await asyncio.create_task(enter(commands, "quick", seen))
        done.set()
        await slow
        return seen

    assert run(scene()) == ["slow in", "quick in", "quick out", "slow out"]


@pytest.mark.parametrize("dropped", [0, 1], ids=["inside", "waiting"])
def test_one_that_is_cancelled_gives_up_its_place(dropped):
    async def scene():
        commands, seen, done = OneAtATime(LONG), [], asyncio.Event()
        ahead = [asyncio.create_task(enter(commands, name, seen, done.wait)) for name in "ab"]
        last = asyncio.create_task(enter(commands, "last", seen))
        await asyncio.sleep(0)
        ahead.pop(dropped).cancel()
        done.set()
        await asyncio.gather(last, *ahead)
        return seen

    assert "last out" in run(scene())
