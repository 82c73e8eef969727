//! From lines to statements: the title, keywords, continued lines, and the statements that replace the file's own.

use super::lexer::{self, Bracket, EQUALS, Gap, Kind, Token, spelled};
use super::misreading::{Misreading, missing_colon, reads_as_statement, unknown_keyword};
use super::source::{Change, Document};
use super::text;
use super::words::{self, HEADS, Head};
use crate::error::{Problem, Span};

const MAX_MISREADINGS: usize = 100;

pub(super) struct Statement {
    pub head: Head,
    pub keyword: Span,
    /// What stands between the keyword and the colon.
    pub header: Vec<Token>,
    /// What follows the colon. A line break that counts as a comma is one here.
    pub body: Vec<Token>,
    /// The last token before the body.
    pub colon: Span,
    open_brackets: usize,
    has_where: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    pub title: Option<String>,
    pub statements: Vec<Statement>,
    /// Each is `NAME = VALUE`.
    pub settings: Vec<Statement>,
    /// The constants that are read from files, each with its file's text.
    pub data: Vec<(String, Span)>,
    /// The names in the file's `start` lines, if the caller has replaced those.
    pub replaced_names: Vec<Span>,
    pub misreadings: Vec<Misreading>,
}

impl Layout {
    pub fn of(document: &Document) -> Result<Self, Problem> {
        let (text, mut layout) = (&document.text[..], Self::default());
        for line in lines_of(text, document.file) {
            layout.add_line(line, text)?;
        }
        let mut replacements: Vec<(Head, Vec<Statement>)> = Vec::new();
        let mut claims = Vec::new();
        for (change, span) in &document.changes {
            if let Change::Data { name, .. } = change {
                layout.data.push((name.clone(), *span));
                continue;
            }
            if let Change::Claim = change {
                claims.push(Statement::of_flag(Head::Allowed, *span, text));
                continue;
            }
            let (Change::Replace(keyword) | Change::Drop(keyword)) = change else {
                layout.settings.push(Statement::of_flag(Head::Let, *span, text));
                continue;
            };
            let head = words::find(keyword, &HEADS).ok_or_else(|| unknown_keyword(keyword, *span, None))?;
            let added = matches!(change, Change::Replace(_)).then(|| Statement::of_flag(head, *span, text));
            match replacements.iter_mut().find(|(replaced, _)| *replaced == head) {
                Some((_, statements)) => statements.extend(added),
                None => replacements.push((head, added.into_iter().collect())),
            }
        }
        // The order of ending lines matters, so new lines take the place of the first that they replace.
        for (head, added) in replacements {
            let place = layout.statements.iter().take_while(|statement| statement.head != head).count();
            let starts = layout.statements.iter().filter(|statement| statement.head == head && head == Head::Start);
            let names = starts.flat_map(|statement| &statement.body).filter(|token| token.kind == Kind::Name);
            layout.replaced_names.extend(names.map(|token| token.span));
            layout.statements.retain(|statement| statement.head != head);
            layout.statements.splice(place..place, added);
        }
        layout.statements.extend(claims);
        Ok(layout)
    }

    /// Checkpoints store this text.
    pub fn text_of_play(&self, text: &str) -> String {
        let written = |tokens: &[Token]| -> String {
            let gap = |token: &Token| match token.gap {
                Gap::None => "",
                Gap::Space => " ",
                Gap::Line => "\n ",
            };
            tokens.iter().flat_map(|token| [gap(token), token.span.text(text)]).collect()
        };
        let statements = self.statements.iter().filter(|statement| statement.head != Head::Ask);
        let lines = statements.chain(&self.settings).map(|Statement { head, header, body, .. }| {
            format!("{} {}: {}\n", head.spelled_like("a"), written(header).trim(), written(body).trim())
        });
        lines.chain(self.data.iter().map(|(name, span)| format!("{name} = {}\n", span.text(text)))).collect()
    }

