//! How a value of any type is held in one 64-bit cell. Equal values of a type have equal cells.
//!
//! | type | cell |
//! | --- | --- |
//! | number, condition | itself |
//! | list, tuple, bag, word | the sequence of its members' cells, or its letters' codes: [`packing`], else [`interner`] |
//! | set | a mask over a [`Universe`], else its interned members |
//! | grid | its number of columns and its letters, row by row |
//!
//! A negative cell is the complement of an interned sequence's number. Every empty collection is 0.
//! Cells mean nothing without their store, so they are never written to a file.

mod convert;
mod interner;
mod packing;
pub(crate) mod seeds;
mod universe;

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use interner::Interner;
use packing::{Packed, pack};
pub(crate) use packing::{packed_slice, with_member};
pub(crate) use universe::{Universe, bits};

use super::types::Type;

/// The most members or letters that one value may have.
pub(crate) const MAX_MEMBERS: usize = 10_000_000;

/// 2^64 over the golden ratio. The high bits of a product with it are a good hash.
pub(crate) const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

const COLUMN_BITS: u32 = 4;

/// Gives cells their meaning. It only grows, and all the games and threads of one `Rules` share it.
pub(crate) struct Store {
    /// The letters that the rules name, in ascending order. Their places are their codes, which are short to pack.
    alphabet: Vec<char>,
    universes: Vec<Arc<Universe>>,
    interner: Interner,
}

/// The members of a list, tuple, bag or word.
#[derive(Clone, Copy)]
pub(crate) enum Sequence<'a> {
    Packed(Packed),
    Stored(&'a [i64]),
}

impl Sequence<'_> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Packed(packed) => packed.len(),
            Self::Stored(members) => members.len(),
        }
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<i64> {
        match self {
            Self::Packed(packed) => packed.get(index),
            Self::Stored(members) => members.get(index).copied(),
        }
    }

    #[inline]
    pub fn append_to(self, members: &mut Vec<i64>) {
        match self {
            Self::Packed(packed) => packed.for_each(|member| members.push(member)),
            Self::Stored(stored) => members.extend_from_slice(stored),
        }
    }
}

impl Iterator for Sequence<'_> {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        match self {
            Self::Packed(packed) => packed.next(),
            Self::Stored(members) => members.split_off_first().copied(),
        }
    }
}

/// A packed grid with one letter changed, as far as [`with_member`] can do that.
#[inline]
pub(crate) fn with_letter(grid: i64, row: usize, column: usize, letter: i64) -> Option<i64> {
    let columns = usize::try_from(grid).ok()? % (1 << COLUMN_BITS);
    let place = row.checked_mul(columns)?.checked_add(column).filter(|_| column < columns)?;
    Some(with_member(grid >> COLUMN_BITS, place, letter)? << COLUMN_BITS | columns as i64)
}

impl Store {
    /// The memory that interned values take.
    pub fn bytes(&self) -> u64 {
        self.interner.bytes()
    }

