//! One heap's sequence: its summary, its refusals, its limits and its checkpoints.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::solve::methods::nim::{NimSequence, NimValues, Repeat};
use crate::{Error, Host, Limits, Rules, Stop, msg};

const GRUNDYS_GAME: &str = "moves: split(k, heap - k) for k in 1..heap - 1 if 2*k < heap";

fn compute(text: &str, upto: u64) -> Result<NimSequence, Error> {
    NimSequence::compute(&Rules::parse(text).unwrap(), upto, &Limits::default())
}

fn values(text: &str, upto: u64) -> Vec<u64> {
    compute(text, upto).unwrap().iter().collect()
}

#[test]
fn kayles_has_its_published_period_and_largest_value() {
    for moves in ["octal 0.77", "split(k, heap - k - t) for t in 1..2 for k in 0..heap - t"] {
        let kayles = compute(&format!("moves: {moves}"), 10_u64.pow(18)).unwrap();
        assert_eq!(kayles.period(), Some(Repeat { preperiod: 71, period: 12 }));
        assert_eq!((kayles.max(), kayles.zero_count(), kayles.last_zero()), ((8, 27), 1, Some(0)));
    }
    // Guy and Smith need the heaps below 2 * (71 + 12) + 2.
    assert_eq!(compute("moves: octal 0.77", 166).unwrap().period(), None);
    assert!(compute("moves: octal 0.77", 167).unwrap().period().is_some());
}

#[test]
fn the_summary_agrees_with_the_values() {
    let games = ["-1, -3, -4", "-2, -4, -7", "octal 0.07", "octal 0.1", "-k for k in 1..heap // 2", "-100000", "//2"];
    for (moves, lowest, upto) in games
        .iter()
        .flat_map(|moves| [(moves, 0, 0), (moves, 0, 2000), (moves, 1, 777), (moves, 9, 1001), (moves, 9, 3)])
    {
        let text = format!("numbers: {lowest}..\nmoves: {moves}");
        let mut sequence = compute(&text, upto).unwrap();
        // The condition hides the form of the moves, so these come from the legal moves alone.
        let plain = values(&format!("numbers: {lowest}..\nmoves if heap % 1 = 0: {moves}"), upto.min(300));
        for _ in 0..2 {
            let all: Vec<u64> = sequence.iter().collect();
            assert_eq!((all.len() as u64, &all[..plain.len()]), (upto + 1, &plain[..]), "{text}");
            let zeros: Vec<u64> = (0..=upto).filter(|&heap| all[heap as usize] == 0).collect();
            assert_eq!(sequence.zeros().collect::<Vec<_>>(), zeros, "{text}");
            assert_eq!(sequence.zero_count(), zeros.len() as u64, "{text}");
            let max = *all.iter().max().unwrap();
            assert_eq!(sequence.max(), (max, all.iter().position(|&value| value == max).unwrap() as u64), "{text}");
            if let Some(Repeat { preperiod, period }) = sequence.period() {
                let last_mismatch =
                    (0..all.len() - period as usize).rfind(|&heap| all[heap] != all[heap + period as usize]);
                assert_eq!(preperiod, last_mismatch.map_or(0, |heap| heap as u64 + 1), "{text}");
            }
            assert_eq!(sequence.values().unwrap().length(), all.len());
        }
    }
}

#[test]
fn values_are_as_narrow_as_the_rules_allow() {
    assert_eq!(compute("moves: -1, -2", 4).unwrap().values().unwrap(), &NimValues::U8(vec![0, 1, 2, 0, 1]));
    let too_many = compute("moves: -1, -2", 10_u64.pow(18)).unwrap().values().map(drop);
    assert_eq!(too_many.unwrap_err().stop(), Some(Stop::Memory));
}

#[test]
fn heaps_may_grow_towards_an_ending() {
    assert_eq!(values("moves: +1, +2\nwin: heap >= 5", 6), [2, 1, 0, 2, 1, 0, 0]);
}

#[test]
fn an_observed_period_is_not_called_proved() {
    let odd_takes = compute("moves: -k for k in 1..heap if k % 2 = 1", 500).unwrap();
    assert_eq!((odd_takes.period(), odd_takes.observed_period()), (None, Some(Repeat { preperiod: 0, period: 2 })));
}

