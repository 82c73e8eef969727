"""Games given as functions, mappings and graphs."""

import itertools
import pickle
import random
import threading
from collections import Counter
from functools import cache

import networkx
import pytest

import lastmove
from games import (
    NAMES,
    SIX_COMMANDS,
    plain_value_with_revisits,
    plain_value_without_revisits,
    plain_wins,
    steps,
    winners,
)
from lastmove import Game


def test_six_commands_as_functions_agree_with_the_rules_file():
    for size in (29, 31, 32):
        solution = Game((steps(3), steps(2)), positions=range(1, size + 1), revisit=False).solve()
        from_file = lastmove.solve(SIX_COMMANDS, {"N": size})
        assert winners(solution) == winners(from_file)
        assert solution.methods == from_file.methods


def test_pairing_settles_a_size_that_no_search_could():
    solution = Game((steps(3), steps(2)), positions=range(1, 1001), revisit=False).solve(max_time=60)
    assert (set(winners(solution)), solution.methods) == ({"Petya"}, ["pairing"])


@pytest.mark.parametrize("is_ghost", [False, True])
def test_word_game(is_ghost):
    words = {"cat", "cart", "carton", "cargo", "dog", "dodge", "done", "ёж", "ежевика", "ель"}
    prefixes = {word[:length] for word in words for length in range(len(word) + 1)}
    letters = set("".join(words))

    def add_a_letter(prefix):
        return (prefix + letter for letter in letters)

    # In Ghost, whoever completes a word loses, so nobody does while he has another move.
    wins = plain_wins(lambda prefix: set(add_a_letter(prefix)) & (prefixes - words if is_ghost else prefixes))
    solution = Game(add_a_letter, positions=prefixes, lose=words if is_ghost else None).solve(all_moves=True)
    assert {start.position for start in solution.starts} == prefixes
    for start in solution.starts:
        if is_ghost and start.position in words:
            assert start.winner == "over"
            continue
        assert start.winner == ("Petya" if wins(start.position) else "Vanya")
        assert all(move[:-1] == start.position and not wins(move) for move in start.winning_moves)


def test_card_game():
    """Thirty-one, from Dudeney's Canterbury Puzzles: the first player wins by turning a 1, a 2 or a 5."""

    def turn_a_card(left):
        total = sum(face * (4 - count) for face, count in enumerate(left, 1))
        faces = (face for face in range(1, 7) if left[face - 1] and total + face <= 31)
        return [(*left[: face - 1], left[face - 1] - 1, *left[face:]) for face in faces]

    (start,) = Game(turn_a_card).solve([(4,) * 6], all_moves=True).starts
    assert sorted(move.index(3) + 1 for move in start.winning_moves) == [1, 2, 5]


def test_card_game_with_a_hand_for_each_player():
    def follow(side):
        def moves(position):
            top, hands = position
            playable = [card for card in hands[side] if card[0] == top[0] or card[1] == top[1]]
            return [(card, tuple(hand - {card} for hand in hands)) for card in playable]

        return moves

    @cache
    def wins(position, side):
        return any(not wins(after, 1 - side) for after in follow(side)(position))

    deck, generator = list(itertools.product("JQKA", "♠♥♦♣")), random.Random(1)
    deals = [generator.sample(deck, 11) for _ in range(30)]
    starts = [(deal[0], (frozenset(deal[1:6]), frozenset(deal[6:]))) for deal in deals]
    expected = ["Ann" if wins(start, 0) else "Bob" for start in starts]
    assert set(expected) == {"Ann", "Bob"}
    assert winners(Game((follow(0), follow(1)), players=("Ann", "Bob")).solve(starts)) == expected


def test_geography_on_an_undirected_networkx_graph():
    """The first player wins from just the vertices that every maximum matching covers."""
    graph = networkx.les_miserables_graph()

    def matched(graph):
        return len(networkx.max_weight_matching(graph, maxcardinality=True, weight="none"))

    whole = matched(graph)
    expected = ["Petya" if matched(graph.subgraph(set(graph) - {name}).copy()) < whole else "Vanya" for name in graph]
    assert set(expected) == {"Petya", "Vanya"}
    assert winners(Game(graph, revisit=False).solve()) == expected


