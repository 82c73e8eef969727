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
    /// `|`, the loosest operator on numbers.
    Arithmetic,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

impl Parser<'_> {
    pub(super) fn expression(&mut self, level: Level) -> Parsed<Node> {
        self.descend()?;
        let node = match self.prefixed() {
            Ok(first) => self.continued(first, level),
            error => error,
        };
        self.depth -= 1;
        node
    }

    #[inline]
    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(self.too_deep()) } else { Ok(()) }
    }

    #[cold]
    fn too_deep(&self) -> Problem {
        Problem::at(self.peek().span, msg!("too-deep", limit = MAX_DEPTH))
    }

    fn prefixed(&mut self) -> Parsed<Node> {
        let first = self.peek();
        let kind = match first.kind {
            _ if self.sees_loses() => return Err(self.loses()),
            _ if self.sees_wins() => return self.wins(),
            Kind::Dots => return self.range(None),
            Kind::Root => {
                self.advance();
                NodeKind::Root(Box::new(self.expression(Level::Power)?))
            }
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
            Operator::BitOr => (operator, Level::Arithmetic),
            Operator::BitAnd => (operator, Level::BitAnd),
            Operator::ShiftLeft | Operator::ShiftRight => (operator, Level::Shift),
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
            Operator::BitOr => Level::BitAnd,
            Operator::BitAnd => Level::Shift,
            Operator::ShiftLeft | Operator::ShiftRight => Level::Sum,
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
        let help = match left.start == left.end {
            true => msg!("ambiguous-caret-move-help"),
            false => msg!("ambiguous-caret-help", a = self.quote(left)),
        };
        Problem::at(caret, msg!("ambiguous-caret")).help(help.with("b", self.quote(right)))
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
        let is_enclosed = self.open_brackets > 0 || matches!(self.ahead(2).kind, Kind::Comparison(_));
        let help = match () {
            _ if self.in_move && is_enclosed => msg!("ambiguous-sign-one-help"),
            // As one move, `-2 - 3` would be refused in its turn.
            _ if left.is_subtraction_move() => msg!("ambiguous-sign-two-help"),
            _ => msg!("ambiguous-sign-help"),
        };
        let help = help.with("a", a).with("sign", &sign_text).with("b", b);
        Err(Problem::at(sign.span.to(next.span), msg!("ambiguous-sign", sign = sign_text)).help(help))
    }

    pub(super) fn range(&mut self, from: Option<Node>) -> Parsed<Node> {
        let dots = self.advance().span;
        let first = from.as_ref().map_or(dots, |from| from.span);
        let begins_operand = |distance| {
            let token = self.ahead(distance);
            matches!(token.kind, Kind::Name | Kind::Number | Kind::Root | Kind::Open(Bracket::Round | Bracket::Square))
                && !token.is_reserved(self.text)
        };
        // `step` may also be the name of the upper end.
        let is_step = self.sees(words::STEP) && begins_operand(1);
        let has_end = !is_step && (begins_operand(0) || matches!(self.peek().kind, PLUS | MINUS));
        let to = if has_end { Some(self.expression(Level::Arithmetic)?) } else { None };
        let step = if self.eat_word(words::STEP) { Some(self.expression(Level::Arithmetic)?) } else { None };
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
        if let [(_, middle), _, ..] = &links[..] {
            self.check_not_logical(middle)?;
        }
        Ok(if links.is_empty() { left } else { self.node(first, NodeKind::Compare(Box::new(left), links)) })
    }

    /// Refuses `a > 1 & b < 5`, which Python reads as `a > (1 & b) < 5`.
    #[inline(never)]
    fn check_not_logical(&self, middle: &Node) -> Parsed<()> {
        let NodeKind::Chain(_, links) = &middle.kind else { return Ok(()) };
        let (operator, last) = &links[links.len() - 1];
        let word = match operator {
            _ if last.span.end < middle.span.end => return Ok(()),
            Operator::BitAnd => words::AND,
            Operator::BitOr => words::OR,
            _ => return Ok(()),
        };
        let help = msg!("bits-between-comparisons-help", word = word, text = self.quote(middle.span));
        Err(Problem::at(middle.span, msg!("bits-between-comparisons", sign = operator.sign().unwrap_or_default()))
            .help(help))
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
            return Err(self.expected_symbol(words::ELSE));
        }
        let otherwise = self.expression(Level::Conditional)?;
        Ok(self.node(first, NodeKind::If(Box::new([condition, then, otherwise]))))
    }

    /// Reads one `for` or `if`, if there is one.
    pub(super) fn clause(&mut self, clauses: &mut Clauses) -> Parsed<bool> {
        let (keyword, in_list) = (self.peek().span, std::mem::take(&mut self.in_list));
        if self.eat_word(words::FOR) {
            self.check_loop_count(clauses.loops.len(), keyword)?;
            self.add_loop(&mut clauses.loops)?;
        } else if self.eat_word(words::IF) {
            clauses.conditions.push(self.expression(Level::Or)?);
        }
        self.in_list = in_list;
        Ok(self.peek().span != keyword)
    }

    /// Refuses a loop after `count` others.
    pub(super) fn check_loop_count(&self, count: usize, span: Span) -> Parsed<()> {
        if count < MAX_LOOPS { Ok(()) } else { Err(Problem::at(span, msg!("too-many-loops", limit = MAX_LOOPS))) }
    }

    #[inline(never)]
    fn add_loop(&mut self, loops: &mut Vec<Loop>) -> Parsed<()> {
        let mut inner = Vec::new();
        let mut variables = self.loop_variables(&mut inner)?;
        if variables.len() == 1 && !inner.is_empty() {
            variables = inner.remove(0).variables;
        }
        if !self.eat_word(words::IN) {
            return Err(self.expected_symbol(words::IN).help(msg!("for-help")));
        }
        loops.push(Loop { variables, set: self.expression(Level::Range)? });
        loops.append(&mut inner);
        self.check_loop_count(loops.len() - 1, self.previous().span)
    }

    /// Variables in brackets are one variable, whose name is all their text, and a loop in `inner` that takes it apart.
    fn loop_variables(&mut self, inner: &mut Vec<Loop>) -> Parsed<Vec<Span>> {
        self.separated(|parser| {
            let (first, place) = (parser.peek().span, inner.len());
            if !parser.eat(Kind::Open(Bracket::Round)) {
                return parser.name();
            }
            parser.descend()?;
            let variables = parser.loop_variables(inner)?;
            parser.depth -= 1;
            parser.expect(Kind::Close(Bracket::Round), ")")?;
            let span = parser.since(first);
            let set = Node { kind: NodeKind::List(vec![Node { kind: NodeKind::Name(span), span }]), span };
            inner.insert(place, Loop { variables, set });
            Ok(span)
        })
    }
}

impl Node {
    pub(super) fn is_subtraction_move(&self) -> bool {
        matches!(&self.kind, NodeKind::Chain(first, links) if matches!(first.kind, NodeKind::Changed) && links[0].0 == Operator::Subtract)
    }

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
