"""Games that several tests use, and plain methods to compare with."""

from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[3]
SIX_COMMANDS = ROOT / "examples/prohibitions.game"
EXAM = """
start: 7, S for S in 1..69
moves: +1, *2
win: total >= 77
ask 19: min S where Vanya wins in 1 after a slip
ask 20: all S where Petya wins in 2
ask 21: min S where Vanya wins in 2
"""

# A size of the six-command game that no test could wait for.
HOPELESS = 301

NAMES = {1: "Petya", 0: "draw", -1: "Vanya"}


def steps(a):
    return lambda n: {n + a, n - a, n * a, n // a, int(f"{a}{n}"), int(f"{n}{a}")}


def winners(solution):
    return [start.winner for start in solution.starts]


def plain_wins(moves):
    """Whether the player to move wins, in a game without cycles."""

    @cache
    def wins(position):
        return any(not wins(after) for after in moves(position))

    return wins


def plain_value_without_revisits(moves, endings, stuck):
    """The value for the player to move: 1, 0 or -1. `endings` holds values for the player who moves there."""

    @cache
    def value(position, side, used):
        used |= {position}
        legal = [after for after in moves[side][position] if after not in used]
        return max((endings[to] if to in endings else -value(to, 1 - side, used) for to in legal), default=stuck)

    return lambda position, side=0, used=frozenset(): value(position, side, used)


def plain_value_with_revisits(moves, endings, stuck):
    """The same, by looking one move further ahead until nothing changes."""
    values, earlier = {(position, side): 0 for side in (0, 1) for position in moves[side]}, None
    while values != earlier:
        earlier = values
        values = {
            (position, side): max(
                (endings.get(to, -earlier[to, 1 - side]) for to in moves[side][position]), default=stuck
            )
            for position, side in earlier
        }
    return lambda position, side=0, used=None: values[position, side]
