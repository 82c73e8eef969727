//! Writing a form, in plain text or LaTeX. A form can be exponentially longer written than stored, so it may be cut.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::{Form, Forms, LEFT, NumberUpStar, RIGHT};

/// A way to write values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// As in `{1/2^*|+-1}`. [`crate::GameValue::parse`] reads it.
    Plain,
    /// For LaTeX's mathematical mode, with no packages.
    Latex,
}

/// A value as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The text.
    pub text: String,
    /// Whether the deepest options are left out, with dots in their place.
    pub is_cut: bool,
}

struct Symbols {
    open: &'static str,
    bar: &'static str,
    close: &'static str,
    dots: &'static str,
    switch: &'static str,
    /// What opens a tiny, what opens a miny, and what closes both.
    tiny: [&'static str; 3],
}

impl Notation {
    fn symbols(self) -> Symbols {
        match self {
            Self::Plain => {
                Symbols { open: "{", bar: "|", close: "}", dots: "...", switch: "+-", tiny: ["Tiny(", "Miny(", ")"] }
            }
            Self::Latex => Symbols {
                open: r"\{",
                bar: r" \mid ",
                close: r"\}",
                dots: r"\ldots",
                switch: r"\pm ",
                tiny: [r"\mathbf{+}_{", r"\mathbf{-}_{", "}"],
            },
        }
    }

    pub(crate) fn number(self, number: &BigRational) -> String {
        if self == Self::Plain || number.is_integer() {
            return number.to_string();
        }
        let sign = if number.is_negative() { "-" } else { "" };
        format!(r"{sign}\frac{{{}}}{{{}}}", number.numer().abs(), number.denom())
    }

    fn ups(self, ups: i32) -> String {
        let (count, down) = (ups.unsigned_abs() as usize, usize::from(ups < 0));
        match (self, count) {
            (_, 0) => String::new(),
            (Self::Plain, 1 | 2) => ["^", "v"][down].repeat(count),
            (Self::Plain, _) => format!("{}{count}", ["^", "v"][down]),
            (Self::Latex, 2) => [r"{\Uparrow}", r"{\Downarrow}"][down].to_owned(),
            (Self::Latex, 1) => [r"{\uparrow}", r"{\downarrow}"][down].to_owned(),
            (Self::Latex, _) => format!("{}{count}", self.ups(ups.signum())),
        }
    }

    fn nimber(self, nimber: u64) -> String {
        let star = if self == Self::Plain { "*" } else { r"{\ast}" };
        match nimber {
            0 => String::new(),
            1 => star.to_owned(),
            _ => format!("{star}{nimber}"),
        }
    }
}

/// What remains to be written.
enum Piece {
    Text(&'static str),
    Form { form: Form, negated: bool, levels: usize },
}

impl Forms {
    /// Writes as many levels of options as fit in `max_length` bytes. A simple value is never cut.
    pub fn write(&self, form: Form, notation: Notation, max_length: usize) -> Written {
        if let Some(simple) = self.simple(form) {
            return Written { text: self.write_simple(simple, false, notation), is_cut: false };
        } else if let Some(text) = self.write_levels(form, usize::MAX, notation, max_length) {
            return Written { text, is_cut: false };
        }
        let (mut fitting, mut too_many, mut text) = (0, max_length, notation.symbols().dots.to_owned());
        while fitting + 1 < too_many {
            let levels = (fitting + too_many) / 2;
            match self.write_levels(form, levels, notation, max_length) {
                Some(longer) => (fitting, text) = (levels, longer),
                None => too_many = levels,
            }
        }
        Written { text, is_cut: true }
    }

    fn write_simple(&self, simple: NumberUpStar, negated: bool, notation: Notation) -> String {
        let number = self.numbers.exact(simple.number);
        let (number, ups) = if negated { (&-number, -simple.ups) } else { (number, simple.ups) };
        let number = if number.is_zero() && !simple.is_number() { String::new() } else { notation.number(number) };
        number + &notation.ups(ups) + &notation.nimber(simple.nimber)
    }

    fn write_levels(&self, form: Form, levels: usize, notation: Notation, max_length: usize) -> Option<String> {
        let symbols = notation.symbols();
        let (mut text, mut pieces) = (String::new(), vec![Piece::Form { form, negated: false, levels }]);
        while let Some(piece) = pieces.pop() {
            match piece {
                Piece::Text(piece) => text += piece,
                Piece::Form { form, negated, levels } => match self.simple(form) {
                    Some(simple) => text += &self.write_simple(simple, negated, notation),
                    None if levels == 0 => text += symbols.dots,
                    None => pieces.extend(self.pieces(form, negated, levels - 1, &symbols).into_iter().rev()),
                },
            }
            if text.len() > max_length {
                return None;
            }
        }
        Some(text)
    }

    fn pieces(&self, form: Form, negated: bool, levels: usize, symbols: &Symbols) -> Vec<Piece> {
        let part = |form, negated| Piece::Form { form, negated, levels };
        if let Some(stake) = self.as_switch(form) {
            return vec![Piece::Text(symbols.switch), part(stake, false)];
        }
        if let Some((ahead, threat)) = self.as_tiny(form) {
            let name = symbols.tiny[ahead ^ usize::from(negated)];
            return vec![Piece::Text(name), part(threat, ahead == LEFT), Piece::Text(symbols.tiny[2])];
        }
        let mut pieces = vec![Piece::Text(symbols.open)];
        for (side, end) in [(LEFT, symbols.bar), (RIGHT, symbols.close)] {
            for option in self.in_written_order(self.stored_options(form, side ^ usize::from(negated))) {
                pieces.extend([part(option, negated), Piece::Text(",")]);
            }
            pieces.pop();
            pieces.push(Piece::Text(end));
        }
        pieces
    }

    /// An order that depends on the values alone.
    pub(super) fn in_written_order(&self, options: &[Form]) -> Vec<Form> {
        let mut options = options.to_vec();
        options.sort_by_key(|&option| {
            let simple = self.simple(option).map(|simple| (simple.ups.abs(), simple.nimber));
            (simple.is_none(), std::cmp::Reverse(self.stops(option)), simple, self.node(option).fingerprint)
        });
        options
    }

    fn only_option(&self, form: Form, side: usize) -> Option<Form> {
        match self.stored_options(form, side) {
            &[option] if self.simple(form).is_none() => Some(option),
            _ => None,
        }
    }

    /// The number x, if the form is {x | -x}.
    fn as_switch(&self, form: Form) -> Option<Form> {
        let (left, right) = (self.only_option(form, LEFT)?, self.only_option(form, RIGHT)?);
        let (gain, loss) = (self.numbers.exact(self.as_number(left)?), self.numbers.exact(self.as_number(right)?));
        (*gain == -loss).then_some(left)
    }

    /// For {0 | {0 | G}} with G well below 0, Left and G. For its mirror image, Right and the G that is well above 0.
    fn as_tiny(&self, form: Form) -> Option<(usize, Form)> {
        [LEFT, RIGHT].into_iter().find_map(|ahead| {
            let reply = self.only_option(form, 1 - ahead)?;
            let threat = self.only_option(reply, 1 - ahead)?;
            let ends_at_zero = [form, reply].iter().all(|&form| self.only_option(form, ahead) == Some(Form::ZERO));
            let stop = self.stops(threat)[ahead];
            (ends_at_zero && if ahead == LEFT { stop.is_negative() } else { stop.is_positive() })
                .then_some((ahead, threat))
        })
    }
}
