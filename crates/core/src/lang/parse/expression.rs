//! Operators, by precedence climbing.

use super::{Parsed, Parser};
use crate::error::{Problem, Span};
use crate::lang::expr::{MAX_DEPTH, Operator};
use crate::lang::lexer::{Bracket, Gap, Kind, MINUS, PLUS};
use crate::lang::syntax::{Clauses, Loop, Node, NodeKind};
use crate::lang::words::{self, Keyword};
use crate::msg;

/// Loops are run by recursion.
const MAX_LOOPS: usize = 100;

/// How tightly an operator binds. An expression of one level has no looser operator outside brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Conditional,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Sign,
    Power,
}

impl Parser<'_> {
    pub(super) fn expression(&mut self, level: Level) -> Parsed<Node> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.too_deep());
        }
        let node = match self.prefixed() {
            Ok(first) => self.continued(first, level),
            error => error,
        };
        self.depth -= 1;
        node
    }

    #[cold]
    fn too_deep(&self) -> Problem {
        Problem::at(self.peek().span, msg!("too-deep", limit = MAX_DEPTH))
    }

    fn prefixed(&mut self) -> Parsed<Node> {
        let first = self.peek();
        let kind = match first.kind {
            _ if self.sees_wins() => return self.wins(),
            Kind::Dots => return self.range(None),
            PLUS | MINUS => {
                self.advance();
                match self.expression(Level::Sign)? {
                    operand if first.kind == PLUS => operand.kind,
                    Node { kind: NodeKind::Number(value), .. } => NodeKind::Number(-value),
                    operand => NodeKind::Negate(Box::new(operand)),
                }
            }
            _ if self.eat_word(words::NOT) => NodeKind::Not(Box::new(self.expression(Level::Not)?)),
            _ => return self.operand(),
        };
        Ok(self.node(first.span, kind))
    }

    pub(super) fn node(&self, first: Span, kind: NodeKind) -> Node {
        Node { kind, span: self.since(first) }
    }

    /// Goes on from a first operand. Each level but the arithmetic ones wraps it at most once, which bounds the depth.
    pub(super) fn continued(&mut self, mut node: Node, level: Level) -> Parsed<Node> {
        if matches!(self.peek().kind, Kind::Comma | Kind::Close(_) | Kind::End) {
            return Ok(node);
        }
        while let Some((operator, _)) = self.arithmetic_operator().filter(|(_, binds)| *binds >= level) {
            self.link(&mut node, operator)?;
        }
        type Step = fn(&mut Parser, Node) -> Parsed<Node>;
        const STEPS: [(Level, Step); 5] = [
            (Level::Range, |it, node| if it.peek().kind == Kind::Dots { it.range(Some(node)) } else { Ok(node) }),
            (Level::Comparison, |it, node| it.comparison(node)),
            (Level::And, |it, node| it.joined(node, words::AND, Level::Not, NodeKind::And)),
            (Level::Or, |it, node| it.joined(node, words::OR, Level::And, NodeKind::Or)),
            (Level::Conditional, |it, node| it.conditional(node)),
        ];
        for (_, step) in STEPS.iter().take_while(|(binds, _)| *binds >= level) {
            node = step(self, node)?;
        }
        Ok(node)
    }

    fn arithmetic_operator(&self) -> Option<(Operator, Level)> {
        let operator = match self.peek().kind {
            Kind::Operator(operator) => operator,
            Kind::Caret => Operator::Power,
            _ if self.sees(words::MOD) => Operator::Remainder,
            _ if self.sees(words::DIV) => Operator::FloorDivide,
            _ => return None,
        };
        Some(match operator {
            Operator::Add | Operator::Subtract => (operator, Level::Sum),
            Operator::Power => (operator, Level::Power),
            _ => (operator, Level::Product),
        })
    }

    fn link(&mut self, left: &mut Node, operator: Operator) -> Parsed<()> {
        if !matches!(left.kind, NodeKind::Changed) {
            self.check_spacing(left)?;
        }
        let sign = self.advance();
        let is_bare_caret = sign.kind == Kind::Caret && self.peek().kind != Kind::Number;
        let right = self.expression(match operator {
            Operator::Add | Operator::Subtract => Level::Product,
            _ => Level::Sign,
        })?;
        if is_bare_caret && ![&*left, &right].iter().any(|side| matches!(side.kind, NodeKind::Number(_))) {
            return Err(self.ambiguous_caret(left.span, sign.span, right.span));
        }
        left.push_link(operator, right);
        Ok(())
    }

    #[cold]
    fn ambiguous_caret(&self, left: Span, caret: Span, right: Span) -> Problem {
        let left = if left.start == left.end { "heap".to_owned() } else { self.quote(left) };
        Problem::at(caret, msg!("ambiguous-caret")).help(msg!("ambiguous-caret-help", a = left, b = self.quote(right)))
    }

    /// Refuses `-k -1` in a move and `5 -3` in a list: each may be one item or two.
    #[inline(never)]
    fn check_spacing(&self, left: &Node) -> Parsed<()> {
        use Operator::{Add, Divide, FloorDivide, Multiply, Subtract};
        let (sign, next) = (self.peek(), self.ahead(1));
        let begins_item = match sign.kind {
            Kind::Operator(Add | Subtract | Multiply | Divide | FloorDivide) if self.in_move => true,
            MINUS => self.in_list && matches!(left.kind, NodeKind::Number(_)) && next.kind == Kind::Number,
            _ => false,
        };
        if !begins_item || sign.gap != Gap::Space || next.gap != Gap::None {
            return Ok(());
        }
        let [a, sign_text, b] = [left.span, sign.span, next.span].map(|span| self.quote(span));
        let help = msg!("ambiguous-sign-help", a = a, sign = &sign_text, b = b);
        Err(Problem::at(sign.span.to(next.span), msg!("ambiguous-sign", sign = sign_text)).help(help))
    }

    fn range(&mut self, from: Option<Node>) -> Parsed<Node> {
        let dots = self.advance().span;
        let first = from.as_ref().map_or(dots, |from| from.span);
        let begins_operand = |distance| {
            let token = self.ahead(distance);
            matches!(token.kind, Kind::Name | Kind::Number | Kind::Open(Bracket::Round))
                && !token.is_reserved(self.text)
        };
        // `step` may also be the name of the upper end.
        let is_step = self.sees(words::STEP) && begins_operand(1);
        let has_end = !is_step && (begins_operand(0) || matches!(self.peek().kind, PLUS | MINUS));
        let to = if has_end { Some(self.expression(Level::Sum)?) } else { None };
        let step = if self.eat_word(words::STEP) { Some(self.expression(Level::Sum)?) } else { None };
        Ok(self.node(first, NodeKind::Range(Box::new([from, to, step]))))
    }

    fn comparison(&mut self, left: Node) -> Parsed<Node> {
        let first = left.span;
        let is_negated = self.eat_word(words::NOT_IN);
        if is_negated || self.eat_word(words::IN) {
            let set = self.expression(Level::Range)?;
            let member = self.node(first, NodeKind::In(Box::new([left, set])));
            return Ok(if is_negated { self.node(first, NodeKind::Not(Box::new(member))) } else { member });
        }
        let mut links = Vec::new();
        while let Kind::Comparison(comparison) = self.peek().kind {
            self.advance();
            links.push((comparison, self.expression(Level::Range)?));
        }
        Ok(if links.is_empty() { left } else { self.node(first, NodeKind::Compare(Box::new(left), links)) })
    }

    fn joined(&mut self, left: Node, word: Keyword, level: Level, join: fn(Vec<Node>) -> NodeKind) -> Parsed<Node> {
        if !self.sees(word) {
            return Ok(left);
        }
        let (first, mut parts) = (left.span, vec![left]);
        while self.eat_word(word) {
            parts.push(self.expression(level)?);
        }
        Ok(self.node(first, join(parts)))
    }

    fn conditional(&mut self, then: Node) -> Parsed<Node> {
        if !self.eat_word(words::IF) {
            return Ok(then);
        }
        let (first, condition) = (then.span, self.expression(Level::Or)?);
        if !self.eat_word(words::ELSE) {
            return Err(self.expected_symbol("else"));
        }
        let otherwise = self.expression(Level::Conditional)?;
        Ok(self.node(first, NodeKind::If(Box::new([condition, then, otherwise]))))
    }

    /// Reads one `for` or `if`, if there is one.
    pub(super) fn clause(&mut self, clauses: &mut Clauses) -> Parsed<bool> {
        let (keyword, in_list) = (self.peek().span, std::mem::take(&mut self.in_list));
        if self.eat_word(words::FOR) {
            if clauses.loops.len() == MAX_LOOPS {
                return Err(Problem::at(keyword, msg!("too-many-loops", limit = MAX_LOOPS)));
            }
            clauses.loops.push(Loop { variables: self.loop_variables()?, set: self.expression(Level::Range)? });
        } else if self.eat_word(words::IF) {
            clauses.conditions.push(self.expression(Level::Or)?);
        }
        self.in_list = in_list;
        Ok(self.peek().span != keyword)
    }

    fn loop_variables(&mut self) -> Parsed<Vec<Span>> {
        let is_bracketed = self.eat(Kind::Open(Bracket::Round));
        let variables = self.separated(Self::name)?;
        if is_bracketed {
            self.expect(Kind::Close(Bracket::Round), ")")?;
        }
        if !self.eat_word(words::IN) {
            return Err(self.expected_symbol("in").help(msg!("for-help")));
        }
        Ok(variables)
    }
}

