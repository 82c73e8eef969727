//! A canonical form that stands on its own, for users of the library.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;
use std::sync::Arc;

use hashbrown::HashMap;
use num_rational::BigRational;

use super::{Calculator, Form, Forms, Notation, OutcomeClass, Thermograph, Written};
use crate::error::{Error, Halt};
use crate::game::Side;
use crate::limits::{Budget, Limits, Stop};
use crate::values::Algebra;

/// The value of a finite game in normal play, as its canonical form. Clones are cheap.
///
/// Values are partially ordered: `partial_cmp` gives `None` for two that are confused with each other.
///
/// ```
/// use lastmove_core::{GameValue, OutcomeClass};
///
/// let [switch, up_star]: [GameValue; 2] = ["{2|-1/2}".parse()?, "^*".parse()?];
/// assert_eq!((&switch + &up_star).to_string(), "{2^*|-1/2^*}");
/// assert_eq!(switch.outcome(), OutcomeClass::Next);
/// assert_eq!(switch.temperature().to_string(), "5/4");
/// assert!(&up_star + &up_star > GameValue::from(0));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
///
/// # Panics
///
/// The operators, and the methods that take no [`Limits`], work within the default ones and panic if those do not
/// suffice. Very large forms can need that much; use the methods that take limits for them.
#[derive(Clone)]
pub struct GameValue {
    forms: Arc<Forms>,
    form: Form,
}

impl GameValue {
    /// How many bytes of a value are displayed. [`GameValue::write`] takes any other length.
    pub(crate) const DISPLAYED_LENGTH: usize = 1_000_000;

    pub(crate) fn stored(forms: &Arc<Forms>, form: Form) -> Self {
        Self { forms: forms.clone(), form }
    }

    /// Keeps only what the result is made of.
    pub(crate) fn copied(calculator: &Calculator, form: Form) -> Result<Self, Stop> {
        let mut own = Calculator::new(&Budget::default());
        let form = own.import(calculator.forms(), form)?;
        Ok(Self { forms: Arc::new(own.into_forms()), form })
    }

    fn compute(limits: &Limits, work: impl FnOnce(&mut Calculator) -> Result<Form, Stop>) -> Result<Self, Error> {
        let mut calculator = Calculator::new(&Budget::new(limits));
        let form = work(&mut calculator)?;
        Ok(Self::copied(&calculator, form)?)
    }

    pub(crate) fn copy_to(&self, calculator: &mut Calculator) -> Result<Form, Stop> {
        calculator.import(&self.forms, self.form)
    }

    /// The game in which Left can move to `left` and Right to `right`.
    pub fn new(left: &[Self], right: &[Self], limits: &Limits) -> Result<Self, Error> {
        Self::compute(limits, |calculator| {
            let [left, right] =
                [left, right].map(|options| options.iter().map(|it| it.copy_to(calculator)).collect::<Result<_, _>>());
            calculator.game([left?, right?])
        })
    }

    /// Works out an expression such as `{2|-1/2} + ^* - Tiny(1)`.
    pub fn parse(text: &str, limits: &Limits) -> Result<Self, Error> {
        let mut calculator = Calculator::new(&Budget::new(limits));
        match calculator.parse(text) {
            Ok(form) => Ok(Self::copied(&calculator, form)?),
            Err(Halt::Problem(problem)) => Err(Error::in_text("value", text, *problem)),
            Err(Halt::Stop(stop)) => Err(stop.into()),
        }
    }

    /// The sum of the two games.
    pub fn checked_add(&self, other: &Self, limits: &Limits) -> Result<Self, Error> {
        Self::compute(limits, |calculator| {
            let terms = [self.copy_to(calculator)?, other.copy_to(calculator)?];
            calculator.sum(&terms)
        })
    }

    /// The game with the players exchanged.
    pub fn checked_neg(&self, limits: &Limits) -> Result<Self, Error> {
        Self::compute(limits, |calculator| self.copy_to(calculator).and_then(|form| calculator.negative(form)))
    }

