//! Recognising moves that take any amount along fixed directions.

use super::super::shape::Point;
use crate::game::Side;
use crate::lang::compiled::CompiledRules;
use crate::lang::linear::{Linear, LinearMove, Reader, Var};

/// A quantity with so few values, such as `k - l` under `abs(k - l) < 2`, gives a cone for each.
const MOST_VALUES: i128 = 64;
const MOST_CONES: usize = 1 << 10;

/// The moves that take `offset` from the heaps, and each direction any number of times more. Nothing is negative.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cone {
    pub offset: Point,
    pub directions: Vec<Point>,
}

/// A move's takes, and the conditions on them, each a form that may not be negative.
/// The variables from 0 on are the heaps, less the least of `numbers`.
#[derive(Clone)]
struct Polyhedron {
    variables: Vec<Var>,
    takes: Vec<Linear>,
    bounds: Vec<Linear>,
}

/// A player's moves from the positions whose heaps are at most `extents` above the least of `numbers`.
///
/// No cone has the offset 0. One whose offset is along the last heap has no other direction.
pub(super) fn cones(game: &CompiledRules, player: Side, extents: &[i64]) -> Option<Vec<Cone>> {
    let heaps = (0..extents.len()).map(|var| Linear::var(var).offset(game.numbers.bounds.low));
    let (mut reader, mut found) = (Reader::new(game, heaps.collect::<Option<_>>()?, Vec::new()), Vec::new());
    for written in game.moves.iter().filter(|written| written.player != Some(player.opponent())) {
        for case in reader.moves(written, &|_| true).or_else(|| reader.moves(written, &|_| false))? {
            Polyhedron::of(&reader, &case)?.add_cones(extents, &mut found)?;
        }
    }
    let mut cones = Vec::new();
    for Cone { offset, directions } in found {
        let (along_row, across): (Vec<_>, Vec<_>) = directions.iter().cloned().partition(|step| is_along_row(step));
        if !is_along_row(&offset) {
            cones.push(Cone { offset, directions });
            continue;
        }
        let after = |step: &Point| offset.iter().zip(step).map(|(a, b)| a + b).collect();
        cones.extend(across.iter().map(|step| Cone { offset: after(step), directions: directions.clone() }));
        let is_no_move = offset.iter().all(|&take| take == 0);
        let offsets = if is_no_move { along_row.clone() } else { vec![offset] };
        cones.extend(offsets.into_iter().map(|offset| Cone { offset, directions: along_row.clone() }));
    }
    cones.sort_unstable();
    cones.dedup();
    reader.faults.is_empty().then_some(cones)
}

pub(super) fn is_along_row(takes: &[i64]) -> bool {
    takes[..takes.len() - 1].iter().all(|&take| take == 0)
}

impl Polyhedron {
    fn of(reader: &Reader, case: &LinearMove) -> Option<Self> {
        let takes = reader.heaps.iter().zip(&case.heaps).map(|(before, after)| before.minus(&reader.as_plain(after)?));
        let takes = takes.collect::<Option<_>>().filter(|_| !case.passes)?;
        Some(Self { variables: case.variables.clone(), takes, bounds: case.guard.as_bounds()? })
    }

    fn substitute(&self, var: Var, value: &Linear) -> Option<Self> {
        let all = |forms: &[Linear]| forms.iter().map(|form| form.substitute(var, value)).collect::<Option<_>>();
        Some(Self { variables: self.variables.clone(), takes: all(&self.takes)?, bounds: all(&self.bounds)? })
    }

    fn add_cones(mut self, extents: &[i64], cones: &mut Vec<Cone>) -> Option<()> {
        if self.bounds.iter().any(|bound| bound.as_constant().is_some_and(|value| value < 0)) {
            return Some(());
        }
        if let Some((bound, var, width)) = self.narrow_band(extents.len()) {
            self.variables.retain(|&other| other != var);
            return (0..=width).try_for_each(|value| {
                self.substitute(var, &bound.offset(-value)?.solved_for(var)?)?.add_cones(extents, cones)
            });
        }
        // Each variable now counts from its least value.
        for var in self.variables.clone() {
            let least =
                self.bounds.iter().filter(|bound| bound.terms[..] == [(var, 1)]).map(|bound| -bound.constant).max()?;
            self = self.substitute(var, &Linear::var(var).offset(least)?)?;
        }
        let point = |part: &dyn Fn(&Linear) -> i128| -> Option<Point> {
            self.takes.iter().map(|take| u32::try_from(part(take)).ok().map(i64::from)).collect()
        };
        let offset = point(&|take| take.constant)?;
        let mut directions: Vec<Point> =
            self.variables.iter().map(|&var| point(&|take| take.coefficient(var))).collect::<Option<_>>()?;
        let reads_heaps = self.takes.iter().flat_map(|take| &take.terms).any(|term| term.0 < extents.len());
        let has_idle_variable = directions.iter().any(|step| step.iter().all(|&take| take == 0));
        if reads_heaps
            || has_idle_variable
            || cones.len() >= MOST_CONES
            || !self.bounds.iter().all(|bound| self.is_implied(bound, &directions, extents) == Some(true))
        {
            return None;
        }
        directions.sort_unstable();
        directions.dedup();
        cones.push(Cone { offset, directions });
        Some(())
    }

    /// A bound on the loops' variables alone that can exceed 0 by only a little: with a variable to solve it for, and that much.
    fn narrow_band(&self, heap_count: usize) -> Option<(Linear, Var, i128)> {
        self.bounds.iter().filter(|bound| bound.terms.iter().all(|term| term.0 >= heap_count)).find_map(|bound| {
            let width = self.bounds.iter().filter_map(|other| other.plus(1, bound)?.as_constant()).min()?;
            let &(var, _) = bound.terms.iter().rfind(|term| term.1.abs() == 1)?;
            (width < MOST_VALUES).then(|| (bound.clone(), var, width))
        })
    }

    /// Whether the bound holds for every move of the cone that leaves no heap too small.
    fn is_implied(&self, bound: &Linear, directions: &[Point], extents: &[i64]) -> Option<bool> {
        // Taking nothing is no move in any case, so a condition such as `x + y > 0` says nothing more.
        let is_met_by_any_step = bound.terms.len() == self.variables.len()
            && self.variables.iter().all(|&var| bound.coefficient(var) >= (-bound.constant).max(1));
        if is_met_by_any_step && self.takes.iter().all(|take| take.constant == 0) {
            return Some(true);
        }
        let mut of_rest = bound.clone();
        let mut least = 0;
        for (heap, take) in self.takes.iter().enumerate() {
            of_rest = of_rest.plus(bound.coefficient(heap), take)?;
            least += bound.coefficient(heap).min(0) * i128::from(extents[heap]);
        }
        for (&var, direction) in self.variables.iter().zip(directions) {
            let room = direction.iter().zip(extents).zip(&self.takes).filter(|((step, _), _)| **step > 0);
            let most = room
                .map(|((&step, &extent), take)| (i128::from(extent) - take.constant).max(0) / i128::from(step))
                .min()?;
            least += of_rest.coefficient(var).min(0) * most;
        }
        Some(least + of_rest.constant >= 0)
    }
}
