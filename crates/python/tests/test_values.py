import copy
import pickle
from fractions import Fraction

import pytest

import lastmove
from lastmove import Game, GameValue, RulesError

UP, STAR = GameValue("^"), GameValue("*")


def test_values_add_and_compare_beside_numbers():
    assert GameValue([0], [UP]) == 2 * UP + STAR
    assert GameValue([0], [1]) == Fraction(1, 2) != GameValue("1/2*")
    assert 1 - GameValue("{2|0}") == GameValue("+-1")
    assert sum([UP, -3 * UP, 1]) == GameValue("1vv")
    assert 0 < UP < Fraction(1, 1024)
    assert UP.is_confused_with(STAR)
    assert not (UP >= STAR)
    assert not (UP <= STAR)
    assert len({GameValue(2), 2, GameValue("{1|}"), UP, GameValue([0], ["*"])}) == 2
    assert not STAR + STAR
    assert UP != "^"
    assert Fraction(1, 3) != UP


def test_a_value_describes_itself():
    hot = GameValue("{2||-1|-4}")
    assert (hot.outcome, hot.stops, hot.mean, hot.temperature) == ("N", (2, -1), Fraction(-1, 4), Fraction(9, 4))
    assert (hot.left, hot.right, hot.atomic_weight, hot.number) == ([2], [GameValue([-1], [-4])], None, None)
    assert (STAR.atomic_weight, (UP + STAR).atomic_weight) == (0, 1)
    assert hot.latex == r"\{2 \mid \{-1 \mid -4\}\}"
    assert "Термограф" in hot.thermograph("ru")


def test_values_are_pickled_whole():
    long = GameValue(" ".join(f"+-{2**power}" for power in range(8)))
    assert "..." in repr(long)
    assert pickle.loads(pickle.dumps([long, UP])) == [long, copy.deepcopy(UP)]


def test_bad_values_name_their_cause():
    with pytest.raises(RulesError, match="power of two") as caught:
        GameValue("1 + 1/3")
    assert caught.value.column == 5
    for arguments in [(0.5,), ([1],), ("1", "2")]:
        with pytest.raises(TypeError):
            GameValue(*arguments)


def test_the_values_of_rules():
    values = lastmove.value("start: n for n in 1..2\nmoves Petya: -1\nmoves Vanya: -2")
    assert [(row["n"], row["position"], row["value"]) for row in values.rows()] == [
        (1, (1,), 1),
        (2, (2,), GameValue([1], [0])),
    ]
    assert pickle.loads(pickle.dumps(values)) == values
    assert lastmove.value("start: 5\nmoves: octal 0.77\nstuck: wins").starts[0].genus == "4^146"


def test_the_values_of_a_game_of_functions():
    def cuts(edges):
        return lambda stalk: [stalk[:place] for place, edge in enumerate(stalk) if edge in edges]

    hackenbush = Game((cuts("BG"), cuts("RG")))
    stalks = ["BRRB", "GG", "GB", "B" + "R" * 200]
    expected = [Fraction(3, 8), GameValue("*2"), UP + STAR, Fraction(1, 2**200)]
    assert [(it.position, it.value) for it in hackenbush.value(stalks).starts] == list(
        zip(stalks, expected, strict=True)
    )
    with pytest.raises(RulesError, match="come back"):
        Game(({0: [1]}, {1: [0]})).value([0])
