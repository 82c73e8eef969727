"""A solver for two-player combinatorial games: write the rules, learn who wins and why.

>>> solve("start: 3, 4, 5\\nmoves: -1, -2, -3").starts[0].winner
'Petya'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import _native
from ._errors import CheckpointError, LimitError, LimitWarning, RulesError, RulesWarning
from ._formula import Formula, formula
from ._game import Game
from ._game_value import GameValue
from ._judge import Stress, judge, stress
from ._nim import NimSequence, grundy
from ._rules import explain, solve, table
from ._solution import Solution, Start
from ._strategy import Explanation, Table
from ._values import StartValue, Values, value
from ._variants import Variant, Variants, variants

if TYPE_CHECKING:
    from ._sweep import Sweep, sweep

__version__: str = _native.VERSION

__all__ = [
    "CheckpointError",
    "Explanation",
    "Formula",
    "Game",
    "GameValue",
    "LimitError",
    "LimitWarning",
    "NimSequence",
    "RulesError",
    "RulesWarning",
    "Solution",
    "Start",
    "StartValue",
    "Stress",
    "Sweep",
    "Table",
    "Values",
    "Variant",
    "Variants",
    "explain",
    "formula",
    "grundy",
    "judge",
    "solve",
    "stress",
    "sweep",
    "table",
    "value",
    "variants",
]

# Tracebacks and pickles then hold the public names, which outlast the layout of the modules.
for _name in globals().keys() & __all__:
    globals()[_name].__module__ = __name__

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Sweeps are loaded on first use: what they import takes as long as all the rest."""
        if name not in ("Sweep", "sweep"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("._sweep", __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
