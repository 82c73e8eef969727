//! The members that sets of one type hold as the bits of a mask.

use crate::lang::store::MIXER;
use crate::lang::types::Type;

/// The bits of a cell, but for its sign.
pub(crate) const UNIVERSE_SIZE: usize = 63;

const TABLE_SIZE: usize = 256;

/// A set whose members are all here is their mask. Any other is a stored sequence of its members in ascending order.
pub(crate) struct Universe {
    pub member_type: Type,
    /// In ascending order, so that a mask's bits are too.
    members: Vec<i64>,
    /// Open addressing: a member and its bit, which is 0 in a free place.
    table: Box<[(i64, i64); TABLE_SIZE]>,
}

#[inline]
fn home(member: i64) -> usize {
    ((member as u64).wrapping_mul(MIXER) >> 56) as usize
}

impl Universe {
    pub(super) fn new(member_type: Type, members: Vec<i64>) -> Self {
        let mut table = Box::new([(0, 0); TABLE_SIZE]);
        for (index, &member) in members.iter().enumerate() {
            let mut place = home(member);
            while table[place].1 != 0 {
                place = (place + 1) % TABLE_SIZE;
            }
            table[place] = (member, 1 << index);
        }
        Self { member_type, members, table }
    }

    pub fn members(&self) -> &[i64] {
        &self.members
    }

    /// The mask of this one member, or 0 if it has none.
    #[inline]
    pub fn bit(&self, member: i64) -> i64 {
        let mut place = home(member);
        loop {
            match self.table[place] {
                (found, bit) if found == member || bit == 0 => return bit,
                _ => place = (place + 1) % TABLE_SIZE,
            }
        }
    }

    #[inline]
    pub fn mask(&self, members: &[i64]) -> Option<i64> {
        members.iter().try_fold(0, |mask, &member| Some(self.bit(member)).filter(|&bit| bit != 0).map(|bit| mask | bit))
    }

    #[inline]
    pub fn members_of(&self, mask: i64) -> impl Iterator<Item = i64> {
        bits(mask).map(|index| self.members[index])
    }
}

/// The places of the set bits, from the lowest.
#[inline]
pub(crate) fn bits(mut mask: i64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}
