"""The nim values of single heaps."""

import json
import operator
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, overload

from . import _native
from ._errors import LimitError, Stop, warn_if_stopped
from ._solution import Row
from ._source import Constant, RulesLike, Source


class NimSequence:
    """The Sprague-Grundy values of the heaps from 0 to `last_heap`, and the fields of `lastmove grundy --json`.

    It is made by `grundy`. `numpy.asarray` reads it without a copy.
    """

    max: int
    max_at: int
    """The least heap that has the largest value."""
    period: int | None
    """The least period, if a theorem proves it."""
    preperiod: int | None
    zero_count: int
    first_zeros: list[int]
    last_zero: int | None
    last_heap: int
    stopped: Stop | None
    """The limit that ended the sequence before `upto`."""

    def __init__(self, native: _native.Sequence, max_memory: int) -> None:
        vars(self).update(json.loads(native.json()))
        self._native = native
        self._max_memory = max_memory
        lender: Any = native  # Before Python 3.12, a type cannot say that it is a buffer.
        self._computed = memoryview(lender).cast(native.format)

    @cached_property
    def values(self) -> memoryview:
        """Every value, as read-only unsigned integers of the least width that the solver could use."""
        computed, length = self._computed, self.last_heap + 1
        if len(computed) >= length or self.period is None:
            return computed[:length]
        if length * computed.itemsize > self._max_memory:
            raise LimitError(f"{length} values do not fit within the memory limit; ask for single heaps", "memory")
        values = _cast(bytearray(length * computed.itemsize), computed)
        start, filled = len(computed) - self.period, len(computed)
        values[:filled] = computed
        while filled < length:
            more = min(filled - start, length - filled)
            values[filled : filled + more] = values[start : start + more]
            filled += more
        return values.toreadonly()

    @cached_property
    def text(self) -> str:
        return self._native.text()

    @cached_property
    def svg(self) -> str:
        """A plot of the values, with the period marked."""
        return self._native.svg()

    def rows(self) -> list[Row]:
        """A dict for each heap, as `pandas.DataFrame` takes them."""
        return [{"heap": heap, "grundy": value} for heap, value in enumerate(self.values)]

    @overload
    def __getitem__(self, heap: int) -> int: ...
    @overload
    def __getitem__(self, heap: slice) -> list[int]: ...
    def __getitem__(self, heap: int | slice) -> int | list[int]:
        """One heap's value, or a list of them. With a proved period, any one heap can be asked for."""
        if isinstance(heap, slice):
            return [self[each] for each in range(self.last_heap + 1)[heap]]
        heap, known = operator.index(heap), len(self._computed)
        if heap < 0 or heap >= known and self.period is None:
            raise IndexError(f"the values are known for the heaps from 0 to {self.last_heap}, not for {heap}")
        if heap >= known and self.period is not None:
            heap = known - self.period + (heap - known) % self.period
        return self._computed[heap]

    def __len__(self) -> int:
        return self.last_heap + 1

    def __iter__(self) -> Iterator[int]:
        return (self[heap] for heap in range(self.last_heap + 1))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NimSequence):
            return NotImplemented
        return (self.last_heap, self.period, self._computed) == (other.last_heap, other.period, other._computed)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        numpy = __import__("numpy")  # Only NumPy calls this, so it is there.
        if copy is None:
            return numpy.asarray(self.values, dtype)
        return numpy.array(self.values, dtype, copy=copy)

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self) | {"text": self.text, "svg": self.svg}
        state["_computed"] = self._computed.tobytes(), self._computed.format
        return {name: value for name, value in state.items() if name not in ("_native", "values")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        content, kind = state["_computed"]
        vars(self).update(state, _computed=memoryview(content).cast(kind))

    def __repr__(self) -> str:
        shown = ("last_heap", "max", "period", "preperiod", "stopped")
        return f"<NimSequence {', '.join(f'{name}={getattr(self, name)!r}' for name in shown)}>"

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


def _cast(content: bytearray, like: memoryview) -> memoryview:
    kind: Any = like.format
    view: memoryview = memoryview(content).cast(kind)
    return view


def grundy(
    rules: RulesLike,
    constants: Mapping[str, Constant] | None = None,
    *,
    upto: int = 100,
    lang: str = "en",
    max_time: float | None = None,
    max_memory: int | str | None = None,
    threads: int | None = None,
) -> NimSequence:
    """Work out the nim values of the single heaps from 0 to `upto`, whatever the rules' starts and questions."""
    if not 0 <= operator.index(upto) < 2**63:
        raise ValueError(f"upto must be from 0 to 2**63 - 1, not {upto}")
    limits, parsed = _native.Limits(max_time, max_memory, threads), Source.of(rules).parse(constants)
    sequence = NimSequence(_native.Sequence(parsed, upto, limits, lang), limits.memory)
    warn_if_stopped(sequence.stopped)
    return sequence
