//! Numeration systems in which addition is read by a finite automaton.
//!
//! The place values follow a linear recurrence whose dominant root is a Pisot number (Bruyère and Hansel, 1997).
//! A number is written greedily, with its most significant digit first.

pub(super) const MAX_ORDER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct System {
    pub name: &'static str,
    /// Each place value is the sum of these multiples of those before it, the nearest first.
    pub recurrence: &'static [i64],
    pub first_places: &'static [i64],
}

impl System {
    pub const BINARY: Self = Self::new("base 2", &[2], &[1]);

    pub const ALL: [Self; 15] = [
        Self::BINARY,
        Self::new("Fibonacci", &[1, 1], &[1, 2]),
        Self::new("base 3", &[3], &[1]),
        Self::new("Pell", &[2, 1], &[1, 2]),
        Self::new("Pell-Lucas", &[2, 1], &[1, 3]),
        Self::new("base 5", &[5], &[1]),
        Self::new("base 6", &[6], &[1]),
        Self::new("base 7", &[7], &[1]),
        Self::new("base 10", &[10], &[1]),
        Self::new("Ostrowski 3", &[3, 1], &[1, 4]),
        Self::new("Ostrowski 4", &[4, 1], &[1, 5]),
        Self::new("Ostrowski 5", &[5, 1], &[1, 6]),
        Self::new("recurrence 2 2", &[2, 2], &[1, 3]),
        Self::new("Tribonacci", &[1, 1, 1], &[1, 2, 4]),
        Self::new("Narayana", &[1, 0, 1], &[1, 2, 3]),
    ];

    const fn new(name: &'static str, recurrence: &'static [i64], first_places: &'static [i64]) -> Self {
        Self { name, recurrence, first_places }
    }

    /// How many different digits there are.
    pub fn radix(self) -> usize {
        self.recurrence[0] as usize + usize::from(self.recurrence.len() > 1)
    }

    /// The place values in ascending order, up to the first that is above `number`.
    pub fn places(self, number: i128) -> Vec<i128> {
        let mut places: Vec<i128> = Vec::new();
        while places.last().is_none_or(|&last| last <= number) {
            let next = || {
                self.recurrence.iter().zip(places.iter().rev()).map(|(&factor, place)| i128::from(factor) * place).sum()
            };
            places.push(self.first_places.get(places.len()).map_or_else(next, |&place| place.into()));
        }
        places
    }

    /// The digits of a number at these places, the most significant first.
    pub fn digits(places: &[i128], mut number: i128) -> impl Iterator<Item = usize> {
        places.iter().rev().map(move |&place| {
            let mut digit = 0;
            while number >= place {
                (number, digit) = (number - place, digit + 1);
            }
            digit
        })
    }

    /// Parry's automaton for the greedy words. Its state, at first 0, is how much of the recurrence the last digits spell.
    pub fn after_digit(self, state: usize, digit: usize) -> Option<usize> {
        match (digit as i64).cmp(&self.recurrence[state]) {
            std::cmp::Ordering::Less => Some(0),
            std::cmp::Ordering::Equal if state + 1 < self.recurrence.len() => Some(state + 1),
            _ => None,
        }
    }

    /// Whether a greedy word may end in this state.
    pub fn may_end_in(self, state: usize) -> bool {
        let last_digits = self.recurrence[..state].iter().rev().zip(self.first_places);
        last_digits.map(|(digit, place)| digit * place).sum::<i64>() < self.first_places[state]
    }
}