    #[inline]
    pub fn sequence(&self, cell: i64) -> Sequence<'_> {
        if cell < 0 { Sequence::Stored(self.stored(cell)) } else { Sequence::Packed(Packed::new(cell)) }
    }

    #[inline]
    pub fn sequence_cell(&self, members: &[i64]) -> i64 {
        pack(members).unwrap_or_else(|| self.stored_cell(members))
    }

    /// The members behind a negative cell.
    #[inline]
    pub fn stored(&self, cell: i64) -> &[i64] {
        self.interner.get(!cell as usize)
    }

    fn stored_cell(&self, members: &[i64]) -> i64 {
        !(self.interner.intern(members) as i64)
    }

    /// A part of the sequence behind a negative cell, which is not copied.
    pub fn slice_cell(&self, cell: i64, range: Range<usize>) -> i64 {
        pack(&self.stored(cell)[range.clone()])
            .unwrap_or_else(|| !(self.interner.intern_slice(!cell as usize, range) as i64))
    }

    pub fn letter_code(&self, letter: char) -> i64 {
        self.alphabet.binary_search(&letter).unwrap_or(self.alphabet.len() + letter as usize) as i64
    }

    pub fn letter(&self, code: i64) -> char {
        let other = || char::from_u32((code as usize - self.alphabet.len()) as u32).unwrap_or_default();
        self.alphabet.get(code as usize).copied().unwrap_or_else(other)
    }

    pub fn text(&self, codes: impl Iterator<Item = i64>) -> String {
        codes.map(|code| self.letter(code)).collect()
    }

    /// A grid's number of columns, which is at least 1, and its letters.
    #[inline]
    pub fn grid(&self, cell: i64) -> (usize, Sequence<'_>) {
        if cell >= 0 {
            return ((cell as usize % (1 << COLUMN_BITS)).max(1), Sequence::Packed(Packed::new(cell >> COLUMN_BITS)));
        }
        let (&columns, letters) = self.stored(cell).split_last().unwrap_or((&1, &[]));
        (columns as usize, Sequence::Stored(letters))
    }

    /// Takes the letters from `first` on off the stack.
    pub fn grid_cell(&self, columns: usize, stack: &mut Vec<i64>, first: usize) -> i64 {
        let cell = match pack(&stack[first..]) {
            Some(0) => 0,
            Some(letters) if letters.leading_zeros() > COLUMN_BITS && columns >> COLUMN_BITS == 0 => {
                letters << COLUMN_BITS | columns as i64
            }
            _ => {
                stack.push(columns as i64);
                self.stored_cell(&stack[first..])
            }
        };
        stack.truncate(first);
        cell
    }

    /// How sets of such members are held.
    pub fn universe(&self, member_type: &Type) -> Arc<Universe> {
        let found = self.universes.iter().find(|universe| universe.member_type == *member_type);
        found.cloned().unwrap_or_else(|| Arc::new(Universe::new(member_type.clone(), Vec::new())))
    }

    /// Appends a set's members in ascending order.
    #[inline]
    pub fn append_set(&self, universe: &Universe, cell: i64, members: &mut Vec<i64>) {
        match cell {
            0.. => universe.members_of(cell).for_each(|member| members.push(member)),
            _ => members.extend_from_slice(self.stored(cell)),
        }
    }

    /// Takes the members from `first` on off the stack. They may be in any order, and repeat.
    #[inline]
    pub fn set_cell(&self, universe: &Universe, stack: &mut Vec<i64>, first: usize) -> i64 {
        let cell = universe.mask(&stack[first..]).unwrap_or_else(|| {
            self.sort(&universe.member_type, &mut stack[first..]);
            let mut end = first + 1;
            for at in first + 1..stack.len() {
                stack[end] = stack[at];
                end += usize::from(stack[end] != stack[end - 1]);
            }
            self.stored_cell(&stack[first..end])
        });
        stack.truncate(first);
        cell
    }

    /// The cell of some of a set's members, in their order.
    #[inline]
    pub fn subset_cell(&self, universe: &Universe, members: &[i64]) -> i64 {
        universe.mask(members).unwrap_or_else(|| self.stored_cell(members))
    }

    pub fn set_contains(&self, universe: &Universe, cell: i64, member: i64) -> bool {
        match cell {
            0.. => cell & universe.bit(member) != 0,
            _ => self.stored(cell).binary_search_by(|&each| self.order(&universe.member_type, each, member)).is_ok(),
        }
    }

    #[inline]
    pub fn sort(&self, member_type: &Type, members: &mut [i64]) {
        match member_type {
            Type::Number => members.sort_unstable(),
            // These are mostly two sorted runs, which a stable sort merges.
            _ => members.sort_by(|&a, &b| self.order(member_type, a, b)),
        }
    }

    /// Dictionary order, which is also the order of `Value`s.
    #[inline]
    pub fn order(&self, of: &Type, a: i64, b: i64) -> Ordering {
        match of {
            Type::Number | Type::Condition | Type::Unknown => a.cmp(&b),
            _ if a == b => Ordering::Equal,
            _ => self.order_of_collections(of, a, b),
        }
    }

    fn order_of_collections(&self, of: &Type, a: i64, b: i64) -> Ordering {
        match of {
            Type::Grid | Type::Set(_) => self.value(of, a.into()).cmp(&self.value(of, b.into())),
            _ => {
                let (a, b) = (self.sequence(a), self.sequence(b));
                match a.zip(b).enumerate().find(|(_, (a, b))| a != b) {
                    Some((_, (a, b))) if *of == Type::Word => self.letter(a).cmp(&self.letter(b)),
                    Some((place, (a, b))) => self.order(of.member_at(place), a, b),
                    None => a.len().cmp(&b.len()),
                }
            }
        }
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Store").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}
