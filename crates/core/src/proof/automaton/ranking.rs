//! Checking that play ends: a list of measures falls in dictionary order over every move, or every two in a row.

use super::forms::Form;
use super::moves::Relation;
use super::sets::{Numeration, Set};
use crate::game::Side;
use crate::proof::Checked;

const BOUND: usize = 1 << 7;

/// The greatest of some weighted sums of a position's variables.
pub(super) type Measure = Vec<Vec<i128>>;

/// Some moves between live positions, with the variables of the position afterwards.
type Edges = (Set, Vec<usize>);

pub(super) fn play_ends(
    numeration: &Numeration,
    live: &Set,
    relations: &[Relation],
    in_pairs: bool,
    measures: &[Measure],
) -> Checked<bool> {
    let edges_without = |skipped: Option<Side>| -> Checked<Vec<Edges>> {
        let own = relations.iter().filter(|relation| skipped.is_none() || relation.player != skipped);
        let edge = |(set, after): (&Set, &Vec<usize>)| {
            let continuing = numeration.and(set, &live.renamed(|var| after[var]))?;
            Ok((numeration.project(continuing, &[&live.vars[..], after].concat())?, after.clone()))
        };
        own.flat_map(|relation| relation.results.iter().map(|after| (&relation.set, after))).map(edge).collect()
    };
    let mut edges = edges_without(in_pairs.then_some(Side::Second))?;
    if in_pairs {
        let replies = edges_without(Some(Side::First))?;
        let pair = |((first, middle), (second, last)): (&Edges, &Edges)| {
            let unused = first.vars.iter().max().map_or(0, |var| var + 1);
            let shifted = |var: usize| middle.get(var).copied().unwrap_or(unused + var);
            let after: Vec<usize> = last.iter().map(|&var| shifted(var)).collect();
            Ok((
                numeration
                    .project(numeration.and(first, &second.renamed(shifted))?, &[&live.vars[..], &after].concat())?,
                after,
            ))
        };
        edges = edges
            .iter()
            .flat_map(|first| replies.iter().map(move |second| (first, second)))
            .map(pair)
            .collect::<Checked<_>>()?;
    }
    for measure in measures {
        let mut bounds = numeration.everything([BOUND])?;
        for (set, after) in &mut edges {
            if !exceeds(numeration, set, measure, after, &live.vars)?.is_empty() {
                return Ok(false);
            }
            if measure.iter().flatten().any(|&weight| weight < 0) {
                let origins = numeration.extended(&numeration.project(set.clone(), &live.vars)?, BOUND)?;
                let lowered = Form::sum(0, &[(-1, &Form::var(BOUND))])?;
                let too_small = numeration.at_least(&origins, &lowered, &weighted(&measure[0], &live.vars)?, 1)?;
                bounds = numeration.minus(&bounds, &numeration.project(too_small, &[BOUND])?)?;
            }
            *set = numeration.minus(set, &exceeds(numeration, set, measure, &live.vars, after)?)?;
        }
        if bounds.is_empty() {
            return Ok(false);
        }
    }
    Ok(edges.iter().all(|(set, _)| set.is_empty()))
}

fn weighted(weights: &[i128], vars: &[usize]) -> Checked<Form> {
    let vars: Vec<Form> = vars.iter().map(|&var| Form::var(var)).collect();
    Form::sum(0, &Vec::from_iter(weights.iter().copied().zip(&vars)))
}

/// The members at which the measure is greater on the variables `high` than on `low`.
fn exceeds(numeration: &Numeration, within: &Set, measure: &Measure, high: &[usize], low: &[usize]) -> Checked<Set> {
    let is_above_all = |above: &Vec<i128>| {
        measure.iter().try_fold(within.clone(), |set, below| {
            numeration.at_least(&set, &weighted(above, high)?, &weighted(below, low)?, 1)
        })
    };
    numeration.any(within, measure.iter().map(is_above_all).collect::<Checked<Vec<_>>>()?)
}
