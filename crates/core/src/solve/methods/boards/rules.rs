//! `replace` rules as plain data, and what follows from them on a board of any size.

use std::collections::BTreeSet;

use crate::lang::compiled::Replacement;

/// The most different letters that patterns may look for.
pub(super) const MAX_LETTERS: usize = 8;

/// A letter that some pattern looks for, by its index. Any other letter is `None`: its cell is out of play for good.
pub(super) type Letter = Option<usize>;

/// Rows down and columns to the right, from one letter of a pattern to the next.
pub(super) type Step = (isize, isize);

/// A replacement whose step goes forwards in reading order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub step: Step,
    /// Each cell's letter before and after.
    pub cells: Vec<(usize, Letter)>,
}

impl Pattern {
    fn new(step: Step, mut cells: Vec<(usize, Letter)>) -> Self {
        if step < (0, 0) {
            cells.reverse();
        }
        Self { step: if cells.len() == 1 { (0, 1) } else { step.max((-step.0, -step.1)) }, cells }
    }

    /// How many more cells have one of these letters afterwards.
    fn gain(&self, is_counted: impl Fn(Letter) -> bool) -> isize {
        self.cells.iter().map(|&(from, to)| isize::from(is_counted(to)) - isize::from(is_counted(Some(from)))).sum()
    }
}

/// A reflection or rotation, with a renaming of letters, that keeps the rules or exchanges the players' moves.
#[derive(Clone)]
pub(super) struct Symmetry {
    pub transposes: bool,
    /// The flips follow the transposition.
    pub flips_rows: bool,
    pub flips_columns: bool,
    /// Its own inverse.
    pub renaming: Vec<usize>,
    pub swaps_players: bool,
}

impl Symmetry {
    fn image(&self, pattern: &Pattern) -> Pattern {
        let (down, right) = if self.transposes { (pattern.step.1, pattern.step.0) } else { pattern.step };
        let step = (if self.flips_rows { -down } else { down }, if self.flips_columns { -right } else { right });
        let renamed = |&(from, to): &(usize, Letter)| (self.renaming[from], to.map(|to| self.renaming[to]));
        Pattern::new(step, pattern.cells.iter().map(renamed).collect())
    }
}

/// A game whose moves are all replacements, and in which play must end.
#[derive(Clone)]
pub(crate) struct BoardRules {
    pub(super) letters: Vec<char>,
    /// For each player.
    pub(super) patterns: [BTreeSet<Pattern>; 2],
}

impl BoardRules {
    /// `None` if lengths change, if there are too many letters, or if play cannot be shown to end.
    pub fn new(replacements: &[Replacement]) -> Option<Self> {
        let letters: BTreeSet<char> = replacements.iter().flat_map(|each| each.from.iter().copied()).collect();
        let mut rules = Self { letters: letters.into_iter().collect(), patterns: Default::default() };
        for Replacement { player, from, to, step } in replacements {
            if from.is_empty() || from.len() != to.len() {
                return None;
            }
            let cells = from.iter().zip(to).map(|(&from, &to)| Some((rules.letter(from)?, rules.letter(to))));
            let pattern = Pattern::new(*step, cells.collect::<Option<_>>()?);
            rules.patterns[*player as usize].insert(pattern);
        }
        (rules.letters.len() <= MAX_LETTERS && rules.play_must_end()).then_some(rules)
    }

    pub(super) fn letter(&self, letter: char) -> Letter {
        self.letters.binary_search(&letter).ok()
    }

    pub fn is_impartial(&self) -> bool {
        self.patterns[0] == self.patterns[1]
    }

