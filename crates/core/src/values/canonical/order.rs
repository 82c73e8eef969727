//! Comparing forms.

use std::cmp::Ordering;
use std::fmt;

use num_traits::ToPrimitive;

use super::{Calculator, Form, Forms, LEFT, Number, RIGHT};
use crate::game::Side;
use crate::limits::Stop;
use crate::recursion::Depth;

/// Who wins a game, whoever begins. It displays as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutcomeClass {
    /// Left wins.
    Left,
    /// Right wins.
    Right,
    /// The player who begins wins.
    Next,
    /// The player who begins loses.
    Previous,
}

impl OutcomeClass {
    pub(crate) fn of(order_to_zero: Option<Ordering>) -> Self {
        match order_to_zero {
            Some(Ordering::Greater) => Self::Left,
            Some(Ordering::Less) => Self::Right,
            Some(Ordering::Equal) => Self::Previous,
            None => Self::Next,
        }
    }

    pub(crate) fn is_won_by(self, mover: Side) -> bool {
        matches!((self, mover), (Self::Next, _) | (Self::Left, Side::First) | (Self::Right, Side::Second))
    }
}

impl fmt::Display for OutcomeClass {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["L", "R", "N", "P"][*self as usize])
    }
}

impl Forms {
    /// The stop that the player on `side` gets by moving to the best of these options.
    pub(super) fn best_stop(&self, options: &[Form], side: usize) -> Option<Number> {
        let stops = options.iter().map(|&option| self.node(option).stops[1 - side]);
        let order = |a: &Number, b: &Number| self.numbers.compare(*a, *b);
        if side == LEFT { stops.max_by(order) } else { stops.min_by(order) }
    }

    /// Whether a game with the stops `g` is at most one with the stops `h`, if the stops decide it.
    #[inline]
    pub(super) fn at_most_by_stops(&self, g: [Number; 2], h: [Number; 2]) -> Option<bool> {
        if self.numbers.compare(g[LEFT], h[LEFT]).is_gt() || self.numbers.compare(g[RIGHT], h[RIGHT]).is_gt() {
            return Some(false);
        }
        self.numbers.compare(g[LEFT], h[RIGHT]).is_lt().then_some(true)
    }

    #[inline]
    fn at_most_at_once(&self, g: Form, h: Form) -> Option<bool> {
        let (g, h) = (self.node(g), self.node(h));
        self.at_most_by_stops(g.stops, h.stops).or_else(|| {
            let (g, h) = (g.simple?, h.simple?);
            Some(match i64::from(h.ups) - i64::from(g.ups) {
                ..0 => false,
                0 => g.nimber == h.nimber,
                1 => g.nimber ^ h.nimber != 1,
                2.. => true,
            })
        })
    }
}

impl Calculator {
    pub fn at_most(&mut self, g: Form, h: Form) -> Result<bool, Stop> {
        self.at_most_from(g, h, Depth::default())
    }

    #[inline]
    pub(super) fn at_most_from(&mut self, g: Form, h: Form, depth: Depth) -> Result<bool, Stop> {
        if g == h {
            return Ok(true);
        }
        if let Some(known) = self.forms.at_most_at_once(g, h).or_else(|| self.comparisons.get(&[g, h]).copied()) {
            return Ok(known);
        }
        self.step()?;
        let at_most = depth.descend(|depth| self.at_most_by_options(g, h, depth))?;
        self.comparisons.insert([g, h], at_most);
        Ok(at_most)
    }

    /// Left must have no winning move in g - h. By the number avoidance theorem she need not try one in a number.
    fn at_most_by_options(&mut self, g: Form, h: Form, depth: Depth) -> Result<bool, Stop> {
        if self.forms.as_number(g).is_none() {
            for option in self.options_at(g, LEFT)? {
                if self.at_most_from(h, option, depth)? {
                    return Ok(false);
                }
            }
        }
        if self.forms.as_number(h).is_none() {
            for option in self.options_at(h, RIGHT)? {
                if self.at_most_from(option, g, depth)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether the player on `side` likes `g` at least as much as `h`.
    #[inline]
    pub(super) fn as_good_for(&mut self, side: usize, g: Form, h: Form, depth: Depth) -> Result<bool, Stop> {
        if side == LEFT { self.at_most_from(h, g, depth) } else { self.at_most_from(g, h, depth) }
    }

    /// `None` if the two are confused with each other.
    pub fn compare(&mut self, g: Form, h: Form) -> Result<Option<Ordering>, Stop> {
        Ok(match () {
            () if g == h => Some(Ordering::Equal),
            () if self.at_most(g, h)? => Some(Ordering::Less),
            () => self.at_most(h, g)?.then_some(Ordering::Greater),
        })
    }

    pub fn outcome(&mut self, form: Form) -> Result<OutcomeClass, Stop> {
        self.compare(form, Form::ZERO).map(OutcomeClass::of)
    }

    /// The most spare moves that the form is sure to be worth to `player`: for Left, the greatest integer at most it.
    pub fn spare_moves(&mut self, form: Form, player: Side) -> Result<i64, Stop> {
        let (side, sign) = (player as usize, if player == Side::First { 1 } else { -1 });
        let stop = self.forms.numbers.exact(self.forms.node(form).stops[1 - side]);
        let moves = (stop * num_bigint::BigInt::from(sign)).floor().to_i32().ok_or(Stop::Memory)?.into();
        let integer = self.integer(sign * moves);
        Ok(if self.as_good_for(side, form, integer, Depth::default())? { moves } else { moves - 1 })
    }
}
