//! Questions in the words of tasks 19 to 21.

use super::{Paragraph, Phrase, Writer, joined};
use crate::error::Span;
use crate::game::Side;
use crate::lang::expr::{Expr, ExprKind, Term};
use crate::lang::model::{Question, QuestionKind, StartLine};
use crate::message::Message;
use crate::msg;
use crate::report::words::tuple;
use crate::solve::Answer;

pub(super) fn counts_moves(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::Term(Term::WinsBy { .. } | Term::MovesToWin))
}

impl Writer<'_> {
    pub(super) fn question(
        &mut self,
        question: &Question,
        answer: &Answer,
        line: &StartLine,
    ) -> Phrase<Vec<Paragraph>> {
        if let Some(group) = question.groups.first() {
            return Err(group.span);
        }
        let rows = answer.values().unwrap_or_default().len();
        let (pick, count) = pick(question, rows)?;
        let of_one_variable = match (&line.loops[..], &question.values[..]) {
            ([each], []) => self.variable(each).ok(),
            ([each], [Expr { kind: ExprKind::Var(_), .. }]) => self.variable(each).ok(),
            _ => None,
        };
        let clauses = question.condition.as_ref().map(|it| self.conjuncts(it)).transpose()?.unwrap_or_default();
        let mut paragraphs = match (of_one_variable, clauses.is_empty()) {
            (Some(name), false) => {
                let find = msg!("task-find", pick = pick, count = count, name = name);
                vec![self.story_of_slip(question, &find).unwrap_or_else(|| self.such_that(find, clauses))]
            }
            (_, has_no_condition) => {
                let chosen = match has_no_condition {
                    true => sentence(msg!("task-consider-all")),
                    false => self.such_that(msg!("task-consider"), clauses),
                };
                let values = question.values.iter().map(|value| self.formula(value)).collect::<Phrase<Vec<_>>>()?;
                let find = msg!("task-find-among", pick = pick, count = count, name = tuple(&values));
                vec![chosen, sentence(msg!("task-sentence", what = self.with_legend(find)))]
            }
        };
        if question.values.len() > 1 {
            paragraphs.push(sentence(msg!("task-write-tuples")));
        } else if rows > 1 {
            paragraphs.push(sentence(msg!("task-write-in-order")));
        }
        Ok(paragraphs)
    }

    fn such_that(&mut self, lead: Message, mut clauses: Vec<Message>) -> Paragraph {
        if let Some(last) = clauses.pop() {
            clauses.push(self.with_legend(last));
        }
        match &clauses[..] {
            [only] => sentence(msg!("task-such-that", lead = lead, condition = only.clone())),
            _ => Paragraph { sentences: vec![msg!("task-such-that-all", lead = lead)], items: clauses },
        }
    }

    /// The exam tells its usual question about a slip as something that has happened.
    fn story_of_slip(&self, question: &Question, find: &Message) -> Option<Paragraph> {
        let ExprKind::Term(Term::WinsBy { player, moves, after_slip: true, exactly: true }) =
            &question.condition.as_ref()?.kind
        else {
            return None;
        };
        let first_after_slip = if *player == Side::First { 2 } else { 1 };
        let story = self.about(*player, msg!("task-slip-happened", moves = first_after_slip));
        let sentences =
            vec![story, msg!("task-such-that", lead = find.clone(), condition = msg!("task-it-can-happen"))];
        (moves.constant() == Some(first_after_slip)).then(|| Paragraph { sentences, items: Vec::new() })
    }

    /// The clauses that together say what a term does.
    pub(super) fn claim(&self, term: &Term, span: Span) -> Phrase<Vec<Message>> {
        let &Term::WinsBy { player, ref moves, exactly, after_slip } = term else {
            return match term {
                Term::Wins(player) => Ok(vec![self.about(*player, msg!("task-has-strategy"))]),
                Term::Draw => Ok(vec![msg!("task-nobody-has-strategy")]),
                _ => Err(span),
            };
        };
        // The first player has made a move before his opponent can slip.
        let least = if after_slip && player == Side::First { 2 } else { 1 };
        let moves = moves.constant().filter(|&moves| moves >= least).ok_or(moves.span)?;
        let about = |message: Message, moves: i128| self.about(player, message.with("moves", moves));
        let not_sooner = (exactly && moves > least).then(|| about(msg!("task-cannot-win-within"), moves - 1));
        Ok(match (after_slip, player, moves) {
            (true, ..) => {
                let wins = if moves == least { msg!("task-wins-at") } else { msg!("task-wins-within") };
                let claim = joined("task-but", [about(wins, moves)].into_iter().chain(not_sooner));
                let when =
                    if player == Side::First { msg!("task-after-slip-of-second") } else { msg!("task-after-slip") };
                vec![self.about(player, when.with("claim", claim))]
            }
            (_, Side::First, 1) => vec![about(msg!("task-wins-at"), 1)],
            (_, Side::Second, 1) => vec![about(msg!("task-wins-in-reply"), 1)],
            (_, Side::First, 2) if exactly => {
                vec![about(msg!("task-not-at-once"), 1), about(msg!("task-wins-anyway"), 2)]
            }
            _ => [about(msg!("task-wins-within"), moves)].into_iter().chain(not_sooner).collect(),
        })
    }

    /// The negation of a term, where it has words of its own.
    pub(super) fn denial(&self, term: &Term) -> Option<Message> {
        match *term {
            Term::Wins(player) => Some(self.about(player, msg!("task-has-no-strategy"))),
            Term::WinsBy { player, ref moves, exactly: false, after_slip: false } => {
                Some(self.about(player, msg!("task-cannot-win-within", moves = moves.constant()?)))
            }
            _ => None,
        }
    }
}

fn sentence(message: Message) -> Paragraph {
    Paragraph { sentences: vec![message], items: Vec::new() }
}

/// Which values a question wants, and how many of the least or greatest.
fn pick(question: &Question, rows: usize) -> Phrase<(&'static str, i128)> {
    let count =
        |count: &Option<Expr>| count.as_ref().map_or(Ok(1), |it| it.constant().filter(|&it| it > 0).ok_or(it.span));
    Ok(match &question.kind {
        QuestionKind::All if question.values.len() > 1 => ("tuples", 0),
        _ if question.values.len() > 1 => return Err(question.span),
        QuestionKind::All => (if rows == 1 { "only" } else { "all" }, 0),
        QuestionKind::Min(of) => (if count(of)? == 1 { "min" } else { "least" }, count(of)?),
        QuestionKind::Max(of) => (if count(of)? == 1 { "max" } else { "greatest" }, count(of)?),
        QuestionKind::Sum => ("sum", 0),
        QuestionKind::Product => ("product", 0),
        QuestionKind::Count => ("count", 0),
    })
}
