//! Moves and conditions in words. Arithmetic stays arithmetic, but is written from what was read, not copied.

use super::Phrasing;
use crate::error::Span;
use crate::lang::expr::{Aggregate, Builtin, Comparison, Expr, ExprKind, Loop, Operator, Set, SetKind, Term};
use crate::lang::model::{Action, ActionKind, Move, Once, Target};
use crate::lang::operation::Function;
use crate::message::Message;
use crate::msg;
use crate::report::words::join;

pub(super) fn numbers(phrasing: Phrasing) -> Message {
    let Some(numbers) = &phrasing.rules.model().numbers else { return msg!("say-numbers-default") };
    let rule = match &numbers.set.kind {
        SetKind::Range { from: None, to: None, .. } => msg!("say-numbers-any"),
        _ => msg!("say-numbers", set = phrasing.set(&numbers.set)),
    };
    let condition = numbers.condition.as_ref().map(|condition| phrasing.condition(condition));
    condition.map_or(rule.clone(), |condition| msg!("say-provided", what = rule, condition = condition))
}

pub(super) fn allowed(phrasing: Phrasing) -> Message {
    let conditions = phrasing.rules.model().allowed.iter().map(|condition| phrasing.clause(condition));
    msg!("say-allowed", condition = phrasing.fold("say-and", conditions))
}

