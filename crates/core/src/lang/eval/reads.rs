//! Walking over expressions, to learn what they read.

use super::compile::Compiler;
use crate::lang::expr::{Expr, ExprKind, Loop, Set, SetKind, Slot, Term};
use crate::lang::model::{Action, ActionKind, Model, Move, Question, StartLine};

/// Defines the same walk for shared and for mutable references.
macro_rules! walks {
    ($children:ident, $members:ident, $operands:ident, $iter:ident $(, $mutable:tt)?) => {
        impl Expr {
            /// The expressions directly inside this one.
            pub(crate) fn $children(& $($mutable)? self) -> Vec<& $($mutable)? Expr> {
                match & $($mutable)? self.kind {
                    ExprKind::Negate(inner)
                    | ExprKind::Not(inner)
                    | ExprKind::Floor(inner)
                    | ExprKind::Ceil(inner)
                    | ExprKind::Term(Term::WinsBy { moves: inner, .. }) => vec![inner],
                    ExprKind::Chain(first, links) => {
                        [& $($mutable)? **first].into_iter().chain(links.$iter().map(|(_, link)| link)).collect()
                    }
                    ExprKind::Compare(first, links) => {
                        [& $($mutable)? **first].into_iter().chain(links.$iter().map(|(_, link)| link)).collect()
                    }
                    ExprKind::And(parts) | ExprKind::Or(parts) | ExprKind::Builtin(_, parts) | ExprKind::Call(_, parts) => {
                        parts.$iter().collect()
                    }
                    ExprKind::If(parts) => parts.$iter().collect(),
                    ExprKind::In(member, set) => [& $($mutable)? **member].into_iter().chain(set.$members()).collect(),
                    ExprKind::SetMin(set) | ExprKind::SetMax(set) => set.$members(),
                    _ => Vec::new(),
                }
            }
        }

        impl Set {
            /// The expressions written in this set.
            pub(crate) fn $members(& $($mutable)? self) -> Vec<& $($mutable)? Expr> {
                match & $($mutable)? self.kind {
                    SetKind::Range { from, to, step } => [from, to, step].into_iter().flatten().collect(),
                    SetKind::List(members) => members.$iter().collect(),
                    SetKind::Tuples(tuples) => tuples.$iter().flatten().collect(),
                    SetKind::Divisors(inner) | SetKind::Digits(inner) => vec![inner],
                    SetKind::Named(_) => Vec::new(),
                }
            }
        }

        impl Action {
            /// The expressions written in this action.
            pub(crate) fn $operands(& $($mutable)? self) -> Vec<& $($mutable)? Expr> {
                match & $($mutable)? self.kind {
                    ActionKind::Change(_, value) | ActionKind::Assign(_, value) => vec![value],
                    ActionKind::Split(parts) => parts.$iter().collect(),
                    ActionKind::Octal(_) | ActionKind::Pass => Vec::new(),
                }
            }
        }
    };
}

walks!(children, exprs, exprs, iter);
walks!(children_mut, exprs_mut, exprs_mut, iter_mut, mut);

impl Expr {
    /// Whether this or anything inside it passes the test. The bodies of `let`s, which read no position, are not entered.
    pub(crate) fn any(&self, test: &impl Fn(&ExprKind) -> bool) -> bool {
        test(&self.kind) || self.children().into_iter().any(|child| child.any(test))
    }

    pub(crate) fn reads_position(&self) -> bool {
        self.any(&ExprKind::is_position)
    }

    pub(crate) fn constant(&self) -> Option<i128> {
        if let ExprKind::Const(value) = self.kind { Some(value) } else { None }
    }

    /// The set that this expression itself tests or searches.
    pub(super) fn own_set(&self) -> Option<&Set> {
        match &self.kind {
            ExprKind::In(_, set) | ExprKind::SetMin(set) | ExprKind::SetMax(set) => Some(set),
            _ => None,
        }
    }
}

impl ExprKind {
    pub(crate) fn is_position(&self) -> bool {
        matches!(
            self,
            Self::Heap | Self::OnlyHeap | Self::Other | Self::NamedHeap(_) | Self::Memory(_) | Self::Aggregate(_)
        )
    }
}

/// The expressions and sets of some statements.
#[derive(Default)]
pub(crate) struct Parts<'a> {
    pub exprs: Vec<&'a Expr>,
    sets: Vec<&'a Set>,
}

impl<'a> Parts<'a> {
    pub fn of_expr(expr: &'a Expr) -> Self {
        Self { exprs: vec![expr], sets: Vec::new() }
    }

    /// All that decides how the game is played, which leaves out starts and questions.
    pub fn of_play(model: &'a Model) -> Self {
        let mut parts = model.moves.iter().fold(Self::default(), Self::with_move);
        parts.exprs.extend(model.allowed.iter().chain(model.endings.iter().map(|ending| &ending.condition)));
        if let Some(numbers) = &model.numbers {
            parts = parts.with_set(&numbers.set);
            parts.exprs.extend(&numbers.condition);
        }
        parts
    }

    pub fn with_start(mut self, line: &'a StartLine) -> Self {
        for heaps in &line.heaps {
            self.exprs.extend([&heaps.value].into_iter().chain(&heaps.condition));
            self = self.with_loops(&heaps.loops);
        }
        self.exprs.extend(&line.condition);
        self.with_loops(&line.loops)
    }

    pub fn with_question(mut self, question: &'a Question) -> Self {
        self.exprs.extend(question.values.iter().chain(&question.condition).chain(&question.groups));
        self
    }

    pub fn with_set(mut self, set: &'a Set) -> Self {
        self.exprs.extend(set.exprs());
        self.sets.push(set);
        self
    }

    fn with_move(mut self, written: &'a Move) -> Self {
        self.exprs.extend(written.line_condition.iter().chain(&written.condition));
        self.exprs.extend(written.actions.iter().flat_map(Action::exprs));
        self.with_loops(&written.loops)
    }

    pub fn with_loops(self, loops: &'a [Loop]) -> Self {
        loops.iter().fold(self, |parts, each| parts.with_set(&each.set))
    }

    pub fn any(&self, test: &impl Fn(&ExprKind) -> bool) -> bool {
        self.exprs.iter().any(|expr| expr.any(test))
    }
}

impl Compiler {
    /// The parameters that these parts read, also through `let`s, in ascending order.
    pub fn parameters(&self, parts: &Parts) -> Vec<Slot> {
        let mut found: Vec<Slot> = parts.sets.iter().flat_map(|set| self.parameters_of_named(set)).copied().collect();
        let mut unseen = parts.exprs.clone();
        while let Some(expr) = unseen.pop() {
            match expr.kind {
                ExprKind::Var(slot) if slot < self.model().parameter_count => found.push(slot),
                _ => found.extend(self.parameters_of_let(expr)),
            }
            unseen.extend(expr.children());
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The parameters read by the `let` that this expression itself calls or looks into.
    pub(super) fn parameters_of_let(&self, expr: &Expr) -> &[Slot] {
        match expr.kind {
            ExprKind::Call(index, _) => self.function_parameters[index]
                .get_or_init(|| self.parameters(&Parts::of_expr(&self.model().functions[index].body))),
            _ => expr.own_set().map_or(&[], |set| self.parameters_of_named(set)),
        }
    }

    fn parameters_of_named(&self, set: &Set) -> &[Slot] {
        let SetKind::Named(index) = set.kind else { return &[] };
        self.set_parameters[index]
            .get_or_init(|| self.parameters(&Parts::default().with_set(&self.model().sets[index])))
    }
}
