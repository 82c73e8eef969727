"""Canonical forms of partisan games."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from json import loads
from typing import Any, Literal, TypeAlias

from . import _native

OutcomeClass: TypeAlias = Literal["L", "R", "N", "P"]
Operand: TypeAlias = "GameValue | int | Fraction"
ValueLike: TypeAlias = "GameValue | int | Fraction | str"

SHOWN_LENGTH = 1_000_000
BRIEF_LENGTH = 600


class GameValue:
    """The value of a finite game in normal play, as its canonical form.

    It is made from an expression, from a whole number or a `Fraction`, or from Left's and Right's options. Values add,
    subtract, compare and hash, also beside numbers. Two may be confused: then none of `<`, `==` and `>` holds.

    >>> GameValue([2], ["-1/2"]) + GameValue("^*")
    GameValue('{2^*|-1/2^*}')
    >>> 2 * GameValue("^") > GameValue("*")
    True
    """

    _form: _native.Form

    def __init__(self, left: "ValueLike | Iterable[ValueLike]" = 0, right: Iterable[ValueLike] | None = None) -> None:
        if right is not None:
            self._form = _native.Form.of_options(_options(left), _options(right), _limits())
        elif isinstance(left, GameValue):
            self._form = left._form
        elif isinstance(left, int | Fraction | str) and not isinstance(left, bool):
            self._form = _native.Form.parse(str(left), _limits())
        else:
            raise TypeError(f"a value is made from text, an int, a Fraction or two lists of options, not {left!r}")

    @property
    def left(self) -> list["GameValue"]:
        """Left's options in the canonical form."""
        return [value_of(option) for option in self._form.options(True, _limits())]

    @property
    def right(self) -> list["GameValue"]:
        """Right's options in the canonical form."""
        return [value_of(option) for option in self._form.options(False, _limits())]

    @property
    def outcome(self) -> OutcomeClass:
        """Who wins: Left, Right, the Next player to move or the Previous one."""
        classes: dict[int | None, OutcomeClass] = {1: "L", -1: "R", None: "N", 0: "P"}
        return classes[self._form.compare(GameValue()._form, _limits())]

    @property
    def number(self) -> Fraction | None:
        """The number that it equals, if there is one."""
        number = self._form.number()
        return None if number is None else Fraction(number)

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The numbers at which play stops if Left begins, and if Right does."""
        left, right = loads(self._description.render("json", "en"))["starts"][0]["stops"]
        return Fraction(left), Fraction(right)

    @property
    def mean(self) -> Fraction:
        return Fraction(self._description.facts()[0][2] or 0)

    @property
    def temperature(self) -> Fraction:
        """0 for a number plus an infinitesimal, and -1/d for a number with denominator d."""
        return Fraction(self._description.facts()[0][3] or 0)

    @property
    def atomic_weight(self) -> "GameValue | None":
        """None unless the game is all-small."""
        weight = self._description.facts()[0][4]
        return weight and value_of(weight)

    @property
    def latex(self) -> str:
        return self._form.write(True, SHOWN_LENGTH)[0]

    def thermograph(self, lang: str = "en") -> str:
        """As SVG."""
        return self._description.render("svg", lang)

    def is_confused_with(self, other: Operand) -> bool:
        return self._form.compare(GameValue(other)._form, _limits()) is None

    @cached_property
    def _description(self) -> _native.Values:
        return self._form.describe(_limits())

    def __add__(self, other: Operand) -> "GameValue":
        if not isinstance(other, GameValue | int | Fraction):
            return NotImplemented
        return value_of(self._form.add(GameValue(other)._form, _limits()))

    __radd__ = __add__

    def __neg__(self) -> "GameValue":
        return value_of(self._form.negative(_limits()))

    def __sub__(self, other: Operand) -> "GameValue":
        return self + -other

    def __rsub__(self, other: Operand) -> "GameValue":
        return -self + other

    def __mul__(self, times: int) -> "GameValue":
        """The sum of so many copies."""
        if not isinstance(times, int):
            return NotImplemented
        total, term = GameValue(), self if times >= 0 else -self
        for bit in f"{abs(times):b}":
            total = total + total + (term if bit == "1" else 0)
        return total

    __rmul__ = __mul__

    def _is_in(self, orders: set[int], other: object) -> Any:
        if not isinstance(other, GameValue | int | Fraction):
            return NotImplemented
        return self._form.compare(GameValue(other)._form, _limits()) in orders

    def __eq__(self, other: object) -> Any:
        return self.number == other if isinstance(other, int | Fraction) else self._is_in({0}, other)

    def __lt__(self, other: Operand) -> Any:
        return self._is_in({-1}, other)

    def __le__(self, other: Operand) -> Any:
        return self._is_in({-1, 0}, other)

    def __gt__(self, other: Operand) -> Any:
        return self._is_in({1}, other)

    def __ge__(self, other: Operand) -> Any:
        return self._is_in({1, 0}, other)

    def __hash__(self) -> int:
        number = self.number
        return hash(self._form.fingerprint() if number is None else number)

    def __bool__(self) -> bool:
        return self.number != 0

    def __reduce__(self) -> tuple[Callable[..., "GameValue"], tuple[object, ...]]:
        text, is_cut = self._form.write(False, BRIEF_LENGTH)
        return GameValue, (self.left, self.right) if is_cut else (text,)

    def __str__(self) -> str:
        """Beyond a million characters, the deepest options are cut to dots."""
        return self._form.write(False, SHOWN_LENGTH)[0]

    def __repr__(self) -> str:
        return f"GameValue({self._form.write(False, BRIEF_LENGTH)[0]!r})"

    def _repr_latex_(self) -> str:
        return f"${self._form.write(True, 4 * BRIEF_LENGTH)[0]}$"


def value_of(form: _native.Form) -> GameValue:
    value = GameValue.__new__(GameValue)
    value._form = form
    return value


def _options(options: object) -> list[_native.Form]:
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise TypeError(f"a player's options must be a collection of values, not {options!r}")
    return [GameValue(option)._form for option in options]


def _limits() -> _native.Limits:
    return _native.Limits(None, None, 1)
