//! Whole statements.

use super::expression::Level;
use super::{Parsed, Parser, Players};
use crate::error::{Problem, Span};
use crate::game::{EndingResult, Outcome, Side};
use crate::lang::data;
use crate::lang::layout::{Layout, Statement};
use crate::lang::lexer::{self, Bracket, EQUALS, Kind, Token};
use crate::lang::model::Bans;
use crate::lang::syntax::{File, Let, MovesLine, Node, NodeKind, Question};
use crate::lang::words::{self, Head};
use crate::msg;

const MAX_ARGUMENTS: usize = 100;

pub(in crate::lang) fn file(layout: Layout, text: &str) -> Parsed<File> {
    use Head::{Endless, Heaps, Numbers, Output, Position, Stuck, Tests};
    for heads in [&[Head::Players][..], &[Heaps, Position], &[Numbers], &[Stuck], &[Endless], &[Tests], &[Output]] {
        if let Some(second) = layout.statements.iter().filter(|statement| heads.contains(&statement.head)).nth(1) {
            return Err(Problem::at(second.keyword, msg!("repeated-statement")));
        }
    }
    let players = match layout.statements.iter().find(|statement| statement.head == Head::Players) {
        Some(statement) => Players::of(&statement.body, statement.keyword, text)?,
        None => Players::by_default(),
    };
    let names = players.names.map(|names| names.map(str::to_owned));
    let mut file =
        File { title: layout.title, players: names, replaced_names: layout.replaced_names, ..File::default() };
    let is_ending = |head| matches!(head, Head::Win | Head::Lose | Head::Draw | Head::Stuck | Head::Endless);
    let ending =
        layout.statements.iter().find(|statement| is_ending(statement.head)).map(|statement| statement.keyword);
    let endless =
        layout.statements.iter().find(|statement| statement.head == Endless).map(|statement| statement.keyword);
    for statement in layout.statements {
        file.add(statement, &players, text)?;
    }
    for setting in layout.settings {
        let mut parser = Parser::new(text, &players, setting.body, setting.colon);
        let definition = parser.definition()?;
        parser.finish()?;
        file.set(definition, text)?;
    }
    for (name, span) in layout.data {
        let index = file.constant_named(&name, None, text)?;
        let body = data::constant(text, span, &file.lets[index].body)?;
        (file.lets[index].body, file.lets[index].uses) = (body, Vec::new());
    }
    if file.moves.is_empty() {
        return Err(Problem::new(msg!("no-moves")).help(msg!("no-moves-help")));
    }
    if file.moves.iter().flat_map(|line| line.moves.iter().flatten()).any(|written| written.points.is_some()) {
        if let Some(keyword) = ending {
            return Err(Problem::at(keyword, msg!("ending-with-scores")).help(msg!("ending-with-scores-help")));
        }
        // A start without moves has no points. Any later end is decided by the move that leads to it.
        file.stuck = Some(EndingResult::ForMover(Outcome::Draw));
    }
    let mut results = file.endings.iter().map(|(_, result)| *result).chain(file.stuck);
    match endless
        .filter(|_| file.endless_winner.is_some() && results.any(|it| it == EndingResult::ForMover(Outcome::Draw)))
    {
        Some(keyword) => Err(Problem::at(keyword, msg!("endless-with-draws"))),
        None => Ok(file),
    }
}