@pytest.mark.parametrize("kind", [networkx.DiGraph, networkx.MultiDiGraph])
def test_geography_on_a_directed_networkx_graph(kind):
    towns = ["omsk", "kazan", "norilsk", "kursk", "kirov", "vologda", "anapa", "abakan", "nalchik", "azov", "orsk"]
    moves = {town: [other for other in towns if other[0] == town[-1]] for town in towns}
    value = plain_value_without_revisits([moves, moves], {}, -1)
    assert winners(Game(kind(moves), revisit=False).solve(towns)) == [NAMES[value(town)] for town in towns]


@pytest.mark.parametrize("revisit", [True, False])
def test_random_graphs_agree_with_plain_search(revisit):
    for seed in range(600):
        generator = random.Random(seed)
        size, density = generator.randint(1, 9 if seed % 4 or not revisit else 80), generator.uniform(0.5, 3)
        goes_down = generator.random() < 0.3
        moves = [
            {
                at: [to for to in range(at if goes_down else size) if generator.random() < density / size]
                for at in range(size)
            }
            for _ in range(2)
        ]
        moves[1] = generator.choice(moves)
        endings = {at: generator.randint(-1, 1) for at in range(size) if seed % 2 and generator.random() < 0.2}
        misere = generator.random() < 0.3
        plain = plain_value_with_revisits if revisit else plain_value_without_revisits
        value = plain(moves, endings, 1 if misere else -1)
        win, draw, lose = ([at for at in endings if endings[at] == result] for result in (1, 0, -1))
        game = Game(tuple(moves), win=win, lose=lose, draw=draw, misere=misere, revisit=revisit)
        # The first call leaves the game listed in part.
        for starts in ([generator.randrange(size)], range(size)):
            for start in game.solve(starts).starts:
                at, best = start.position, start.best_move
                assert start.winner == ("over" if at in endings else NAMES[value(at)]), seed
                if start.winner == "Petya" and best is not None:
                    assert best in moves[0][at], seed
                    assert (endings[best] if best in endings else -value(best, 1, frozenset([at]))) == 1, seed


def test_lengths_and_nim_values():
    solution = Game(lambda n: range(max(n - 3, 0), n)).solve(range(9), grundy=True)
    assert [start.grundy for start in solution.starts] == [0, 1, 2, 3, 0, 1, 2, 3, 0]
    assert [start.moves_to_win for start in solution.starts] == [0, 1, 1, 1, 1, 2, 2, 2, 2]


def test_nim_values_of_random_graphs():
    for seed in range(100):
        generator = random.Random(seed)
        order = generator.sample(range(30), 30)
        moves, values = {}, {}
        for at in order:
            moves[at] = [to for to in values if generator.random() < 0.3]
            values[at] = min(set(range(31)) - {values[to] for to in moves[at]})
        solution = Game(moves).solve(range(30), grundy=True)
        assert {start.position: start.grundy for start in solution.starts} == values, seed
        assert winners(solution) == ["Petya" if values[at] else "Vanya" for at in range(30)], seed


def test_each_function_is_called_once_for_a_position():
    calls = Counter()

    def counted(name, function):
        def call(position):
            calls[name, position] += 1
            return function(position)

        return call

    moves = (counted("first", steps(3)), counted("second", steps(2)))
    positions, win = counted("positions", lambda n: 1 <= n <= 20), counted("win", lambda n: n == 17)
    game = Game(moves, positions=positions, win=win, revisit=False)
    game.solve([5])
    game.solve(range(1, 21))
    game.table([1, 2])
    game.explain(4)
    assert set(calls.values()) == {1}
    assert ("first", 17) not in calls
    assert ("first", 21) not in calls


def test_positions_come_back_as_they_went_in():
    first, second = object(), frozenset({None, 2.5})
    starts = Game({first: [second], 1: [None]}).solve([first, 1.0, True, 1, None]).starts
    assert starts[0].position is first
    assert starts[0].best_move is second
    assert [repr(start.position) for start in starts[1:]] == ["1.0", "True", "1", "None"]


def test_no_starts():
    assert Game({}).solve().starts == []


