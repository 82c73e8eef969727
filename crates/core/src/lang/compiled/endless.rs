//! Positions from which play surely never ends, because the heaps only grow and every ending lies behind them.

use smallvec::SmallVec;

use super::CompiledRules;
use super::affine::AffineMap;
use super::status::PositionStatus;
use crate::game::Side;
use crate::lang::eval::interval::{Interval, first_where};

const MAX_HEAPS: usize = 8;
/// Larger than any target that play could reach.
const FAR: i128 = 1 << 62;

/// A game whose moves can jump over its last target and never come back: none makes a heap smaller.
#[derive(Clone)]
pub(crate) struct EndlessPlay {
    game: CompiledRules,
    heap_count: usize,
    /// Each player can move from any position whose heaps are all at least this.
    least_movable: i128,
    /// The greatest size of the first heap at which the game can still end.
    pub last_target: i128,
}

impl EndlessPlay {
    pub fn new(game: &CompiledRules, heap_count: usize) -> Option<Self> {
        if game.endings.is_empty() || !game.has_only_heaps() || !game.is_unbounded(heap_count) {
            return None;
        }
        let (mut can_jump, mut least_movable) = (false, 0);
        for side in Side::BOTH {
            let moves = game.affine_moves(side, heap_count)?;
            let mut maps = moves.iter().flatten();
            maps.all(|map| map.factor >= map.divisor && map.offset >= 0).then_some(())?;
            // Such a map that enlarges one size enlarges every greater one.
            let enlarged = [0, 1].into_iter().find(|&size| moves.iter().flatten().any(|map| map.of(size) > size))?;
            least_movable = least_movable.max(enlarged);
            let gain = |maps: &Vec<AffineMap>| maps.iter().map(|map| map.of(2) - 2).sum::<i128>();
            can_jump |= moves.len() > 1 && moves.iter().any(|maps| gain(maps) > 1);
        }
        let least = game.numbers.bounds.low.max(0);
        let is_beyond = |size| game.is_live_from((0..heap_count).map(|place| if place == 0 { size } else { least }));
        let is_live_below = game.standing(&vec![Interval::point(least); heap_count]) == Some(PositionStatus::Live);
        let last_target =
            (can_jump && is_live_below && is_beyond(FAR)).then(|| first_where(least..FAR, is_beyond) - 1)?;
        (last_target > heap_count as i128).then(|| Self { game: game.clone(), heap_count, least_movable, last_target })
    }

    /// Whether play goes on for ever from these heaps.
    pub fn holds_from(&self, heaps: &[i128]) -> bool {
        heaps.len() == self.heap_count
            && heaps.iter().all(|&heap| heap >= self.least_movable)
            && self.game.is_live_from(heaps.iter().copied())
    }
}

impl CompiledRules {
    /// Whether nothing in the rules stops play among very large heaps.
    pub fn is_unbounded(&self, heap_count: usize) -> bool {
        (1..=MAX_HEAPS).contains(&heap_count)
            && self.rules().has_integer_positions()
            && self.is_live_from(std::iter::repeat_n(FAR, heap_count))
    }

    fn is_live_from(&self, least: impl Iterator<Item = i128>) -> bool {
        let heaps: SmallVec<[Interval; MAX_HEAPS]> = least.map(|heap| Interval::new(heap, i128::MAX)).collect();
        self.standing(&heaps) == Some(PositionStatus::Live)
    }
}
