"""Timing and printing that the speed benchmarks share."""

import time


def best_of(runs, work, clock=time.process_time):
    """The shortest time in seconds, which is the one that other processes disturbed least."""
    times = []
    for _ in range(runs):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def row(work, ours, beside, theirs, ratio, target):
    print(
        f"{work}: {ours * 1000:.2f} ms; {beside}: {theirs * 1000:.5g} ms; {ratio} (aim: {target})"
    )
