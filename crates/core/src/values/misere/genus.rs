//! The genus of an impartial game (*Winning Ways*, chapter 13).

use std::fmt;

use smallvec::SmallVec;

/// A game's nim value, and the misère nim values of its sums with 0, 1, 2, ... heaps of two.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Genus {
    pub(super) nim_value: u32,
    /// The last two go on alternating.
    misere: SmallVec<[u32; 4]>,
}

impl Genus {
    /// Of a position of Nim. It is fickle if no heap is larger than 1.
    pub(super) fn of_nim(nim_value: u32, is_fickle: bool) -> Self {
        let misere = is_fickle
            .then_some(nim_value ^ 1)
            .into_iter()
            .chain([0, 2].map(|it| nim_value ^ it ^ (2 * u32::from(is_fickle))));
        Self { nim_value, misere: misere.collect() }
    }

    /// Of a game that has options. Each is given as a genus, with so many heaps of two and perhaps one of one beside it.
    pub(super) fn of_options(options: &[(&Genus, u32, bool)]) -> Self {
        let nim_value = mex(options.iter().map(|&(genus, twos, one)| genus.nim_value_beside(twos, one)));
        let irregular = options.iter().map(|(genus, ..)| genus.misere.len() - 2).max().unwrap_or_default();
        let mut misere = SmallVec::<[u32; 4]>::new();
        while misere.len() < irregular + 3 || misere[misere.len() - 1] != misere[misere.len() - 3] {
            let by_options =
                options.iter().map(|&(genus, twos, one)| genus.misere_beside(twos + misere.len() as u32, one));
            let by_taking_from_a_two = misere.last().into_iter().flat_map(|&last| [last, last ^ 1]);
            misere.push(mex(by_options.chain(by_taking_from_a_two)));
        }
        Self::shortest(nim_value, misere)
    }

    fn shortest(nim_value: u32, mut misere: SmallVec<[u32; 4]>) -> Self {
        while matches!(misere[..], [.., earlier, _, last] if earlier == last) {
            misere.pop();
        }
        Self { nim_value, misere }
    }

    fn nim_value_beside(&self, twos: u32, one: bool) -> u32 {
        self.nim_value ^ (twos % 2 * 2) ^ u32::from(one)
    }

    fn misere_beside(&self, twos: u32, one: bool) -> u32 {
        let (twos, irregular) = (twos as usize, self.misere.len() - 2);
        self.misere[if twos < irregular { twos } else { irregular + (twos - irregular) % 2 }] ^ u32::from(one)
    }

    /// Of the sum with so many heaps of two, and perhaps one of one.
    pub(super) fn beside(&self, twos: u32, one: bool) -> Self {
        let misere = (0..self.misere.len() as u32).map(|more| self.misere_beside(twos + more, one));
        Self::shortest(self.nim_value_beside(twos, one), misere.collect())
    }

    /// Whether the player to move wins in misère play.
    pub fn is_won(&self) -> bool {
        self.misere[0] != 0
    }

    /// Whether it is fickle, if some position of Nim has the same two nim values.
    pub(super) fn like_nim(&self) -> Option<bool> {
        let is_fickle = self.nim_value < 2 && self.misere[0] == self.nim_value ^ 1;
        (is_fickle || self.misere[0] == self.nim_value).then_some(is_fickle)
    }
}

/// As in `4^146`. A number of several digits after the `^` stands in brackets.
impl fmt::Display for Genus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}^", self.nim_value)?;
        self.misere
            .iter()
            .try_for_each(|it| if *it < 10 { write!(formatter, "{it}") } else { write!(formatter, "({it})") })
    }
}

fn mex(values: impl Iterator<Item = u32>) -> u32 {
    crate::values::mex(&values.collect::<SmallVec<[u32; 64]>>(), &mut Vec::new())
}
