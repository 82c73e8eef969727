"""Positions that are not numbers, scores, and a judge's input."""

import pytest

import lastmove

NIM = "input: n in 1..4, a[n] in 1..9\nstart: a\nmoves: -k for k in 1..heap\noutput: 1 if Petya wins else 2"


def test_collections_are_constants_and_parts_of_positions():
    rules = 'let W = []\nposition: left, last\nstart: set(W), ""\nmoves: left -= {w} with last = w for w in left'
    start = lastmove.solve(rules, {"W": ["b", 'a"']}).starts[0]
    assert (start.position, start.winner) == ((['a"', "b"], ""), "Vanya")
    token = "let E = []\nstart: 1\nmoves: -> v for u, v in E if u = heap"
    assert lastmove.solve(token, {"E": {(1, 2), (2, 3), (1, 3)}}).starts[0].best_move == (3,)
    with pytest.raises(lastmove.RulesError, match="cannot be given as numbers"):
        lastmove.solve(rules, starts=[(1, 2)])


def test_a_score_is_the_first_players_lead():
    # AtCoder's Educational DP Contest, problem L, sample 2.
    rules = "let A = []\nheaps: l, r\nstart: 0, len(A)\nmoves if l < r: l += 1 scoring A[l], r -= 1 scoring A[r - 1]"
    assert lastmove.solve(rules, {"A": [10, 100, 10]}).rows()[0]["score"] == -80


def test_judge_and_stress():
    assert lastmove.judge(NIM, "2 4 4\n1 7") == ["2", "1"]
    found = lastmove.stress(NIM, lambda text: 1)
    assert (found.input, found.expected, found.got) == ("2\n1 1\n", "2", "1")
    assert "ZeroDivisionError" in lastmove.stress(NIM, lambda text: 1 // 0).failure


def test_ctrl_c_in_a_solution_ends_the_stress_test():
    def interrupted(text):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lastmove.stress(NIM, interrupted)
