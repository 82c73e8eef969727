//! Reading an expression of values, such as `{2|-1/2} + ^*`.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::{Calculator, Form, NumberUpStar, Options, numbers};
use crate::error::{Halt, Problem, Span};
use crate::message::Message;
use crate::msg;
use crate::values::Algebra;

const MAX_NESTING: usize = 200;
const MAX_DIGITS: usize = 10_000;
const MAX_UPS: u64 = 1_000_000_000;
const MINUS: [&str; 2] = ["-", "−"];

struct Parser<'a> {
    calculator: &'a mut Calculator,
    text: &'a str,
    at: usize,
}

impl Calculator {
    /// A problem's span points into `text`.
    pub fn parse(&mut self, text: &str) -> Result<Form, Halt> {
        let mut parser = Parser { calculator: self, text, at: 0 };
        let form = if parser.has_bar_outside_brackets() { parser.game(0) } else { parser.sum(0) }?;
        parser.skip_spaces();
        if parser.rest().is_empty() { Ok(form) } else { Err(parser.unexpected(msg!("value-expected-operator"))) }
    }
}

impl Parser<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn has_bar_outside_brackets(&self) -> bool {
        let mut nesting = 0;
        self.rest().chars().any(|symbol| {
            nesting += i32::from("{(".contains(symbol)) - i32::from("})".contains(symbol));
            nesting == 0 && symbol == '|'
        })
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    /// Takes any of these spellings, if it comes next with no space before it.
    fn take(&mut self, spellings: &[&str]) -> bool {
        let is_next = |word: &&&str| self.rest().get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        spellings.iter().find(is_next).map(|word| self.at += word.len()).is_some()
    }

    fn take_after_spaces(&mut self, spellings: &[&str]) -> bool {
        self.skip_spaces();
        self.take(spellings)
    }

    fn problem(&self, from: usize, message: Message) -> Halt {
        Problem::at(Span { start: from as u32, end: self.at as u32 }, message).into()
    }

