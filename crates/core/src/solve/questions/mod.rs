//! Answering `ask` lines.

mod shown;
mod tally;
mod terms;

use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use tally::{Pick, Tuple};

use super::method::Queries;
use super::portfolio::Portfolio;
use super::solution::{Answer, Winner};
use super::spans::Spans;
use crate::error::{Halt, Problem};
use crate::game::Side;
use crate::lang::eval::reads::Parts;
use crate::lang::eval::{Asked, Code, Compiler, Fault, FaultKind, Frame, Terms};
use crate::lang::expr::{Expr, ExprKind, Slot, Term};
use crate::lang::model::{Question, QuestionKind};
use crate::lang::starts::{Line, Start, Starts};
use crate::limits::Budget;
use crate::msg;
use tally::{Groups, MAX_SHOWN, Tally};
use terms::KnownTerms;

/// One question, and its answer so far.
pub(super) struct QuestionState {
    question: Question,
    parameters: Vec<Slot>,
    values: Vec<Code>,
    condition: Option<Code>,
    pick: Pick,
    tally: Tally,
    /// With `for each`, what follows it and the tallies that stand in for the one above.
    groups: Option<(Vec<Code>, Groups)>,
    /// For a question that needs each of very many starts, and whose condition is only who wins: the winners that meet it.
    counted_winners: Option<Vec<Winner>>,
    /// Whether a start that the answer depends on was left unsettled.
    pub is_open: bool,
    /// The greatest value of an open range's variable at which it was met.
    furthest_met: Option<i128>,
}

impl QuestionState {
    pub fn new(compiler: &Compiler, question: &Question, starts: &Starts) -> Result<Self, Halt> {
        let count = |written: &Option<Expr>| -> Result<usize, Halt> {
            let Some(written) = written else { return Ok(1) };
            let count = compiler.fold_and_compile(written)?.value(&mut compiler.frame())?;
            if count < 0 {
                return Err(Fault { kind: FaultKind::NegativeArgument(count), span: written.span }.into());
            }
            Ok(usize::try_from(count).unwrap_or(usize::MAX))
        };
        let pick = match &question.kind {
            QuestionKind::All => Pick::All,
            QuestionKind::Min(written) => Pick::Least(count(written)?),
            QuestionKind::Max(written) => Pick::Greatest(count(written)?),
            QuestionKind::Sum => Pick::Sum,
            QuestionKind::Product => Pick::Product,
            QuestionKind::Count => Pick::Count,
        };
        let groups: Vec<Code> =
            question.groups.iter().map(|it| compiler.fold_and_compile(it)).collect::<Result<_, _>>()?;
        let mut question_state = Self {
            groups: (!groups.is_empty()).then(|| (groups, Groups::new(compiler.budget()))),
            question: question.clone(),
            parameters: compiler.parameters(&Parts::default().with_question(question)),
            values: question.values.iter().map(|value| compiler.fold_and_compile(value)).collect::<Result<_, _>>()?,
            condition: question.condition.as_ref().map(|condition| compiler.fold_and_compile(condition)).transpose()?,
            pick,
            tally: Tally::new(
                if question.types.is_some() && matches!(pick, Pick::Least(_) | Pick::Greatest(_)) {
                    Pick::All
                } else {
                    pick
                },
                question.span,
                compiler.budget(),
            ),
            counted_winners: None,
            is_open: false,
            furthest_met: None,
        };
        if !starts.lines.iter().any(|line| question_state.covers(line)) {
            return Err(Problem::at(question.span, msg!("question-covers-no-line")).into());
        }
        let needs_every_start = !matches!(pick, Pick::Least(_) | Pick::Greatest(_)) && question.groups.is_empty();
        if needs_every_start && starts.len() > MAX_SHOWN && starts.searched_to.is_none() {
            let covers_all = starts.lines.iter().all(|line| question_state.covers(line));
            question_state.counted_winners = question_state.winners_that_meet_it(compiler).filter(|_| covers_all);
        }
        Ok(question_state)
    }

