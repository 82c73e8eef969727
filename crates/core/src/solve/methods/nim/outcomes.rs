//! Who wins a subtraction game on one heap: normal or misère, with the same takes or each player's own.
//!
//! A bit for each heap, worked out 64 at a time. It is a sieve: only lost heaps do any work, marking the heaps from
//! which the opponent can reach them.

use super::period::{self, Repeat, Terms, Theorem};
use crate::limits::{Budget, Reservation, Stop};
use crate::solve::methods::nim::form::Takes;

/// A one-heap game with a set of takes for each player, or one for both.
pub(super) struct Subtraction {
    pub takes: Vec<Takes>,
    /// For each player, whether he wins if he is to move at heap 0.
    pub wins_at_zero: [bool; 2],
    /// Whether a player wins if he cannot move at a larger heap.
    pub stuck_wins: bool,
}

pub(super) struct Outcomes {
    pub rules: Subtraction,
    /// A proved period.
    pub repeat: Option<Repeat>,
    /// For each set of takes, the heaps that are won by its player, on his turn. Those beyond `length` may not be yet.
    won: Vec<Vec<u64>>,
    length: usize,
    sieve: AnySieve,
    /// In words of 64 heaps: how many will ever be asked for, and at how many a period is next looked for.
    horizon: usize,
    goal: usize,
    memory: Reservation,
}

enum AnySieve {
    Shared(Sieve<1>),
    Partisan(Box<Sieve<2>>),
}

impl Outcomes {
    /// For the heaps up to `largest`.
    pub fn new(rules: Subtraction, largest: u64, budget: &Budget) -> Self {
        let horizon = usize::try_from(largest / 64 + 1).unwrap_or(usize::MAX).min(usize::MAX / 256);
        let sieve = match rules.takes.len() {
            1 => AnySieve::Shared(Sieve::new(&rules, horizon as u64 * 64 - 1)),
            _ => AnySieve::Partisan(Box::new(Sieve::new(&rules, horizon as u64 * 64 - 1))),
        };
        let won = vec![Vec::new(); rules.takes.len()];
        Self { rules, repeat: None, won, length: 0, sieve, horizon, goal: 0, memory: budget.empty_reservation() }
    }

    /// Whether that player (0 or 1) wins if he is to move, where this is settled.
    #[inline]
    pub fn wins(&self, player: usize, heap: u64) -> Option<bool> {
        let heap = if heap < self.length as u64 { heap } else { self.repeat?.fold(heap) } as usize;
        Some(self.won[player % self.won.len()][heap / 64] >> (heap % 64) & 1 == 1)
    }

    /// Works for a few milliseconds at most, and tells in how many simple steps.
    pub fn step(&mut self, budget: &Budget) -> Result<u64, Stop> {
        budget.check()?;
        let (first, width) = (self.length / 64, self.rules.takes.iter().map(Takes::largest).max().unwrap_or(0));
        if first == self.horizon {
            return Err(Stop::Memory);
        }
        if first == self.goal {
            let goal = (first + first / 2 + 16).min(self.horizon);
            let lookahead = usize::try_from(width / 64 + 2).unwrap_or(usize::MAX);
            self.make_room(goal.saturating_add(lookahead).min(self.horizon) + 1)?;
            self.goal = goal;
        }
        let cost = 4 + match &self.sieve {
            AnySieve::Shared(sieve) => sieve.steps_per_word(),
            AnySieve::Partisan(sieve) => sieve.steps_per_word(),
        };
        let end = self.goal.min(first + (1 << 20) / cost + 1);
        match &mut self.sieve {
            AnySieve::Shared(sieve) => sieve.run(&mut self.won, first..end),
            AnySieve::Partisan(sieve) => sieve.run(&mut self.won, first..end),
        }
        self.length = end * 64;
        // Near the end, looking for a period would take longer than finishing without one.
        if end == self.goal && (end < self.horizon / 8 || end <= 1 << 10) {
            self.repeat = period::proved(self, Theorem::Window { width, first: 1 }, budget)?;
        }
        Ok(((end - first) * cost) as u64)
    }

    fn make_room(&mut self, words: usize) -> Result<(), Stop> {
        let rules = &self.rules;
        for (player, won) in self.won.iter_mut().enumerate() {
            let old = won.len();
            self.memory.make_room(won, words - old)?;
            won.resize(words, 0);
            if rules.stuck_wins {
                let first_move = rules.takes[player].smallest().unwrap_or(u64::MAX);
                set_bits(won, (old as u64 * 64).max(1), first_move - 1);
            }
            won[0] |= u64::from(rules.wins_at_zero[player]);
        }
        Ok(())
    }
}

impl Terms for Outcomes {
    fn length(&self) -> usize {
        self.length
    }