    /// `None` if the two are confused with each other.
    pub fn compare(&self, other: &Self, limits: &Limits) -> Result<Option<Ordering>, Error> {
        let mut calculator = Calculator::new(&Budget::new(limits));
        let (g, h) = (self.copy_to(&mut calculator)?, other.copy_to(&mut calculator)?);
        Ok(calculator.compare(g, h)?)
    }

    /// The options of the canonical form. Left is the first player.
    pub fn options(&self, player: Side, limits: &Limits) -> Result<Vec<Self>, Error> {
        let mut calculator = Calculator::new(&Budget::new(limits));
        let form = self.copy_to(&mut calculator)?;
        let options = calculator.options(form, player)?;
        let forms = Arc::new(calculator.into_forms());
        Ok(forms.in_written_order(&options).into_iter().map(|option| Self::stored(&forms, option)).collect())
    }

    /// About how many ups the game is worth, if it is all-small: wherever one player can move, so can the other.
    pub fn atomic_weight(&self, limits: &Limits) -> Result<Option<Self>, Error> {
        let mut calculator = Calculator::new(&Budget::new(limits));
        let form = self.copy_to(&mut calculator)?;
        let weight = calculator.atomic_weight(form, &mut HashMap::new())?;
        Ok(weight.map(|weight| Self::copied(&calculator, weight)).transpose()?)
    }

    /// Who wins.
    pub fn outcome(&self) -> OutcomeClass {
        OutcomeClass::of(self.partial_cmp(&0.into()))
    }

    /// The numbers at which play stops if Left begins, and if Right does.
    pub fn stops(&self) -> [BigRational; 2] {
        self.forms.stops(self.form).map(Clone::clone)
    }

    /// The number that the game equals, if there is one.
    pub fn as_number(&self) -> Option<BigRational> {
        self.forms.as_number(self.form).map(|number| self.forms.numbers.exact(number).clone())
    }

    /// What one copy is worth on average, in a sum of many.
    pub fn mean(&self) -> BigRational {
        self.thermograph().mean
    }

    /// How urgent it is to move. It is 0 for a number plus an infinitesimal, and -1/d for a number with denominator d.
    pub fn temperature(&self) -> BigRational {
        self.thermograph().temperature
    }

    pub(crate) fn thermograph(&self) -> Thermograph {
        within_default_limits(self.forms.thermograph(self.form, &mut HashMap::new(), &Budget::default()))
    }

    /// The canonical form, with as many levels of options as fit in `max_length` bytes.
    pub fn write(&self, notation: Notation, max_length: usize) -> Written {
        self.forms.write(self.form, notation, max_length)
    }

    fn fingerprint(&self) -> u64 {
        self.forms.node(self.form).fingerprint
    }
}

fn within_default_limits<T>(result: Result<T, impl Into<Error>>) -> T {
    result.unwrap_or_else(|error| panic!("{}", error.into()))
}

impl From<i64> for GameValue {
    fn from(integer: i64) -> Self {
        within_default_limits(Self::compute(&Limits::default(), |calculator| Ok(calculator.integer(integer))))
    }
}

impl FromStr for GameValue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &Limits::default())
    }
}

/// In plain notation, cut to a million characters.
impl fmt::Display for GameValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.write(Notation::Plain, Self::DISPLAYED_LENGTH).text)
    }
}

impl fmt::Debug for GameValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl PartialEq for GameValue {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint() == other.fingerprint() && self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl Eq for GameValue {}

impl Hash for GameValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint().hash(state);
    }
}

impl PartialOrd for GameValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        within_default_limits(self.compare(other, &Limits::default()))
    }
}

impl Neg for &GameValue {
    type Output = GameValue;

    fn neg(self) -> GameValue {
        within_default_limits(self.checked_neg(&Limits::default()))
    }
}

impl Add for &GameValue {
    type Output = GameValue;

    fn add(self, other: Self) -> GameValue {
        within_default_limits(self.checked_add(other, &Limits::default()))
    }
}

impl Sub for &GameValue {
    type Output = GameValue;

    fn sub(self, other: Self) -> GameValue {
        self + &-other
    }
}

impl Neg for GameValue {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Add for GameValue {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl Sub for GameValue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        &self - &other
    }
}
