"""Solves a game on 500,000 pairs with four moves each, and prints how many of the starts the first player wins.

pairs.py lastmove|script corner|all    with the package or with `functools.cache`; from one far start or from every pair
"""

import sys
from functools import cache

ROWS, COLUMNS = 500, 1000


def moves(position):
    a, b = position
    return [(x, y) for x, y in ((a - 1, b), (a, b - 1), (a - 2, b - 1), (a - 1, b - 3)) if x >= 0 and y >= 0]


@cache
def wins(position):
    return any(not wins(after) for after in moves(position))


everywhere = sys.argv[2] == "all"
starts = [(a, b) for a in range(ROWS) for b in range(COLUMNS)] if everywhere else [(ROWS - 1, COLUMNS - 1)]
if sys.argv[1] == "lastmove":
    import lastmove

    print(lastmove.Game(moves).solve(starts, threads=1).counts["Petya"])
else:
    sys.setrecursionlimit(10**5)
    print(sum(map(wins, starts)))
