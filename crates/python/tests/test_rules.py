"""Games in the rules language, and the command."""

import json
import pickle
import shutil
import subprocess
import sys
import sysconfig

import numpy
import pytest

import lastmove
from games import EXAM, ROOT, SIX_COMMANDS, winners

COMMAND = shutil.which("lastmove", path=sysconfig.get_path("scripts"))


def run(*arguments):
    return subprocess.run(arguments, capture_output=True, encoding="utf-8", check=False)


def test_published_answers():
    assert lastmove.solve(EXAM).answers == {"19": [18], "20": [31, 34], "21": [30]}
    summary = lastmove.solve(EXAM, summary=True)
    assert (summary.starts, summary.answers["20"]) == ([], [31, 34])


def test_a_solution_has_every_field_of_the_commands_json():
    data = json.loads(run(COMMAND, "solve", "--json", "--all-moves", "--threads=1", SIX_COMMANDS, "--set=N=15").stdout)
    solution = lastmove.solve(str(SIX_COMMANDS), {"N": numpy.int64(15)}, all_moves=True, threads=1)
    assert len(data["starts"]) == 15
    starts = [{name: getattr(start, name) for name in data["starts"][0]} for start in solution.starts]
    assert json.loads(json.dumps(vars(solution) | {"starts": starts})) == data


def test_a_file_in_windows_1251():
    case = ROOT / "tests/cases/typed-windows-1251.game"
    assert winners(lastmove.solve(case)) == winners(lastmove.solve(case.read_text("cp1251")))


def test_own_starts_and_large_numbers():
    solution = lastmove.solve("moves: -1, -2, -3", starts=[4, (1, 2**63 - 1), numpy.array([5, 5])])
    assert [(start.position, start.grundy) for start in solution.starts] == [
        ((4,), 0),
        ((1, 2**63 - 1), 2),
        ((5, 5), 0),
    ]


def test_tuples_in_answers():
    rules = "start: a, b for a in 1..3 for b in a..3\nmoves: -k for k in 1..heap\nask lost: all a, b where Vanya wins"
    assert lastmove.solve(rules).answers == {"lost": [(1, 1), (2, 2), (3, 3)]}


@pytest.mark.parametrize("function", [lastmove.solve, lastmove.table, lastmove.explain, lastmove.grundy])
@pytest.mark.parametrize(
    ("rules", "place"), [("start: 5\n  mvoes: -1", (2, 3)), ("start: 5\nmoves: -1, -nil", (2, 13))]
)
def test_bad_rules_carry_their_place(function, rules, place):
    with pytest.raises(lastmove.RulesError) as raised:
        function(rules)
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (error.line, error.column) == place
        assert rules.splitlines()[1] in str(error)


def test_a_fault_that_only_play_finds_is_the_same_error():
    with pytest.raises(lastmove.RulesError, match="does not come out even") as raised:
        lastmove.solve("start: 5\nmoves: /2")
    assert raised.value.line == 2


@pytest.mark.parametrize(
    ("arguments", "kind", "complaint"),
    [
        ({"rules": 5}, TypeError, "text or a path"),
        ({"rules": "missing.game"}, FileNotFoundError, "missing.game"),
        ({"rules": ""}, lastmove.RulesError, "moves|start|empty"),
        ({"constants": {"M": 1}}, lastmove.RulesError, "M"),
        ({"constants": {"N": 1.5}}, TypeError, "N must be a whole number"),
        ({"starts": [()]}, ValueError, "one or more heaps"),
        ({"starts": [2**63]}, ValueError, "64 bits"),
        ({"max_time": -1}, ValueError, "max_time"),
        ({"max_memory": "much"}, ValueError, "max_memory"),
        ({"threads": 0}, ValueError, "threads"),
    ],
)
def test_mistakes_are_named(arguments, kind, complaint):
    with pytest.raises(kind, match=complaint):
        lastmove.solve(**{"rules": SIX_COMMANDS} | arguments)


def test_the_package_installs_the_command():
    for command in ([COMMAND], [sys.executable, "-m", "lastmove"]):
        assert run(*command, "--version").stdout == f"lastmove {lastmove.__version__}\n"
        assert run(*command, "solve", "--moves", "?").returncode == 2


def test_no_other_library_is_needed():
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "pandas", "networkx", "distributed", "IPython"]))
import lastmove
rules = "let N = 3\\nstart: N\\nmoves: -1"
print(lastmove.grundy(rules).values[3], len(lastmove.sweep(rules, {"N": [1]}).rows()), lastmove.Game({1: []}).solve())
"""
    assert run(sys.executable, "-c", script).stdout == "1 1 <Solution counts={'Vanya': 1}>\n"


def test_the_stub_matches_the_extension(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "lastmove._native"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout


def test_rules_that_are_probably_a_mistake_draw_a_warning():
    rules = "start: 5\nmoves: -1, -k for k in 3..2"
    for function in (lastmove.solve, lastmove.table, lastmove.explain):
        with pytest.warns(lastmove.RulesWarning, match=r"rules:2:24: .* write `2\.\.3`") as caught:
            function(rules)
        assert caught[0].filename == __file__
    assert lastmove.solve(rules + " # intended").warnings == []
    assert lastmove.solve("moves: -1", starts=[3, 5, 7, 9]).warnings == []


def test_a_file_name_is_not_taken_for_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text("start: 4\nmoves: -1")
    assert lastmove.solve("game.txt").starts[0].winner == "Vanya"
    with pytest.raises(FileNotFoundError):
        lastmove.solve("missing.txt")


def test_a_large_table_stays_small_in_a_notebook():
    table = lastmove.table("start: 1 <= A <= 200, 1 <= B <= 200\nmoves: -1, -2")
    assert table._repr_svg_() is None
    assert len(table._repr_html_()) < 20_000 < len(table.svg)
