//! Subtraction games with no proved period, beside the mex loop that one would write by hand.

use crate::Fallible;
use crate::measure::{lastmove, race, timed};
use crate::report::{Report, megabytes, ratio, seconds};

/// The name, the moves, the last heap, and whether a number of stones may be taken.
type Game = (&'static str, &'static str, usize, fn(usize) -> bool);

const GAMES: [Game; 3] = [
    ("squares", "-k*k for k in 1..isqrt(heap)", 2_000_000, |take| take.isqrt().pow(2) == take),
    ("primes", "-k for k in 2..heap if isprime(k)", 300_000, |take| {
        take > 1 && (2..=take.isqrt()).all(|divisor| take % divisor != 0)
    }),
    ("1000 to 5000", "-k for k in 1000..5000 if k % 7 != 3", 300_000, |take| {
        (1000..=5000).contains(&take) && take % 7 != 3
    }),
];

pub fn run(report: &mut Report) -> Fallible {
    report.table(&["takes", "heaps", "plain mex", "lastmove", "faster", "peak memory"]);
    for (name, moves, last, may_take) in GAMES {
        let [ours] = race([lastmove(&["grundy", "--moves", moves, "--upto", &last.to_string(), "--json"])])?;
        let takes: Vec<usize> = (1..=last).filter(|&take| may_take(take)).collect();
        let (expected, plain) = timed(|| plain_mex(&takes, last));
        let [plain_time, our_time] = [plain, ours.seconds].map(seconds);
        report.row(&[&name, &last, &plain_time, &our_time, &ratio(plain / ours.seconds), &megabytes(ours.peak_bytes)]);
        let agrees = ours.output.starts_with(&format!("{{\"values\":{}", serde_json::to_string(&expected)?));
        report.require(agrees, format!("subtracting {name} agrees with plain mex"));
        report.require(ours.seconds <= plain, format!("subtracting {name} is no slower than plain mex"));
    }
    Ok(())
}

fn plain_mex(takes: &[usize], last: usize) -> Vec<u16> {
    let (mut values, mut last_seen) = (Vec::<u16>::new(), vec![usize::MAX; 1 << 16]);
    for heap in 0..=last {
        for take in takes.iter().take_while(|&&take| take <= heap) {
            last_seen[usize::from(values[heap - take])] = heap;
        }
        values.push(last_seen.iter().take_while(|&&seen| seen == heap).count() as u16);
    }
    values
}
