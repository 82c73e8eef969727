//! Numbers and sets, in words or in school notation.

use super::{Heap, MAX_LISTED, Phrase, Writer, joined};
use crate::game::{Side, Value};
use crate::lang::expr::{Aggregate, Expr, ExprKind, Loop, Operator, Set, SetKind, Term};
use crate::message::{Argument, Message};
use crate::msg;
use crate::report::words::join;

const LETTERS: &str = "nmpqrtuvwxyz";
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// How tightly the parts of a formula hold together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Power,
    Atom,
}

struct Formula(String, Precedence);

impl Formula {
    fn number(number: i128) -> Self {
        Self(number.to_string().replace('-', "−"), if number < 0 { Precedence::Sum } else { Precedence::Atom })
    }

    /// In brackets, unless it holds together at least so tightly.
    fn within(self, least: Precedence) -> String {
        if self.1 < least { format!("({})", self.0) } else { self.0 }
    }
}

impl Writer<'_> {
    /// What reads the position or its result, as a noun.
    pub(super) fn noun(&self, expr: &Expr) -> Option<Message> {
        Some(match expr.kind {
            ExprKind::Heap | ExprKind::OnlyHeap => self.stones_in(self.this_heap()),
            ExprKind::Other => self.stones_in(Heap::Other),
            ExprKind::NamedHeap(place) => self.stones_in(self.nth_heap(place)),
            ExprKind::Aggregate(_) if self.has_one_heap => self.stones_in(Heap::Only),
            ExprKind::Aggregate(Aggregate::Total) => msg!("task-total"),
            ExprKind::Aggregate(Aggregate::Product) => msg!("task-product"),
            ExprKind::Aggregate(Aggregate::Largest) => msg!("task-largest"),
            ExprKind::Aggregate(Aggregate::Smallest) => msg!("task-smallest"),
            ExprKind::Term(Term::MovesToWin) => msg!("task-moves-to-win"),
            ExprKind::Term(Term::WinningMoves) => self.about(Side::First, msg!("task-winning-moves")),
            ExprKind::Term(Term::Grundy) => msg!("task-grundy"),
            _ => return None,
        })
    }

    /// A noun, or else a formula.
    pub(super) fn subject(&mut self, expr: &Expr) -> Phrase {
        self.noun(expr).map_or_else(|| Ok(msg!("task-text", text = self.formula(expr)?)), Ok)
    }

    pub(super) fn formula(&mut self, expr: &Expr) -> Phrase<String> {
        Ok(self.built(expr)?.0)
    }

    /// For a place before a noun, whose form a number chooses.
    pub(super) fn amount(&mut self, expr: &Expr) -> Phrase<Argument> {
        Ok(match expr.constant() {
            Some(number @ 0..) => number.into(),
            Some(number) => Formula::number(number).0.into(),
            None => self.built(expr)?.within(Precedence::Product).into(),
        })
    }

    pub(super) fn stones(&mut self, expr: &Expr) -> Phrase {
        Ok(msg!("task-stones", count = self.amount(expr)?))
    }

    /// Adds what the letters in its formulas stand for.
    pub(super) fn with_legend(&mut self, what: Message) -> Message {
        self.with_legend_as(what, "task-means")
    }

    pub(super) fn with_legend_as(&mut self, what: Message, key: &'static str) -> Message {
        if self.legend.is_empty() {
            return what;
        }
        let entry = |(letter, noun)| Message::new(key).with("letter", letter).with("noun", noun);
        msg!("task-with-legend", what = what, legend = joined("task-comma", self.legend.drain(..).map(entry)))
    }

    fn built(&mut self, expr: &Expr) -> Phrase<Formula> {
        match &expr.kind {
            ExprKind::Const(number) => Ok(Formula::number(*number)),
            ExprKind::Var(slot) => Ok(Formula(self.model.slot_names[*slot].clone(), Precedence::Atom)),
            ExprKind::Negate(inner) => {
                Ok(Formula(format!("−{}", self.built(inner)?.within(Precedence::Power)), Precedence::Sum))
            }
            ExprKind::Chain(first, links) => {
                let first = self.built(first)?;
                links.iter().try_fold(first, |left, (operator, right)| self.applied(left, *operator, right))
            }
            _ => Ok(Formula(self.letter_for(expr).ok_or(expr.span)?, Precedence::Atom)),
        }
    }

    fn applied(&mut self, left: Formula, operator: Operator, operand: &Expr) -> Phrase<Formula> {
        let (sign, own, of_right) = match (operator, operand.constant()) {
            (Operator::Add, _) => ("+", Precedence::Sum, Precedence::Product),
            (Operator::Subtract, _) => ("−", Precedence::Sum, Precedence::Product),
            (Operator::Multiply, _) => ("·", Precedence::Product, Precedence::Power),
            (Operator::Divide, _) => ("/", Precedence::Product, Precedence::Power),
            (Operator::Power, Some(exponent @ 0..)) => {
                let raised =
                    exponent.to_string().into_bytes().into_iter().map(|it| SUPERSCRIPTS[usize::from(it - b'0')]);
                return Ok(Formula(left.within(Precedence::Atom) + &String::from_iter(raised), Precedence::Power));
            }
            _ => return Err(operand.span),
        };
        Ok(Formula(format!("{} {sign} {}", left.within(own), self.built(operand)?.within(of_right)), own))
    }

    fn letter_for(&mut self, expr: &Expr) -> Option<String> {
        let noun = self.noun(expr)?;
        if let Some((letter, _)) = self.legend.iter().find(|(_, known)| *known == noun) {
            return Some(letter.clone());
        }
        let own_name = if let ExprKind::NamedHeap(place) = expr.kind { self.model.heap_names.get(place) } else { None };
        let taken = self.model.slot_names.iter().chain(self.legend.iter().map(|(letter, _)| letter));
        let mut letters = own_name.cloned().into_iter().chain(LETTERS.chars().map(String::from));
        let letter = letters.find(|letter| !taken.clone().any(|name| name == letter))?;
        self.legend.push((letter.clone(), noun));
        Some(letter)
    }

    pub(super) fn variable(&self, each: &Loop) -> Phrase<String> {
        let [slot] = each.variables[..] else { return Err(each.set.span) };
        Ok(self.model.slot_names[slot].clone())
    }

    /// "k is any whole number from 1 to 5".
    pub(super) fn choice(&mut self, each: &Loop) -> Phrase {
        let choice = match &each.set.kind {
            SetKind::Range { from: Some(from), to: Some(to), step: None } => {
                msg!("task-any-in-range", from = self.formula(from)?, to = self.formula(to)?)
            }
            SetKind::Divisors(of) => msg!("task-any-divisor", of = self.built(of)?.within(Precedence::Atom)),
            SetKind::Digits(of) => msg!("task-any-digit", of = self.built(of)?.within(Precedence::Atom)),
            _ => msg!("task-any-listed", members = self.members(&each.set)?),
        };
        Ok(choice.with("name", self.variable(each)?))
    }

    /// Those of a short set, one by one.
    pub(super) fn members(&mut self, set: &Set) -> Phrase<String> {
        let constant = |expr: &Option<Expr>| expr.as_ref().and_then(Expr::constant).ok_or(set.span);
        let members: Phrase<Vec<String>> = match &set.kind {
            SetKind::List(members) => members.iter().map(|member| self.formula(member)).collect(),
            SetKind::Named(index) => return self.members(&self.model.sets[*index]),
            SetKind::Range { from, to, step } => {
                let step = usize::try_from(constant(step)?).ok().filter(|&step| step > 0).ok_or(set.span)?;
                let numbers = (constant(from)?..=constant(to)?).step_by(step).take(MAX_LISTED + 1);
                Ok(numbers.map(|number| Formula::number(number).0).collect())
            }
            SetKind::Of(collection, of) => match self.rules.show_cell(of, collection.constant().ok_or(set.span)?) {
                Value::List(members) | Value::Set(members) => {
                    let number = |member| if let Value::Number(it) = member { Ok(it) } else { Err(set.span) };
                    members.into_iter().map(|member| Ok(Formula::number(number(member)?).0)).collect()
                }
                _ => Err(set.span),
            },
            _ => Err(set.span),
        };
        Some(members?).filter(|all| (1..=MAX_LISTED).contains(&all.len())).map(|all| join(all, ", ")).ok_or(set.span)
    }
}
