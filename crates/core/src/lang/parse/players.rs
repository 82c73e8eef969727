//! The players' names, which may be any text.

use super::{Parsed, Parser};
use crate::error::{Problem, Span};
use crate::game::Side;
use crate::lang::lexer::{self, Kind, Token};
use crate::lang::words::{self, DEFAULT_PLAYERS};
use crate::msg;

const MAX_WORDS: usize = 20;

pub(super) struct Players<'a> {
    /// `None` for the default players.
    pub names: Option<[&'a str; 2]>,
    /// The words of each way to name a player.
    spellings: Vec<(Side, Vec<&'a str>)>,
}

impl<'a> Players<'a> {
    pub fn by_default() -> Self {
        let sides = Side::BOTH.into_iter().zip(DEFAULT_PLAYERS);
        let spellings = sides.flat_map(|(side, names)| names.iter().map(move |&name| (side, vec![name])));
        Self { names: None, spellings: spellings.collect() }
    }

    /// A player's name. A default one is in the alphabet of `like`.
    pub fn name_like(&self, side: Side, like: &str) -> &'a str {
        self.names.map_or(DEFAULT_PLAYERS[side as usize][usize::from(!like.is_ascii())], |names| names[side as usize])
    }

    pub fn of(body: &[Token], keyword: Span, text: &'a str) -> Parsed<Self> {
        let mut listed: Vec<_> = body.split(|token| token.kind == Kind::Comma).filter(|it| !it.is_empty()).collect();
        match listed[..] {
            [both @ [_, _]] => listed = both.chunks(1).collect(),
            [both @ [_, _, _]] if lexer::spelled(&both[1..], text, words::AND).is_some() => {
                listed = vec![&both[..1], &both[2..]];
            }
            _ => {}
        }
        let Some(listed) = <[_; 2]>::try_from(listed).ok().filter(|all| all.iter().all(|it| it.len() <= MAX_WORDS))
        else {
            return Err(Problem::at(keyword, msg!("two-players")));
        };
        let spans = listed.map(|name| name[0].span.to(name[name.len() - 1].span));
        let names = spans.map(|span| span.text(text));
        if let Some(&span) = spans.iter().find(|span| words::spells(span.text(text), words::NOT_PLAYERS)) {
            return Err(Problem::at(span, msg!("reserved-player", name = span.text(text))));
        }
        if names[0] == names[1] {
            return Err(Problem::at(spans[1], msg!("same-players")));
        }
        let mut spellings = Vec::new();
        for (side, tokens) in Side::BOTH.into_iter().zip(listed) {
            spellings.push((side, tokens.iter().map(|token| token.span.text(text)).collect()));
            let translations = DEFAULT_PLAYERS.into_iter().find(|each| words::spells(names[side as usize], each));
            let is_taken = |name: &str| names.contains(&name);
            spellings.extend(translations.into_iter().flatten().filter(|it| !is_taken(it)).map(|&it| (side, vec![it])));
        }
        Ok(Self { names: Some(names), spellings })
    }
}

impl Parser<'_> {
    /// Reads a player's name if the tokens after it pass the test.
    pub(super) fn player_before(&mut self, follows: impl Fn(&[Token]) -> bool) -> Option<Side> {
        let (tokens, text) = (&self.tokens[self.at..], self.text);
        let matching = |same: fn(&str, &str) -> bool| {
            let mut found = self.players.spellings.iter().filter(|(_, name)| {
                name.len() < tokens.len()
                    && follows(&tokens[name.len()..])
                    && name.iter().zip(tokens).all(|(word, token)| same(word, token.span.text(text)))
            });
            let (side, name) = found.next()?;
            found.all(|(other, _)| other == side).then_some((*side, name.len()))
        };
        let (side, length) = matching(|a, b| a == b).or_else(|| matching(words::alike))?;
        self.at += length;
        Some(side)
    }

    #[cold]
    pub(super) fn unknown_player(&self) -> Problem {
        let Token { span, .. } = self.peek();
        let [first, second] = Side::BOTH.map(|side| self.players.name_like(side, span.text(self.text)));
        Problem::at(span, msg!("unknown-player", name = self.quote(span))).help(msg!(
            "unknown-player-help",
            first = first,
            second = second
        ))
    }
}