    #[inline]
    fn agreeing(&self, end: usize, shift: usize, limit: usize) -> usize {
        let mut agreeing = 0;
        while agreeing < limit {
            let count = (limit - agreeing).min(64);
            let first = end - agreeing - count;
            let differing =
                self.won.iter().fold(0, |any, won| any | bits_from(won, first) ^ bits_from(won, first - shift));
            if differing << (64 - count) != 0 {
                return agreeing + (differing << (64 - count)).leading_zeros() as usize;
            }
            agreeing += count;
        }
        limit
    }
}

#[inline]
fn bits_from(words: &[u64], first: usize) -> u64 {
    words[first / 64] >> (first % 64) | words[first / 64 + 1] << 1 << (63 - first % 64)
}

/// Sets the bits from `first` to `last`, as far as there are any.
fn set_bits(words: &mut [u64], first: u64, last: u64) {
    let last = last.min(words.len() as u64 * 64 - 1);
    if first <= last {
        for word in first / 64..=last / 64 {
            let (low, high) = (first.saturating_sub(word * 64), (last - word * 64).min(63));
            words[word as usize] |= u64::MAX << low & u64::MAX >> (63 - high);
        }
    }
}

/// One player's takes, sorted by how they are applied.
struct Reach {
    /// Those below 64, as bits.
    near: u64,
    /// Those in runs shorter than 64.
    singles: Vec<usize>,
    /// The longer runs: the first take, the last, and the first heap that the run has not marked yet.
    runs: Vec<(u64, u64, u64)>,
}

const MEMO_BITS: u32 = 10;

struct Sieve<const SETS: usize> {
    reaches: [Reach; SETS],
    /// Words as the earlier ones left them, and when settled. Regular games meet the same few again and again.
    memo: Vec<([u64; SETS], [u64; SETS])>,
}

impl<const SETS: usize> Sieve<SETS> {
    fn new(rules: &Subtraction, largest: u64) -> Self {
        let reaches = std::array::from_fn(|player| {
            let takes = rules.takes[player].up_to(largest);
            let (long, short): (Vec<_>, Vec<_>) = takes.runs().iter().partition(|(first, last)| last - first >= 63);
            Reach {
                near: takes.iter().take_while(|&take| take < 64).map(|take| 1 << take).sum(),
                singles: short
                    .into_iter()
                    .flat_map(|(first, last): (u64, u64)| first as usize..=last as usize)
                    .collect(),
                runs: long.into_iter().map(|(first, last)| (first, last, 0)).collect(),
            }
        });
        Self { reaches, memo: vec![([u64::MAX; SETS], [u64::MAX; SETS]); 1 << MEMO_BITS] }
    }

    fn steps_per_word(&self) -> usize {
        self.reaches.iter().map(|reach| reach.singles.len() + reach.runs.len()).sum()
    }

    fn run(&mut self, won: &mut [Vec<u64>], words: std::ops::Range<usize>) {
        let won = &mut won[..SETS];
        for word in words {
            let settled = self.settle(std::array::from_fn(|player| won[player][word]));
            for (player, (won, reach)) in won.iter_mut().zip(&mut self.reaches).enumerate() {
                won[word] = settled[player];
                let targets = !settled[SETS - 1 - player];
                if targets == 0 {
                    continue;
                }
                for &take in &reach.singles {
                    let Some([low, high]) = won.get_mut(word + take / 64..word + take / 64 + 2) else { break };
                    *low |= targets << (take % 64);
                    *high |= targets >> 1 >> (63 - take % 64);
                }
                let [lowest, highest] =
                    [targets.trailing_zeros(), targets.ilog2()].map(|bit| word as u64 * 64 + u64::from(bit));
                for (first, last, unmarked) in &mut reach.runs {
                    set_bits(won, (lowest + *first).max(*unmarked), highest + *last);
                    *unmarked = highest + *last + 1;
                }
            }
        }
    }

    /// Adds the wins whose move stays inside the word.
    #[inline]
    fn settle(&mut self, before: [u64; SETS]) -> [u64; SETS] {
        let hash = before.iter().fold(0_u64, |hash, word| (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let entry = &mut self.memo[(hash >> (64 - MEMO_BITS)) as usize];
        if entry.0 != before {
            let (mut won, mut ahead) = (before, u64::MAX);
            while let bit @ 0..64 = (won.iter().fold(0, |lost, won| lost | !won) & ahead).trailing_zeros() {
                for player in 0..SETS {
                    let opponent_loses = !won[SETS - 1 - player] >> bit & 1;
                    won[player] |= (self.reaches[player].near << bit) * opponent_loses;
                }
                ahead = u64::MAX << bit << 1;
            }
            *entry = (before, won);
        }
        entry.1
    }
}
