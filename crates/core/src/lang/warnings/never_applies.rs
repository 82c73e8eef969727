//! Ending lines and moves that can never apply.

use super::Review;
use super::conditions::are_possible;
use crate::error::Problem;
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::ConstantFolder;
use crate::lang::eval::interval::Interval;
use crate::lang::expr::{Expr, ExprKind, Operator, SetKind};
use crate::lang::model::{ActionKind, Move};
use crate::msg;

/// One game of the rules, or all of them at once with the parameters unknown.
struct Case<'a> {
    review: &'a Review<'a>,
    folder: ConstantFolder<'a>,
    numbers: Interval,
    endings: Vec<Expr>,
}

/// Only what never applies in any of the games is reported.
pub(super) fn check(review: &Review) -> Vec<Problem> {
    let unknown = review.games.is_empty().then_some(None);
    let cases = review.games.iter().map(|parameters| Some(&parameters[..])).chain(unknown);
    let Some(mut cases) = cases.map(|parameters| Case::new(review, parameters)).collect::<Option<Vec<_>>>() else {
        return Vec::new();
    };
    let mut in_all =
        |test: &dyn Fn(&mut Case) -> Option<Problem>| cases.iter_mut().map(test).collect::<Option<Vec<_>>>()?.pop();
    let mut problems: Vec<_> =
        (0..review.model.endings.len()).filter_map(|index| in_all(&|case| case.ending(index))).collect();
    problems.extend(review.model.moves.iter().filter_map(|written| in_all(&|case| case.written_move(written))));
    problems
}

impl<'a> Case<'a> {
    fn new(review: &'a Review<'a>, parameters: Option<&'a [i128]>) -> Option<Self> {
        review.compiler.budget().check().ok().filter(|()| review.rules.has_integer_positions())?;
        let mut folder = ConstantFolder::new(&review.compiler, parameters);
        // An ending below the default `numbers` has a warning of its own.
        let numbers = match parameters.filter(|_| review.model.numbers.is_some()) {
            Some(parameters) => CompiledRules::new(&review.compiler, parameters).ok()?.numbers.bounds,
            None => Interval::ALL,
        };
        let endings = review.model.endings.iter().map(|ending| folder.folded(&ending.condition).ok());
        let endings = endings.collect::<Option<_>>()?;
        (numbers.low <= numbers.high).then_some(Self { review, folder, numbers, endings })
    }

    fn ending(&self, index: usize) -> Option<Problem> {
        let (written, condition) = (&self.review.model.endings, &self.endings[index]);
        // A condition that constants alone decide is a switch that its author has set.
        let span = Some(written[index].condition.span).filter(|_| condition.constant().is_none())?;
        let is_possible = |numbers, failing: &[&Expr]| are_possible(self.review, numbers, &[condition], failing);
        if !is_possible(self.numbers, &[]) {
            let fix = if is_possible(Interval::ALL, &[]) {
                msg!("warning-outside-numbers-fix")
            } else {
                msg!("warning-never-holds-fix")
            };
            return Some(Problem::at(span, msg!("warning-never-holds")).help(fix));
        }
        let above: Vec<&Expr> = self.endings[..index].iter().collect();
        let hiding = (0..index).find(|&earlier| {
            written[earlier].result != written[index].result
                && are_possible(self.review, self.numbers, &[condition, above[earlier]], &above[..earlier])
        })?;
        (!is_possible(self.numbers, &above)).then(|| {
            let line = self.review.line_of(written[hiding].condition.span);
            Problem::at(span, msg!("warning-hidden-ending", line = line))
                .help(msg!("warning-hidden-ending-fix", line = line))
        })
    }

    fn written_move(&mut self, written: &Move) -> Option<Problem> {
        let folded = self.folder.folded_move(written).ok()??;
        self.empty_range(&folded).or_else(|| idle_move(written)).or_else(|| {
            let conditions: Vec<&Expr> = folded.line_condition.iter().chain(&folded.condition).collect();
            let span = written.actions[0].span;
            let is_possible = |failing: &[&Expr]| are_possible(self.review, self.numbers, &conditions, failing);
            if conditions.is_empty() {
                None
            } else if !is_possible(&[]) {
                Some(Problem::at(span, msg!("warning-move-never-allowed")).help(msg!("warning-never-holds-fix")))
            } else {
                // With several heaps, `heap` may not be the same one in a move and in an ending.
                let is_over =
                    self.review.heap_count == Some(1) && !is_possible(&self.endings.iter().collect::<Vec<_>>());
                is_over
                    .then(|| Problem::at(span, msg!("warning-move-after-end")).help(msg!("warning-move-after-end-fix")))
            }
        })
    }

    fn empty_range(&self, folded: &Move) -> Option<Problem> {
        folded.loops.iter().find_map(|each| {
            let SetKind::Range { from: Some(from), to: Some(to), .. } = &each.set.kind else { return None };
            let (span, [first, last]) = (each.set.span, [from, to].map(|end| self.review.quote(end.span)));
            let is_in_action = folded.actions.iter().any(|it| it.span.start < span.start && span.end <= it.span.end);
            if from.constant()? > to.constant()? {
                Some(
                    Problem::at(span, msg!("warning-empty-range"))
                        .help(msg!("warning-empty-range-fix", range = format!("{last}..{first}"))),
                )
            } else {
                let fix = msg!("warning-one-value-fix", end = &last);
                (is_in_action && first == last).then(|| Problem::at(span, msg!("warning-one-value")).help(fix))
            }
        })
    }
}

/// `+0` or `*1`, which change nothing and so are not legal.
fn idle_move(written: &Move) -> Option<Problem> {
    use Operator::{Add, Divide, FloorDivide, Multiply, Subtract};
    let [action] = &written.actions[..] else { return None };
    let ActionKind::Change(_, Expr { kind: ExprKind::Chain(_, links), .. }) = &action.kind else { return None };
    let is_idle = |(operator, operand): &(Operator, Expr)| {
        matches!((operator, operand.constant()), (Add | Subtract, Some(0)) | (Multiply | Divide | FloorDivide, Some(1)))
    };
    links
        .iter()
        .all(is_idle)
        .then(|| Problem::at(action.span, msg!("warning-idle-move")).help(msg!("warning-idle-move-fix")))
}
