//! The rules in plain sentences, so that a misreading shows before it costs anything.

use serde_json::{Value, json};

use super::{Phrasing, Style, phrases};
use crate::error::Error;
use crate::game::{EndingResult, Outcome, Side, State};
use crate::lang::Rules;
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Compiler;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::Expr;
use crate::lang::model::{Question, QuestionKind, StartHeaps, StartLine};
use crate::lang::types::Type;
use crate::limits::Limits;
use crate::message::{Language, Message};
use crate::msg;
use crate::report::words::{join, printable};
use crate::strategy::moves::{self, Listing};
use crate::strategy::{Opening, SolvedGame};

const MAX_LISTED_MOVES: usize = 40;
/// A longer start is not spelt out heap by heap.
const MAX_SPELT_HEAPS: usize = 40;

/// The rules as they were understood, and the legal moves from their first start. Nothing is solved.
pub struct Restatement {
    solved: SolvedGame,
    legal: Listing,
}

/// A sentence, and the items of the list that it opens.
type Paragraph = (String, Vec<String>);

impl Restatement {
    /// Fails where the first start, or a move from it, shows a fault in the rules.
    pub fn new(rules: &Rules, limits: &Limits) -> Result<Self, Error> {
        let restatement = SolvedGame::new(rules, &Opening::default(), limits).and_then(|solved| {
            let legal = || moves::list_commands(solved.game(), State(&solved.start), MAX_LISTED_MOVES);
            Ok(Self { legal: if solved.is_over { Listing::default() } else { legal()? }, solved })
        });
        restatement.map_err(|halt| halt.into_error(rules))
    }

    /// Each sentence, with the items of the list that it opens.
    pub fn paragraphs(&self, style: &Style) -> Vec<(String, Vec<String>)> {
        let (phrasing, model) = (Phrasing { rules: &self.solved.rules, style }, self.solved.rules.model());
        let mut all = Vec::from_iter(model.title.as_deref().map(|title| (printable(title), Vec::new())));
        let sentence = |message: Message| (phrasing.say(message), Vec::new());
        all.push(sentence(msg!(
            "say-players",
            first = phrasing.player(Side::First),
            second = phrasing.player(Side::Second)
        )));
        let constants = model.functions.iter().filter(|function| function.arguments.is_empty());
        let constants = join(constants.map(|it| format!("{} = {}", it.name, phrasing.formula(&it.body))), "; ");
        all.extend((!constants.is_empty()).then(|| sentence(msg!("say-constants", constants = constants))));
        if let Some(game) = self.solved.game().compiled() {
            all.extend(self.position(phrasing).into_iter().map(sentence));
            all.extend(self.moves(phrasing));
            all.extend(limits_and_endings(game, phrasing).into_iter().map(sentence));
        }
        all.extend(model.questions.iter().map(|each| sentence(question(each, phrasing))));
        all.push(self.first_moves(phrasing));
        all
    }

    /// The same as lines of text.
    pub fn render(&self, style: &Style) -> String {
        let lines =
            |(sentence, items): Paragraph| sentence + "\n" + &join(items.iter().map(|it| format!("  {it}\n")), "");
        let mut paragraphs: Vec<String> = self.paragraphs(style).into_iter().map(lines).collect();
        paragraphs.insert(paragraphs.len() - 1, "\n".to_owned());
        paragraphs.concat()
    }

    /// The first start and its legal moves, as one JSON object.
    pub fn to_json(&self) -> String {
        let phrasing = Phrasing { rules: &self.solved.rules, style: &Style::default() };
        let facts = json!({
            "players": Side::BOTH.map(|side| phrasing.json_player(side)),
            "start_count": self.solved.start_count,
            "position": phrasing.rules.shown(&self.solved.start_position().heaps),
            "over": self.solved.is_over,
            "moves": self.legal.moves.iter().map(|each| phrasing.json_move(each)).collect::<Value>(),
            "all_moves_listed": self.legal.is_whole || self.solved.is_over,
        });
        facts.to_string()
    }

