//! Working out the starts that `start` lines describe.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Line, MAX_HEAPS, Start, Starts, WORKING_BYTES_PER_HEAP, open_range};
use crate::error::{Halt, Problem, Span};
use crate::lang::eval::reads::Parts;
use crate::lang::eval::{
    Code, Compiler, ConstantFolder, FaultKind, Frame, LoopBody, Loops, Progression, Repeats, visit_each,
};
use crate::lang::expr::{Expr, ExprKind, Operator, SetKind, Slot};
use crate::lang::model::{StartHeaps, StartLine};
use crate::lang::types::Type;
use crate::limits::{Budget, Stop};
use crate::msg;

impl Starts {
    /// The starts that the rules give.
    pub fn of_rules(compiler: &Compiler) -> Result<Self, Halt> {
        if let Some(starts) = compiler.rules().given_starts() {
            return Self::of_positions(compiler, starts.iter().map(Vec::as_slice));
        } else if compiler.model().starts.is_empty() {
            return Err(Problem::new(msg!("no-start")).help(msg!("no-start-help")).into());
        }
        let judge = &compiler.model().judge;
        if let (Some(field), None) = (judge.fields.first(), &judge.tests) {
            let name = &compiler.model().slot_names[0];
            return Err(Problem::at(field.span, msg!("input-not-given", name = name))
                .help(msg!("input-not-given-help", name = name))
                .into());
        }
        let mut starts = Self::empty(compiler);
        let memory = first_memory(compiler)?;
        let mut frame = compiler.frame();
        for line in &compiler.model().starts {
            frame.slots[..starts.parameter_count].fill(0);
            starts.add_line(compiler, line, &memory, &mut frame)?;
        }
        Ok(starts)
    }

    /// These positions in place of the rules' own starts.
    pub fn of_positions<'a>(compiler: &Compiler, positions: impl Iterator<Item = &'a [i64]>) -> Result<Self, Halt> {
        let model = compiler.model();
        let mut starts = Self::empty(compiler);
        if let Some(of) = model.types.heaps.iter().find(|of| **of != Type::Number) {
            return Err(Problem::new(msg!("positions-are-not-numbers", found = of.name())).into());
        }
        let mut read = Parts::of_play(model);
        read.exprs.extend(model.memory.iter().map(|variable| &variable.first_value));
        if let Some(&slot) = compiler.parameters(&read).first() {
            let name = &model.slot_names[slot];
            return Err(Problem::new(msg!("positions-lack-parameter", name = name))
                .help(msg!("positions-lack-parameter-help", name = name))
                .into());
        }
        starts.lines.push(Line::default());
        let (memory, mut frame, mut start) = (first_memory(compiler)?, compiler.frame(), Start::default());
        for position in positions {
            frame.heaps.clear();
            frame.heaps.extend(position.iter().map(|&heap| i128::from(heap)));
            frame.tick();
            complete(compiler, &memory, None, &mut frame, &mut start)?;
            starts.push(&start)?;
        }
        Ok(starts)
    }

    fn add_line(
        &mut self,
        compiler: &Compiler,
        written: &StartLine,
        memory: &[Code],
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        let mut folder = ConstantFolder::new(compiler, None);
        let mut line = StartLine {
            heaps: Vec::new(),
            loops: written.loops.clone(),
            condition: written.condition.clone(),
            span: written.span,
        };
        folder.fold_loops(&mut line.loops)?;
        folder.fold_all(line.condition.as_mut())?;
        let heaps = written.heaps.iter().map(|heaps| HeapsCode::new(compiler, &mut folder, heaps.clone()));
        let heaps = heaps.collect::<Result<_, _>>()?;
        let (judge, mut open_parameter) = (&compiler.model().judge, None);
        for each in &mut line.loops {
            if let SetKind::Range { to: to @ None, .. } = &mut each.set.kind {
                let reach = self.searched_to.map_or_else(|| open_range::reach(compiler), Ok)?;
                *to = Some(Expr { kind: ExprKind::Const(reach), span: each.set.span });
                (self.searched_to, open_parameter) = (Some(reach), Some(each.variables[0]));
            }
        }
        let parameters: Vec<Slot> =
            (0..judge.fields.len()).chain(line.loops.iter().flat_map(|each| &each.variables).copied()).collect();
        let moves_by_steps = parameters.last().is_some_and(|&slot| self.moves_by_steps(compiler, written, slot));
        self.lines.push(Line { parameters, open_parameter, span: Some(line.span) });

        let mut body = LineBody {
            compiler,
            span: line.span,
            heaps,
            condition: line.condition.as_ref().map(|condition| compiler.compile(condition)),
            memory,
            moves_by_steps,
            starts: self,
            start: Start::default(),
        };
        let loops = compiler.compile_loops(&line.loops);
        let _ = match &judge.tests {
            None => loops.run(frame, &mut body),
            Some(tests) => tests.chunks(judge.fields.len()).try_for_each(|test| {
                (0..).zip(test).for_each(|(field, value)| frame.slots[field] = compiler.cell_of_field(field, value));
                loops.run(frame, &mut body)
            }),
        };
        Ok(frame.finish(())?)
    }

    /// Whether the starts for a range of this parameter are one run.
    fn moves_by_steps(&self, compiler: &Compiler, line: &StartLine, slot: Slot) -> bool {
        line.condition.is_none()
            && !self.game_parameters.contains(&slot)
            && line.heaps.iter().all(|heaps| heaps.loops.is_empty() && is_affine(compiler, &heaps.value, slot))
            && compiler
                .model()
                .memory
                .iter()
                .map(|variable| &variable.first_value)
                .all(|value| !value.reads_position() && is_affine(compiler, value, slot))
    }
}

