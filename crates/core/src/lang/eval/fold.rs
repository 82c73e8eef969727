//! Constant folding, so that the solvers can see a game's form and no constant is computed twice.

use super::compile::Compiler;
use super::fault::FaultKind;
use super::frame::Frame;
use super::reads::Input;
use crate::error::Halt;
use crate::lang::expr::{Expr, ExprKind, Loop, Set, SetKind};
use crate::lang::model::Move;
use crate::lang::operation::Function;

pub(crate) struct ConstantFolder<'a> {
    compiler: &'a Compiler,
    parameters: Option<&'a [i128]>,
    frame: Option<Frame<'static>>,
}

impl<'a> ConstantFolder<'a> {
    /// With `parameters`, they count as constants too.
    pub fn new(compiler: &'a Compiler, parameters: Option<&'a [i128]>) -> Self {
        Self { compiler, parameters, frame: None }
    }

    pub fn folded(&mut self, expr: &Expr) -> Result<Expr, Halt> {
        let mut expr = expr.clone();
        self.fold(&mut expr)?;
        Ok(expr)
    }

    /// Says whether the expression depends on constants alone. One that has a fault is left as it is,
    /// since an `if` may keep the game from ever computing it.
    pub fn fold(&mut self, expr: &mut Expr) -> Result<bool, Halt> {
        let mut closed = match expr.kind {
            ExprKind::Const(_) => return Ok(true),
            ExprKind::Var(slot) => self.parameters.is_some_and(|parameters| slot < parameters.len()),
            ExprKind::Term(_) => false,
            ref kind if kind.is_position() => false,
            _ => self.parameters.is_some() || self.compiler.parameters_of_let(expr).is_empty(),
        };
        for child in expr.children_mut() {
            closed &= self.fold(child)?;
        }
        if let ExprKind::Comprehension(_) = expr.kind {
            let parameter_count = self.parameters.map_or(0, <[i128]>::len);
            let is_constant = |input: &Input| matches!(*input, Input::Variable(slot) if slot < parameter_count);
            closed = self.compiler.inputs(expr, &[]).is_some_and(|inputs| inputs.iter().all(is_constant));
        }
        // There may be too many subsets to hold, and a `for` does not need them held.
        if matches!(&expr.kind, ExprKind::Operation(operation) if matches!(operation.function, Function::Subsets)) {
            return Ok(closed);
        }
        if !closed {
            drop_decided_branches(expr);
            return Ok(false);
        }
        let frame = self.frame.get_or_insert_with(|| {
            let mut frame = self.compiler.frame();
            let parameters = self.parameters.unwrap_or_default();
            frame.slots[..parameters.len()].copy_from_slice(parameters);
            frame
        });
        match self.compiler.compile(expr).value(frame) {
            Ok(value) => expr.kind = ExprKind::Const(value),
            Err(fault) if matches!(fault.kind, FaultKind::Halt(_) | FaultKind::TooManyCalls) => {
                return Err(fault.into());
            }
            Err(_) => {}
        }
        Ok(true)
    }

    /// Also puts a named set's definition in its place.
    pub fn fold_set(&mut self, set: &mut Set) -> Result<(), Halt> {
        while let SetKind::Named(index) = set.kind {
            set.kind = self.compiler.model().sets[index].kind.clone();
        }
        self.fold_all(set.exprs_mut())
    }

    pub fn fold_loops(&mut self, loops: &mut [Loop]) -> Result<(), Halt> {
        loops.iter_mut().try_for_each(|each| self.fold_set(&mut each.set))
    }

    pub fn fold_all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) -> Result<(), Halt> {
        exprs.into_iter().try_for_each(|expr| self.fold(expr).map(drop))
    }

    /// `None` if the move's condition never holds. A condition that always holds is dropped.
    pub fn folded_move(&mut self, written: &Move) -> Result<Option<Move>, Halt> {
        let mut folded = written.clone();
        for condition in [&mut folded.line_condition, &mut folded.condition] {
            self.fold_all(condition.as_mut())?;
            match condition.as_ref().and_then(Expr::constant) {
                Some(0) => return Ok(None),
                Some(_) => *condition = None,
                None => {}
            }
        }
        self.fold_loops(&mut folded.loops)?;
        self.fold_all(folded.points.as_mut())?;
        self.fold_all(folded.actions.iter_mut().flat_map(|action| action.exprs_mut()))?;
        Ok(Some(folded))
    }
}

fn drop_decided_branches(expr: &mut Expr) {
    let neutral = i128::from(matches!(expr.kind, ExprKind::And(_)));
    match &mut expr.kind {
        ExprKind::If(parts) => {
            if let Some(condition) = parts[0].constant() {
                *expr = parts[if condition != 0 { 1 } else { 2 }].clone();
            }
        }
        ExprKind::And(parts) | ExprKind::Or(parts) => {
            parts.retain(|part| part.constant() != Some(neutral));
            match &parts[..] {
                [] => expr.kind = ExprKind::Const(neutral),
                [first, rest @ ..] if rest.is_empty() || first.constant().is_some() => *expr = first.clone(),
                _ => {}
            }
        }
        _ => {}
    }
}
