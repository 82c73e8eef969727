//! The store in which forms are made, with the memory of past sums and comparisons.

use std::hash::BuildHasher;
use std::ops::Bound;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::{Form, Forms, LEFT, Node, Number, NumberUpStar, Options, RIGHT};
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};

const STEPS_BETWEEN_CHECKS: u64 = 1 << 11;

/// Makes forms and computes with them, within a budget. After a stop it is still sound.
pub(crate) struct Calculator {
    pub(super) forms: Forms,
    simple_forms: HashMap<NumberUpStar, Form>,
    other_forms: HashTable<Form>,
    hasher: DefaultHashBuilder,
    pub(super) comparisons: HashMap<[Form; 2], bool>,
    pub(super) sums: HashMap<[Form; 2], Form>,
    pub(super) negatives: HashMap<Form, Form>,
    pub(super) number_sums: HashMap<[Number; 2], Number>,
    pub(super) simplest_numbers: HashMap<[Bound<Number>; 2], Number>,
    /// A step is one new comparison, sum or form.
    pub(super) steps: u64,
    /// The step at which [`Self::within`] stops.
    pause_at: u64,
    budget: Budget,
    memory: Reservation,
}

impl Calculator {
    pub fn new(budget: &Budget) -> Self {
        let mut calculator = Self {
            forms: Forms::default(),
            simple_forms: HashMap::new(),
            other_forms: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            comparisons: HashMap::new(),
            sums: HashMap::new(),
            negatives: HashMap::new(),
            number_sums: HashMap::new(),
            simplest_numbers: HashMap::new(),
            steps: 0,
            pause_at: u64::MAX,
            budget: budget.clone(),
            memory: budget.empty_reservation(),
        };
        calculator.simple_form(NumberUpStar::default());
        calculator
    }

    pub fn forms(&self) -> &Forms {
        &self.forms
    }

    pub fn into_forms(self) -> Forms {
        self.forms
    }

