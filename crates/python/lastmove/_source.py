"""The rules as the caller gives them: text or a file, and values for their constants."""

import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self, TypeAlias

from . import _native

RulesLike: TypeAlias = str | os.PathLike[str]
Constant: TypeAlias = int | str


@dataclass(frozen=True)
class Source:
    content: bytes
    origin: str

    @classmethod
    def of(cls, rules: RulesLike) -> Self:
        if not isinstance(rules, str | os.PathLike):
            raise TypeError(f"the rules must be text or a path, not {type(rules).__name__}")
        if isinstance(rules, str) and ("\n" in rules or not rules.endswith(".game")):
            return cls(rules.encode(), "rules")
        with open(rules, "rb") as file:
            return cls(file.read(), os.fspath(rules))

    def parse(self, constants: Mapping[str, Constant] | None) -> _native.Rules:
        settings = [(name, str(constant(name, value))) for name, value in (constants or {}).items()]
        return _native.Rules(self.content, self.origin, settings)


def constant(name: str, value: Constant) -> Constant:
    """The value as a plain int or str, also if it is one of NumPy's."""
    if isinstance(value, str):
        return str(value)
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number or an expression as text, not {value!r}") from None


def heaps(position: int | Iterable[int]) -> list[int]:
    listed = [operator.index(heap) for heap in (position if isinstance(position, Iterable) else [position])]
    if not listed or not all(-(2**63) <= heap < 2**63 for heap in listed):
        raise ValueError(f"a position is one or more heaps of 64 bits, not {position!r}")
    return listed
