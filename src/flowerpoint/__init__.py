"""Super Mario RPG and Paper Story, with the books kept for you.

The names in `__all__` are the whole Python API. Every submodule is internal.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flowerpoint._api import (
        FlowerpointError,
        InputError,
        LimitError,
        RefusedError,
        SimulationReport,
        TechniqueReport,
        design_technique,
        hit_odds,
        nudge_odds,
        opposed_odds,
        simulate,
    )

__all__ = [
    "FlowerpointError",
    "InputError",
    "LimitError",
    "RefusedError",
    "SimulationReport",
    "TechniqueReport",
    "design_technique",
    "hit_odds",
    "nudge_odds",
    "opposed_odds",
    "simulate",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # The command imports this package too, and a dice roll should not wait for the rules.
        if name not in __all__:
            raise AttributeError(f"module 'flowerpoint' has no attribute {name!r}")
        from flowerpoint import _api

        return getattr(_api, name)

    def __dir__() -> list[str]:
        return __all__