#[test]
fn rules_without_nim_values_are_refused_with_the_reason() {
    for (text, reason) in [
        ("moves Petya: -1\nmoves Vanya: -2", msg!("no-grundy-partisan")),
        ("moves: -1\nstuck: wins", msg!("no-grundy-not-normal")),
        ("numbers: 0..3\nmoves: +1, -1", msg!("nim-cycle", heap = 0)),
        ("moves: -1, -2 once", msg!("nim-more-than-a-heap")),
        ("moves: octal 0.77\nwin: total = 3", msg!("nim-not-a-sum")),
        ("start: 9 for K in 1..3\nmoves: -K", msg!("nim-reads-parameter", name = "K")),
    ] {
        assert_eq!(compute(text, 10).unwrap_err().message(), &reason, "{text}");
    }
}

/// Its clock gains a millisecond at each look.
#[derive(Default)]
struct Recorder {
    looks: AtomicU64,
    checkpoints: Mutex<Vec<Vec<u8>>>,
}

impl Host for Recorder {
    fn seconds(&self) -> f64 {
        self.looks.fetch_add(1, Ordering::Relaxed) as f64 / 1000.0
    }

    fn save_checkpoint(&self, bytes: &[u8]) {
        self.checkpoints.lock().unwrap().push(bytes.to_vec());
    }
}

fn with_checkpoints(
    text: &str,
    upto: u64,
    seconds: Option<f64>,
    last: Option<&[u8]>,
) -> (Result<NimSequence, Error>, Vec<Vec<u8>>) {
    let host = Arc::new(Recorder::default());
    let limits = Limits { max_seconds: seconds, host: host.clone(), ..Limits::default() };
    let sequence =
        NimSequence::compute_with_checkpoints(&Rules::parse(text).unwrap(), upto, &limits, last.map(<[u8]>::to_vec));
    (sequence, host.checkpoints.lock().unwrap().clone())
}

#[test]
fn a_stopped_run_goes_on_from_its_checkpoint() {
    let subtraction =
        ["-k for k in 2..heap if isprime(k)", "-k*k for k in 1..isqrt(heap)", "-k for k in 300..9000", "//2, -3"];
    for text in subtraction.map(|moves| format!("moves: {moves}")).into_iter().chain([GRUNDYS_GAME.to_owned()]) {
        let (stopped, saved) = with_checkpoints(&text, 12_000, Some(0.03), None);
        let (stopped, all) = (stopped.unwrap(), values(&text, 12_000));
        assert_eq!(stopped.stop(), Some(Stop::Time), "{text}");
        assert_eq!(stopped.iter().collect::<Vec<_>>(), all[..=stopped.last_heap() as usize], "{text}");

        let (resumed, saved) = with_checkpoints(&text, 12_000, None, Some(saved.last().unwrap()));
        assert_eq!(resumed.unwrap().iter().collect::<Vec<_>>(), all, "{text}");
        let (shorter, saved_again) = with_checkpoints(&text, 100, None, Some(saved.last().unwrap()));
        assert_eq!(
            (shorter.unwrap().iter().collect::<Vec<_>>(), saved_again),
            (all[..=100].to_vec(), vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_checkpoint_of_other_rules_is_refused_and_not_replaced() {
    let (_, saved) = with_checkpoints("moves: octal 0.6", 500, None, None);
    let (refused, saved_again) = with_checkpoints(GRUNDYS_GAME, 900, None, Some(&saved[0]));
    assert_eq!((refused.unwrap_err().message(), saved_again), (&msg!("checkpoint-other-rules"), vec![]));
    assert!(with_checkpoints("# reworded\nmoves: octal .60", 900, None, Some(&saved[0])).0.is_ok());
}

#[test]
fn the_memory_limit_leaves_the_values_so_far() {
    let limits = Limits { max_memory: 1 << 20, ..Limits::default() };
    let nim = NimSequence::compute(&Rules::parse("moves: -k for k in 1..heap").unwrap(), 1 << 40, &limits).unwrap();
    assert_eq!((nim.stop(), nim.max()), (Some(Stop::Memory), (nim.last_heap(), nim.last_heap())));
}

#[test]
fn two_threads_give_the_values_of_one() {
    for text in [GRUNDYS_GAME, "moves: octal 0.007"] {
        let limits = Limits { threads: 2, ..Limits::default() };
        let paired = NimSequence::compute(&Rules::parse(text).unwrap(), 30_000, &limits).unwrap();
        assert!(paired.iter().eq(values(text, 30_000)), "{text}");
    }
}
