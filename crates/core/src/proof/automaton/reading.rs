//! The checker's reading of expressions: it runs them on whole sets of positions, and splits a set at each branch.

use hashbrown::HashMap;

use super::forms::{Form, not_linear};
use super::sets::{Numeration, Set};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Frame;
use crate::lang::expr::{self, Aggregate, Builtin, Comparison, Expr, ExprKind, Operator, SetKind, Slot};
use crate::msg;
use crate::proof::{Checked, require};

/// The variables of loops and of quotients come after those of positions.
const FIRST_EXTRA: usize = 1 << 8;

/// Parts of a set, each with what something comes to there. A part may have more variables, whose values the set's decide.
pub(super) type Cases<T = Form> = Vec<(Set, T)>;

pub(super) struct Reading<'a> {
    pub numeration: &'a Numeration,
    pub game: &'a CompiledRules,
    pub frame: Frame<'static>,
    pub heaps: Vec<Form>,
    pub memory: Vec<Form>,
    pub touched: usize,
    /// The variables whose values are not in the frame.
    pub slots: HashMap<Slot, Form>,
}

/// Goes on from each case that is not empty.
pub(super) fn then<T, U>(cases: Cases<T>, mut next: impl FnMut(&Set, T) -> Checked<Cases<U>>) -> Checked<Cases<U>> {
    let mut all = Vec::new();
    for (set, value) in cases.into_iter().filter(|(set, _)| !set.is_empty()) {
        all.extend(next(&set, value)?.into_iter().filter(|(set, _)| !set.is_empty()));
    }
    Ok(all)
}