impl Node {
    /// Applies one more operator to this value. `* 1.5` is `* 3 / 2`, so that only the result has to be whole.
    pub(super) fn push_link(&mut self, operator: Operator, right: Node) {
        let number = |value: i64, span| Node { kind: NodeKind::Number(value.into()), span };
        let span = right.span;
        let (factor, division, divisor) = match (&self.kind, operator, &right.kind) {
            (_, Operator::Multiply, &NodeKind::Decimal(above, below)) => (number(above, span), Operator::Divide, below),
            (_, Operator::Divide | Operator::FloorDivide, &NodeKind::Decimal(above, below)) => {
                (number(below, span), operator, above)
            }
            (&NodeKind::Decimal(above, below), Operator::Multiply, _) => {
                *self = number(above, self.span);
                (right, Operator::Divide, below)
            }
            _ => return self.push_whole_link(operator, right),
        };
        self.push_whole_link(Operator::Multiply, factor);
        if divisor != 1 {
            self.push_whole_link(division, number(divisor, span));
        }
    }

    fn push_whole_link(&mut self, operator: Operator, right: Node) {
        let span = self.span.to(right.span);
        if let NodeKind::Chain(_, links) = &mut self.kind {
            links.push((operator, right));
        } else {
            let first = Node { kind: std::mem::replace(&mut self.kind, NodeKind::Changed), span: self.span };
            self.kind = NodeKind::Chain(Box::new(first), vec![(operator, right)]);
        }
        self.span = span;
    }
}
