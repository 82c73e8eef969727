"""One combination of constants, and its solution as the pieces come in."""

from collections import Counter

from .._solution import Heaps, Json, Solution, solution_of_heaps
from .._source import Constant, Source
from .task import Task, key_of


class Point:
    def __init__(self, constants: dict[str, Constant]) -> None:
        self.constants = constants
        self.key = key_of(constants)
        self.data: Json = {}

    def take(self, places: list[int] | None, piece: Json) -> None:
        """Add the result for the starts at these places, or for all. Nothing that was settled is given up."""
        if "starts" not in self.data:
            self.data = piece
            return
        if "starts" not in piece:
            return
        data, starts = self.data, self.data["starts"]
        for place, found in zip(range(len(starts)) if places is None else places, piece["starts"], strict=True):
            if found["winner"] != "unknown":
                starts[place] |= found | {"params": starts[place]["params"]}
        data["answers"] |= {label: answer for label, answer in piece["answers"].items() if answer is not None}
        data["counts"] = dict.fromkeys(data["counts"], 0) | Counter(start["winner"] for start in starts)
        data["methods"] = list(dict.fromkeys(data["methods"] + piece["methods"]))
        data["warnings"] = list(dict.fromkeys(data["warnings"] + (piece["warnings"] if places is None else [])))
        is_open = None in data["answers"].values() if data["answers"] else data["counts"]["unknown"] > 0
        data["stopped"] = (piece["stopped"] or data["stopped"]) if is_open else None

    def tasks_for_the_rest(self, source: Source, most: int) -> list[Task]:
        if "starts" not in self.data or not source.parse_quietly(self.constants).has_separable_starts():
            return [Task(self.constants)]
        places = [place for place, start in enumerate(self.data["starts"]) if start["winner"] == "unknown"]
        return [Task(self.constants, places[first::most]) for first in range(min(most, len(places)))]

    def solution(self) -> Solution[Heaps]:
        return solution_of_heaps(self.data)
