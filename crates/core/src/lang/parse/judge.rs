//! The statements that describe a judge's input and output.

use super::expression::Level;
use super::{Parsed, Parser};
use crate::lang::lexer::Kind;
use crate::lang::model::TestCount;
use crate::lang::syntax::{Field, Node, NodeKind};
use crate::lang::words;
use crate::msg;

impl Parser<'_> {
    /// `n in 1..5`, `word s`, `E[m][2]`.
    pub(super) fn field(&mut self) -> Parsed<Field> {
        let first = self.peek().span;
        let names_next = self.ahead(1).kind == Kind::Name
            && (!words::spells(self.ahead(1).span.text(self.text), words::IN) || self.ahead(2).kind == Kind::End);
        let is_word = names_next && self.eat_word(words::WORD);
        let name = self.name().map_err(|problem| problem.help(msg!("input-help")))?;
        let sizes = self.indices()?;
        let range = self.eat_word(words::IN).then(|| self.expression(Level::Range)).transpose()?;
        if !matches!(self.peek().kind, Kind::Comma | Kind::End) {
            return Err(self.expected_symbol(",").help(msg!("input-help")));
        }
        Ok(Field { name, is_word, sizes, range, span: self.since(first) })
    }

    pub(super) fn test_count(&mut self) -> Parsed<TestCount> {
        if self.eat_word(words::COUNTED) {
            return Ok(TestCount::Counted);
        } else if !self.eat_word(words::UNTIL) || self.peek().kind == Kind::End {
            return Err(self.expected(msg!("a-test-count")));
        }
        let written = self.peek().span.to(self.tokens[self.tokens.len() - 1].span).text(self.text);
        self.skip_rest();
        let last = written.split(|it: char| it.is_whitespace() || it == ',').filter(|word| !word.is_empty());
        Ok(TestCount::Until(last.map(|word| word.trim_matches('"').to_owned()).collect()))
    }

    /// Several values are one tuple.
    pub(super) fn output(&mut self) -> Parsed<Node> {
        let first = self.peek().span;
        let mut values = self.separated(|parser| parser.expression(Level::Conditional))?;
        Ok(if values.len() == 1 { values.remove(0) } else { self.node(first, NodeKind::Tuple(values)) })
    }
}
