//! A table of positions, which serves any game.
//!
//! An entry says that the player to move, or his opponent, can count on a [`Score`] from a state: a win within so many
//! moves, a draw, or no loss sooner than so many moves. On his own turn the move that it names must lead to an entry
//! that says as much, and on the other's turn every move. The length of a win falls with each move, so that play ends;
//! for the others, going round for ever will do. Entries are checked as play meets them, so every state is a real one.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::notation::{Cells, Notation};
use super::words::Words;
use super::{Certificate, Checked, Goal, require};
use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, State, Transition, WHOLE_LOOPS};
use crate::limits::Reservation;
use crate::msg;
use crate::values::verdict::{Bounds, Score, Verdict};

const BYTES_PER_ENTRY: usize = 160;

/// Each keyword, with whether it speaks for the player to move and what he can count on.
pub(crate) const TABLE_KEYWORDS: [(&str, (bool, Outcome)); 6] = [
    ("won", (true, Outcome::Win)),
    ("lost", (false, Outcome::Win)),
    ("not-lost", (true, Outcome::Draw)),
    ("not-won", (false, Outcome::Draw)),
    ("not-lost-before", (true, Outcome::Loss)),
    ("not-won-before", (false, Outcome::Loss)),
];

pub(super) struct PositionTable {
    generator: DynGenerator,
    notation: Notation,
    entries: Entries,
    memory: Reservation,
}

struct Entry {
    score: Score,
    /// The heaps after his move, if he has one to make.
    choice: Option<Cells>,
}

/// The entries for one state and player. They leave for `Entries::unchecked` when play first meets them.
struct Listed {
    best: Score,
    entries: SmallVec<[Entry; 1]>,
}

struct Entries {
    game: DynGame,
    /// If all moves take the heaps this way in dictionary order, none comes back, and keys need no history.
    direction: Option<Ordering>,
    /// A key's last cell says whether the entry is for the player to move.
    by_key: HashMap<Box<[i64]>, Listed>,
    unchecked: Vec<(Box<[i64]>, Entry)>,
    key: Vec<i64>,
}

impl Entries {
    /// The best score listed for this state and player, if it is `least` or better. The entries are checked later.
    fn meet(&mut self, state: State, is_for_mover: bool, least: Score) -> Option<Score> {
        let state = if self.direction.is_some() { self.game.without_history(state) } else { state };
        self.game.write_key(state, &mut self.key);
        self.key.push(is_for_mover.into());
        let listed = self.by_key.get_mut(&self.key[..]).filter(|listed| listed.best >= least)?;
        self.unchecked.extend(listed.entries.drain(..).map(|entry| (self.key[..].into(), entry)));
        Some(listed.best)
    }

    /// Whether he can still count on `score` after this move, which is his own or his opponent's.
    fn keeps_score(&mut self, from: State, step: &Transition, is_own: bool, score: Score) -> bool {
        let way = || step.heaps.iter().copied().cmp(from.heaps().iter().map(|&heap| heap.into()));
        self.direction.is_none_or(|direction| step.heaps.len() > from.heaps().len() || way() == direction)
            && match (step.after, score.after_move()) {
                (MoveResult::Continues, Some(later)) => {
                    later == Score::LOST || self.meet(step.state, !is_own, later).is_some()
                }
                (MoveResult::Ends(outcome), _) => Score::new(outcome.for_whom(is_own), 1) >= score,
                _ => false,
            }
    }
}

impl PositionTable {
    pub fn new(game: &DynGame, notation: &Notation, words: &mut Words) -> Checked<Self> {
        let directions = [("plain", None), ("rising", Some(Ordering::Greater)), ("falling", Some(Ordering::Less))];
        let (direction, by_key) = (words.choice(&directions)?, HashMap::new());
        // Cells that are handles have no lasting order, and a game of another kind may shrink its positions again.
        require(direction.is_none() || game.integer_heaps().is_some(), || msg!("proof-wrong-form"))?;
        let entries = Entries { game: game.clone(), direction, by_key, unchecked: Vec::new(), key: Vec::new() };
        let (generator, memory) = (DynGenerator::new(game), game.budget().empty_reservation());
        Ok(Self { generator, notation: notation.clone(), entries, memory })
    }