fn is_affine(compiler: &Compiler, expr: &Expr, slot: Slot) -> bool {
    let varies = |expr: &Expr| compiler.parameters(&Parts::of_expr(expr)).contains(&slot);
    match &expr.kind {
        ExprKind::Var(_) => true,
        ExprKind::Negate(inner) => is_affine(compiler, inner, slot),
        ExprKind::Chain(first, links) if is_affine(compiler, first, slot) => {
            let mut varied = varies(first);
            links.iter().all(|(operator, operand)| {
                let (left, right) = (varied, varies(operand));
                varied |= right;
                is_affine(compiler, operand, slot)
                    && match operator {
                        Operator::Add | Operator::Subtract => true,
                        Operator::Multiply => !(left && right),
                        _ => !varied,
                    }
            })
        }
        _ => !varies(expr),
    }
}

fn first_memory(compiler: &Compiler) -> Result<Vec<Code>, Halt> {
    compiler.model().memory.iter().map(|variable| compiler.fold_and_compile(&variable.first_value)).collect()
}

/// Makes a start of the frame's parameters and heaps.
fn complete(
    compiler: &Compiler,
    memory: &[Code],
    span: Option<Span>,
    frame: &mut Frame,
    start: &mut Start,
) -> Result<(), Halt> {
    let model = compiler.model();
    let refuse = |message| Err(Problem { span, ..Problem::new(message) }.into());
    frame.finish(())?;
    let (count, named) = (frame.heaps.len(), model.heap_names.len());
    if named > 0 && count != named {
        return refuse(msg!("start-heap-count", count = count, named = named));
    }
    frame.memory.clear();
    for first_value in memory {
        let value = first_value.value(frame)?;
        frame.memory.push(value);
    }
    if let Some(&value) = frame.heaps.iter().chain(&frame.memory).find(|&&value| i64::try_from(value).is_err()) {
        return refuse(msg!("start-too-large", value = value));
    }
    frame.slots[..model.parameter_count].clone_into(&mut start.parameters);
    frame.heaps.clone_into(&mut start.heaps);
    frame.memory.clone_into(&mut start.memory);
    Ok(())
}

