//! Numbers and conditions.

use super::lets::Defined;
use super::names::{Meaning, Scope};
use super::{Checked, Checker};
use crate::error::{Problem, Span};
use crate::game::Side;
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, MAX_DEPTH, Operator, Term};
use crate::lang::model::Target;
use crate::lang::syntax::{Deadline, Node, NodeKind};
use crate::lang::words::{self, Predefined};
use crate::message::Message;
use crate::msg;

/// More than the largest file can hold, unless a long `if` is copied to very many moves.
const MAX_NODES: usize = 20_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    Condition,
}

type Typed = Checked<(ExprKind, Type)>;

impl Checker<'_> {
    pub(super) fn number(&mut self, node: &Node) -> Checked<Expr> {
        self.typed(node, Type::Number)
    }

    pub(super) fn condition(&mut self, node: &Node) -> Checked<Expr> {
        self.typed(node, Type::Condition)
    }

    pub(super) fn numbers(&mut self, nodes: &[Node]) -> Checked<Vec<Expr>> {
        let mut numbers = Vec::with_capacity(nodes.len());
        for node in nodes {
            numbers.push(self.number(node)?);
        }
        Ok(numbers)
    }

    /// The condition that all of these hold, if there are any.
    pub(super) fn all_of(&mut self, nodes: &[Node]) -> Checked<Option<Expr>> {
        match nodes {
            [] => Ok(None),
            [only] => self.condition(only).map(Some),
            [first, .., last] => {
                Ok(Some(Expr { kind: self.joined(nodes, ExprKind::And)?.0, span: first.span.to(last.span) }))
            }
        }
    }

    fn typed(&mut self, node: &Node, wanted: Type) -> Checked<Expr> {
        match self.value(node)? {
            (expr, found) if found == wanted => Ok(expr),
            _ => Err(self.wrong_type(node, wanted)),
        }
    }

    #[cold]
    fn wrong_type(&self, node: &Node, wanted: Type) -> Problem {
        let text = self.quote(node.span);
        let (message, help) = match wanted {
            Type::Number => (msg!("not-a-number", text = &text), msg!("not-a-number-help", text = text)),
            Type::Condition => (msg!("not-a-condition", text = &text), msg!("not-a-condition-help")),
        };
        Problem::at(node.span, message).help(help)
    }

    /// Notes that the expression goes this many levels below the present one.
    #[inline(never)]
    pub(super) fn reach(&mut self, below: usize, span: Span) -> Checked<()> {
        self.deepest = self.deepest.max(self.depth + below);
        self.node_count += 1;
        if self.depth + below > MAX_DEPTH {
            return Err(Problem::at(span, msg!("too-deep", limit = MAX_DEPTH)));
        }
        if self.node_count > MAX_NODES {
            return Err(Problem::at(span, msg!("too-many-nodes", limit = MAX_NODES)));
        }
        Ok(())
    }

    pub(super) fn value(&mut self, node: &Node) -> Checked<(Expr, Type)> {
        self.reach(1, node.span)?;
        self.depth += 1;
        let typed = match &node.kind {
            NodeKind::Number(value) => Ok((ExprKind::Const(*value), Type::Number)),
            NodeKind::Name(name) => self.name(*name),
            NodeKind::Call(name, arguments) => self.call(*name, arguments, node.span),
            NodeKind::Changed => Ok((self.changed.value(), Type::Number)),
            NodeKind::Chosen => Ok((ExprKind::Var(self.chosen), Type::Number)),
            NodeKind::Root(operand) => self.call_builtin(Builtin::Sqrt, node.span, std::slice::from_ref(operand)),
            NodeKind::Negate(operand) => self.wrapped(operand, Type::Number, ExprKind::Negate),
            NodeKind::Not(operand) => self.wrapped(operand, Type::Condition, ExprKind::Not),
            NodeKind::Chain(first, links) => self.chain(first, links),
            NodeKind::Compare(first, links) => self.comparison(first, links),
            NodeKind::And(parts) => self.joined(parts, ExprKind::And),
            NodeKind::Or(parts) => self.joined(parts, ExprKind::Or),
            NodeKind::If(parts) => self.conditional(parts),
            NodeKind::In(parts) => self.membership(parts),
            NodeKind::Wins(player, deadline) => self.wins(*player, deadline.as_ref(), node.span),
            &NodeKind::Decimal(above, below) if self.allows_fractions => Ok(fraction(above, below, node.span)),
            _ => Err(self.not_a_value(node)),
        };
        self.depth -= 1;
        typed.map(|(kind, found)| (Expr { kind, span: node.span }, found))
    }

    #[cold]
    fn not_a_value(&self, node: &Node) -> Problem {
        let (text, in_start) = (self.quote(node.span), self.scope == Scope::Start);
        let (message, help) = match node.kind {
            NodeKind::Decimal(..) => (msg!("not-whole", text = text), msg!("not-whole-help")),
            NodeKind::Tuple(_) if in_start => (msg!("list-as-number", text = text), msg!("several-starts-help")),
            NodeKind::Tuple(_) | NodeKind::Heaps(..) => {
                return Problem::at(node.span, msg!("list-as-number", text = text));
            }
            _ => return self.set_as_number(node.span),
        };
        Problem::at(node.span, message).help(help)
    }

    #[cold]
    fn set_as_number(&self, span: Span) -> Problem {
        let text = self.quote(span);
        let help = match self.scope {
            Scope::Start => msg!("set-as-start-help", text = &text),
            _ => msg!("set-as-number-help", text = &text),
        };
        Problem::at(span, msg!("set-as-number", text = text)).help(help)
    }

    #[inline(never)]
    fn wrapped(&mut self, operand: &Node, of: Type, wrap: fn(Box<Expr>) -> ExprKind) -> Typed {
        Ok((wrap(Box::new(self.typed(operand, of)?)), of))
    }

    #[inline(never)]
    fn chain(&mut self, first: &Node, links: &[(Operator, Node)]) -> Typed {
        let (first, mut checked) = (Box::new(self.operand_of(links[0].0, first)?), Vec::with_capacity(links.len()));
        for (operator, operand) in links {
            checked.push((*operator, self.operand_of(*operator, operand)?));
        }
        Ok((ExprKind::Chain(first, checked), Type::Number))
    }

    fn operand_of(&mut self, operator: Operator, node: &Node) -> Checked<Expr> {
        match self.value(node)? {
            (expr, Type::Number) => Ok(expr),
            _ => Err(self.condition_as_operand(operator, node)),
        }
    }

    #[cold]
    fn condition_as_operand(&self, operator: Operator, node: &Node) -> Problem {
        let problem = self.wrong_type(node, Type::Number);
        match operator {
            Operator::BitAnd => problem.help(msg!("bits-of-conditions-help", sign = "&", word = words::AND)),
            Operator::BitOr => problem.help(msg!("bits-of-conditions-help", sign = "|", word = words::OR)),
            _ => problem,
        }
    }

    #[inline(never)]
    fn comparison(&mut self, first: &Node, links: &[(Comparison, Node)]) -> Typed {
        let outer = self.allows_fractions;
        self.allows_fractions |= self.has_root(first) || links.iter().any(|(_, operand)| self.has_root(operand));
        let compared = self.compared(first, links);
        self.allows_fractions = outer;
        compared
    }

    fn has_root(&self, node: &Node) -> bool {
        match &node.kind {
            NodeKind::Root(_) => true,
            NodeKind::Call(name, _) => {
                matches!(self.function_named(*name), Ok(Meaning::Predefined(Predefined::Function(Builtin::Sqrt))))
            }
            NodeKind::Negate(operand) => self.has_root(operand),
            NodeKind::Chain(first, links) => self.has_root(first) || links.iter().any(|(_, it)| self.has_root(it)),
            _ => false,
        }
    }

    fn compared(&mut self, first: &Node, links: &[(Comparison, Node)]) -> Typed {
        let (left, compared) = self.value(first)?;
        if compared == Type::Condition && !matches!(links, [(Comparison::Equal | Comparison::NotEqual, _)]) {
            return Err(self.wrong_type(first, Type::Number));
        }
        let (left, mut checked) = (Box::new(left), Vec::with_capacity(links.len()));
        for (comparison, operand) in links {
            checked.push((*comparison, self.typed(operand, compared)?));
        }
        Ok((ExprKind::Compare(left, checked), Type::Condition))
    }

    #[inline(never)]
    fn joined(&mut self, parts: &[Node], join: fn(Vec<Expr>) -> ExprKind) -> Typed {
        let mut checked = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            match self.value(part)? {
                (condition, Type::Condition) => checked.push(condition),
                _ => return Err(self.number_among_conditions(parts[..index].last(), part)),
            }
        }
        Ok((join(checked), Type::Condition))
    }

    /// `heap = 4 or 6`, `wins in 1 or 2`.
    #[cold]
    fn number_among_conditions(&self, previous: Option<&Node>, number: &Node) -> Problem {
        let problem = self.wrong_type(number, Type::Condition);
        let Some(previous) = previous else { return problem };
        let operand = match &previous.kind {
            NodeKind::Compare(_, links) => links[links.len() - 1].1.span,
            NodeKind::Wins(_, Some(deadline)) => deadline.moves.span,
            _ => return problem,
        };
        let subject = self.quote(Span { end: operand.start, ..previous.span });
        let before = self.quote(Span { end: number.span.start, ..previous.span });
        let (written, whole) =
            (self.quote(operand.to(number.span)), format!("{before} {subject} {}", self.quote(number.span)));
        problem.help(match previous.kind {
            NodeKind::Wins(..) => msg!("wins-in-either-help", written = written, whole = whole),
            _ => msg!("repeat-comparison-help", written = written, whole = whole),
        })
    }

    #[inline(never)]
    fn conditional(&mut self, [condition, then, otherwise]: &[Node; 3]) -> Typed {
        let (then, result) = self.value(then)?;
        Ok((ExprKind::If(Box::new([self.condition(condition)?, then, self.typed(otherwise, result)?])), result))
    }

    #[inline(never)]
    fn membership(&mut self, [member, set]: &[Node; 2]) -> Typed {
        Ok((ExprKind::In(Box::new(self.number(member)?), Box::new(self.set_of_numbers(set)?)), Type::Condition))
    }

    #[inline(never)]
    fn wins(&mut self, player: Side, deadline: Option<&Deadline>, span: Span) -> Typed {
        let term = match deadline {
            Some(&Deadline { ref moves, exactly, after_slip }) => {
                Term::WinsBy { player, moves: Box::new(self.number(moves)?), exactly, after_slip }
            }
            None => Term::Wins(player),
        };
        self.term(term, Type::Condition, span)
    }

    #[inline(never)]
    fn term(&self, term: Term, result: Type, span: Span) -> Typed {
        match self.scope {
            Scope::Question => Ok((ExprKind::Term(term), result)),
            Scope::HowMany => Err(Problem::at(span, msg!("how-many-is-constant"))),
            _ => Err(Problem::at(span, msg!("only-in-questions", text = self.quote(span)))),
        }
    }

    #[inline(never)]
    fn name(&mut self, span: Span) -> Typed {
        let number = |kind| Ok((kind, Type::Number));
        match self.meaning(span)? {
            Meaning::Local(slot) => number(ExprKind::Var(slot)),
            Meaning::Parameter(slot) => self.read_parameters(1 << slot, span).and(number(ExprKind::Var(slot))),
            Meaning::Let(index) => self.call_let(index, span, &[]),
            Meaning::Heap(index) => self.position(ExprKind::NamedHeap(index), span),
            Meaning::Memory(index) => self.position(ExprKind::Memory(index), span),
            Meaning::Predefined(predefined) => match (predefined, self.scope) {
                (Predefined::Heap, Scope::NumbersCondition) => number(ExprKind::Heap),
                (Predefined::Heap, Scope::Play { touched: Some(target) }) => number(target.value()),
                (Predefined::Heap, _) => self.position(ExprKind::OnlyHeap, span),
                (Predefined::Other, Scope::Play { touched: Some(Target::AnyHeap) }) => number(ExprKind::Other),
                (Predefined::Other, Scope::Play { touched: Some(Target::NamedHeap(index)) })
                    if self.model.heap_names.len() == 2 =>
                {
                    number(ExprKind::NamedHeap(1 - index))
                }
                (Predefined::Other, _) => Err(Problem::at(span, msg!("other-outside-move", name = self.quote(span)))),
                (Predefined::Aggregate(aggregate), _) => self.position(ExprKind::Aggregate(aggregate), span),
                (Predefined::Truth(truth), _) => Ok((ExprKind::Const(truth.into()), Type::Condition)),
                (Predefined::Draw, _) => self.term(Term::Draw, Type::Condition, span),
                (Predefined::MovesToWin, _) => self.term(Term::MovesToWin, Type::Number, span),
                (Predefined::WinningMoves, _) => self.term(Term::WinningMoves, Type::Number, span),
                (Predefined::Grundy, _) => self.term(Term::Grundy, Type::Number, span),
                _ => Err(self.refuse_name(span, |name| msg!("needs-arguments", name = name))),
            },
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn refuse_name(&self, span: Span, message: impl FnOnce(String) -> Message) -> Problem {
        Problem::at(span, message(self.quote(span)))
    }

    fn position(&self, kind: ExprKind, span: Span) -> Typed {
        let name = || self.quote(span);
        let refusal = match self.scope {
            Scope::FirstMemory if matches!(kind, ExprKind::Memory(_)) => msg!("memory-reads-memory", name = name()),
            Scope::Play { .. } | Scope::Question | Scope::FirstMemory => return Ok((kind, Type::Number)),
            Scope::Let => msg!("let-reads-position", name = name()),
            Scope::Start => msg!("start-reads-position", name = name()),
            Scope::NumbersSet | Scope::NumbersCondition => msg!("numbers-read-position", name = name()),
            Scope::HowMany => msg!("how-many-is-constant"),
        };
        Err(Problem::at(span, refusal))
    }

    #[inline(never)]
    fn call(&mut self, name: Span, arguments: &[Node], span: Span) -> Typed {
        match self.function_named(name)? {
            Meaning::Let(index) => self.call_let(index, name, arguments),
            Meaning::Predefined(Predefined::Function(builtin)) => self.call_builtin(builtin, name, arguments),
            Meaning::Predefined(rounding @ (Predefined::Floor | Predefined::Ceil)) => {
                let (argument, outer) = (self.only_argument(name, arguments)?, self.allows_fractions);
                self.allows_fractions = true;
                let wrap = if rounding == Predefined::Floor { ExprKind::Floor } else { ExprKind::Ceil };
                let rounded = self.wrapped(argument, Type::Number, wrap);
                self.allows_fractions = outer;
                rounded
            }
            Meaning::Predefined(Predefined::Divisors | Predefined::Digits) => Err(self.set_as_number(span)),
            _ => Err(self.refuse_name(name, |name| msg!("not-a-function", name = name))),
        }
    }

    pub(super) fn function_named(&self, name: Span) -> Checked<Meaning> {
        self.called_meaning(name, |index| matches!(self.defined(index), Some(Defined::Function { arity: 1.., .. })))
    }

    #[inline(never)]
    fn call_let(&mut self, index: usize, name: Span, arguments: &[Node]) -> Typed {
        match self.use_let(index, name)? {
            Defined::Function { index, arity, result } if arity == arguments.len() => {
                Ok((ExprKind::Call(index, self.numbers(arguments)?), result))
            }
            Defined::Function { arity: 0, .. } => {
                Err(self.refuse_name(name, |name| msg!("not-a-function", name = name)))
            }
            Defined::Function { arity, .. } => Err(self.wrong_arity(name, arity, arguments.len())),
            Defined::Set { .. } => Err(self.set_as_number(name)),
        }
    }

    #[inline(never)]
    fn call_builtin(&mut self, builtin: Builtin, name: Span, arguments: &[Node]) -> Typed {
        let kind = match (builtin, arguments) {
            (Builtin::Min, [set]) if self.is_set(set) => ExprKind::SetMin(self.finite_set(set)?),
            (Builtin::Max, [set]) if self.is_set(set) => ExprKind::SetMax(self.finite_set(set)?),
            (Builtin::Min | Builtin::Max | Builtin::Gcd | Builtin::Xor, [_, ..]) | (_, [_]) => {
                ExprKind::Builtin(builtin, self.numbers(arguments)?)
            }
            _ => return Err(self.wrong_arity(name, 1, arguments.len())),
        };
        Ok((kind, if builtin == Builtin::IsPrime { Type::Condition } else { Type::Number }))
    }

    pub(super) fn only_argument<'n>(&self, name: Span, arguments: &'n [Node]) -> Checked<&'n Node> {
        if let [only] = arguments { Ok(only) } else { Err(self.wrong_arity(name, 1, arguments.len())) }
    }

    #[cold]
    fn wrong_arity(&self, name: Span, wanted: usize, given: usize) -> Problem {
        self.refuse_name(name, |name| msg!("wrong-arity", name = name, wanted = wanted, given = given))
    }
}

impl Target {
    fn value(self) -> ExprKind {
        match self {
            Self::AnyHeap => ExprKind::Heap,
            Self::OtherHeap => ExprKind::Other,
            Self::NamedHeap(index) => ExprKind::NamedHeap(index),
            Self::Memory(index) => ExprKind::Memory(index),
        }
    }
}

#[inline(never)]
fn fraction(above: i64, below: i64, span: Span) -> (ExprKind, Type) {
    let [above, below] = [above, below].map(|value| Expr { kind: ExprKind::Const(value.into()), span });
    (ExprKind::Chain(Box::new(above), vec![(Operator::Divide, below)]), Type::Number)
}
