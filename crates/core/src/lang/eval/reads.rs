//! Walking over expressions, to learn what they read.

use super::compile::Compiler;
use crate::error::Span;
use crate::lang::expr::{Expr, ExprKind, Loop, Set, SetKind, Slot, Term};
use crate::lang::model::{Action, ActionKind, Model, Move, Question, StartLine};
use crate::lang::operation::Comprehension;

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
                    ExprKind::Operation(operation) => operation.arguments.$iter().collect(),
                    ExprKind::Comprehension(each) => {
                        let Comprehension { value, loops, condition, .. } = & $($mutable)? **each;
                        loops.$iter().flat_map(|each| each.set.$members()).chain(condition).chain([value]).collect()
                    }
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
                    SetKind::Divisors(inner) | SetKind::Digits(inner) | SetKind::Of(inner, _) => vec![inner],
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
                    ActionKind::SplitInto(parts, _) => vec![parts],
                    ActionKind::Replace { old, new, .. } => vec![old, new],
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

    /// The conditions that `and` joins.
    pub(crate) fn conjuncts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::And(parts) => parts.iter().flat_map(Expr::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// The sets that this expression itself tests, searches or runs over.
    fn own_sets(&self) -> Vec<&Set> {
        match &self.kind {
            ExprKind::In(_, set) | ExprKind::SetMin(set) | ExprKind::SetMax(set) => vec![set],
            ExprKind::Comprehension(each) => each.loops.iter().map(|each| &each.set).collect(),
            _ => Vec::new(),
        }
    }
}

impl Move {
    /// The expressions written in this move.
    pub(crate) fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        let in_actions = self.actions.iter_mut().flat_map(Action::exprs_mut);
        let in_loops = self.loops.iter_mut().flat_map(|each| each.set.exprs_mut());
        in_actions.chain(&mut self.line_condition).chain(&mut self.condition).chain(in_loops).collect()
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
            self.exprs.extend([&heaps.value].into_iter().chain(heaps.condition.as_deref()));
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

    pub fn with_move(mut self, written: &'a Move) -> Self {
        self.exprs.extend(written.line_condition.iter().chain(&written.condition).chain(&written.points));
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

/// Something that an expression reads from outside itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Input {
    Variable(Slot),
    Heap,
    OnlyHeap,
    Other,
    NamedHeap(usize),
    Memory(usize),
}

impl Input {
    pub fn expr(self, span: Span) -> Expr {
        let kind = match self {
            Self::Variable(slot) => ExprKind::Var(slot),
            Self::Heap => ExprKind::Heap,
            Self::OnlyHeap => ExprKind::OnlyHeap,
            Self::Other => ExprKind::Other,
            Self::NamedHeap(index) => ExprKind::NamedHeap(index),
            Self::Memory(index) => ExprKind::Memory(index),
        };
        Expr { kind, span }
    }
}

impl Compiler {
    /// All that the value depends on, but for the variables in `bound`. `None` if it reads all the heaps.
    pub(super) fn inputs(&self, expr: &Expr, bound: &[Slot]) -> Option<Vec<Input>> {
        let (mut found, mut bound, mut unseen) = (Vec::new(), bound.to_vec(), vec![expr]);
        while let Some(expr) = unseen.pop() {
            let input = match expr.kind {
                ExprKind::Aggregate(_) | ExprKind::Term(_) => return None,
                ExprKind::Var(slot) if !bound.contains(&slot) => Some(Input::Variable(slot)),
                ExprKind::Heap => Some(Input::Heap),
                ExprKind::OnlyHeap => Some(Input::OnlyHeap),
                ExprKind::Other => Some(Input::Other),
                ExprKind::NamedHeap(index) => Some(Input::NamedHeap(index)),
                ExprKind::Memory(index) => Some(Input::Memory(index)),
                ExprKind::Comprehension(ref each) => {
                    bound.extend(each.loops.iter().flat_map(|each| &each.variables));
                    None
                }
                _ => None,
            };
            for input in self.parameters_of_let(expr).into_iter().map(Input::Variable).chain(input) {
                if !found.contains(&input) {
                    found.push(input);
                }
            }
            unseen.extend(expr.children());
        }
        Some(found)
    }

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
    pub(super) fn parameters_of_let(&self, expr: &Expr) -> Vec<Slot> {
        match expr.kind {
            ExprKind::Call(index, _) => self.function_parameters[index]
                .get_or_init(|| self.parameters(&Parts::of_expr(&self.model().functions[index].body)))
                .clone(),
            _ => expr.own_sets().into_iter().flat_map(|set| self.parameters_of_named(set)).copied().collect(),
        }
    }

    fn parameters_of_named(&self, set: &Set) -> &[Slot] {
        let SetKind::Named(index) = set.kind else { return &[] };
        self.set_parameters[index]
            .get_or_init(|| self.parameters(&Parts::default().with_set(&self.model().sets[index])))
    }
}
