//! A board as one bit mask for each letter. Cell `(row, column)` is bit `row * columns + column`.

use std::hash::Hash;

use num_traits::PrimInt;

/// A set of cells.
pub(super) trait Cells: PrimInt + Hash + Default + Send + Sync + 'static {
    const CAPACITY: usize = 8 * size_of::<Self>();

    #[inline]
    fn only(cell: usize) -> Self {
        Self::one() << cell
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_zero()
    }

    #[inline]
    fn first(self) -> usize {
        self.trailing_zeros() as usize
    }

    #[inline]
    fn last(self) -> usize {
        Self::CAPACITY - 1 - self.leading_zeros() as usize
    }

    #[inline]
    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = (!self.is_zero()).then(|| self.first())?;
            self = self & (self - Self::one());
            Some(first)
        })
    }

    /// The bytes from the lowest up.
    fn bytes(self) -> impl Iterator<Item = u8>;
}

impl Cells for u64 {
    #[inline]
    fn bytes(self) -> impl Iterator<Item = u8> {
        self.to_le_bytes().into_iter()
    }
}

impl Cells for u128 {
    #[inline]
    fn bytes(self) -> impl Iterator<Item = u8> {
        self.to_le_bytes().into_iter()
    }
}

impl<const WORDS: usize> Cells for bnum::BUint<WORDS> {
    fn bytes(self) -> impl Iterator<Item = u8> {
        <[u64; WORDS]>::from(self).into_iter().flat_map(u64::to_le_bytes)
    }
}

/// The cells of each of up to `N` letters. A cell that is in none of the sets is out of play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Board<C, const N: usize>(pub [C; N]);

impl<C: Cells, const N: usize> Default for Board<C, N> {
    fn default() -> Self {
        Self([C::zero(); N])
    }
}

impl<C: Cells, const N: usize> Hash for Board<C, N> {
    /// Arrays hash as bytes after their length, which is several times slower.
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|cells| cells.hash(state));
    }
}

impl<C: Cells, const N: usize> Board<C, N> {
    /// The cells in play.
    #[inline]
    pub fn cells(&self) -> C {
        self.0.iter().fold(C::zero(), |all, &cells| all | cells)
    }

    #[inline]
    pub fn size(&self) -> u32 {
        self.cells().count_ones()
    }

    #[inline]
    pub fn map(&self, change: impl Fn(C) -> C) -> Self {
        Self(std::array::from_fn(|letter| change(self.0[letter])))
    }

    /// Both boards, with the other one moved forwards by so many cells.
    #[inline]
    pub fn with(&self, other: &Self, offset: usize) -> Self {
        Self(std::array::from_fn(|letter| self.0[letter] | other.0[letter] << offset))
    }
}
