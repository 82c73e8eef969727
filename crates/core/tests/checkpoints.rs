//! Solving that is killed, and goes on from its last checkpoint.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use lastmove_core::{Error, Host, Limits, Options, Rules, Solution, Winner, solve_with_checkpoints};

/// The winner takes the last of `S` coins, one to `K` at a time, so the first player loses where `K + 1` divides `S`.
const SWEEP: &str = "start: S for K in 1..6 for S in 1..40\nmoves: -k for k in 1..K\nask lost: count where Vanya wins";

/// A second passes whenever its clock is read, so that it is always time to save.
#[derive(Default)]
struct Keeper {
    clock: AtomicU64,
    checkpoints: Mutex<Vec<Vec<u8>>>,
}

impl Host for Keeper {
    fn seconds(&self) -> f64 {
        self.clock.fetch_add(31, Ordering::Relaxed).isqrt() as f64
    }

    fn save_checkpoint(&self, bytes: &[u8]) {
        self.checkpoints.lock().unwrap().push(bytes.to_vec());
    }
}

fn solve(text: &str, last: Option<&[u8]>, may_work: bool) -> Result<(Solution, Vec<Vec<u8>>), Error> {
    let (keeper, mut limits, mut options) = (Arc::new(Keeper::default()), Limits::default(), Options::default());
    limits.host = keeper.clone();
    options.only_method = (!may_work).then(|| "none".to_owned());
    let solution = solve_with_checkpoints(&Rules::parse(text)?, &options, &limits, last.map(<[u8]>::to_vec))?;
    let checkpoints = keeper.checkpoints.lock().unwrap().clone();
    Ok((solution, checkpoints))
}

fn check_sweep(solution: &Solution) {
    for start in solution.starts() {
        let (coins, left_over) = (start.position[0], start.position[0] % (start.params[0].1 + 1));
        let winner = if left_over == 0 { Winner::Second } else { Winner::First };
        assert_eq!((start.winner, start.best_move), (winner, (left_over > 0).then(|| vec![coins - left_over])));
    }
    assert_eq!(solution.answers()[0].values().unwrap(), [[(2..=7).map(|period| 40 / period).sum::<i128>()]]);
}

#[test]
fn goes_on_from_each_checkpoint() {
    let (_, checkpoints) = solve(SWEEP, None, true).unwrap();
    assert!(checkpoints.len() > 1 && checkpoints.is_sorted_by_key(Vec::len));
    for checkpoint in &checkpoints {
        check_sweep(&solve(SWEEP, Some(checkpoint), true).unwrap().0);
    }
}

#[test]
fn settled_starts_need_no_method() {
    // Plain mex, which is always at hand, cannot solve a game in which the players' moves differ.
    let text = "start: S for S in 1..9\nmoves Petya: -1\nmoves Vanya: -2\nask won: all S where Petya wins";
    assert!(solve(text, None, false).unwrap().0.stop().is_some());
    let checkpoints = solve(text, None, true).unwrap().1;
    let (solution, _) = solve(text, checkpoints.last().map(Vec::as_slice), false).unwrap();
    assert_eq!(solution.answers()[0].values().unwrap(), [[1], [2], [4], [5], [7], [8]]);
}

#[test]
fn opens_a_stored_checkpoint_of_version_1_for_its_own_rules_only() {
    let stored = include_bytes!("stored/settled-starts-1.checkpoint");
    let (solution, saved) = solve(SWEEP, Some(stored), true).unwrap();
    check_sweep(&solution);
    assert!(saved.is_empty(), "it had every start");
    let refusal = solve(&SWEEP.replace("40", "41"), Some(stored), true).err().unwrap();
    assert!(refusal.to_string().contains("other rules"), "{refusal}");
}

#[test]
fn outlives_other_comments_and_questions_but_no_other_moves() {
    let text = "start: S for S in 1..9\nmoves Petya: -1\nmoves Vanya: -2\nask won: all S where Petya wins";
    let checkpoint = solve(text, None, true).unwrap().1.pop().unwrap();
    let reworded = "A title\n# Why\nstart:  S for S in 1..9 # all\n\nask lost: count where Vanya wins\nmoves Petya: -1\nmoves Vanya: -2";
    assert_eq!(solve(reworded, Some(&checkpoint), false).unwrap().0.answers()[0].values().unwrap(), [[3]]);
    for other in [text.replace("-2", "-3"), text.replace("1..9", "2..10"), format!("{text}\nstuck: wins")] {
        assert!(solve(&other, Some(&checkpoint), true).err().unwrap().to_string().contains("other rules"), "{other}");
    }
}

#[test]
fn keeps_the_work_on_a_start_that_is_not_settled() {
    // Zones settle the first, and the pairing search the second.
    let six = "moves Petya: +2, -2, *2, //2, append 2, prepend 2\nmoves Vanya: +3, -3, *3, //3, append 3, prepend 3";
    for game in [
        "numbers: 1..70\nstart: 70\nmoves Petya: +2, //2, +5, -3\nmoves Vanya: +5, //2, +4, //3, -3, prepend 3",
        &format!("numbers: 1..43\nstart: 34\n{six}"),
    ] {
        let rules = Rules::parse(&format!("{game}\nforbid: revisit")).unwrap();
        // The clock moves only when it is read, so a time limit is a limit on the work.
        let run = |last: Option<Vec<u8>>, readings: u64| {
            let (keeper, mut limits, mut options) =
                (Arc::new(Keeper::default()), Limits::default(), Options::default());
            (limits.host, limits.threads, options.max_detailed_starts) = (keeper.clone(), 1, 0);
            limits.max_seconds = Some((31.0 * readings as f64).sqrt());
            let solution = solve_with_checkpoints(&rules, &options, &limits, last).unwrap();
            let checkpoint = keeper.checkpoints.lock().unwrap().pop();
            (solution.starts().next().unwrap().winner, checkpoint, keeper.clock.load(Ordering::Relaxed) / 31)
        };
        let (winner, _, readings) = run(None, u64::MAX);
        let (mut found, mut last, _) = run(None, readings * 3 / 4);
        assert_eq!(found, Winner::Unknown, "{game}");
        for _ in 0..20 {
            if found == Winner::Unknown {
                (found, last, _) = run(last, readings * 3 / 4);
            }
        }
        assert_eq!(found, winner, "{readings} readings for {game}");
    }
}
