//! From expressions to linear forms and predicates.

use hashbrown::HashMap;

use super::definitions::{Definition, Definitions};
use super::form::Linear;
use super::predicate::{Predicate, Test};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Frame;
use crate::lang::eval::arithmetic::apply;
use crate::lang::expr::{Aggregate, Builtin, Comparison, Expr, ExprKind, Operator, Set, SetKind, Slot};

/// Functions that call each other can make a short text a huge expression.
const MOST_CALLS: usize = 1 << 12;
const AND_TABLE: u8 = 0b1000;
const OR_TABLE: u8 = 0b1110;
const XOR_TABLE: u8 = 0b0110;

/// Reads a game's expressions at a position whose heaps and memory are linear forms.
pub(crate) struct Reader<'a> {
    pub(super) game: &'a CompiledRules,
    pub heaps: Vec<Linear>,
    pub memory: Vec<Linear>,
    /// Which heap `heap` is.
    pub(super) touched: usize,
    /// The variables that have no one value. The others' values are in the frame.
    pub(super) bindings: HashMap<Slot, Linear>,
    pub(super) frame: Frame<'static>,
    pub(super) definitions: Definitions,
    /// What must hold for the expression that is being read to be computed at all.
    pub(super) path: Vec<Predicate>,
    /// Where one of these holds, a division does not come out even, and what was read means nothing.
    pub faults: Vec<Predicate>,
    calls: usize,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a CompiledRules, heaps: Vec<Linear>, memory: Vec<Linear>) -> Self {
        let (bindings, definitions, path, faults) = Default::default();
        Self { game, heaps, memory, touched: 0, bindings, frame: game.frame(), definitions, path, faults, calls: 0 }
    }

    pub fn bind(&mut self, slot: Slot, value: Linear) {
        self.bindings.insert(slot, value);
    }

    /// That the test holds of a form that this reader gave.
    pub fn test(&mut self, test: Test, form: &Linear) -> Option<Predicate> {
        self.definitions.test(test, form)
    }

    /// A form that this reader gave, as a plain form divided by a positive number and rounded down.
    pub fn as_quotient(&self, form: &Linear) -> Option<(Linear, i128)> {
        self.definitions.as_quotient(form)
    }

    /// A form that this reader gave, if it is linear in the caller's and the loops' variables.
    pub fn as_plain(&self, form: &Linear) -> Option<Linear> {
        self.as_quotient(form).and_then(|(form, divisor)| (divisor == 1).then_some(form))
    }

    pub(super) fn is_known(&self, expr: &Expr) -> bool {
        !expr.any(&|kind| match kind {
            ExprKind::Var(slot) => self.bindings.contains_key(slot),
            kind => kind.is_position(),
        })
    }

    fn evaluate(&mut self, expr: &Expr) -> Option<i128> {
        self.game.compiler.compile(expr).value(&mut self.frame).ok()
    }

    pub fn number(&mut self, expr: &Expr) -> Option<Linear> {
        if self.is_known(expr) {
            return Linear::of(self.evaluate(expr)?);
        }
        match &expr.kind {
            ExprKind::Var(slot) => self.bindings.get(slot).cloned(),
            ExprKind::Heap => self.heaps.get(self.touched).cloned(),
            ExprKind::OnlyHeap | ExprKind::Aggregate(_) if self.heaps.len() == 1 => Some(self.heaps[0].clone()),
            ExprKind::Other if self.heaps.len() == 2 => Some(self.heaps[1 - self.touched].clone()),
            &ExprKind::NamedHeap(index) => self.heaps.get(index).cloned(),
            &ExprKind::Memory(index) => self.memory.get(index).cloned(),
            ExprKind::Aggregate(Aggregate::Total) => {
                self.heaps.iter().try_fold(Linear::default(), |total, heap| total.plus(1, heap))
            }
            ExprKind::Aggregate(Aggregate::Largest) => self.builtin(Builtin::Max, self.heaps.clone()),
            ExprKind::Aggregate(Aggregate::Smallest) => self.builtin(Builtin::Min, self.heaps.clone()),
            ExprKind::Aggregate(Aggregate::NimSum) => self.builtin(Builtin::Xor, self.heaps.clone()),
            ExprKind::Negate(inner) => Some(self.number(inner)?.negated()),
            ExprKind::Chain(first, links) => links.iter().try_fold(self.number(first)?, |left, (operator, right)| {
                let right = self.number(right)?;
                self.operation(*operator, &left, &right)
            }),
            ExprKind::If(parts) => self.branches(parts, Self::number, |this, condition, then, otherwise| {
                this.definitions.define(Definition::If(condition, then, otherwise))
            }),
            ExprKind::Builtin(builtin, arguments) => {
                let arguments = self.numbers(arguments)?;
                self.builtin(*builtin, arguments)
            }
            ExprKind::Floor(inner) | ExprKind::Ceil(inner) => {
                let (numerator, denominator) = self.fraction(inner)?;
                let rounding = if matches!(expr.kind, ExprKind::Ceil(_)) { denominator - 1 } else { 0 };
                self.definitions.quotient(&numerator.offset(rounding)?, denominator)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments, Self::number),
            _ => None,
        }
    }

    pub(super) fn numbers(&mut self, exprs: &[Expr]) -> Option<Vec<Linear>> {
        exprs.iter().map(|expr| self.number(expr)).collect()
    }

    fn operation(&mut self, operator: Operator, left: &Linear, right: &Linear) -> Option<Linear> {
        match (operator, left.as_constant(), right.as_constant()) {
            (_, Some(left), Some(right)) => Linear::of(apply(operator, left, right).ok()?),
            (Operator::Add, ..) => left.plus(1, right),
            (Operator::Subtract, ..) => left.minus(right),
            (Operator::Multiply, Some(factor), _) => right.times(factor),
            (Operator::Multiply, _, Some(factor)) => left.times(factor),
            (Operator::FloorDivide, _, Some(divisor @ 1..)) => self.definitions.quotient(left, divisor),
            (Operator::Remainder, _, Some(divisor @ 1..)) => {
                left.plus(-divisor, &self.definitions.quotient(left, divisor)?)
            }
            (Operator::Divide, _, Some(divisor @ 1..)) => {
                let is_uneven = self.test(Test::MultipleOf(divisor), left)?.negated();
                self.add_fault(is_uneven);
                self.definitions.quotient(left, divisor)
            }
            (Operator::ShiftLeft, _, Some(places @ 0..64)) => left.times(1 << places),
            (Operator::ShiftRight, _, Some(places @ 0..64)) => self.definitions.quotient(left, 1 << places),
            (Operator::BitAnd | Operator::BitOr, ..) => {
                let table = if operator == Operator::BitAnd { AND_TABLE } else { OR_TABLE };
                Some(self.definitions.define(Definition::Bitwise(table, left.clone(), right.clone())))
            }
            (Operator::Append(written), _, Some(digits @ 0..)) => {
                let is_negative = self.test(Test::NotNegative, left)?.negated();
                let shift = apply(Operator::Append(written), 1, digits).ok()? - digits;
                let [down, up] = [-digits, digits].map(|digits| left.times(shift)?.offset(digits));
                Some(self.definitions.define(Definition::If(is_negative, down?, up?)))
            }
            _ => None,
        }
    }

    pub(super) fn add_fault(&mut self, condition: Predicate) {
        let fault = Predicate::and(self.path.iter().cloned().chain([condition]));
        self.faults.extend((fault != Predicate::FALSE).then_some(fault));
    }

    fn builtin(&mut self, builtin: Builtin, arguments: Vec<Linear>) -> Option<Linear> {
        let mut arguments = arguments.into_iter();
        let first = arguments.next()?;
        let definitions = &mut self.definitions;
        let mut max = |a: Linear, b: Linear| definitions.define(Definition::Min(a.negated(), b.negated())).negated();
        Some(match builtin {
            Builtin::Abs => max(first.negated(), first),
            Builtin::Max => arguments.fold(first, max),
            Builtin::Min => arguments.fold(first, |a, b| definitions.define(Definition::Min(a, b))),
            Builtin::Xor => arguments.fold(first, |a, b| definitions.define(Definition::Bitwise(XOR_TABLE, a, b))),
            Builtin::Popcount => {
                let size = max(first.negated(), first);
                definitions.define(Definition::Popcount(size))
            }
            _ => return None,
        })
    }

    /// What stands inside `floor` or `ceil`, as a numerator and a positive denominator.
    fn fraction(&mut self, expr: &Expr) -> Option<(Linear, i128)> {
        let ExprKind::Chain(first, links) = &expr.kind else { return Some((self.number(expr)?, 1)) };
        links.iter().try_fold(self.fraction(first)?, |(left, below), (operator, right)| {
            let (right, right_below) = self.fraction(right)?;
            let both_below = below.checked_mul(right_below)?;
            let (left_scaled, right_scaled) = (left.times(right_below)?, right.times(below)?);
            match operator {
                Operator::Add | Operator::Subtract | Operator::Remainder => {
                    Some((self.operation(*operator, &left_scaled, &right_scaled)?, both_below))
                }
                Operator::Multiply => Some((self.operation(*operator, &left, &right)?, both_below)),
                Operator::Divide => Some((left_scaled, right_scaled.as_constant().filter(|&divisor| divisor > 0)?)),
                Operator::FloorDivide => Some((self.operation(*operator, &left_scaled, &right_scaled)?, 1)),
                _ if both_below == 1 => Some((self.operation(*operator, &left, &right)?, 1)),
                _ => None,
            }
        })
    }

    pub fn condition(&mut self, expr: &Expr) -> Option<Predicate> {
        if self.is_known(expr) {
            return Some(Predicate::constant(self.evaluate(expr)? != 0));
        }
        match &expr.kind {
            ExprKind::Not(inner) => Some(self.condition(inner)?.negated()),
            ExprKind::And(parts) => self.all(parts, Self::condition),
            ExprKind::Or(parts) => Some(self.all(parts, |this, part| Some(this.condition(part)?.negated()))?.negated()),
            ExprKind::Compare(first, links) => {
                let mut left = self.number(first)?;
                self.all(links, |this, (comparison, right)| {
                    let right = this.number(right)?;
                    let excess = std::mem::replace(&mut left, right.clone()).minus(&right)?;
                    this.compare_with_zero(&excess, *comparison)
                })
            }
            ExprKind::If(parts) => self.branches(parts, Self::condition, |_, condition, then, otherwise| {
                Predicate::or([Predicate::and([condition.negated(), otherwise]), Predicate::and([condition, then])])
            }),
            ExprKind::In(member, set) => {
                let member = self.number(member)?;
                self.membership(&member, set)
            }
            ExprKind::Call(function, arguments) => self.call(*function, arguments, Self::condition),
            _ => None,
        }
    }

    fn compare_with_zero(&mut self, form: &Linear, comparison: Comparison) -> Option<Predicate> {
        match comparison {
            Comparison::Equal => self.test(Test::Zero, form),
            Comparison::NotEqual => Some(self.test(Test::Zero, form)?.negated()),
            Comparison::GreaterOrEqual => self.test(Test::NotNegative, form),
            Comparison::Greater => self.test(Test::NotNegative, &form.offset(-1)?),
            Comparison::LessOrEqual => self.test(Test::NotNegative, &form.negated()),
            Comparison::Less => self.test(Test::NotNegative, &form.negated().offset(-1)?),
        }
    }

    /// A conjunction in which each part is computed only where those before it hold.
    pub(super) fn all<T>(
        &mut self,
        parts: impl IntoIterator<Item = T>,
        mut read: impl FnMut(&mut Self, T) -> Option<Predicate>,
    ) -> Option<Predicate> {
        let depth = self.path.len();
        for part in parts {
            let part = read(self, part)?;
            self.path.push(part);
            if self.path.last() == Some(&Predicate::FALSE) {
                break;
            }
        }
        Some(Predicate::and(self.path.drain(depth..)))
    }

    fn branches<T>(
        &mut self,
        [condition, then, otherwise]: &[Expr; 3],
        read: fn(&mut Self, &Expr) -> Option<T>,
        join: fn(&mut Self, Predicate, T, T) -> T,
    ) -> Option<T> {
        let condition = self.condition(condition)?;
        if condition == Predicate::TRUE || condition == Predicate::FALSE {
            return read(self, if condition == Predicate::TRUE { then } else { otherwise });
        }
        let [then, otherwise] = [(condition.clone(), then), (condition.negated(), otherwise)].map(|(taken, branch)| {
            self.path.push(taken);
            let value = read(self, branch);
            self.path.pop();
            value
        });
        Some(join(self, condition, then?, otherwise?))
    }

    pub fn membership(&mut self, member: &Linear, set: &Set) -> Option<Predicate> {
        let mut tests = Vec::new();
        match &set.kind {
            &SetKind::Named(index) => self.membership(member, &self.game.model().sets[index]),
            SetKind::List(members) => {
                for listed in self.numbers(members)? {
                    tests.push(self.test(Test::Zero, &member.minus(&listed)?)?);
                }
                Some(Predicate::or(tests))
            }
            SetKind::Range { from, to, step } => {
                let step = step.as_ref().map_or(Some(1), |step| self.number(step)?.as_constant())?;
                match from {
                    Some(from) if step > 0 => {
                        let distance = member.minus(&self.number(from)?)?;
                        tests.push(self.test(Test::NotNegative, &distance)?);
                        if step > 1 {
                            tests.push(self.test(Test::MultipleOf(step), &distance)?);
                        }
                    }
                    None if step == 1 => {}
                    _ => return None,
                }
                if let Some(to) = to {
                    let room = self.number(to)?.minus(member)?;
                    tests.push(self.test(Test::NotNegative, &room)?);
                }
                Some(Predicate::and(tests))
            }
            _ => None,
        }
    }

    fn call<T>(&mut self, function: usize, arguments: &[Expr], read: fn(&mut Self, &Expr) -> Option<T>) -> Option<T> {
        self.calls += 1;
        let (function, arguments) = (&self.game.model().functions[function], self.numbers(arguments)?);
        self.bindings.extend(function.arguments.iter().copied().zip(arguments));
        let value = (self.calls < MOST_CALLS).then(|| read(self, &function.body))?;
        self.bindings.retain(|slot, _| !function.arguments.contains(slot));
        value
    }
}