    /// The score that an entry gives the player, if it is `least` or better, with all that it rests on checked.
    fn checked_score(&mut self, state: State, is_for_mover: bool, least: Score) -> Checked<Option<Score>> {
        let score = self.entries.meet(state, is_for_mover, least);
        while let Some((key, entry)) = self.entries.unchecked.pop() {
            self.entries.game.budget().check()?;
            self.check(State(&key[..key.len() - 1]), key[key.len() - 1] != 0, entry)?;
        }
        Ok(score)
    }

    fn check(&mut self, state: State, is_for_mover: bool, Entry { score, choice }: Entry) -> Checked {
        // Where handles decide the order of alike heaps, it differs from run to run.
        let is_reordered =
            |chosen: &[i64], heaps: &[i64]| self.notation.has_handles() && chosen.iter().all(|it| heaps.contains(it));
        let is_choice =
            |heaps: &[i64]| choice.as_deref().is_some_and(|chosen| chosen == heaps || is_reordered(chosen, heaps));
        // His good move, or the first bad move of his opponent. Among billions, his is near an end.
        let (mut decisive, mut is_stuck, mut is_whole) = (None, true, false);
        let mut window = if is_for_mover { 16 } else { WHOLE_LOOPS };
        while decisive.is_none() && !is_whole {
            is_whole = self.generator.for_each_in_window(state, window, |step| {
                is_stuck = false;
                let counts = !is_for_mover || is_choice(step.state.heaps());
                if !counts || self.entries.keeps_score(state, step, is_for_mover, score) != is_for_mover {
                    return Continue(());
                }
                decisive = Some(if is_for_mover { Vec::new() } else { step.state.heaps().to_vec() });
                Break(())
            })?;
            window = window.saturating_mul(16);
        }
        let at = self.notation.heaps(state.heaps());
        match decisive {
            Some(to) => require(is_for_mover, || msg!("proof-no-reply", at = at, to = self.notation.heaps(&to))),
            None if is_stuck => {
                let outcome = self.entries.game.stuck(state.mover()).for_whom(is_for_mover);
                require(Score::new(outcome, 0) >= score, || msg!("proof-stuck", at = at))
            }
            None => require(!is_for_mover, || msg!("proof-no-good-move", at = at)),
        }
    }
}

impl Certificate for PositionTable {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        let (is_for_mover, outcome) = Words::new(keyword).choice(&TABLE_KEYWORDS)?;
        let length: u32 = if outcome == Outcome::Draw { 0 } else { words.number()? };
        let mut rest: SmallVec<[&str; 5]> = words.collect();
        let mut choice = None;
        if let [.., "to", heaps] = rest[..] {
            choice = Some(self.notation.read_heaps(heaps)?);
            rest.truncate(rest.len() - 2);
        }
        let mut key = self.notation.read_key(&self.entries.game, &rest)?;
        key.push(is_for_mover.into());
        self.memory.grow((BYTES_PER_ENTRY + 2 * size_of_val(&key[..])) as u64)?;
        let score = Score::new(outcome, length.into());
        let listed = self.entries.by_key.entry(key.into()).or_insert(Listed { best: score, entries: SmallVec::new() });
        listed.best = listed.best.max(score);
        listed.entries.push(Entry { score, choice });
        Ok(())
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        let least = Bounds::of_outcome(goal.least).low;
        Ok(self.checked_score(start, goal.player == start.mover(), least)?.is_some())
    }

    fn verdict(&mut self, state: State) -> Checked<Verdict> {
        let [own, other] = [true, false].map(|is_for_mover| self.checked_score(state, is_for_mover, Score::LOST));
        let (low, high) = (own?.unwrap_or(Score::LOST), other?.map_or(Score::WON, |score| Score(-score.0)));
        Ok(Verdict::of_bounds(Bounds { low, high }))
    }
}
