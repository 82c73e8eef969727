//! Canonical forms, and the values of a game's starts.

use std::hash::{DefaultHasher, Hash, Hasher};

use lastmove_core::{GameValue, GameValues, Notation, Side, Style, ValuesFormat};
use pyo3::prelude::*;

use crate::language;
use crate::limits::Limits;
use crate::rules::Rules;

#[pyclass(frozen, module = "lastmove._native")]
pub struct Form(GameValue);

#[pymethods]
impl Form {
    #[staticmethod]
    fn parse(py: Python, text: &str, limits: &Limits) -> PyResult<Self> {
        limits.run(py, |limits| GameValue::parse(text, limits).map(Self))
    }

    #[staticmethod]
    fn of_options(py: Python, left: Vec<PyRef<Self>>, right: Vec<PyRef<Self>>, limits: &Limits) -> PyResult<Self> {
        let [left, right] = [left, right].map(|options| options.iter().map(|it| it.0.clone()).collect::<Vec<_>>());
        limits.run(py, |limits| GameValue::new(&left, &right, limits).map(Self))
    }

    fn add(&self, py: Python, other: &Self, limits: &Limits) -> PyResult<Self> {
        limits.run(py, |limits| self.0.checked_add(&other.0, limits).map(Self))
    }

    fn negative(&self, py: Python, limits: &Limits) -> PyResult<Self> {
        limits.run(py, |limits| self.0.checked_neg(limits).map(Self))
    }

    fn compare(&self, py: Python, other: &Self, limits: &Limits) -> PyResult<Option<i8>> {
        limits.run(py, |limits| Ok(self.0.compare(&other.0, limits)?.map(|order| order as i8)))
    }

    fn options(&self, py: Python, of_left: bool, limits: &Limits) -> PyResult<Vec<Self>> {
        let player = if of_left { Side::First } else { Side::Second };
        limits.run(py, |limits| Ok(self.0.options(player, limits)?.into_iter().map(Self).collect()))
    }

    fn number(&self) -> Option<String> {
        self.0.as_number().map(|number| number.to_string())
    }

    fn write(&self, latex: bool, max_length: usize) -> (String, bool) {
        let written = self.0.write(if latex { Notation::Latex } else { Notation::Plain }, max_length);
        (written.text, written.is_cut)
    }

    fn describe(&self, py: Python, limits: &Limits) -> PyResult<Values> {
        limits.run(py, |limits| {
            let values = GameValues::of_value(&self.0, limits)?;
            values.stop().map_or(Ok(Values(values)), |stop| Err(stop.into()))
        })
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        hasher.finish()
    }
}

/// The value, outcome, mean, temperature, atomic weight and genus.
type Facts = (Option<Form>, Option<String>, Option<String>, Option<String>, Option<Form>, Option<String>);

#[pyclass(frozen, module = "lastmove._native")]
pub struct Values(GameValues);

#[pymethods]
impl Values {
    #[new]
    fn new(py: Python, rules: &Rules, limits: &Limits) -> PyResult<Self> {
        limits.run(py, |limits| GameValues::of_rules(&rules.0, limits).map(Self))
    }

    fn facts(&self) -> Vec<Facts> {
        let facts = self.0.starts().iter().map(|start| {
            let [value, weight] = [&start.value, &start.atomic_weight].map(|value| value.clone().map(Form));
            let [mean, temperature] = [start.mean(), start.temperature()].map(|number| number.map(ToString::to_string));
            (value, start.outcome.map(|outcome| outcome.to_string()), mean, temperature, weight, start.genus.clone())
        });
        facts.collect()
    }

    fn render(&self, py: Python, format: &str, lang: &str) -> PyResult<String> {
        let format = match format {
            "json" => ValuesFormat::Json,
            "latex" => ValuesFormat::Latex,
            "svg" => ValuesFormat::Svg,
            _ => ValuesFormat::Text,
        };
        let (mut style, mut bytes) = (Style::default(), Vec::new());
        style.language = language(lang)?;
        py.detach(|| self.0.write(format, &style, &mut bytes))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
