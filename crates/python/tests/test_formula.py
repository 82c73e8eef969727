import itertools
import pickle
import shutil
import subprocess
from functools import cache

import pytest

import lastmove

WYTHOFF = "heaps: a, b\nstart: 1, 1\nmoves: -k for k in 1..heap, a -= k with b -= k for k in 1..smallest"


def lowered(heaps, sizes_after):
    return [
        (*heaps[:place], size, *heaps[place + 1 :]) for place, heap in enumerate(heaps) for size in sizes_after(heap)
    ]


def wythoff(heaps):
    return lowered(heaps, range) + [(heaps[0] - k, heaps[1] - k) for k in range(1, min(heaps) + 1)]


def halving(heaps):
    return lowered(heaps, lambda heap: [heap - 1, heap // 2] if heap else [])


# Between them they need a rule, an automaton of outcomes and one of nim values.
GAMES = [
    (WYTHOFF, 2, wythoff),
    ("start: 1, 1, 1\nmoves: -1, //2", 3, halving),
    ("start: 1\nmoves: -1, //2", 1, halving),
    ("start: 1, 1, 1\nmoves: -1..heap", 3, lambda heaps: lowered(heaps, range)),
    ("start: 1, 1\nmoves: -1, -3, -4", 2, lambda heaps: lowered(heaps, lambda h: [h - k for k in (1, 3, 4) if k <= h])),
]


def table(heap_count, moves):
    loses = cache(lambda heaps: not any(map(loses, moves(heaps))))
    return {
        heaps: loses(heaps) for heaps in itertools.product(range(round(900 ** (1 / heap_count))), repeat=heap_count)
    }


@pytest.mark.parametrize(("rules", "heap_count", "moves"), GAMES)
def test_the_python_function_agrees_with_a_table(rules, heap_count, moves):
    names, expected = {}, table(heap_count, moves)
    exec(lastmove.formula(rules).python, names)
    assert {heaps: names["loses"](*heaps) for heaps in expected} == expected


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize(("rules", "heap_count", "moves"), GAMES)
def test_the_cpp_function_agrees_with_a_table(rules, heap_count, moves, tmp_path):
    expected, arguments = table(heap_count, moves), ", ".join(f"h[{place}]" for place in range(heap_count))
    rows = ", ".join("{" + ", ".join(map(str, heaps)) + "}" for heaps in expected)
    main = f"long long H[][3] = {{{rows}}};\nint main() {{ for (auto h : H) putchar('0' + loses({arguments})); }}"
    (tmp_path / "a.cpp").write_text(f"{lastmove.formula(rules).cpp}\n#include <stdio.h>\n{main}\n")
    subprocess.run(["g++", "-std=c++17", "-o", tmp_path / "a.exe", tmp_path / "a.cpp"], check=True)
    printed = subprocess.run([tmp_path / "a.exe"], check=True, capture_output=True, text=True).stdout
    assert printed == "".join(str(int(loses)) for loses in expected.values())


def test_a_claim_is_judged_and_stays_text():
    refuted = lastmove.formula(WYTHOFF, claim="total <1", lang="ru")
    assert (refuted.status, refuted.counterexample) == ("refuted", (1, 2))
    assert "total &lt;1" in refuted._repr_html_()
    assert "Утверждение" in str(refuted)
    assert pickle.loads(pickle.dumps(refuted)) == refuted
    with pytest.raises(lastmove.RulesError, match="`c`"):
        lastmove.formula(WYTHOFF, claim="c = 0")


def test_an_automaton_without_a_rule_is_drawn():
    found = lastmove.formula(WYTHOFF)
    assert (found.rule, found.status, found.automaton["system"]) == (None, "proved", "Fibonacci")
    assert "<svg" in found._repr_html_()
    assert found.dot.startswith("digraph")
