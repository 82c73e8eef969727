//! Adjacency lists: for each key, the values that were paired with it, in their order.

use hashbrown::HashMap;

#[derive(Clone)]
pub(crate) struct Adjacency {
    /// Each key's list, where the keys are too sparse to be the lists' numbers themselves.
    numbers: Option<HashMap<i64, usize>>,
    /// Where each list begins in `values`, and where the last one ends.
    starts: Vec<u32>,
    values: Vec<i64>,
}

impl Adjacency {
    pub fn new(pairs: impl Iterator<Item = (i64, i64)>) -> Self {
        let mut pairs: Vec<(i64, i64)> = pairs.collect();
        let largest = pairs.iter().map(|&(key, _)| key as u64).max().unwrap_or(0);
        let numbers = (largest > 4 * pairs.len() as u64 + 64).then(|| {
            let mut numbers = HashMap::new();
            for (key, _) in &mut pairs {
                let unused = numbers.len();
                *key = *numbers.entry(*key).or_insert(unused) as i64;
            }
            numbers
        });
        let mut starts = vec![0; numbers.as_ref().map_or_else(|| largest as usize + 1, HashMap::len) + 1];
        pairs.iter().for_each(|&(key, _)| starts[key as usize] += 1);
        for list in 1..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut values = vec![0; pairs.len()];
        for &(key, value) in pairs.iter().rev() {
            starts[key as usize] -= 1;
            values[starts[key as usize] as usize] = value;
        }
        Self { numbers, starts, values }
    }

    #[inline]
    pub fn of(&self, key: i64) -> &[i64] {
        let list = match &self.numbers {
            Some(numbers) => numbers.get(&key).copied(),
            None => usize::try_from(key).ok(),
        };
        match list.and_then(|list| self.starts.get(list..)) {
            Some(&[start, end, ..]) => &self.values[start as usize..end as usize],
            _ => &[],
        }
    }
}
