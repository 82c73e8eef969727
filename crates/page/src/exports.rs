//! What the module exports and imports. A request and its reply pass through one buffer.

use std::cell::RefCell;
use std::sync::Arc;

use lastmove_core::{Host, Progress};

use crate::Session;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn seconds() -> f64;
    /// `total` is 0 where it is not known.
    safe fn progress(done: f64, total: f64);
    safe fn checkpoint(address: *const u8, length: usize);
}

struct Browser;

impl Host for Browser {
    fn seconds(&self) -> f64 {
        seconds()
    }

    fn save_checkpoint(&self, bytes: &[u8]) {
        checkpoint(bytes.as_ptr(), bytes.len());
    }

    fn progress(&self, reached: Progress) {
        progress(reached.done as f64, reached.total.unwrap_or(0) as f64);
    }
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Session> = RefCell::new(Session::new(Arc::new(Browser)));
}

/// Gives the buffer this length, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its reply, and returns the reply's length.
#[unsafe(no_mangle)]
extern "C" fn respond() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = SESSION.with_borrow_mut(|session| session.respond(buffer)).into_bytes();
        buffer.len()
    })
}
