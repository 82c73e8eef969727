import sys
from collections.abc import Callable
from collections.abc import Sequence as _Sequence
from typing import Literal, Self, TypeAlias, final

__all__ = ["VERSION", "Limits", "Rules", "Sequence", "default_memory", "run_command"]

_Stop: TypeAlias = Literal["time", "memory"]
_Lists: TypeAlias = _Sequence[_Sequence[int]]

VERSION: str

def run_command(arguments: list[str]) -> int: ...
def default_memory() -> int: ...

@final
class Limits:
    def __new__(
        cls,
        max_time: float | None,
        max_memory: int | str | None,
        threads: int | None,
        poll: Callable[[], None] | None = None,
    ) -> Self: ...
    @property
    def memory(self) -> int: ...
    def is_out_of_time(self) -> bool: ...

@final
class Rules:
    def __new__(cls, content: bytes, origin: str, constants: list[tuple[str, str]]) -> Self: ...
    @staticmethod
    def of_graph(
        moves: tuple[_Lists, _Lists | None],
        endings: _Lists,
        starts: list[int],
        revisit: bool,
        misere: bool,
        players: tuple[str, str] | None,
        grundy: bool,
    ) -> Rules: ...
    def players(self) -> list[str]: ...
    def has_separable_starts(self) -> bool: ...
    def solve(
        self,
        limits: Limits,
        *,
        positions: str | None = None,
        only_starts: list[int] | None = None,
        all_winners: bool = False,
        all_moves: bool = False,
        summary: bool = False,
    ) -> bytes:
        """The JSON of `lastmove solve`."""

    def table(self, limits: Limits, lang: str, names: list[str]) -> tuple[list[str], _Stop | None]:
        """JSON, text and SVG."""

    def explain(
        self, limits: Limits, lang: str, names: list[str], heaps: list[int] | None, depth: int | None
    ) -> tuple[list[str], _Stop | None]:
        """JSON, text, Markdown, SVG and DOT."""

@final
class Sequence:
    def __new__(cls, rules: Rules, upto: int, limits: Limits, lang: str) -> Self: ...
    @property
    def format(self) -> Literal["B", "H", "I"]: ...
    def json(self) -> str: ...
    def text(self) -> str: ...
    def svg(self) -> str: ...
    if sys.version_info >= (3, 12):
        def __buffer__(self, flags: int, /) -> memoryview: ...
