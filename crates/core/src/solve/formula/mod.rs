//! Finding a rule that says who wins from every position, and judging the user's own.

mod observations;
mod question;
mod search;
mod terms;

use super::methods::automata::{Comparison, Plan, Target, Theorem, prove_condition};
use crate::error::{Error, Halt};
use crate::game::Side;
use crate::lang::Rules;
use crate::lang::expr::ExprKind;
use crate::limits::{Budget, Limits, Stop};
pub(crate) use observations::MOST_LISTED_HEAPS;
use observations::{Observations, total};
use question::{Condition, Question};
pub(crate) use question::{Scope, Shape};
pub(crate) use terms::Text;

/// Proofs get this much work before there is a table to fall back on.
const QUICK_PROOF: u64 = 1 << 22;
/// The work on a table: for suggesting rules that a theorem will judge, and for observing them.
const SMALL_TABLE: u64 = 1 << 19;
const LARGE_TABLE: u64 = 1 << 23;
/// A search begins with so many positions. It gains some of those that refute its rule, and tries again.
const FIRST_EXAMPLES: usize = 768;
const ADDED_EXAMPLES: usize = 32;
const MOST_ROUNDS: usize = 8;
/// More nim values than this get no rules.
const MOST_VALUE_RULES: u32 = 8;
const GRACE_SECONDS: f64 = 0.5;

/// How sure a [`Formula`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormulaStatus {
    /// It holds for positions of every size.
    Proved,
    /// It holds up to [`Formula::checked_to`], and decides no winner beyond.
    Observed,
    /// The claim is false.
    Refuted,
    /// Nothing was found, or the claim could not be tested.
    None,
}

/// A rule that says who wins from every position of a game, or the verdict on a claim that some condition is one.
///
/// ```
/// use lastmove_core::{Formula, FormulaStatus, Limits, Rules};
///
/// let (rules, limits) = (Rules::parse("start: 21\nmoves: -1, -2, -3")?, Limits::default());
/// let formula = Formula::find(&rules, &limits)?;
/// assert_eq!((formula.rule(), formula.status()), (Some("heap % 4 = 0"), FormulaStatus::Proved));
/// assert_eq!(Formula::judge(&rules, "heap % 2 = 0", &limits)?.counterexample(), Some(&[2][..]));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
pub struct Formula {
    pub(crate) rules: Rules,
    pub(crate) shape: Shape,
    pub(crate) scope: Scope,
    /// The names of a position's numbers: of all, and of those that the rules read.
    pub(crate) arguments: Vec<Text>,
    pub(crate) rule_arguments: Vec<Text>,
    pub(crate) is_partisan: bool,
    pub(crate) status: FormulaStatus,
    pub(crate) claim: Option<String>,
    /// For the first player to move and, if it matters who is, for the second.
    pub(crate) losing: Vec<Option<Text>>,
    /// Where the theorem is of one heap's nim values, the heaps that have each.
    pub(crate) values: Vec<Option<Text>>,
    pub(crate) theorem: Option<Theorem>,
    pub(crate) checked_to: Option<i64>,
    /// With whether the player to move loses there.
    pub(crate) counterexample: Option<(Vec<i128>, bool)>,
    pub(crate) stop: Option<Stop>,
}

impl Formula {
    /// Looks for a rule, and for its proof. A limit is no error: the result is what had been found by then.
    pub fn find(rules: &Rules, limits: &Limits) -> Result<Self, Error> {
        Self::made_by(rules, limits, Self::search)
    }

    /// Judges the claim that the player to move loses just where this condition, in the rules language, holds.
    pub fn judge(rules: &Rules, claim: &str, limits: &Limits) -> Result<Self, Error> {
        Self::made_by(rules, limits, |formula, question| {
            formula.claim = Some(claim.trim().to_owned());
            formula.test(question, &question.parse(claim)?)
        })
    }

