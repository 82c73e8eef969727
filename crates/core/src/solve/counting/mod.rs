//! Answering `count` and `sum` over more starts than can be listed.

mod by_values;
mod selection;

use std::sync::Arc;

use super::method::Effort;
use super::methods::automata::{self, Plan, Tally};
use super::questions::Pick;
use super::{Answer, MAX_LISTED_STARTS, MethodName, Options, Solution, Winner};
use crate::error::Halt;
use crate::game::Outcome;
use crate::lang::Rules;
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::reads::Parts;
use crate::lang::eval::{Asked, Compiler, FaultKind, Terms};
use crate::lang::expr::Expr;
use crate::lang::model::{Question, QuestionKind};
use crate::lang::starts::{MAX_STARTS, Starts};
use crate::limits::{Budget, Stop};
use crate::msg;
use crate::values::verdict::Verdict;
use by_values::Values;
use selection::Selection;

/// Fewer starts than this are listed, as that is quick and shows what an answer was taken from.
const LEAST_BY_VALUES: f64 = (1 << 26) as f64;
/// Looking for an automaton may take seconds and fail.
const LEAST_BY_AUTOMATA: f64 = (1 << 29) as f64;

/// How the starts of one line are counted.
enum Counter {
    Values(Values),
    Automata(Plan),
}

/// The solution, if there are very many starts and every question can be answered without them.
pub(super) fn solve_unlisted(rules: &Rules, options: &Options, budget: &Budget) -> Result<Option<Solution>, Stop> {
    match count(&Compiler::new(rules, budget), options) {
        Err(Halt::Stop(stop @ (Stop::Time | Stop::Cancelled))) => Err(stop),
        // Listing the starts finds any fault in the rules again, and names its start.
        counted => Ok(counted.ok().flatten()),
    }
}

fn count(compiler: &Arc<Compiler>, options: &Options) -> Result<Option<Solution>, Halt> {
    let (rules, model) = (compiler.rules(), compiler.model());
    let adds_up = model
        .questions
        .iter()
        .all(|it| matches!(it.kind, QuestionKind::Count | QuestionKind::Sum) && it.groups.is_empty());
    let wants_starts = options.all_winners || options.all_moves || options.all_nim_values || !options.has_own_starts();
    if model.questions.is_empty() || !adds_up || wants_starts || !compiler.parameters(&Parts::of_play(model)).is_empty()
    {
        return Ok(None);
    }
    let Ok(game) = compiler.game(&vec![0; model.parameter_count]) else { return Ok(None) };
    let Some(game) = game.integer_heaps().filter(|_| !model.has_scores()) else { return Ok(None) };
    let lines: Option<Vec<_>> = model.starts.iter().map(|line| Selection::new(game, line, None)).collect();
    let Some(lines) = lines.filter(|lines| lines.iter().map(Selection::most_starts).sum::<f64>() >= LEAST_BY_VALUES)
    else {
        return Ok(None);
    };
    let mut size = 0.0;
    for line in &lines {
        size += automata::count(game.budget(), &line.region())?.map_or(f64::INFINITY, |count| count as f64);
    }
    if size < LEAST_BY_VALUES || options.max_detailed_starts > MAX_LISTED_STARTS && size <= MAX_STARTS as f64 {
        return Ok(None);
    }
    let Some((counts, totals, methods)) = add_up(game, &lines, size >= LEAST_BY_AUTOMATA)? else { return Ok(None) };
    let answer = |(question, total): (&Question, i128)| {
        let pick = if matches!(question.kind, QuestionKind::Sum) { Pick::Sum } else { Pick::Count };
        Answer { values: Some(vec![vec![total]]), ..Answer::unanswered(rules, question, pick) }
    };
    let over = counts[Winner::Over as usize];
    Ok(Some(Solution {
        rules: rules.clone(),
        starts: Arc::new(Starts::of_list(compiler, &[])?),
        winners: Vec::new(),
        unlisted: counts,
        details: Vec::new(),
        answers: model.questions.iter().zip(totals).map(answer).collect(),
        warnings: Vec::from_iter((over > 0).then(|| msg!("warning-over", count = over))),
        methods,
        effort: Effort::default(),
        seconds: compiler.budget().elapsed(),
        stop: None,
    }))
}

/// How many starts each winner has, each question's answer, and the methods.
type Totals = ([i128; Winner::ALL.len()], Vec<i128>, Vec<MethodName>);

fn add_up(game: &CompiledRules, lines: &[Selection], may_prove: bool) -> Result<Option<Totals>, Halt> {
    let questions = &game.model().questions;
    let (mut counts, mut totals, mut methods) = ([0; Winner::ALL.len()], vec![None; questions.len()], Vec::new());
    for all in lines {
        let covering = questions.iter().enumerate().filter(|(_, question)| all.covers(game, question));
        let picked = covering.map(|(index, question)| Some((index, Selection::new(game, all.line, Some(question))?)));
        let Some(picked) = picked.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let counter = match Values::new(game, all, picked.iter().map(|(_, selection)| selection))? {
            Some(values) => Some(Counter::Values(values)),
            None if may_prove && all.position().is_some() => {
                Plan::prove_any(game, all.line.heaps.len())?.map(Counter::Automata)
            }
            None => None,
        };
        let Some(counter) = counter else { return Ok(None) };
        let Some(tallies) = counter.tallies(all)? else { return Ok(None) };
        for Tally { verdict, count, .. } in tallies {
            counts[verdict.and_then(|verdict| verdict.bounds.outcome()).map_or(Winner::Over, Winner::of) as usize] +=
                count;
        }
        for (index, selection) in &picked {
            let Some(tallies) = counter.tallies(selection)? else { return Ok(None) };
            let Some(total) = total_of(game, &selection.tests, &tallies, totals[*index].unwrap_or(0)) else {
                return Ok(None);
            };
            totals[*index] = Some(total);
        }
        let method =
            if matches!(counter, Counter::Values(_)) { MethodName::SpragueGrundy } else { MethodName::Automaton };
        methods.extend((!methods.contains(&method)).then_some(method));
    }
    Ok(totals.into_iter().collect::<Option<_>>().map(|totals| (counts, totals, methods)))
}

impl Counter {
    fn tallies(&self, selection: &Selection) -> Result<Option<Vec<Tally>>, Halt> {
        match self {
            Self::Values(values) => Ok(values.tallies(selection)?),
            Self::Automata(plan) => Ok(selection
                .position()
                .map(|position| plan.tallies(&selection.region(), position))
                .transpose()?
                .flatten()),
        }
    }
}

/// Adds the sums of the tallies whose verdict passes the tests.
fn total_of(game: &CompiledRules, tests: &[&Expr], tallies: &[Tally], mut total: i128) -> Option<i128> {
    let tests: Vec<_> = tests.iter().map(|test| game.compiler.compile(test)).collect();
    for tally in tallies {
        let Some(mut verdict) = tally.verdict else { continue };
        let mut frame = game.frame();
        frame.terms = Some(&mut verdict);
        let is_met = tests.iter().all(|test| test.holds(&mut frame));
        total = total.checked_add(if frame.finish(is_met).ok()? { tally.sum } else { 0 })?;
    }
    Some(total)
}

impl Terms for Verdict {
    fn value(&mut self, asked: Asked, heaps: &[i128], memory: &[i128]) -> Result<i128, FaultKind> {
        match (asked, self.grundy) {
            (Asked::Grundy, Some(value)) => Ok(value.into()),
            _ => Winner::of(self.bounds.outcome().unwrap_or(Outcome::Draw)).value(asked, heaps, memory),
        }
    }
}
