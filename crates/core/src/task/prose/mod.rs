//! Rules as the statement of an exam task about heaps of stones.
//!
//! Each phrase is made for a form of the rules whose meaning it has exactly. Any other form is an error that points
//! at it, as a statement that says something else would make the key wrong.

mod conditions;
mod formulas;
mod moves;
mod questions;

use crate::error::{Halt, Problem, Span};
use crate::game::{EndingResult, Outcome, Side};
use crate::lang::Rules;
use crate::lang::eval::{Compiler, ConstantFolder};
use crate::lang::expr::{Expr, Loop, SetKind};
use crate::lang::model::{ActionKind, Model, Numbers, QuestionKind, StartLine};
use crate::limits::Budget;
use crate::message::Message;
use crate::msg;
use crate::solve::{Solution, Winner};

/// No reader follows a longer list within a sentence.
const MAX_LISTED: usize = 24;

/// Sentences, and the items of the list that the last of them opens.
#[derive(Default)]
pub(crate) struct Paragraph {
    pub sentences: Vec<Message>,
    pub items: Vec<Message>,
}

pub(crate) struct Statement {
    pub game: Vec<Paragraph>,
    /// For each question.
    pub questions: Vec<Vec<Paragraph>>,
}

/// The error is the part of the rules that has no phrase.
type Phrase<T = Message> = Result<T, Span>;

struct Writer<'a> {
    rules: &'a Rules,
    /// With its constants worked out.
    model: &'a Model,
    has_one_heap: bool,
    /// The letters that formulas have used since the last [`Self::with_legend`], and what they stand for.
    legend: Vec<(String, Message)>,
}

impl Statement {
    pub fn new(solution: &Solution, budget: &Budget) -> Result<Self, Halt> {
        let (rules, help) = (&solution.rules, msg!("task-no-prose-help"));
        let no_prose = |message, span| Halt::from(Problem { message, span, help: Some(help.clone()) });
        let model = rules.model();
        if !model.types.are_numbers() || !model.types.parameters_are_numbers() || !model.memory.is_empty() {
            return Err(no_prose(msg!("task-only-heaps"), None));
        }
        let model = folded(rules, budget)?;
        let [line] = &model.starts[..] else {
            return Err(no_prose(msg!("task-one-start-line"), model.starts.get(1).map(|line| line.span)));
        };
        let mut actions = model.moves.iter().flat_map(|written| &written.actions);
        let has_one_heap = line.heaps.len() == 1 && !actions.any(|it| matches!(it.kind, ActionKind::Split(_)));
        let mut writer = Writer { rules, model: &model, has_one_heap, legend: Vec::new() };
        writer.statement(line, solution).map_err(|span| no_prose(msg!("task-no-prose"), Some(span)))
    }
}

fn folded(rules: &Rules, budget: &Budget) -> Result<Model, Halt> {
    let (compiler, mut model) = (Compiler::new(rules, budget), rules.model().clone());
    let mut folder = ConstantFolder::new(&compiler, None);
    let moves = model.moves.iter().filter_map(|written| folder.folded_move(written).transpose());
    model.moves = moves.collect::<Result<_, _>>()?;
    folder.fold_all(model.allowed.iter_mut().chain(model.endings.iter_mut().map(|ending| &mut ending.condition)))?;
    if let Some(Numbers { set, condition }) = &mut model.numbers {
        folder.fold_set(set)?;
        folder.fold_all(condition)?;
    }
    for StartLine { heaps, loops, condition, .. } in &mut model.starts {
        folder.fold_loops(loops)?;
        folder.fold_all(heaps.iter_mut().map(|heap| &mut heap.value).chain(condition))?;
    }
    for question in &mut model.questions {
        folder.fold_all(question.values.iter_mut().chain(&mut question.condition))?;
        if let QuestionKind::Min(count) | QuestionKind::Max(count) = &mut question.kind {
            folder.fold_all(count)?;
        }
    }
    Ok(model)
}