@pytest.mark.parametrize("error", [KeyError("mine"), StopIteration(), KeyboardInterrupt(), lastmove.LimitError("mine")])
@pytest.mark.parametrize("role", ["moves", "positions", "win"])
def test_an_exception_arrives_unchanged_and_spoils_nothing(role, error):
    functions = {"moves": lambda n: [n - 1, n - 2], "positions": lambda n: n >= 0, "win": lambda n: n == 0}
    sound, errors = functions[role], [error]

    def fails_once(n):
        if n == 3 and errors:
            raise errors.pop()
        return sound(n)

    game = Game(**functions | {role: fails_once})
    with pytest.raises(type(error)) as raised:
        game.solve([9])
    assert raised.value is error
    assert winners(game.solve([9, 4, 3])) == ["Vanya", "Petya", "Vanya"]


@pytest.mark.parametrize(
    ("attempt", "kind", "complaint"),
    [
        (lambda: Game({1: [1]}).solve(grundy=True), lastmove.RulesError, "for ever"),
        (lambda: Game(({1: [0]}, {1: []})).solve(grundy=True), lastmove.RulesError, "same moves"),
        (lambda: Game(5), TypeError, "moves must be"),
        (lambda: Game((len, len, len)), TypeError, "moves must be"),
        (lambda: Game(lambda word: word + "a").solve(["b"]), TypeError, "from 'b' must be a collection"),
        (lambda: Game(lambda n: None).solve([1]), TypeError, "from 1 must be a collection"),
        (lambda: Game(lambda n: [[n]]).solve([1]), TypeError, "unhashable"),
        (lambda: Game({1: iter([2])}).solve(), TypeError, "each value of the mapping"),
        (lambda: Game(steps(2)).solve(), TypeError, "give the starts"),
        (lambda: Game(steps(2)).solve(5), TypeError, r"write \[5\]"),
        (lambda: Game({"ab": []}).solve("ab"), TypeError, r"write \['ab'\]"),
        (lambda: Game({1: [2]}).solve([3]), ValueError, "3 is not in the graph"),
        (lambda: Game(steps(2), positions=range(5)).solve([7]), ValueError, "7 is not among"),
        (lambda: Game(steps(2), win=0), TypeError, "win must be"),
        (lambda: Game(steps(2), players=("A", "draw")), ValueError, "players must be"),
        (lambda: Game(steps(2), players="AB"), ValueError, "players must be"),
    ],
)
def test_mistakes_are_named(attempt, kind, complaint):
    with pytest.raises(kind, match=complaint):
        attempt()


def test_an_endless_game_with_a_short_win():
    def moves(n):
        return [n + 1, n * 2]

    def wins_within(n, count):
        return count > 0 and any(
            after % 10 == 0 or all(reply % 10 != 0 and wins_within(reply, count - 1) for reply in moves(after))
            for after in moves(n)
        )

    starts = [n for n in range(1, 60) if n % 10 and wins_within(n, 3)]
    assert len(starts) > 10
    assert set(winners(Game(moves, win=lambda n: n % 10 == 0).solve(starts))) == {"Petya"}


def test_components_give_nim_values():
    """Kayles. The values are from Winning Ways: rows of 70, 57 and 34 pins have 6, 4 and 6."""

    def moves(rows):
        for index, row in enumerate(rows):
            for taken in (1, 2):
                for left in range(row - taken + 1):
                    yield (*rows[:index], left, row - taken - left, *rows[index + 1 :])

    kayles = Game(moves, components=lambda rows: [(row,) for row in rows if row])
    solution = kayles.solve([(70, 57, 34), (70, 34)])
    assert [(start.winner, start.grundy) for start in solution.starts] == [("Petya", 4), ("Vanya", 0)]
    assert winners(kayles.solve([solution.starts[0].best_move])) == ["Vanya"]
    with pytest.raises(ValueError, match="not independent"):
        Game(moves, components=list, win=[()])


def test_functions_run_on_the_callers_thread_and_cannot_solve_their_own_game():
    threads = set()
    Game(lambda n: threads.add(threading.current_thread()) or range(n)).solve([5])
    assert threads == {threading.current_thread()}
    game = Game(lambda n: game.solve([n]).starts)
    with pytest.raises(RuntimeError, match="own functions"):
        game.solve([1])


def test_a_game_pickles():
    game = Game(range)
    game.solve([3])
    assert winners(pickle.loads(pickle.dumps(game)).solve([0, 3])) == ["Vanya", "Petya"]
