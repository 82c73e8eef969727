//! The fuzz target. `LASTMOVE_FUZZ` names one of `exercise::TARGETS`, by default `rules`. From the project's root:
//!
//! ```text
//! mkdir -p fuzz/corpus
//! LASTMOVE_FUZZ=verify cargo fuzz run --sanitizer none rules fuzz/corpus tests/cases -- -max_len=600 -max_total_time=600
//! ```
#![no_main]

mod exercise;

use std::sync::LazyLock;

static TARGET: LazyLock<exercise::Target> = LazyLock::new(|| {
    let name = std::env::var("LASTMOVE_FUZZ").unwrap_or("rules".to_owned());
    exercise::TARGETS.into_iter().find(|target| target.0 == name).expect("LASTMOVE_FUZZ names no target")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    TARGET.1(bytes);
});
