//! Guessing an automaton from a table, by merging the prefixes that the table cannot tell apart (Trakhtenbrot and
//! Barzdin, 1973). Nothing here is trusted: hashes stand for sets of suffixes, and the guess is proved afterwards.

use std::hash::BuildHasher;

use super::dfa::Dfa;
use super::system::System;

const MOST_STATES: usize = 1 << 10;
/// A guess with more transitions than one for so many cells has only learnt the table by heart.
const CELLS_PER_TRANSITION: usize = 8;
const MOST_LETTERS: usize = 1 << 12;
/// The state for words that are not greedy, and for those after which the table has only zeros.
const DEAD: u32 = 1;

/// An output for each tuple of numbers below `side`. The last number varies fastest.
pub(crate) struct Samples {
    pub tracks: usize,
    pub side: usize,
    pub outputs: Vec<u8>,
}

/// A word of one track, without leading zeros.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The word without its last digit. The empty word is its own parent.
    parent: usize,
    digit: usize,
    length: usize,
    value: usize,
    greedy_state: usize,
}

/// The words of the numbers in a table, the shorter first. A tuple of words is a prefix, and is held as their indices.
struct Trie<'a> {
    system: System,
    samples: &'a Samples,
    words: Vec<Word>,
    /// A row of digits for each word.
    children: Vec<Option<usize>>,
    /// The table has every word of this length.
    depth: usize,
}

/// Visits all tuples of numbers below `side`, the last varying fastest, until `visit` says no. Says whether it never did.
pub(crate) fn all_tuples(tracks: usize, side: usize, mut visit: impl FnMut(&[usize]) -> bool) -> bool {
    let mut tuple = vec![0; tracks];
    while visit(&tuple) {
        let Some(last) = tuple.iter().rposition(|&number| number + 1 < side) else { return true };
        tuple[last] += 1;
        tuple[last + 1..].fill(0);
    }
    false
}

fn index_of(tuple: impl Iterator<Item = usize>, side: usize) -> usize {
    tuple.fold(0, |index, number| index * side + number)
}

impl<'a> Trie<'a> {
    fn new(system: System, samples: &'a Samples) -> Self {
        let places = system.places(samples.side as i128);
        let (mut words, mut children) = (vec![Word::default()], vec![Some(0)]);
        for parent in 0.. {
            let Some(&Word { length, greedy_state, .. }) = words.get(parent) else { break };
            let prefixes = std::iter::successors(Some(&words[parent]), |word| Some(&words[word.parent]));
            let shifted: usize =
                prefixes.zip(&places[1..]).take(length).map(|(word, &place)| word.digit * place as usize).sum();
            for digit in usize::from(parent == 0)..system.radix() {
                let state = system.after_digit(greedy_state, digit).filter(|_| shifted + digit < samples.side);
                children.push(state.map(|greedy_state| {
                    words.push(Word { parent, digit, length: length + 1, value: shifted + digit, greedy_state });
                    words.len() - 1
                }));
            }
        }
        Self { system, samples, words, children, depth: places.len() - 2 }
    }

    fn output(&self, prefix: &[usize]) -> u8 {
        let words = || prefix.iter().map(|&word| &self.words[word]);
        let output = self.samples.outputs[index_of(words().map(|word| word.value), self.samples.side)];
        if output != 0 && words().all(|word| self.system.may_end_in(word.greedy_state)) { output } else { 0 }
    }

    fn last_letter(&self, prefix: &[usize]) -> usize {
        index_of(prefix.iter().rev().map(|&word| self.words[word].digit), self.system.radix())
    }

    fn parent(&self, prefix: &[usize], side: usize) -> usize {
        index_of(prefix.iter().map(|&word| self.words[word].parent), side)
    }

    /// How many words leave room in the table for suffixes of this length.
    fn side_for(&self, suffix_length: usize) -> usize {
        self.words.partition_point(|word| word.length + suffix_length <= self.depth)
    }