    fn all_patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.patterns.iter().flatten()
    }

    /// Whether every move takes all its cells out of play, so that no move ever makes another possible.
    pub(super) fn only_places(&self) -> bool {
        self.all_patterns().all(|pattern| pattern.cells.iter().all(|(_, to)| to.is_none()))
    }

    /// Whether neighbouring cells in play may as well be taken to be joined, as a closer look would seldom part them.
    pub(super) fn joins_neighbours(&self) -> bool {
        self.all_patterns().all(|pattern| pattern.cells.len() <= 2 && pattern.gain(|letter| letter.is_none()) > 0)
    }

    /// Only the moves that fit on a board of one row.
    pub(super) fn along_a_row(&self) -> Self {
        let mut rules = self.clone();
        rules.patterns.iter_mut().for_each(|patterns| patterns.retain(|pattern| pattern.step == (0, 1)));
        rules
    }

    /// A move that changes the count of some letters in a way that no move undoes is made only so often. The other
    /// moves must all make the board earlier in a dictionary, for some order of the letters and some end to read from.
    fn play_must_end(&self) -> bool {
        let mut repeatable: Vec<&Pattern> = self.all_patterns().collect();
        loop {
            let before = repeatable.len();
            // The letters out of play are among those that are counted, or else among the rest.
            for counted in 1..1_usize << self.letters.len() {
                let gain = |pattern: &Pattern| pattern.gain(|letter| letter.is_some_and(|it| counted >> it & 1 == 1));
                if repeatable.iter().all(|it| gain(it) <= 0) || repeatable.iter().all(|it| gain(it) >= 0) {
                    repeatable.retain(|pattern| gain(pattern) == 0);
                }
            }
            if repeatable.len() == before {
                break;
            }
        }
        [false, true].into_iter().any(|backwards| {
            let first_changes = repeatable.iter().map(|pattern| {
                let mut changes = pattern.cells.iter().copied().filter(|&(from, to)| Some(from) != to);
                if backwards { changes.next_back() } else { changes.next() }
            });
            first_changes.collect::<Option<_>>().is_some_and(has_no_cycle)
        })
    }

    /// For each reflection and rotation, a few renamings at most. The identity comes first.
    pub(super) fn symmetries(&self, is_strip: bool) -> Vec<Symmetry> {
        const MOST_RENAMINGS: usize = 2;
        let (renamings, mut symmetries) = (involutions(self.letters.len()), Vec::new());
        for choice in 0..if is_strip { 4 } else { 16 } {
            let [swaps_players, flips_columns, flips_rows, transposes] = [1, 2, 4, 8].map(|bit| choice & bit != 0);
            let candidates = renamings.iter().map(|renaming| Symmetry {
                transposes,
                flips_rows,
                flips_columns,
                renaming: renaming.clone(),
                swaps_players,
            });
            let keeps_rules = |symmetry: &Symmetry| {
                [0, 1].into_iter().all(|side| {
                    let images = &self.patterns[side ^ usize::from(swaps_players)];
                    self.patterns[side].iter().all(|pattern| images.contains(&symmetry.image(pattern)))
                })
            };
            symmetries.extend(candidates.filter(keeps_rules).take(MOST_RENAMINGS));
        }
        symmetries
    }
}

fn has_no_cycle(mut arrows: Vec<(usize, Letter)>) -> bool {
    let leads_nowhere = |arrows: &[(usize, Letter)], to: Letter| arrows.iter().all(|&(from, _)| Some(from) != to);
    while let Some(last) = arrows.iter().position(|&(_, to)| leads_nowhere(&arrows, to)) {
        arrows.swap_remove(last);
    }
    arrows.is_empty()
}

/// The permutations of `0..count` that only exchange pairs. The identity comes first.
fn involutions(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |shorter, last| {
        let extended = shorter.into_iter().flat_map(|mut permutation| {
            permutation.push(last);
            let partners: Vec<usize> = (0..=last).rev().filter(|&partner| permutation[partner] == partner).collect();
            partners.into_iter().map(move |partner| {
                let mut paired = permutation.clone();
                paired.swap(partner, last);
                paired
            })
        });
        extended.collect()
    })
}