    #[inline]
    pub(super) fn step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) { self.check_limits() } else { Ok(()) }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Stop> {
        let tables = self.forms.nodes.capacity() * size_of::<Node>()
            + self.forms.options.capacity() * size_of::<Form>()
            + self.simple_forms.allocation_size()
            + self.other_forms.allocation_size()
            + self.comparisons.allocation_size()
            + self.sums.allocation_size()
            + self.negatives.allocation_size()
            + self.number_sums.allocation_size()
            + self.simplest_numbers.allocation_size();
        if self.forms.options.len() > i32::MAX as usize {
            return Err(Stop::Memory);
        }
        // Any table may double before the next check.
        self.memory.resize(2 * tables as u64 + self.forms.numbers.bytes() as u64)?;
        if self.steps >= self.pause_at { Err(Stop::Time) } else { self.budget.check() }
    }

    /// `None` if that takes more than about so many steps. What is found on the way is kept.
    pub(super) fn within<T>(
        &mut self,
        steps: u64,
        compute: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.pause_at = self.steps.saturating_add(steps);
        let result = compute(self);
        match (result, self.steps >= std::mem::replace(&mut self.pause_at, u64::MAX)) {
            (Err(Stop::Time), true) => self.budget.check().map(|()| None),
            (result, _) => result.map(Some),
        }
    }

    /// `number` must be dyadic.
    pub fn number(&mut self, number: BigRational) -> Form {
        let number = self.forms.numbers.insert(number);
        self.number_form(number)
    }

    pub fn integer(&mut self, integer: i64) -> Form {
        self.number(BigRational::from_integer(integer.into()))
    }

    pub fn nimber(&mut self, nimber: u64) -> Form {
        self.simple_form(NumberUpStar { nimber, ..NumberUpStar::default() })
    }

    pub(super) fn number_form(&mut self, number: Number) -> Form {
        self.simple_form(NumberUpStar { number, ups: 0, nimber: 0 })
    }

    pub(super) fn simple_form(&mut self, simple: NumberUpStar) -> Form {
        *self.simple_forms.entry(simple).or_insert_with(|| {
            let parts = [self.forms.numbers.rounded(simple.number).to_bits(), simple.ups as u64, simple.nimber];
            let fingerprint = parts.into_iter().fold(0, |hash, part| mix(hash ^ part));
            let node = Node { simple: Some(simple), option_bounds: None, stops: [simple.number; 2], fingerprint };
            self.forms.nodes.push(node);
            Form(self.forms.nodes.len() as u32 - 1)
        })
    }

    /// The stored form with just these options, which are in ascending order, unless it is simple.
    pub(super) fn find(&self, options: [&[Form]; 2]) -> Option<Form> {
        let is_it = |&form: &Form| [LEFT, RIGHT].map(|side| self.forms.stored_options(form, side)) == options;
        self.other_forms.find(self.hasher.hash_one(options), is_it).copied()
    }

    /// Stores options that are canonical as they stand, and make no simple form.
    pub(super) fn insert(&mut self, mut options: [Options; 2]) -> Result<Form, Stop> {
        options.iter_mut().for_each(|options| options.sort_unstable());
        let options = [&options[LEFT][..], &options[RIGHT][..]];
        if let Some(form) = self.find(options) {
            return Ok(form);
        }
        self.step()?;
        let stops = [LEFT, RIGHT].map(|side| self.forms.best_stop(options[side], side).unwrap_or_default());
        let fingerprint = options.into_iter().fold(1, |hash, options| {
            mix(options.iter().fold(hash, |sum: u64, &option| sum.wrapping_add(self.forms.node(option).fingerprint)))
        });
        let option_bounds = Some(self.push_options(options));
        let form = Form(self.forms.nodes.len() as u32);
        self.forms.nodes.push(Node { simple: None, option_bounds, stops, fingerprint });
        let hash = |&form: &Form| self.hasher.hash_one([LEFT, RIGHT].map(|side| self.forms.stored_options(form, side)));
        self.other_forms.insert_unique(hash(&form), form, hash);
        Ok(form)
    }

    fn push_options(&mut self, options: [&[Form]; 2]) -> [u32; 3] {
        let start = self.forms.options.len();
        options.into_iter().for_each(|options| self.forms.options.extend_from_slice(options));
        [start, start + options[LEFT].len(), self.forms.options.len()].map(|bound| bound as u32)
    }

    /// What `player` can move to.
    pub fn options(&mut self, form: Form, player: Side) -> Result<Options, Stop> {
        self.options_at(form, player as usize)
    }

    #[inline]
    pub(super) fn options_at(&mut self, form: Form, side: usize) -> Result<Options, Stop> {
        if let Node { simple: Some(simple), option_bounds: None, .. } = *self.forms.node(form) {
            let mut options = self.options_of_simple(simple)?;
            options.iter_mut().for_each(|options| options.sort_unstable());
            self.forms.nodes[form.index()].option_bounds = Some(self.push_options([&options[LEFT], &options[RIGHT]]));
        }
        Ok(Options::from_slice(self.forms.stored_options(form, side)))
    }

    #[cold]
    fn options_of_simple(&mut self, simple: NumberUpStar) -> Result<[Options; 2], Stop> {
        let NumberUpStar { number, ups, nimber } = simple;
        let mut options = [Options::new(), Options::new()];
        if ups != 0 {
            let (ahead, behind) = if ups > 0 { (LEFT, RIGHT) } else { (RIGHT, LEFT) };
            options[ahead].push(self.number_form(number));
            options[behind].push(self.simple_form(NumberUpStar {
                number,
                ups: ups - ups.signum(),
                nimber: nimber ^ 1,
            }));
            if (ups.abs(), nimber) == (1, 1) {
                options[ahead].push(self.simple_form(NumberUpStar { number, ups: 0, nimber: 1 }));
            }
        } else if nimber != 0 {
            for nimber in 0..nimber {
                self.step()?;
                options[LEFT].push(self.simple_form(NumberUpStar { nimber, ..simple }));
            }
            options[RIGHT] = options[LEFT].clone();
        } else {
            let number = self.forms.numbers.exact(number).clone();
            let step = BigRational::one() / number.denom();
            if number.is_positive() || !number.is_integer() {
                options[LEFT].push(self.number(&number - &step));
            }
            if number.is_negative() || !number.is_integer() {
                options[RIGHT].push(self.number(number + step));
            }
        }
        Ok(options)
    }

    /// Copies a form from another store.
    pub fn import(&mut self, source: &Forms, root: Form) -> Result<Form, Stop> {
        let mut copies: HashMap<Form, Form> = HashMap::new();
        for form in source.subpositions(root) {
            let copy = match source.simple(form) {
                Some(simple) => {
                    let number = self.forms.numbers.insert(source.numbers.exact(simple.number).clone());
                    self.simple_form(NumberUpStar { number, ..simple })
                }
                None => {
                    let copied = |side| source.stored_options(form, side).iter().map(|option| copies[option]).collect();
                    self.insert([LEFT, RIGHT].map(copied))?
                }
            };
            copies.insert(form, copy);
        }
        Ok(copies[&root])
    }
}

/// A hash that is the same in every run, so that options are always printed in one order.
fn mix(bits: u64) -> u64 {
    fastrand::Rng::with_seed(bits).u64(..)
}
