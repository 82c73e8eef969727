//! Rules that are valid but probably not what was meant. A warning changes nothing in how they are played.
//!
//! Each check gives a place and a fix. It stays quiet where it is unsure, and `# intended` on the line silences it.

mod conditions;
mod never_applies;
mod overshoot;
mod start_names;
mod wordings;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::eval::Compiler;
use super::eval::reads::Parts;
use super::expr::Expr;
use super::model::{ActionKind, Model};
use super::starts::Starts;
use super::{Rules, words};
use crate::error::{Error, Place, Problem, Span};
use crate::limits::{Budget, Host, Limits};
use crate::message::{Language, Message};
use crate::msg;

const MAX_WARNINGS: usize = 10;
/// With more games than this, the parameters count as unknown.
const MAX_GAMES: usize = 64;
/// Longer rules are made by a program, and are not checked.
const MAX_TEXT_BYTES: usize = 1 << 16;
const MAX_BUDGET_CHECKS: f64 = 50.0;
const MAX_MEMORY: u64 = 4 << 20;

/// Something in the rules that is probably a mistake, though they can be solved as they stand.
#[derive(Clone, Debug)]
pub struct Warning(pub(super) Error);

impl Warning {
    /// Where it is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place()
    }

    /// The place, the doubt and the fix, in one sentence.
    pub fn message(&self) -> Message {
        let place = self.place().map(|place| format!("{}:{}:{}", place.origin, place.line, place.column));
        let help = self.0.help().unwrap_or(self.0.message());
        msg!("warning-at", place = place.unwrap_or_default(), what = self.0.message().clone(), help = help.clone())
    }

    /// The same in several lines, as [`Error::render`] shows an error.
    pub fn render(&self, language: Language, colour: bool) -> String {
        self.0.render_as_warning(language, colour)
    }
}

impl Rules {
    /// What is probably not as its author meant it. [`crate::Solution::warnings`] begins with these.
    ///
    /// ```
    /// let rules = lastmove_core::Rules::parse("start: 9\nmoves: -k for k in 3..1")?;
    /// assert!(rules.warnings()[0].message().to_string().contains("write `1..3`"));
    /// # Ok::<(), lastmove_core::Error>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        self.document.warnings.get_or_init(|| {
            let mut problems = wordings::misread_lines(self);
            if self.given.is_none() && self.document.text.len() <= MAX_TEXT_BYTES {
                let review = Review::new(self);
                let checks = [start_names::check, never_applies::check, overshoot::check, wordings::check];
                let found = checks.into_iter().flat_map(|check| check(&review));
                problems.extend(found.map(|Problem { message, span, help }| Problem {
                    message,
                    span,
                    help: help.map(|fix| msg!("warning-fix", fix = fix)),
                }));
            }
            problems.retain(|problem| !problem.span.is_some_and(|span| self.is_intended(span)));
            problems.sort_by_key(|problem| problem.span.map(|span| span.start));
            problems.dedup_by(|later, earlier| later.message == earlier.message && later.help == earlier.help);
            problems.into_iter().take(MAX_WARNINGS).map(|problem| Warning(self.document.placed(problem))).collect()
        })
    }

    /// Whether the comment on the span's first line says so.
    fn is_intended(&self, span: Span) -> bool {
        self.document.text[span.start as usize..].lines().next().is_some_and(words::says_intended)
    }
}

/// What the checks share.
struct Review<'a> {
    rules: &'a Rules,
    model: &'a Model,
    compiler: Arc<Compiler>,
    /// The parameters of each game. Empty if they are too many, or unknown.
    games: Vec<Vec<i128>>,
    /// How many heaps every position has, if that is fixed.
    heap_count: Option<usize>,
}

impl<'a> Review<'a> {
    fn new(rules: &'a Rules) -> Self {
        let host = Arc::new(CountingClock::default());
        let limits = Limits { max_seconds: Some(MAX_BUDGET_CHECKS), max_memory: MAX_MEMORY, threads: 1, host };
        let (compiler, model) = (Compiler::new(rules, &Budget::new(&limits)), rules.model());
        let games = if compiler.parameters(&Parts::of_play(model)).is_empty() {
            vec![vec![0; model.parameter_count]]
        } else {
            parameters_of_games(&compiler).unwrap_or_default()
        };
        Self { rules, model, compiler, games, heap_count: heap_count(model) }
    }

    fn quote(&self, span: Span) -> String {
        span.excerpt(self.rules.whole_text())
    }

    fn line_of(&self, span: Span) -> usize {
        self.rules.document.placed(Problem::at(span, msg!("label-warning"))).place().map_or(0, |place| place.line)
    }
}

fn parameters_of_games(compiler: &Compiler) -> Option<Vec<Vec<i128>>> {
    let starts = Starts::of_rules(compiler).ok()?;
    let games = Some(starts.games()).filter(|games| games.len() <= MAX_GAMES)?;
    Some(games.iter().map(|runs| starts.get(starts.runs[runs[0]].indices.start).parameters).collect())
}

fn heap_count(model: &Model) -> Option<usize> {
    if !model.heap_names.is_empty() {
        return Some(model.heap_names.len());
    }
    let mut actions = model.moves.iter().flat_map(|written| &written.actions);
    let keeps_count =
        actions.all(|it| matches!(it.kind, ActionKind::Change(..) | ActionKind::Assign(..) | ActionKind::Pass));
    let count = model.starts.first()?.heaps.len();
    let mut lines = model.starts.iter().map(|line| &line.heaps);
    (keeps_count && lines.all(|heaps| heaps.len() == count && heaps.iter().all(|it| it.loops.is_empty())))
        .then_some(count)
}

/// Visits an expression and all within it, as far as `visit` says to go in.
fn walk<'e>(expr: &'e Expr, visit: &mut impl FnMut(&'e Expr) -> bool) {
    if visit(expr) {
        expr.children().into_iter().for_each(|child| walk(child, visit));
    }
}

/// A clock that advances each time it is read, so that the checks end after the same work on every machine.
#[derive(Default)]
struct CountingClock(AtomicU32);

impl Host for CountingClock {
    fn seconds(&self) -> f64 {
        self.0.fetch_add(1, Ordering::Relaxed).into()
    }
}
