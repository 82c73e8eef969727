//! `input` and `output` lines. Each field of the input is a parameter that every `start` line has.

use std::sync::Arc;

use super::names::Scope;
use super::{Checked, Checker, Parameters};
use crate::error::Problem;
use crate::lang::expr::{Expr, Loop};
use crate::lang::model::Field;
use crate::lang::syntax::{self, File, Node, NodeKind};
use crate::lang::types::Type;
use crate::msg;

/// A last size up to this, written as a number, makes tuples.
const MAX_TUPLE: i128 = 16;

impl syntax::Field {
    pub(super) fn value_type(&self) -> Type {
        let item = if self.is_word { Type::Word } else { Type::Number };
        let (inner, outer) = match &self.sizes[..] {
            [outer @ .., Node { kind: NodeKind::Number(width @ 2..=MAX_TUPLE), .. }] if !outer.is_empty() => {
                (Type::Tuple(Arc::from(vec![item; *width as usize])), outer)
            }
            all => (item, all),
        };
        outer.iter().fold(inner, |member, _| Type::list(member))
    }
}

impl Checker<'_> {
    /// Gives the fields' parameters.
    pub(super) fn input(&mut self, fields: &[syntax::Field]) -> Checked<Parameters> {
        (self.scope, self.readable) = (Scope::Input, 0);
        for (slot, field) in fields.iter().enumerate() {
            if let Some(third) = field.sizes.get(2) {
                return Err(Problem::at(third.span, msg!("too-many-sizes")));
            }
            let sizes = self.numbers(&field.sizes)?;
            let range = field.range.as_ref().map(|range| self.range_of_field(field, range)).transpose()?;
            self.model.judge.fields.push(Field { is_word: field.is_word, sizes, range, span: field.span });
            self.model.types.has_collections |= field.value_type() != Type::Number;
            self.readable |= 1 << slot;
        }
        Ok(self.readable)
    }

    /// The numbers that a field may have, or the letters of its words.
    fn range_of_field(&mut self, field: &syntax::Field, range: &Node) -> Checked<Loop> {
        let (set, member) = self.finite_members(range)?;
        self.joined_type(if field.is_word { &Type::Word } else { &Type::Number }, &member, range.span)?;
        Ok(self.each_member(set).1)
    }

    pub(super) fn output(&mut self, file: &File) -> Checked<Option<(Expr, Type)>> {
        (self.scope, self.readable) = (Scope::Question, Parameters::MAX);
        let mut letters = self.model.types.letters.clone();
        // A game may treat alike all the letters that its rules do not name.
        letters.extend(['a', 'b'].into_iter().take(2_usize.saturating_sub(letters.len())));
        self.model.judge.played_letters = letters;
        file.output.as_ref().map(|node| self.value(node)).transpose()
    }
}
