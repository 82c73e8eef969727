"""Sweeps: on executors that work, and on those that fail."""

import multiprocessing
import os
import signal
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import lastmove
from games import SIX_COMMANDS, winners
from lastmove import CheckpointError, sweep

SIZES = {"N": range(16, 30)}
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)


@pytest.fixture(scope="module")
def serial():
    return sweep(SIX_COMMANDS, SIZES, progress=False)


class Recorder:
    """An executor that works at once, and notes its tasks. The first `failures` fail."""

    def __init__(self, failures=0):
        self.tasks, self.failures = [], failures

    def submit(self, function, job, task):
        self.tasks.append(task)
        future = Future()
        if len(self.tasks) <= self.failures:
            future.set_exception(OSError("the worker is gone"))
        else:
            future.set_result(function(job, task))
        return future

    def sizes(self):
        return [task.constants["N"] for task in self.tasks]


class OutOfTime(Recorder):
    """The tasks that `is_slow` picks leave every seventh start open, however quick the machine."""

    def __init__(self, is_slow):
        super().__init__()
        self.is_slow = is_slow

    def submit(self, function, job, task):
        future = super().submit(function, job, task)
        if self.is_slow(task):
            future.result()["stopped"] = "time"
            for start in future.result()["starts"][::7]:
                start.update(winner="unknown", best_move=None, moves_to_win=None)
        return future


def test_a_sweep_is_a_solution_for_each_size(serial):
    assert [constants for constants, _ in serial] == [{"N": size} for size in SIZES["N"]]
    for constants, solution in serial:
        assert winners(solution) == winners(lastmove.solve(SIX_COMMANDS, constants))
    assert serial != sweep(SIX_COMMANDS.read_text("utf-8") + "stuck: wins", SIZES, progress=False)


def test_combinations_questions_and_progress(capsys):
    rules = "let A = 1\nlet B = 1\nstart: S for S in 1..B\nmoves: -k for k in 1..A\nask lost: all S where Vanya wins"
    with ThreadPoolExecutor(2) as pool:
        result = sweep(rules, {"A": [2, 3, 2], "B": [5, "2 * 4"]}, executor=pool)
    assert [solution.answers["lost"] for _, solution in result] == [[3], [3, 6], [4], [4, 8], [3], [3, 6]]
    assert capsys.readouterr().err.endswith("Solved 4 of 4\n")


def test_hard_starts_become_tasks_of_their_own():
    # Here the play reads a `for` variable of the starts.
    rules = SIX_COMMANDS.read_text("utf-8").replace("1..N", "1..M").replace("for S", "for M in {N - 1, N} for S")

    executor = OutOfTime(lambda task: task.trial_time)
    result = sweep(rules, {"N": [39]}, executor=executor, split_after=1e9, progress=False)
    assert [task.starts for task in executor.tasks] == [None, *([place] for place in range(0, 38 + 39, 7))]
    whole = lastmove.solve(rules, {"N": 39})
    assert result == lastmove.Sweep([{"N": 39}], [whole])
    assert (result.solutions[0].counts, result.stopped) == (whole.counts, None)


def test_a_broken_process_pool_loses_nothing(serial):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        worker = pool.submit(os.getpid).result()

        class KillsAtTheThirdTask(Recorder):
            def submit(self, *arguments):
                self.tasks.append(pool.submit(*arguments))
                if len(self.tasks) == 3:
                    os.kill(worker, KILL)
                return self.tasks[-1]

        with pytest.warns(RuntimeWarning, match="BrokenProcessPool"):
            assert sweep(SIX_COMMANDS, SIZES, executor=KillsAtTheThirdTask(), progress=False) == serial


def test_a_task_that_fails_is_tried_again_and_at_last_done_here():
    expected, flaky = sweep(SIX_COMMANDS, {"N": [9]}, progress=False), Recorder(failures=2)
    assert sweep(SIX_COMMANDS, {"N": [9]}, executor=flaky, split_after=1e9, progress=False) == expected
    assert flaky.sizes() == [9, 9, 9]
    with pytest.warns(RuntimeWarning, match="the worker is gone"):
        assert sweep(SIX_COMMANDS, {"N": [9]}, executor=Recorder(failures=99), progress=False) == expected


def test_a_size_beyond_the_limits_does_not_end_the_sweep():
    rules = "let N = 1\nstart: S for S in 1..N\nmoves: -1"
    with pytest.warns(lastmove.LimitWarning):
        result = sweep(rules, {"N": [10**8, 2]}, max_memory="64M", progress=False)
    assert [(solution.stopped, winners(solution)) for _, solution in result] == [
        ("memory", []),
        (None, ["Petya", "Vanya"]),
    ]


def test_an_error_in_the_rules_names_the_size():
    with ThreadPoolExecutor(1) as pool, pytest.raises(lastmove.RulesError, match="'N': 3") as raised:
        sweep("let N = 2\nstart: N / 2\nmoves: -1", {"N": [2, 3]}, executor=pool, progress=False)
    assert raised.value.line == 2


def test_a_checkpoint_outlasts_an_interrupt_and_a_torn_line(serial, tmp_path):
    path = tmp_path / "sweep"

    def interrupt(done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(SIX_COMMANDS, SIZES, checkpoint=path, progress=interrupt)
    path.write_bytes(path.read_bytes()[:-9])
    for sizes_left in (list(SIZES["N"][4:]), []):
        executor = Recorder()
        assert sweep(SIX_COMMANDS, SIZES, executor=executor, checkpoint=path, split_after=1e9) == serial
        assert executor.sizes() == sizes_left


def test_a_resumed_sweep_works_only_on_the_open_starts(tmp_path):
    options = {"checkpoint": tmp_path / "sweep", "max_time": 1e9, "split_after": 2e9, "progress": False}
    with pytest.warns(lastmove.LimitWarning):
        sweep(SIX_COMMANDS, {"N": [20]}, executor=OutOfTime(lambda task: True), **options)
    executor = Recorder()
    resumed = sweep(SIX_COMMANDS, {"N": [20]}, executor=executor, **options)
    assert sorted(place for task in executor.tasks for place in task.starts) == [0, 7, 14]
    assert winners(resumed.solutions[0]) == winners(lastmove.solve(SIX_COMMANDS, {"N": 20}))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda content: content.replace(b'"winner": "Petya"', b'"winner": "Vanya"', 1), "damaged at line 2"),
        (lambda content: content.replace(b"sweep 1 ", b"sweep 1 0"), "other rules"),
        (lambda content: content.replace(b"sweep 1 ", b"sweep 2 "), "format"),
        (lambda content: b"my notes", "not the checkpoint"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_alone(spoil, complaint, tmp_path):
    path = tmp_path / "sweep"
    sweep(SIX_COMMANDS, {"N": [10]}, checkpoint=path)
    content = spoil(path.read_bytes())
    path.write_bytes(content)
    with pytest.raises(CheckpointError, match=complaint):
        sweep(SIX_COMMANDS, {"N": [10, 11]}, checkpoint=path)
    assert path.read_bytes() == content


def test_a_checkpoint_does_not_serve_changed_rules(tmp_path):
    sweep("let N = 1\nstart: N\nmoves: -1", {"N": [2]}, checkpoint=tmp_path / "sweep")
    with pytest.raises(CheckpointError, match="other rules"):
        sweep("let N = 1\nstart: N\nmoves: -2", {"N": [2]}, checkpoint=tmp_path / "sweep")
