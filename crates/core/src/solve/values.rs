//! The value of each start: its canonical form in normal play, or its genus in misère play.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;
use num_rational::BigRational;

use super::method::Queries;
use super::methods::boards::lock;
use super::methods::sums::{Summands, Theory};
use super::portfolio::Portfolio;
use crate::error::{Error, Halt, Problem};
use crate::game::{DynGame, Side, State, Value};
use crate::lang::Rules;
use crate::lang::compiled::StartTest;
use crate::lang::eval::Compiler;
use crate::lang::starts::{GameStarts, Starts};
use crate::limits::{Budget, Limits, Stop};
use crate::values::canonical::{Calculator, Form, GameValue, OutcomeClass, Thermograph};
use crate::values::misere::MisereForms;
use crate::values::verdict::Query;

/// What a start takes in the result.
const BYTES_PER_START: u64 = 1024;
/// The time for gathering what is settled after a stop.
const GRACE_SECONDS: f64 = 0.5;

/// The values of a game's starts. The first player is Left.
///
/// ```
/// use lastmove_core::{GameValues, Limits, Rules};
///
/// let rules = Rules::parse("players: Left, Right\nstart: 2\nmoves Left: -1\nmoves Right: -2")?;
/// let values = GameValues::of_rules(&rules, &Limits::default())?;
/// assert_eq!(values.starts()[0].value, Some("{1|0}".parse()?));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
pub struct GameValues {
    pub(crate) starts: Vec<StartValue>,
    /// `None` for an expression.
    pub(crate) rules: Option<Rules>,
    stop: Option<Stop>,
}

/// One start's value. What a limit left no time for is `None`, and so is what the kind of play does not have.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct StartValue {
    /// The `for` variables of its `start` line.
    pub parameters: Vec<(String, Value)>,
    /// Its parts. An expression has none.
    pub position: Vec<Value>,
    /// Who wins.
    pub outcome: Option<OutcomeClass>,
    /// In normal play.
    pub value: Option<GameValue>,
    /// For an all-small game in normal play.
    pub atomic_weight: Option<GameValue>,
    /// In misère play, as in `4^146`.
    pub genus: Option<String>,
    pub(crate) thermograph: Option<Thermograph>,
}

impl StartValue {
    /// As [`GameValue::mean`].
    pub fn mean(&self) -> Option<&BigRational> {
        self.thermograph.as_ref().map(|thermograph| &thermograph.mean)
    }

    /// As [`GameValue::temperature`].
    pub fn temperature(&self) -> Option<&BigRational> {
        self.thermograph.as_ref().map(|thermograph| &thermograph.temperature)
    }
}

impl GameValues {
    /// The rules' questions play no part. A limit that is reached is no error once the starts are known.
    pub fn of_rules(rules: &Rules, limits: &Limits) -> Result<Self, Error> {
        let budget = Budget::new(limits);
        let compiler = Compiler::new(rules, &budget);
        let compute = || -> Result<Self, Halt> {
            let starts = Arc::new(Starts::of_rules(&compiler)?);
            let _memory = budget.reserve(starts.len() as u64 * BYTES_PER_START)?;
            let mut job = Job::new((0..starts.len()).map(|index| unvalued(rules, &starts, index)).collect(), &budget);
            let ended =
                starts.games().iter().try_for_each(|runs| job.evaluate(&GameStarts::new(&compiler, &starts, runs)?));
            job.finish(Some(rules.clone()), ended)
        };
        compute().map_err(|halt| halt.into_error(rules))
    }

    /// One value, described as a start is.
    pub fn of_value(value: &GameValue, limits: &Limits) -> Result<Self, Error> {
        let mut job = Job::new(vec![StartValue::default()], &Budget::new(limits));
        let form = value.copy_to(&mut lock(&job.calculator))?;
        let ended = job.record(0, form);
        job.finish(None, ended).map_err(Halt::into_unplaced_error)
    }

    /// In written order.
    pub fn starts(&self) -> &[StartValue] {
        &self.starts
    }