    fn add_line(&mut self, mut line: Vec<Token>, text: &str) -> Result<(), Problem> {
        split_label_from_keyword(&mut line, text);
        let (first, above) = (line[0], self.statements.last_mut());
        let is_assignment = line.get(1).is_some_and(|second| second.assigns()) && header_colon(&line, text).is_none();
        let head = words::find(first.span.text(text), &HEADS).filter(|_| !is_assignment);
        let colon = match above.as_ref() {
            Some(above) if above.head == Head::Moves && head.is_none() => header_colon(&line, text),
            _ if head == Some(Head::Ask) => line.iter().position(|token| token.kind == Kind::Colon),
            _ => first_colon(&line),
        };
        if self.misreadings.len() < MAX_MISREADINGS {
            let before = above.as_ref().map(|above| above.body.last().map_or(above.colon, |last| last.span));
            self.misreadings.extend(Misreading::of_line(&line, colon, before, text));
        }
        let statement = match (head, colon, above) {
            (Some(Head::Let), _, above) if above.is_some() || colon.is_some() || is_definition(&line) => {
                Statement::new(Head::Let, line, usize::from(colon == Some(1)), text)
            }
            (Some(head), Some(colon), _) => Statement::new(head, line, colon, text),
            (None, Some(colon), _) => {
                return Err(unknown_keyword(first.span.text(text), first.span, line.get(colon + 1)));
            }
            (Some(_), None, Some(above)) if !above.is_unfinished(text) && !reads_as_operand(&line, text) => {
                return Err(missing_colon(first.span, first.span.text(text)));
            }
            (Some(head), None, None) if reads_as_statement(head, &line[1..], text) => {
                return Err(missing_colon(first.span, first.span.text(text)));
            }
            (_, None, Some(above)) => {
                above.continue_with(line, text);
                return Ok(());
            }
            (_, None, None) => {
                let title = self.title.get_or_insert_default();
                title.push_str(if title.is_empty() { "" } else { " " });
                title.push_str(first.span.to(line[line.len() - 1].span).text(text));
                return Ok(());
            }
        };
        self.statements.push(statement);
        Ok(())
    }
}

fn lines_of(text: &str, part: Span) -> impl Iterator<Item = Vec<Token>> {
    text::lines(part.text(text))
        .map(move |(offset, line)| lexer::tokens(line, part.start as usize + offset))
        .filter(|line| !line.is_empty())
}

/// `ask19:` is `ask 19:`.
fn split_label_from_keyword(line: &mut Vec<Token>, text: &str) {
    let Token { span, .. } = line[0];
    let keyword = span.text(text).trim_end_matches(|each: char| each.is_ascii_digit());
    let middle = span.start + keyword.len() as u32;
    if middle < span.end
        && words::find(keyword, &HEADS) == Some(Head::Ask)
        && line.get(1).is_some_and(|second| second.kind == Kind::Colon)
    {
        line[0].span.end = middle;
        line.insert(1, Token { kind: Kind::Number, gap: Gap::None, span: Span { start: middle, ..span } });
    }
}

/// The first colon that is not part of a slice.
fn first_colon(line: &[Token]) -> Option<usize> {
    let mut depth = 0_usize;
    line.iter().position(|token| {
        match token.kind {
            Kind::Open(Bracket::Square) => depth += 1,
            Kind::Close(Bracket::Square) => depth = depth.saturating_sub(1),
            _ => {}
        }
        token.kind == Kind::Colon && depth == 0
    })
}

/// The colon that ends a header, where one could also be the move `:2`.
fn header_colon(line: &[Token], text: &str) -> Option<usize> {
    let colon = first_colon(line)?;
    let divides = line[0].kind != Kind::Name
        || line[0].after_times_letter(text).is_some_and(|digits| digits.start < digits.end)
        || line[colon - 1].kind == Kind::Comma;
    (!divides).then_some(colon)
}

fn is_definition(line: &[Token]) -> bool {
    matches!(line.get(2).map(|token| token.kind), Some(EQUALS | Kind::Open(Bracket::Round)))
        && line.iter().any(|token| token.kind == EQUALS)
}

/// Whether a line that begins with a keyword may use it as a name, as in `draw or Petya wins`.
fn reads_as_operand(line: &[Token], text: &str) -> bool {
    line.get(1).is_none_or(|second| second.kind == Kind::Comma || second.is_reserved(text))
}

