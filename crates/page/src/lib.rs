//! The library behind the web page: JSON requests in, JSON replies out. `web/src/solver/protocol.ts` has their types.

#[cfg(target_family = "wasm")]
mod exports;
mod formula;
mod nim;
mod session;
mod text;

pub use session::Session;
