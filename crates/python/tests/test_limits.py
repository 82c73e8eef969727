"""Limits and Ctrl-C."""

import _thread
import itertools
import signal
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import lastmove
from games import HOPELESS, SIX_COMMANDS, steps, winners
from lastmove import Game, LimitError, LimitWarning

GRUNDYS_GAME = "moves: split(k, heap - k) for k in 1..(heap - 1) // 2"


def hopeless_game():
    return Game((steps(3), steps(2)), positions=range(1, HOPELESS + 1), revisit=False)


def given_enough_time(work, is_enough):
    """The result of `work(seconds)` under the first limit, doubling, in which this machine gets far enough."""
    for doublings in range(12):
        with warnings.catch_warnings(record=True) as warned, suppress(LimitError):
            warnings.simplefilter("always")
            result = work(0.1 * 2**doublings)
            if is_enough(result):
                return result, warned
    pytest.fail("no time limit was enough")


def sweep_on_threads():
    with ThreadPoolExecutor(2) as pool:
        lastmove.sweep(SIX_COMMANDS, {"N": [HOPELESS, HOPELESS + 2, HOPELESS + 4]}, executor=pool, split_after=1e9)


@pytest.mark.parametrize(
    "work",
    [
        lambda: lastmove.solve(SIX_COMMANDS, {"N": HOPELESS}),
        lambda: lastmove.table(SIX_COMMANDS, {"N": HOPELESS}),
        lambda: lastmove.grundy(GRUNDYS_GAME, upto=10**9),
        lambda: hopeless_game().solve(),
        lambda: Game(lambda n: [n + 1]).solve([0]),
        sweep_on_threads,
    ],
)
def test_ctrl_c(work):
    # The timer's thread runs only if the solver has let go of the GIL.
    timer = threading.Timer(0.3, _thread.interrupt_main)
    # A shell's background job begins with this signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def work_until_interrupted():
        timer.start()
        work()

    try:
        with pytest.raises(KeyboardInterrupt):
            work_until_interrupted()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize(
    "solve",
    [
        lambda seconds: lastmove.solve(SIX_COMMANDS, {"N": HOPELESS}, max_time=seconds),
        lambda seconds: hopeless_game().solve(max_time=seconds),
    ],
)
def test_a_time_limit_keeps_what_was_settled(solve):
    solution, [warning] = given_enough_time(solve, lambda solution: "Vanya" in winners(solution))
    assert (warning.category, warning.filename) == (LimitWarning, __file__)
    assert "max_time" in str(warning.message)
    assert solution.stopped == "time"
    assert "unknown" in winners(solution)


@pytest.mark.parametrize("moves", [lambda n: [n + 1], lambda n: itertools.count(n + 1), lambda n: [n * n + 2]])
def test_the_memory_limit_ends_an_endless_listing(moves):
    with pytest.warns(LimitWarning, match="max_memory"):
        solution = Game(moves).solve([0], max_memory="1M")
    assert (winners(solution), solution.counts["unknown"], solution.stopped) == (["unknown"], 1, "memory")
    with pytest.raises(LimitError, match="after listing"):
        Game(moves).explain(0, max_memory="1M")


def test_the_time_limit_ends_an_endless_listing():
    with pytest.warns(LimitWarning, match="max_time"):
        assert winners(Game(lambda n: itertools.repeat(1)).solve([0], max_time=0.1)) == ["unknown"]


def test_a_listing_goes_on_after_a_limit():
    game = Game(lambda n: [n - 1] if n else [])
    with pytest.warns(LimitWarning):
        game.solve([20001], max_memory="1M")
    assert winners(game.solve([20001])) == ["Petya"]


def test_more_starts_than_python_could_hold():
    rules = "start: S for S in 1..300000\nmoves: -1, -2\nask lost: count where Vanya wins"
    with pytest.raises(LimitError, match="summary=True") as raised:
        lastmove.solve(rules, max_memory="64M")
    assert raised.value.limit == "memory"
    assert lastmove.solve(rules, max_memory="64M", summary=True).answers == {"lost": [100000]}


def test_a_limit_shortens_a_nim_sequence():
    sequence, [warning] = given_enough_time(
        lambda seconds: lastmove.grundy(GRUNDYS_GAME, upto=10**9, max_time=seconds),
        lambda sequence: len(sequence.values) > 10,
    )
    assert warning.category is LimitWarning
    assert list(sequence.values[:11]) == [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0]  # OEIS A002188
    assert (sequence.stopped, len(sequence.values)) == ("time", sequence.last_heap + 1)
