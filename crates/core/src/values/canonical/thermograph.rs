//! Thermographs, which give the mean and the temperature.

use hashbrown::HashMap;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::{Form, Forms, LEFT, RIGHT};
use crate::limits::{Budget, Stop};

/// A stop as a function of the cooling: corners `(temperature, stop)` from temperature 0 up, joined by straight lines.
/// Above the last corner it stays the same.
#[derive(Clone)]
pub(crate) struct Wall(pub Vec<(BigRational, BigRational)>);

#[derive(Clone)]
pub(crate) struct Thermograph {
    /// Left's and Right's. Both end where they meet.
    pub walls: [Wall; 2],
    pub mean: BigRational,
    /// For a number, minus one over its denominator.
    pub temperature: BigRational,
}

impl Wall {
    fn at(&self, temperature: &BigRational) -> BigRational {
        let above = self.0.partition_point(|(corner, _)| corner <= temperature);
        let (from, stop) = &self.0[above - 1];
        match self.0.get(above) {
            Some((to, next)) => stop + (next - stop) * (temperature - from) / (to - from),
            None => stop.clone(),
        }
    }

    fn temperatures_with(&self, other: &Self) -> Vec<BigRational> {
        let mut temperatures: Vec<_> = self.0.iter().chain(&other.0).map(|(corner, _)| corner.clone()).collect();
        temperatures.sort_unstable();
        temperatures.dedup();
        temperatures
    }

    /// At each temperature, the one that the player on `side` prefers.
    fn best(self, other: Self, side: usize) -> Self {
        let mut temperatures = self.temperatures_with(&other);
        let gap = |temperature: &BigRational| self.at(temperature) - other.at(temperature);
        let crossings: Vec<_> =
            temperatures.windows(2).filter_map(|pair| zero_between(&pair[0], &pair[1], gap)).collect();
        temperatures.extend(crossings);
        temperatures.sort_unstable();
        let better = if side == LEFT { Ord::max } else { Ord::min };
        Self::through(temperatures, |temperature| better(self.at(temperature), other.at(temperature)))
    }

    /// Leaves out the temperatures at which it has no corner.
    fn through(temperatures: Vec<BigRational>, stop_at: impl Fn(&BigRational) -> BigRational) -> Self {
        let mut corners: Vec<(BigRational, BigRational)> = Vec::new();
        for temperature in temperatures {
            let stop = stop_at(&temperature);
            if let [.., (t0, s0), (t1, s1)] = &corners[..]
                && (s1 - s0) * (&temperature - t1) == (&stop - s1) * (t1 - t0)
            {
                corners.pop();
            }
            corners.push((temperature, stop));
        }
        Self(corners)
    }
}

/// Where a function that is linear from `from` to `to` changes its sign between them.
fn zero_between(
    from: &BigRational,
    to: &BigRational,
    function: impl Fn(&BigRational) -> BigRational,
) -> Option<BigRational> {
    let (first, last) = (function(from), function(to));
    (&first * &last).is_negative().then(|| from + (to - from) * &first / (&first - last))
}

impl Thermograph {
    fn mast(mean: &BigRational, temperature: BigRational) -> Self {
        let wall = Wall(vec![(BigRational::zero(), mean.clone())]);
        Self { walls: [wall.clone(), wall], mean: mean.clone(), temperature }
    }

    /// From the best walls that Left and Right can move to, before they pay for the move.
    fn of_hot_game(left: &Wall, right: &Wall) -> Self {
        let gap = |cooling: &BigRational| left.at(cooling) - right.at(cooling) - cooling - cooling;
        let mut temperatures = left.temperatures_with(right);
        // Above the last corner the gap closes at the rate of 2.
        let last = &temperatures[temperatures.len() - 1];
        temperatures.push(last + gap(last).abs());
        let closed = temperatures.partition_point(|temperature| gap(temperature).is_positive());
        let (below, above) = (&temperatures[closed - 1], &temperatures[closed]);
        let temperature = zero_between(below, above, gap).unwrap_or_else(|| above.clone());
        temperatures.splice(closed.., [temperature.clone()]);
        let walls = [
            Wall::through(temperatures.clone(), |cooling| left.at(cooling) - cooling),
            Wall::through(temperatures, |cooling| right.at(cooling) + cooling),
        ];
        Self { mean: walls[LEFT].at(&temperature), walls, temperature }
    }
}

impl Forms {
    /// Left's stop and Right's.
    pub fn stops(&self, form: Form) -> [&BigRational; 2] {
        self.node(form).stops.map(|stop| self.numbers.exact(stop))
    }

    /// `known` holds thermographs of this store's forms, and gains those that are computed.
    pub fn thermograph(
        &self,
        root: Form,
        known: &mut HashMap<Form, Thermograph>,
        budget: &Budget,
    ) -> Result<Thermograph, Stop> {
        const BYTES_EACH: u64 = 2048;
        let (mut pending, mut memory) = (vec![root], budget.empty_reservation());
        while let Some(&form) = pending.last() {
            let [left_stop, right_stop] = self.stops(form);
            let thermograph = if known.contains_key(&form) {
                pending.pop();
                continue;
            } else if self.as_number(form).is_some() {
                Thermograph::mast(left_stop, -BigRational::one() / left_stop.denom())
            } else if left_stop == right_stop {
                Thermograph::mast(left_stop, BigRational::zero())
            } else {
                let waiting = pending.len();
                let options = [LEFT, RIGHT].map(|side| self.stored_options(form, side));
                pending.extend(options.into_iter().flatten().filter(|&option| !known.contains_key(option)));
                if pending.len() > waiting {
                    continue;
                }
                let [left, right] = [LEFT, RIGHT].map(|side| {
                    let walls = options[side].iter().map(|option| known[option].walls[1 - side].clone());
                    walls.reduce(|best, wall| best.best(wall, side)).expect("a hot game has moves for both")
                });
                Thermograph::of_hot_game(&left, &right)
            };
            budget.check()?;
            memory.resize(known.len() as u64 * BYTES_EACH)?;
            known.insert(form, thermograph);
        }
        Ok(known[&root].clone())
    }
}
