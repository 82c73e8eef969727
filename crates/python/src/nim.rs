//! Nim values, lent to Python through the buffer protocol.

use std::ffi::c_int;

use lastmove_core::{Error, Language, NimSequence, NimValues, Repeat, SequenceFormat};
use pyo3::prelude::*;
use pyo3::{PyErr, ffi};

use crate::language;
use crate::limits::Limits;
use crate::rules::Rules;

/// Its bytes are the values up to the end of the first period, or all of them if none is proved.
#[pyclass(frozen, module = "lastmove._native")]
pub struct Sequence {
    sequence: NimSequence,
    language: Language,
    /// Owns the bytes if there is a period; otherwise `sequence` does.
    _first_period: Option<NimValues>,
    address: usize,
    byte_count: usize,
    /// The values' type, as the `struct` module names it.
    #[pyo3(get)]
    format: char,
}

#[pymethods]
impl Sequence {
    #[new]
    fn new(py: Python, rules: &Rules, upto: u64, limits: &Limits, lang: &str) -> PyResult<Self> {
        let language = language(lang)?;
        limits.run(py, |limits| Self::lending(NimSequence::compute(&rules.0, upto, limits)?, language))
    }

    fn json(&self, py: Python) -> PyResult<String> {
        self.render(py, SequenceFormat::JsonSummary)
    }

    fn text(&self, py: Python) -> PyResult<String> {
        self.render(py, SequenceFormat::Text)
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        self.render(py, SequenceFormat::Svg)
    }

    unsafe fn __getbuffer__(this: Bound<Self>, view: *mut ffi::Py_buffer, flags: c_int) -> PyResult<()> {
        const READ_ONLY: c_int = 1;
        let (start, length) = (std::ptr::with_exposed_provenance_mut(this.get().address), this.get().byte_count);
        // SAFETY: the bytes are on the heap and belong to this frozen object, to which the view keeps a reference.
        let status = unsafe { ffi::PyBuffer_FillInfo(view, this.as_ptr(), start, length as isize, READ_ONLY, flags) };
        if status == 0 { Ok(()) } else { Err(PyErr::fetch(this.py())) }
    }
}

impl Sequence {
    fn lending(mut sequence: NimSequence, language: Language) -> Result<Self, Error> {
        let first_period = sequence.period().map(|repeat| up_to_end_of_period(&sequence, repeat));
        let (format, (address, byte_count)) = match first_period.as_ref().map_or_else(|| sequence.values(), Ok)? {
            NimValues::U8(values) => ('B', extent(values)),
            NimValues::U16(values) => ('H', extent(values)),
            NimValues::U32(values) => ('I', extent(values)),
            _ => unreachable!("the binding is released with the library, and knows each of its types of values"),
        };
        Ok(Self { sequence, language, _first_period: first_period, address, byte_count, format })
    }

    fn render(&self, py: Python, format: SequenceFormat) -> PyResult<String> {
        let mut bytes = Vec::new();
        py.detach(|| self.sequence.write(format, self.language, &mut bytes))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

fn up_to_end_of_period(sequence: &NimSequence, repeat: Repeat) -> NimValues {
    let values = (0..repeat.preperiod + repeat.period).map_while(|heap| sequence.get(heap));
    match sequence.max().0 {
        0..=0xFF => NimValues::U8(values.map(|value| value as u8).collect()),
        0x100..=0xFFFF => NimValues::U16(values.map(|value| value as u16).collect()),
        _ => NimValues::U32(values.map(|value| value as u32).collect()),
    }
}

fn extent<T>(values: &[T]) -> (usize, usize) {
    (values.as_ptr().expose_provenance(), size_of_val(values))
}
