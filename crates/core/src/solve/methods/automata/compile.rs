//! From a predicate to the automaton of its solutions in natural numbers (Büchi and Bruyère's theorem).

use super::builder::{Builder, Built, Unbuilt};
use super::dfa::Dfa;
use super::system::{MAX_ORDER, System};
use crate::lang::linear::{Linear, Predicate, Test, Var};

/// An atom has a state for each value up to its constant, so a larger constant gets a track of its own.
const LARGEST_PLAIN_CONSTANT: i128 = 256;
const CONSTANT_TRACK: Var = Var::MAX;
const MOST_COUNTED_ONES: i128 = 1 << 10;

/// What the digits so far add to a form, as multiples of the next place values: with k digits still to come it is the
/// sum of `self[j] * place(k + j)`.
type Prefix = [i64; MAX_ORDER];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    Open(Prefix),
    Decided(bool),
}

/// A test of a linear form, read digit by digit.
struct Atom {
    test: Test,
    constant: i64,
    /// The sums of the sizes of the form's positive and of its negative coefficients.
    rise: i64,
    fall: i64,
    recurrence: &'static [i64],
    places: Vec<i64>,
}

impl Atom {
    fn worth(&self, prefix: &Prefix, digits_to_come: usize) -> i64 {
        prefix.iter().zip(&self.places[digits_to_come..]).map(|(multiple, place)| multiple * place).sum()
    }

    fn after(&self, prefix: &Prefix, addend: i64) -> Progress {
        let (order, mut next) = (self.recurrence.len(), Prefix::default());
        for place in 0..order {
            let shifted = if place == 0 { addend } else { prefix[place - 1] };
            next[place] = shifted + prefix[order - 1] * self.recurrence[order - 1 - place];
        }
        if let Test::MultipleOf(modulus) = self.test {
            return Progress::Open(next.map(|multiple| multiple.rem_euclid(modulus as i64)));
        }
        // Each number's last k digits are worth less than place k. The bounds that this gives follow the recurrence,
        // so if `order` of them in a row are on one side of 0, all later ones are further on that side.
        let stays_above = |sign: i64, against: i64, least: i64| {
            (0..order).all(|to_come| {
                let bound = sign * self.worth(&next, to_come) - against * self.places[to_come];
                bound >= 0 && bound + against + sign * self.constant >= least
            })
        };
        if stays_above(-1, self.rise, 1) {
            Progress::Decided(false)
        } else if stays_above(1, self.fall, (self.test == Test::Zero).into()) {
            Progress::Decided(self.test == Test::NotNegative)
        } else {
            Progress::Open(next)
        }
    }
}

impl Builder {
    pub fn compile(&mut self, predicate: &Predicate) -> Built {
        match predicate {
            Predicate::Atom(test, form) => self.atom(*test, form),
            Predicate::Bitwise(..) | Predicate::Popcount(..) if self.system != System::BINARY => {
                Err(Unbuilt::Impossible)
            }
            Predicate::Bitwise(table, vars) => self.explore(vars.to_vec(), true, |&holds, states, row| {
                let agrees = |letter: u8| table >> ((letter & 1) << 1 | letter >> 1 & 1) & 1 == letter >> 2;
                row.extend((0..8).map(|letter| states.number(holds && agrees(letter))));
                holds.into()
            }),
            Predicate::Popcount(test, form) => self.popcount(*test, form),
            Predicate::Not(inner) => {
                let inner = self.compile(inner)?;
                self.map(&inner, |output| (output == 0).into())
            }
            Predicate::And(parts) => {
                let all = self.universe(&[])?;
                self.restrict(all, parts)
            }
            Predicate::Or(parts) => parts.iter().try_fold(self.nothing(), |any, part| {
                let part = self.compile(part)?;
                self.or(&any, &part)
            }),
            Predicate::Exists(bound, inner) => {
                let inner = self.compile(inner)?;
                self.project(&inner, |var| var != *bound)
            }
        }
    }

