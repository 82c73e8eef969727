//! From options to the canonical form: dominated options are removed, and reversible ones bypassed.

use std::ops::Bound;

use hashbrown::HashMap;

use super::{Calculator, Form, LEFT, Number, NumberUpStar, Options, RIGHT, numbers};
use crate::limits::Stop;
use crate::recursion::Depth;

/// A game that is being simplified, and is known to be no number.
struct Unsimplified {
    options: [Options; 2],
    stops: [Number; 2],
    /// For a form and a side, whether that player likes this game at least as much as the form.
    comparisons: HashMap<(Form, usize), bool>,
}

impl Calculator {
    /// The value of the game in which Left and Right can move to these.
    pub fn game(&mut self, options: [Options; 2]) -> Result<Form, Stop> {
        self.game_from(options, Depth::default())
    }

    pub(super) fn game_from(&mut self, mut options: [Options; 2], depth: Depth) -> Result<Form, Stop> {
        self.step()?;
        for options in &mut options {
            options.sort_unstable();
            options.dedup();
        }
        if let Some(form) = self.mex(&options) {
            return Ok(form);
        }
        for side in [LEFT, RIGHT] {
            options[side] = self.undominated(&options[side], side, depth)?;
        }
        if let Some(form) = self.find([&options[LEFT], &options[RIGHT]]) {
            return Ok(form);
        }
        let stops = [LEFT, RIGHT].map(|side| self.forms.best_stop(&options[side], side));
        if let Some(number) = self.simplest_fitting(&options, stops, depth)? {
            return Ok(self.number_form(number));
        }
        let stops = stops.map(Option::unwrap_or_default);
        let mut game = Unsimplified { options: options.clone(), stops, comparisons: HashMap::new() };
        for side in [LEFT, RIGHT] {
            self.bypass_reversible(&mut options[side], side, &mut game, depth)?;
        }
        match self.mex(&options).or_else(|| self.with_ups(&options)) {
            Some(form) => Ok(form),
            None => self.insert(options),
        }
    }

    /// The value where both can move to the same nimbers beside one number, and to that number itself.
    fn mex(&mut self, [left, right]: &[Options; 2]) -> Option<Form> {
        let number = self.forms.simple(*left.first().filter(|_| left == right)?)?.number;
        let nimber = |&option: &Form| {
            self.forms.simple(option).filter(|it| it.number == number && it.ups == 0).map(|simple| simple.nimber)
        };
        let mut nimbers: Vec<u64> = left.iter().map(nimber).collect::<Option<_>>()?;
        nimbers.sort_unstable();
        let nimber = (0..).zip(nimbers).take_while(|(least, nimber)| least == nimber).count() as u64;
        Some(self.simple_form(NumberUpStar { number, ups: 0, nimber }))
    }

    /// The value where canonical options are those of a number, some ups and a nimber.
    fn with_ups(&mut self, options: &[Options; 2]) -> Option<Form> {
        let simple = [(LEFT, 1), (RIGHT, -1)].into_iter().find_map(|(ahead, sign)| {
            let [reply] = options[1 - ahead][..] else { return None };
            let reply = self.forms.simple(reply).filter(|reply| reply.ups * sign >= 0)?;
            let is_there = |nimber| {
                let wanted = NumberUpStar { ups: 0, nimber, ..reply };
                options[ahead].iter().any(|&option| self.forms.simple(option) == Some(wanted))
            };
            let count = 1 + usize::from(reply.is_number());
            let fits = options[ahead].len() == count && (0..count as u64).all(is_there);
            fits.then_some(NumberUpStar { ups: reply.ups.checked_add(sign)?, nimber: reply.nimber ^ 1, ..reply })
        })?;
        Some(self.simple_form(simple))
    }

    /// Keeps their order.
    fn undominated(&mut self, options: &[Form], side: usize, depth: Depth) -> Result<Options, Stop> {
        let mut kept = Options::new();
        'options: for &option in options {
            self.step()?;
            let mut index = 0;
            while let Some(&other) = kept.get(index) {
                if self.as_good_for(side, other, option, depth)? {
                    continue 'options;
                } else if self.as_good_for(side, option, other, depth)? {
                    kept.remove(index);
                } else {
                    index += 1;
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// The simplicity theorem: if some number is one that neither has a move as good as, the game is the simplest such.
    fn simplest_fitting(
        &mut self,
        options: &[Options; 2],
        stops: [Option<Number>; 2],
        depth: Depth,
    ) -> Result<Option<Number>, Stop> {
        if matches!(stops, [Some(left), Some(right)] if self.forms.numbers.compare(left, right).is_gt()) {
            return Ok(None);
        }
        let mut ends = [Bound::Unbounded; 2];
        for side in [LEFT, RIGHT] {
            let Some(stop) = stops[side] else { continue };
            let number = self.number_form(stop);
            ends[side] = Bound::Included(stop);
            for &option in &options[side] {
                if self.as_good_for(side, option, number, depth)? {
                    ends[side] = Bound::Excluded(stop);
                }
            }
        }
        if stops[LEFT] == stops[RIGHT] && ends.iter().any(|end| matches!(end, Bound::Excluded(_))) {
            return Ok(None);
        }
        let store = &mut self.forms.numbers;
        Ok(Some(*self.simplest_numbers.entry(ends).or_insert_with(|| {
            let [low, high] = ends.map(|end| end.map(|number| store.exact(number)));
            store.insert(numbers::simplest(low, high))
        })))
    }

    fn bypass_reversible(
        &mut self,
        options: &mut Options,
        side: usize,
        game: &mut Unsimplified,
        depth: Depth,
    ) -> Result<(), Stop> {
        let (mut unchecked, mut changed) = (std::mem::take(options), false);
        let mut seen = unchecked.clone();
        'options: while let Some(option) = unchecked.pop() {
            for reply in self.options_at(option, 1 - side)? {
                if self.game_as_good_for(side, game, reply, depth)? {
                    let mut further = self.options_at(reply, side)?;
                    further.retain(|option| !seen.contains(option));
                    seen.extend_from_slice(&further);
                    unchecked.extend(further);
                    changed = true;
                    continue 'options;
                }
            }
            options.push(option);
        }
        options.sort_unstable();
        if changed {
            *options = self.undominated(options, side, depth)?;
        }
        Ok(())
    }

    /// Whether the player on `side` likes `game` at least as much as `form`.
    fn game_as_good_for(
        &mut self,
        side: usize,
        game: &mut Unsimplified,
        form: Form,
        depth: Depth,
    ) -> Result<bool, Stop> {
        let stops = self.forms.node(form).stops;
        let (lower, upper) = if side == LEFT { (stops, game.stops) } else { (game.stops, stops) };
        let known = self.forms.at_most_by_stops(lower, upper);
        if let Some(known) = known.or_else(|| game.comparisons.get(&(form, side)).copied()) {
            return Ok(known);
        }
        self.step()?;
        let as_good = depth.descend(|depth| -> Result<bool, Stop> {
            for &option in &game.options[1 - side] {
                if self.as_good_for(side, form, option, depth)? {
                    return Ok(false);
                }
            }
            if self.forms.as_number(form).is_none() {
                for option in self.options_at(form, side)? {
                    if self.game_as_good_for(1 - side, game, option, depth)? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })?;
        game.comparisons.insert((form, side), as_good);
        Ok(as_good)
    }
}
