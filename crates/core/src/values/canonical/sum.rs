//! Sums and negatives.

use super::{Calculator, Form, LEFT, Number, NumberUpStar, Options, RIGHT};
use crate::game::Side;
use crate::limits::Stop;
use crate::recursion::Depth;
use crate::values::Algebra;

impl Algebra for Calculator {
    type Value = Form;

    const IS_PARTISAN: bool = true;

    fn add(&mut self, g: Form, h: Form) -> Result<Form, Stop> {
        self.add_from(g, h, Depth::default())
    }

    fn of_options(&mut self, options: [&[Form]; 2]) -> Result<Form, Stop> {
        self.game(options.map(Options::from_slice))
    }

    fn negative(&mut self, form: Form) -> Result<Form, Stop> {
        self.negative_from(form, Depth::default())
    }

    /// One half is compared with the negative of the other, which is far cheaper than adding the two.
    fn is_won(&mut self, terms: &[Form], mover: Side, work: &mut u64) -> Result<Option<bool>, Stop> {
        let (first, second) = terms.split_at(terms.len() / 2);
        self.within(*work, |calculator| {
            let (first, second) = (calculator.sum(first)?, calculator.sum(second)?);
            let negative = calculator.negative(second)?;
            Ok(!calculator.as_good_for(mover as usize, negative, first, Depth::default())?)
        })
    }

    fn steps(&self) -> u64 {
        self.steps
    }
}

impl Calculator {
    fn add_from(&mut self, g: Form, h: Form, depth: Depth) -> Result<Form, Stop> {
        let terms = [g.min(h), g.max(h)];
        if terms[0] == Form::ZERO {
            return Ok(terms[1]);
        } else if let Some(&sum) = self.sums.get(&terms) {
            return Ok(sum);
        }
        self.step()?;
        let sum = depth.descend(|depth| match terms.map(|term| self.forms.simple(term)) {
            [Some(g), Some(h)] => {
                let ups = g.ups.checked_add(h.ups).filter(|&ups| ups != i32::MIN).ok_or(Stop::Memory)?;
                let number = self.add_numbers([g.number, h.number]);
                Ok(self.simple_form(NumberUpStar { number, ups, nimber: g.nimber ^ h.nimber }))
            }
            [Some(simple), None] if simple.is_number() => self.translate(terms[1], terms[0], depth),
            [None, Some(simple)] if simple.is_number() => self.translate(terms[0], terms[1], depth),
            _ => self.add_by_options(g, h, depth),
        })?;
        self.sums.insert(terms, sum);
        Ok(sum)
    }

    fn add_numbers(&mut self, terms: [Number; 2]) -> Number {
        let store = &mut self.forms.numbers;
        *self.number_sums.entry(terms).or_insert_with(|| store.insert(store.exact(terms[0]) + store.exact(terms[1])))
    }

    /// The number translation theorem: adding a number to each option of a form that is no number keeps it canonical.
    fn translate(&mut self, form: Form, number: Form, depth: Depth) -> Result<Form, Stop> {
        let left = self.moves_beside(form, number, LEFT, depth)?;
        let right = self.moves_beside(form, number, RIGHT, depth)?;
        self.insert([left, right])
    }

    fn add_by_options(&mut self, g: Form, h: Form, depth: Depth) -> Result<Form, Stop> {
        let mut options = [Options::new(), Options::new()];
        for side in [LEFT, RIGHT] {
            options[side] = self.moves_beside(g, h, side, depth)?;
            options[side].extend(self.moves_beside(h, g, side, depth)?);
        }
        self.game_from(options, depth)
    }

    /// Each of one player's options in `form`, plus `other`.
    fn moves_beside(&mut self, form: Form, other: Form, side: usize, depth: Depth) -> Result<Options, Stop> {
        self.options_at(form, side)?.into_iter().map(|option| self.add_from(option, other, depth)).collect()
    }

    fn negative_from(&mut self, form: Form, depth: Depth) -> Result<Form, Stop> {
        if let Some(&negative) = self.negatives.get(&form) {
            return Ok(negative);
        }
        let negative = match self.forms.simple(form) {
            Some(simple) => {
                let number = self.forms.numbers.insert(-self.forms.numbers.exact(simple.number));
                self.simple_form(NumberUpStar { number, ups: -simple.ups, ..simple })
            }
            None => depth.descend(|depth| {
                let mut negated = |side| -> Result<Options, Stop> {
                    self.options_at(form, side)?.into_iter().map(|option| self.negative_from(option, depth)).collect()
                };
                let options = [negated(RIGHT)?, negated(LEFT)?];
                self.insert(options)
            })?,
        };
        self.negatives.extend([(form, negative), (negative, form)]);
        Ok(negative)
    }
}
