//! What a table holds for a row of positions: a bit for each, or an exact length.
//!
//! As in the other dense tables, a cell says what a move into its position is worth.

use std::ops::Range;

use super::super::cell::Cell;
use super::super::table::fixed_value;
use super::cones::Cone;
use crate::game::{Outcome, Side};
use crate::lang::compiled::status::PositionStatus;
use crate::values::verdict::{Bounds, Verdict};

/// A row while it is being settled. Each field has an entry for each player, or one for both.
pub(super) struct Unsettled<'a, Word> {
    /// The best of the player's moves to other rows.
    pub best: &'a mut [Vec<Word>],
    /// The player has no move from the positions before this one.
    pub first_with_move: &'a [usize],
    /// The stretches from which play does not go on.
    pub fixed: &'a [(Range<usize>, PositionStatus)],
}

pub(super) trait Rows: Send {
    type Word: Copy + Send;
    const NO_MOVE: Self::Word;
    const CELLS_PER_WORD: usize;

    /// For rows of this length, each player's cones along a row, and his outcome when he is stuck.
    fn new(length: usize, along_row: Vec<Vec<Cone>>, stuck: [Outcome; 2]) -> Self;

    /// Makes each cell at least as good as the one `shift` places before it in `from`.
    fn merge(into: &mut [Self::Word], from: &[Self::Word], shift: usize);

    /// Writes the row's cells for moves by each player.
    fn settle(&mut self, row: Unsettled<Self::Word>, cells: &mut [&mut [Self::Word]]);

    /// For the player to move at this place.
    fn verdict(cells: &[Self::Word], place: usize) -> Verdict;
}

fn along(takes: &[i64]) -> usize {
    takes[takes.len() - 1] as usize
}

/// A bit is set where a move wins. Nothing may be a draw, and every position must be legal.
pub(super) struct Bits {
    /// For each player, the takes along a row.
    takes: Vec<Vec<u64>>,
    stuck: [Outcome; 2],
    /// Where a move ends the game.
    ends: Vec<u64>,
}

fn set_bits(words: &mut [u64], places: Range<usize>) {
    for place in places {
        words[place / 64] |= 1 << (place % 64);
    }
}

impl Rows for Bits {
    type Word = u64;
    const NO_MOVE: u64 = 0;
    const CELLS_PER_WORD: usize = 64;

    fn new(length: usize, along_row: Vec<Vec<Cone>>, stuck: [Outcome; 2]) -> Self {
        let takes_of = |cones: &Vec<Cone>| {
            let mut all = vec![0; length.div_ceil(64)];
            for cone in cones {
                let mut takes = vec![0; all.len()];
                takes[0] = 1;
                cone.directions.iter().for_each(|step| spread::<Self>(&mut takes, along(step), &mut Vec::new()));
                Self::merge(&mut all, &takes, along(&cone.offset));
            }
            all
        };
        Self { takes: along_row.iter().map(takes_of).collect(), stuck, ends: vec![0; length.div_ceil(64)] }
    }

    #[inline]
    fn merge(into: &mut [u64], from: &[u64], shift: usize) {
        let (Some(into @ [_, ..]), bits) = (into.get_mut(shift / 64..), shift % 64) else { return };
        if bits == 0 {
            return into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
        }
        into[0] |= from[0] << bits;
        for ((into, high), low) in into[1..].iter_mut().zip(&from[1..]).zip(from) {
            *into |= high << bits | low >> (64 - bits);
        }
    }

