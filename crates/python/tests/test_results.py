"""Results in NumPy, pandas, notebooks and pickles."""

import gc
import pickle
from xml.etree import ElementTree

import numpy
import pandas
import pytest
from IPython.core.formatters import DisplayFormatter

import lastmove
from games import EXAM, SIX_COMMANDS

MARKUP = "<script>&'\""


def plain_values(takes, upto):
    values = []
    for heap in range(upto + 1):
        options = {values[heap - take] for take in takes if take <= heap}
        values.append(min(set(range(len(options) + 1)) - options))
    return values


@pytest.mark.parametrize(
    ("moves", "takes"),
    [
        ("-2, -4, -7", [2, 4, 7]),
        ("-k*k for k in 1..isqrt(heap)", [k * k for k in range(1, 40)]),
        ("-k for k in 1..300", range(1, 301)),
    ],
)
@pytest.mark.parametrize("upto", [0, 5, 1500])
def test_nim_values(moves, takes, upto):
    expected, original = plain_values(takes, upto), lastmove.grundy(f"moves: {moves}", upto=upto)
    for sequence in (original, pickle.loads(pickle.dumps(original))):
        assert list(sequence) == sequence.values.tolist() == numpy.asarray(sequence).tolist() == expected
        assert pandas.DataFrame(sequence.rows())["grundy"].tolist() == expected
        assert (sequence[-3:], sequence) == (expected[-3:], original)
        assert sequence != lastmove.grundy(f"moves: {moves}", upto=upto + 1)
        assert (len(sequence), sequence.max, sequence.svg) == (upto + 1, max(expected), original.svg)


def test_values_of_four_bytes():
    values = numpy.asarray(lastmove.grundy("moves: -k for k in 1..heap", upto=70000))
    assert (values == numpy.arange(70001)).all()


@pytest.mark.parametrize("moves", ["octal 0.77", "octal 0.6"])
def test_numpy_shares_the_values_and_keeps_them_alive(moves):
    sequence = lastmove.grundy(f"moves: {moves}", upto=3000)
    expected, array = list(sequence), numpy.asarray(sequence)
    assert numpy.shares_memory(array, numpy.asarray(sequence.values))
    assert not array.flags.writeable
    assert not numpy.shares_memory(array, numpy.array(sequence))
    del sequence
    gc.collect()
    assert array.tolist() == expected


def test_a_period_reaches_any_heap():
    kayles = pickle.loads(pickle.dumps(lastmove.grundy("moves: octal 0.77", upto=10**18)))
    assert (kayles.period, kayles.preperiod) == (12, 71)
    assert [kayles[12 * 10**16 + heap] for heap in range(12)] == [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]
    with pytest.raises(lastmove.LimitError, match="do not fit"):
        numpy.asarray(kayles)


@pytest.mark.parametrize("heap", [-1, 101])
def test_an_unknown_value_is_not_guessed(heap):
    with pytest.raises(IndexError, match="from 0 to 100"):
        lastmove.grundy("moves: octal 0.77", upto=100)[heap]


def results():
    game = lastmove.Game({MARKUP: ["end"]}, players=(MARKUP + "1", "2"))
    return [game.solve(), game.table(), game.explain(MARKUP)]


@pytest.mark.parametrize("result", results())
def test_a_users_text_stays_text_in_a_notebook(result):
    shown, _ = DisplayFormatter().format(result)
    root = ElementTree.fromstring(shown.get("image/svg+xml") or f"<div>{shown['text/html']}</div>")
    assert MARKUP in "".join(root.itertext())
    assert not [element for element in root.iter() if element.tag.endswith("script")]


def test_results_display_and_pickle():
    sweep = lastmove.sweep(SIX_COMMANDS, {"N": [5, 6]}, progress=False)
    pictures = [lastmove.table(EXAM), lastmove.explain(EXAM, start=(7, 31))]
    for result in [lastmove.solve(EXAM), sweep, *pictures, *results()]:
        assert pickle.loads(pickle.dumps(result)) == result
    for result in [*pictures, lastmove.grundy("moves: octal 0.77")]:
        assert ElementTree.fromstring(DisplayFormatter().format(result)[0]["image/svg+xml"]).tag.endswith("svg")
    assert DisplayFormatter().format(sweep)[0]["text/html"].count("<tr>") == 3


def test_rows_for_pandas():
    frame = pandas.DataFrame(lastmove.solve(EXAM).rows())
    assert frame.query("winner == 'Petya' and moves_to_win == 2")["S"].tolist() == [31, 34]
    frame = pandas.DataFrame(lastmove.table(EXAM).rows())
    assert frame.query("winner == 'Vanya' and moves_to_win == 2")["S"].tolist() == [30, 33]


def test_a_variable_does_not_hide_a_field():
    (row,) = lastmove.solve("start: winner for winner in 3..3\nmoves: -1").rows()
    assert (row["winner"], row["winner_"]) == ("Petya", 3)


def test_pictures_of_a_game_show_its_own_positions():
    game = lastmove.Game({"red": ["green", "blue"], "green": ["blue"]})
    assert [(cell.position, cell.winner) for cell in game.table(["blue", "red"]).cells] == [
        ("blue", "Vanya"),
        ("red", "Petya"),
    ]
    assert str(game.explain("red")).startswith("Petya wins from red in 1 move")
    assert "Петя" in game.explain("red", lang="ru").text
