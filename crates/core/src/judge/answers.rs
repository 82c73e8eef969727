//! Solving tests. They are the starts of one set of rules, so that those of one game share its tables.

use hashbrown::HashMap;

use super::{Judge, Test};
use crate::error::{Error, Span};
use crate::game::{Side, Value};
use crate::lang::Rules;
use crate::lang::eval::Compiler;
use crate::lang::expr::{Expr, ExprKind, Term};
use crate::lang::model::{Question, QuestionKind};
use crate::lang::types::Type;
use crate::limits::{Budget, Limits, Stop};
use crate::message::Message;
use crate::msg;
use crate::solve::{Options, Winner, solve};

const WINNERS: [Winner; 3] = [Winner::First, Winner::Second, Winner::Draw];

pub(super) enum Answer {
    Line(String),
    Unsettled(Stop),
    /// The rules give the test no answer, for this reason.
    None(Message),
}

/// The winner's place in [`WINNERS`].
fn default_output(span: Span) -> (Expr, Type) {
    let expr = |kind| Expr { kind, span };
    let choice = |otherwise, side: Side| {
        expr(ExprKind::If(Box::new([
            expr(ExprKind::Term(Term::Wins(side))),
            expr(ExprKind::Const(side as i128)),
            otherwise,
        ])))
    };
    (Side::BOTH.into_iter().rfold(expr(ExprKind::Const(2)), choice), Type::Number)
}

/// A value as a judge expects it: without quotes, brackets or commas.
pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::Word(word) => word.clone(),
        Value::Grid(rows) => rows.join("\n"),
        Value::List(members) | Value::Tuple(members) | Value::Set(members) | Value::Bag(members) => {
            members.iter().map(plain).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}

impl Judge {
    /// The rules with these tests, and one question: each test's fields with its output.
    fn asking(&self, tests: &[Test]) -> (Rules, Type) {
        let mut model = self.rules.model().clone();
        let (output, of) = model.judge.output.clone().unwrap_or_else(|| default_output(model.judge.fields[0].span));
        let (span, fields) = (output.span, 0..model.judge.fields.len());
        let values = fields.map(|slot| Expr { kind: ExprKind::Var(slot), span }).chain([output]).collect();
        model.questions = vec![Question::unwritten(QuestionKind::All, values, span)];
        (self.rules.with_model(model).with_tests(tests.concat()), of)
    }

    pub(super) fn solve(&self, tests: &[Test], limits: &Limits) -> Result<Vec<Answer>, Error> {
        if tests.is_empty() {
            return Ok(Vec::new());
        }
        let (rules, of) = self.asking(tests);
        let solution = solve(&rules, &Options { max_detailed_starts: 0, ..Options::default() }, limits)?;
        let field_count = tests[0].len();
        let outputs: HashMap<&[i128], i128> =
            solution.answers[0].source.iter().map(|row| (&row[..field_count], row[field_count])).collect();
        let compiler = Compiler::new(&rules, &Budget::new(limits));
        let answer = |test: &Test| {
            let cells: Vec<i128> = (0..).zip(test).map(|(field, value)| compiler.cell_of_field(field, value)).collect();
            match (outputs.get(&cells[..]), solution.stop) {
                (Some(&cell), _) if rules.model().judge.output.is_some() => {
                    Answer::Line(plain(&rules.show_cell(&of, cell)))
                }
                (Some(&winner), _) => Answer::Line(rules.winner_name(WINNERS[winner as usize], self.language)),
                (None, Some(stop)) => Answer::Unsettled(stop),
                (None, None) => Answer::None(msg!("test-has-no-answer")),
            }
        };
        Ok(tests.iter().map(answer).collect())
    }

    /// The position after a winning first move or, with scores, a best one.
    pub(super) fn winning_move(&self, test: &Test, limits: &Limits) -> Option<String> {
        let mut model = self.rules.model().clone();
        model.questions.clear();
        let rules = self.rules.with_model(model).with_tests(test.clone());
        let start = solve(&rules, &Options::default(), limits).ok()?.starts().next()?;
        Some(rules.shown(&start.best_move?).brief())
    }
}
