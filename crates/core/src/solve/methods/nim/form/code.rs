//! Octal games, and their relatives whose two parts must differ (Grundy's game).

/// A take-and-break game. Each list holds, ascending, how many counters a move of that kind removes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OctalCode {
    /// Moves that take a whole heap.
    pub clear: Vec<usize>,
    /// Moves that leave one heap, not empty.
    pub shrink: Vec<usize>,
    /// Moves that leave two heaps, neither empty.
    pub split: Vec<usize>,
    /// Whether those two must differ in size.
    pub unequal: bool,
}

/// What a move leaves in the heap's place, as the rules write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Leaves {
    /// `0`
    Nothing,
    /// `rest`
    Rest,
    /// `0, 0`
    TwoZeros,
    /// `0, rest`
    ZeroAndRest,
    /// `rest, 0`
    RestAndZero,
    Halves,
    SmallerFirst,
    LargerFirst,
}

/// All the moves that remove `take` counters and leave the rest in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut {
    pub take: usize,
    pub leaves: Leaves,
}

impl Cut {
    /// The moves of the octal game with these digits, beginning with the one before the point.
    pub fn of_digits(digits: &[u8]) -> impl Iterator<Item = Cut> {
        let kinds = [(1, Leaves::Nothing), (2, Leaves::Rest), (4, Leaves::Halves), (4, Leaves::SmallerFirst)];
        digits.iter().enumerate().flat_map(move |(take, digit)| {
            kinds.into_iter().filter(move |(bit, _)| digit & bit != 0).map(move |(_, leaves)| Cut { take, leaves })
        })
    }
}

impl OctalCode {
    /// The game that these moves make, if it is of this kind.
    pub fn of_cuts(cuts: &[Cut]) -> Option<Self> {
        let takes = |kinds: &[Leaves]| {
            let mut takes: Vec<_> = cuts.iter().filter(|cut| kinds.contains(&cut.leaves)).map(|cut| cut.take).collect();
            takes.sort_unstable();
            takes.dedup();
            takes
        };
        let (halves, split) = (takes(&[Leaves::Halves]), takes(&[Leaves::SmallerFirst, Leaves::LargerFirst]));
        let clear = takes(&[Leaves::Nothing, Leaves::TwoZeros]);
        let shrink = takes(&[Leaves::Rest, Leaves::ZeroAndRest, Leaves::RestAndZero]);
        let always_ends = !clear.contains(&0) && !shrink.contains(&0);
        let unequal = halves != split;
        (always_ends && (halves.is_empty() || !unequal)).then_some(Self { clear, shrink, split, unequal })
    }

    pub fn largest_take(&self) -> usize {
        [&self.clear, &self.shrink, &self.split].into_iter().flatten().copied().max().unwrap_or(0)
    }
}
