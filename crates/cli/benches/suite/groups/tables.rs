//! Two heaps and a goal for their total, beside the loop that one would write by hand for that game alone.

use crate::Fallible;
use crate::measure::{Run, lastmove, race, timed};
use crate::report::{Report, megabytes, ratio, seconds};

const MOST_TIMES_SLOWER: f64 = 5.0;
const MOST_BYTES_PER_CELL: f64 = 4.0;

/// How much more a position may cost in a table ten times the size.
const MOST_SLOWING: f64 = 1.5;

struct Trial {
    run: Run,
    plain_seconds: f64,
    cells: usize,
}

pub fn run(report: &mut Report) -> Fallible {
    report.table(&["moves", "goal", "cells", "plain loop", "lastmove", "time to plain", "peak memory", "bytes a cell"]);
    let [small, large] = [10_000, 31_622]
        .map(|goal| trial(report, "+1, *2", goal, |a, b| [(a + 1, b), (a, b + 1), (2 * a, b), (a, 2 * b)]));
    let (small, large) = (small?, large?);
    let mixed = trial(report, "+1, +other", 4_000, |a, b| [(a + 1, b), (a, b + 1), (a + b, b), (a, a + b)])?;
    report.require(mixed.run.seconds <= 3.0 * mixed.plain_seconds, "`+1, +other` is within 3 times a plain loop");
    let growth = large.run.seconds / small.run.seconds;
    report.note(format!("Ten times the positions take {} the time.", ratio(growth)));
    report.require(growth <= 10.0 * MOST_SLOWING, "ten times the positions cost about ten times the time");
    for Trial { run, plain_seconds, cells } in [small, large] {
        let is_quick = run.seconds <= MOST_TIMES_SLOWER * plain_seconds;
        report.require(is_quick, format!("{cells} cells take at most {MOST_TIMES_SLOWER} times a plain loop's time"));
        let is_small = run.peak_bytes as f64 <= MOST_BYTES_PER_CELL * cells as f64;
        report.require(is_small, format!("{cells} cells take at most {MOST_BYTES_PER_CELL} bytes each"));
    }
    Ok(())
}

fn trial(
    report: &mut Report,
    moves: &str,
    goal: usize,
    after: impl Fn(usize, usize) -> [(usize, usize); 4],
) -> Fallible<Trial> {
    let (start, win) = (format!("A, B for A in 1..{0} for B in 1..{0}", goal / 2 - 1), format!("total >= {goal}"));
    let question = "lost: count where Vanya wins";
    let [run] = race([lastmove(&[
        "solve",
        "--start",
        &start,
        "--moves",
        moves,
        "--win",
        &win,
        "--ask",
        question,
        "--summary",
        "--json",
    ])])?;
    let plain_runs = [(); 3].map(|()| timed(|| plain_count(std::hint::black_box(goal), &after)));
    let plain_seconds = plain_runs.iter().map(|run| run.1).fold(f64::INFINITY, f64::min);
    report.require(
        run.json()?["answers"]["lost"][0] == plain_runs[0].0,
        format!("`{moves}` to {goal} agrees with the plain loop"),
    );
    // Only the positions where the game goes on count as cells.
    let cells = (goal - 1) * (goal - 2) / 2;
    let [plain_time, our_time] = [plain_seconds, run.seconds].map(seconds);
    let (times, bytes) = (ratio(run.seconds / plain_seconds), format!("{:.1}", run.peak_bytes as f64 / cells as f64));
    report.row(&[
        &format!("`{moves}`"),
        &goal,
        &cells,
        &plain_time,
        &our_time,
        &times,
        &megabytes(run.peak_bytes),
        &bytes,
    ]);
    Ok(Trial { run, plain_seconds, cells })
}

/// Fills a table of game lengths, and counts the lost starts. A cell is `i16::MAX` less the length of the game for the
/// player who moves into it, negated if he loses.
fn plain_count(goal: usize, after: impl Fn(usize, usize) -> [(usize, usize); 4]) -> usize {
    let mut table = vec![0_i16; goal * goal];
    for a in (1..goal).rev() {
        for b in (1..goal - a).rev() {
            let worth = |(a, b): (usize, usize)| if a + b >= goal { i16::MAX } else { table[a * goal + b] };
            let best = after(a, b).into_iter().map(worth).fold(i16::MIN, i16::max);
            table[a * goal + b] = if best > 0 { 1 - best } else { -1 - best };
        }
    }
    (1..goal / 2).map(|a| table[a * goal..][1..goal / 2].iter().filter(|&&cell| cell > 0).count()).sum()
}
