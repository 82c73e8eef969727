//! A hash table of plain positions. Each lies whole beside its result, so that a look-up reads one cache line.

use crate::game::{Outcome, Side};
use crate::lang::compiled::plain::Cells;
use crate::lang::store::MIXER;
use crate::limits::{Budget, Reservation, Stop};

const FIRST_CAPACITY: usize = 1 << 8;

/// The outcome for the player to move, and a length within which the winner can force it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Solved {
    pub outcome: Outcome,
    pub plies: u32,
}

pub(super) struct MemoTable {
    /// Open addressing. An entry is a tag and the position's cells. The tag is 0 in a free entry, and otherwise
    /// has, from the lowest bit: the player to move, the outcome plus 1 in two bits, and the length.
    entries: Vec<i64>,
    width: usize,
    /// The capacity is 2 to the power of 64 less this.
    shift: u32,
    len: usize,
    memory: Reservation,
}

impl MemoTable {
    pub fn new(width: usize, budget: &Budget) -> Self {
        let (entries, shift) = (vec![0; FIRST_CAPACITY * (width + 1)], u64::BITS - FIRST_CAPACITY.ilog2());
        Self { entries, width, shift, len: 0, memory: budget.empty_reservation() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Where the position's entry begins, or the free one that it would take.
    #[inline(always)]
    fn place(&self, cells: &[i64], mover: i64) -> usize {
        let mix = |hash: u64, &cell: &i64| (hash.rotate_left(32) ^ cell as u64).wrapping_mul(MIXER);
        let hash = cells.iter().fold(mover as u64, mix);
        let mut place = (mix(hash, &((hash >> 29) as i64)) >> self.shift) as usize * (cells.len() + 1);
        loop {
            let (tag, own) = (self.entries[place], &self.entries[place + 1..][..cells.len()]);
            if tag == 0 || own.iter().zip(cells).fold(tag & 1 ^ mover, |differs, (a, b)| differs | a ^ b) == 0 {
                return place;
            }
            place += cells.len() + 1;
            place = if place == self.entries.len() { 0 } else { place };
        }
    }

    #[inline(always)]
    fn place_of(&self, cells: &Cells, mover: Side) -> usize {
        // The commonest widths get loops of their own, which the compiler unrolls.
        match self.width {
            1 => self.place(&cells[..1], mover as i64),
            2 => self.place(&cells[..2], mover as i64),
            width => self.place(&cells[..width], mover as i64),
        }
    }

    #[inline(always)]
    pub fn get(&self, cells: &Cells, mover: Side) -> Option<Solved> {
        let tag = self.entries[self.place_of(cells, mover)];
        let outcome = [None, Some(Outcome::Loss), Some(Outcome::Draw), Some(Outcome::Win)][(tag >> 1 & 3) as usize]?;
        Some(Solved { outcome, plies: (tag >> 3) as u32 })
    }

    #[inline]
    pub fn insert(&mut self, cells: &Cells, mover: Side, solved: Solved) -> Result<(), Stop> {
        if self.len as u64 >= 5 << (u64::BITS - self.shift - 3) {
            self.grow()?;
        }
        let place = self.place_of(cells, mover);
        self.entries[place] = i64::from(solved.plies) << 3 | (solved.outcome as i64 + 1) << 1 | mover as i64;
        self.entries[place + 1..].iter_mut().zip(cells).take(self.width).for_each(|(own, &cell)| *own = cell);
        self.len += 1;
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let (bytes, mut larger) = (size_of_val(&self.entries[..]) as u64, Vec::new());
        self.memory.resize(3 * bytes)?;
        larger.try_reserve_exact(2 * self.entries.len()).map_err(|_| Stop::Memory)?;
        larger.resize(2 * self.entries.len(), 0);
        let old = std::mem::replace(&mut self.entries, larger);
        self.shift -= 1;
        for entry in old.chunks_exact(self.width + 1).filter(|entry| entry[0] != 0) {
            let place = self.place(&entry[1..], entry[0] & 1);
            self.entries[place..].iter_mut().zip(entry).for_each(|(own, &cell)| *own = cell);
        }
        self.memory.resize(2 * bytes)
    }
}
