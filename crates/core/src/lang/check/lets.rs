//! `let` lines, each checked after those that it uses.

use super::names::{Meaning, Scope};
use super::sets::Shape;
use super::{Checked, Checker, Parameters};
use crate::error::{Problem, Span};
use crate::lang::model::Function;
use crate::lang::syntax::Let;
use crate::lang::types::Type;
use crate::msg;

#[derive(Clone)]
pub(super) struct Definition {
    /// `None` for a constant or a function.
    pub set: Option<(usize, Shape)>,
    reads: Parameters,
    depth: usize,
}

impl Checker<'_> {
    /// Keeps its own stack, since a chain of `let`s can be as long as the file.
    pub(super) fn lets(&mut self) -> Checked<()> {
        let lets = self.lets;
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
                        self.definitions[*index] = Some(self.definition(*index)?);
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
            let is_function = |index: usize| !lets[index].arguments.is_empty();
            match if is_called { self.called_meaning(span, is_function) } else { self.meaning(span) } {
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

    fn definition(&mut self, index: usize) -> Checked<Definition> {
        (self.read, self.deepest) = (0, 0);
        let written = &self.lets[index];
        let set = if written.arguments.is_empty() && self.is_set(&written.body) {
            let (set, shape) = self.set(&written.body)?;
            self.model.sets.push(set);
            Some((self.model.sets.len() - 1, shape))
        } else {
            // What is wrong whatever the arguments' types is reported here, and the rest at each call.
            let all = |of| vec![of; written.arguments.len()];
            self.instance(index, all(Type::Number)).or_else(|_| self.instance(index, all(Type::Unknown)))?;
            None
        };
        Ok(Definition { set, reads: self.read, depth: self.deepest })
    }

    /// The model's function for this `let` with arguments of these types.
    #[inline(never)]
    pub(super) fn instance(&mut self, index: usize, types: Vec<Type>) -> Checked<usize> {
        let key = (index, types);
        if let Some(&function) = self.instances.get(&key) {
            return Ok(function);
        }
        let written = &self.lets[index];
        let outer =
            (self.scope, self.first_local, self.readable, self.allows_fractions, std::mem::take(&mut self.locals));
        (self.scope, self.first_local, self.readable, self.allows_fractions) = (Scope::Let, 0, Parameters::MAX, false);
        let checked =
            self.declare_locals(&written.arguments, &key.1).and_then(|slots| Ok((slots, self.value(&written.body)?)));
        (self.scope, self.first_local, self.readable, self.allows_fractions, self.locals) = outer;
        let (arguments, (body, result)) = checked?;
        self.model.functions.push(Function { name: written.name.text(self.text).to_owned(), arguments, body, result });
        self.instances.insert(key, self.model.functions.len() - 1);
        Ok(self.model.functions.len() - 1)
    }

    pub(super) fn is_named_set(&self, index: usize) -> bool {
        self.definitions[index].as_ref().is_some_and(|definition| definition.set.is_some())
    }

    /// Notes that the name at `span` reads all that the `let` reads. Gives its set, if it is one.
    pub(super) fn use_let(&mut self, index: usize, span: Span) -> Checked<Option<(usize, Shape)>> {
        let recursive = || Problem::at(span, msg!("recursive-let", name = self.quote(span)));
        let definition = self.definitions[index].clone().ok_or_else(recursive)?;
        self.read_parameters(definition.reads, span)?;
        self.reach(definition.depth, span)?;
        Ok(definition.set)
    }
}
