//! What a user's files go through. Each function takes any bytes, and says whether they got as far as a result.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use lastmove_core::{
    Error, Example, Explanation, ExplanationFormat, Host, Language, Limits, Opening, Options, Play, Positions, Report,
    Restatement, Rules, Solution, SolutionFormat, Source, Style, Table, TableFormat, Verification, Winner,
};

/// A clock that moves only when it is read, so that every run of one input is the same.
#[derive(Default)]
struct CountingHost {
    ticks: AtomicU32,
    checkpoint: Mutex<Vec<u8>>,
}

impl Host for CountingHost {
    fn seconds(&self) -> f64 {
        f64::from(self.ticks.fetch_add(1, Ordering::Relaxed)) / 50.0
    }

    fn save_checkpoint(&self, bytes: &[u8]) {
        *self.checkpoint.lock().unwrap() = bytes.to_vec();
    }
}

fn limits_of(host: &Arc<CountingHost>) -> Limits {
    let mut limits = Limits::default();
    (limits.host, limits.max_seconds, limits.max_memory) = (host.clone(), Some(1.0), 1 << 20);
    limits
}

fn limits() -> Limits {
    limits_of(&Arc::default())
}

fn succeeds(work: impl FnOnce() -> Result<(), Error>) -> bool {
    let languages = [Language::English, Language::Russian];
    work().inspect_err(|error| assert!(languages.iter().all(|&it| !error.render(it, false).is_empty()))).is_ok()
}

fn parse(bytes: &[u8]) -> Result<Rules, Error> {
    Rules::from_source(&Source::from_bytes(bytes)?)
}

/// The bytes before the first `~`, and those after it.
fn halves(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.iter().position(|&byte| byte == b'~').map_or((bytes, &[]), |at| (&bytes[..at], &bytes[at + 1..]))
}

fn write(solution: &Solution) {
    let mut report = Report::default();
    for format in [SolutionFormat::Text, SolutionFormat::Json, SolutionFormat::Csv] {
        report.format = format;
        solution.write(&report, &mut std::io::sink()).unwrap();
    }
}

/// Solves the rules.
pub fn exercise(bytes: &[u8]) -> bool {
    succeeds(|| lastmove_core::solve(&parse(bytes)?, &Options::default(), &limits()).map(|solution| write(&solution)))
}

/// Solves a built-in game from a file of starts.
pub fn starts(bytes: &[u8]) -> bool {
    succeeds(|| {
        let (examples, mut options) = (Example::all(), Options::default());
        options.positions = Some(Arc::new(Positions::from_bytes(bytes, "starts")?));
        let rules = Rules::parse(examples[bytes.len() % examples.len()].text())?;
        lastmove_core::solve(&rules, &options, &limits()).map(|solution| write(&solution))
    })
}

/// Restates, tabulates and explains the rules.
pub fn explain(bytes: &[u8]) -> bool {
    succeeds(|| {
        let (rules, style) = (parse(bytes)?, Style::default());
        Restatement::new(&rules, &limits())?.render(&style);
        let explanation = Explanation::new(&rules, &Opening::default(), Some(3), &limits())?;
        for format in [ExplanationFormat::Text, ExplanationFormat::Svg, ExplanationFormat::Csv, ExplanationFormat::Json]
        {
            explanation.render(format, &style);
        }
        Table::new(&rules, &limits())?.render(TableFormat::Text, &style);
        Ok(())
    })
}

/// Rules, `~`, then the lines that a player types.
pub fn play(bytes: &[u8]) -> bool {
    succeeds(|| {
        let ((rules, typed), style) = (halves(bytes), Style::default());
        let mut play = Play::new(&parse(rules)?, &Opening::default(), bytes.len().is_multiple_of(2), &limits())?;
        play.begin(&style)?;
        for line in String::from_utf8_lossy(typed).lines().take(4).chain(["#1", "hint", "undo"]) {
            play.respond(line, &style)?;
        }
        play.to_json().map(drop)
    })
}

/// Overwrites a byte for each three of `edits`: two give its place.
fn edited(mut bytes: Vec<u8>, edits: &[u8]) -> Vec<u8> {
    for &[high, low, byte] in edits.as_chunks().0 {
        let place = usize::from(u16::from_be_bytes([high, low])) % bytes.len().max(1);
        bytes.iter_mut().skip(place).take(1).for_each(|old| *old = byte);
    }
    bytes
}

/// Rules, `~`, then edits to their proof. Whatever is accepted must be what the solver found.
pub fn verify(bytes: &[u8]) -> bool {
    succeeds(|| {
        let (rules, edits) = (parse(halves(bytes).0)?, halves(bytes).1);
        let solution = lastmove_core::solve(&rules, &Options::default(), &limits())?;
        let proof = solution.prove(&limits())?.text().unwrap_or_default().as_bytes().to_vec();
        match lastmove_core::verify(&rules, &edited(proof.clone(), edits), &limits())? {
            Verification::Accepted(proved) => proved.starts().zip(solution.starts()).for_each(|(proved, found)| {
                assert!(proved.winner == found.winner || [proved.winner, found.winner].contains(&Winner::Unknown));
            }),
            Verification::Rejected(reason) => assert!(proof.is_empty() || edits.len() >= 3, "{reason}"),
        }
        Ok(())
    })
}

/// Rules, `~`, then edits to their checkpoint, whose checksum is made right again.
pub fn checkpoint(bytes: &[u8]) -> bool {
    succeeds(|| {
        let ((rules, edits), host, options) = (halves(bytes), Arc::default(), Options::default());
        let rules = parse(rules)?;
        lastmove_core::solve_with_checkpoints(&rules, &options, &limits_of(&host), None)?;
        let mut saved = edited(std::mem::take(&mut host.checkpoint.lock().unwrap()), edits);
        saved.truncate(saved.len().saturating_sub(4));
        saved.extend(crc32fast::hash(&saved).to_le_bytes());
        lastmove_core::solve_with_checkpoints(&rules, &options, &limits(), Some(saved)).map(|it| write(&it))
    })
}

/// A function, under the name that `LASTMOVE_FUZZ` picks it by.
pub type Target = (&'static str, fn(&[u8]) -> bool);

pub const TARGETS: [Target; 6] = [
    ("rules", exercise),
    ("starts", starts),
    ("explain", explain),
    ("play", play),
    ("verify", verify),
    ("checkpoint", checkpoint),
];