    /// A condition in the rules language that holds just where the first player, if he is to move, loses.
    /// For a claim, it is the claim.
    pub fn rule(&self) -> Option<&str> {
        self.claim.as_deref().or_else(|| Some(&self.losing.first()?.as_ref()?.0[0]))
    }

    /// How sure the rule is. A proof may come without a short rule, as an automaton alone.
    pub fn status(&self) -> FormulaStatus {
        self.status
    }

    /// An observed rule holds wherever no number of the position is above this.
    pub fn checked_to(&self) -> Option<i64> {
        self.checked_to.filter(|_| self.status == FormulaStatus::Observed)
    }

    /// The position with the least total at which the claim is wrong: its heaps, and its memory if the claim reads any.
    pub fn counterexample(&self) -> Option<&[i128]> {
        self.counterexample.as_ref().map(|(position, _)| &position[..])
    }

    /// The limit that ended the work before there was a proof or a refutation.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    fn made_by(
        rules: &Rules,
        limits: &Limits,
        work: impl FnOnce(&mut Self, &Question) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let question = Question::new(rules, &Budget::new(limits)).map_err(|halt| halt.into_error(rules))?;
        let mut formula = Self {
            rules: rules.clone(),
            shape: question.shape,
            scope: Scope::Positions,
            arguments: terms::argument_names(&question, Scope::Positions),
            rule_arguments: Vec::new(),
            is_partisan: question.game.turn_matters,
            status: FormulaStatus::None,
            claim: None,
            losing: Vec::new(),
            values: Vec::new(),
            theorem: None,
            checked_to: None,
            counterexample: None,
            stop: None,
        };
        if let Err(error) = work(&mut formula, &question) {
            formula.stop = Some(error.stop().ok_or(error)?).filter(|_| formula.status != FormulaStatus::Proved);
        }
        formula.rule_arguments = terms::argument_names(&question, formula.scope);
        Ok(formula)
    }

    fn search(&mut self, question: &Question) -> Result<(), Error> {
        let mut plans = plans(question);
        let quick = Plan::prove_whole(&mut plans, QUICK_PROOF);
        if let Ok(Some(theorem)) = quick {
            return self.describe(question, theorem);
        }
        if quick.is_err() {
            question.game.budget().grant_grace(GRACE_SECONDS);
        }
        self.find_rules(question, None)?;
        self.status = if self.rule().is_some() { FormulaStatus::Observed } else { FormulaStatus::None };
        quick?;
        if let (Some(rule), Scope::Positions) = (self.rule(), self.scope)
            && let (_, theorem @ Some(_)) = proof_of(question, &question.parse(rule)?)?
        {
            (self.theorem, self.status) = (theorem, FormulaStatus::Proved);
            return Ok(());
        }
        Plan::prove_whole(&mut plans, u64::MAX)?.map_or(Ok(()), |theorem| self.describe(question, theorem))
    }

    /// Takes the theorem, and puts it in words where it can.
    fn describe(&mut self, question: &Question, theorem: Theorem) -> Result<(), Error> {
        (self.status, self.scope, self.losing) = (FormulaStatus::Proved, Scope::Positions, Vec::new());
        let mut described = Ok(());
        if question.is_settled_by(&theorem) {
            described = self.find_rules(question, Some(&theorem));
        }
        if let Some(count) = theorem.value_count().filter(|&count| count <= MOST_VALUE_RULES) {
            let of_heap = Question::of_one_heap(&theorem.game.game);
            described = described.and_then(|()| {
                let table = observe(&of_heap, Scope::Positions, Target::NimValue(0), SMALL_TABLE)?;
                let rule = |value| {
                    table
                        .as_ref()
                        .map_or(Ok(None), |table| rule_for(&of_heap, table, Target::NimValue(value), Some(&theorem)))
                };
                (0..count).map(rule).collect::<Result<_, _>>().map(|values| self.values = values)
            });
        }
        self.theorem = Some(theorem);
        described
    }

    fn find_rules(&mut self, question: &Question, theorem: Option<&Theorem>) -> Result<(), Error> {
        let work = if theorem.is_some() { SMALL_TABLE } else { LARGE_TABLE };
        for scope in
            [Scope::Positions, Scope::Starts].into_iter().take(1 + question.memory_names(Scope::Positions).len().min(1))
        {
            let (mut losing, mut checked_to) = (Vec::new(), i64::MAX);
            for side in Side::BOTH.into_iter().take(1 + usize::from(question.game.turn_matters)) {
                let Some(table) = observe(question, scope, Target::Lost(side), work)? else { break };
                losing.push(rule_for(question, &table, Target::Lost(side), theorem)?);
                checked_to = checked_to.min(table.checked_to);
            }
            if let [Some(_), ..] = losing[..] {
                (self.losing, self.scope, self.checked_to) = (losing, scope, Some(checked_to));
                break;
            }
        }
        Ok(())
    }

    fn test(&mut self, question: &Question, claim: &Condition) -> Result<(), Error> {
        let reads_memory = claim.expr.any(&|kind| matches!(kind, ExprKind::Memory(_)));
        self.scope =
            if reads_memory || claim.game.model().memory.is_empty() { Scope::Positions } else { Scope::Starts };
        let target = Target::Lost(Side::First);
        let Some(mut table) = observe(question, self.scope, target, SMALL_TABLE)? else { return Ok(()) };
        if self.is_refuted_in(&table, claim)? && self.is_least(&table) {
            return Ok(());
        }
        let (mut comparison, mut theorem) = (Comparison::Unknown, None);
        if self.scope == Scope::Positions && self.status != FormulaStatus::Refuted {
            (comparison, theorem) = proof_of(question, claim)?;
        }
        if !matches!(comparison, Comparison::Same | Comparison::Differs(Some(_))) {
            table = observe(question, self.scope, target, LARGE_TABLE)?.unwrap_or(table);
            if self.is_refuted_in(&table, claim)? && self.is_least(&table) {
                return Ok(());
            }
            self.status =
                if matches!(comparison, Comparison::Differs(_)) { FormulaStatus::Refuted } else { self.status };
            let found = Plan::prove_whole(
                &mut plans(question),
                if self.counterexample.is_some() { QUICK_PROOF } else { u64::MAX },
            )?;
            theorem = found.filter(|theorem| question.is_settled_by(theorem));
            comparison = theorem.as_ref().map_or(Ok(comparison), |theorem| compare(theorem, &table, claim, target))?;
        }
        match comparison {
            Comparison::Same if self.status != FormulaStatus::Refuted => {
                (self.status, self.theorem) = (FormulaStatus::Proved, theorem)
            }
            Comparison::Differs(position) => {
                self.status = FormulaStatus::Refuted;
                let found = position
                    .map(|position| claim.holds_at(&position, self.scope).map(|holds| (position, !holds)))
                    .transpose()?;
                let by_total = |(position, _): &(Vec<i128>, bool)| (position.iter().sum::<i128>(), position.clone());
                self.counterexample = self.counterexample.take().into_iter().chain(found).min_by_key(by_total);
            }
            _ => {}
        }
        Ok(())
    }

    fn is_refuted_in(&mut self, table: &Observations, claim: &Condition) -> Result<bool, Error> {
        let target = Target::Lost(Side::First);
        self.counterexample = table.exceptions(claim, target, 1)?.first().map(|&place| {
            let (numbers, verdict) = &table.positions[place];
            (numbers.iter().map(|&number| number.into()).collect(), target.includes(*verdict))
        });
        self.checked_to = Some(table.checked_to);
        self.status = if self.counterexample.is_some() { FormulaStatus::Refuted } else { FormulaStatus::Observed };
        Ok(self.counterexample.is_some())
    }

    /// Whether the table has every position whose total is at most the counterexample's.
    fn is_least(&self, table: &Observations) -> bool {
        let first = &table.positions[0].0;
        let rise = |position: &[i128]| position.iter().sum::<i128>() - total(first);
        self.counterexample()
            .is_some_and(|position| rise(position) <= i128::from(table.checked_to - first.iter().max().unwrap_or(&0)))
    }
}

