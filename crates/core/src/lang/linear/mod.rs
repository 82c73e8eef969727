//! The one reading of rules as linear arithmetic, for every method that needs moves in closed form.
//!
//! Numbers become [`Linear`] forms and conditions become [`Predicate`]s of Presburger arithmetic. The reading is exact,
//! and whatever it does not know is `None`.

mod definitions;
mod form;
mod moves;
mod predicate;
mod reader;

pub(crate) use form::{Linear, Var};
pub(crate) use moves::LinearMove;
pub(crate) use predicate::{Predicate, Test};
pub(crate) use reader::Reader;
