//! The atomic weight of an all-small game: about how many ups it is worth (Siegel, section II.7).

use std::cmp::Ordering;

use hashbrown::HashMap;
use num_traits::ToPrimitive;

use super::{Calculator, Form, LEFT, Number, Options, RIGHT};
use crate::limits::Stop;
use crate::recursion::Depth;
use crate::values::Algebra;

impl Calculator {
    /// `None` unless the game is all-small. `known` holds atomic weights, and gains those that are computed.
    pub fn atomic_weight(&mut self, root: Form, known: &mut HashMap<Form, Form>) -> Result<Option<Form>, Stop> {
        if self.forms.node(root).stops != [Number::ZERO; 2] {
            return Ok(None);
        }
        let forms = self.forms.subpositions(root);
        let simple_forms = || forms.iter().filter_map(|&form| self.forms.simple(form));
        if simple_forms().any(|simple| simple.number != Number::ZERO) {
            return Ok(None);
        }
        // Ups beside *n lead to *(n xor 1).
        let largest_nimber = simple_forms().map(|simple| simple.nimber | 1).max().unwrap_or_default();
        let remote_star = self.nimber(largest_nimber.checked_add(1).ok_or(Stop::Memory)?);
        for form in forms {
            if !known.contains_key(&form) {
                let weight = match self.forms.simple(form) {
                    Some(simple) => self.integer(simple.ups.into()),
                    None => self.weight_from_options(form, remote_star, known)?,
                };
                known.insert(form, weight);
            }
        }
        Ok(Some(known[&root]))
    }

    fn weight_from_options(
        &mut self,
        form: Form,
        remote_star: Form,
        known: &HashMap<Form, Form>,
    ) -> Result<Form, Stop> {
        let mut options = [Options::new(), Options::new()];
        for (side, shift) in [(LEFT, -2), (RIGHT, 2)] {
            let shift = self.integer(shift);
            for option in self.options_at(form, side)? {
                options[side].push(self.add(known[&option], shift)?);
            }
        }
        let weight = self.game(options.clone())?;
        if !self.forms.as_number(weight).is_some_and(|number| self.forms.numbers.exact(number).is_integer()) {
            return Ok(weight);
        }
        let (behind, step) = match self.compare(form, remote_star)? {
            Some(Ordering::Greater) => (RIGHT, 1),
            Some(Ordering::Less) => (LEFT, -1),
            _ => return Ok(Form::ZERO),
        };
        // The integer furthest in the leader's favour that his opponent has no move as good as.
        let stop = self.forms.best_stop(&options[behind], behind).unwrap_or_default();
        let mut integer = self.forms.numbers.exact(stop).trunc().to_i64().ok_or(Stop::Memory)? + step;
        'integers: loop {
            let weight = self.integer(integer);
            for &option in &options[behind] {
                if self.as_good_for(behind, option, weight, Depth::default())? {
                    integer -= step;
                    continue 'integers;
                }
            }
            return Ok(weight);
        }
    }
}