impl Reading<'_> {
    /// The set with one more variable, and that variable.
    pub fn with_extra(&self, set: &Set) -> Checked<(Set, Form)> {
        let var = set.vars.iter().fold(FIRST_EXTRA, |unused, &var| unused.max(var + 1));
        Ok((self.numeration.extended(set, var)?, Form::var(var)))
    }

    pub fn is_constant(&self, expr: &Expr) -> bool {
        !expr.any(&|kind| kind.is_position() || matches!(kind, ExprKind::Var(slot) if self.slots.contains_key(slot)))
    }

    fn evaluate(&mut self, expr: &Expr) -> Checked<i128> {
        Ok(self.game.compiler.compile(expr).value(&mut self.frame)?)
    }

    pub fn number(&mut self, within: &Set, expr: &Expr) -> Checked<Cases> {
        let just = |form: Option<&Form>| Ok(vec![(within.clone(), form.ok_or_else(not_linear)?.clone())]);
        if self.is_constant(expr) {
            return just(Some(&Form::sum(self.evaluate(expr)?, &[])?));
        }
        match &expr.kind {
            ExprKind::Var(slot) => just(self.slots.get(slot)),
            ExprKind::Heap => just(self.heaps.get(self.touched)),
            ExprKind::Other if self.heaps.len() == 2 => just(self.heaps.get(1 - self.touched)),
            ExprKind::OnlyHeap | ExprKind::Aggregate(_) if self.heaps.len() == 1 => just(self.heaps.first()),
            ExprKind::NamedHeap(index) => just(self.heaps.get(*index)),
            ExprKind::Memory(index) => just(self.memory.get(*index)),
            ExprKind::Aggregate(Aggregate::Total) => {
                just(Some(&Form::sum(0, &Vec::from_iter(self.heaps.iter().map(|heap| (1, heap))))?))
            }
            ExprKind::Aggregate(Aggregate::Largest) => self.builtin(within, Builtin::Max, &self.heaps),
            ExprKind::Aggregate(Aggregate::Smallest) => self.builtin(within, Builtin::Min, &self.heaps),
            ExprKind::Aggregate(Aggregate::NimSum) => self.builtin(within, Builtin::Xor, &self.heaps),
            ExprKind::Negate(inner) => {
                then(self.number(within, inner)?, |set, value| Ok(vec![(set.clone(), Form::sum(0, &[(-1, &value)])?)]))
            }
            ExprKind::Chain(first, links) => self.chain(within, first, links),
            ExprKind::If(parts) => {
                let holds = self.condition(within, &parts[0])?;
                let branches = vec![(self.numeration.minus(within, &holds)?, &parts[2]), (holds, &parts[1])];
                then(branches, |set, branch| self.number(set, branch))
            }
            ExprKind::Builtin(builtin, arguments) => {
                then(self.numbers(within, arguments)?, |set, values| self.builtin(set, *builtin, &values))
            }
            ExprKind::Floor(inner) | ExprKind::Ceil(inner) => {
                let ExprKind::Chain(first, links) = &inner.kind else { return self.number(within, inner) };
                let Some(((Operator::Divide, divisor), links)) =
                    links.split_last().filter(|(last, _)| self.is_constant(&last.1))
                else {
                    return self.number(within, inner);
                };
                let divisor = self.evaluate(divisor)?;
                let rounding = if matches!(expr.kind, ExprKind::Ceil(_)) { divisor.saturating_sub(1) } else { 0 };
                then(self.chain(within, first, links)?, |set, value| {
                    self.quotient(set, &Form::sum(rounding, &[(1, &value)])?, divisor)
                })
            }
            ExprKind::Call(function, arguments) => self.call(within, *function, arguments, Self::number),
            _ => Err(not_linear()),
        }
    }

    pub fn numbers<'e>(
        &mut self,
        within: &Set,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> Checked<Cases<Vec<Form>>> {
        exprs.into_iter().try_fold(vec![(within.clone(), Vec::new())], |cases, expr| {
            then(cases, |set, before| {
                Ok(self
                    .number(set, expr)?
                    .into_iter()
                    .map(|(set, value)| (set, [&before[..], &[value]].concat()))
                    .collect())
            })
        })
    }

    fn chain(&mut self, within: &Set, first: &Expr, links: &[(Operator, Expr)]) -> Checked<Cases> {
        links.iter().try_fold(self.number(within, first)?, |cases, (operator, right)| {
            then(cases, |set, left| {
                then(self.number(set, right)?, |set, right| self.operation(set, *operator, &left, &right))
            })
        })
    }

    fn operation(&self, within: &Set, operator: Operator, left: &Form, right: &Form) -> Checked<Cases> {
        let just = |constant, multiples: &[(i128, &Form)]| Ok(vec![(within.clone(), Form::sum(constant, multiples)?)]);
        match (operator, left.constant(), right.constant()) {
            (_, Some(left), Some(right)) => {
                just(crate::lang::eval::arithmetic::apply(operator, left, right).map_err(|_| not_linear())?, &[])
            }
            (Operator::Add, ..) => just(0, &[(1, left), (1, right)]),
            (Operator::Subtract, ..) => just(0, &[(1, left), (-1, right)]),
            (Operator::Multiply, Some(factor), _) => just(0, &[(factor, right)]),
            (Operator::Multiply, _, Some(factor)) => just(0, &[(factor, left)]),
            (Operator::ShiftLeft, _, Some(places @ 0..64)) => just(0, &[(1 << places, left)]),
            (Operator::ShiftRight, _, Some(places @ 0..64)) => self.quotient(within, left, 1 << places),
            (Operator::FloorDivide, _, Some(divisor)) => self.quotient(within, left, divisor),
            (Operator::Remainder | Operator::Divide, _, Some(divisor)) => {
                then(self.quotient(within, left, divisor)?, |set, quotient| {
                    let remainder = Form::sum(0, &[(1, left), (-divisor, &quotient)])?;
                    if operator == Operator::Remainder {
                        return Ok(vec![(set.clone(), remainder)]);
                    }
                    self.require_at_least(set, &Form::default(), &remainder).map(|()| vec![(set.clone(), quotient)])
                })
            }
            (Operator::Append(written), _, Some(digits @ 0..1_000_000_000)) if written < 10 => {
                self.require_at_least(within, left, &Form::default())?;
                just(digits, &[(10_i128.pow((digits.checked_ilog10().unwrap_or(0) + 1).max(written.into())), left)])
            }
            (Operator::BitAnd, ..) => self.bitwise(within, [left, right], |a, b| a & b),
            (Operator::BitOr, ..) => self.bitwise(within, [left, right], |a, b| a | b),
            _ => Err(not_linear()),
        }
    }

    pub fn require_at_least(&self, within: &Set, high: &Form, low: &Form) -> Checked {
        require(self.numeration.at_least(within, low, high, 1)?.is_empty(), || msg!("proof-wrong-form"))
    }

    fn quotient(&self, within: &Set, dividend: &Form, divisor: i128) -> Checked<Cases> {
        require(divisor > 0, || msg!("proof-wrong-form"))?;
        let (extended, natural) = self.with_extra(within)?;
        let case = |quotient: Form| {
            let whole = Form::sum(0, &[(divisor, &quotient)])?;
            let is_not_above = self.numeration.at_least(&extended, dividend, &whole, 0)?;
            Ok((self.numeration.at_least(&is_not_above, &whole, dividend, 1 - divisor)?, quotient))
        };
        [Form::sum(-1, &[(-1, &natural)])?, natural].into_iter().map(case).collect()
    }

    fn bitwise(&self, within: &Set, operands: [&Form; 2], operation: fn(usize, usize) -> usize) -> Checked<Cases> {
        require(self.numeration.recurrence == [2], || msg!("proof-wrong-form"))?;
        let (mut set, result) = self.with_extra(within)?;
        let kept = set.vars.clone();
        for operand in operands {
            self.require_at_least(within, operand, &Form::default())?;
            let (extended, copy) = self.with_extra(&set)?;
            set = self.numeration.equal(&extended, &copy, operand)?;
        }
        let step = |_: &(), letter: usize| (operation(letter >> 1 & 1, letter >> 2) == letter & 1).then_some(());
        let bits = self.numeration.build(set.vars[kept.len() - 1..].to_vec(), (), step, |()| true)?;
        Ok(vec![(self.numeration.project(self.numeration.and(&set, &bits)?, &kept)?, result)])
    }

    fn builtin(&self, within: &Set, builtin: Builtin, values: &[Form]) -> Checked<Cases> {
        let (first, rest) = values.split_first().ok_or_else(not_linear)?;
        match builtin {
            Builtin::Abs => return self.builtin(within, Builtin::Max, &[first.clone(), Form::sum(0, &[(-1, first)])?]),
            Builtin::Min | Builtin::Max | Builtin::Xor => {}
            _ => return Err(not_linear()),
        }
        rest.iter().try_fold(vec![(within.clone(), first.clone())], |cases, next| {
            then(cases, |set, so_far| {
                if builtin == Builtin::Xor {
                    return self.bitwise(set, [&so_far, next], |a, b| a ^ b);
                }
                let [high, low] = if builtin == Builtin::Max { [&so_far, next] } else { [next, &so_far] };
                let stays = self.numeration.at_least(set, high, low, 0)?;
                Ok(vec![(self.numeration.minus(set, &stays)?, next.clone()), (stays, so_far)])
            })
        })
    }

    fn call<T>(
        &mut self,
        within: &Set,
        function: usize,
        arguments: &[Expr],
        read: fn(&mut Self, &Set, &Expr) -> Checked<Cases<T>>,
    ) -> Checked<Cases<T>> {
        let function = &self.game.model().functions[function];
        then(self.numbers(within, arguments)?, |set, values| {
            self.slots.extend(function.arguments.iter().copied().zip(values));
            let cases = read(self, set, &function.body);
            self.slots.retain(|slot, _| !function.arguments.contains(slot));
            cases
        })
    }

    /// The members of `within` at which all the conditions hold.
    pub fn all<'e>(&mut self, within: &Set, conditions: impl IntoIterator<Item = &'e Expr>) -> Checked<Set> {
        conditions.into_iter().try_fold(within.clone(), |set, condition| self.condition(&set, condition))
    }

    pub fn condition(&mut self, within: &Set, expr: &Expr) -> Checked<Set> {
        let numeration = self.numeration;
        if within.is_empty() || self.is_constant(expr) {
            return if within.is_empty() || self.evaluate(expr)? != 0 {
                Ok(within.clone())
            } else {
                numeration.minus(within, within)
            };
        }
        let cases: Cases<()> = match &expr.kind {
            ExprKind::Not(inner) => return numeration.minus(within, &self.condition(within, inner)?),
            ExprKind::And(parts) => return self.all(within, parts),
            ExprKind::Or(parts) => {
                let none = parts
                    .iter()
                    .try_fold(within.clone(), |rest, part| numeration.minus(&rest, &self.condition(&rest, part)?))?;
                return numeration.minus(within, &none);
            }
            ExprKind::If(parts) => {
                let holds = self.condition(within, &parts[0])?;
                vec![
                    (self.condition(&numeration.minus(within, &holds)?, &parts[2])?, ()),
                    (self.condition(&holds, &parts[1])?, ()),
                ]
            }
            ExprKind::Compare(first, links) => {
                let ends = links.iter().try_fold(self.number(within, first)?, |cases, (comparison, right)| {
                    then(cases, |set, left| {
                        then(self.number(set, right)?, |set, right| {
                            Ok(vec![(self.compare(set, &left, *comparison, &right)?, right)])
                        })
                    })
                })?;
                ends.into_iter().map(|(set, _)| (set, ())).collect()
            }
            ExprKind::In(member, of) => {
                then(self.number(within, member)?, |set, member| Ok(vec![(self.membership(set, &member, of)?, ())]))?
            }
            ExprKind::Call(function, arguments) => {
                self.call(within, *function, arguments, |this, set, body| Ok(vec![(this.condition(set, body)?, ())]))?
            }
            _ => return Err(not_linear()),
        };
        numeration.any(within, cases.into_iter().map(|(set, ())| set))
    }

    fn compare(&self, within: &Set, left: &Form, comparison: Comparison, right: &Form) -> Checked<Set> {
        match comparison {
            Comparison::Equal => self.numeration.equal(within, left, right),
            Comparison::NotEqual => self.numeration.minus(within, &self.numeration.equal(within, left, right)?),
            Comparison::GreaterOrEqual => self.numeration.at_least(within, left, right, 0),
            Comparison::Greater => self.numeration.at_least(within, left, right, 1),
            Comparison::LessOrEqual => self.numeration.at_least(within, right, left, 0),
            Comparison::Less => self.numeration.at_least(within, right, left, 1),
        }
    }

    pub fn membership(&mut self, within: &Set, member: &Form, of: &expr::Set) -> Checked<Set> {
        let numeration = self.numeration;
        let cases = match &of.kind {
            &SetKind::Named(index) => return self.membership(within, member, &self.game.model().sets[index]),
            SetKind::Range { from, to, step: None } => {
                then(self.numbers(within, from.iter().chain(to))?, |set, ends| {
                    let set = if from.is_some() { numeration.at_least(set, member, &ends[0], 0)? } else { set.clone() };
                    Ok(vec![(
                        if to.is_some() { numeration.at_least(&set, &ends[ends.len() - 1], member, 0)? } else { set },
                        (),
                    )])
                })?
            }
            _ => then(self.members(within, of)?, |set, value| Ok(vec![(numeration.equal(set, member, &value)?, ())]))?,
        };
        numeration.any(within, cases.into_iter().map(|(set, ())| set))
    }

    /// The members of a list or a range. Here the cases may overlap, and a new variable may take many values.
    pub fn members(&mut self, within: &Set, of: &expr::Set) -> Checked<Cases> {
        match &of.kind {
            SetKind::List(members) => then(self.numbers(within, members)?, |set, values| {
                Ok(values.into_iter().map(|value| (set.clone(), value)).collect())
            }),
            SetKind::Range { from: Some(from), to, step } => {
                then(self.numbers(within, [from].into_iter().chain(to).chain(step))?, |set, parts| {
                    let stride = if step.is_some() {
                        parts[parts.len() - 1].constant().filter(|&stride| stride > 0)
                    } else {
                        Some(1)
                    };
                    let (set, count) = self.with_extra(set)?;
                    let value = Form::sum(0, &[(1, &parts[0]), (stride.ok_or_else(not_linear)?, &count)])?;
                    Ok(vec![(
                        if to.is_some() { self.numeration.at_least(&set, &parts[1], &value, 0)? } else { set },
                        value,
                    )])
                })
            }
            _ => Err(not_linear()),
        }
    }
}
