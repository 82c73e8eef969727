//! Python functions as a [`Game`]. A position is one cell: its number in the [`Listing`].

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lastmove_core::{EndingResult, Error, Game, Moves, Options, Outcome, Report, Side, SolutionFormat, Stop, Value};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use smallvec::SmallVec;

use crate::limits::{Caller, Limits};
use crate::listing::{Failure, Functions, Listing, Role, Status};
use crate::rules::Rules;

#[derive(FromPyObject)]
struct Settings {
    misere: bool,
    revisit: bool,
    players: Option<[String; 2]>,
}

/// What a game has found out, from one call to the next. `lastmove.Game` lets only one call use it at a time.
#[pyclass(frozen, module = "lastmove._native")]
#[derive(Default)]
pub struct Positions(Arc<Mutex<Listing>>);

fn locked(listing: &Mutex<Listing>) -> MutexGuard<'_, Listing> {
    listing.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pymethods]
impl Positions {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __len__(&self) -> usize {
        locked(&self.0).positions.len()
    }

    fn is_allowed(&self, position: &Bound<PyAny>, functions: Functions) -> PyResult<bool> {
        let mut listing = locked(&self.0);
        let number = listing.number(position, &functions)?;
        Ok(listing.statuses[number as usize] != Status::NotAllowed)
    }

    /// The rules are good only for calls with these limits.
    fn rules(&self, definition: &Bound<PyAny>, starts: &Bound<PyList>, limits: &Limits) -> PyResult<Rules> {
        let (functions, settings): (Functions, _) = (definition.extract()?, definition.extract()?);
        let (mut listing, caller, mut cells) = (locked(&self.0), limits.for_callbacks(), Vec::new());
        for start in starts {
            let number = listing.number(&start, &functions)?;
            if listing.statuses[number as usize] == Status::NotAllowed {
                return Err(PyValueError::new_err(format!("the start {start:?} is not among the game's positions")));
            }
            cells.push([i64::from(number)]);
        }
        drop(listing);
        let game = PythonGame { listing: self.0.clone(), functions, settings, caller };
        Ok(Rules(starts.py().detach(|| lastmove_core::Rules::from_game(game, cells))))
    }

    /// The JSON summary, and a list for each field of a start from `winner` on.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        rules: &Rules,
        limits: &Limits,
        all_moves: bool,
        grundy: bool,
    ) -> PyResult<(Vec<u8>, Vec<Bound<'py, PyList>>)> {
        let (mut options, mut report, mut summary) = (Options::default(), Report::default(), Vec::new());
        (options.all_winners, options.all_moves, options.all_nim_values) = (true, all_moves, grundy);
        (report.format, report.summary) = (SolutionFormat::Json, true);
        let solution = limits.run(py, |limits| lastmove_core::solve(&rules.0, &options, limits))?;
        solution.write(&report, &mut summary)?;
        let (listing, columns) = (locked(&self.0), [(); 6].map(|()| PyList::empty(py)));
        let position = |cells: Vec<i128>| listing.positions[cells[0] as usize].bind(py).clone();
        let each = |moves: Vec<Vec<i128>>| moves.into_iter().map(position).collect::<Vec<_>>();
        let mut names: Vec<(_, Bound<PyString>)> = Vec::new();
        for start in solution.starts() {
            let known = names.iter().position(|name| name.0 == start.winner).unwrap_or_else(|| {
                names.push((start.winner, PyString::new(py, &rules.0.winner_name(start.winner, Default::default()))));
                names.len() - 1
            });
            columns[0].append(&names[known].1)?;
            columns[1].append(start.moves_to_win)?;
            columns[2].append(start.grundy)?;
            columns[3].append(start.best_move.map(position))?;
            columns[4].append(start.winning_moves.filter(|_| all_moves).map(each))?;
            columns[5].append(start.legal_moves.map(each))?;
        }
        Ok((summary, columns.into()))
    }
}

struct PythonGame {
    listing: Arc<Mutex<Listing>>,
    functions: Functions,
    settings: Settings,
    caller: Arc<Caller>,
}

impl PythonGame {
    /// A copy, as the solver may ask for another list while it goes through this one.
    #[inline]
    fn list(&self, role: Role, position: &[i64]) -> Result<SmallVec<[u32; 16]>, Error> {
        let (mut listing, number) = (locked(&self.listing), position[0] as usize);
        if listing.known(role, number).is_none() {
            if self.caller.has_raised() {
                return Err(Stop::Cancelled.into());
            }
            Python::attach(|py| listing.call(py, role, number, &self.functions, &self.caller)).map_err(|failure| {
                match failure {
                    Failure::Raised(error) => self.caller.raise(error),
                    Failure::Stopped(stop) => stop,
                }
            })?;
        }
        Ok(SmallVec::from_slice(listing.known(role, number).unwrap_or_default()))
    }
}

impl Game for PythonGame {
    fn moves(&self, position: &[i64], player: Side, moves: &mut Moves) -> Result<(), Error> {
        let role = if player == Side::First || self.is_impartial() { Role::FirstMoves } else { Role::SecondMoves };
        self.list(role, position)?.iter().all(|&next| moves.add(&[next.into()]));
        Ok(())
    }

    fn ending(&self, position: &[i64]) -> Result<Option<EndingResult>, Error> {
        if self.functions.endings.iter().all(Option::is_none) {
            return Ok(None);
        }
        let status = locked(&self.listing).statuses[position[0] as usize];
        Ok(if let Status::Ends(outcome) = status { Some(EndingResult::ForMover(outcome)) } else { None })
    }

    fn stuck(&self, _: Side) -> Outcome {
        if self.settings.misere { Outcome::Win } else { Outcome::Loss }
    }

    fn is_impartial(&self) -> bool {
        self.functions.moves.len() == 1
    }

    fn forbids_revisit(&self) -> bool {
        !self.settings.revisit
    }

    fn components(&self, position: &[i64], add: &mut dyn FnMut(&[i64])) -> Result<bool, Error> {
        if self.functions.components.is_some() {
            self.list(Role::Components, position)?.iter().for_each(|&component| add(&[component.into()]));
        }
        Ok(self.functions.components.is_some())
    }

    /// A name is quoted where it would not show, as the empty word would not.
    fn show(&self, position: &[i64]) -> Vec<Value> {
        let name = Python::attach(|py| -> PyResult<String> {
            let position = locked(&self.listing).positions[position[0] as usize].bind(py).clone();
            match position.str()?.to_string_lossy().trim() {
                "" => Ok(position.repr()?.to_string()),
                name => Ok(name.to_owned()),
            }
        });
        vec![Value::Name(name.map_err(|error| self.caller.raise(error)).unwrap_or_default())]
    }

    fn players(&self) -> Option<[String; 2]> {
        self.settings.players.clone()
    }
}
