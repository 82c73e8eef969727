//! The sizes and ranges of the input's fields, which depend on the fields before them.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use crate::error::{Halt, Problem};
use crate::game::Value;
use crate::lang::Rules;
use crate::lang::eval::reads::Parts;
use crate::lang::eval::{Code, Compiler, Frame, LoopBody, Loops, Progression};
use crate::lang::expr::Slot;
use crate::lang::store::MAX_MEMBERS;
use crate::lang::types::Type;
use crate::limits::Budget;
use crate::msg;

pub(super) struct Fields {
    compiler: Arc<Compiler>,
    frame: Frame<'static>,
    sizes: Vec<Vec<Code>>,
    ranges: Vec<Option<(Slot, Loops)>>,
    /// The fields that a size or a range reads.
    read_later: Vec<Slot>,
}

/// Where the numbers and words of a test come from.
pub(super) trait Source {
    fn begin_field(&mut self, _field: usize, _fields: &mut Fields) -> Result<(), Halt> {
        Ok(())
    }

    /// The number or word at these indices of the field.
    fn item(&mut self, field: usize, indices: &[usize]) -> Result<Value, Halt>;
}

/// The cells that a field's items may have.
pub(super) enum Choices {
    Range(Progression),
    Listed(Slot, Vec<i128>),
}

impl LoopBody for Choices {
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        if let Self::Listed(slot, members) = self {
            members.push(frame.slots[*slot]);
        }
        Continue(())
    }

    fn visit_range(&mut self, _: Slot, range: Progression, _: &mut Frame) -> ControlFlow<()> {
        *self = Self::Range(range);
        Break(())
    }
}

impl Fields {
    pub fn new(rules: &Rules, budget: &Budget) -> Self {
        let (compiler, fields) = (Compiler::new(&rules.with_tests(Vec::new()), budget), &rules.model().judge.fields);
        let mut read = fields.iter().fold(Parts::default(), |parts, field| parts.with_loops(field.range.as_slice()));
        read.exprs.extend(fields.iter().flat_map(|field| &field.sizes));
        let ranges = fields.iter().map(|field| {
            field.range.as_ref().map(|each| (each.variables[0], compiler.compile_loops(field.range.as_slice())))
        });
        Self {
            frame: compiler.frame(),
            sizes: fields.iter().map(|field| compiler.compile_all(&field.sizes)).collect(),
            ranges: ranges.collect(),
            read_later: compiler.parameters(&read),
            compiler,
        }
    }

    pub fn rules(&self) -> &Rules {
        self.compiler.rules()
    }

    /// What follows the field's `in`, if anything does.
    pub fn choices(&mut self, field: usize) -> Result<Option<Choices>, Halt> {
        let Some((slot, range)) = &self.ranges[field] else { return Ok(None) };
        let mut choices = Choices::Listed(*slot, Vec::new());
        let _ = range.run(&mut self.frame, &mut choices);
        Ok(self.frame.finish(Some(choices))?)
    }

    pub fn test(&mut self, source: &mut impl Source) -> Result<Vec<Value>, Halt> {
        let compiler = self.compiler.clone();
        let (model, mut test) = (compiler.model(), Vec::with_capacity(self.sizes.len()));
        for (field, of) in model.types.parameters[..self.sizes.len()].iter().enumerate() {
            let (mut sizes, mut item_count) = (Vec::new(), 1_usize);
            for size in &self.sizes[field] {
                let size = size.value(&mut self.frame)?;
                item_count = item_count.saturating_mul(usize::try_from(size).unwrap_or(usize::MAX).max(1));
                if item_count > MAX_MEMBERS {
                    let name = &model.slot_names[field];
                    return Err(
                        Problem::new(msg!("bad-field-size", name = name, size = size, limit = MAX_MEMBERS)).into()
                    );
                }
                sizes.push(size as usize);
            }
            source.begin_field(field, self)?;
            let value = gather(source, field, of, &sizes, &mut Vec::new())?;
            if self.read_later.contains(&field) {
                self.frame.slots[field] = compiler.cell_of_field(field, &value);
            }
            self.frame.tick();
            self.frame.finish(())?;
            test.push(value);
        }
        Ok(test)
    }
}

fn gather(
    source: &mut impl Source,
    field: usize,
    of: &Type,
    sizes: &[usize],
    at: &mut Vec<usize>,
) -> Result<Value, Halt> {
    let Some(&size) = sizes.get(at.len()) else { return source.item(field, at) };
    let members = (0..size).map(|index| {
        at.push(index);
        let member = gather(source, field, of.member_at(index), sizes, at);
        at.pop();
        member
    });
    members.collect::<Result<_, _>>().map(if matches!(of, Type::Tuple(_)) { Value::Tuple } else { Value::List })
}
