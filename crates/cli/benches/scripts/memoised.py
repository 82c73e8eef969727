"""What a contestant would write for each game: plain recursion with bit masks and `functools.cache`.

Usage: memoised.py CASE VALUE..., with the values of the case's constants. Prints the winner or the score.
"""

# A loop is faster than `any`, and the baseline should be the faster.
# ruff: noqa: SIM110

import sys
from functools import cache
from itertools import combinations

DRAW, WIN, LOSS = 0, 1, -1


def can_i_win(most: int, target: int) -> bool:
    @cache
    def wins(used: int, total: int) -> bool:
        for k in range(1, most + 1):
            if not used >> k & 1 and (total + k >= target or not wins(used | 1 << k, total + k)):
                return True
        return False

    return wins(0, 0)


def cut_a_tree(edges: list[tuple[int, int]]) -> bool:
    def below(vertex: int, parent: int) -> int:
        mask = 0
        for index, (a, b) in enumerate(edges):
            if vertex in (a, b) and parent not in (a, b):
                falls[index] = 1 << index | below(a + b - vertex, vertex)
                mask |= falls[index]
        return mask

    @cache
    def wins(left: int) -> bool:
        for index, mask in enumerate(falls):
            if left >> index & 1 and not wins(left & ~mask):
                return True
        return False

    falls = [0] * len(edges)
    return wins(below(1, 0))


def exam_words(words: list[str]) -> bool:
    @cache
    def wins(written: str) -> bool:
        for word in words:
            longer = word[: len(written) + 1]
            if word.startswith(written) and (longer in words or not wins(longer)):
                return True
        return False

    return wins("")


def flip_game(row: str) -> bool:
    @cache
    def wins(pluses: int) -> bool:
        for place in range(len(row) - 1):
            if pluses >> place & 3 == 3 and not wins(pluses ^ 3 << place):
                return True
        return False

    return wins(sum(1 << place for place, sign in enumerate(row) if sign == "+"))


def kings(rows: int, columns: int) -> bool:
    places = [(r, c) for r in range(rows) for c in range(columns)]
    attacks = [sum(1 << i for i, (a, b) in enumerate(places) if abs(a - r) < 2 > abs(b - c)) for r, c in places]

    @cache
    def wins(free: int) -> bool:
        for index, mask in enumerate(attacks):
            if free >> index & 1 and not wins(free & ~mask):
                return True
        return False

    return wins((1 << len(places)) - 1)


def merge_piles(count: int) -> bool:
    @cache
    def wins(piles: tuple[int, ...]) -> bool:
        for i, j in combinations(range(len(piles)), 2):
            merged = piles[i] + piles[j]
            if 2 * merged <= count and not wins(
                tuple(sorted((*piles[:i], *piles[i + 1 : j], *piles[j + 1 :], merged)))
            ):
                return True
        return False

    return wins((1,) * count)


def shiritori(words: list[str]) -> bool:
    @cache
    def wins(used: int, last: str) -> bool:
        for index, word in enumerate(words):
            if not used >> index & 1 and (not last or word[0] == last) and not wins(used | 1 << index, word[-1]):
                return True
        return False

    return wins(0, "")


def stairs(balls: list[int]) -> bool:
    @cache
    def wins(p: tuple[int, ...]) -> bool:
        for i in range(1, len(p)):
            for k in range(1, p[i] + 1):
                if not wins((*p[: i - 1], p[i - 1] + k, p[i] - k, *p[i + 1 :])):
                    return True
        return False

    return wins(tuple(balls))


def three_cards(count: int, target: int) -> str:
    threes = [sum(1 << c for c in three) for three in combinations(range(1, count + 1), 3) if sum(three) == target]

    @cache
    def result(mine: int, his: int) -> int:
        best = None
        for card in range(1, count + 1):
            if not (mine | his) >> card & 1:
                hand = mine | 1 << card
                after = WIN if any(three & hand == three for three in threes) else -result(his, hand)
                if after == WIN:
                    return WIN
                best = after if best is None else max(best, after)
        return DRAW if best is None else best

    return {WIN: "Petya", DRAW: "draw", LOSS: "Vanya"}[result(0, 0)]


def vowels(word: str) -> bool:
    @cache
    def wins(left: str, parity: int) -> bool:
        for i in range(len(left)):
            count = 0
            for j in range(i, len(left)):
                count += left[j] in "aeiou"
                if count % 2 == parity and not wins(left[:i] + left[j + 1 :], 1 - parity):
                    return True
        return False

    return wins(word, 1)


def deque(a: list[int]) -> int:
    @cache
    def lead(left: int, right: int) -> int:
        if left == right:
            return 0
        return max(a[left] - lead(left + 1, right), a[right - 1] - lead(left, right - 1))

    return lead(0, len(a))


def growing_bound(a: list[int]) -> int:
    @cache
    def lead(taken: int, bound: int) -> int:
        best, points = None, 0
        for x in range(1, min(2 * bound, len(a) - taken) + 1):
            points += a[taken + x - 1]
            after = points - lead(taken + x, max(bound, x))
            if best is None or after > best:
                best = after
        return best or 0

    return lead(0, 1)


def own_values(a: list[int], b: list[int]) -> int:
    @cache
    def lead(left: int) -> int:
        values = b if (len(a) - left.bit_count()) % 2 else a
        return max((values[i] - lead(left ^ 1 << i) for i in range(len(a)) if left >> i & 1), default=0)

    return lead((1 << len(a)) - 1)


sys.setrecursionlimit(10**6)
answer = globals()[sys.argv[1]](*map(eval, sys.argv[2:]))
print(("Vanya", "Petya")[answer] if isinstance(answer, bool) else answer)
