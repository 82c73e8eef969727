//! The values that a heap may have.

use crate::error::Halt;
use crate::lang::eval::interval::Interval;
use crate::lang::eval::{Code, Compiler, ConstantFolder, Frame};
use crate::lang::expr::{Expr, ExprKind, SetKind};

#[derive(Clone)]
pub(crate) struct AllowedNumbers {
    /// No allowed value lies outside these.
    pub bounds: Interval,
    /// The full test, where the bounds do not say everything.
    test: Option<Code>,
}

impl AllowedNumbers {
    pub(super) fn new(compiler: &Compiler, folder: &mut ConstantFolder, parameters: &[i128]) -> Result<Self, Halt> {
        let Some(mut numbers) = compiler.model().numbers.clone() else {
            return Ok(Self { bounds: Interval { low: 0, high: i128::MAX }, test: None });
        };
        folder.fold_set(&mut numbers.set)?;
        folder.fold_all(numbers.condition.as_mut())?;
        let mut frame = compiler.frame();
        frame.slots[..parameters.len()].copy_from_slice(parameters);
        let mut value_or = |expr: &Option<Expr>, default| match expr {
            Some(expr) => compiler.compile(expr).value(&mut frame),
            None => Ok(default),
        };
        let (bounds, is_whole_range) = match &numbers.set.kind {
            SetKind::Range { from, to, step } => {
                (Interval { low: value_or(from, i128::MIN)?, high: value_or(to, i128::MAX)? }, value_or(step, 1)? == 1)
            }
            SetKind::List(members) if members.iter().all(|member| member.constant().is_some()) => {
                let values = || members.iter().filter_map(Expr::constant);
                (Interval { low: values().min().unwrap_or(1), high: values().max().unwrap_or(0) }, false)
            }
            _ => (Interval::ALL, false),
        };
        let span = numbers.set.span;
        let heap = Box::new(Expr { kind: ExprKind::Heap, span });
        let membership = (!is_whole_range).then(|| Expr { kind: ExprKind::In(heap, Box::new(numbers.set)), span });
        let tests: Vec<Expr> = membership.into_iter().chain(numbers.condition).collect();
        let test = (!tests.is_empty()).then(|| compiler.compile(&Expr { kind: ExprKind::And(tests), span }));
        Ok(Self { bounds, test })
    }

    /// Whether every value within the bounds is allowed.
    pub fn is_whole_range(&self) -> bool {
        self.test.is_none()
    }

    #[inline]
    pub fn contains(&self, value: i128, frame: &mut Frame) -> bool {
        self.bounds.contains(value)
            && self.test.as_ref().is_none_or(|test| {
                let touched_heap = std::mem::replace(&mut frame.heap, value);
                let holds = test.holds(frame);
                frame.heap = touched_heap;
                holds
            })
    }
}