    /// For each length of suffix from 1, and each prefix, a hash of the outputs after those suffixes. It is 0 if all are.
    fn suffix_hashes(&self) -> Vec<Vec<u64>> {
        let (mut hashes, hasher) = (Vec::<Vec<u64>>::new(), hashbrown::DefaultHashBuilder::default());
        for length in 1..=self.depth {
            let (side, mut index) = (self.side_for(length), 0);
            let mut sums = vec![0_u64; side.pow(self.samples.tracks as u32)];
            all_tuples(self.samples.tracks, self.side_for(length - 1), |prefix| {
                let hash = hashes.last().map_or_else(|| self.output(prefix).into(), |shorter| shorter[index]);
                if hash != 0 {
                    let sum = &mut sums[self.parent(prefix, side)];
                    *sum = sum.wrapping_add(hasher.hash_one((hash, self.last_letter(prefix), hash)));
                }
                index += 1;
                true
            });
            hashes.push(sums);
        }
        hashes
    }

    /// Whether the automaton gives every output of the table.
    fn agrees_with(&self, dfa: &Dfa) -> bool {
        let (mut states, letters) = (Vec::new(), dfa.letters());
        all_tuples(self.samples.tracks, self.words.len(), |prefix| {
            let before = states.get(self.parent(prefix, self.words.len())).copied().unwrap_or(0);
            states.push(dfa.next[before as usize * letters + self.last_letter(prefix)]);
            dfa.outputs[states[states.len() - 1] as usize] == u32::from(self.output(prefix))
        })
    }
}

/// An automaton that agrees with the table, if one has so few states that each shows within the table with a digit to
/// spare. It may not be minimal, and may give outputs to words that are not greedy.
pub(super) fn guess(system: System, samples: &Samples) -> Option<Dfa> {
    let letters = system.radix().checked_pow(samples.tracks as u32).filter(|&letters| letters <= MOST_LETTERS)?;
    let trie = Some(Trie::new(system, samples)).filter(|trie| trie.depth >= 2)?;
    let (hashes, sides): (_, Vec<usize>) =
        (trie.suffix_hashes(), (1..=trie.depth).map(|length| trie.side_for(length)).collect());
    let future = |prefix: &[usize]| -> Vec<u64> {
        let lengths = hashes.iter().zip(&sides).take_while(|&(_, side)| prefix.iter().all(|word| word < side));
        let after_suffixes = lengths.map(|(hashes, &side)| hashes[index_of(prefix.iter().copied(), side)]);
        [trie.output(prefix).into()].into_iter().chain(after_suffixes).collect()
    };
    let most_states = MOST_STATES.min(samples.outputs.len() / letters / CELLS_PER_TRANSITION);
    let root = vec![0; samples.tracks];
    let mut states = vec![(future(&root), Some(root)), (vec![0; trie.depth + 1], None)];
    let mut dfa = Dfa { system, tracks: (0..samples.tracks).collect(), next: Vec::new(), outputs: Vec::new() };
    while let Some((known, prefix)) = states.get(dfa.outputs.len()).cloned() {
        dfa.outputs.push(known[0] as u32);
        for letter in 0..letters {
            let longer = prefix.as_ref().and_then(|prefix| {
                let words = prefix.iter().zip(dfa.digits_of(letter));
                words.map(|(word, digit)| trie.children[word * system.radix() + digit]).collect::<Option<Vec<_>>>()
            });
            let Some(longer) = longer else {
                dfa.next.push(DEAD);
                continue;
            };
            let seen = Some(future(&longer)).filter(|seen| seen.len() > 1 && states.len() <= most_states)?;
            let is_dead = seen.iter().all(|&hash| hash == 0) && !dfa.next.is_empty();
            let alike = states.iter().position(|(known, _)| known.starts_with(&seen));
            dfa.next.push(if is_dead { DEAD } else { alike.unwrap_or(states.len()) as u32 });
            states.extend(alike.is_none().then_some((seen, Some(longer))));
        }
    }
    trie.agrees_with(&dfa).then_some(dfa)
}
