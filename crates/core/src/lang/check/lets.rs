//! `let` lines, each checked after those that it uses.

use super::expression::Type;
use super::names::Meaning;
use super::sets::Shape;
use super::{Checked, Checker, Parameters};
use crate::error::{Problem, Span};
use crate::lang::model::Function;
use crate::lang::syntax::Let;
use crate::msg;

#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub value: Defined,
    reads: Parameters,
    depth: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Defined {
    Function { index: usize, arity: usize, result: Type },
    Set { index: usize, shape: Shape },
}

impl Checker<'_> {
    /// Keeps its own stack, since a chain of `let`s can be as long as the file.
    pub(super) fn lets(&mut self, lets: &[Let]) -> Checked<()> {
        let mut is_begun = vec![false; lets.len()];
        for root in 0..lets.len() {
            let mut waiting = Vec::new();
            if !std::mem::replace(&mut is_begun[root], true) {
                waiting.push((root, self.needs(&lets[root], lets)));
            }
            while let Some((index, needs)) = waiting.last_mut() {
                match needs.pop() {
                    Some((needed, _)) if self.definitions[needed].is_some() => {}
                    Some((needed, span)) if is_begun[needed] => {
                        return Err(Problem::at(span, msg!("recursive-let", name = self.quote(span))));
                    }
                    Some((needed, _)) => {
                        is_begun[needed] = true;
                        waiting.push((needed, self.needs(&lets[needed], lets)));
                    }
                    None => {
                        self.definitions[*index] = Some(self.definition(&lets[*index])?);
                        waiting.pop();
                    }
                }
            }
        }
        Ok(())
    }

    /// The `let`s that this one uses, and where.
    fn needs(&mut self, written: &Let, lets: &[Let]) -> Vec<(usize, Span)> {
        self.locals = written.arguments.iter().map(|name| (name.text(self.text), 0)).collect();
        let needs = written.uses.iter().filter_map(|&span| {
            let is_called = self.text[span.end as usize..].trim_start().starts_with('(');
            match self.called_meaning(span, |index| !is_called || !lets[index].arguments.is_empty()) {
                Ok(Meaning::Let(index)) => Some(Ok((index, span))),
                Ok(_) => None,
                Err(_) => Some(Err(())),
            }
        });
        // The check itself stops at the first unknown name, or before it.
        let needs = needs.map_while(Result::ok).collect();
        self.locals.clear();
        needs
    }

    fn definition(&mut self, written: &Let) -> Checked<Definition> {
        (self.read, self.deepest) = (0, 0);
        let (name, arguments) = (written.name.text(self.text).to_owned(), self.declare_locals(&written.arguments)?);
        let value = if !self.is_set(&written.body) {
            let (body, result) = self.value(&written.body)?;
            let value = Defined::Function { index: self.model.functions.len(), arity: arguments.len(), result };
            self.model.functions.push(Function { name, arguments, body });
            value
        } else if arguments.is_empty() {
            let (set, shape) = self.set(&written.body)?;
            self.model.sets.push(set);
            Defined::Set { index: self.model.sets.len() - 1, shape }
        } else {
            return Err(Problem::at(written.body.span, msg!("function-gives-set")));
        };
        self.locals.clear();
        Ok(Definition { value, reads: self.read, depth: self.deepest })
    }

    pub(super) fn defined(&self, index: usize) -> Option<Defined> {
        self.definitions[index].map(|definition| definition.value)
    }

    /// What a `let` is, noting that the name at `span` reads all that it reads.
    pub(super) fn use_let(&mut self, index: usize, span: Span) -> Checked<Defined> {
        let recursive = || Problem::at(span, msg!("recursive-let", name = self.quote(span)));
        let definition = self.definitions[index].ok_or_else(recursive)?;
        self.read_parameters(definition.reads, span)?;
        self.reach(definition.depth, span)?;
        Ok(definition.value)
    }
}
