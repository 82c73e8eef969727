//! The methods against a plain search of whole positions, on rules as people write them.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use crate::game::{DynGenerator, MoveResult, Outcome, State};
use crate::lang::Rules;
use crate::lang::eval::Compiler;
use crate::lang::starts::{GameStarts, Starts};
use crate::limits::Budget;
use crate::solve::method::{Method, MethodStatus, Queries};
use crate::values::verdict::Query;

/// The starts that are not over, and the methods after small turns at them.
fn solved(text: &str) -> (DynGenerator, Queries, Vec<Box<dyn Method>>) {
    let compiler =
        Compiler::new(&Rules::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}")), &Budget::default());
    let all = Arc::new(Starts::of_rules(&compiler).unwrap());
    let starts = GameStarts::new(&compiler, &all, &all.games()[0]).unwrap();
    let (generator, mut wanted) = (DynGenerator::new(&starts.game), Queries::default());
    let add = |_, state: State| {
        generator.game().is_over(state).map(|over| (!over).then(|| wanted.push(state, Query::Outcome))).map(drop)
    };
    starts.try_for_each(add).unwrap();
    let mut methods = crate::solve::methods::nim::methods(&starts);
    methods.retain_mut(|method| {
        let mut turns = (0..60).map(|round| method.advance(&wanted, 1 << round).unwrap_or(MethodStatus::GaveUp));
        turns.find(|turn| matches!(turn, MethodStatus::Idle | MethodStatus::GaveUp)) == Some(MethodStatus::Idle)
    });
    (generator, wanted, methods)
}

struct Plain {
    generator: DynGenerator,
    known: HashMap<Vec<i64>, (bool, u64)>,
}

impl Plain {
    /// Each move's position, how it ends, whether it wins, and the nim value that it leaves.
    fn moves(&mut self, state: State) -> Vec<(Vec<i64>, MoveResult, bool, u64)> {
        let mut moves = Vec::new();
        let listing = self.generator.for_each(state, |step| {
            moves.push(step.to_successor());
            Continue(())
        });
        listing.unwrap();
        let judged = moves.into_iter().map(|step| {
            let (loses, value) = match step.after {
                MoveResult::Ends(outcome) => (outcome != Outcome::Win, 0),
                _ => self.solve(State(&step.cells)),
            };
            (step.cells, step.after, !loses, value)
        });
        judged.collect()
    }

    fn solve(&mut self, state: State) -> (bool, u64) {
        let mut key = Vec::new();
        self.generator.game().write_key(state, &mut key);
        if !self.known.contains_key(&key) {
            let moves = self.moves(state);
            let stuck_wins = moves.is_empty() && self.generator.game().stuck(state.mover()) == Outcome::Win;
            let mex = (0..).find(|&value| moves.iter().all(|step| step.3 != value)).unwrap();
            self.known.insert(key.clone(), (stuck_wins || moves.iter().any(|step| step.2), mex));
        }
        self.known[&key]
    }
}

/// Checks all that the methods claim, and counts their claims.
fn claims_checked(text: &str) -> usize {
    let (generator, wanted, methods) = solved(text);
    let (mut plain, mut claims) = (Plain { generator, known: HashMap::new() }, 0);
    for mut method in methods {
        for (state, _) in wanted.iter() {
            let verdict = method.peek(state);
            let Some(outcome) = verdict.bounds.outcome() else { continue };
            let (wins, value) = plain.solve(state);
            assert_eq!((outcome == Outcome::Win, verdict.grundy.unwrap_or(value)), (wins, value), "{text}\n{state:?}");
            if wins {
                let winning = plain.moves(state).into_iter().filter(|step| step.2);
                let expected: BTreeSet<_> = winning.map(|step| (step.0, step.1 == MoveResult::Continues)).collect();
                let found = method.winning_moves(state).unwrap().unwrap().into_iter();
                let mut found: Vec<_> = found.map(|step| (step.cells, step.after == MoveResult::Continues)).collect();
                assert_eq!(
                    method.winning_move(state).unwrap().map(|step| step.cells),
                    found.first().map(|step| step.0.clone())
                );
                found.sort();
                assert_eq!(found, Vec::from_iter(expected), "{text}\n{state:?}");
            }
            claims += 1;
        }
    }
    claims
}

fn pick<'a>(random: &mut fastrand::Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// Each `#` becomes a number from 1 to 4, and each `@` one from 0 to 7.
fn filled(random: &mut fastrand::Rng, template: &str) -> String {
    let fill = |letter| match letter {
        '#' => random.char('1'..='4'),
        '@' => random.char('0'..='7'),
        _ => letter,
    };
    template.chars().map(fill).collect()
}

