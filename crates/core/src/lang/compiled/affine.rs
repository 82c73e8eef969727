//! Moves of the form `(a*heap + b) // d` with no condition on the position, which deserve their own loops.

use super::CompiledRules;
use crate::game::Side;
use crate::lang::linear::{Linear, Predicate, Reader};

/// Keeps all arithmetic with a map well within 128 bits.
const MAX_COEFFICIENT: i128 = 1 << 40;

/// `(factor * heap + offset) // divisor`, with a positive factor and divisor, so that it never decreases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AffineMap {
    pub factor: i128,
    pub offset: i128,
    pub divisor: i128,
}

impl AffineMap {
    pub const IDENTITY: Self = Self { factor: 1, offset: 0, divisor: 1 };

    #[inline]
    pub fn of(self, heap: i128) -> i128 {
        let scaled = self.factor * heap + self.offset;
        if self.divisor == 1 { scaled } else { scaled.div_euclid(self.divisor) }
    }

    /// The least heap that is taken to `value` or beyond.
    pub fn least_reaching(self, value: i128) -> i128 {
        let scaled = value * self.divisor - self.offset;
        if self.factor == 1 { scaled } else { (scaled + self.factor - 1).div_euclid(self.factor) }
    }
}

impl CompiledRules {
    /// All of a player's moves, each as a map for every heap, if they have that form.
    pub fn affine_moves(&self, player: Side, heap_count: usize) -> Option<Vec<Vec<AffineMap>>> {
        let (mut reader, mut moves) =
            (Reader::new(self, (0..heap_count).map(Linear::var).collect(), Vec::new()), Vec::new());
        for written in self.moves.iter().filter(|written| written.player != Some(player.opponent())) {
            for case in reader.moves(written, &|_| false)? {
                if case.guard != Predicate::TRUE || case.passes {
                    return None;
                }
                let map = |(heap, value): (usize, &Linear)| {
                    let (Linear { terms, constant: offset }, divisor) = reader.as_quotient(value)?;
                    let [(read, factor @ 1..)] = terms[..] else { return None };
                    let is_small = offset.abs().max(divisor) <= MAX_COEFFICIENT;
                    (read == heap && is_small).then_some(AffineMap { factor, offset, divisor })
                };
                moves.push(case.heaps.iter().enumerate().map(map).collect::<Option<_>>()?);
            }
        }
        reader.faults.is_empty().then_some(moves)
    }
}