    fn winners_that_meet_it(&self, compiler: &Compiler) -> Option<Vec<Winner>> {
        let (written, condition) = (self.question.condition.as_ref()?, self.condition.as_ref()?);
        let asks_who_wins = |kind: &ExprKind| matches!(kind, ExprKind::Term(Term::Wins(_) | Term::Draw));
        if !compiler.parameters(&Parts::of_expr(written)).is_empty()
            || written.reads_position()
            || !written.any(&asks_who_wins)
        {
            return None;
        }
        let mut winners = Vec::new();
        for winner in [Winner::First, Winner::Second, Winner::Draw] {
            let (mut terms, mut frame) = (winner, compiler.frame());
            frame.terms = Some(&mut terms);
            winners.extend((condition.value(&mut frame).ok()? != 0).then_some(winner));
        }
        Some(winners)
    }

    pub fn asks_grundy(&self) -> bool {
        Parts::default().with_question(&self.question).any(&|kind| matches!(kind, ExprKind::Term(Term::Grundy)))
    }

    pub fn covers(&self, line: &Line) -> bool {
        self.parameters.iter().all(|slot| line.parameters.contains(slot))
    }

    /// Whether it is answered from the winners of all starts, and examines none itself.
    pub fn reads_winners(&self) -> bool {
        self.needs_all_winners() && self.tally.pick == Pick::Count
    }

    pub fn needs_all_winners(&self) -> bool {
        self.counted_winners.is_some()
    }

    /// Tallies the starts that can be judged now. Returns the rest, and puts what they need into `wanted`.
    /// On a halt `spans` is left with those that were not tallied.
    pub fn examine(&mut self, spans: &mut Spans, known: Known, wanted: &mut Queries) -> Result<(), Halt> {
        let Known { compiler, portfolio, starts, winners } = known;
        let budget = portfolio.game().budget().clone();
        let current = &AtomicUsize::new(0);
        let mut terms =
            KnownTerms { winners, start: current, portfolio, wanted, span: self.question.span, cells: Vec::new() };
        let (mut frame, mut start) = (compiler.frame(), Start::default());
        frame.terms = Some(&mut terms);
        let mut is_skipped = [false; Winner::ALL.len()];
        for winner in [Winner::First, Winner::Second, Winner::Draw] {
            is_skipped[winner as usize] =
                self.counted_winners.as_ref().is_some_and(|counted| !counted.contains(&winner));
        }
        is_skipped[Winner::Over as usize] = true;
        spans.try_retain(starts, |run, index| {
            if is_skipped[winners[index] as usize] {
                return Ok(false);
            }
            current.store(index, Ordering::Relaxed);
            starts.read(run, index, &mut start);
            load(&mut frame, &start);
            let is_met = self.condition.as_ref().is_none_or(|condition| condition.holds(&mut frame));
            let values = is_met.then(|| self.values.iter().map(|value| value.run(&mut frame)).collect());
            let group = self.groups.as_ref().map(|(codes, _)| codes.iter().map(|code| code.run(&mut frame)).collect());
            match frame.finish(values) {
                Ok(values) => self.add(group, values, &start, &starts.lines[run.line], &budget).map(|()| false),
                Err(Fault { kind: FaultKind::NoValue, .. }) => Ok(false),
                Err(Fault { kind: FaultKind::Unsettled, .. }) => Ok(true),
                Err(fault) => Err(fault.into()),
            }
        })
    }

    /// A start that does not meet the question has no `values`, but gives its group a count of 0.
    fn add(
        &mut self,
        group: Option<Tuple>,
        values: Option<Tuple>,
        start: &Start,
        line: &Line,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let tally = match group.zip(self.groups.as_mut()) {
            Some((group, (_, groups))) => groups.tally(group, &self.tally, budget)?,
            None => &mut self.tally,
        };
        let Some(values) = values else { return Ok(()) };
        self.furthest_met = self.furthest_met.max(line.open_parameter.map(|slot| start.parameters[slot]));
        tally.add(match tally.pick {
            Pick::Count if line.parameters.is_empty() => start.heaps.iter().copied().collect(),
            Pick::Count => line.parameters.iter().map(|&slot| start.parameters[slot]).collect(),
            _ => values,
        })
    }

