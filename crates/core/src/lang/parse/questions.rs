//! Questions, and the term `Petya wins`.

use super::expression::Level;
use super::statements::unbracketed;
use super::{Parsed, Parser};
use crate::error::{Problem, Span};
use crate::game::Side;
use crate::lang::lexer::{self, Kind};
use crate::lang::syntax::{Deadline, Node, NodeKind, Question, QuestionKind};
use crate::lang::words::{self, Keyword};
use crate::msg;

impl Parser<'_> {
    pub(super) fn question(&mut self, label: Span) -> Parsed<Question> {
        let first = self.peek().span;
        let (kind, values) = match () {
            _ if self.eat_word(words::ALL) => (QuestionKind::All, self.asked_values()?),
            _ if self.eat_word(words::MIN) => (QuestionKind::Min(self.how_many()?), self.asked_values()?),
            _ if self.eat_word(words::MAX) => (QuestionKind::Max(self.how_many()?), self.asked_values()?),
            _ if self.eat_word(words::SUM) => (QuestionKind::Sum, vec![self.expression(Level::Arithmetic)?]),
            _ if self.eat_word(words::PRODUCT) => (QuestionKind::Product, vec![self.expression(Level::Arithmetic)?]),
            _ if self.eat_word(words::COUNT) => (QuestionKind::Count, Vec::new()),
            _ => return Err(self.expected(msg!("a-question")).help(msg!("question-help"))),
        };
        let mut groups = self.groups()?;
        let condition = self.condition_after(words::WHERE)?;
        if groups.is_empty() {
            groups = self.groups()?;
        }
        if condition.is_none() && self.peek().kind != Kind::End {
            let help = if values.is_empty() { msg!("count-help") } else { msg!("question-help") };
            return Err(self.expected_symbol(words::WHERE).help(help));
        }
        Ok(Question { label, kind, values, condition, groups, uses: Vec::new(), span: self.since(first) })
    }

    /// The values after `for each`, if that comes next.
    fn groups(&mut self) -> Parsed<Vec<Node>> {
        self.skip_comma_before(words::FOR);
        if !self.eat_word(words::FOR) {
            return Ok(Vec::new());
        }
        if self.eat_word(words::EACH) {
            let groups = self.asked_values()?;
            if !self.sees(words::IN) {
                return Ok(groups);
            }
        }
        Err(Problem::at(self.peek().span, msg!("for-in-question")).help(msg!("for-in-question-help")))
    }

    /// The K of `min K of`.
    fn how_many(&mut self) -> Parsed<Option<Node>> {
        let (at, first) = (self.at, self.expression(Level::Arithmetic)?);
        if self.eat_word(words::OF) {
            return Ok(Some(first));
        }
        self.at = at;
        Ok(None)
    }

    fn asked_values(&mut self) -> Parsed<Vec<Node>> {
        let values = self.separated(|parser| {
            let value = parser.expression(Level::Arithmetic)?;
            parser.skip_comma_before(words::WHERE);
            parser.skip_comma_before(words::FOR);
            Ok(value)
        });
        Ok(unbracketed(values?))
    }

    /// Reads a player's name if this word follows it.
    fn player_who(&mut self, verb: Keyword) -> Option<Side> {
        let text = self.text;
        self.player_before(|tokens| lexer::spelled(tokens, text, verb).is_some())
    }

    fn sees_player_who(&mut self, verb: Keyword) -> bool {
        let at = self.at;
        let found = self.ahead(1).kind != Kind::Comma && self.player_who(verb).is_some();
        self.at = at;
        found
    }

    /// Whether `PLAYER wins` comes next, with a player's name or some other.
    #[inline(never)]
    pub(super) fn sees_wins(&mut self) -> bool {
        self.sees_player_who(words::WINS)
            || self.peek().kind == Kind::Name
                && lexer::spelled(&self.tokens[self.at + 1..], self.text, words::WINS).is_some()
    }

    #[inline(never)]
    pub(super) fn sees_loses(&mut self) -> bool {
        !self.in_list && self.sees_player_who(words::LOSES)
    }

    /// `Vanya loses` is not accepted, since `in 2` after it could count the moves of either player.
    #[cold]
    pub(super) fn loses(&mut self) -> Problem {
        let first = self.peek().span;
        let winner = self.player_who(words::LOSES).map_or(Side::First, Side::opponent);
        self.eat_word(words::LOSES);
        let help = msg!("loses-help", winner = self.players.name_like(winner, first.text(self.text)));
        Problem::at(self.since(first), msg!("loses")).help(help)
    }

    pub(super) fn wins(&mut self) -> Parsed<Node> {
        let first = self.peek().span;
        let player = self.player_who(words::WINS).ok_or_else(|| self.unknown_player())?;
        self.eat_word(words::WINS);
        let exactly = !self.eat_word(words::WITHIN);
        if exactly && !self.eat_word(words::IN_EXACTLY) {
            if self.sees(words::AFTER_A_SLIP) {
                return Err(Problem::at(self.peek().span, msg!("slip-needs-moves")));
            }
            return Ok(self.node(first, NodeKind::Wins(player, None)));
        }
        let moves = Box::new(self.expression(Level::Sum)?);
        self.eat_word(words::MOVES_UNIT);
        let after_slip = self.eat_word(words::AFTER_A_SLIP);
        Ok(self.node(first, NodeKind::Wins(player, Some(Deadline { moves, exactly, after_slip }))))
    }
}