    fn unexpected(&mut self, message: Message) -> Halt {
        let from = self.at;
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
        Problem::at(Span { start: from as u32, end: self.at as u32 }, message).help(msg!("value-notation")).into()
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Halt> {
        if self.take_after_spaces(&[symbol]) {
            return Ok(());
        }
        Err(self.unexpected(msg!("value-expected-symbol", symbol = symbol)))
    }

    fn sum(&mut self, nesting: usize) -> Result<Form, Halt> {
        let mut sum = self.term(nesting)?;
        loop {
            self.skip_spaces();
            // In `1 +-2` the sign belongs to the term.
            let term = if self.rest().starts_with("+-") || self.rest().starts_with('±') || self.take(&["+"]) {
                self.term(nesting)?
            } else if self.take(&MINUS) {
                let term = self.term(nesting)?;
                self.calculator.negative(term)?
            } else {
                return Ok(sum);
            };
            sum = self.calculator.add(sum, term)?;
        }
    }

    fn term(&mut self, nesting: usize) -> Result<Form, Halt> {
        self.skip_spaces();
        let (start, nesting) = (self.at, nesting + 1);
        if nesting > MAX_NESTING {
            return Err(self.unexpected(msg!("value-too-deep", most = MAX_NESTING)));
        }
        if self.take(&["+-", "±"]) {
            return self.switch(nesting);
        } else if self.take(&["{"]) {
            return self.game(nesting).and_then(|form| self.expect("}").map(|()| form));
        } else if self.take(&["("]) {
            return self.sum(nesting).and_then(|form| self.expect(")").map(|()| form));
        }
        // The minus of `-1^` belongs to the number alone.
        let negative = self.take(&MINUS);
        self.skip_spaces();
        if negative && !self.rest().starts_with(|next: char| next.is_ascii_digit()) {
            let term = self.term(nesting)?;
            return Ok(self.calculator.negative(term)?);
        }
        let number = self.number()?;
        let number = self.calculator.forms.numbers.insert(if negative { -number } else { number });
        let simple = NumberUpStar { number, ups: self.ups()?, nimber: self.nimber()? };
        let (simple, tiny) = (self.calculator.simple_form(simple), self.tiny(nesting)?);
        if self.at == start {
            return Err(self.unexpected(msg!("value-expected-value")));
        }
        Ok(self.calculator.add(simple, tiny)?)
    }

    /// After `+-`: one option, or several in braces.
    fn switch(&mut self, nesting: usize) -> Result<Form, Halt> {
        let left = if self.take_after_spaces(&["{"]) {
            let listed = self.options(nesting)?;
            let listed =
                if self.rest().starts_with('|') { [self.game_after(listed, nesting)?][..].into() } else { listed };
            self.expect("}").map(|()| listed)?
        } else {
            [self.term(nesting)?][..].into()
        };
        let right = left.iter().map(|&option| self.calculator.negative(option)).collect::<Result<_, _>>()?;
        Ok(self.calculator.game([left, right])?)
    }

    fn options(&mut self, nesting: usize) -> Result<Options, Halt> {
        let mut options = Options::new();
        self.skip_spaces();
        if !self.rest().is_empty() && !self.rest().starts_with(['|', '}']) {
            options.push(self.sum(nesting)?);
            while self.take_after_spaces(&[","]) {
                options.push(self.sum(nesting)?);
            }
        }
        Ok(options)
    }

    fn game(&mut self, nesting: usize) -> Result<Form, Halt> {
        let first = self.options(nesting)?;
        self.game_after(first, nesting)
    }

    /// Lists of options between runs of bars. A longer run binds less tightly: `2||1|0` is `{2|{1|0}}`.
    fn game_after(&mut self, first: Options, nesting: usize) -> Result<Form, Halt> {
        let (mut waiting, mut last): (Vec<(Options, usize)>, _) = (Vec::new(), first);
        self.expect("|")?;
        self.at -= 1;
        loop {
            let start = self.at;
            while self.take(&["|"]) {}
            let bars = self.at - start;
            while let Some((left, earlier)) = waiting.pop_if(|(_, earlier)| bars == 0 || *earlier <= bars) {
                if earlier == bars {
                    return Err(self.problem(start, msg!("value-ambiguous-bars")));
                }
                last = [self.calculator.game([left, last])?][..].into();
            }
            if bars == 0 {
                return Ok(last[0]);
            }
            waiting.push((last, bars));
            last = self.options(nesting)?;
        }
    }

    fn digits(&mut self) -> Result<Option<BigInt>, Halt> {
        let start = self.at;
        self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
        if self.at - start > MAX_DIGITS {
            return Err(self.problem(start, msg!("value-too-many-digits", most = MAX_DIGITS)));
        }
        Ok(self.text[start..self.at].parse().ok())
    }

    /// 0 if there is none.
    fn number(&mut self) -> Result<BigRational, Halt> {
        let start = self.at;
        let Some(numerator) = self.digits()? else { return Ok(BigRational::zero()) };
        let denominator = if self.take(&["/"]) { self.digits()?.unwrap_or_default() } else { 1.into() };
        let number = (!denominator.is_zero()).then(|| BigRational::new(numerator, denominator));
        number.filter(numbers::is_dyadic).ok_or_else(|| self.problem(start, msg!("value-not-dyadic")))
    }

    fn count(&mut self, most: u64) -> Result<Option<u64>, Halt> {
        let start = self.at;
        let Some(count) = self.digits()? else { return Ok(None) };
        let count = u64::try_from(count).ok().filter(|&count| count <= most);
        count.map(Some).ok_or_else(|| self.problem(start, msg!("value-count-too-large", most = most)))
    }

    fn ups(&mut self) -> Result<i32, Halt> {
        for (single, double, sign) in [(["^", "↑"], "⇑", 1), (["v", "↓"], "⇓", -1)] {
            let mut arrows = if self.take(&[double]) { 2 } else { 0 };
            while self.take(&single) {
                arrows += 1;
            }
            if arrows > 0 {
                let count = if arrows == 1 { self.count(MAX_UPS)? } else { None };
                return Ok(sign * count.unwrap_or(arrows) as i32);
            }
        }
        Ok(0)
    }

    fn nimber(&mut self) -> Result<u64, Halt> {
        Ok(if self.take(&["*", "∗"]) { self.count(i64::MAX as u64)?.unwrap_or(1) } else { 0 })
    }

    /// 0 if there is none.
    fn tiny(&mut self, nesting: usize) -> Result<Form, Halt> {
        let is_miny = self.take(&["Miny"]);
        if !is_miny && !self.take(&["Tiny"]) {
            return Ok(Form::ZERO);
        }
        self.expect("(")?;
        let threat = self.sum(nesting)?;
        self.expect(")")?;
        let mut form = self.calculator.negative(threat)?;
        for _ in 0..2 {
            form = self.calculator.game([Form::ZERO, form].map(|option| [option][..].into()))?;
        }
        Ok(if is_miny { self.calculator.negative(form)? } else { form })
    }
}
