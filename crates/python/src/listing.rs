//! What the user's functions have said so far: his positions by number, and the lists of them that he has returned.

use std::ops::Range;

use hashbrown::HashTable;
use lastmove_core::{Outcome, Stop};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFrozenSet, PyString, PyTuple};

use crate::limits::Caller;

/// What is kept here for each position, with the spare room of growing vectors.
const BYTES_PER_POSITION: u64 = 64;
const BYTES_PER_LISTED: u64 = 8;

/// Measuring a position takes longer than numbering it, so after the first ones only a sample is measured.
const ALL_MEASURED: usize = 1 << 12;
const SAMPLE_STEP: usize = 64;

/// So many are taken from one call between looks at the limits, as it may yield them for ever.
const ITEMS_BETWEEN_CHECKS: usize = 1 << 10;

/// The functions that return positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    FirstMoves,
    SecondMoves,
    Components,
}

#[derive(FromPyObject)]
pub struct Functions {
    pub moves: Vec<Py<PyAny>>,
    pub components: Option<Py<PyAny>>,
    pub is_allowed: Option<Py<PyAny>>,
    /// For a win, a loss and a draw.
    pub endings: [Option<Py<PyAny>>; 3],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Live,
    Ends(Outcome),
    NotAllowed,
}

/// A call that did not return.
pub enum Failure {
    Raised(PyErr),
    Stopped(Stop),
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

/// It only grows, so no function is asked the same thing twice.
#[derive(Default)]
pub struct Listing {
    pub positions: Vec<Py<PyAny>>,
    pub statuses: Vec<Status>,
    /// Each position's number, and half of its hash.
    numbers: HashTable<(u32, u32)>,
    /// By role and position: where its list is in `listed`.
    lists: [Vec<Range<u32>>; 3],
    listed: Vec<u32>,
    bytes: u64,
}

const NOT_LISTED: Range<u32> = u32::MAX..u32::MAX;

fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

impl Listing {
    pub fn number(&mut self, position: &Bound<PyAny>, functions: &Functions) -> PyResult<u32> {
        let py = position.py();
        let tag = ((position.hash()? as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        for &(number, _) in self.numbers.iter_hash(spread(tag)).filter(|entry| entry.1 == tag) {
            let known = self.positions[number as usize].bind(py);
            if known.is(position) || known.eq(position)? {
                return Ok(number);
            }
        }
        let (status, number) = (functions.status(position)?, self.positions.len());
        self.bytes += BYTES_PER_POSITION
            + match number {
                ..ALL_MEASURED => size_of_position(position)?,
                _ if number.is_multiple_of(SAMPLE_STEP) => SAMPLE_STEP as u64 * size_of_position(position)?,
                _ => 0,
            };
        self.positions.push(position.clone().unbind());
        self.statuses.push(status);
        self.numbers.insert_unique(spread(tag), (number as u32, tag), |entry| spread(entry.1));
        Ok(number as u32)
    }

    /// What a function has returned for this position, if it has been called.
    #[inline]
    pub fn known(&self, role: Role, number: usize) -> Option<&[u32]> {
        let range = self.lists[role as usize].get(number).filter(|range| **range != NOT_LISTED)?;
        Some(&self.listed[range.start as usize..range.end as usize])
    }

    /// Calls a function for this position. Nothing is kept of a call that fails.
    pub fn call(
        &mut self,
        py: Python,
        role: Role,
        number: usize,
        functions: &Functions,
        caller: &Caller,
    ) -> Result<(), Failure> {
        let first = self.listed.len();
        self.list(py, role, number, functions, caller).inspect_err(|_| self.listed.truncate(first))?;
        let lists = &mut self.lists[role as usize];
        lists.resize(lists.len().max(number + 1), NOT_LISTED);
        lists[number] = first as u32..self.listed.len() as u32;
        Ok(())
    }

    fn list(
        &mut self,
        py: Python,
        role: Role,
        number: usize,
        functions: &Functions,
        caller: &Caller,
    ) -> Result<(), Failure> {
        self.check_room(caller)?;
        let (position, first) = (self.positions[number].bind(py).clone(), self.listed.len());
        let (function, what) = match role {
            Role::Components => (functions.components.as_ref(), "the components of"),
            _ => (functions.moves.get(role as usize), "the moves from"),
        };
        let Some(function) = function else { return Ok(()) };
        let returned = function.bind(py).call1((&position,))?;
        // A word would be taken for a list of its letters, and another game would be solved.
        let is_text = returned.is_instance_of::<PyString>() || returned.is_instance_of::<PyBytes>();
        if is_text || !returned.get_type().hasattr(pyo3::intern!(py, "__iter__"))? {
            let complaint = format!("{what} {position:?} must be a collection of positions, not {returned:?}");
            return Err(PyTypeError::new_err(complaint).into());
        }
        for (count, item) in returned.try_iter()?.enumerate() {
            let (item, is_repeat) =
                (item?, |listed: &[u32], next| role != Role::Components && listed.last() == Some(&next));
            let next = self.number(&item, functions)?;
            match self.statuses[next as usize] {
                Status::NotAllowed if role == Role::Components => {
                    return Err(PyValueError::new_err(format!(
                        "the component {item:?} is not among the game's positions"
                    ))
                    .into());
                }
                Status::NotAllowed => {}
                _ if is_repeat(&self.listed[first..], next) => {}
                _ => self.listed.push(next),
            }
            if count % ITEMS_BETWEEN_CHECKS == ITEMS_BETWEEN_CHECKS - 1 {
                self.check_room(caller)?;
                caller.check_clock().map_err(Failure::Stopped)?;
            }
        }
        Ok(())
    }

    pub fn check_room(&self, caller: &Caller) -> Result<(), Failure> {
        let fits = self.bytes + BYTES_PER_LISTED * self.listed.len() as u64 <= caller.memory_for_positions()
            && self.listed.len().max(self.positions.len()) < u32::MAX as usize / 2;
        if fits { Ok(()) } else { Err(Failure::Stopped(Stop::Memory)) }
    }
}

impl Functions {
    fn status(&self, position: &Bound<PyAny>) -> PyResult<Status> {
        let holds = |test: &Py<PyAny>| test.bind(position.py()).call1((position,))?.is_truthy();
        if !self.is_allowed.as_ref().map_or(Ok(true), holds)? {
            return Ok(Status::NotAllowed);
        }
        for (test, outcome) in self.endings.iter().zip([Outcome::Win, Outcome::Loss, Outcome::Draw]) {
            if test.as_ref().map_or(Ok(false), holds)? {
                return Ok(Status::Ends(outcome));
            }
        }
        Ok(Status::Live)
    }
}

/// Members of a tuple or set are often shared between positions, so this errs on the high side.
fn size_of_position(position: &Bound<PyAny>) -> PyResult<u64> {
    let measure = position.py().import("sys")?.getattr("getsizeof")?;
    let size = |object: &Bound<PyAny>| measure.call1((object,))?.extract::<u64>();
    if position.is_instance_of::<PyTuple>() || position.is_instance_of::<PyFrozenSet>() {
        return position.try_iter()?.try_fold(size(position)?, |sum, member| Ok(sum + size(&member?)?));
    }
    size(position)
}
