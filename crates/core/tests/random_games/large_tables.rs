//! Tables too large for the reference, with rows of many blocks and games too long for 16 bits.
//! The hashed table, which the reference vouches for on small games, is their judge.

use fastrand::Rng;
use lastmove_core::{Limits, Options, Rules, Winner};

const RISING: [&str; 9] = ["+1", "+2", "+5", "+4100", "*2", "*3", "*2+1", "*3//2+1", "+3 if heap % 3 = 0"];
const FALLING: [&str; 9] = ["-1", "-2", "-7", "-4100", "//2", "//3", "*2//3", "-k for k in 2..4", "/2 if heap % 2 = 0"];

fn random_rules(rng: &mut Rng) -> String {
    let (start, size) = match rng.u8(..6) {
        0 => ("S for S in 1..N", 70_000),
        1 | 2 => ("S for S in 1..N", rng.u32(4000..10_000)),
        3 | 4 => ("A, B for A in 1..N for B in 1..N", rng.u32(40..90)),
        _ => ("A, B, C for A in 1..N step 3 for B in {1, N} for C in 1..N", rng.u32(16..24)),
    };
    let rises = rng.bool();
    let (pool, goal, bound) =
        if rises { (RISING, "total >= N", "largest > N + 5") } else { (FALLING, "total <= 9", "smallest = 0") };
    let mut rules = format!("let N = {size}\nstart: {start}\n");
    for player in [&[""][..], &[""], &[" Petya", " Vanya"]][rng.usize(..3)] {
        let moves: Vec<&str> = (0..rng.u8(1..4)).map(|_| pool[rng.usize(..pool.len())]).collect();
        rules += &format!("moves{player}: {}\n", moves.join(", "));
    }
    let extras =
        ["", "", "", "stuck: wins", "allowed: total % 11 != 0", "draw: total = N // 2", &format!("lose: {bound}")];
    rules + &format!("{}\n{}: {goal}", extras[rng.usize(..extras.len())], if rng.u8(..4) == 0 { "lose" } else { "win" })
}

/// The winners, and each start's length as the answer to a question. `None` if the method does not apply.
fn results(rules: &Rules, method: &str) -> Option<(Vec<Winner>, Vec<Vec<i128>>)> {
    let mut options = Options::default();
    (options.only_method, options.all_winners, options.max_detailed_starts) = (Some(method.to_owned()), true, 0);
    let solution = lastmove_core::solve(rules, &options, &Limits::default()).unwrap();
    Some((solution.starts().map(|start| start.winner).collect(), solution.answers()[0].values()?.to_vec()))
}

#[test]
fn dense_tables_agree_with_the_hashed_table() {
    let longest = "start: S for S in 1..70000\nmoves: -1, -2".to_owned();
    let random = (0..60).map(|seed| random_rules(&mut Rng::with_seed(seed)));
    let mut compared = 0;
    for text in random.chain([longest]) {
        let heaps = text.split("start: ").nth(1).and_then(|line| line.split(" for").next()).unwrap();
        let rules = Rules::parse(&format!("{text}\nask lengths: all {heaps}, moves_to_win")).unwrap();
        if let Some(dense) = results(&rules, "dense-table") {
            assert!(Some(dense) == results(&rules, "hashed-table"), "{text}");
            compared += 1;
        }
    }
    assert!(compared > 50, "a dense table applied to only {compared} games");
}
