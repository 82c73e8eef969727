//! Moves and their actions.

use super::expression::Level;
use super::{Parsed, Parser};
use crate::error::{Problem, Span};
use crate::lang::expr::Operator;
use crate::lang::lexer::{Bracket, Gap, Kind, MINUS, PLUS, Token};
use crate::lang::model::Once;
use crate::lang::syntax::{Action, ActionKind, Clauses, Move, Node, NodeKind};
use crate::lang::words;
use crate::msg;

const MAX_OCTAL_DIGITS: usize = 1000;

impl Parser<'_> {
    pub(super) fn moves(&mut self) -> Parsed<Vec<Move>> {
        (self.in_list, self.in_move) = (true, true);
        if let Some(tokens) = self.signed_numbers_with_commas() {
            self.tokens = tokens;
        }
        self.separated(Self::one_move)
    }

    /// `+1 *2` as `+1, *2`, if the statement holds nothing but signed numbers with spaces between them.
    fn signed_numbers_with_commas(&self) -> Option<Vec<Token>> {
        let (mut rest, mut tokens) = (&self.tokens[..], Vec::new());
        loop {
            let (first, second) = (rest[0], *rest.get(1)?);
            let digits = first.after_times_letter(self.text).map(|digits| digits.start < digits.end);
            let is_sign = matches!(first.kind, Kind::Operator(_) | Kind::Colon) || digits == Some(false);
            let length = match () {
                _ if digits == Some(true) => 1,
                _ if is_sign && second.kind == Kind::Number && second.gap == Gap::None => 2,
                _ => return None,
            };
            tokens.extend(&rest[..length]);
            rest = &rest[length..];
            match rest {
                [end] => return Some([tokens, vec![*end]].concat()),
                [Token { kind: Kind::Comma, .. }, Token { gap: Gap::Line, .. }, ..] => rest = &rest[1..],
                [Token { gap: Gap::Space, .. }, ..] => {}
                _ => return None,
            }
            tokens.push(Token { kind: Kind::Comma, gap: Gap::None, span: tokens.last()?.span.after() });
        }
    }

    fn one_move(&mut self) -> Parsed<Move> {
        let first = self.peek().span;
        let (mut actions, mut clauses, mut once) = (vec![self.action()?], Clauses::default(), None);
        loop {
            if self.eat_word(words::WITH) {
                actions.push(self.action()?);
            } else if once.is_none() && self.eat_word(words::ONCE) {
                once = Some(if self.eat_word(words::EACH) { Once::ForEachPlayer } else { Once::InAGame });
            } else if !self.clause(&mut clauses)? {
                break;
            }
        }
        if !matches!(self.peek().kind, Kind::Comma | Kind::End) {
            return Err(self.expected(msg!("a-comma-between-moves")));
        }
        Ok(Move { actions, clauses, once, span: self.since(first) })
    }

    fn action(&mut self) -> Parsed<Action> {
        let first = self.peek();
        let mut changed = Node { kind: NodeKind::Changed, span: Span { end: first.span.start, ..first.span } };
        let target = (first.kind == Kind::Name && self.ahead(1).assigns()).then(|| self.advance().span);
        let kind = if let (Some(_), Kind::Update(operator)) = (target, self.peek().kind) {
            self.advance();
            update(&mut changed, operator, self.expression(Level::Sum)?);
            ActionKind::Change(changed)
        } else if target.is_some() || first.kind == Kind::Arrow {
            self.advance();
            ActionKind::Assign(self.expression(Level::Sum)?)
        } else if self.eat_word(words::PREPEND) {
            changed.push_link(Operator::Prepend, self.expression(Level::Sum)?);
            ActionKind::Change(changed)
        } else if self.eat_word(words::APPEND) {
            let digits = self.expression(Level::Sum)?;
            let written = digits.span.text(self.text);
            let count = if written.bytes().all(|byte| byte.is_ascii_digit()) { written.len() } else { 0 };
            let count = count.try_into().map_err(|_| Problem::at(digits.span, msg!("overflow")))?;
            changed.push_link(Operator::Append(count), digits);
            ActionKind::Change(changed)
        } else if self.eat_word(words::SPLIT) {
            ActionKind::Split(self.split_parts()?)
        } else if self.eat_word(words::OCTAL) {
            ActionKind::Octal(self.octal_code()?)
        } else if self.eat_word(words::PASS) {
            ActionKind::Pass
        } else {
            ActionKind::Change(self.change(changed)?)
        };
        Ok(Action { target, kind, span: self.since(first.span) })
    }

    /// An expression with `heap` left out in front.
    fn change(&mut self, mut changed: Node) -> Parsed<Node> {
        let (first, second) = (self.peek(), self.ahead(1));
        match (first.kind, first.after_times_letter(self.text)) {
            (PLUS, _) if second.kind == MINUS && second.gap == Gap::None => {
                return Err(self.not_a_move().help(msg!("plus-minus-help")));
            }
            (Kind::Operator(_) | Kind::Caret, _) => {}
            (Kind::Colon, _) => self.tokens[self.at].kind = Kind::Operator(Operator::Divide),
            (_, Some(digits)) if digits.start < digits.end => {
                self.tokens[self.at] = Token { kind: Kind::Number, gap: Gap::None, span: digits };
                changed.push_link(Operator::Multiply, self.expression(Level::Sign)?);
            }
            (_, Some(_)) if matches!(second.kind, Kind::Number | Kind::Name | Kind::Open(Bracket::Round)) => {
                self.tokens[self.at].kind = Kind::Operator(Operator::Multiply);
            }
            _ => return Err(self.not_a_move()),
        }
        let value = self.continued(changed, Level::Sum)?;
        if first.kind == MINUS && matches!(&value.kind, NodeKind::Chain(_, links) if links.len() > 1) {
            let rest = self.quote(self.since(second.span));
            return Err(Problem::at(value.span, msg!("ambiguous-minus", rest = &rest))
                .help(msg!("ambiguous-minus-help", rest = rest)));
        }
        Ok(value)
    }

    #[cold]
    fn not_a_move(&self) -> Problem {
        let (first, second) = (self.peek(), self.ahead(1));
        let problem = self.expected(msg!("a-move"));
        let written = self.quote(first.span);
        let help = match (first.kind, second.kind) {
            (Kind::Number, _) if self.at > 0 && first.gap == Gap::None => msg!("decimal-comma-help", number = written),
            (Kind::Number, _) => msg!("unsigned-move-help", number = written),
            (Kind::Name, Kind::Operator(_)) => {
                let (sign, operand) = (self.quote(second.span), self.quote(self.ahead(2).span));
                msg!("named-move-help", name = written, sign = sign, operand = operand)
            }
            (Kind::Unknown, _) if problem.help.is_some() => return problem,
            _ => {
                let keywords = [words::APPEND, words::PREPEND, words::SPLIT, words::OCTAL, words::PASS];
                match words::nearest(&written, keywords.into_iter().flatten().copied()) {
                    Some((word, true)) => msg!("did-you-mean", word = word),
                    _ => msg!("move-help"),
                }
            }
        };
        problem.help(help)
    }

    fn split_parts(&mut self) -> Parsed<Vec<Node>> {
        let keyword = self.previous().span;
        let parts = if self.peek().kind == Kind::Open(Bracket::Round) { self.arguments()? } else { Vec::new() };
        if parts.is_empty() {
            return Err(Problem::at(keyword, msg!("split-needs-parts")));
        }
        Ok(parts)
    }

    fn octal_code(&mut self) -> Parsed<Vec<u8>> {
        let first = self.peek().span;
        self.eat(Kind::FullStop);
        let is_number = self.eat(Kind::Number);
        let span = if is_number { self.since(first) } else { first };
        let code = span.text(self.text);
        let (before, after) = code.split_once('.').unwrap_or((code, ""));
        let is_octal = matches!(before, "" | "0" | "4") && after.bytes().all(|digit| matches!(digit, b'0'..=b'7'));
        if !is_number || !is_octal || after.len() > MAX_OCTAL_DIGITS {
            return Err(Problem::at(span, msg!("bad-octal", limit = MAX_OCTAL_DIGITS)));
        }
        Ok([if before == "4" { 4 } else { 0 }].into_iter().chain(after.bytes().map(|digit| digit - b'0')).collect())
    }
}

/// `a *= 3/2` is `*3/2`: only the result has to be whole.
fn update(changed: &mut Node, operator: Operator, value: Node) {
    match value.kind {
        NodeKind::Chain(first, mut links)
            if operator == Operator::Multiply && matches!(links[..], [(Operator::Divide, _)]) =>
        {
            changed.push_link(operator, *first);
            changed.push_link(Operator::Divide, links.remove(0).1);
        }
        _ => changed.push_link(operator, value),
    }
}
