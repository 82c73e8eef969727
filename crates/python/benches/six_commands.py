"""Solves the six-command game on one thread. Prints the CPU seconds that it took, then each start's winner.

six_commands.py N          from Python functions
six_commands.py N RULES    from a rules file
"""

import sys
import time

import lastmove


def steps(a):
    return lambda n: {n + a, n - a, n * a, n // a, int(f"{a}{n}"), int(f"{n}{a}")}


size, began = int(sys.argv[1]), time.process_time()
if len(sys.argv) > 2:
    solution = lastmove.solve(sys.argv[2], {"N": size}, threads=1)
else:
    solution = lastmove.Game(moves=(steps(3), steps(2)), positions=range(1, size + 1), revisit=False).solve(threads=1)
print(time.process_time() - began, *(start.winner for start in solution.starts))