    /// Only the lost positions do any work: each marks those from which it can be reached.
    fn settle(&mut self, row: Unsettled<u64>, cells: &mut [&mut [u64]]) {
        let last = cells.len() - 1;
        self.ends.fill(0);
        for (player, side) in Side::BOTH.into_iter().enumerate().take(cells.len()) {
            if self.stuck[player] == Outcome::Win {
                set_bits(&mut row.best[player], 0..row.first_with_move[player]);
            }
            for (places, status) in row.fixed {
                set_bits(&mut self.ends, places.clone());
                if matches!(status, PositionStatus::Ended(result) if result.for_mover(side) == Outcome::Win) {
                    set_bits(cells[player], places.clone());
                }
            }
        }
        for (word, ends) in self.ends.iter().enumerate() {
            let mut ahead = u64::MAX;
            loop {
                let wins = |player: usize, best: &[Vec<u64>]| !best[last - player][word] & !ends | cells[player][word];
                let targets = [wins(0, row.best), wins(last, row.best)];
                let bit @ 0..64 = ((targets[0] | targets[1]) & ahead).trailing_zeros() as usize else { break };
                for player in (0..=last).filter(|&player| targets[player] >> bit & 1 == 1) {
                    cells[player][word] |= 1 << bit;
                    Self::merge(&mut row.best[player], &self.takes[player], word * 64 + bit);
                }
                ahead = u64::MAX << bit << 1;
            }
        }
    }

    #[inline]
    fn verdict(cells: &[u64], place: usize) -> Verdict {
        Verdict::of_outcome(if cells[place / 64] >> (place % 64) & 1 == 1 { Outcome::Loss } else { Outcome::Win })
    }
}

/// Makes each cell as good as all those any number of `step`s before it.
pub(super) fn spread<R: Rows>(row: &mut [R::Word], mut step: usize, scratch: &mut Vec<R::Word>) {
    while step < row.len() * R::CELLS_PER_WORD {
        row.clone_into(scratch);
        R::merge(row, scratch, step);
        step *= 2;
    }
}

pub(super) struct Lengths {
    /// Each player's cones along a row, each with the best cell in it from each position.
    cones: Vec<Vec<(Cone, Vec<i32>)>>,
    leaves_stuck: [i32; 2],
}

impl Rows for Lengths {
    type Word = i32;
    const NO_MOVE: i32 = i32::ILLEGAL;
    const CELLS_PER_WORD: usize = 1;

    fn new(length: usize, along_row: Vec<Vec<Cone>>, stuck: [Outcome; 2]) -> Self {
        let with_room = |cones: Vec<Cone>| cones.into_iter().map(|cone| (cone, vec![Self::NO_MOVE; length])).collect();
        Self {
            cones: along_row.into_iter().map(with_room).collect(),
            leaves_stuck: stuck.map(|outcome| Cell::new(outcome.reversed(), 1)),
        }
    }

    #[inline]
    fn merge(into: &mut [i32], from: &[i32], shift: usize) {
        into.iter_mut().skip(shift).zip(from).for_each(|(into, from)| *into = (*into).max(*from));
    }

    fn settle(&mut self, row: Unsettled<i32>, cells: &mut [&mut [i32]]) {
        let (last, mut fixed) = (cells.len() - 1, row.fixed.iter().peekable());
        for place in 0..cells[0].len() {
            fixed.next_if(|(places, _)| places.end == place);
            let status = fixed
                .peek()
                .filter(|(places, _)| places.contains(&place))
                .map_or(PositionStatus::Live, |fixed| fixed.1);
            let before = |within: &[i32], takes: &[i64]| {
                place.checked_sub(along(takes)).map_or(Self::NO_MOVE, |place| within[place])
            };
            for player in 0..=last {
                let along_row = self.cones[player].iter().map(|(cone, within)| before(within, &cone.offset));
                let best = along_row.fold(row.best[player][place], i32::max);
                let move_value = fixed_value(status, Side::BOTH[last - player]);
                cells[last - player][place] = move_value.unwrap_or(best.before_or(self.leaves_stuck[player]));
            }
            for (cones, cells) in self.cones.iter_mut().zip(&*cells) {
                for (cone, within) in cones {
                    within[place] =
                        cone.directions.iter().map(|step| before(within, step)).fold(cells[place], i32::max);
                }
            }
        }
    }

    #[inline]
    fn verdict(cells: &[i32], place: usize) -> Verdict {
        let is_known = cells[place] != Self::NO_MOVE;
        if is_known { Verdict::of_bounds(Bounds::exact(cells[place].score())) } else { Verdict::UNKNOWN }
    }
}
