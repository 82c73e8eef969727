//! Worked solutions: the table of starts, and for each question the play from the starts that answer it.

use super::{Variant, solved};
use crate::error::{Error, Halt};
use crate::game::Side;
use crate::lang::Rules;
use crate::lang::eval::{Compiler, ConstantFolder};
use crate::lang::expr::{Expr, ExprKind, Term};
use crate::lang::model::{Model, Question, QuestionKind};
use crate::lang::starts::Starts;
use crate::limits::Budget;
use crate::solve::Answer;
use crate::strategy::{Explanation, Opening, Table};

/// So many of an answer's values are worked through.
const MAX_EXAMPLES: usize = 2;
/// In moves of both players. The exam asks of no longer games.
const TREE_DEPTH: u32 = 6;
/// A larger table does not fit on a sheet.
const MAX_TABLE_CELLS: usize = 1000;

pub(crate) struct WorkedSolution {
    pub table: Option<Table>,
    /// For each question.
    pub trees: Vec<Vec<Explanation>>,
}

impl WorkedSolution {
    pub fn new(variant: &Variant, budget: &Budget) -> Result<Self, Error> {
        let (rules, compiler) = (&variant.rules, Compiler::new(&variant.rules, budget));
        let starts = Starts::of_rules(&compiler).map_err(|halt| halt.into_error(rules))?;
        let (mut trees, mut shown) = (Vec::new(), Vec::new());
        for (question, answer) in rules.model().questions.iter().zip(variant.answers()) {
            let slip = slip_in(question, &compiler).map_err(|halt| halt.into_error(rules))?;
            let index_of = |parameters| (0..starts.len()).find(|&index| starts.get(index).parameters == parameters);
            let indices = Vec::from_iter(witnesses(rules, question, answer, budget)?.into_iter().filter_map(index_of));
            let tree = |&index: &usize| match (slip, &Opening::Nth(index), &budget.remaining()) {
                (None, opening, limits) => Some(Explanation::new(rules, opening, Some(TREE_DEPTH), limits)),
                (Some((Side::Second, moves)), opening, limits) => {
                    Some(Explanation::after_slip(rules, opening, moves, limits))
                }
                // A tree can begin with a slip, but not with a move before one.
                (Some((Side::First, _)), ..) => None,
            };
            trees.push(indices.iter().filter_map(tree).collect::<Result<_, _>>()?);
            shown.extend(indices);
        }
        let has_table = starts.len() <= MAX_TABLE_CELLS || starts.searched_to.is_some();
        let table = has_table.then(|| Table::around(rules, &shown, &budget.remaining())).transpose()?;
        table.as_ref().and_then(Table::stop).map_or(Ok(Self { table, trees }), |stop| Err(stop.into()))
    }
}

/// The `for` variables of starts that meet the question, one for each of the answer's first values.
fn witnesses(rules: &Rules, question: &Question, answer: &Answer, budget: &Budget) -> Result<Vec<Vec<i128>>, Error> {
    let is_total = matches!(question.kind, QuestionKind::Sum | QuestionKind::Product | QuestionKind::Count);
    let (shown, span) = (if is_total { &[][..] } else { &question.values }, question.span);
    let parameters = (0..rules.model().parameter_count).map(|slot| Expr { kind: ExprKind::Var(slot), span });
    // The constant keeps the tuple from being empty.
    let values = [Expr { kind: ExprKind::Const(0), span }].into_iter().chain(shown.iter().cloned()).chain(parameters);
    let listing = Question { kind: QuestionKind::All, values: values.collect(), ..question.clone() };
    let solution = solved(&rules.with_model(Model { questions: vec![listing], ..rules.model().clone() }), budget)?;
    let rows = solution.answers[0].values().unwrap_or_default().iter().map(|row| row[1..].split_at(shown.len()));
    let witness = |value: &Vec<i128>| rows.clone().find(|(own, _)| is_total || own == value);
    let witnesses = answer.values().unwrap_or_default().iter().take(MAX_EXAMPLES).filter_map(witness);
    Ok(witnesses.map(|(_, parameters)| parameters.to_vec()).collect())
}

/// Who must win after a slip, and in how many moves, if the question requires that.
fn slip_in(question: &Question, compiler: &Compiler) -> Result<Option<(Side, u32)>, Halt> {
    let Some(condition) = &question.condition else { return Ok(None) };
    let condition = ConstantFolder::new(compiler, None).folded(condition)?;
    Ok(condition.conjuncts().into_iter().find_map(|part| match &part.kind {
        ExprKind::Term(Term::WinsBy { player, moves, after_slip: true, .. }) => {
            Some((*player, moves.constant()?.try_into().ok()?))
        }
        _ => None,
    }))
}
