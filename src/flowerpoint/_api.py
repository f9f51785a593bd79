"""What `import flowerpoint` offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from flowerpoint.kernel.errors import FlowerpointError as FlowerpointError
from flowerpoint.kernel.errors import InputError as InputError
from flowerpoint.kernel.errors import LimitError as LimitError
from flowerpoint.kernel.errors import RefusedError as RefusedError
from flowerpoint.kernel.packs import read_pack_files
from flowerpoint.paper_story.api.dice import nudge_odds as nudge_odds
from flowerpoint.paper_story.api.techniques import TechniqueReport as TechniqueReport
from flowerpoint.paper_story.api.techniques import design_technique as design_technique
from flowerpoint.simulation.fights import find_fight, stage_fight
from flowerpoint.simulation.pool import Pool
from flowerpoint.simulation.report import write_report
from flowerpoint.smrpg.api.dice import hit_odds as hit_odds
from flowerpoint.smrpg.api.dice import opposed_odds as opposed_odds


@dataclass(frozen=True, slots=True)
class SimulationReport:
    """How a fight went, over many plays by bots."""

    fights: int
    win_rate: float
    """The share of fights that the heroes won."""
    interval: tuple[float, float]
    """The 95% interval of `win_rate`."""
    mean_rounds: float
    warnings: tuple[str, ...]


def simulate(
    fight: str | Path,
    *,
    fights: int = 1000,
    seed: int = 0,
    workers: int = 1,
    packs: str | Path | Sequence[str | Path] = (),
) -> SimulationReport:
    """Play a fight file, or a bundled example, many times.

    A seed gives the same result on any number of workers. With more than one worker, call this
    under `if __name__ == "__main__":`, as with any process pool.

    >>> simulate("bridge-brawl", fights=20).fights
    20
    """
    homebrew = read_pack_files([packs] if isinstance(packs, str | Path) else packs)
    scenario = stage_fight(find_fight(fight), str(fight), homebrew)
    with Pool(workers) as pool:
        found = write_report(scenario, pool.play(scenario, fights, seed), seed)
    return SimulationReport(
        found.fights, found.win_rate, found.interval, found.mean_rounds, found.warnings
    )