    /// Drops the starts that cannot change the answer any more, whatever their verdicts.
    pub fn drop_idle_starts(&mut self, spans: &mut Spans, compiler: &Compiler, starts: &Starts) {
        let Some(is_idle) = self.tally.test_for_idle_values() else { return };
        let (mut frame, mut start, count) = (compiler.frame(), Start::default(), spans.count());
        let Ok(()) = spans.try_retain(starts, |run, index| {
            starts.read(run, index, &mut start);
            load(&mut frame, &start);
            let values = self.values.iter().map(|value| value.run(&mut frame)).collect();
            Ok::<_, std::convert::Infallible>(!frame.finish(values).is_ok_and(|values| is_idle(&values)))
        });
        self.tally.is_whole &= spans.count() == count;
    }

    pub fn into_answer(mut self, compiler: &Compiler, starts: &Starts, winners: &[Winner]) -> Answer {
        if let Some(counted) = self.counted_winners.as_ref().filter(|_| self.reads_winners()) {
            self.tally.total = counted.iter().map(|&winner| winner.count_in(winners) as i128).sum();
            (self.is_open, self.tally.is_whole) = (Winner::Unknown.count_in(winners) > 0, false);
        }
        let (rules, model) = (compiler.rules(), compiler.model());
        let names = match (self.tally.pick, starts.lines.iter().find(|line| self.covers(line))) {
            (Pick::Count, Some(line)) => line.parameters.iter().map(|&slot| model.slot_names[slot].clone()).collect(),
            _ => self.question.values.iter().map(|value| rules.text_at(value.span).to_owned()).collect(),
        };
        let in_upper_half = self.furthest_met.zip(starts.searched_to).is_some_and(|(met, reach)| met > reach / 2);
        let rows =
            (!self.is_open).then(|| self.groups.map_or_else(|| self.tally.answer(), |(_, groups)| groups.answer()));
        let (values, shown) = match (rows, &self.question.types) {
            (Some(rows), Some(types)) => {
                Some(shown::picked(rules, types, self.question.groups.len(), self.pick, rows)).unzip()
            }
            (rows, _) => (rows, None),
        };
        let counts_cells =
            self.pick == Pick::Count && !(model.types.are_numbers() && model.types.parameters_are_numbers());
        if self.question.types.is_some() || counts_cells {
            self.tally.seen.clear();
        }
        let unanswered = Answer::unanswered(rules, &self.question, self.pick);
        Answer {
            values,
            shown,
            source_names: names,
            source: self.tally.seen,
            source_is_whole: self.tally.is_whole && !self.is_open,
            may_go_on: in_upper_half && !matches!(self.tally.pick, Pick::Least(_)),
            ..unanswered
        }
    }
}

/// What a question may look at.
pub(super) struct Known<'a> {
    pub compiler: &'a Compiler,
    pub portfolio: &'a mut Portfolio,
    pub starts: &'a Starts,
    pub winners: &'a [Winner],
}

#[inline]
fn load(frame: &mut Frame, start: &Start) {
    frame.tick();
    frame.slots[..start.parameters.len()].copy_from_slice(&start.parameters);
    frame.heaps.clone_from(&start.heaps);
    frame.memory.clone_from(&start.memory);
}

impl Terms for Winner {
    fn value(&mut self, asked: Asked, _: &[i128], _: &[i128]) -> Result<i128, FaultKind> {
        match asked {
            Asked::Wins(Side::First) => Ok((*self == Winner::First).into()),
            Asked::Wins(Side::Second) => Ok((*self == Winner::Second).into()),
            Asked::Draw => Ok((*self == Winner::Draw).into()),
            _ => Err(FaultKind::Unsettled),
        }
    }
}