    /// The outputs of `dfa` where all the conditions hold. Equations go first, as they keep the products small.
    pub fn restrict(&mut self, mut dfa: Dfa, conditions: &[Predicate]) -> Built {
        let mut conditions: Vec<&Predicate> = conditions.iter().flat_map(Predicate::conjuncts).collect();
        conditions.sort_by_key(|condition| match condition {
            Predicate::Atom(Test::Zero, _) => 0,
            Predicate::Atom(..) => 1,
            _ => 2,
        });
        for (index, condition) in conditions.iter().enumerate() {
            if !dfa.is_empty() && !conditions[..index].contains(condition) {
                let condition = self.compile(condition)?;
                dfa = self.and(&dfa, &condition)?;
            }
        }
        Ok(dfa)
    }

    fn atom(&mut self, test: Test, form: &Linear) -> Built {
        if form.constant.abs() > LARGEST_PLAIN_CONSTANT && !matches!(test, Test::MultipleOf(_)) {
            let mut terms = form.terms.clone();
            terms.push((CONSTANT_TRACK, form.constant.signum()));
            let (general, constant) =
                (self.atom(test, &Linear { terms, constant: 0 })?, self.literal(form.constant.abs())?);
            let both = self.and(&general, &constant)?;
            return self.project(&both, |var| var != CONSTANT_TRACK);
        }
        if matches!(test, Test::MultipleOf(modulus) if modulus > i32::MAX.into()) {
            return Err(Unbuilt::Impossible);
        }
        let (tracks, weights): (Vec<Var>, Vec<i64>) =
            form.terms.iter().map(|&(var, factor)| (var, factor as i64)).unzip();
        let atom = Atom {
            test,
            constant: form.constant as i64,
            rise: weights.iter().map(|&weight| weight.max(0)).sum(),
            fall: weights.iter().map(|&weight| (-weight).max(0)).sum(),
            recurrence: self.system.recurrence,
            places: self.system.places(1 << 20).into_iter().map(|place| place as i64).collect(),
        };
        let (addends, greedy) = (self.letter_sums(&weights)?, self.universe(&tracks)?);
        let (not_greedy, mut failed) = (greedy.dead_state(), None);
        self.explore(tracks, (Progress::Open(Prefix::default()), 0), |&(progress, in_greedy), states, row| {
            states.extra += 2 * addends.len();
            row.extend(addends.iter().zip(greedy.row(in_greedy)).map(|(&addend, &in_greedy)| {
                let next = match progress {
                    _ if Some(in_greedy) == not_greedy => Progress::Decided(false),
                    Progress::Open(prefix) => atom.after(&prefix, addend),
                    decided => decided,
                };
                match next {
                    Progress::Decided(false) => *failed.get_or_insert_with(|| states.number((next, in_greedy))),
                    _ => states.number((next, in_greedy)),
                }
            }));
            let holds = match progress {
                Progress::Open(prefix) => test.holds((atom.worth(&prefix, 0) + atom.constant).into()),
                Progress::Decided(holds) => holds,
            };
            u32::from(holds) & greedy.outputs[in_greedy as usize]
        })
    }

    /// One positive number, on the constant's track.
    fn literal(&mut self, number: i128) -> Built {
        let (places, radix) = (self.system.places(number), self.system.radix());
        let digits: Vec<usize> = System::digits(&places, number).skip(1).collect();
        self.explore(vec![CONSTANT_TRACK], Some(0), |&read, states, row| {
            row.extend((0..radix).map(|digit| match read {
                Some(0) if digit == 0 => 0,
                _ => states.number(read.filter(|&read| digits.get(read) == Some(&digit)).map(|read| read + 1)),
            }));
            (read == Some(digits.len())).into()
        })
    }

    fn popcount(&mut self, test: Test, form: &Linear) -> Built {
        let (var, factor) = form.terms[0];
        // Counts wrap round at a modulus. Otherwise all those above the constant's size fare alike.
        let (end, after_end) = match test {
            Test::MultipleOf(modulus) => (modulus, 0),
            _ => (form.constant.abs() + 2, form.constant.abs() + 1),
        };
        if end > MOST_COUNTED_ONES {
            return Err(Unbuilt::Impossible);
        }
        self.explore(vec![var], 0, |&ones, states, row| {
            row.extend([ones, if ones + 1 < end { ones + 1 } else { after_end }].map(|ones| states.number(ones)));
            test.holds(factor * ones + form.constant).into()
        })
    }
}