    fn position(&self, phrasing: Phrasing) -> Vec<Message> {
        let model = phrasing.rules.model();
        let mut all = Vec::new();
        all.extend(
            (!model.heap_names.is_empty()).then(|| msg!("say-heap-names", names = join(&model.heap_names, ", "))),
        );
        all.extend(
            model
                .memory
                .iter()
                .map(|it| msg!("say-memory", name = &it.name, value = phrasing.formula(&it.first_value))),
        );
        all.extend(model.starts.iter().map(|line| start_line(line, phrasing)));
        all.extend(self.names_of_heaps());
        all.extend((self.solved.start_count > 1).then(|| msg!("say-start-count", count = self.solved.start_count)));
        all
    }

    /// What each `for` variable that gives a heap means in play.
    fn names_of_heaps(&self) -> Vec<Message> {
        let (rules, model) = (&self.solved.rules, self.solved.rules.model());
        let read = Compiler::new(rules, self.solved.game().budget()).parameters(&Parts::of_play(model));
        let meaning = |(slot, name): (usize, &String)| match model.start_with_heap(slot) {
            _ if model.heap_names.contains(name) => Some(msg!("say-present-size", name = name)),
            Some(_) if read.contains(&slot) => Some(msg!("say-starting-size", name = name)),
            _ => None,
        };
        model.slot_names.iter().enumerate().take(model.parameter_count).filter_map(meaning).collect()
    }

    fn moves(&self, phrasing: Phrasing) -> Vec<Paragraph> {
        let (game, model) = (self.solved.game(), phrasing.rules.model());
        let is_one = |line: &StartLine| matches!(&line.heaps[..], [only] if only.loops.is_empty());
        let has_one_heap = model.starts.iter().all(is_one) && !game.compiled().is_some_and(CompiledRules::splits);
        let list = |side: Side| {
            let own = model.moves.iter().filter(|written| written.player != Some(side.opponent()));
            own.map(|written| phrasing.rule(written, has_one_heap)).collect::<Vec<_>>()
        };
        if model.moves.iter().all(|written| written.player.is_none()) {
            return vec![(phrasing.say(msg!("say-moves")), list(Side::First))];
        }
        let own = |side| match list(side) {
            none if none.is_empty() => (phrasing.say(msg!("say-no-moves-of", player = phrasing.player(side))), none),
            some => (phrasing.say(msg!("say-moves-of", player = phrasing.player(side))), some),
        };
        Side::BOTH.map(own).to_vec()
    }

    fn first_moves(&self, phrasing: Phrasing) -> Paragraph {
        let mut items: Vec<String> = self.legal.moves.iter().map(|each| phrasing.chosen(each)).collect();
        let sentence = match (self.solved.is_over, items.is_empty() && self.legal.is_whole) {
            (true, _) => msg!("single-over"),
            (false, true) => msg!("say-no-first-moves"),
            (false, false) => {
                items.extend((!self.legal.is_whole).then(|| "…".to_owned()));
                msg!("say-first-moves")
            }
        };
        let start = phrasing.start(&self.solved.start_position(), &self.solved.parameters);
        (phrasing.say(sentence.with("start", start).with("player", phrasing.player(Side::First))), items)
    }
}

fn start_line(line: &StartLine, phrasing: Phrasing) -> Message {
    let heaps = |heaps: &StartHeaps| match phrasing.qualified(
        phrasing.formula(&heaps.value),
        &heaps.loops,
        heaps.condition.as_deref().into_iter(),
    ) {
        _ if heaps.loops.first().is_some_and(|each| each.set.span == heaps.value.span) => {
            phrasing.written(heaps.value.span)
        }
        one if heaps.loops.is_empty() => one,
        many => format!("[{many}]"),
    };
    let more = (line.heaps.len() > MAX_SPELT_HEAPS).then(|| "…".to_owned());
    let list = join(line.heaps.iter().take(MAX_SPELT_HEAPS).map(heaps).chain(more), ", ");
    let what = if !phrasing.rules.has_integer_positions() {
        msg!("say-parts", parts = list)
    } else if line.heaps.iter().all(|heaps| heaps.loops.is_empty()) {
        msg!("say-heaps", count = line.heaps.len(), heaps = list)
    } else {
        msg!("say-heap-list", heaps = list)
    };
    msg!("say-start", start = phrasing.qualified(phrasing.say(what), &line.loops, line.condition.iter()))
}

