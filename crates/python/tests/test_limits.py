"""Limits and Ctrl-C."""

import _thread
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import lastmove
from games import HOPELESS, SIX_COMMANDS, steps, winners
from lastmove import Game, LimitError, LimitWarning

GRUNDYS_GAME = "moves: split(k, heap - k) for k in 1..(heap - 1) // 2"


def hopeless_game():
    return Game((steps(3), steps(2)), positions=range(1, HOPELESS + 1), revisit=False)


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
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()


@pytest.mark.parametrize(
    "solve",
    [
        lambda: lastmove.solve(SIX_COMMANDS, {"N": HOPELESS}, max_time=1),
        lambda: hopeless_game().solve(max_time=1),
    ],
)
def test_a_time_limit_keeps_what_was_settled(solve):
    with pytest.warns(LimitWarning, match="max_time") as warned:
        solution = solve()
    assert warned[0].filename == __file__
    assert solution.stopped == "time"
    assert {"unknown", "Vanya"} <= set(winners(solution))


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
    with pytest.warns(LimitWarning):
        sequence = lastmove.grundy(GRUNDYS_GAME, upto=10**9, max_time=0.5)
    assert (sequence.stopped, len(sequence.values)) == ("time", sequence.last_heap + 1)
