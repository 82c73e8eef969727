//! Expressions whose parts need not be whole: those in `floor(...)` and `ceil(...)`, and comparisons with a root.

use super::arithmetic::{compare, negate};
use super::compile::{Code, Compiler, closure, false_without_value};
use super::frame::Frame;
use super::surd::{Exact, Surd};
use crate::error::Span;
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind};

type ExactCode = Box<dyn Fn(&mut Frame) -> Surd + Send + Sync>;

impl Expr {
    /// Whether the value is worked out from a `sqrt` that nothing has rounded.
    pub(crate) fn has_root(&self) -> bool {
        match &self.kind {
            ExprKind::Builtin(Builtin::Sqrt, _) => true,
            ExprKind::Negate(_)
            | ExprKind::Chain(..)
            | ExprKind::If(_)
            | ExprKind::Builtin(Builtin::Abs | Builtin::Min | Builtin::Max, _) => {
                self.children().into_iter().any(Self::has_root)
            }
            _ => false,
        }
    }
}

fn or_fail(result: Exact, frame: &mut Frame, span: Span) -> Surd {
    result.unwrap_or_else(|kind| {
        frame.fail(kind, span);
        Surd::ZERO
    })
}

impl Compiler {
    pub(super) fn rounded(&self, inner: &Expr, upwards: bool) -> Code {
        let (value, span) = (self.exact(inner), inner.span);
        closure(move |frame| {
            let value = value(frame);
            let rounded = if upwards { value.negated().and_then(|it| negate(it.floor()?)) } else { value.floor() };
            frame.unwrap_or_fail(rounded, span)
        })
    }

    pub(super) fn exact_comparisons(&self, first: &Expr, links: &[(Comparison, Expr)], span: Span) -> Code {
        let first = self.exact(first);
        let links: Vec<_> = links.iter().map(|(comparison, operand)| (*comparison, self.exact(operand))).collect();
        closure(move |frame| {
            let mut left = first(frame);
            let holds = links.iter().all(|(comparison, operand)| {
                let order = std::mem::replace(&mut left, operand(frame)).compare(&left);
                compare(*comparison, frame.unwrap_or_fail(order.map(|order| order as i128), span), 0)
            });
            false_without_value(holds, frame)
        })
    }

    fn exact(&self, expr: &Expr) -> ExactCode {
        let span = expr.span;
        let unary = |operand: &Expr, operation: fn(&Surd) -> Exact| -> ExactCode {
            let operand = self.exact(operand);
            Box::new(move |frame| or_fail(operation(&operand(frame)), frame, span))
        };
        match &expr.kind {
            ExprKind::Negate(operand) => unary(operand, Surd::negated),
            ExprKind::Builtin(Builtin::Abs, arguments) => unary(&arguments[0], Surd::absolute),
            ExprKind::Builtin(Builtin::Sqrt, arguments) => unary(&arguments[0], Surd::sqrt),
            ExprKind::Chain(first, links) => {
                let links = links.iter().map(|(operator, operand)| (*operator, self.exact(operand))).collect();
                combined(self.exact(first), links, span, |a, operator, b| a.apply(operator, &b))
            }
            ExprKind::Builtin(builtin @ (Builtin::Min | Builtin::Max), arguments) => {
                let rest = arguments[1..].iter().map(|argument| (*builtin == Builtin::Max, self.exact(argument)));
                let extreme = |a: Surd, larger, b: Surd| Ok(if a.compare(&b)?.is_gt() == larger { a } else { b });
                combined(self.exact(&arguments[0]), rest.collect(), span, extreme)
            }
            ExprKind::If(parts) => {
                let (condition, then, otherwise) =
                    (self.compile(&parts[0]), self.exact(&parts[1]), self.exact(&parts[2]));
                Box::new(move |frame| if condition.holds(frame) { then(frame) } else { otherwise(frame) })
            }
            _ => {
                let whole = self.compile(expr);
                Box::new(move |frame| or_fail(Surd::whole(whole.run(frame)), frame, span))
            }
        }
    }
}

fn combined<How: Copy + Send + Sync + 'static>(
    first: ExactCode,
    rest: Vec<(How, ExactCode)>,
    span: Span,
    combine: fn(Surd, How, Surd) -> Exact,
) -> ExactCode {
    Box::new(move |frame| {
        let mut value = first(frame);
        for (how, operand) in &rest {
            let result = combine(value, *how, operand(frame));
            value = or_fail(result, frame, span);
        }
        value
    })
}
