//! Canonical forms of short partisan games in normal play (Conway; Siegel, *Combinatorial Game Theory*, chapter II).
//!
//! Each form is stored once, so equal values have equal [`Form`]s. A number plus ups plus a nimber is stored as those
//! three, and gets options only when they are needed. Left is [`Side::First`].

mod atomic_weight;
mod calculator;
mod game_value;
mod notation;
mod numbers;
mod order;
mod parse;
mod simplify;
mod sum;
mod thermograph;

use smallvec::SmallVec;

pub(crate) use calculator::Calculator;
pub use game_value::GameValue;
pub use notation::{Notation, Written};
use numbers::{Number, Numbers};
pub use order::OutcomeClass;
pub(crate) use thermograph::Thermograph;

use crate::game::Side;

const LEFT: usize = Side::First as usize;
const RIGHT: usize = Side::Second as usize;

/// A canonical form, by its index in [`Forms`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(u32);

impl Form {
    pub const ZERO: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One player's options.
pub(crate) type Options = SmallVec<[Form; 8]>;

/// A number, plus `ups` times up, plus a nimber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct NumberUpStar {
    number: Number,
    ups: i32,
    nimber: u64,
}

impl NumberUpStar {
    fn is_number(self) -> bool {
        self.ups == 0 && self.nimber == 0
    }
}

#[derive(Clone, Copy)]
struct Node {
    simple: Option<NumberUpStar>,
    /// Where Left's options begin in `Forms::options`, where Right's begin and where they end.
    /// `None` for a simple form whose options were never needed.
    option_bounds: Option<[u32; 3]>,
    stops: [Number; 2],
    /// A hash of the value that is the same in every [`Forms`].
    fingerprint: u64,
}

/// Stored forms. The options of a form that is not simple come before it.
#[derive(Clone, Default)]
pub(crate) struct Forms {
    nodes: Vec<Node>,
    options: Vec<Form>,
    numbers: Numbers,
}

impl Forms {
    #[inline]
    fn node(&self, form: Form) -> &Node {
        &self.nodes[form.index()]
    }

    #[inline]
    fn simple(&self, form: Form) -> Option<NumberUpStar> {
        self.node(form).simple
    }

    #[inline]
    fn as_number(&self, form: Form) -> Option<Number> {
        self.simple(form).filter(|simple| simple.is_number()).map(|simple| simple.number)
    }

    pub fn as_nimber(&self, form: Form) -> Option<u64> {
        self.simple(form).filter(|simple| (simple.number, simple.ups) == (Number::ZERO, 0)).map(|simple| simple.nimber)
    }

    /// In ascending order of their indices. Empty for a simple form whose options were never needed.
    #[inline]
    fn stored_options(&self, form: Form, side: usize) -> &[Form] {
        self.node(form)
            .option_bounds
            .map_or(&[], |bounds| &self.options[bounds[side] as usize..bounds[side + 1] as usize])
    }

    /// The form and all that it is built from, options first. Simple forms are not taken apart.
    fn subpositions(&self, root: Form) -> Vec<Form> {
        let (mut seen, mut unvisited) = (hashbrown::HashSet::<Form>::from([root]), vec![root]);
        while let Some(form) = unvisited.pop() {
            if self.simple(form).is_none() {
                let options = [LEFT, RIGHT].into_iter().flat_map(|side| self.stored_options(form, side));
                unvisited.extend(options.filter(|&&option| seen.insert(option)));
            }
        }
        let mut forms: Vec<Form> = seen.into_iter().collect();
        forms.sort_unstable();
        forms
    }
}
