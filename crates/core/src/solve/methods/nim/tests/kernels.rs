//! Each kernel against plain mex.

use crate::limits::Budget;
use crate::solve::methods::nim::form::{Cut, Form, OctalCode, Takes};
use crate::solve::methods::nim::outcomes::{Outcomes, Subtraction};
use crate::solve::methods::nim::period::Repeat;
use crate::solve::methods::nim::table::HeapTable;

fn table(form: &Form, largest: u64) -> HeapTable {
    let mut table = HeapTable::of_form(form, largest, &Budget::default());
    while !table.covers(largest) {
        table.step().unwrap();
    }
    table
}

fn breaking(code: &OctalCode) -> Form {
    Form::Breaking { code: code.clone(), cuts: Vec::new() }
}

fn plain_mex(largest: usize, options: impl Fn(&[u64], &mut dyn FnMut(u64))) -> Vec<u64> {
    let (mut values, mut last_seen) = (Vec::new(), vec![usize::MAX; 2 * largest + 2]);
    for heap in 0..=largest {
        options(&values, &mut |option| last_seen[option as usize] = heap);
        values.push(last_seen.iter().take_while(|&&seen| seen == heap).count() as u64);
    }
    values
}

fn plain_breaking(code: &OctalCode, largest: usize) -> Vec<u64> {
    plain_mex(largest, |values, option| {
        let heap = values.len();
        code.clear.iter().filter(|&&take| take == heap).for_each(|_| option(0));
        code.shrink.iter().filter(|&&take| take < heap).for_each(|take| option(values[heap - take]));
        for rest in code.split.iter().map(|take| heap.saturating_sub(*take)) {
            let parts = (1..=rest / 2).filter(|part| !code.unequal || 2 * part != rest);
            parts.for_each(|part| option(values[part] ^ values[rest - part]));
        }
    })
}

fn octal(code: &str) -> OctalCode {
    let digits: Vec<u8> = code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    OctalCode::of_cuts(&Cut::of_digits(&digits).collect::<Vec<_>>()).unwrap()
}

#[track_caller]
fn assert_agrees(table: &HeapTable, expected: &[u64], game: impl std::fmt::Debug) {
    let differs = (0..expected.len()).find(|&heap| table.get(heap as u64) != Some(expected[heap]));
    assert_eq!(differs, None, "{game:?}");
}

fn random_takes(random: &mut fastrand::Rng) -> Takes {
    let (reach, run) = ([6, 20, 90, 400][random.usize(..4)], [1, 1, 4, 150][random.usize(..4)]);
    let runs = (0..random.usize(0..6)).map(|_| random.u64(1..reach)).collect::<Vec<_>>();
    Takes::from_runs(runs.into_iter().map(|first| (first, first + random.u64(..run))).collect())
}

#[test]
fn all_short_codes_agree_with_plain_mex_and_claim_no_wrong_period() {
    for number in 0..1024 {
        let name = format!("{}.{:03o}", number / 512 * 4, number % 512);
        let code = octal(&name);
        let expected = plain_breaking(&code, 1200);
        assert_agrees(&table(&breaking(&code), 1200), &expected, &name);
        for largest in (0..24).chain([40, 70, 150]) {
            let short = table(&breaking(&code), largest);
            assert_agrees(&short, &expected[..if short.repeat.is_some() { 1200 } else { largest as usize + 1 }], &name);
        }
    }
}

#[test]
fn long_runs_of_splitting_games_agree_with_plain_mex() {
    let unequal = |split| OctalCode { split, unequal: true, ..OctalCode::default() };
    let named = ["0.6", "0.161", "0.106", "0.354", "0.007", "0.454", "4.045", "0.6404", "0.00000000000000000064"];
    for code in named.map(octal).into_iter().chain([unequal(vec![0]), unequal(vec![1, 2])]) {
        assert_agrees(&table(&breaking(&code), 24_000), &plain_breaking(&code, 24_000), &code);
    }
}

#[test]
fn random_long_codes_agree_with_plain_mex() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let digits: String = (0..random.usize(3..9)).map(|_| ['0', random.digit(8)][random.usize(..2)]).collect();
        let code = octal(&format!("0.{digits}{}", random.u8(4..8)));
        assert_agrees(&table(&breaking(&code), 7000), &plain_breaking(&code, 7000), &code);
    }
}

#[test]
fn published_periods_are_proved() {
    for row in include_str!("../../../../../../../tests/octal-periods.csv").lines().skip(1) {
        let [name, preperiod, period] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let expected = Repeat { preperiod: preperiod.parse().unwrap(), period: period.parse().unwrap() };
        let largest = 2 * (expected.preperiod + expected.period) + 100;
        if largest < 1_000_000 {
            assert_eq!(table(&breaking(&octal(name)), largest).repeat, Some(expected), "{name}");
        }
    }
}

#[test]
fn subtraction_games_agree_with_plain_mex() {
    let mut random = fastrand::Rng::with_seed(1);
    let primes = (2..4000).filter(|&n| (2..n).all(|divisor| n % divisor != 0)).collect();
    let unlike_threes = (1..4000).filter(|n| n % 3 != 0 || n % 40 == 0 || n % 7 == 0).step_by(2).collect();
    let nearly_all = (1..4000).filter(|n| n % 5 != 0 || n % 35 == 0).collect();
    let mut scattered =
        |count| Takes::from_runs((0..count).map(|_| random.u64(1..3000)).map(|take| (take, take)).collect());
    let scattered = [70, 120, 250].map(&mut scattered);
    let large = [primes, (1..70).map(|k| k * k).collect(), unlike_threes, nearly_all];
    for takes in (0..300).map(|_| random_takes(&mut random)).chain(large).chain(scattered) {
        let expected = plain_mex(4000, |values, option| {
            let fitting = takes.iter().take_while(|&take| take <= values.len() as u64);
            fitting.for_each(|take| option(values[values.len() - take as usize]));
        });
        let table = table(&Form::Subtraction { takes: takes.clone(), complete: true }, 4000);
        assert_agrees(&table, &expected, &takes);
        if let Some(Repeat { preperiod, period }) = table.repeat {
            let holds = |from: u64, shift: u64| {
                (from..=4000 - shift).all(|heap| expected[heap as usize] == expected[(heap + shift) as usize])
            };
            assert!((1..period).all(|shorter| !holds(preperiod, shorter)), "{takes:?}");
            assert!(preperiod == 0 || !holds(preperiod - 1, period), "{takes:?}");
        }
    }
}

#[test]
fn misere_and_partisan_outcomes_agree_with_a_plain_table() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let takes: Vec<_> = (0..random.usize(1..=2)).map(|_| random_takes(&mut random)).collect();
        let first = random.bool();
        let wins_at_zero = [first, if takes.len() == 1 { first } else { random.bool() }];
        let (stuck_wins, budget) = (random.bool(), Budget::default());
        let mut outcomes = Outcomes::new(Subtraction { takes: takes.clone(), wins_at_zero, stuck_wins }, 5000, &budget);
        while outcomes.wins(0, 5000).is_none() {
            outcomes.step(&budget).unwrap();
        }
        let mut wins = vec![wins_at_zero];
        for heap in 1..=5000 {
            wins.push([0, 1].map(|player| {
                let mut fitting = takes[player % takes.len()].iter().take_while(|&take| take <= heap).peekable();
                let stuck = fitting.peek().is_none();
                stuck && stuck_wins || fitting.any(|take| !wins[(heap - take) as usize][1 - player])
            }));
            assert_eq!([0, 1].map(|player| outcomes.wins(player, heap)), wins[heap as usize].map(Some), "{takes:?}");
        }
    }
}