const TAKING: &[&str] = &[
    "-#",
    "-# - 0 if heap > @",
    "-#, -#, -@",
    "-k for k in #..@",
    "-k for k in 1..heap",
    "-k for k in #..heap",
    "-k for k in 0..heap - @",
    "-k for k in 1..heap // #",
    "-k for k in 1..(heap + @) // #",
    "-k for k in 1..min(heap, @)",
    "-k for k in 1..heap if #*k <= heap",
    "-k for k in 1..heap if #*k < #*heap - @",
    "-k for k in 1..heap if k != #",
    "-k for k in 1..heap if k != heap",
    "-k for k in 1..ceil(heap / #)",
    "-> k for k in @..heap - #",
    "-> k for k in heap // #..heap - 1",
    "-k*k for k in 1..isqrt(heap)",
    "-k*k for k in 1..heap // #",
    "-(#*k + @) for k in 0..heap",
    "-k for k in #..heap step #",
    "-2^k for k in 0..#",
    "-k for k in 2..heap if isprime(k)",
    "-k for k in {#, @} if k < heap",
    "-# if heap = @",
    "-# if heap % 2 = 0",
    "-k for k in divisors(heap)",
    "//2",
];

const SPLITTING: &[&str] = &[
    "octal 0.@@@",
    "octal 4.@@",
    "split(k, heap - k) for k in 1..heap - 1",
    "split(k, heap - k) for k in 1..heap - 1 if 2*k < heap",
    "split(k, heap - k) for k in 1..heap - 1 if k != heap - k",
    "split(k, heap - k) for k in 1..heap // 2",
    "split(k, heap - k) for k in #..heap - #",
    "split(k, heap - k - #) for k in 0..heap",
    "split(k, heap - k - t) for t in 1..# for k in 0..heap - t",
    "split(heap - k - 2, k) for k in 1..(heap - 3) // 2",
    "split(k, heap - k - 1) for k in 0..heap if 2*k + 1 = heap",
    "split(heap // 2, heap // 3) if heap > 1",
    "split(1, k, heap - k - 2) for k in 0..heap",
];

const ENDINGS: &[&str] = &[
    "",
    "",
    "",
    "stuck: wins",
    "stuck: wins",
    "win: total = 0",
    "lose: total = 0",
    "lose: largest <= 1",
    "win: total <= #",
    "win: largest < #\nstuck: wins",
    "win Petya: total = 0",
    "win: smallest = 0",
];

#[test]
fn random_sums_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut games_claimed = 0;
    for _ in 0..2500 {
        let splits = random.usize(..3) == 0;
        let mut moves = vec![pick(&mut random, if splits { SPLITTING } else { TAKING })];
        if random.usize(..3) == 0 {
            let pool = if splits && random.bool() { SPLITTING } else { TAKING };
            moves.push(pick(&mut random, pool));
        }
        let lowest = [0, 0, 0, 1, 2][random.usize(..5)];
        let start = match random.usize(..3) {
            0 if splits => "S for S in L..9",
            _ if splits => "x, y for x in L..5 for y in L..4",
            0 => "S for S in L..70",
            1 => "x, y for x in L..12 for y in L..9",
            _ => "x, y, 3 for x in L..7 for y in L..6\nstart: 9",
        };
        let (moves, ending) = (moves.join("\nmoves: ").replace(" - 0", ""), pick(&mut random, ENDINGS));
        let text = format!("let L = {lowest}\nnumbers: L..\nstart: {start}\nmoves: {moves}\n{ending}");
        games_claimed += usize::from(claims_checked(&filled(&mut random, &text)) > 0);
    }
    assert!(games_claimed > 900, "{games_claimed}");
}

#[test]
fn random_partisan_heaps_agree_with_plain_search() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut games_claimed = 0;
    for _ in 0..800 {
        let [first, second, ending] = [TAKING, TAKING, ENDINGS].map(|pool| pick(&mut random, pool).replace(" - 0", ""));
        let text = format!("start: S for S in 0..70\nmoves Petya: {first}\nmoves Vanya: {second}\n{ending}");
        games_claimed += usize::from(claims_checked(&filled(&mut random, &text)) > 0);
    }
    assert!(games_claimed > 50, "{games_claimed}");
}

#[test]
fn named_heaps_may_each_play_their_own_game() {
    let rules = "heaps: a, b\nstart: x, y for x in 0..20 for y in 0..20\nmoves: a -= k for k in 1..a, b -= 2, b -= 5";
    for ending in ["", "stuck: wins", "win: a = 0 and b = 0"] {
        assert!(claims_checked(&format!("{rules}\n{ending}")) >= 440, "{ending}");
    }
    assert_eq!(claims_checked(&format!("{rules}, a -= b")), 0);
}

