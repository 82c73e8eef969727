//! From statements to syntax. Keywords count only where the grammar expects one, so nearly any word can be a name.

mod collections;
mod expression;
mod judge;
mod moves;
mod operand;
mod players;
mod questions;
mod starts;
mod statements;

use players::Players;
pub(super) use statements::file;

use super::expr::Operator;
use super::lexer::{self, Gap, Kind, Token};
use super::words::{self, Keyword};
use crate::error::{Problem, Span};
use crate::message::{Argument, Message};
use crate::msg;

type Parsed<T> = Result<T, Problem>;

/// Reads the header or the body of one statement.
struct Parser<'a> {
    text: &'a str,
    players: &'a Players<'a>,
    /// The last is `End`.
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    open_brackets: usize,
    /// In a list, `1 000` is not one number.
    in_list: bool,
    /// In a move, `+1 +2` is not a sum.
    in_move: bool,
    names_used: Vec<Span>,
}

impl<'a> Parser<'a> {
    /// `before` is where to point if there are no tokens.
    fn new(text: &'a str, players: &'a Players<'a>, mut tokens: Vec<Token>, before: Span) -> Self {
        while tokens.pop_if(|last| last.kind == Kind::Comma).is_some() {}
        let span = tokens.last().map_or(before, |last| last.span).after();
        tokens.push(Token { kind: Kind::End, gap: Gap::Line, span });
        let names_used = Vec::new();
        Self { text, players, tokens, at: 0, depth: 0, open_brackets: 0, in_list: false, in_move: false, names_used }
    }

    fn peek(&self) -> Token {
        self.tokens[self.at]
    }

    fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Token {
        self.tokens[self.at.saturating_sub(1)]
    }

    fn advance(&mut self) -> Token {
        let token = self.peek();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    /// From `first` to the last token that was read.
    fn since(&self, first: Span) -> Span {
        first.to(self.previous().span)
    }

    fn quote(&self, span: Span) -> String {
        span.excerpt(self.text)
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek().kind == kind;
        self.at += usize::from(found);
        found
    }

    fn sees(&self, keyword: Keyword) -> bool {
        lexer::spelled(&self.tokens[self.at..], self.text, keyword).is_some()
    }

    fn eat_word(&mut self, keyword: Keyword) -> bool {
        let length = lexer::spelled(&self.tokens[self.at..], self.text, keyword);
        self.at += length.unwrap_or(0);
        length.is_some()
    }

    /// Skips the comma that people put before `for` or `where`.
    fn skip_comma_before(&mut self, keyword: Keyword) {
        if self.peek().kind == Kind::Comma && lexer::spelled(&self.tokens[self.at + 1..], self.text, keyword).is_some()
        {
            self.at += 1;
        }
    }

    fn name(&mut self) -> Parsed<Span> {
        match self.peek() {
            token if token.is_reserved(self.text) => {
                Err(Problem::at(token.span, msg!("reserved-word", word = self.quote(token.span))))
            }
            Token { kind: Kind::Name, .. } => Ok(self.advance().span),
            _ => Err(self.expected(msg!("a-name"))),
        }
    }

    fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Kind::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn expect(&mut self, kind: Kind, written: &str) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected_symbol(written)) }
    }

    fn finish(&self) -> Parsed<()> {
        let token = self.peek();
        if token.kind == Kind::End {
            return Ok(());
        }
        let problem = Problem::at(token.span, msg!("unexpected", found = self.quote(token.span)));
        Err(Problem { help: self.advice(), ..problem })
    }

    fn expected_symbol(&self, written: impl Into<Argument>) -> Problem {
        self.expected(msg!("a-symbol", symbol = written))
    }

    #[cold]
    fn expected(&self, what: Message) -> Problem {
        let Token { span, .. } = self.peek();
        let message = match span.start == span.end {
            true => msg!("expected-at-end", what = what),
            false => msg!("expected", what = what, found = self.quote(span)),
        };
        Problem { help: self.advice(), ..Problem::at(span, message) }
    }

    /// What the user probably meant by a token that cannot stand here.
    fn advice(&self) -> Option<Message> {
        let (previous, token) = (self.previous(), self.peek());
        let found = token.span.text(self.text);
        match (previous.kind, token.kind) {
            (Kind::Number, Kind::Name | Kind::Root | Kind::Open(_)) if token.gap == Gap::None => {
                Some(msg!("write-the-times", number = self.quote(previous.span)))
            }
            (Kind::Number, Kind::Comma) if lexer::is_digit_group(self.ahead(1).span.text(self.text)) => {
                Some(msg!("digit-group-help"))
            }
            (_, Kind::Unknown) if found == "&&" => Some(msg!("did-you-mean", word = words::AND)),
            (_, Kind::Unknown) if found == "||" => Some(msg!("did-you-mean", word = words::OR)),
            (_, Kind::Unknown) if found == "!" => Some(msg!("did-you-mean", word = words::NOT)),
            (_, Kind::Operator(Operator::BitOr)) => Some(msg!("bars-help")),
            (_, Kind::Unknown) if found == "±" => Some(msg!("plus-minus-help")),
            (_, Kind::Unknown) if lexer::opens_word(found) => Some(msg!("unclosed-word-help")),
            (_, Kind::FullStop) if self.ahead(1).kind == Kind::Name => Some(msg!("no-methods-help")),
            (_, Kind::Colon) => Some(msg!("colon-help")),
            _ if self.sees(words::ELSE) => Some(if self.in_move { msg!("else-move-help") } else { msg!("else-help") }),
            _ if self.sees(words::WHERE) && self.in_move => Some(msg!("did-you-mean", word = words::IF)),
            _ if self.in_move && self.sees(words::AND) => Some(msg!("and-in-move-help")),
            (_, Kind::Name) if token.gap == Gap::Line && self.at > 0 => Some(msg!("continued-line-help")),
            (_, Kind::Name) => {
                use words::{AFTER_A_SLIP, ELSE, FOR, ONCE, STEP, WHERE, WINS, WITH, WITHIN};
                let keywords = [AFTER_A_SLIP, ELSE, FOR, ONCE, STEP, WHERE, WINS, WITH, WITHIN];
                let spellings = keywords.iter().flat_map(|keyword| keyword.iter().copied());
                // A word as short as `in` is near to too many others.
                let spellings = spellings.filter(|spelling| spelling.chars().take_while(|&it| it != ' ').count() > 2);
                let first_word = |spelling: &'static str| spelling.split(' ').next().unwrap_or(spelling);
                let (word, _) = words::nearest(found, spellings.clone().map(first_word)).filter(|found| found.1)?;
                let word = spellings.into_iter().find(|&spelling| first_word(spelling) == word && spelling != found)?;
                Some(msg!("did-you-mean", word = word))
            }
            _ => None,
        }
    }
}
