//! Rules, and what can be worked out from them.

use std::io::{self, Write};
use std::sync::Arc;

use lastmove_core::{
    Explanation, ExplanationFormat, Formula, FormulaFormat, Judge, Language, Opening, Options, Positions, Reply,
    Report, SolutionFormat, Source, Stop, StressOptions, Style, Table, TableFormat,
};
use pyo3::prelude::*;

use crate::errors::LimitError;
use crate::limits::Limits;
use crate::{exception, language, stop_name};

/// About how many times larger JSON becomes as Python objects.
const GROWTH_IN_PYTHON: u64 = 8;

/// So much JSON is let through whatever the limit, so that a solution that the limit stopped can say so.
const LEAST_ROOM: u64 = 1 << 20;

/// Some texts, and the limit that cut the work short.
type Rendered<const N: usize> = ([String; N], Option<&'static str>);

#[pyclass(frozen, module = "lastmove._native")]
pub struct Rules(pub lastmove_core::Rules);

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python, content: &[u8], origin: &str, constants: Vec<(String, String)>) -> PyResult<Self> {
        let parsed = py.detach(|| lastmove_core::Rules::from_source(&source(content, origin, &constants)?));
        parsed.map(Self).map_err(exception)
    }

    fn players(&self) -> [String; 2] {
        self.0.players(Language::English)
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(|warning| warning.message().to_string()).collect()
    }

    fn has_separable_starts(&self) -> bool {
        self.0.has_separable_starts()
    }

    #[pyo3(signature = (limits, *, positions=None, only_starts=None, all_winners=false, all_moves=false, summary=false))]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by keyword")]
    fn solve(
        &self,
        py: Python,
        limits: &Limits,
        positions: Option<&str>,
        only_starts: Option<Vec<usize>>,
        all_winners: bool,
        all_moves: bool,
        summary: bool,
    ) -> PyResult<Vec<u8>> {
        let (mut options, mut report) = (Options::default(), Report::default());
        (report.format, report.all_moves, report.summary) = (SolutionFormat::Json, all_moves, summary);
        (options.only_starts, options.all_winners, options.all_moves) = (only_starts, all_winners, all_moves);
        options.max_detailed_starts = if summary { 0 } else { usize::MAX };
        let json = limits.run(py, |limits| {
            let positions = positions.map(|text| Positions::from_bytes(text.as_bytes(), "starts"));
            options.positions = positions.transpose()?.map(Arc::new);
            let solution = lastmove_core::solve(&self.0, &options, limits)?;
            let mut json = BoundedJson { bytes: Vec::new(), limits };
            Ok(solution.write(&report, &mut json).ok().map(|()| json.bytes))
        })?;
        let complaint = "there are too many starts to list within the memory limit; `summary=True` leaves them out";
        json.ok_or_else(|| LimitError::new_err((complaint, "memory")))
    }

    fn judge(&self, py: Python, limits: &Limits, text: &str) -> PyResult<Vec<String>> {
        limits.run(py, |limits| Judge::new(&self.0, Language::English)?.answer(text.as_bytes(), "input", limits))
    }

    fn stress(
        &self,
        py: Python,
        limits: &Limits,
        reply: Py<PyAny>,
        seed: u64,
        runs: usize,
    ) -> PyResult<(String, Option<&'static str>)> {
        let (mut options, mut interruption) = (StressOptions::default(), None);
        (options.seed, options.runs) = (seed, runs);
        let mut program = |input: &str| match Python::attach(|py| reply.call1(py, (input,))?.extract(py)) {
            Ok((true, text)) => Ok(Reply::Printed(text)),
            Ok((false, text)) => Ok(Reply::Failed(text)),
            Err(error) => {
                interruption = Some(error);
                Err(Stop::Cancelled.into())
            }
        };
        let stress =
            limits.run(py, |limits| Judge::new(&self.0, Language::English)?.stress(&options, limits, &mut program));
        interruption.map_or(stress, Err).map(|stress| (stress.to_json(), stress.stop.map(stop_name)))
    }

    fn formula(&self, py: Python, limits: &Limits, lang: &str, claim: Option<&str>) -> PyResult<[Option<String>; 4]> {
        use FormulaFormat::{Dot, Json, Svg, Text};
        let style = style(lang)?;
        limits.run(py, |limits| {
            let formula =
                claim.map_or_else(|| Formula::find(&self.0, limits), |claim| Formula::judge(&self.0, claim, limits))?;
            Ok([Json, Text, Svg, Dot].map(|format| formula.render(format, &style)))
        })
    }

    fn table(&self, py: Python, limits: &Limits, lang: &str) -> PyResult<Rendered<3>> {
        let style = style(lang)?;
        limits.run(py, |limits| {
            let table = Table::new(&self.0, limits)?;
            let formats = [TableFormat::Json, TableFormat::Text, TableFormat::Svg];
            Ok((formats.map(|format| table.render(format, &style)), table.stop().map(stop_name)))
        })
    }

    fn explain(
        &self,
        py: Python,
        limits: &Limits,
        lang: &str,
        heaps: Option<Vec<i64>>,
        depth: Option<u32>,
    ) -> PyResult<Rendered<5>> {
        use ExplanationFormat::{Dot, Json, Markdown, Svg, Text};
        let (style, opening) = (style(lang)?, heaps.map_or_else(Opening::default, Opening::Heaps));
        limits.run(py, |limits| {
            let explanation = Explanation::new(&self.0, &opening, depth, limits)?;
            let texts = [Json, Text, Markdown, Svg, Dot].map(|format| explanation.render(format, &style));
            Ok((texts, explanation.stop().map(stop_name)))
        })
    }
}

pub fn source(content: &[u8], origin: &str, constants: &[(String, String)]) -> Result<Source, lastmove_core::Error> {
    let source = Source::from_bytes(content)?.named(origin);
    Ok(constants.iter().fold(source, |source, (name, value)| source.set(name, value)))
}

pub fn style(lang: &str) -> PyResult<Style> {
    let mut style = Style::default();
    style.language = language(lang)?;
    Ok(style)
}

/// The library keeps a start in a byte, so it can solve far more of them than Python can hold.
struct BoundedJson<'a> {
    bytes: Vec<u8>,
    limits: &'a lastmove_core::Limits,
}

impl Write for BoundedJson<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let room = (self.limits.max_memory / GROWTH_IN_PYTHON).max(LEAST_ROOM);
        if (self.bytes.len() + more.len()) as u64 > room || self.limits.host.cancelled() {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
