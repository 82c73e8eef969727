//! The proof format (docs/proofs.md) and its checker, which uses none of the solving methods.
//!
//! A proof is a list of certificates, each followed by the claims that rest on it. Nothing in it is trusted.

mod automaton;
mod components;
mod forms;
mod geography;
mod notation;
mod replace;
mod sum;
mod table;
mod words;

use std::sync::Arc;

use hashbrown::HashMap;

use crate::error::Halt;
use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::compiled::StartTest;
use crate::lang::eval::Compiler;
use crate::lang::starts::{GameStarts, StartReader, Starts};
use crate::message::Message;
use crate::msg;
use crate::values::verdict::Verdict;
pub(crate) use automaton::accepts_automaton;
pub(crate) use forms::has_forms;
pub(crate) use notation::Notation;
pub(crate) use replace::{Reduced, Results};
pub(crate) use sum::FORMULA_SAMPLE;
pub(crate) use table::TABLE_KEYWORDS;
use words::Words;

/// The word that a proof begins with.
pub const HEADING: &str = "lastmove-proof";
/// It changes only when a line does. New kinds of line leave it as it is.
pub(crate) const VERSION: u32 = 1;

/// What a proof says of a start, as the letter that says it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Claim {
    Nothing = b'.',
    FirstWins = b'1',
    SecondWins = b'2',
    Draw = b'=',
    Over = b'x',
}

/// That a player can get an outcome, or a better one: a win or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Goal {
    pub player: Side,
    pub least: Outcome,
}

impl Claim {
    const ALL: [Self; 5] = [Self::Nothing, Self::FirstWins, Self::SecondWins, Self::Draw, Self::Over];

    pub fn goals(self) -> &'static [Goal] {
        match self {
            Self::FirstWins => &Goal::ALL[..1],
            Self::SecondWins => &Goal::ALL[1..2],
            Self::Draw => &Goal::ALL[2..],
            Self::Nothing | Self::Over => &[],
        }
    }
}

impl Goal {
    pub const ALL: [Self; 4] = [
        Self { player: Side::First, least: Outcome::Win },
        Self { player: Side::Second, least: Outcome::Win },
        Self { player: Side::First, least: Outcome::Draw },
        Self { player: Side::Second, least: Outcome::Draw },
    ];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self.player as usize + 2 * usize::from(self.least == Outcome::Draw)
    }

    /// Whether it is reached when the game ends with this outcome for `side`.
    pub fn is_met(self, outcome: Outcome, side: Side) -> bool {
        outcome.for_whom(side == self.player) >= self.least
    }
}

/// Why a proof was not accepted.
pub(crate) enum Failure {
    Rejected(Message),
    Halt(Halt),
}

impl From<Message> for Failure {
    fn from(reason: Message) -> Self {
        Self::Rejected(reason)
    }
}

impl<Cause: Into<Halt>> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Halt(cause.into())
    }
}

type Checked<T = ()> = Result<T, Failure>;

fn require(holds: bool, reason: impl FnOnce() -> Message) -> Checked {
    if holds { Ok(()) } else { Err(reason().into()) }
}

trait Certificate: Send {
    /// Takes in one of its lines.
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked;

    /// Whether the lines so far show that the goal can be reached from a start, which is not over.
    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool>;

    /// All that it shows of a state that play can reach, for lengths and questions.
    fn verdict(&mut self, _state: State) -> Checked<Verdict> {
        Ok(Verdict::UNKNOWN)
    }
}

/// What a proof shows.
pub(crate) struct Accepted {
    pub claims: Vec<Claim>,
    /// By the first run of starts of their game.
    pub kept: HashMap<usize, Kept>,
}

/// The certificates of one game that a `keep` line follows. They are checked as they are asked.
#[derive(Default)]
pub(crate) struct Kept(Vec<Box<dyn Certificate>>);

impl Kept {
    pub fn verdict(&mut self, state: State) -> Result<Verdict, Failure> {
        self.0.iter_mut().try_fold(Verdict::UNKNOWN, |all, certificate| Ok(all.and(certificate.verdict(state)?)))
    }
}

struct Checker<'a> {
    compiler: &'a Arc<Compiler>,
    starts: &'a Arc<Starts>,
    games: Vec<Vec<usize>>,
    game: Option<(GameStarts<DynGame>, StartTest)>,
    notation: Notation,
    certificate: Option<Box<dyn Certificate>>,
    claims: Vec<Claim>,
    claim_count: usize,
    kept: HashMap<usize, Kept>,
}

