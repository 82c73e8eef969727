//! What the rules say of a whole box of positions at once. Only for games whose positions are heaps alone.

use super::CompiledRules;
use crate::game::EndingResult;
use crate::lang::eval::interval::{Interval, Ranges};
use crate::lang::expr::Expr;

/// What a move into a position does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PositionStatus {
    Illegal,
    Ended(EndingResult),
    Live,
}

fn truth(condition: &Expr, heaps: &[Interval]) -> Option<bool> {
    Ranges { heaps, touched: 0, memory: &[], slots: &[], varying: None }.of(condition)?.truth()
}

impl CompiledRules {
    /// The standing of all these positions, if it is surely the same.
    pub fn standing(&self, heaps: &[Interval]) -> Option<PositionStatus> {
        let bounds = self.numbers.bounds;
        if heaps.iter().any(|heap| heap.is_apart_from(bounds)) {
            return Some(PositionStatus::Illegal);
        }
        if !self.numbers.is_whole_range()
            || !heaps.iter().all(|heap| bounds.contains(heap.low) && bounds.contains(heap.high))
        {
            return None;
        }
        for condition in &self.allowed {
            if !truth(condition, heaps)? {
                return Some(PositionStatus::Illegal);
            }
        }
        for ending in &self.endings {
            if truth(&ending.condition, heaps)? {
                return Some(PositionStatus::Ended(ending.result));
            }
        }
        Some(PositionStatus::Live)
    }

    /// Whether play seems never to go on from any of these positions. A guide for sizing tables, which must check it.
    pub fn seems_beyond_play(&self, heaps: &[Interval]) -> bool {
        heaps.iter().any(|heap| heap.is_apart_from(self.numbers.bounds))
            || self.allowed.iter().any(|condition| truth(condition, heaps) == Some(false))
            || self.endings.iter().any(|ending| truth(&ending.condition, heaps) == Some(true))
    }
}