impl File {
    fn add(&mut self, statement: Statement, players: &Players, text: &str) -> Parsed<()> {
        let mut header = Parser::new(text, players, statement.header, statement.keyword);
        let mut body = Parser::new(text, players, statement.body, statement.colon);
        match statement.head {
            Head::Players => body.skip_rest(),
            Head::Let => self.lets.push(body.definition()?),
            Head::Heaps | Head::Position => {
                (self.heaps, self.names_parts) = (Some(body.heap_names()?), statement.head == Head::Position);
            }
            Head::Input => self.input.extend(body.separated(Parser::field)?),
            Head::Tests => self.tests = body.test_count()?,
            Head::Output => self.output = Some(body.output()?),
            Head::Memory => self.memory.extend(body.separated(Parser::memory_variable)?),
            Head::Numbers => self.numbers = Some((body.expression(Level::Range)?, body.condition_after(words::IF)?)),
            Head::Allowed => self.allowed.push(body.condition()?),
            Head::Start => self.starts.push(body.start()?),
            Head::Moves => {
                let (player, condition) = (header.header_player()?, header.condition_after(words::IF)?);
                header.finish()?;
                self.moves.push(MovesLine { player, condition, moves: body.moves()? });
            }
            Head::Win | Head::Lose => {
                let outcome = if statement.head == Head::Win { Outcome::Win } else { Outcome::Loss };
                let result = ending_result(outcome, header.header_player()?);
                self.endings.push((body.condition()?, result));
            }
            Head::Draw => self.endings.push((body.condition()?, EndingResult::ForMover(Outcome::Draw))),
            Head::Stuck => self.stuck = Some(body.stuck()?),
            Head::Endless => match body.stuck()? {
                EndingResult::WonBy(winner) => self.endless_winner = Some(winner),
                EndingResult::ForMover(Outcome::Draw) => {}
                EndingResult::ForMover(_) => return Err(Problem::at(statement.keyword, msg!("endless-needs-player"))),
            },
            Head::Forbid => body.bans(&mut self.bans)?,
            Head::Ask => {
                let first = header.peek().span;
                header.skip_rest();
                let question = body.question(header.since(first))?;
                let is_in_file = statement.keyword.start < statement.keyword.end;
                let uses = if is_in_file { std::mem::take(&mut body.names_used) } else { Vec::new() };
                self.questions.push(Question { uses, ..question });
            }
        }
        if header.peek().kind != Kind::End {
            return Err(header.expected_symbol(":"));
        }
        body.finish()
    }

    /// Carries out `--set`.
    fn set(&mut self, setting: Let, text: &str) -> Parsed<()> {
        let name = if setting.arguments.is_empty() { setting.name } else { setting.name.to(setting.arguments[0]) };
        let index = self.constant_named(name.text(text), Some(setting.name), text)?;
        self.lets[index] = Let { name: self.lets[index].name, ..setting };
        Ok(())
    }

    /// The `let` that a setting replaces. A field of the input becomes one.
    fn constant_named(&mut self, name: &str, span: Option<Span>, text: &str) -> Parsed<usize> {
        if let Some(place) = self.input.iter().position(|field| field.name.text(text) == name) {
            let name = self.input.remove(place).name;
            self.lets.push(Let {
                name,
                arguments: Vec::new(),
                body: Node { kind: NodeKind::Number(0), span: name },
                uses: Vec::new(),
            });
        }
        let constants = || self.lets.iter().enumerate().filter(|(_, each)| each.arguments.is_empty());
        let named = |same: fn(&str, &str) -> bool| {
            let found: Vec<_> = constants().filter(|(_, each)| same(each.name.text(text), name)).collect();
            (found.len() == 1).then(|| found[0].0)
        };
        named(|a, b| a == b).or_else(|| named(words::alike)).ok_or_else(|| {
            let name = span.map_or(name, |span| span.text(text));
            let names: Vec<_> = constants().take(10).map(|(_, each)| each.name.excerpt(text)).collect();
            let help = match names[..] {
                [] => msg!("no-constants-help", name = name),
                _ => msg!("constants-help", names = names.join(", ")),
            };
            Problem { span, ..Problem::new(msg!("unknown-constant", name = name)).help(help) }
        })
    }
}