fn limits_and_endings(game: &CompiledRules, phrasing: Phrasing) -> Vec<Message> {
    let model = game.model();
    let has_numbers = model.types.heaps.contains(&Type::Number);
    let mut all = Vec::from_iter(has_numbers.then(|| msg!("say-rule", rule = phrases::numbers(phrasing))));
    all.extend((!model.allowed.is_empty()).then(|| msg!("say-rule", rule = phrases::allowed(phrasing))));
    all.extend(model.bans.revisit.then(|| msg!("say-no-revisit")));
    all.extend(model.bans.opponents_last_move.then(|| msg!("say-no-opponents-last")));
    all.extend(model.bans.own_last_move.then(|| msg!("say-no-own-last")));
    for (place, ending) in model.endings.iter().enumerate() {
        let result = match ending.result {
            EndingResult::ForMover(Outcome::Win) => msg!("say-mover-wins"),
            EndingResult::ForMover(Outcome::Loss) => msg!("say-mover-loses"),
            EndingResult::ForMover(Outcome::Draw) => msg!("say-nobody-wins"),
            EndingResult::WonBy(side) => msg!("say-player-wins", player = phrasing.player(side)),
        };
        let sentence = if place == 0 { msg!("say-ending") } else { msg!("say-later-ending") };
        all.push(sentence.with("condition", phrasing.condition(&ending.condition)).with("result", result));
    }
    all.extend(model.endless_winner.map(|side| msg!("say-endless", player = phrasing.player(side))));
    all.push(match model.stuck {
        _ if model.has_scores() => msg!("say-scores-end"),
        EndingResult::ForMover(Outcome::Loss) => msg!("say-stuck-loses"),
        EndingResult::ForMover(Outcome::Win) => msg!("say-stuck-wins"),
        EndingResult::ForMover(Outcome::Draw) => msg!("say-stuck-draws"),
        EndingResult::WonBy(side) => msg!("say-stuck-player-wins", player = phrasing.player(side)),
    });
    all
}

fn question(question: &Question, phrasing: Phrasing) -> Message {
    msg!("say-question", label = &question.label, what = asked(question, phrasing))
}

/// Each question in words, without its label.
pub(in crate::report) fn questions(rules: &Rules, language: Language) -> Vec<String> {
    let phrasing = Phrasing { rules, style: &Style { language, ..Style::default() } };
    rules.model().questions.iter().map(|question| phrasing.say(asked(question, phrasing))).collect()
}

fn asked(question: &Question, phrasing: Phrasing) -> Message {
    let so_many = |message: Message, count: &Expr| match count.constant() {
        Some(count) => message.with("count", count),
        None => message.with("count", phrasing.formula(count)),
    };
    let what = match &question.kind {
        QuestionKind::All => msg!("say-ask-all"),
        QuestionKind::Min(None) => msg!("say-ask-min"),
        QuestionKind::Max(None) => msg!("say-ask-max"),
        QuestionKind::Min(Some(count)) => so_many(msg!("say-ask-least"), count),
        QuestionKind::Max(Some(count)) => so_many(msg!("say-ask-greatest"), count),
        QuestionKind::Sum => msg!("say-ask-sum"),
        QuestionKind::Product => msg!("say-ask-product"),
        QuestionKind::Count => msg!("say-ask-count"),
    };
    let what = what.with("values", join(question.values.iter().map(|value| phrasing.formula(value)), ", "));
    let groups = join(question.groups.iter().map(|group| phrasing.formula(group)), ", ");
    let what = if groups.is_empty() { what } else { msg!("say-for-each", what = what, names = groups) };
    match &question.condition {
        Some(condition) => msg!("say-question-where", what = what, condition = phrasing.condition(condition)),
        None => what,
    }
}