fn plans(question: &Question) -> Vec<Plan> {
    let mut plans = Plan::all(&question.game, if let Shape::Heaps(count) = question.shape { count } else { 2 });
    plans.retain(|plan| plan.sum.as_ref().map_or(question.shape != Shape::AnyHeaps, |sum| sum.parts.len() == 1));
    plans
}

fn observe(question: &Question, scope: Scope, target: Target, work: u64) -> Result<Option<Observations>, Error> {
    Observations::new(question, scope, target, work).map_err(|halt: Halt| halt.into_error(question.game.rules()))
}

fn proof_of(question: &Question, condition: &Condition) -> Result<(Comparison, Option<Theorem>), Stop> {
    let Shape::Heaps(count) = question.shape else { return Ok((Comparison::Unknown, None)) };
    prove_condition(&condition.game, count, &condition.expr)
}

fn compare(theorem: &Theorem, table: &Observations, condition: &Condition, target: Target) -> Result<Comparison, Stop> {
    let starts_above = (table.scope == Scope::Starts).then_some(table.checked_to - theorem.game.least[0] as i64);
    theorem.compare(&condition.game, &condition.expr, target, starts_above)
}

/// A rule that the whole table agrees with and, if there is a theorem, that is proved the same as it.
fn rule_for(
    question: &Question,
    table: &Observations,
    target: Target,
    theorem: Option<&Theorem>,
) -> Result<Option<Text>, Error> {
    let example = |place: usize| (table.positions[place].0.clone(), target.includes(table.positions[place].1));
    let (wanted, others): (Vec<_>, Vec<_>) =
        (0..table.positions.len()).partition(|&place| target.includes(table.positions[place].1));
    // The smallest positions hold the exceptions, and the rest are spread over the table.
    let spread = |places: Vec<usize>| {
        let (few, mut random) = (FIRST_EXAMPLES / 4, fastrand::Rng::with_seed(1));
        let later = random.choose_multiple(places.iter().copied().skip(few), few);
        places.into_iter().take(few).chain(later)
    };
    let mut examples: Vec<(Vec<i64>, bool)> = spread(wanted).chain(spread(others)).map(example).collect();
    for _ in 0..MOST_ROUNDS {
        question.game.budget().check()?;
        let (positions, wanted): (Vec<&[i64]>, Vec<bool>) =
            examples.iter().map(|(numbers, is_wanted)| (&numbers[..], *is_wanted)).unzip();
        let terms = terms::terms(question, table.scope, &positions, theorem.is_some());
        let Some(rule) = search::shortest_rule(&terms, &wanted, table.checked_to.into(), theorem.is_some()) else {
            break;
        };
        // The user's own names may hide the built-in ones.
        let Ok(condition) = question.parse(&rule.0[0]) else { break };
        let exceptions = table.exceptions(&condition, target, ADDED_EXAMPLES)?;
        if !exceptions.is_empty() {
            examples.extend(exceptions.into_iter().map(example));
            continue;
        }
        match theorem.map_or(Ok(Comparison::Same), |theorem| compare(theorem, table, &condition, target))? {
            Comparison::Same => return Ok(Some(rule)),
            Comparison::Differs(Some(position)) if position.iter().all(|number| number.abs() < 1 << 62) => {
                let is_wanted = !condition.holds_at(&position, table.scope)?;
                examples.push((position.into_iter().map(|number| number as i64).collect(), is_wanted));
            }
            _ => break,
        }
    }
    Ok(None)
}