#[test]
fn splits_beyond_the_period_are_all_found() {
    let (mut generator, wanted, mut methods) = solved("start: S, 11 for S in 3000..3040\nmoves: octal 0.77");
    assert!(methods[0].effort().positions < 1000);
    for (state, _) in wanted.iter() {
        let mut expected = Vec::new();
        let listing = generator.for_each(state, |step| {
            expected.extend((methods[0].peek(step.state).grundy == Some(0)).then(|| step.state.0.to_vec()));
            Continue(())
        });
        listing.unwrap();
        let found = methods[0].winning_moves(state).unwrap().unwrap();
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().all(|step| expected.contains(&step.cells)));
    }
}

/// The first start's nim value and winning move, by the first method that settles it.
fn answer(text: &str) -> (Option<u64>, Option<Vec<i128>>) {
    let (_, wanted, mut methods) = solved(text);
    let (state, _) = wanted.iter().next().unwrap();
    let settling = methods.iter_mut().position(|method| method.peek(state).bounds.outcome().is_some());
    let method = &mut methods[settling.expect(text)];
    (method.peek(state).grundy, method.winning_move(state).unwrap().map(|step| step.heaps))
}

#[test]
fn huge_heaps_are_answered_with_a_winning_move() {
    const HUGE: i128 = 1_000_000_000_000_000_000;
    assert_eq!(answer("start: 10^18, 5\nmoves: -k for k in 1..heap"), (Some(HUGE as u64 + 5), Some(vec![5, 5])));
    assert_eq!(answer("start: 10^18, 1\nmoves: -k for k in 1..heap\nstuck: wins"), (None, Some(vec![0, 1])));
    assert_eq!(
        answer("start: 10^18\nmoves: -k for k in 1..10^12\nlose: heap = 0").1,
        Some(vec![HUGE - (HUGE - 1) % 1_000_000_000_001])
    );
    // The values of {1, 3, 4} are 0, 1, 0, 1, 2, 3, 2, over and over, and 10^18 leaves 1.
    assert_eq!(answer("start: 10^18\nmoves: -1, -3, -4"), (Some(1), Some(vec![HUGE - 1])));
    // Taking at most half, an even heap has half itself for its value, and the lost heaps are 2^k - 1.
    assert_eq!(
        answer("start: 10^18\nmoves: -k for k in 1..heap // 2"),
        (Some(HUGE as u64 / 2), Some(vec![(1 << 59) - 1]))
    );
    // From heap 71 Kayles repeats 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7, and 10^18 leaves 4.
    assert_eq!(answer("start: 10^18\nmoves: octal 0.77").0, Some(1));
}

#[test]
fn a_sum_of_many_heaps_is_answered_with_a_winning_move() {
    let (value, after) = answer("start: [k*k*k for k in 1..200001]\nmoves: -1, -2, -3");
    assert_eq!(value, Some((1..=200_001_u64).fold(0, |xor, k| xor ^ (k * k * k % 4))));
    assert_eq!(after.unwrap().iter().fold(0, |xor, heap| xor ^ (heap % 4)), 0);
}

#[test]
fn jumping_through_a_share_agrees_with_its_table() {
    for share in ["heap // 2", "heap // 1000", "(3*heap - 20) // 7", "heap - 5", "(heap + 2) // 3"] {
        let values = |largest: u64| {
            let text =
                format!("start: S, 777 for S in 1..90000 step 997\nstart: {largest}, 0\nmoves: -k for k in 1..{share}");
            let (_, wanted, mut methods) = solved(&text);
            wanted.iter().take(90).map(|(state, _)| methods[0].peek(state).grundy.unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(values(90_000), values(1 << 40), "{share}");
    }
}

#[test]
fn large_takes_are_left_out_only_where_they_change_nothing() {
    // No power of 2 is a multiple of 3, and 10^18 leaves 1.
    assert_eq!(answer("start: 10^18\nmoves: -2^k for k in 0..62").0, Some(1));
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let takes = [random.usize(1..4), random.usize(1..9), random.usize(70_000..70_100)];
        let mut values: Vec<u64> = Vec::new();
        for heap in 0..150_000 {
            let is_option = |value| takes.iter().any(|&take| take <= heap && values[heap - take] == value);
            values.push((0..).find(|&value| !is_option(value)).unwrap());
        }
        let [a, b, c] = takes;
        let (_, wanted, mut methods) =
            solved(&format!("start: S for S in 0..149999 step 101\nmoves: -{a}, -{b}, -{c}"));
        for (state, _) in wanted.iter() {
            assert_eq!(methods[0].peek(state).grundy, Some(values[state.heaps()[0] as usize]), "{takes:?}");
        }
    }
}
