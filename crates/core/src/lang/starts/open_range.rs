//! How far an open `for` of a `start` line is searched.

use crate::error::Halt;
use crate::lang::eval::reads::Parts;
use crate::lang::eval::{Compiler, ConstantFolder};
use crate::lang::expr::{Expr, ExprKind};

const LEAST_REACH: i128 = 10_000;
const TIMES_LARGEST_NUMBER: i128 = 100;

pub(super) fn reach(compiler: &Compiler) -> Result<i128, Halt> {
    let model = compiler.model();
    let mut parts = model.starts.iter().fold(Parts::of_play(model), Parts::with_start);
    parts = model.questions.iter().fold(parts, Parts::with_question);
    parts = model.sets.iter().fold(parts, Parts::with_set);
    parts.exprs.extend(model.functions.iter().map(|function| &function.body));
    parts.exprs.extend(model.memory.iter().map(|variable| &variable.first_value));

    let mut folder = ConstantFolder::new(compiler, None);
    let mut largest = 0;
    for expr in parts.exprs {
        // `10^6` counts as a million.
        largest = largest.max(largest_number(expr));
        // A collection would fold to a cell, which is no number of the rules.
        if !model.types.has_collections || matches!(expr.kind, ExprKind::Chain(..) | ExprKind::Builtin(..)) {
            largest = largest.max(largest_number(&folder.folded(expr)?));
        }
    }
    Ok(largest.saturating_mul(TIMES_LARGEST_NUMBER).max(LEAST_REACH))
}

fn largest_number(expr: &Expr) -> i128 {
    expr.children().into_iter().map(largest_number).fold(expr.constant().map_or(0, i128::saturating_abs), i128::max)
}