    /// The limit that left some values unknown.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

fn unvalued(rules: &Rules, starts: &Starts, index: usize) -> StartValue {
    let (start, line) = (starts.get(index), &starts.lines[starts.run_of(index).line]);
    let parameter =
        |&slot: &usize| (rules.model().slot_names[slot].clone(), rules.show_parameter(slot, start.parameters[slot]));
    let parameters = line.parameters.iter().map(parameter).collect();
    StartValue { parameters, position: rules.show(&start.heaps), ..StartValue::default() }
}

struct Job {
    starts: Vec<StartValue>,
    /// Each start's form and atomic weight.
    forms: Vec<[Option<Form>; 2]>,
    calculator: Arc<Mutex<Calculator>>,
    thermographs: HashMap<Form, Thermograph>,
    atomic_weights: HashMap<Form, Form>,
    budget: Budget,
}

impl Job {
    fn new(starts: Vec<StartValue>, budget: &Budget) -> Self {
        Self {
            forms: vec![[None; 2]; starts.len()],
            starts,
            calculator: Arc::new(Mutex::new(Calculator::new(budget))),
            thermographs: HashMap::new(),
            atomic_weights: HashMap::new(),
            budget: budget.clone(),
        }
    }

    fn evaluate(&mut self, starts: &GameStarts<DynGame>) -> Result<(), Halt> {
        let game = &starts.game;
        let is_misere = Side::BOTH.into_iter().all(|player| game.stuck(player) == MisereForms::STUCK);
        if let Some(reason) = if is_misere { MisereForms::why_not(game) } else { Calculator::why_not(game) } {
            return Err(Problem::new(reason).into());
        }
        let mut test = StartTest::new(game);
        if is_misere {
            let mut summands = Summands::<MisereForms>::new(game);
            return starts.try_for_each(|index, state| {
                let sum = value_of(&mut summands, &mut test, state)?;
                let genus = summands.algebra().genus(sum, &mut { u64::MAX })?.ok_or(Stop::Time)?;
                self.starts[index].outcome =
                    Some(if genus.is_won() { OutcomeClass::Next } else { OutcomeClass::Previous });
                self.starts[index].genus = Some(genus.to_string());
                Ok(())
            });
        } else if game.why_no_grundy().is_none() {
            return self.evaluate_impartial(starts, &mut test);
        }
        let mut summands = Summands::sharing(game, &self.calculator);
        starts.try_for_each(|index, state| self.record(index, value_of(&mut summands, &mut test, state)?))
    }

    /// The solver's methods find nim values far sooner than the definition does.
    fn evaluate_impartial(&mut self, starts: &GameStarts<DynGame>, test: &mut StartTest) -> Result<(), Halt> {
        let (mut portfolio, mut wanted) = (Portfolio::new(starts), Queries::default());
        starts.try_for_each(|index, state| {
            if test.is_over(state)? {
                return self.record(index, Form::ZERO);
            }
            wanted.push(state, Query::Grundy);
            Ok(())
        })?;
        let settled = portfolio.settle_all(&wanted);
        if settled.is_err() {
            self.budget.grant_grace(GRACE_SECONDS);
        }
        starts.try_for_each(|index, state| match portfolio.peek_for(state, Query::Grundy).grundy {
            Some(nim_value) if self.forms[index][0].is_none() => {
                let form = lock(&self.calculator).nimber(nim_value);
                self.record(index, form)
            }
            _ => Ok(()),
        })?;
        settled
    }

    fn record(&mut self, index: usize, form: Form) -> Result<(), Halt> {
        let (calculator, start) = (&mut *lock(&self.calculator), &mut self.starts[index]);
        start.outcome = Some(calculator.outcome(form)?);
        self.forms[index][0] = Some(form);
        start.thermograph = Some(calculator.forms().thermograph(form, &mut self.thermographs, &self.budget)?);
        self.forms[index][1] = calculator.atomic_weight(form, &mut self.atomic_weights)?;
        self.budget.progress(index as u64 + 1, Some(self.starts.len() as u64));
        Ok(())
    }

    fn finish(mut self, rules: Option<Rules>, ended: Result<(), Halt>) -> Result<GameValues, Halt> {
        let stop = match ended {
            Ok(()) => None,
            Err(Halt::Stop(stop)) => Some(stop),
            Err(problem) => return Err(problem),
        };
        let forms =
            Arc::new(std::mem::replace(&mut *lock(&self.calculator), Calculator::new(&self.budget)).into_forms());
        for (start, found) in self.starts.iter_mut().zip(self.forms) {
            [start.value, start.atomic_weight] = found.map(|form| form.map(|form| GameValue::stored(&forms, form)));
        }
        Ok(GameValues { starts: self.starts, rules, stop })
    }
}

fn value_of<T: Theory>(summands: &mut Summands<T>, test: &mut StartTest, state: State) -> Result<T::Value, Halt> {
    if test.is_over(state)? {
        return Ok(T::Value::default());
    }
    let parts = summands.divide_or_keep(state)?;
    let values = summands.values(&parts, &mut { u64::MAX })?.ok_or(Stop::Time)?;
    Ok(summands.algebra().sum(&values)?)
}
