//! Variants of an exam task.

use lastmove_core::{VariantOptions, VariantsFormat};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::exception;
use crate::limits::Limits;
use crate::rules::{source, style};

const FORMATS: [(&str, VariantsFormat); 6] = [
    ("html", VariantsFormat::Html),
    ("markdown", VariantsFormat::Markdown),
    ("gift", VariantsFormat::Gift),
    ("moodle", VariantsFormat::Moodle),
    ("csv", VariantsFormat::Csv),
    ("json", VariantsFormat::Json),
];

#[pyclass(frozen, module = "lastmove._native")]
pub struct Variants(lastmove_core::Variants);

#[pymethods]
impl Variants {
    #[new]
    fn new(
        py: Python,
        rules: (Vec<u8>, String, Vec<(String, String)>),
        vary: Vec<String>,
        count: usize,
        seed: u64,
        solutions: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let ((content, origin, constants), mut options) = (rules, VariantOptions::default());
        (options.vary, options.count, options.seed, options.solutions) = (vary, count, seed, solutions);
        limits.run(py, |limits| {
            lastmove_core::Variants::new(&source(&content, &origin, &constants)?, &options, limits).map(Self)
        })
    }

    fn render(&self, py: Python, format: &str, lang: &str) -> PyResult<String> {
        let names = || FORMATS.map(|(name, _)| name).join(", ");
        let complaint = || PyValueError::new_err(format!("format must be one of {}, not {format:?}", names()));
        let (_, format) = FORMATS.into_iter().find(|(name, _)| *name == format).ok_or_else(complaint)?;
        let style = style(lang)?;
        py.detach(|| self.0.render(format, &style)).map_err(exception)
    }
}