impl Parser<'_> {
    pub(super) fn skip_rest(&mut self) {
        self.at = self.tokens.len() - 1;
    }

    fn header_player(&mut self) -> Parsed<Option<Side>> {
        let text = self.text;
        let is_over = |rest: &[Token]| rest[0].kind == Kind::End || lexer::spelled(rest, text, words::IF).is_some();
        if is_over(&self.tokens) {
            return Ok(None);
        }
        self.player_before(is_over).map(Some).ok_or_else(|| self.unknown_player())
    }

    fn condition(&mut self) -> Parsed<Node> {
        let condition = self.expression(Level::Conditional)?;
        self.skip_comma_before(words::FOR);
        match self.peek() {
            Token { kind: Kind::Comma, span, .. } if self.advice().is_none() => {
                Err(Problem::at(span, msg!("comma-in-condition")))
            }
            _ => Ok(condition),
        }
    }

    pub(super) fn condition_after(&mut self, keyword: words::Keyword) -> Parsed<Option<Node>> {
        self.skip_comma_before(keyword);
        self.eat_word(keyword).then(|| self.condition()).transpose()
    }

    fn definition(&mut self) -> Parsed<Let> {
        let (name, mut arguments) = (self.name()?, Vec::new());
        if self.eat(Kind::Open(Bracket::Round)) && !self.eat(Kind::Close(Bracket::Round)) {
            arguments = self.separated(Self::name)?;
            self.expect(Kind::Close(Bracket::Round), ")")?;
        }
        if let Some(&extra) = arguments.get(MAX_ARGUMENTS) {
            return Err(Problem::at(extra, msg!("too-many-variables", limit = MAX_ARGUMENTS)));
        }
        self.expect(EQUALS, "=")?;
        let body = self.expression(Level::Conditional)?;
        if self.peek().kind == Kind::Comma && self.advice().is_none() {
            return Err(Problem::at(self.peek().span, msg!("comma-in-let")).help(msg!("set-help")));
        }
        Ok(Let { name, arguments, body, uses: std::mem::take(&mut self.names_used) })
    }

    fn heap_names(&mut self) -> Parsed<Vec<Span>> {
        let (is_bracketed, mut names) = (self.eat(Kind::Open(Bracket::Round)), Vec::new());
        while names.is_empty() || self.eat(Kind::Comma) || self.peek().kind == Kind::Name {
            names.push(self.name().map_err(|problem| problem.help(msg!("heaps-help")))?);
        }
        if is_bracketed {
            self.expect(Kind::Close(Bracket::Round), ")")?;
        }
        Ok(names)
    }

    fn memory_variable(&mut self) -> Parsed<(Span, Node)> {
        let name = self.name()?;
        self.expect(EQUALS, "=").map_err(|problem| problem.help(msg!("memory-help", name = self.quote(name))))?;
        Ok((name, self.expression(Level::Conditional)?))
    }

    fn stuck(&mut self) -> Parsed<EndingResult> {
        let (text, choices) = (
            self.text,
            [
                (words::STUCK_LOSES, Outcome::Loss),
                (words::STUCK_WINS, Outcome::Win),
                (words::STUCK_DRAWS, Outcome::Draw),
            ],
        );
        let is_decisive =
            |rest: &[Token]| choices[..2].iter().any(|(word, _)| lexer::spelled(rest, text, word).is_some());
        let player = self.player_before(is_decisive);
        if player.is_none() && is_decisive(&self.tokens[self.at..][1.min(self.tokens.len() - 1)..]) {
            return Err(self.unknown_player());
        }
        let chosen = choices.into_iter().find(|(keyword, _)| self.eat_word(keyword));
        let (_, outcome) = chosen.ok_or_else(|| self.expected(msg!("a-stuck-outcome")))?;
        Ok(ending_result(outcome, player))
    }

    fn bans(&mut self, bans: &mut Bans) -> Parsed<()> {
        loop {
            match () {
                _ if self.eat_word(words::REVISIT) => bans.revisit = true,
                _ if self.eat_word(words::OPPONENTS_LAST_MOVE) => bans.opponents_last_move = true,
                _ if self.eat_word(words::OWN_LAST_MOVE) => bans.own_last_move = true,
                _ => return Err(self.expected(msg!("a-ban"))),
            }
            if !self.eat(Kind::Comma) && !self.eat_word(words::AND) {
                return Ok(());
            }
        }
    }
}

/// A win or a loss, for the named player or else for the mover.
fn ending_result(outcome: Outcome, player: Option<Side>) -> EndingResult {
    match player {
        Some(side) => EndingResult::WonBy(if outcome == Outcome::Win { side } else { side.opponent() }),
        None => EndingResult::ForMover(outcome),
    }
}

/// `(3, 4, 5)` as a whole list is `3, 4, 5`.
pub(super) fn unbracketed(mut items: Vec<Node>) -> Vec<Node> {
    match &mut items[..] {
        [Node { kind: NodeKind::Tuple(inner), .. }] if !inner.is_empty() => std::mem::take(inner),
        _ => items,
    }
}
