//! The cases' files with random damage: each is solved or refused with a message, and nothing panics.
//!
//! `fuzz/` runs the same functions under a coverage-guided fuzzer.

#[path = "../../../fuzz/src/exercise.rs"]
mod exercise;

use fastrand::Rng;

const ROUNDS: u64 = 6000;
const PIECES: [&str; 24] = [
    "(",
    ")",
    "{",
    "}",
    "[",
    "..",
    ",",
    ":",
    "\n",
    " ",
    "-",
    "**",
    "/",
    "0",
    "9223372036854775807",
    "10^38",
    " for ",
    " if ",
    " in ",
    " with ",
    " once",
    "heap",
    "я",
    "\u{a0}",
];

fn damage(bytes: &mut Vec<u8>, other: &[u8], rng: &mut Rng) {
    let mut stretch = |length: usize| {
        let start = rng.usize(..=length);
        start..length.min(start + rng.usize(..12))
    };
    let (here, there) = (stretch(bytes.len()), stretch(other.len()));
    let piece = PIECES[rng.usize(..PIECES.len())].as_bytes();
    match rng.u8(..6) {
        0 => drop(bytes.drain(here)),
        1 => drop(bytes.splice(here, other[there].to_vec())),
        2 => bytes.extend(rng.choice(other.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>()).unwrap()),
        3 => bytes.insert(here.start, rng.u8(..)),
        _ => drop(bytes.splice(here.start..here.start, piece.to_vec())),
    }
}

#[test]
fn damaged_files_never_panic() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let games = paths.filter(|path| path.extension().is_some_and(|extension| extension == "game"));
    let mut files: Vec<Vec<u8>> =
        games.map(|path| std::fs::read(path).unwrap()).filter(|file| file.len() < 2000).collect();
    files.sort();
    let (mut solved, mut results) = (0, std::collections::BTreeSet::new());
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = rng.choice(&files).unwrap().clone();
        for _ in 0..rng.u8(2..8) {
            damage(&mut bytes, rng.choice(&files).unwrap(), rng);
        }
        let outcome = std::panic::catch_unwind(|| exercise::exercise(&bytes));
        // The other readers take turns.
        let (name, target) = exercise::TARGETS[1 + seed as usize % (exercise::TARGETS.len() - 1)];
        let edits = [b'~', 0, rng.u8(..), rng.u8(b' '..=b'9')];
        let input = if name == "starts" {
            format!("{}, {}\n3 4", rng.i8(..), rng.u8(..)).into_bytes()
        } else {
            [&bytes[..], &edits].concat()
        };
        let input = if name == "explain" { &bytes } else { &input };
        let has_result = std::panic::catch_unwind(|| target(input));
        results.extend(
            has_result
                .unwrap_or_else(|_| panic!("{name}, seed {seed}:\n{}", String::from_utf8_lossy(input)))
                .then_some(name),
        );
        solved += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{}", String::from_utf8_lossy(&bytes))));
    }
    assert_eq!(results.len(), exercise::TARGETS.len() - 1, "only {results:?} came to a result");
    assert!(
        (ROUNDS / 50..ROUNDS / 2).contains(&solved),
        "{solved} were solved, so the damage is too much or too little"
    );
}
