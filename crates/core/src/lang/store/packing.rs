//! Short sequences of small numbers, packed into one cell.
//!
//! The low four bits say how wide each member is: the least width that holds them all, so that equal sequences are
//! packed alike. The members follow, the first lowest, and a set bit marks their end. The empty sequence is 0.

const WIDTH_BITS: u32 = 4;
const WIDTHS: [u8; 16] = [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 19, 29];

/// The sign and the end mark take a bit each.
pub(super) const MEMBER_BITS: usize = 62 - WIDTH_BITS as usize;

/// For each width, the bits of all members that the next smaller width lacks.
const TOP_BITS: [u64; 16] = {
    let (mut masks, mut code) = ([0; 16], 2);
    while code < WIDTHS.len() {
        let mut bit = 0;
        while bit < MEMBER_BITS {
            masks[code] |= ((bit % WIDTHS[code] as usize >= WIDTHS[code - 1] as usize) as u64) << bit;
            bit += 1;
        }
        code += 1;
    }
    masks
};

#[inline]
pub(super) fn pack(members: &[i64]) -> Option<i64> {
    if members.is_empty() {
        return Some(0);
    } else if members.len() > MEMBER_BITS {
        return None;
    }
    let code = match 64 - members.iter().fold(1, |bits, member| bits | member).leading_zeros() {
        needed @ ..=12 => needed,
        13..=14 => 13,
        15..=19 => 14,
        20..=29 => 15,
        _ => return None,
    };
    let width = WIDTHS[code as usize];
    (members.len() * usize::from(width) <= MEMBER_BITS)
        .then(|| members.iter().rfold(1, |bits, member| bits << width | member) << WIDTH_BITS | i64::from(code))
}

/// The members of a packed cell that have not been read yet.
#[derive(Clone, Copy)]
pub(crate) struct Packed {
    bits: u64,
    width: u32,
}

impl Packed {
    #[inline]
    pub(super) fn new(cell: i64) -> Self {
        Self { bits: cell as u64 >> WIDTH_BITS, width: WIDTHS[cell as usize % WIDTHS.len()].into() }
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        ((self.bits | 1).ilog2() as u8 / self.width as u8).into()
    }

    #[inline]
    pub(super) fn get(self, index: usize) -> Option<i64> {
        let shift = index.min(64) as u32 * self.width;
        Self { bits: self.bits.checked_shr(shift)?, ..self }.next().filter(|_| self.bits >> shift >> self.width != 0)
    }
}

/// A packed cell with one member changed, if that leaves the members' width as it is.
#[inline]
pub(crate) fn with_member(cell: i64, place: usize, member: i64) -> Option<i64> {
    let (code, packed) = (cell as usize % WIDTHS.len(), Packed::new(cell.max(0)));
    let old = packed.get(place).filter(|_| (member as u64) >> packed.width == 0)?;
    repacked(packed.bits ^ ((old ^ member) as u64) << (place as u32 * packed.width), code)
}

/// So many members of a packed cell from that place on, if that leaves their width as it is. They must be there.
#[inline]
pub(crate) fn packed_slice(cell: i64, from: usize, count: usize) -> Option<i64> {
    let Packed { bits, width } = Packed::new(cell);
    let end = 1 << (count as u32 * width);
    if count == 0 {
        Some(0)
    } else {
        repacked(bits >> (from as u32 * width) & (end - 1) | end, cell as usize % WIDTHS.len())
    }
}

/// The cell of these members with their end mark, unless a smaller width would hold them.
#[inline]
fn repacked(bits: u64, code: usize) -> Option<i64> {
    let needs_width = code == 1 || (bits ^ 1 << bits.ilog2()) & TOP_BITS[code] != 0;
    needs_width.then_some((bits << WIDTH_BITS) as i64 | code as i64)
}

impl Iterator for Packed {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        let member = (self.bits > 1).then_some(self.bits & ((1 << self.width) - 1))?;
        self.bits >>= self.width;
        Some(member as i64)
    }
}
