"""The six-command game as Python functions. Prints each start's winner, for the N that is given."""

import sys

import lastmove


def steps(a):
    return lambda n: {n + a, n - a, n * a, n // a, int(f"{a}{n}"), int(f"{n}{a}")}


game = lastmove.Game(moves=(steps(3), steps(2)), positions=range(1, int(sys.argv[1]) + 1), revisit=False)
print(*(start.winner for start in game.solve(threads=1).starts))
