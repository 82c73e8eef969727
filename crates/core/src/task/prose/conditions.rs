//! Conditions as clauses. A negation goes down to the comparisons, where it has plain words.

use super::{MAX_LISTED, Phrase, Writer, joined};
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, Operator, Set, SetKind};
use crate::message::Message;
use crate::msg;

impl Writer<'_> {
    pub(super) fn condition(&mut self, expr: &Expr) -> Phrase {
        Ok(joined("task-and", self.conjuncts(expr)?))
    }

    /// The clauses that must all hold.
    pub(super) fn conjuncts(&mut self, expr: &Expr) -> Phrase<Vec<Message>> {
        let (parts, mut clauses) = (expr.conjuncts(), Vec::new());
        for part in parts.iter().take(MAX_LISTED) {
            match self.parts(part, true)? {
                all if all.is_and => clauses.extend(all.clauses),
                any if parts.len() == 1 => clauses.push(any.into_message()),
                any => clauses.push(msg!("task-brackets", what = any.into_message())),
            }
        }
        if parts.len() > MAX_LISTED { Err(expr.span) } else { Ok(clauses) }
    }

    /// A condition as something that comes about.
    pub(super) fn event(&mut self, expr: &Expr) -> Phrase {
        if let ExprKind::Compare(left, links) = &expr.kind
            && let ([(sign, right)], Some(subject)) = (&links[..], self.noun(left))
            && right.constant().is_some()
        {
            return Ok(msg!("task-becomes", subject = subject, sign = name_of(*sign), value = self.formula(right)?));
        }
        self.condition(expr)
    }

    /// A condition, or its negation, as one part of a longer one.
    pub(super) fn clause(&mut self, expr: &Expr, holds: bool) -> Phrase {
        Ok(match self.parts(expr, holds)? {
            parts if parts.clauses.len() == 1 => parts.into_message(),
            parts => msg!("task-brackets", what = parts.into_message()),
        })
    }

    fn parts(&mut self, expr: &Expr, holds: bool) -> Phrase<Junction> {
        let one = |clause| Junction { is_and: true, clauses: vec![clause] };
        Ok(match &expr.kind {
            ExprKind::Not(inner) => self.parts(inner, !holds)?,
            ExprKind::And(parts) | ExprKind::Or(parts) if parts.len() <= MAX_LISTED => Junction {
                is_and: matches!(expr.kind, ExprKind::And(_)) == holds,
                clauses: parts.iter().map(|part| self.clause(part, holds)).collect::<Phrase<_>>()?,
            },
            ExprKind::Compare(first, links) if links.len() <= MAX_LISTED => {
                let lefts = [&**first].into_iter().chain(links.iter().map(|(_, right)| right));
                let clause = |(left, (sign, right)): (&Expr, &(Comparison, Expr))| {
                    self.comparison(left, if holds { *sign } else { opposite(*sign) }, right)
                };
                Junction { is_and: holds, clauses: lefts.zip(links).map(clause).collect::<Phrase<_>>()? }
            }
            ExprKind::In(member, set) => {
                let subject = self.subject(member)?;
                one(self.membership(subject, set, holds)?)
            }
            ExprKind::Builtin(Builtin::IsPrime, of) => {
                one(msg!("task-is-prime", subject = self.subject(&of[0])?, holds = yes_or_no(holds)))
            }
            ExprKind::Term(term) => match (self.claim(term, expr.span)?, holds) {
                (clauses, true) => Junction { is_and: true, clauses },
                (clauses, false) => {
                    let what = msg!("task-brackets", what = joined("task-and", clauses));
                    one(self.denial(term).unwrap_or_else(|| msg!("task-not", what = what)))
                }
            },
            _ => return Err(expr.span),
        })
    }

    fn comparison(&mut self, left: &Expr, sign: Comparison, right: &Expr) -> Phrase {
        if left.constant().is_some() && right.constant().is_none() {
            return self.comparison(right, sign.mirrored(), left);
        }
        if let (ExprKind::Chain(dividend, links), Comparison::Equal | Comparison::NotEqual) = (&left.kind, sign)
            && let [(Operator::Remainder, divisor)] = &links[..]
        {
            return self.remainder(dividend, divisor, right, sign == Comparison::Equal);
        }
        let subject = self.subject(left)?;
        Ok(match self.noun(right) {
            Some(noun) => msg!("task-compared", subject = subject, sign = name_of(sign), noun = noun),
            None => msg!("task-is", subject = subject, sign = name_of(sign), value = self.formula(right)?),
        })
    }

    fn remainder(&mut self, dividend: &Expr, divisor: &Expr, remainder: &Expr, holds: bool) -> Phrase {
        let clause = match (divisor.constant(), remainder.constant()) {
            (Some(2), Some(parity @ 0..=1)) => msg!("task-is-even", holds = yes_or_no(holds == (parity == 0))),
            (_, Some(0)) => msg!("task-is-multiple", holds = yes_or_no(holds), divisor = self.amount(divisor)?),
            (Some(1..), _) => {
                let (divisor, remainder) = (self.amount(divisor)?, self.amount(remainder)?);
                msg!("task-leaves", holds = yes_or_no(holds), divisor = divisor, remainder = remainder)
            }
            _ => return Err(divisor.span),
        };
        Ok(clause.with("subject", self.subject(dividend)?))
    }

    pub(super) fn membership(&mut self, subject: Message, set: &Set, holds: bool) -> Phrase {
        let mut bound = |sign: Comparison, end: &Expr| {
            Ok(msg!("task-is", sign = name_of(if holds { sign } else { opposite(sign) }), value = self.formula(end)?))
        };
        let clause: Phrase = match &set.kind {
            SetKind::Range { from: Some(from), to: None, step: None } => bound(Comparison::GreaterOrEqual, from),
            SetKind::Range { from: None, to: Some(to), step: None } => bound(Comparison::LessOrEqual, to),
            SetKind::Range { from: Some(from), to: Some(to), step: None } => Ok(msg!(
                "task-is-in-range",
                holds = yes_or_no(holds),
                from = self.formula(from)?,
                to = self.formula(to)?
            )),
            _ => Ok(msg!("task-is-listed", holds = yes_or_no(holds), members = self.members(set)?)),
        };
        Ok(clause?.with("subject", subject))
    }
}

/// Clauses that "and" joins, or else "or".
struct Junction {
    is_and: bool,
    clauses: Vec<Message>,
}

impl Junction {
    fn into_message(self) -> Message {
        joined(if self.is_and { "task-and" } else { "task-or" }, self.clauses)
    }
}

fn yes_or_no(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}

fn opposite(sign: Comparison) -> Comparison {
    match sign {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
    }
}

fn name_of(sign: Comparison) -> &'static str {
    match sign {
        Comparison::Equal => "equal",
        Comparison::NotEqual => "unequal",
        Comparison::Less => "less",
        Comparison::LessOrEqual => "at-most",
        Comparison::Greater => "greater",
        Comparison::GreaterOrEqual => "at-least",
    }
}