impl Phrasing<'_> {
    pub(super) fn written(self, span: Span) -> String {
        join(self.rules.text_at(span).split_whitespace(), " ")
    }

    fn fold(self, key: &'static str, parts: impl Iterator<Item = String>) -> String {
        join(parts, &format!(" {} ", self.say(Message::new(key))))
    }

    /// An expression, with brackets wherever the order of its operators could be doubted.
    pub(super) fn formula(self, expr: &Expr) -> String {
        let model = self.rules.model();
        match &expr.kind {
            ExprKind::Const(value) => value.to_string(),
            ExprKind::Var(slot) => model.slot_names[*slot].clone(),
            ExprKind::Heap | ExprKind::OnlyHeap => self.say(msg!("say-heap-name")),
            ExprKind::Other => self.say(msg!("say-other-name")),
            ExprKind::NamedHeap(index) => model.heap_names[*index].clone(),
            ExprKind::Memory(index) => model.memory[*index].name.clone(),
            ExprKind::Builtin(Builtin::Isqrt, of) => self.say(msg!("say-rounded-root", value = self.operand(&of[0]))),
            ExprKind::Builtin(Builtin::Sqrt, of) => format!("√{}", self.operand(&of[0])),
            ExprKind::Negate(inner) => format!("-{}", self.operand(inner)),
            ExprKind::Chain(first, links) if links.iter().all(|(operator, _)| operator.sign().is_some()) => {
                let rank = |operator: &Operator| match operator {
                    Operator::Add | Operator::Subtract => 0,
                    Operator::Power => 2,
                    _ => 1,
                };
                let mut text = self.operand(first);
                for (place, (operator, operand)) in links.iter().enumerate() {
                    let needs_brackets = |before: &Operator| {
                        rank(before) < rank(operator)
                            || *operator == Operator::Power
                            || before.is_bitwise()
                            || operator.is_bitwise()
                    };
                    if place > 0 && needs_brackets(&links[place - 1].0) {
                        text = format!("({text})");
                    }
                    text += &format!(" {} {}", operator.sign().unwrap_or_default(), self.operand(operand));
                }
                text
            }
            _ => self.written(expr.span),
        }
    }

    fn operand(self, expr: &Expr) -> String {
        match expr.kind {
            ExprKind::Chain(..) | ExprKind::Negate(_) | ExprKind::Const(..0) | ExprKind::Builtin(Builtin::Isqrt, _) => {
                format!("({})", self.formula(expr))
            }
            _ => self.formula(expr),
        }
    }

    /// A [`Self::formula`] that stands alone, and so may be words.
    fn subject(self, expr: &Expr) -> String {
        self.say(match expr.kind {
            ExprKind::Aggregate(Aggregate::Total) => msg!("say-total"),
            ExprKind::Aggregate(Aggregate::Product) => msg!("say-product"),
            ExprKind::Aggregate(Aggregate::Largest) => msg!("say-largest"),
            ExprKind::Aggregate(Aggregate::Smallest) => msg!("say-smallest"),
            ExprKind::Heap | ExprKind::OnlyHeap => msg!("say-the-heap"),
            _ => return self.formula(expr),
        })
    }

    pub(super) fn condition(self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::And(parts) => self.fold("say-and", parts.iter().map(|part| self.clause(part))),
            ExprKind::Or(parts) => self.fold("say-or", parts.iter().map(|part| self.clause(part))),
            ExprKind::Not(inner) => self.say(msg!("say-not", condition = self.clause(inner))),
            ExprKind::In(member, set) => self.say(msg!("say-in", value = self.subject(member), set = self.set(set))),
            ExprKind::Builtin(Builtin::IsPrime, of) => self.say(msg!("say-prime", value = self.subject(&of[0]))),
            ExprKind::Compare(first, links) => {
                let lefts = [&**first].into_iter().chain(links.iter().map(|(_, right)| right));
                self.fold("say-and", lefts.zip(links).map(|(left, (sign, right))| self.comparison(left, *sign, right)))
            }
            ExprKind::Term(Term::Wins(side)) => self.say(msg!("say-wins", player = self.player(*side))),
            ExprKind::Term(Term::Draw) => self.say(msg!("say-draw")),
            ExprKind::Term(Term::WinsBy { player, moves, exactly, after_slip }) => {
                let wins = match (exactly, after_slip) {
                    (true, false) => msg!("say-wins-in"),
                    (false, false) => msg!("say-wins-within"),
                    (true, true) => msg!("say-wins-in-after-slip"),
                    (false, true) => msg!("say-wins-within-after-slip"),
                };
                let wins = wins.with("player", self.player(*player)).with("opponent", self.player(player.opponent()));
                self.say(match moves.constant() {
                    Some(count) => wins.with("moves", count),
                    None => wins.with("moves", self.formula(moves)),
                })
            }
            _ => self.formula(expr),
        }
    }

    /// A condition as part of a longer one.
    fn clause(self, expr: &Expr) -> String {
        let is_compound = match &expr.kind {
            ExprKind::Compare(_, links) => links.len() > 1,
            kind => matches!(kind, ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_)),
        };
        if is_compound { format!("({})", self.condition(expr)) } else { self.condition(expr) }
    }

    fn comparison(self, left: &Expr, sign: Comparison, right: &Expr) -> String {
        let is_flipped = left.constant().is_some() && right.constant().is_none();
        let (left, right) = if is_flipped { (right, left) } else { (left, right) };
        let comparison = match sign {
            Comparison::Less if is_flipped => msg!("say-greater"),
            Comparison::LessOrEqual if is_flipped => msg!("say-at-least"),
            Comparison::Greater if is_flipped => msg!("say-less"),
            Comparison::GreaterOrEqual if is_flipped => msg!("say-at-most"),
            Comparison::Equal => msg!("say-equal"),
            Comparison::NotEqual => msg!("say-not-equal"),
            Comparison::Less => msg!("say-less"),
            Comparison::LessOrEqual => msg!("say-at-most"),
            Comparison::Greater => msg!("say-greater"),
            Comparison::GreaterOrEqual => msg!("say-at-least"),
        };
        self.say(comparison.with("left", self.subject(left)).with("right", self.formula(right)))
    }

    pub(super) fn set(self, set: &Set) -> String {
        let is_written = |end: &Expr| end.span != set.span;
        let (SetKind::Range { from, to, step }, true) = (&set.kind, set.exprs().into_iter().all(is_written)) else {
            return self.say(msg!("say-set", set = self.written(set.span)));
        };
        let range = match [from, to].map(|end| end.as_ref().map(|end| self.formula(end))) {
            [Some(from), Some(to)] => msg!("say-range", from = from, to = to),
            [Some(from), None] => msg!("say-range-from", from = from),
            [None, Some(to)] => msg!("say-range-to", to = to),
            [None, None] => msg!("say-set", set = ".."),
        };
        self.say(step.as_ref().map_or(range.clone(), |step| msg!("say-step", range = range, step = self.formula(step))))
    }

    /// `what`, followed by its `for` and `if`.
    pub(super) fn qualified<'e>(
        self,
        what: String,
        loops: &[Loop],
        conditions: impl Iterator<Item = &'e Expr>,
    ) -> String {
        let what = loops.iter().fold(what, |what, each| {
            let names = join(each.variables.iter().map(|&slot| &self.rules.model().slot_names[slot]), ", ");
            self.say(msg!("say-for", what = what, names = names, set = self.set(&each.set)))
        });
        let condition = match conditions.collect::<Vec<_>>()[..] {
            [] => return what,
            [only] => self.condition(only),
            ref all => self.fold("say-and", all.iter().map(|each| self.clause(each))),
        };
        self.say(msg!("say-if", what = what, condition = condition))
    }

    pub(super) fn rule(self, written: &Move, has_one_heap: bool) -> String {
        let actions = self.fold("say-and", written.actions.iter().map(|action| self.action(action, has_one_heap)));
        let actions = match &written.points {
            Some(points) => self.say(msg!("say-scoring", what = actions, points = self.formula(points))),
            None => actions,
        };
        let what = self.qualified(actions, &written.loops, written.line_condition.iter().chain(&written.condition));
        match written.once {
            Some(Once::InAGame) => self.say(msg!("say-once", what = what)),
            Some(Once::ForEachPlayer) => self.say(msg!("say-once-each", what = what)),
            None => what,
        }
    }

    fn action(self, action: &Action, has_one_heap: bool) -> String {
        let model = self.rules.model();
        let (kind, name) = match action.kind.target() {
            Some(Target::NamedHeap(index)) => ("named", &model.heap_names[index][..]),
            Some(Target::Memory(index)) => ("named", &model.memory[index].name[..]),
            Some(Target::OtherHeap) => ("other", ""),
            _ => (if has_one_heap { "only" } else { "any" }, ""),
        };
        let message = match &action.kind {
            ActionKind::Change(_, Expr { kind: ExprKind::Operation(_), .. }) => return self.written(action.span),
            ActionKind::Assign(_, Expr { kind: ExprKind::Operation(update), .. })
                if matches!(update.function, Function::Update { .. }) =>
            {
                return self.written(action.span);
            }
            ActionKind::Change(_, Expr { kind: ExprKind::Chain(_, links), .. })
                if links.len() == 1
                    && !matches!(links[0].0, Operator::Power | Operator::Remainder)
                    && !links[0].0.is_bitwise() =>
            {
                let (operator, operand) = &links[0];
                let change = match operator {
                    Operator::Add => msg!("say-add"),
                    Operator::Subtract => msg!("say-subtract"),
                    Operator::Multiply => msg!("say-multiply"),
                    Operator::Divide => msg!("say-divide"),
                    Operator::FloorDivide => msg!("say-floor-divide"),
                    Operator::Prepend => msg!("say-prepend"),
                    _ => msg!("say-append"),
                };
                let keeps_zeros = matches!(operator, Operator::Append(1..));
                change.with("value", if keeps_zeros { self.written(operand.span) } else { self.formula(operand) })
            }
            ActionKind::Change(_, value) | ActionKind::Assign(_, value) => {
                msg!("say-replace", value = self.formula(value))
            }
            ActionKind::Split(parts) => msg!("say-split", parts = join(parts.iter().map(|it| self.formula(it)), ", ")),
            ActionKind::Octal(digits) => {
                let ways = digits.iter().enumerate().filter(|(_, digit)| **digit != 0).map(|(taken, digit)| {
                    let left = (0..3).filter(|heaps| digit >> heaps & 1 != 0).map(|heaps| heaps.to_string());
                    self.say(msg!("say-octal-digit", taken = taken, left = self.fold("say-or", left)))
                });
                msg!("say-octal", ways = join(ways, "; "))
            }
            ActionKind::Pass => msg!("say-pass"),
            ActionKind::SplitInto(parts, _) => msg!("say-split", parts = self.formula(parts)),
            ActionKind::Replace { .. } => return self.written(action.span),
        };
        self.say(message.with("kind", kind).with("name", name))
    }
}
