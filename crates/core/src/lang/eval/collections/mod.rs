//! Compiling expressions on collections.
//!
//! An expression is compiled either to give its cell, or as a [`Fill`] that pushes its members onto the frame's stack.
//! Fills nest without making cells, so that only a final result is packed or interned.

mod comprehension;
mod graphs;
mod grids;
mod search;
mod sequences;
mod set_algebra;
pub(super) mod subsets;

use std::sync::Arc;

pub(crate) use grids::BLANK;
pub(crate) use search::occurrences;

use super::compile::{Code, Compiler, closure};
use super::frame::Frame;
use crate::error::Span;
use crate::lang::expr::{Expr, ExprKind};
use crate::lang::operation::{Function, Operation, Reduction};
use crate::lang::types::Type;

/// Pushes the members of a collection, or the codes of the letters of a word or a grid.
pub(crate) type Fill = Arc<dyn Fn(&mut Frame) + Send + Sync>;

fn fill(body: impl Fn(&mut Frame) + Send + Sync + 'static) -> Fill {
    Arc::new(body)
}

/// Runs the fill, and says where on the stack its members begin.
#[inline]
pub(crate) fn pushed(members: &Fill, frame: &mut Frame) -> usize {
    let first = frame.stack.len();
    members(frame);
    first
}

/// An operation, compiled in the way that suits it.
enum Compiled {
    Cell(Code),
    Members(Fill),
}

impl Compiler {
    pub(super) fn compile_operation(&self, expr: &Expr, operation: &Operation) -> Code {
        use Function::{Cells, Columns, Components, Diagonals, Neighbours, Reachable, Rows, Slice, Subsets};
        let code = match (&operation.function, self.operation(operation, expr.span)) {
            (Slice { written: [_, _, false] }, _) => self.slice_cell(operation, expr.span),
            (_, Compiled::Cell(code)) => code,
            (_, Compiled::Members(members)) => self.cell_of(members),
        };
        match operation.function {
            Cells | Rows | Columns | Diagonals | Subsets | Neighbours | Reachable | Components => {
                self.cached(expr, code)
            }
            _ => code,
        }
    }

    fn operation(&self, operation: &Operation, span: Span) -> Compiled {
        use Compiled::{Cell, Members};
        let is_set = matches!(operation.result, Type::Set(_));
        match &operation.function {
            Function::Literal(value) => {
                Cell(Code::Const(self.store.cell(&operation.result, value).unwrap_or(0).into()))
            }
            Function::Table { numbers, width: 1 } => Cell(Code::Const(self.store.sequence_cell(numbers).into())),
            Function::Table { numbers, width } => {
                let rows: Vec<i64> = numbers.chunks(*width).map(|row| self.store.sequence_cell(row)).collect();
                Cell(Code::Const(self.store.sequence_cell(&rows).into()))
            }
            Function::Build if is_set => Cell(self.build_set(operation, span)),
            Function::Build => Members(self.build(&operation.arguments, span)),
            Function::Concatenate => Members(self.concatenate(operation, span)),
            Function::Remove => Members(self.remove(operation)),
            Function::Repeat => Members(self.repeat(operation, span)),
            Function::Index if operation.subject == Type::Grid => Cell(self.grid_index(operation, span)),
            Function::Index => Cell(self.index(operation, span)),
            Function::Slice { .. } => Members(self.slice(operation, span)),
            &Function::Update { depth } => Cell(self.update(operation, depth, span)),
            Function::Len => Cell(self.length(operation)),
            Function::Count => Cell(self.count(operation)),
            Function::HasPart => Cell(self.has_part(operation)),
            Function::Compare(comparisons) => Cell(self.compare_collections(operation, comparisons)),
            Function::Union | Function::Intersection | Function::Difference => Cell(self.set_algebra(operation, span)),
            Function::Subsets => Members(self.all_subsets(operation, span)),
            Function::Zip => Members(self.zip(operation)),
            Function::Int => Cell(self.int(operation, span)),
            Function::Str => Members(self.str(operation)),
            Function::Grid => Cell(self.new_grid(operation, span)),
            Function::Cells => Members(self.cells(operation, span)),
            Function::Rows | Function::Columns | Function::Diagonals => Members(self.lines(operation)),
            Function::Neighbours | Function::Reachable => Cell(self.vertices_from(operation)),
            Function::Components => Members(self.components(operation)),
        }
    }

    /// The members of a list, tuple, set or bag, or the letters of a word or a grid.
    pub(crate) fn compile_fill(&self, expr: &Expr, of: &Type) -> Fill {
        let cell = match &expr.kind {
            ExprKind::Operation(operation) if !matches!(of, Type::Set(_)) => match self.operation(operation, expr.span)
            {
                Compiled::Members(members) => return members,
                Compiled::Cell(code) => code,
            },
            ExprKind::Comprehension(each) if matches!(each.reduction, Reduction::List | Reduction::Sorted) => {
                return self.listed(each, expr.span);
            }
            _ => self.compile(expr),
        };
        let store = self.store.clone();
        match of {
            Type::Set(member) => {
                let universe = store.universe(member);
                fill(move |frame| {
                    let cell = cell.cell(frame);
                    frame.extend_stack(|stack| store.append_set(&universe, cell, stack));
                })
            }
            Type::Grid => fill(move |frame| {
                let (_, letters) = store.grid(cell.cell(frame));
                frame.extend_stack(|stack| letters.append_to(stack));
            }),
            _ => fill(move |frame| {
                let members = store.sequence(cell.cell(frame));
                frame.extend_stack(|stack| members.append_to(stack));
            }),
        }
    }

    /// The values that a `for` visits: as [`Self::compile_fill`], but each letter is a word.
    pub(crate) fn compile_members(&self, expr: &Expr, of: &Type) -> Fill {
        let (members, store) = (self.compile_fill(expr, of), self.store.clone());
        if *of != Type::Word {
            return members;
        }
        fill(move |frame| {
            let first = pushed(&members, frame);
            frame.stack[first..].iter_mut().for_each(|letter| *letter = store.sequence_cell(&[*letter]));
        })
    }

    /// The members of a constant, for tables that are made once.
    pub(super) fn constant_members(&self, expr: &Expr, of: &Type) -> Option<Vec<i64>> {
        expr.constant()?;
        let mut frame = self.frame();
        self.compile_members(expr, of)(&mut frame);
        Some(frame.stack)
    }

    fn cell_of(&self, members: Fill) -> Code {
        let store = self.store.clone();
        closure(move |frame| {
            let first = pushed(&members, frame);
            frame.pop_from(first, |members| store.sequence_cell(members)).into()
        })
    }
}
