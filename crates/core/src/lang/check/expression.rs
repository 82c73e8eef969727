//! Expressions and their types.

use super::names::{Meaning, Scope};
use super::{Checked, Checker, TypedExpr};
use crate::error::{Problem, Span};
use crate::game::Side;
use crate::lang::expr::{Builtin, Comparison, Expr, ExprKind, MAX_DEPTH, Operator, Term};
use crate::lang::operation::Function;
use crate::lang::syntax::{Deadline, Node, NodeKind};
use crate::lang::types::Type;
use crate::lang::words::{self, Predefined};
use crate::msg;

/// More than the largest file can hold, unless a long `if` is copied to very many moves.
const MAX_NODES: usize = 20_000_000;

pub(super) type Typed = Checked<(ExprKind, Type)>;

pub(super) fn without_span((expr, of): TypedExpr) -> (ExprKind, Type) {
    (expr.kind, of)
}

impl Checker<'_> {
    pub(super) fn number(&mut self, node: &Node) -> Checked<Expr> {
        self.typed(node, &Type::Number)
    }

    pub(super) fn condition(&mut self, node: &Node) -> Checked<Expr> {
        self.typed(node, &Type::Condition)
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

    pub(super) fn typed(&mut self, node: &Node, wanted: &Type) -> Checked<Expr> {
        if matches!(node.kind, NodeKind::Range(_)) && *wanted == Type::Number {
            return Err(self.wrong_type(node.span, &Type::set(Type::Number), wanted));
        }
        let (expr, found) = self.value(node)?;
        if found == *wanted || found == Type::Unknown {
            Ok(expr)
        } else {
            Err(self.wrong_type(node.span, &found, wanted))
        }
    }

    #[cold]
    pub(super) fn wrong_type(&self, span: Span, found: &Type, wanted: &Type) -> Problem {
        let text = self.quote(span);
        let general = msg!("wrong-type", text = &text, found = found.name(), wanted = wanted.name());
        let (message, help) = match (found, wanted) {
            (Type::Condition, Type::Number) => {
                (msg!("not-a-number", text = &text), msg!("not-a-number-help", text = text))
            }
            (Type::Number, Type::Condition) => (msg!("not-a-condition", text = &text), msg!("not-a-condition-help")),
            (Type::Set(_), Type::Number) if self.scope == Scope::Start => {
                (general, msg!("set-as-start-help", text = text))
            }
            (Type::Set(_), Type::Number) => (general, msg!("set-as-number-help", text = text)),
            (Type::Word, Type::Number) | (Type::Number, Type::Word) => (general, msg!("word-and-number-help")),
            (_, Type::Condition) => (general, msg!("write-instead", text = format!("len({text}) > 0"))),
            _ => return Problem::at(span, general),
        };
        Problem::at(span, message).help(help)
    }

    /// Notes that the expression goes this many levels below the present one.
    #[inline(never)]
    pub(super) fn reach(&mut self, below: usize, span: Span) -> Checked<()> {
        self.deepest = self.deepest.max(self.depth + below);
        self.node_count += 1;
        if self.depth + below > MAX_DEPTH {
            return Err(Problem::at(span, msg!("too-deep", limit = MAX_DEPTH)));
        }
        self.check_room_for(0, span)
    }

    pub(super) fn check_room_for(&self, more_nodes: usize, span: Span) -> Checked<()> {
        if self.node_count.saturating_add(more_nodes) > MAX_NODES {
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
            NodeKind::Changed => Ok(without_span(self.changed.clone())),
            NodeKind::Chosen => Ok((ExprKind::Var(self.chosen), Type::Number)),
            NodeKind::Root(operand) => {
                self.call_builtin(Builtin::Sqrt, node.span, std::slice::from_ref(operand), node.span)
            }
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
            NodeKind::Decimal(..) => Err(self.not_whole(node.span)),
            _ => self.collection_value(node),
        };
        self.depth -= 1;
        typed.map(|(kind, found)| (Expr { kind, span: node.span }, found))
    }

    #[cold]
    fn not_whole(&self, span: Span) -> Problem {
        self.refuse_name(span, |text| msg!("not-whole", text = text)).help(msg!("not-whole-help"))
    }

    #[inline(never)]
    fn collection_value(&mut self, node: &Node) -> Typed {
        let span = node.span;
        let value = match &node.kind {
            NodeKind::Word(letters) => self.word(letters.text(self.text), span),
            &NodeKind::Table(ref numbers, width) => {
                let row = if width == 1 { Type::Number } else { Type::Tuple(vec![Type::Number; width].into()) };
                self.operation(Function::Table { numbers: numbers.clone(), width }, Vec::new(), Type::list(row), span)
            }
            NodeKind::Tuple(members) => self.values(members).and_then(|members| self.tuple(members, span)),
            NodeKind::List(members) => self.values(members).and_then(|members| self.built(members, Type::list, span)),
            NodeKind::Comprehension(reduction, parts) => self.comprehension(*reduction, &parts.0, &parts.1, span),
            NodeKind::Index(whole, indices) => {
                self.value(whole).and_then(|whole| self.indexed(whole, indices, span)).map(|(member, _)| member)
            }
            NodeKind::Slice(whole, parts) => self.sliced(whole, parts, span),
            _ => self.set(node).and_then(|(set, shape)| self.set_as_value(set, shape)),
        };
        value.map(without_span)
    }

    #[inline(never)]
    pub(super) fn wrapped(&mut self, operand: &Node, of: Type, wrap: fn(Box<Expr>) -> ExprKind) -> Typed {
        Ok((wrap(Box::new(self.typed(operand, &of)?)), of))
    }

    /// Operators on numbers stay one chain.
    #[inline(never)]
    fn chain(&mut self, first: &Node, links: &[(Operator, Node)]) -> Typed {
        let (mut left, mut on_numbers) = (self.value(first)?, Vec::new());
        for (index, (operator, operand)) in links.iter().enumerate() {
            match self.value(operand)? {
                (operand, Type::Number) if left.1 == Type::Number => on_numbers.push((*operator, operand)),
                right => {
                    self.reach(index, operand.span)?;
                    left = self.combined(linked(left, std::mem::take(&mut on_numbers)), *operator, right)?;
                }
            }
        }
        Ok(without_span(linked(left, on_numbers)))
    }

    #[cold]
    pub(super) fn condition_as_operand(&self, operator: Operator, span: Span) -> Problem {
        let problem = self.wrong_type(span, &Type::Condition, &Type::Number);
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
        let mut operands = vec![self.value(first)?];
        if operands[0].1 == Type::Condition && !matches!(links, [(Comparison::Equal | Comparison::NotEqual, _)]) {
            return Err(self.wrong_type(first.span, &Type::Condition, &Type::Number));
        }
        for (_, operand) in links {
            operands.push(self.value(operand)?);
        }
        self.comparison_of(operands, links.iter().map(|(comparison, _)| *comparison).collect())
    }

    #[inline(never)]
    fn comparison_of(&mut self, mut operands: Vec<TypedExpr>, comparisons: Vec<Comparison>) -> Typed {
        let (of, span) = (self.common_type(&operands)?, operands[0].0.span);
        // Equal values have equal cells, so only an order needs to know the type.
        if of.member().is_some() && comparisons.iter().any(|it| !matches!(it, Comparison::Equal | Comparison::NotEqual))
        {
            operands[0].1 = of;
            return self.operation(Function::Compare(comparisons), operands, Type::Condition, span).map(without_span);
        }
        let first = Box::new(operands.remove(0).0);
        let links = comparisons.into_iter().zip(operands.into_iter().map(|(operand, _)| operand));
        Ok((ExprKind::Compare(first, links.collect()), Type::Condition))
    }

    #[inline(never)]
    fn joined(&mut self, parts: &[Node], join: fn(Vec<Expr>) -> ExprKind) -> Typed {
        let mut checked = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            match self.value(part)? {
                (condition, Type::Condition | Type::Unknown) => checked.push(condition),
                (_, found) => return Err(self.value_among_conditions(parts[..index].last(), part, &found)),
            }
        }
        Ok((join(checked), Type::Condition))
    }

    /// `heap = 4 or 6`, `wins in 1 or 2`.
    #[cold]
    fn value_among_conditions(&self, previous: Option<&Node>, number: &Node, found: &Type) -> Problem {
        let problem = self.wrong_type(number.span, found, &Type::Condition);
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
        let (then, condition, otherwise) = (self.value(then)?, self.condition(condition)?, self.value(otherwise)?);
        let result = self.common_type([&then, &otherwise])?;
        Ok((ExprKind::If(Box::new([condition, then.0, otherwise.0])), result))
    }

    #[inline(never)]
    fn membership(&mut self, [member, whole]: &[Node; 2]) -> Typed {
        let (span, member) = (member.span.to(whole.span), self.value(member)?);
        let whole = if self.is_set(whole) {
            match self.set(whole)? {
                (set, shape) if shape.width == 1 => {
                    self.joined_type(&shape.member, &member.1, member.0.span)?;
                    return Ok((ExprKind::In(Box::new(member.0), Box::new(set)), Type::Condition));
                }
                (set, shape) => self.set_as_value(set, shape)?,
            }
        } else {
            self.value(whole)?
        };
        self.is_in(member, whole, span).map(without_span)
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
    pub(super) fn term(&self, term: Term, result: Type, span: Span) -> Typed {
        match self.scope {
            Scope::Question => Ok((ExprKind::Term(term), result)),
            Scope::HowMany => Err(Problem::at(span, msg!("how-many-is-constant"))),
            _ => Err(Problem::at(span, msg!("only-in-questions", text = self.quote(span)))),
        }
    }
}

fn linked((first, of): TypedExpr, links: Vec<(Operator, Expr)>) -> TypedExpr {
    match links.last() {
        Some((_, last)) => (Expr { span: first.span.to(last.span), kind: ExprKind::Chain(Box::new(first), links) }, of),
        None => (first, of),
    }
}

#[inline(never)]
fn fraction(above: i64, below: i64, span: Span) -> (ExprKind, Type) {
    let [above, below] = [above, below].map(|value| Expr { kind: ExprKind::Const(value.into()), span });
    (ExprKind::Chain(Box::new(above), vec![(Operator::Divide, below)]), Type::Number)
}
