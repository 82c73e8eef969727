//! `lastmove._native`: the library as the Python package calls it. Results cross as JSON and text, and
//! `lastmove/_native.pyi` describes every function.

mod game;
mod limits;
mod listing;
mod nim;
mod rules;
mod values;
mod variants;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        game::Positions,
        limits::Limits,
        nim::Sequence,
        rules::Rules,
        values::{Form, Values},
        variants::Variants,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| lastmove::run(arguments))
    }

    #[pyfunction]
    fn default_memory() -> u64 {
        crate::limits::default_memory()
    }

    #[pyfunction]
    fn cores() -> usize {
        crate::limits::cores()
    }
}

mod errors {
    pyo3::import_exception!(lastmove._errors, RulesError);
    pyo3::import_exception!(lastmove._errors, LimitError);
}

fn exception(error: lastmove_core::Error) -> PyErr {
    if let Some(stop) = error.stop() {
        return errors::LimitError::new_err((error.message().to_string(), stop_name(stop)));
    }
    let place = error.place();
    errors::RulesError::new_err((
        error.render(lastmove_core::Language::English, false).trim_end().trim_start_matches("error: ").to_owned(),
        place.map(|place| place.line),
        place.map(|place| place.column),
    ))
}

/// As in JSON.
fn stop_name(stop: lastmove_core::Stop) -> &'static str {
    match stop {
        lastmove_core::Stop::Time => "time",
        lastmove_core::Stop::Memory => "memory",
        _ => "cancelled",
    }
}

fn language(tag: &str) -> PyResult<lastmove_core::Language> {
    let complaint = || pyo3::exceptions::PyValueError::new_err(format!("lang must be 'en' or 'ru', not {tag:?}"));
    lastmove_core::Language::from_tag(tag).ok_or_else(complaint)
}