struct HeapsCode {
    value: Code,
    /// The loops and the condition of a `[list]`.
    clauses: Option<Box<(Loops, Option<Code>)>>,
    span: Span,
}

impl HeapsCode {
    fn new(compiler: &Compiler, folder: &mut ConstantFolder, mut heaps: StartHeaps) -> Result<Self, Halt> {
        folder.fold_loops(&mut heaps.loops)?;
        folder.fold_all([&mut heaps.value].into_iter().chain(heaps.condition.as_deref_mut()))?;
        let clauses = (!heaps.loops.is_empty() || heaps.condition.is_some()).then(|| {
            Box::new(compiler.compile_filtered_loops(&heaps.loops, heaps.condition.as_deref(), Repeats::Kept))
        });
        Ok(Self { value: compiler.compile(&heaps.value), clauses, span: heaps.value.span })
    }

    fn add_to(&self, frame: &mut Frame, budget: &Budget) {
        let Some((loops, condition)) = self.clauses.as_deref() else {
            let heap = self.value.run(frame);
            return frame.heaps.push(heap);
        };
        let _ = loops.run(frame, &mut |frame: &mut Frame| {
            if condition.as_ref().is_none_or(|condition| condition.holds(frame)) {
                let heap = self.value.run(frame);
                frame.heaps.push(heap);
            }
            if frame.heaps.len() > MAX_HEAPS {
                let problem = Problem::at(self.span, msg!("too-many-heaps", limit = MAX_HEAPS));
                frame.fail(FaultKind::Halt(problem.into()), self.span);
            } else if frame.heaps.len() as u64 * WORKING_BYTES_PER_HEAP > budget.free_memory() {
                frame.fail(FaultKind::Halt(Stop::Memory.into()), self.span);
            }
            Continue(())
        });
    }
}

struct LineBody<'a> {
    compiler: &'a Compiler,
    span: Span,
    heaps: Vec<HeapsCode>,
    condition: Option<Code>,
    memory: &'a [Code],
    moves_by_steps: bool,
    starts: &'a mut Starts,
    start: Start,
}

impl LineBody<'_> {
    fn compute(&mut self, frame: &mut Frame) -> Result<(), Halt> {
        frame.heaps.clear();
        self.heaps.iter().for_each(|heaps| heaps.add_to(frame, self.compiler.budget()));
        complete(self.compiler, self.memory, Some(self.span), frame, &mut self.start)
    }

    fn add_run(&mut self, slot: Slot, range: Progression, frame: &mut Frame) -> Result<(), Halt> {
        // If both ends can be held, so can all between them.
        for index in [range.count - 1, 0] {
            frame.slots[slot] = range.nth(index);
            self.compute(frame)?;
        }
        self.starts.begin_run(&self.start)?;
        frame.slots[slot] = range.nth(1);
        self.compute(frame)?;
        self.starts.push(&self.start)?;
        self.starts.lengthen_last_run(range.count - 2)
    }

    fn flow(&self, result: Result<(), Halt>, frame: &mut Frame) -> ControlFlow<()> {
        let Err(halt) = result else { return Continue(()) };
        frame.fail(FaultKind::Halt(halt), self.span);
        Break(())
    }
}

impl LoopBody for LineBody<'_> {
    fn visit(&mut self, frame: &mut Frame) -> ControlFlow<()> {
        if self.condition.as_ref().is_some_and(|condition| !condition.holds(frame)) {
            return Continue(());
        }
        let added = self.compute(frame).and_then(|()| self.starts.push(&self.start));
        self.flow(added, frame)
    }

    fn visit_range(&mut self, slot: Slot, range: Progression, frame: &mut Frame) -> ControlFlow<()> {
        // A range too long to hold is too long to filter as well.
        self.flow(self.starts.check_room_for(range.count).map_err(Halt::from), frame)?;
        if !self.moves_by_steps || range.count < 8 {
            return visit_each(self, slot, range, 0..range.count, frame);
        }
        let added = self.add_run(slot, range, frame);
        self.flow(added, frame)
    }
}
