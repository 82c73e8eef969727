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

const ACTION_KEYWORDS: [words::Keyword; 6] =
    [words::REPLACE, words::APPEND, words::PREPEND, words::SPLIT, words::OCTAL, words::PASS];
const MAX_OCTAL_DIGITS: usize = 1000;
const MAX_ALTERNATIVES: usize = 100;

impl Parser<'_> {
    pub(super) fn moves(&mut self) -> Parsed<Vec<Vec<Move>>> {
        (self.in_list, self.in_move) = (true, true);
        if let Some(tokens) = self.signed_numbers_with_commas() {
            self.tokens = tokens;
        }
        self.separated(Self::alternatives)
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

    /// A move, and those after its `else`s.
    fn alternatives(&mut self) -> Parsed<Vec<Move>> {
        let mut moves = vec![self.one_move(None)?];
        loop {
            self.skip_comma_before(words::ELSE);
            let (last, keyword) = (&moves[moves.len() - 1], self.peek().span);
            if last.clauses.conditions.is_empty() || !self.eat_word(words::ELSE) {
                break;
            }
            if moves.len() == MAX_ALTERNATIVES {
                return Err(Problem::at(keyword, msg!("too-many-alternatives", limit = MAX_ALTERNATIVES)));
            }
            let next = self.one_move(Some(last))?;
            if last.once.or(next.once).is_some() {
                return Err(Problem::at(keyword, msg!("once-with-else")).help(msg!("once-with-else-help")));
            }
            moves.push(next);
        }
        if !matches!(self.peek().kind, Kind::Comma | Kind::End) {
            return Err(self.expected(msg!("a-comma-between-moves")));
        }
        Ok(moves)
    }

    /// `before_else` is the move that this one is the alternative to.
    fn one_move(&mut self, before_else: Option<&Move>) -> Parsed<Move> {
        let first = self.peek().span;
        let action = match before_else.map(|before| &before.actions[..]) {
            Some([only]) => self.action_after_else(only)?,
            _ => self.action()?,
        };
        let (mut actions, mut clauses, mut once) = (vec![action], Clauses::default(), None);
        let mut points = None;
        loop {
            if self.eat_word(words::WITH) {
                actions.push(self.action()?);
            } else if points.is_none() && self.eat_word(words::SCORING) {
                points = Some(self.expression(Level::Arithmetic)?);
            } else if once.is_none() && self.eat_word(words::ONCE) {
                once = Some(if self.eat_word(words::EACH) { Once::ForEachPlayer } else { Once::InAGame });
            } else if !self.clause(&mut clauses)? {
                break;
            }
        }
        Ok(Move { actions, clauses, points, once, uses: std::mem::take(&mut self.names_used), span: self.since(first) })
    }

    /// As in Python, a bare value after `-> x if c else` or `a += x if c else` takes the place of `x`.
    fn action_after_else(&mut self, before: &Action) -> Parsed<Action> {
        let first = self.peek();
        let begin = self.tokens.partition_point(|token| token.span.start < before.span.start);
        let sign = self.tokens[begin + before.target.map_or(0, |_| self.target_length(begin))];
        if before.target.is_some() && matches!(first.kind, PLUS | MINUS) {
            let (value, setter) =
                (self.expression(Level::Arithmetic)?.span, self.quote(Span { start: before.span.start, ..sign.span }));
            let help = msg!(
                "ambiguous-else-help",
                setter = setter,
                name = self.quote(self.tokens[begin].span),
                value = self.quote(value)
            );
            return Err(Problem::at(value, msg!("ambiguous-else")).help(help));
        }
        let is_name = first.kind == Kind::Name
            && !self.sees_target()
            && first.after_times_letter(self.text).is_none_or(|digits| digits.start == digits.end)
            && !ACTION_KEYWORDS.iter().any(|keyword| self.sees(keyword));
        if sign.assigns() && (is_name || matches!(first.kind, Kind::Number | Kind::Word | Kind::Root | Kind::Open(_))) {
            return self.assignment(before.target, before.indices.clone(), sign.kind, first.span);
        }
        self.action()
    }

    /// How many tokens the name at this place takes with its indices.
    fn target_length(&self, at: usize) -> usize {
        let mut depth = 0;
        let is_inside = |token: &&Token| {
            depth += usize::from(token.kind == Kind::Open(Bracket::Square));
            let is_inside = depth > 0 && token.kind != Kind::End;
            depth -= usize::from(is_inside && token.kind == Kind::Close(Bracket::Square));
            is_inside
        };
        1 + self.tokens[at + 1..].iter().take_while(is_inside).count()
    }

    /// Whether `a =` or `p[i] +=` comes next.
    fn sees_target(&self) -> bool {
        self.peek().kind == Kind::Name && self.ahead(self.target_length(self.at)).assigns()
    }

    /// What follows `->`, `a =` or `a +=`. The action begins at `first`.
    fn assignment(&mut self, target: Option<Span>, indices: Vec<Node>, sign: Kind, first: Span) -> Parsed<Action> {
        let (mut value, mut range) = (self.expression(Level::Range)?, None);
        if matches!(value.kind, NodeKind::Range(_)) {
            range = Some(choose_from(&mut value));
        }
        let kind = match sign {
            Kind::Update(operator) => {
                let mut changed = changed_before(first);
                update(&mut changed, operator, value);
                ActionKind::Change(changed)
            }
            _ => ActionKind::Assign(value),
        };
        Ok(Action { target, indices, kind, range, span: self.since(first) })
    }

    fn action(&mut self) -> Parsed<Action> {
        let (first, mut range) = (self.peek(), None);
        let mut changed = changed_before(first.span);
        let target = self.sees_target().then(|| self.advance().span);
        let kind = if target.is_some() || first.kind == Kind::Arrow {
            let (indices, sign) = (self.indices()?, self.advance().kind);
            return self.assignment(target, indices, sign, first.span);
        } else if self.eat_word(words::REPLACE) {
            self.replacement()?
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
            let mut value = self.change(changed)?;
            if self.peek().kind == Kind::Dots {
                range = Some(self.range_of_changes(first, &mut value)?);
            }
            ActionKind::Change(value)
        };
        Ok(Action { target, indices: Vec::new(), kind, range, span: self.since(first.span) })
    }

    /// What follows `replace`.
    fn replacement(&mut self) -> Parsed<ActionKind> {
        let old = self.expression(Level::Arithmetic)?;
        if !self.eat_word(words::BY) {
            return Err(self.expected_symbol(words::BY));
        }
        let (new, mut directions) = (self.expression(Level::Arithmetic)?, Vec::new());
        while let Some((more, _)) = words::DIRECTIONS.iter().find(|(_, keyword)| self.eat_word(keyword)) {
            directions.extend(more.iter().filter(|&it| !directions.contains(it)).collect::<Vec<_>>());
            // `horizontally or diagonally`.
            let _ = self.eat_word(words::OR) || self.eat_word(words::AND);
        }
        let goes_on = [words::WITH, words::SCORING, words::ONCE].iter().any(|keyword| self.sees(keyword));
        if self.peek().kind == Kind::Name && !self.peek().is_reserved(self.text) && !goes_on {
            return Err(self.expected(msg!("a-direction")).help(msg!("directions-help")));
        }
        Ok(ActionKind::Replace(Box::new([old, new]), directions))
    }

    /// Goes on from the `+1` of `+1..4`, and gives the range.
    fn range_of_changes(&mut self, sign: Token, change: &mut Node) -> Parsed<Node> {
        let dots = self.peek().span;
        let refusal = || Problem::at(dots, msg!("range-of-moves")).help(msg!("range-of-moves-help"));
        let NodeKind::Chain(_, links) = &mut change.kind else { return Err(refusal()) };
        let [(_, operand)] = &mut links[..] else { return Err(refusal()) };
        match self.ahead(1).kind {
            // `-1..-3` is `-1..3`.
            Kind::Operator(_) if self.ahead(1).kind == sign.kind => {
                self.advance();
            }
            Kind::Operator(_) => return Err(refusal()),
            _ => {}
        }
        *operand = self.range(Some(choose_from(operand)))?;
        change.span = self.since(change.span);
        Ok(choose_from(operand))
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
        let value = self.continued(changed, Level::Arithmetic)?;
        if let NodeKind::Chain(_, links) = &value.kind
            && links[1..].iter().any(|(operator, _)| first.kind == MINUS || first.kind == PLUS && operator.is_bitwise())
        {
            let (sign, rest) = (self.quote(first.span), self.quote(self.since(second.span)));
            return Err(Problem::at(value.span, msg!("ambiguous-change", sign = &sign, rest = &rest)).help(msg!(
                "ambiguous-change-help",
                sign = sign,
                rest = rest
            )));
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
            (Kind::Number, Kind::Operator(_)) if second.gap == Gap::None || self.ahead(2).gap != Gap::None => {
                msg!("value-as-move-help")
            }
            (Kind::Number, _) => msg!("unsigned-move-help", number = written),
            (Kind::Name, Kind::Operator(_)) if !matches!(self.ahead(3).kind, Kind::Comma | Kind::Name | Kind::End) => {
                msg!("value-as-move-help")
            }
            (Kind::Name, Kind::Operator(_)) => {
                let (sign, operand) = (self.quote(second.span), self.quote(self.ahead(2).span));
                msg!("named-move-help", name = written, sign = sign, operand = operand)
            }
            (Kind::Unknown, _) if problem.help.is_some() => return problem,
            _ => match words::nearest(&written, ACTION_KEYWORDS.into_iter().flatten().copied()) {
                Some((word, true)) => msg!("did-you-mean", word = word),
                _ => msg!("move-help"),
            },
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
        // A hexadecimal code, such as `0.3F`.
        while is_number && self.peek().gap == Gap::None && matches!(self.peek().kind, Kind::Name | Kind::FullStop) {
            self.advance();
        }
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

fn changed_before(action: Span) -> Node {
    Node { kind: NodeKind::Changed, span: Span { end: action.start, ..action } }
}

/// Takes a node out, and leaves the player's choice in its place.
fn choose_from(range: &mut Node) -> Node {
    Node { kind: std::mem::replace(&mut range.kind, NodeKind::Chosen), span: range.span }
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
