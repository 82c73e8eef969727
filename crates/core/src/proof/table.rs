//! A table with lengths, which serves any rules.
//!
//! An entry says that the player to move, or his opponent, can reach his goal from a state. On his own turn the move
//! that it names must lead to such an entry, and on the other's turn every move. For a win the lengths must fall, so
//! that play ends; for a draw, going round for ever will do. Entries are checked as play meets them, so every state is
//! a real one.

use std::cmp::Ordering;
use std::ops::ControlFlow::{Break, Continue};

use hashbrown::HashMap;

use super::notation::{Cells, Notation};
use super::words::Words;
use super::{Certificate, Checked, Goal, require};
use crate::game::{DynGame, DynGenerator, MoveResult, Outcome, Side, State, Transition, WHOLE_LOOPS, header};
use crate::limits::Reservation;
use crate::msg;

const BYTES_PER_ENTRY: usize = 128;

/// The last cell of a key is made of these. They tell what the entry says of its state.
const FOR_THE_MOVER: i64 = 1;
const WINS: i64 = 2;

pub(super) struct Table {
    mover: DynGenerator,
    notation: Notation,
    entries: Entries,
    memory: Reservation,
}

#[derive(Clone)]
struct Entry {
    /// None for a draw.
    length: Option<u32>,
    /// The heaps after his move, if he has one to make.
    choice: Option<Cells>,
}

struct Entries {
    game: DynGame,
    /// If all moves take the heaps this way in dictionary order, none comes back, and keys need no history.
    direction_of_play: Option<Ordering>,
    /// Each with whether play has met it.
    by_key: HashMap<Box<[i64]>, (Entry, bool)>,
    unchecked: Vec<(Box<[i64]>, Entry)>,
    key: Vec<i64>,
}

impl Entries {
    /// Whether an entry says that `goal` is reached from here, a win in fewer moves than `bound`. It is checked later.
    fn meet(&mut self, state: State, goal: Goal, bound: Option<u32>) -> bool {
        let state = if self.direction_of_play.is_some() { self.game.without_history(state) } else { state };
        self.game.write_key(state, &mut self.key);
        let whose = if state.mover() == goal.player { FOR_THE_MOVER } else { 0 };
        for kind in [whose | WINS, whose].into_iter().take(if goal.least == Outcome::Win { 1 } else { 2 }) {
            self.key.push(kind);
            if let Some((entry, is_met)) = self.by_key.get_mut(&self.key[..])
                && (bound.is_none() || entry.length < bound)
            {
                if !std::mem::replace(is_met, true) {
                    self.unchecked.push((self.key[..].into(), entry.clone()));
                }
                return true;
            }
            self.key.pop();
        }
        false
    }

    fn keeps_goal(&mut self, from: State, step: &Transition, goal: Goal, length: Option<u32>) -> bool {
        let direction = || step.heaps.iter().copied().cmp(from.heaps().iter().map(|&heap| heap.into()));
        self.direction_of_play
            .is_none_or(|direction_of_play| step.heaps.len() > from.heaps().len() || direction() == direction_of_play)
            && match step.after {
                MoveResult::Continues => self.meet(step.state, goal, length),
                MoveResult::Ends(outcome) => goal.is_met(outcome, from.mover()) && length != Some(0),
                MoveResult::TooLarge => false,
            }
    }
}

impl Table {
    pub fn new(game: &DynGame, notation: &Notation, words: &mut Words) -> Checked<Self> {
        let directions = [("plain", None), ("rising", Some(Ordering::Greater)), ("falling", Some(Ordering::Less))];
        let (direction_of_play, by_key) = (words.choice(&directions)?, HashMap::new());
        let entries = Entries { game: game.clone(), direction_of_play, by_key, unchecked: Vec::new(), key: Vec::new() };
        Ok(Self {
            mover: DynGenerator::new(game),
            notation: notation.clone(),
            entries,
            memory: game.budget().empty_reservation(),
        })
    }

    fn check(&mut self, key: &[i64], Entry { length, choice }: Entry) -> Checked {
        let (state, is_for_mover) = (State(&key[..key.len() - 1]), key[key.len() - 1] & FOR_THE_MOVER != 0);
        let player = if is_for_mover { state.mover() } else { state.mover().opponent() };
        let goal = Goal { player, least: if length.is_some() { Outcome::Win } else { Outcome::Draw } };
        // Where handles decide the order of alike heaps, it differs from run to run.
        let is_choice = |chosen: &[i64], heaps: &[i64]| {
            chosen == heaps
                || self.notation.has_handles()
                    && chosen.len() == heaps.len()
                    && chosen.iter().all(|it| heaps.contains(it))
        };
        // His good move, or the first bad move of his opponent. Among billions, his is near an end.
        let (mut decisive, mut is_stuck, mut is_whole) = (None, true, false);
        let mut window = if is_for_mover { 16 } else { WHOLE_LOOPS };
        while decisive.is_none() && !is_whole {
            is_whole = self.mover.for_each_in_window(state, window, |step| {
                is_stuck = false;
                let counts =
                    !is_for_mover || choice.as_deref().is_some_and(|heaps| is_choice(heaps, step.state.heaps()));
                if !counts || self.entries.keeps_goal(state, step, goal, length) != is_for_mover {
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
            None if is_stuck => require(goal.is_met(self.entries.game.stuck(state.mover()), state.mover()), || {
                msg!("proof-stuck", at = at)
            }),
            None => require(!is_for_mover, || msg!("proof-no-good-move", at = at)),
        }
    }
}

impl Certificate for Table {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        let kinds = [("won", FOR_THE_MOVER | WINS), ("lost", WINS), ("not-lost", FOR_THE_MOVER), ("not-won", 0)];
        let kind = Words::new(keyword).choice(&kinds)?;
        let length = (kind & WINS != 0).then(|| words.number()).transpose()?;
        let (mover, heaps) =
            (words.choice(&[("1", Side::First), ("2", Side::Second)])?, self.notation.read_heaps(words.word()?)?);
        let (rest, choice) = match words.collect::<Vec<&str>>()[..] {
            [] => ("-", None),
            [rest] => (rest, None),
            ["to", choice] => ("-", Some(self.notation.read_heaps(choice)?)),
            [rest, "to", choice] => (rest, Some(self.notation.read_heaps(choice)?)),
            _ => return Err(msg!("proof-bad-line").into()),
        };
        let mut key = [&[header(heaps.len(), mover)], &heaps[..], &self.notation.read_rest(rest)?[..]].concat();
        if self.notation.has_handles() {
            require(self.entries.game.has_room_for(State(&key)), || msg!("proof-bad-line"))?;
            self.entries.game.write_key(State(&key.clone()), &mut key);
        }
        key.push(kind);
        self.memory.grow((BYTES_PER_ENTRY + 2 * size_of_val(&key[..])) as u64)?;
        let earlier = self.entries.by_key.insert(key.into(), (Entry { length, choice }, false));
        require(earlier.is_none(), || msg!("proof-bad-line"))
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        let is_listed = self.entries.meet(start, goal, None);
        while let Some((key, entry)) = self.entries.unchecked.pop() {
            self.entries.game.budget().check()?;
            self.check(&key, entry)?;
        }
        Ok(is_listed)
    }
}
