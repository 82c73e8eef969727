//! `ask` lines.

use hashbrown::HashSet;

use super::names::Scope;
use super::{Checked, Checker, Parameters};
use crate::error::Problem;
use crate::lang::expr::Expr;
use crate::lang::model::{Question, QuestionKind};
use crate::lang::syntax::{self, File, Node};
use crate::lang::types::Type;
use crate::lang::words;
use crate::msg;

impl Checker<'_> {
    /// `lines` holds the parameters of each `start` line.
    pub(super) fn questions(&mut self, file: &File, lines: &[Parameters]) -> Checked<()> {
        let mut labels = HashSet::new();
        let replaced: HashSet<String> =
            file.replaced_names.iter().map(|name| words::folded(name.text(self.text)).collect()).collect();
        self.readable = Parameters::MAX;
        for (index, question) in file.questions.iter().enumerate() {
            let written = question.label.text(self.text);
            let label = if written.is_empty() { (index + 1).to_string() } else { written.to_owned() };
            if !labels.insert(label.clone()) {
                return Err(Problem::at(question.label, msg!("repeated-label", label = label)));
            }
            let mut names = question.uses.iter().map(|name| words::folded(name.text(self.text)).collect::<String>());
            match self.question(question, label, lines) {
                Ok(checked) => self.model.questions.push(checked),
                // It asks about starts that the caller has replaced.
                Err(_) if names.any(|name| replaced.contains(&name)) => self.locals.clear(),
                Err(problem) => return Err(problem),
            }
        }
        Ok(())
    }

    fn question(&mut self, question: &syntax::Question, label: String, lines: &[Parameters]) -> Checked<Question> {
        let kind = match &question.kind {
            syntax::QuestionKind::All => QuestionKind::All,
            syntax::QuestionKind::Min(count) => QuestionKind::Min(self.how_many(count.as_ref())?),
            syntax::QuestionKind::Max(count) => QuestionKind::Max(self.how_many(count.as_ref())?),
            syntax::QuestionKind::Sum => QuestionKind::Sum,
            syntax::QuestionKind::Product => QuestionKind::Product,
            syntax::QuestionKind::Count => QuestionKind::Count,
        };
        (self.scope, self.read) = (Scope::Question, 0);
        let (values, condition) = (self.values(&question.values)?, self.all_of(question.condition.as_slice())?);
        let (groups, mut types): (Vec<Expr>, Vec<Type>) = self.values(&question.groups)?.into_iter().unzip();
        match kind {
            QuestionKind::Count => types.push(Type::Number),
            QuestionKind::Sum | QuestionKind::Product => {
                types.push(self.joined_type(&Type::Number, &values[0].1, values[0].0.span)?)
            }
            _ => types.extend(values.iter().map(|(_, of)| of.clone())),
        }
        let values = values.into_iter().map(|(value, _)| value).collect();
        let types = types.iter().any(|of| *of != Type::Number).then_some(types);
        if self.read != 0 && lines.iter().all(|line| self.read & !line != 0) {
            return Err(Problem::at(question.span, msg!("question-covers-nothing")));
        }
        Ok(Question { label, kind, values, condition, groups, types, span: question.span })
    }

    fn how_many(&mut self, count: Option<&Node>) -> Checked<Option<Expr>> {
        (self.scope, self.readable) = (Scope::HowMany, 0);
        let count = count.map(|node| self.number(node)).transpose();
        self.readable = Parameters::MAX;
        count
    }
}
