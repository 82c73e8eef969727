//! Deep recursion that cannot overflow the stack.

use crate::limits::Stop;

/// WebAssembly cannot grow its stack. Elsewhere the limit keeps the stack to some tens of megabytes.
const MAX_DEPTH: u32 = if cfg!(target_family = "wasm") { 600 } else { 40_000 };

/// How many calls are under way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Depth(u32);

impl Depth {
    /// Makes a call one level deeper. Too deep a call counts as running out of memory.
    #[inline]
    pub fn descend<T, E: From<Stop>>(self, call: impl FnOnce(Depth) -> Result<T, E>) -> Result<T, E> {
        if self.0 >= MAX_DEPTH {
            return Err(Stop::Memory.into());
        }
        #[cfg(not(target_family = "wasm"))]
        if self.0 % 8 == 7 {
            return stacker::maybe_grow(512 << 10, 4 << 20, || call(Self(self.0 + 1)));
        }
        call(Self(self.0 + 1))
    }
}
