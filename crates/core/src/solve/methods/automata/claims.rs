//! Comparing a condition on the position with a theorem, or proving it with none.

use super::builder::{Builder, Built, Unbuilt};
use super::dfa::Dfa;
use super::game::Subject;
use super::theorem::Theorem;
use crate::game::{Outcome, Side};
use crate::lang::compiled::CompiledRules;
use crate::lang::expr::Expr;
use crate::lang::linear::{Linear, Predicate, Test, Var};
use crate::limits::Stop;

pub(super) const MOST_WORK: u64 = 1 << 24;
const MEASURED: Var = 1 << 10;

/// The positions that a condition is meant to hold at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// This player loses if he is to move.
    Lost(Side),
    NimValue(u32),
}

pub(crate) enum Comparison {
    Same,
    /// At the position with the least total, and then the least numbers in order, if that is known.
    Differs(Option<Vec<i128>>),
    Unknown,
}

impl Comparison {
    pub(super) fn of(built: Built<Self>) -> Result<Self, Stop> {
        match built {
            Err(Unbuilt::Stop(stop @ (Stop::Time | Stop::Cancelled))) => Err(stop),
            built => Ok(built.unwrap_or(Self::Unknown)),
        }
    }
}

impl Theorem {
    pub fn is_in(&self, target: Target, output: u32) -> bool {
        match (self.game.subject, target) {
            (Subject::Outcomes, Target::Lost(mover)) => self.game.outcome(output, mover) == Outcome::Loss,
            (Subject::NimValues, Target::Lost(_)) => output == 1,
            (_, Target::NimValue(value)) => output == value + 1,
        }
    }

    /// Whether the condition, which is part of `game`, holds at just the target.
    ///
    /// With `starts_above`, only the positions whose memory has its first values count. Those of them where that is too
    /// low for the theorem must have a total of at most this, and are for the caller to check.
    pub fn compare(
        &self,
        game: &CompiledRules,
        condition: &Expr,
        target: Target,
        starts_above: Option<i64>,
    ) -> Result<Comparison, Stop> {
        let Some(claim) = self.game.condition(game, condition) else { return Ok(Comparison::Unknown) };
        let builder = &mut Builder::new(self.dfa.system, MOST_WORK, game.budget());
        Comparison::of(self.compare_with(builder, &claim, target, starts_above))
    }

    fn compare_with(
        &self,
        builder: &mut Builder,
        claim: &Predicate,
        target: Target,
        starts_above: Option<i64>,
    ) -> Built<Comparison> {
        let (mut positions, mut width) = (self.automata.live.clone(), self.game.tracks());
        if let Some(checked) = starts_above {
            let [is_first, is_too_low] = self.game.first_memory().ok_or(Unbuilt::Impossible)?;
            width = self.game.heap_count;
            let is_unchecked =
                Predicate::atom(Test::NotNegative, Linear { constant: -i128::from(checked) - 1, ..total(width) });
            if !builder.restrict(positions.clone(), &[is_too_low, is_unchecked])?.is_empty() {
                return Ok(Comparison::Unknown);
            }
            positions = builder.restrict(positions, &[is_first])?;
        }
        let claimed = builder.compile(claim)?;
        let wrong = builder
            .combine(&self.dfa, &claimed, |output, holds| (self.is_in(target, output) != (holds != 0)).into())?;
        let wrong = builder.and(&positions, &wrong)?;
        if wrong.is_empty() {
            return Ok(Comparison::Same);
        }
        Ok(Comparison::Differs(least(builder, wrong, &self.game.least[..width]).ok()))
    }
}

fn total(width: usize) -> Linear {
    Linear { terms: (0..width).map(|var| (var, 1)).collect(), constant: 0 }
}

/// The first numbers of the member that has the least total of them, and then the least of each in order.
pub(super) fn least(builder: &mut Builder, mut set: Dfa, least_values: &[i128]) -> Built<Vec<i128>> {
    let mut values = Vec::new();
    for form in [total(least_values.len())].into_iter().chain((0..least_values.len()).map(Linear::var)) {
        let is_measured = Predicate::atom(Test::Zero, form.minus(&Linear::var(MEASURED)).ok_or(Unbuilt::Impossible)?);
        let measured = builder.restrict(set.clone(), &[is_measured])?;
        let value = builder.project(&measured, |var| var == MEASURED)?.member().ok_or(Unbuilt::Impossible)?[MEASURED];
        set = builder.restrict(set, &[Predicate::atom(Test::Zero, form.offset(-value).ok_or(Unbuilt::Impossible)?)])?;
        values.push(value);
    }
    Ok(values[1..].iter().zip(least_values).map(|(value, least)| value + least).collect())
}
