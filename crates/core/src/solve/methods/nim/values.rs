//! Nim values in the narrowest integers that hold them.

/// The nim values of consecutive heaps, contiguous in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NimValues {
    /// One byte for each.
    U8(Vec<u8>),
    /// Two bytes for each.
    U16(Vec<u16>),
    /// Four bytes for each.
    U32(Vec<u32>),
}

/// Evaluates an expression with the vector inside a [`NimValues`], whichever its type.
macro_rules! with_values {
    ($values:expr, $vector:ident => $body:expr) => {
        match $values {
            $crate::solve::methods::nim::NimValues::U8($vector) => $body,
            $crate::solve::methods::nim::NimValues::U16($vector) => $body,
            $crate::solve::methods::nim::NimValues::U32($vector) => $body,
        }
    };
}

pub(super) use with_values;

pub(super) trait Value: Copy + Ord {
    fn index(self) -> usize;
    fn from_index(index: usize) -> Self;
}

macro_rules! value_types {
    ($($type:ty),*) => {$(
        impl Value for $type {
            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn from_index(index: usize) -> Self {
                debug_assert!(Self::try_from(index).is_ok());
                index as Self
            }
        }
    )*};
}

value_types!(u8, u16, u32);

impl NimValues {
    /// No values yet, in a type that holds those up to `largest`.
    pub(super) fn holding(largest: u64) -> Self {
        match largest {
            0..=0xFF => Self::U8(Vec::new()),
            0x100..=0xFFFF => Self::U16(Vec::new()),
            _ => Self::U32(Vec::new()),
        }
    }

    /// No values, in the same type.
    pub(super) fn emptied(&self) -> Self {
        match self {
            Self::U8(_) => Self::U8(Vec::new()),
            Self::U16(_) => Self::U16(Vec::new()),
            Self::U32(_) => Self::U32(Vec::new()),
        }
    }

    pub(super) fn length(&self) -> usize {
        with_values!(self, values => values.len())
    }

    pub(super) fn push(&mut self, value: u32) {
        with_values!(self, values => values.push(Value::from_index(value as usize)));
    }

    #[inline]
    pub(super) fn get(&self, index: u64) -> Option<u64> {
        let index = usize::try_from(index).ok()?;
        with_values!(self, values => values.get(index).map(|value| value.index() as u64))
    }
}
