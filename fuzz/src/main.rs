//! The fuzz target. From the project's root:
//!
//! ```text
//! mkdir -p fuzz/corpus
//! cargo fuzz run --sanitizer none rules fuzz/corpus tests/cases -- -max_len=600 -max_total_time=600
//! ```
#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::exercise(bytes);
});
