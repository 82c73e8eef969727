//! `start` lines.

use super::names::{Scope, defined_twice};
use super::{Checked, Checker, Parameters};
use crate::error::Problem;
use crate::lang::expr::Loop;
use crate::lang::model::{StartHeaps, StartLine};
use crate::lang::syntax::{self, Node, NodeKind, Start};
use crate::msg;

impl Checker<'_> {
    /// Adds the line to the model, and gives its parameters.
    pub(super) fn start_line(&mut self, start: &Start) -> Checked<Parameters> {
        (self.scope, self.readable) = (Scope::Start, 0);
        let loops = self.parameter_loops(&start.clauses.loops)?;
        let mut heaps = Vec::with_capacity(start.heaps.len());
        for node in &start.heaps {
            self.add_heaps(node, &mut heaps)?;
        }
        if heaps.is_empty() {
            return Err(Problem::at(start.span, msg!("empty-start")));
        }
        let condition = self.all_of(&start.clauses.conditions)?;
        self.model.starts.push(StartLine { heaps, loops, condition, span: start.span });
        Ok(self.readable)
    }

    fn parameter_loops(&mut self, written: &[syntax::Loop]) -> Checked<Vec<Loop>> {
        let (mut loops, mut has_open_range) = (Vec::new(), false);
        for each in written {
            let (set, shape) = self.loop_set(each)?;
            if shape.lacks_upper_end && std::mem::replace(&mut has_open_range, true) {
                return Err(Problem::at(set.span, msg!("two-open-ranges")));
            }
            let mut variables = Vec::new();
            for &name in &each.variables {
                let slot = self.names.parameter(name.text(self.text)).filter(|slot| self.readable >> slot & 1 == 0);
                let slot = slot.ok_or_else(|| defined_twice(name, self.text))?;
                self.readable |= 1 << slot;
                variables.push(slot);
            }
            loops.push(Loop { variables, set });
        }
        Ok(loops)
    }

    fn add_heaps(&mut self, node: &Node, heaps: &mut Vec<StartHeaps>) -> Checked<()> {
        let NodeKind::Heaps(values, clauses) = &node.kind else {
            heaps.push(StartHeaps { value: self.number(node)?, loops: Vec::new(), condition: None });
            return Ok(());
        };
        if values.len() > 1 && !(clauses.loops.is_empty() && clauses.conditions.is_empty()) {
            return Err(Problem::at(values[1].span, msg!("one-value-before-for")));
        }
        for value in values {
            let loops = self.local_loops(&clauses.loops)?;
            heaps.push(StartHeaps { value: self.number(value)?, loops, condition: self.all_of(&clauses.conditions)? });
            self.locals.clear();
        }
        Ok(())
    }
}
