//! Lines that look like a statement but are not read as one: `moves; -1`, `movs -1`, `start = 3`, two on one line.
//!
//! Such a line passes for a title, or for more of the statement above. If the rules then fail, it is the cause to
//! report. If they do not, it is a warning.

use super::lexer::{EQUALS, Gap, Kind, Token, spelled};
use super::text;
use super::words::{self, HEAD_SYNONYMS, HEADS, Head};
use crate::error::{Problem, Span};
use crate::msg;

/// How many tokens may stand between a second statement's keyword and its colon.
const MAX_HEADER: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Misreading {
    /// The statement that was meant.
    pub head: Head,
    pub problem: Problem,
    /// Where it can cause an error: from the end of the statement above to the end of the line. `None` for a title.
    pub reach: Option<Span>,
}

impl Misreading {
    /// `colon` is the one that ends the line's header, and `before` the last token of the statement above.
    pub fn of_line(line: &[Token], colon: Option<usize>, before: Option<Span>, text: &str) -> Option<Self> {
        let whole = line[0].span.to(line[line.len() - 1].span);
        let is_let = words::find(line[0].span.text(text), &HEADS) == Some(Head::Let);
        let body = colon.filter(|&colon| !is_let || colon == 1).map_or(1, |colon| colon + 1);
        if let Some((head, keyword)) = second_statement(&line[body..], text) {
            let help = msg!("two-statements-help", word = keyword.text(text));
            return Some(Self {
                head,
                problem: Problem::at(keyword, msg!("two-statements")).help(help),
                reach: Some(whole),
            });
        }
        let (head, problem) = statement_without_colon(line, text)
            .or_else(|| misere(line, text))
            .filter(|_| colon.is_none() && !is_let)?;
        Some(Self { head, problem, reach: before.map(|before| before.after().to(whole)) })
    }

    /// Whether this is the likely cause of a problem that was found later.
    pub fn explains(&self, problem: &Problem) -> bool {
        match (problem.message.key(), self.reach, problem.span) {
            ("no-moves", ..) => self.head == Head::Moves,
            ("no-start", ..) => self.head == Head::Start,
            (_, Some(reach), Some(span)) => span.start <= reach.end && reach.start <= span.end,
            ("unknown-name" | "cannot-be-set", None, _) => {
                matches!(self.head, Head::Start | Head::Heaps | Head::Memory)
            }
            ("unknown-player", None, _) => self.head == Head::Players,
            _ => false,
        }
    }
}

/// A keyword with its colon, outside brackets.
fn second_statement(body: &[Token], text: &str) -> Option<(Head, Span)> {
    let mut depth = 0_usize;
    body.iter().enumerate().find_map(|(index, token)| {
        match token.kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if token.kind != Kind::Colon || depth > 0 {
            return None;
        }
        let header = body[..index].iter().rev().take(MAX_HEADER + 1).take_while(|token| token.kind != Kind::Comma);
        header.into_iter().find_map(|token| Some((words::find(token.span.text(text), &HEADS)?, token.span)))
    })
}

/// `misere` or `the last stone loses`, which say in words what only a statement can set.
fn misere(line: &[Token], text: &str) -> Option<(Head, Problem)> {
    let find = |keyword| line.iter().find(|token| words::spells(token.span.text(text), keyword));
    let word = find(words::MISERE)
        .or_else(|| find(words::LAST).and(find(words::LOSES)).filter(|_| find(words::WINS).is_none()))?;
    Some((Head::Stuck, Problem::at(word.span, msg!("misere")).help(msg!("misere-help"))))
}

fn statement_without_colon(line: &[Token], text: &str) -> Option<(Head, Problem)> {
    let [first @ Token { kind: Kind::Name, .. }, second, ..] = *line else { return None };
    let typed = first.span.text(text);
    let exact = words::find(typed, &HEADS);
    let head = exact.or_else(|| misspelt_head(typed).filter(|_| typed.chars().count() > 3))?;
    let is_dash =
        matches!(second.span.text(text), "-" | "–" | "—") && line.get(2).is_some_and(|it| it.gap != Gap::None);
    let is_separator = is_dash || matches!(second.kind, EQUALS | Kind::Comma | Kind::FullStop | Kind::Arrow);
    let rest = &line[1 + usize::from(is_separator)..];
    let is_sure = exact.is_some() && (second.kind == EQUALS || second.span.text(text) == ";") && !rest.is_empty();
    if !is_sure && !reads_as_statement(head, rest, text) && !resembles_statement(head, rest, text) {
        return None;
    }
    let span = if is_separator { first.span.to(second.span) } else { first.span };
    Some((head, missing_colon(span, if exact.is_some() { typed } else { head.spelled_like(typed) })))
}