impl Writer<'_> {
    fn statement(&mut self, line: &StartLine, solution: &Solution) -> Phrase<Statement> {
        let model = self.model;
        let mut game = self.moves()?;
        let opening = [self.about(Side::First, msg!("task-players")), msg!("task-heaps", count = line.heaps.len())];
        game[0].sentences.splice(0..0, opening.into_iter().chain([self.about(Side::First, msg!("task-turns"))]));

        let starts = &solution.starts;
        let mut ends = starts.runs.iter().flat_map(|run| [run.indices.start, run.indices.end - 1]);
        let only_grows = ends.all(|index| starts.get(index).heaps.iter().all(|&heap| heap > 0))
            && model.moves.iter().all(moves::only_adds);
        let mut start = vec![self.start(line)?];
        start.extend(solution.winners.contains(&Winner::Over).then(|| msg!("task-over-at-start")));
        let paragraphs = [self.restrictions(only_grows)?, self.endings(only_grows)?, start, self.definitions()];
        let paragraphs = paragraphs.into_iter().filter(|sentences| !sentences.is_empty());
        game.extend(paragraphs.map(|sentences| Paragraph { sentences, items: Vec::new() }));
        let questions = model.questions.iter().zip(solution.answers());
        let questions = questions.map(|(question, answer)| self.question(question, answer, line));
        Ok(Statement { game, questions: questions.collect::<Phrase<_>>()? })
    }

    /// Gives a message the names of this player and of his opponent.
    fn about(&self, side: Side, message: Message) -> Message {
        let (kind, [player, opponent]) = match &self.model.players {
            Some(names) => ("named", [side, side.opponent()].map(|side| &names[side as usize][..])),
            None => (if side == Side::First { "first" } else { "second" }, [""; 2]),
        };
        message.with("side", kind).with("player", player).with("opponent", opponent)
    }

    fn restrictions(&mut self, only_grows: bool) -> Phrase<Vec<Message>> {
        let (model, mut sentences) = (self.model, Vec::new());
        match &model.numbers {
            None => sentences.extend((!only_grows).then(|| msg!("task-never-negative"))),
            Some(numbers) => sentences.extend(self.numbers(numbers)?),
        }
        for condition in &model.allowed {
            let condition = self.condition(condition)?;
            sentences.push(msg!("task-allowed", condition = self.with_legend(condition)));
        }
        if !only_grows && !model.moves.iter().all(moves::is_never_idle) {
            let passes = model.moves.iter().flat_map(|it| &it.actions).any(|it| matches!(it.kind, ActionKind::Pass));
            sentences.push(if passes { msg!("task-no-idle-move-but-pass") } else { msg!("task-no-idle-move") });
        }
        let bans = model.bans;
        sentences.extend(bans.revisit.then(|| msg!("task-no-revisit")));
        sentences.extend((bans.revisit && !self.has_one_heap).then(|| msg!("task-order-of-heaps")));
        sentences.extend(bans.opponents_last_move.then(|| msg!("task-no-opponents-last")));
        sentences.extend(bans.own_last_move.then(|| msg!("task-no-own-last")));
        let bans_moves = bans.opponents_last_move || bans.own_last_move;
        sentences.extend((bans_moves && !self.has_one_heap).then(|| msg!("task-same-move")));
        Ok(sentences)
    }

    fn numbers(&mut self, Numbers { set, condition }: &Numbers) -> Phrase<Vec<Message>> {
        let is_unbounded = matches!(set.kind, SetKind::Range { from: None, to: None, step: None });
        let mut conditions = Vec::new();
        if !is_unbounded {
            conditions.push(self.membership(self.stones_in(self.this_heap()), set, true)?);
        }
        conditions.extend(condition.as_ref().map(|condition| self.clause(condition, true)).transpose()?);
        let mut sentences = Vec::from_iter(is_unbounded.then(|| msg!("task-may-be-negative")));
        if !conditions.is_empty() {
            let sentence = if self.has_one_heap { msg!("task-allowed") } else { msg!("task-allowed-for-each") };
            sentences.push(sentence.with("condition", self.with_legend(joined("task-and", conditions))));
        }
        Ok(sentences)
    }

    fn endings(&mut self, only_grows: bool) -> Phrase<Vec<Message>> {
        let (model, mut sentences) = (self.model, Vec::new());
        for (place, ending) in model.endings.iter().enumerate() {
            let result = self.result(ending.result, [msg!("task-mover-wins"), msg!("task-mover-loses")]);
            let (sentence, condition) = match (place, model.endings.len()) {
                (_, 1) => (msg!("task-ending"), self.event(&ending.condition)?),
                (0, _) => (msg!("task-first-ending"), self.condition(&ending.condition)?),
                _ => (msg!("task-later-ending"), self.condition(&ending.condition)?),
            };
            sentences.push(sentence.with("condition", self.with_legend(condition)).with("result", result));
        }
        let is_unrestricted = model.numbers.is_none() && model.allowed.is_empty() && model.bans == Default::default();
        if !(only_grows && is_unrestricted && model.moves.iter().any(moves::is_unconditional)) {
            let result = self.result(model.stuck, [msg!("task-stuck-wins"), msg!("task-stuck-loses")]);
            sentences.push(msg!("task-stuck", result = result));
        }
        Ok(sentences)
    }

    fn result(&self, result: EndingResult, [wins, loses]: [Message; 2]) -> Message {
        match result {
            EndingResult::ForMover(Outcome::Win) => wins,
            EndingResult::ForMover(Outcome::Loss) => loses,
            EndingResult::ForMover(Outcome::Draw) => msg!("task-is-drawn"),
            EndingResult::WonBy(side) => self.about(side, msg!("task-player-wins")),
        }
    }

    fn start(&mut self, line: &StartLine) -> Phrase {
        let mut heaps = Vec::new();
        for (place, heap) in line.heaps.iter().enumerate() {
            if !heap.loops.is_empty() || place == MAX_LISTED {
                return Err(heap.value.span);
            }
            let which = if line.heaps.len() == 1 { Heap::Only } else { Heap::Nth(place) };
            heaps.push(which.of(msg!("task-heap-has", stones = self.stones(&heap.value)?)));
        }
        let mut ranges = line.loops.iter().map(|each| self.start_range(each)).collect::<Phrase<Vec<_>>>()?;
        ranges.extend(line.condition.as_ref().map(|condition| self.clause(condition, true)).transpose()?);
        let heaps = joined("task-comma", heaps);
        Ok(match ranges.is_empty() {
            true => msg!("task-start", heaps = heaps),
            false => msg!("task-starts", heaps = heaps, ranges = self.with_legend(joined("task-comma", ranges))),
        })
    }

    fn start_range(&mut self, each: &Loop) -> Phrase {
        let name = self.variable(each)?;
        match &each.set.kind {
            SetKind::Range { from: Some(from), to, step: None } => {
                let (from, to) = (self.formula(from)?, to.as_ref().map(|to| self.formula(to)).transpose()?);
                let range = to.map_or_else(|| format!("{name} ≥ {from}"), |to| format!("{from} ≤ {name} ≤ {to}"));
                Ok(msg!("task-text", text = range))
            }
            _ => self.choice(each),
        }
    }

    fn definitions(&self) -> Vec<Message> {
        let model = self.model;
        let winner_moves_last = model.stuck == EndingResult::ForMover(Outcome::Loss)
            && model.endings.iter().all(|it| matches!(it.result, EndingResult::ForMover(Outcome::Win | Outcome::Draw)));
        let mut conditions = model.questions.iter().filter_map(|question| question.condition.as_ref());
        let needs_counting = !winner_moves_last && conditions.any(|it: &Expr| it.any(&questions::counts_moves));
        [msg!("task-strategy")].into_iter().chain(needs_counting.then(|| msg!("task-counting-moves"))).collect()
    }

    fn this_heap(&self) -> Heap {
        if self.has_one_heap { Heap::Only } else { Heap::This }
    }

    fn nth_heap(&self, place: usize) -> Heap {
        if self.has_one_heap { Heap::Only } else { Heap::Nth(place) }
    }

    fn stones_in(&self, heap: Heap) -> Message {
        heap.of(msg!("task-stones-in"))
    }
}

/// How a sentence refers to a heap.
#[derive(Clone, Copy)]
enum Heap {
    Only,
    Any,
    This,
    Other,
    Nth(usize),
}

impl Heap {
    fn of(self, message: Message) -> Message {
        let (kind, number) = match self {
            Self::Only => ("only", 0),
            Self::Any => ("any", 0),
            Self::This => ("this", 0),
            Self::Other => ("another", 0),
            Self::Nth(place) => (*["first", "second", "third", "fourth"].get(place).unwrap_or(&"numbered"), place + 1),
        };
        message.with("heap", kind).with("number", number)
    }
}

/// The parts with the message `key` between each two.
fn joined(key: &'static str, parts: impl IntoIterator<Item = Message>) -> Message {
    let all = parts.into_iter().reduce(|left, right| Message::new(key).with("left", left).with("right", right));
    all.unwrap_or_else(|| msg!("task-text", text = ""))
}
