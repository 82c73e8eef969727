//! Exact fractions, for what stands inside `floor(...)` and `ceil(...)`.

use super::arithmetic::{self, apply, divide, gcd, multiply, negate, power};
use super::compile::{Code, Compiler, closure};
use super::fault::FaultKind;
use super::frame::Frame;
use crate::error::Span;
use crate::lang::expr::{Builtin, Expr, ExprKind, Operator};

/// The denominator is positive.
#[derive(Clone, Copy)]
struct Fraction {
    numerator: i128,
    denominator: i128,
}

type Exact = Result<Fraction, FaultKind>;
type FractionCode = Box<dyn Fn(&mut Frame) -> Fraction + Send + Sync>;

impl Fraction {
    fn whole(numerator: i128) -> Self {
        Self { numerator, denominator: 1 }
    }

    fn new(numerator: i128, denominator: i128) -> Exact {
        if denominator == 0 {
            return Err(FaultKind::DivisionByZero);
        }
        let common = gcd(numerator, denominator)? * denominator.signum();
        Ok(Self { numerator: divide(numerator, common)?.0, denominator: divide(denominator, common)?.0 })
    }

    fn floor(self) -> Result<i128, FaultKind> {
        Ok(divide(self.numerator, self.denominator)?.0)
    }

    fn as_whole(self) -> Result<i128, FaultKind> {
        apply(Operator::Divide, self.numerator, self.denominator)
    }

    fn apply(self, operator: Operator, other: Self) -> Exact {
        let crossed =
            || Ok((multiply(self.numerator, other.denominator)?, multiply(other.numerator, self.denominator)?));
        let denominators = || multiply(self.denominator, other.denominator);
        match operator {
            Operator::Add | Operator::Subtract | Operator::Remainder => {
                let (a, b) = crossed()?;
                Self::new(apply(operator, a, b)?, denominators()?)
            }
            Operator::Multiply => Self::new(multiply(self.numerator, other.numerator)?, denominators()?),
            Operator::Divide => crossed().and_then(|(a, b)| Self::new(a, b)),
            Operator::FloorDivide => crossed().and_then(|(a, b)| apply(operator, a, b)).map(Self::whole),
            Operator::Power => {
                let exponent = other.as_whole()?;
                let size = arithmetic::builtin_of_one(Builtin::Abs, exponent)?;
                let (a, b) = (power(self.numerator, size)?, power(self.denominator, size)?);
                if exponent < 0 { Self::new(b, a) } else { Self::new(a, b) }
            }
            Operator::Append(_) | Operator::Prepend => {
                apply(operator, self.as_whole()?, other.as_whole()?).map(Self::whole)
            }
        }
    }

    fn extreme(self, other: Self, larger: bool) -> Exact {
        let is_larger = self.apply(Operator::Subtract, other)?.numerator > 0;
        Ok(if is_larger == larger { self } else { other })
    }
}

fn or_fail(result: Exact, frame: &mut Frame, span: Span) -> Fraction {
    result.unwrap_or_else(|kind| Fraction::whole(frame.fail(kind, span)))
}

impl Compiler {
    pub(super) fn rounded(&self, inner: &Expr, upwards: bool) -> Code {
        let (fraction, span) = (self.fraction(inner), inner.span);
        closure(move |frame| {
            let fraction = fraction(frame);
            let rounded = fraction.floor().map(|floor| floor + i128::from(upwards && fraction.denominator > 1));
            frame.unwrap_or_fail(rounded, span)
        })
    }

    fn fraction(&self, expr: &Expr) -> FractionCode {
        let span = expr.span;
        let on_numerator = |operand: &Expr, operation: fn(i128) -> Result<i128, FaultKind>| -> FractionCode {
            let operand = self.fraction(operand);
            Box::new(move |frame| {
                let fraction = operand(frame);
                or_fail(operation(fraction.numerator).map(|numerator| Fraction { numerator, ..fraction }), frame, span)
            })
        };
        match &expr.kind {
            ExprKind::Negate(operand) => on_numerator(operand, negate),
            ExprKind::Builtin(Builtin::Abs, arguments) => {
                on_numerator(&arguments[0], |value| arithmetic::builtin_of_one(Builtin::Abs, value))
            }
            ExprKind::Chain(first, links) => {
                let links = links.iter().map(|(operator, operand)| (*operator, self.fraction(operand))).collect();
                combined(self.fraction(first), links, span, Fraction::apply)
            }
            ExprKind::Builtin(builtin @ (Builtin::Min | Builtin::Max), arguments) => {
                let rest = arguments[1..].iter().map(|argument| (*builtin == Builtin::Max, self.fraction(argument)));
                combined(self.fraction(&arguments[0]), rest.collect(), span, |a, larger, b| a.extreme(b, larger))
            }
            ExprKind::If(parts) => {
                let (condition, then, otherwise) =
                    (self.compile(&parts[0]), self.fraction(&parts[1]), self.fraction(&parts[2]));
                Box::new(move |frame| if condition.holds(frame) { then(frame) } else { otherwise(frame) })
            }
            _ => {
                let whole = self.compile(expr);
                Box::new(move |frame| Fraction::whole(whole.run(frame)))
            }
        }
    }
}

fn combined<How: Copy + Send + Sync + 'static>(
    first: FractionCode,
    rest: Vec<(How, FractionCode)>,
    span: Span,
    combine: fn(Fraction, How, Fraction) -> Exact,
) -> FractionCode {
    Box::new(move |frame| {
        let mut value = first(frame);
        for (how, operand) in &rest {
            let result = combine(value, *how, operand(frame));
            value = or_fail(result, frame, span);
        }
        value
    })
}
