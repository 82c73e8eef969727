//! Folding lists of numbers into ranges: `1..5, 8, 10..30 step 4`. Tuples fold along their last member.

use super::words::join;
use crate::lang::Rules;
use crate::message::Language;
use crate::msg;

const SHORTEST_RANGE: u64 = 3;
const SHORTEST_RANGE_WITH_STEP: u64 = 6;
const LONG_TEXT_BYTES: usize = 1 << 16;

pub(crate) struct Ranges {
    /// Where the tuples are positions that are not numbers, and so do not fold.
    rules: Option<Rules>,
    /// What has not been taken yet.
    text: String,
    item_count: usize,
    max_items: usize,
    language: Language,
    /// The tuples that are not written yet: all their members but the last, then the last's first value, step and count.
    prefix: Vec<i128>,
    first: i128,
    step: i128,
    count: u64,
}

impl Ranges {
    /// After `max_items` numbers or ranges, the text ends in `...`.
    pub fn new(max_items: usize, language: Language) -> Self {
        Self {
            rules: None,
            text: String::new(),
            item_count: 0,
            max_items,
            language,
            prefix: Vec::new(),
            first: 0,
            step: 0,
            count: 0,
        }
    }

    pub fn of_positions(rules: &Rules, max_items: usize, language: Language) -> Self {
        Self { rules: (!rules.has_integer_positions()).then(|| rules.clone()), ..Self::new(max_items, language) }
    }

    pub fn of<'a>(tuples: impl IntoIterator<Item = &'a [i128]>, max_items: usize, language: Language) -> String {
        let mut ranges = Self::new(max_items, language);
        tuples.into_iter().all(|tuple| ranges.push(tuple));
        ranges.finish()
    }

    /// Says whether there is room for more.
    pub fn push(&mut self, tuple: &[i128]) -> bool {
        if let Some(rules) = &self.rules {
            self.add(&rules.shown(tuple).brief());
            return self.item_count <= self.max_items;
        }
        let Some((&value, prefix)) = tuple.split_last() else {
            self.write(self.count);
            self.add("()");
            return self.item_count <= self.max_items;
        };
        let step = value.checked_sub(self.nth(self.count.saturating_sub(1))).filter(|&step| step > 0);
        match step.filter(|_| self.count > 0 && prefix == self.prefix) {
            Some(step) if self.count == 1 || step == self.step => self.step = step,
            // The last of too few may yet begin a range.
            Some(step) if !self.is_range() => {
                self.write(self.count - 1);
                self.step = step;
            }
            _ => {
                self.write(self.count);
                prefix.clone_into(&mut self.prefix);
                self.first = value;
            }
        }
        self.count += 1;
        self.item_count <= self.max_items
    }

    pub fn finish(mut self) -> String {
        self.write(self.count);
        self.text
    }

    /// The text so far, once it is long. The rest goes on from it.
    pub fn take_if_long(&mut self) -> Option<String> {
        (self.text.len() >= LONG_TEXT_BYTES).then(|| std::mem::take(&mut self.text))
    }

    fn add(&mut self, item: &str) {
        if self.item_count <= self.max_items {
            self.text += if self.item_count == 0 { "" } else { ", " };
            self.text += if self.item_count < self.max_items { item } else { "..." };
        }
        self.item_count += 1;
    }

    fn nth(&self, index: u64) -> i128 {
        self.first.wrapping_add(self.step.wrapping_mul(index.into()))
    }

    fn is_range(&self) -> bool {
        self.count >= if self.step == 1 { SHORTEST_RANGE } else { SHORTEST_RANGE_WITH_STEP }
    }

    /// Writes the first `count` of the waiting tuples.
    fn write(&mut self, count: u64) {
        let lasts = if self.is_range() {
            let range = format!("{}..{}", self.first, self.nth(count - 1));
            let stepped = || msg!("range-with-step", range = &range, step = self.step).text(self.language);
            vec![if self.step == 1 { range.clone() } else { stepped() }]
        } else {
            (0..count).map(|index| self.nth(index).to_string()).collect()
        };
        for last in lasts {
            self.add(&if self.prefix.is_empty() { last } else { format!("({}, {last})", join(&self.prefix, ", ")) });
        }
        (self.first, self.count) = (self.nth(count), self.count - count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folded(values: &[i128], max_items: usize) -> String {
        Ranges::of(values.chunks(1), max_items, Language::English)
    }

    #[test]
    fn runs_become_ranges() {
        assert_eq!(folded(&[1, 2, 4, 5, 6, 9], 9), "1, 2, 4..6, 9");
        assert_eq!(folded(&[0, 4, 8, 12, 16, 20, 21, 22], 9), "0..20 step 4, 21, 22");
        assert_eq!(folded(&[1, 3, 5, 6, 7], 9), "1, 3, 5..7");
        assert_eq!(folded(&[3, 2, 2, i128::MIN, i128::MAX], 3), "3, 2, 2, ...");
        assert_eq!(folded(&[], 3), "");
    }

    #[test]
    fn tuples_fold_along_the_last_member() {
        let pairs = [7, 1, 7, 2, 7, 3, 8, 4, 8, 5];
        assert_eq!(Ranges::of(pairs.chunks(2), 9, Language::English), "(7, 1..3), (8, 4), (8, 5)");
    }
}
