import sys
from collections.abc import Callable
from typing import Any, Literal, Self, TypeAlias, final

__all__ = [
    "VERSION",
    "Form",
    "Limits",
    "Positions",
    "Rules",
    "Sequence",
    "Values",
    "Variants",
    "cores",
    "default_memory",
    "run_command",
]

_Stop: TypeAlias = Literal["time", "memory"]

VERSION: str

def run_command(arguments: list[str]) -> int: ...
def cores() -> int: ...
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
    def players(self) -> list[str]: ...
    def warnings(self) -> list[str]: ...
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

    def judge(self, limits: Limits, text: str) -> list[str]: ...
    def stress(
        self, limits: Limits, reply: Callable[[str], tuple[bool, str]], seed: int, runs: int
    ) -> tuple[str, _Stop | None]:
        """The JSON of `lastmove stress`. `reply` says whether the program ended well, and what it printed."""

    def formula(self, limits: Limits, lang: str, claim: str | None) -> list[Any]:
        """JSON and text, and SVG and DOT if there is an automaton."""

    def table(self, limits: Limits, lang: str) -> tuple[list[str], _Stop | None]:
        """JSON, text and SVG."""

    def explain(
        self, limits: Limits, lang: str, heaps: list[int] | None, depth: int | None
    ) -> tuple[list[str], _Stop | None]:
        """JSON, text, Markdown, SVG and DOT."""

@final
class Positions:
    """What a game's functions have said. `definition` is a `lastmove._game.Definition`."""

    def __new__(cls) -> Self: ...
    def __len__(self) -> int: ...
    def is_allowed(self, position: object, functions: object) -> bool: ...
    def rules(self, definition: object, starts: list[Any], limits: Limits) -> Rules:
        """Good only for calls with these limits."""

    def solve(self, rules: Rules, limits: Limits, all_moves: bool, grundy: bool) -> tuple[bytes, list[list[Any]]]:
        """The JSON summary, and a list for each field of a start from `winner` on."""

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

@final
class Form:
    @staticmethod
    def parse(text: str, limits: Limits) -> Form: ...
    @staticmethod
    def of_options(left: list[Form], right: list[Form], limits: Limits) -> Form: ...
    def add(self, other: Form, limits: Limits) -> Form: ...
    def negative(self, limits: Limits) -> Form: ...
    def compare(self, other: Form, limits: Limits) -> int | None: ...
    def options(self, of_left: bool, limits: Limits) -> list[Form]: ...
    def number(self) -> str | None: ...
    def write(self, latex: bool, max_length: int) -> tuple[str, bool]:
        """The text, and whether it is cut."""

    def describe(self, limits: Limits) -> Values: ...
    def fingerprint(self) -> int: ...

@final
class Variants:
    def __new__(
        cls,
        rules: tuple[bytes, str, list[tuple[str, str]]],
        vary: list[str],
        count: int,
        seed: int,
        solutions: bool,
        limits: Limits,
    ) -> Self: ...
    def render(self, format: str, lang: str) -> str: ...

@final
class Values:
    def __new__(cls, rules: Rules, limits: Limits) -> Self: ...
    def facts(self) -> list[tuple[Form | None, str | None, str | None, str | None, Form | None, str | None]]:
        """For each start: the value, outcome, mean, temperature, atomic weight and genus."""

    def render(self, format: Literal["text", "json", "latex", "svg"], lang: str) -> str: ...