impl Statement {
    fn empty(head: Head, keyword: Span) -> Self {
        let (header, body) = (Vec::new(), Vec::new());
        Self { head, keyword, header, body, colon: keyword, open_brackets: 0, has_where: false }
    }

    /// `colon` is the index of the last token before the body.
    fn new(head: Head, mut line: Vec<Token>, colon: usize, text: &str) -> Self {
        let mut statement = Self { colon: line[colon].span, ..Self::empty(head, line[0].span) };
        statement.header = line.drain(..=colon).take(colon).skip(1).collect();
        statement.continue_with(line, text);
        statement
    }

    /// The text of a flag has no keyword, and a colon only after a player, a condition or a label.
    fn of_flag(head: Head, span: Span, text: &str) -> Self {
        let mut statement = Self::empty(head, Span { end: span.start, ..span });
        for (index, mut line) in lines_of(text, span).enumerate() {
            let colon = match head {
                Head::Ask => first_colon(&line),
                Head::Moves | Head::Win | Head::Lose => header_colon(&line, text),
                _ => None,
            };
            if let (0, Some(colon)) = (index, colon) {
                statement.colon = line[colon].span;
                statement.header = line.drain(..=colon).take(colon).collect();
            }
            statement.continue_with(line, text);
        }
        statement
    }

    fn continue_with(&mut self, mut line: Vec<Token>, text: &str) {
        line.pop_if(|last| last.kind == Kind::FullStop);
        if let Some(last) = self.body.last().copied().filter(|_| !line.is_empty()) {
            if !joins_line_above(&line, text) {
                if self.is_list(text) && !self.is_unfinished(text) && last.kind != Kind::Comma {
                    self.body.push(Token { kind: Kind::Comma, gap: Gap::None, span: last.span.after() });
                }
            } else if last.kind == Kind::Comma && self.open_brackets == 0 {
                self.body.pop();
            }
        }
        for (index, token) in line.iter().enumerate() {
            match token.kind {
                Kind::Open(_) => self.open_brackets += 1,
                Kind::Close(_) => self.open_brackets = self.open_brackets.saturating_sub(1),
                _ => self.has_where |= self.head == Head::Ask && spelled(&line[index..], text, words::WHERE).is_some(),
            }
        }
        if self.body.is_empty() { self.body = line } else { self.body.append(&mut line) }
    }

    fn is_list(&self, text: &str) -> bool {
        match self.head {
            Head::Players | Head::Heaps | Head::Position | Head::Memory | Head::Start | Head::Moves => true,
            Head::Forbid | Head::Input => true,
            Head::Ask => !self.has_where && self.body.len() > 1 && !self.ends_in(words::OF, text),
            _ => false,
        }
    }

    fn ends_in(&self, keyword: words::Keyword, text: &str) -> bool {
        spelled(&self.body[self.body.len().saturating_sub(1)..], text, keyword).is_some()
    }

    /// Whether a bracket is open, or the last line ends in an operator.
    fn is_unfinished(&self, text: &str) -> bool {
        let ends_in_operator = match self.body[..] {
            [] => false,
            [.., before, _]
                if before.ends_operand(text)
                    && [words::IN, words::WITH, words::STEP, words::SCORING, words::BY]
                        .iter()
                        .any(|word| self.ends_in(word, text)) =>
            {
                true
            }
            [.., last] => last.kind != Kind::Comma && !last.ends_operand(text),
        };
        self.head != Head::Players && (self.open_brackets > 0 || ends_in_operator)
    }
}

fn joins_line_above(line: &[Token], text: &str) -> bool {
    use words::{AND, ELSE, FOR, IF, ONCE, OR, SCORING, WHERE, WITH};
    let begins_with = |keyword| spelled(line, text, keyword).is_some();
    // `с`, the Russian `with`, may also name a heap.
    let is_with = (begins_with(WITH) || begins_with(SCORING))
        && line.get(1).is_some_and(|second| {
            !second.assigns()
                && second.kind != Kind::Comma
                && (second.kind, second.gap) != (Kind::Open(Bracket::Square), Gap::None)
        });
    is_with || [FOR, IF, ELSE, ONCE, AND, OR, WHERE].into_iter().any(begins_with)
}
