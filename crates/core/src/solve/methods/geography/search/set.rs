//! Sets of a component's vertices, in `W` machine words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set<const W: usize>(pub [u64; W]);

impl<const W: usize> Set<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const CAPACITY: usize = 64 * W;

    #[inline(always)]
    pub fn has(&self, vertex: usize) -> bool {
        self.0[vertex / 64 % W] >> (vertex % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, vertex: usize) {
        self.insert_if(true, vertex);
    }

    #[inline(always)]
    pub fn insert_if(&mut self, condition: bool, vertex: usize) {
        self.0[vertex / 64 % W] |= u64::from(condition) << (vertex % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, vertex: usize) {
        self.0[vertex / 64 % W] &= !(1 << (vertex % 64));
    }

    #[inline(always)]
    pub fn without(mut self, vertex: usize) -> Self {
        self.remove(vertex);
        self
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let word = self.0[index];
        self.0[index] = word & (word - 1);
        Some(64 * index + word.trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn iter(self) -> Members<W> {
        Members { words: self.0, index: 0 }
    }
}

pub(super) struct Members<const W: usize> {
    words: [u64; W],
    index: usize,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.words[self.index % W] == 0 {
            if self.index + 1 >= W {
                return None;
            }
            self.index += 1;
        }
        let word = self.words[self.index % W];
        self.words[self.index % W] = word & (word - 1);
        Some(64 * (self.index % W) + word.trailing_zeros() as usize)
    }
}

impl<const W: usize> FromIterator<u32> for Set<W> {
    fn from_iter<Members: IntoIterator<Item = u32>>(vertices: Members) -> Self {
        let mut set = Self::EMPTY;
        vertices.into_iter().for_each(|vertex| set.insert(vertex as usize));
        set
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const W: usize> BitOr for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const W: usize> BitOrAssign for Set<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] & !other.0[index]))
    }
}

/// A value for each vertex that a [`Set`] can hold, with no bounds to check.
#[derive(Clone, Copy)]
pub(super) struct ByVertex<T, const W: usize>(pub [[T; 64]; W]);

impl<T: Copy, const W: usize> ByVertex<T, W> {
    pub fn filled(value: T) -> Self {
        Self([[value; 64]; W])
    }

    /// Never on the stack, which it could overflow.
    pub fn boxed(value: T) -> BoxedByVertex<T, W> {
        let rows = vec![[value; 64]; W].into_boxed_slice();
        BoxedByVertex(rows.try_into().unwrap_or_else(|_| unreachable!("there are W rows")))
    }
}

/// A [`ByVertex`] on the heap.
#[derive(Clone)]
pub(super) struct BoxedByVertex<T, const W: usize>(Box<[[T; 64]; W]>);

macro_rules! index_by_vertex {
    ($($name:ident),*) => {$(
        impl<T, const W: usize> std::ops::Index<usize> for $name<T, W> {
            type Output = T;

            #[inline(always)]
            fn index(&self, vertex: usize) -> &T {
                &self.0[vertex / 64 % W][vertex % 64]
            }
        }

        impl<T, const W: usize> std::ops::IndexMut<usize> for $name<T, W> {
            #[inline(always)]
            fn index_mut(&mut self, vertex: usize) -> &mut T {
                &mut self.0[vertex / 64 % W][vertex % 64]
            }
        }
    )*};
}

index_by_vertex!(ByVertex, BoxedByVertex);
