//! Operands: numbers, names, calls, brackets and lists.

use super::expression::Level;
use super::{Parsed, Parser};
use crate::error::{Problem, Span};
use crate::lang::lexer::{self, Bracket, Gap, Kind, is_digit_group};
use crate::lang::syntax::{Node, NodeKind};
use crate::lang::words;
use crate::msg;

const MAX_BRACKETS: usize = 200;

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Parsed<Node> {
        let first = self.peek();
        let kind = match first.kind {
            Kind::Number => self.number()?,
            Kind::Name if !first.is_reserved(self.text) => {
                self.advance();
                self.names_used.push(first.span);
                match self.peek().kind {
                    Kind::Open(Bracket::Round) => NodeKind::Call(first.span, self.arguments()?),
                    _ => NodeKind::Name(first.span),
                }
            }
            Kind::Word => NodeKind::Word(lexer::unquoted(self.advance().span, self.text)),
            Kind::Open(bracket) => {
                let (mut items, is_comprehension) = self.bracketed(bracket, bracket != Bracket::Round)?;
                match bracket {
                    _ if is_comprehension => items.remove(0).kind,
                    Bracket::Round if items.len() == 1 => items.remove(0).kind,
                    Bracket::Round => NodeKind::Tuple(items),
                    Bracket::Square => NodeKind::List(items),
                    Bracket::Curly => NodeKind::Members(items),
                }
            }
            _ => return Err(self.expected_operand()),
        };
        let node = self.node(first.span, kind);
        if self.sees_subscript(0) { self.subscripted(node) } else { Ok(node) }
    }

    #[cold]
    fn expected_operand(&self) -> Problem {
        self.expected(msg!("a-value"))
    }

    pub(super) fn arguments(&mut self) -> Parsed<Vec<Node>> {
        Ok(self.bracketed(Bracket::Round, true)?.0)
    }

    /// The items, and whether they are one comprehension.
    fn bracketed(&mut self, bracket: Bracket, is_list: bool) -> Parsed<(Vec<Node>, bool)> {
        let open = self.advance().span;
        self.open_brackets += 1;
        let (mut items, mut is_comprehension) = (Vec::new(), false);
        if self.open_brackets <= MAX_BRACKETS && self.peek().kind != Kind::Close(bracket) {
            let in_list = self.in_list;
            self.in_list |= is_list;
            items = self.items(Level::Conditional)?;
            self.in_list = in_list;
            is_comprehension = is_list && self.sees(words::FOR);
            if is_comprehension {
                items = vec![self.comprehension(bracket, items)?];
            }
        }
        if self.open_brackets > MAX_BRACKETS || !self.eat(Kind::Close(bracket)) {
            return Err(self.unclosed(bracket, open));
        }
        self.open_brackets -= 1;
        Ok((items, is_comprehension))
    }

    #[cold]
    pub(super) fn unclosed(&self, bracket: Bracket, open: Span) -> Problem {
        if self.open_brackets > MAX_BRACKETS {
            return Problem::at(open, msg!("too-many-brackets", limit = MAX_BRACKETS));
        }
        if self.peek().kind == Kind::End {
            return Problem::at(open, msg!("unclosed-bracket"));
        }
        let problem = self.expected_symbol([")", "]", "}"][bracket as usize]);
        if self.sees(words::FOR) { problem.help(msg!("for-in-brackets-help")) } else { problem }
    }

    /// Values with commas between them, or plain ones with spaces.
    pub(super) fn items(&mut self, level: Level) -> Parsed<Vec<Node>> {
        let (mut items, mut has_commas, mut first_space) = (Vec::new(), false, None);
        loop {
            items.push(self.expression(level)?);
            let (last, next) = (&items[items.len() - 1], self.peek());
            if self.eat(Kind::Comma) {
                if matches!(self.peek().kind, Kind::Close(_)) || self.sees(words::FOR) {
                    break;
                }
                has_commas |= self.peek().gap != Gap::Line;
            } else if !self.follows_after_space(last) {
                break;
            } else if next.gap == Gap::Space {
                first_space.get_or_insert(last.span.to(next.span));
            }
        }
        match first_space {
            Some(span) if has_commas => Err(self.mixed_separators(span)),
            _ => Ok(items),
        }
    }

    #[cold]
    fn mixed_separators(&self, span: Span) -> Problem {
        Problem::at(span, msg!("mixed-separators")).help(msg!("mixed-separators-help"))
    }

    fn follows_after_space(&self, last: &Node) -> bool {
        let next = self.peek();
        let is_plain = matches!(last.kind, NodeKind::Number(_) | NodeKind::Name(_));
        match next.kind {
            _ if !self.in_list || next.gap == Gap::None => false,
            Kind::Open(_) => matches!(last.kind, NodeKind::Tuple(_)),
            Kind::Number => is_plain,
            // A name must be the whole item, so that a misspelt `for` is reported as one.
            Kind::Name => {
                let mut rest = (0..).map(|distance| self.ahead(distance)).take(64);
                let after = rest.find(|it| !matches!(it.kind, Kind::Name | Kind::Number) || it.is_reserved(self.text));
                is_plain
                    && !next.is_reserved(self.text)
                    && after.is_none_or(|it| matches!(it.kind, Kind::Name | Kind::Comma | Kind::Close(_) | Kind::End))
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn number(&mut self) -> Parsed<NodeKind> {
        let first = self.advance().span;
        let written = first.text(self.text);
        let may_be_grouped = written.len() <= 3 && written.bytes().all(|byte| byte.is_ascii_digit());
        let group_at = |parser: &Self, distance| {
            Some(parser.ahead(distance).span.text(parser.text))
                .filter(|it| is_digit_group(it))
                .map(|it| it.starts_with('0'))
        };
        if self.in_list {
            let is_tight_comma = self.peek().kind == Kind::Comma && self.ahead(1).gap == Gap::None;
            let distance = usize::from(is_tight_comma);
            if self.ahead(distance).gap != Gap::Line && group_at(self, distance) == Some(true) {
                let span = first.to(self.ahead(distance).span);
                return Err(
                    Problem::at(span, msg!("digit-group", text = self.quote(span))).help(msg!("digit-group-help"))
                );
            }
        }
        while may_be_grouped && !self.in_list && self.peek().gap == Gap::Space && group_at(self, 0).is_some() {
            self.advance();
        }
        let span = self.since(first);
        let value = lexer::number_value(span.text(self.text)).and_then(|(above, below)| match below {
            1 => Some(NodeKind::Number(above)),
            _ => Some(decimal(above.try_into().ok()?, below.try_into().ok()?)),
        });
        value.ok_or_else(|| Problem::at(span, msg!("overflow")))
    }
}

/// `below` is a power of ten.
fn decimal(mut above: i64, mut below: i64) -> NodeKind {
    for prime in [2, 5] {
        while above % prime == 0 && below % prime == 0 {
            (above, below) = (above / prime, below / prime);
        }
    }
    NodeKind::Decimal(above, below)
}