pub(crate) fn check(compiler: &Arc<Compiler>, starts: &Arc<Starts>, proof: &[u8]) -> Checked<Accepted> {
    let text = str::from_utf8(proof).map_err(|_| msg!("proof-not-one"))?;
    let mut lines = text.trim_start_matches('\u{feff}').trim_end().lines().map(Words::new);
    let mut heading = lines.next().ok_or(msg!("proof-not-one"))?;
    require(heading.next() == Some(HEADING), || msg!("proof-not-one"))?;
    let version: u32 = heading.number()?;
    require(version == VERSION, || msg!("proof-other-version", found = version, known = VERSION))?;
    let mut last = lines.next_back().ok_or(msg!("proof-cut-short"))?;
    require(last.next() == Some("end"), || msg!("proof-cut-short"))?;
    let Ok([claimed, total]) = last.numbers::<usize, 2>() else { return Err(msg!("proof-cut-short").into()) };
    require(total == starts.len(), || msg!("proof-other-starts", found = total, count = starts.len()))?;

    let _memory = compiler.budget().reserve(starts.len() as u64)?;
    let (games, claims) = (starts.games(), vec![Claim::Nothing; starts.len()]);
    let mut checker = Checker {
        compiler,
        starts,
        notation: Notation::new(compiler.rules()),
        games,
        game: None,
        certificate: None,
        claims,
        claim_count: 0,
        kept: HashMap::new(),
    };
    for (number, mut words) in (2_usize..).zip(lines) {
        let at_line = |reason: Message| Failure::from(msg!("proof-at-line", line = number, reason = reason));
        match checker.read(&mut words).and_then(|()| words.finish()) {
            Err(Failure::Rejected(reason)) => return Err(at_line(reason)),
            // The solver would have reported a fault at any position that its strategy can lead to.
            Err(Failure::Halt(Halt::Problem(problem))) => return Err(at_line(problem.message)),
            other => other?,
        }
        if number % 256 == 0 {
            compiler.budget().check()?;
        }
    }
    require(checker.claim_count > 0 || !checker.kept.is_empty(), || msg!("proof-claims-nothing"))?;
    require(checker.claim_count == claimed, || msg!("proof-claims-missing"))?;
    Ok(Accepted { claims: checker.claims, kept: checker.kept })
}

impl Checker<'_> {
    fn read(&mut self, words: &mut Words) -> Checked {
        match (words.word()?, &self.game, &mut self.certificate) {
            ("game", ..) => {
                let runs = self.games.get(words.number::<usize>()?.wrapping_sub(1)).ok_or(msg!("proof-other-game"))?;
                let starts = GameStarts::new(self.compiler, self.starts, runs)?;
                let test = StartTest::new(&starts.game);
                (self.game, self.certificate) = (Some((starts, test)), None);
            }
            ("table", Some((starts, _)), slot) => {
                *slot = Some(Box::new(table::PositionTable::new(&starts.game, &self.notation, words)?))
            }
            ("sum", Some((starts, _)), slot) => *slot = Some(Box::new(sum::Sum::new(starts, words)?)),
            ("automaton", Some((starts, _)), slot) => {
                *slot = Some(Box::new(automaton::Automata::new(&starts.game, words)?))
            }
            ("board", Some((starts, _)), slot) => {
                *slot = Some(Box::new(geography::GeographyProof::new(starts, &self.notation)?))
            }
            ("components", Some((starts, _)), slot) => {
                *slot = Some(Box::new(components::Components::new(&starts.game, &self.notation)?));
            }
            ("forms", Some((starts, _)), slot) => *slot = Some(forms::certificate(&starts.game)),
            ("replace", Some((starts, _)), slot) => *slot = Some(Box::new(replace::Replace::new(&starts.game, words)?)),
            ("keep", Some((starts, _)), slot @ Some(_)) => {
                self.kept.entry(starts.run_places()[0]).or_default().0.extend(slot.take());
            }
            ("claim", ..) => {
                let first: usize = words.number()?;
                for (offset, letter) in words.word()?.bytes().enumerate() {
                    match Claim::ALL.into_iter().find(|&claim| claim as u8 == letter).ok_or(msg!("proof-bad-line"))? {
                        Claim::Nothing => {}
                        claim => self.claim(first.saturating_add(offset).wrapping_sub(1), claim)?,
                    }
                }
            }
            (keyword, _, Some(certificate)) => certificate.read(keyword, words)?,
            _ => return Err(msg!("proof-bad-line").into()),
        }
        Ok(())
    }

    fn claim(&mut self, index: usize, claim: Claim) -> Checked {
        let (starts, test) = self.game.as_mut().ok_or(msg!("proof-bad-line"))?;
        let run = self.starts.runs.partition_point(|run| run.indices.end <= index);
        require(starts.run_places().binary_search(&run).is_ok(), || msg!("proof-other-game"))?;
        require(self.claims[index] == Claim::Nothing, || msg!("proof-bad-line"))?;
        let mut reader = StartReader::default();
        let start = reader.read(starts, &self.starts.runs[run], index);
        let mut holds = test.is_over(start)? == (claim == Claim::Over);
        for &goal in claim.goals() {
            holds = holds && self.certificate.as_mut().ok_or(msg!("proof-bad-line"))?.shows(start, goal)?;
        }
        require(holds, || msg!("proof-claim-not-shown", number = index + 1, at = self.notation.heaps(start.heaps())))?;
        (self.claims[index], self.claim_count) = (claim, self.claim_count + 1);
        Ok(())
    }
}
