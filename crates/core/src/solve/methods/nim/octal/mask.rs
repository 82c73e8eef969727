//! The sparse space of a splitting game (Winning Ways, chapter 4).
//!
//! A value is *common* if it has an odd number of bits under a mask, and *rare* otherwise. Two common parts make a rare
//! value, so a common value can be an option only through a rare part. The heap's parity may serve as one more bit.

/// The default mask calls everything rare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mask {
    bits: u16,
    /// If the heap's parity counts, the parity that every splitting move's take has.
    take_parity: Option<usize>,
}

impl Mask {
    #[inline(always)]
    pub fn is_common(self, heap: usize, value: u16) -> bool {
        let flip = self.take_parity.map_or(0, |parity| heap + parity);
        ((value & self.bits).count_ones() as usize + flip) % 2 == 1
    }

    /// A bit for each of 64 heaps, from an even one on: whether the value would be common there.
    pub fn common_heaps(self, value: u16) -> u64 {
        (0..2).filter(|&heap| self.is_common(heap, value)).map(|heap| (u64::MAX / 3) << heap).sum()
    }

    /// `histogram[value]` counts the even and the odd heaps that have it.
    pub fn rare_heaps(self, histogram: &[[u64; 2]]) -> u64 {
        let rare = |value: usize| (0..2).filter(move |&heap| !self.is_common(heap, value as u16));
        histogram.iter().enumerate().flat_map(|(value, counts)| rare(value).map(|heap| counts[heap])).sum()
    }

    /// The mask that leaves the fewest heaps rare. The histogram's length is a power of two.
    pub fn best(histogram: &[[u64; 2]], split_takes: &[usize]) -> Self {
        let shared_parity = (0..2).find(|parity| split_takes.iter().all(|take| take % 2 == *parity));
        let mut balance: Vec<i64> = histogram.iter().flatten().map(|&count| count as i64).collect();
        walsh_hadamard(&mut balance);
        let rare_less_common = |mask: &Mask| match mask.take_parity {
            None => balance[2 * usize::from(mask.bits)],
            Some(parity) => balance[2 * usize::from(mask.bits) + 1] * (1 - 2 * parity as i64),
        };
        [None, shared_parity]
            .into_iter()
            .flat_map(|take_parity| (0..histogram.len()).map(move |bits| Mask { bits: bits as u16, take_parity }))
            .min_by_key(rare_less_common)
            .unwrap_or_default()
    }
}

/// Afterwards `counts[m]` is the count of indexes with an even number of bits under `m`, less that of the others.
fn walsh_hadamard(counts: &mut [i64]) {
    for half in (0..counts.len().ilog2()).map(|level| 1 << level) {
        for chunk in counts.chunks_exact_mut(2 * half) {
            let (low, high) = chunk.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}