/// Whether the words after a keyword are surely a rule, which must not pass for a title.
pub(super) fn reads_as_statement(head: Head, rest: &[Token], text: &str) -> bool {
    let has = |test: fn(Kind) -> bool| rest.iter().any(|token| test(token.kind));
    let is = |keywords: &[words::Keyword]| keywords.iter().any(|each| spelled(rest, text, each) == Some(rest.len()));
    match head {
        Head::Win | Head::Lose | Head::Draw | Head::Allowed | Head::Memory => {
            has(|kind| matches!(kind, Kind::Comparison(_)))
        }
        Head::Numbers => has(|kind| kind == Kind::Dots) && rest.iter().filter(|it| it.kind == Kind::Name).count() < 2,
        Head::Start => !rest.is_empty() && rest.iter().all(|it| matches!(it.kind, Kind::Number | Kind::Comma)),
        Head::Moves => {
            rest.windows(2).any(|two| matches!((two[0].kind, two[1].kind), (Kind::Operator(_), Kind::Number)))
        }
        Head::Stuck => is(&[words::STUCK_WINS, words::STUCK_DRAWS, words::STUCK_LOSES]),
        Head::Forbid => is(&[words::REVISIT, words::OPPONENTS_LAST_MOVE, words::OWN_LAST_MOVE]),
        _ => false,
    }
}

/// The same for words that are only likely to be a rule.
fn resembles_statement(head: Head, rest: &[Token], text: &str) -> bool {
    let has = |keywords: &[words::Keyword]| {
        (0..rest.len()).any(|at| keywords.iter().any(|each| spelled(&rest[at..], text, each).is_some()))
    };
    let has_range = rest.iter().any(|token| matches!(token.kind, Kind::Dots | Kind::Comparison(_)));
    let is_list_of_names = rest.len() > 2
        && rest.chunks(2).all(|two| two[0].kind == Kind::Name && two.get(1).is_none_or(|it| it.kind == Kind::Comma));
    match head {
        Head::Start | Head::Numbers => has_range,
        Head::Moves => has_range || rest.first().is_some_and(|it| matches!(it.kind, Kind::Operator(_) | Kind::Arrow)),
        Head::Heaps | Head::Players => is_list_of_names,
        Head::Stuck => rest.len() <= 3 && has(&[words::STUCK_WINS, words::STUCK_DRAWS, words::STUCK_LOSES]),
        Head::Forbid => has(&[words::REVISIT, words::OPPONENTS_LAST_MOVE, words::OWN_LAST_MOVE]),
        Head::Ask => has(&[words::WHERE]) && has(&[words::WINS]),
        _ => false,
    }
}

fn misspelt_head(typed: &str) -> Option<Head> {
    let (word, is_close) = words::nearest(typed, words::spellings(&HEADS))?;
    words::find(word, &HEADS).filter(|_| is_close)
}

/// `value` is the token after the colon.
pub(super) fn unknown_keyword(typed: &str, span: Span, value: Option<&Token>) -> Problem {
    let meant = match words::find(typed, &HEAD_SYNONYMS).or_else(|| misspelt_head(typed)) {
        Some(Head::Heaps) if value.is_some_and(|value| value.kind == Kind::Number) => Some(Head::Start),
        meant => meant,
    };
    let help = match meant {
        Some(head) => msg!("unknown-keyword-help", word = head.spelled_like(typed)),
        None => msg!("keywords-help", words = HEADS.map(|(head, _)| head.spelled_like(typed)).join(", ")),
    };
    Problem::at(span, msg!("unknown-keyword", word = text::excerpt(typed))).help(help)
}

pub(super) fn missing_colon(span: Span, word: &str) -> Problem {
    Problem::at(span, msg!("missing-colon", word = word)).help(msg!("missing-colon-help", word = word))
}
