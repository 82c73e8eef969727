//! A command's peak memory stays near its `--max-memory`.
//!
//! Linux counts the parent's peak as its child's too, so these tests have a small program of their own.

#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use wait4::Wait4;

/// Asserts the exit status, and a peak of at most 1.25 times the limit plus 30 MB. Gives the output.
#[track_caller]
fn run_within(megabytes: u64, status: i32, arguments: &[&str], input: impl Iterator<Item = String>) -> std::fs::File {
    let (limit, output) = (format!("--max-memory={megabytes}M"), tempfile::NamedTempFile::new().unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_lastmove"));
    command.args(arguments).args([&limit, "--max-time=0", "--lang=en"]).stdin(Stdio::piped());
    let mut child = command.stdout(output.reopen().unwrap()).stderr(Stdio::null()).spawn().unwrap();
    let mut pipe = std::io::BufWriter::new(child.stdin.take().unwrap());
    // The command may refuse the input without reading it all.
    let _ = input.into_iter().try_for_each(|text| pipe.write_all(text.as_bytes()));
    drop(pipe);
    let ended = child.wait4().unwrap();
    let peak = ended.rusage.maxrss >> 20;
    assert_eq!(ended.status.code(), Some(status), "{arguments:?}");
    assert!(peak <= megabytes * 5 / 4 + 30, "{arguments:?}: {peak} MB");
    output.reopen().unwrap()
}

fn text(mut file: std::fs::File) -> String {
    let mut text = String::new();
    file.read_to_string(&mut text).unwrap();
    text
}

#[test]
fn lost_starts_are_streamed() {
    let arguments = ["solve", "--start", "1 <= S <= 7e6", "--moves", "-1, -3, -4", "--losing"];
    let mut output = run_within(20, 0, &arguments, [].into_iter());
    // The second player wins just where the heap is 0 or 2 modulo 7.
    let (expected, mut beginning) = ("Vanya wins 2000000 of 7000000 starts: S = 2, 7, 9, 14, ", String::new());
    (&mut output).take(expected.len() as u64).read_to_string(&mut beginning).unwrap();
    assert_eq!(beginning, expected);
    assert!(output.metadata().unwrap().len() > 8 * 2_000_000);
}

#[test]
fn many_heaps_are_shown_within_the_limit() {
    for name in ["check", "explain", "play"] {
        run_within(50, 0, &[name, "--start", "[k for k in 1..300000]", "--moves", "-1..3"], [].into_iter());
    }
    for (name, first_heap) in [("check", 1), ("explain", 0), ("explain", 1)] {
        let heaps = (0..300_000).map(|heap| format!(", {heap}"));
        run_within(50, 0, &[name, "-"], [format!("moves: -1..3\nstart: {first_heap}")].into_iter().chain(heaps));
    }
}

#[test]
fn a_long_file_of_starts_is_refused_within_the_limit() {
    let rows = (0..3_000_000_u64).map(|row| format!("{} {}\n", row * row % 997, row % 991));
    run_within(40, 3, &["solve", "--moves", "-1", "--starts", "-"], rows);
}

#[test]
fn too_many_parts_are_refused_before_they_are_made() {
    let rules = format!("start: 5\nmoves if heap = 0{}: -1{}", " or heap = 1".repeat(10_000), ", -1".repeat(10_000));
    run_within(10, 2, &["solve", "-"], [rules].into_iter());
}

#[test]
fn a_long_path_is_paired_in_the_memory_that_it_needs() {
    let rules = "numbers: 1..1e6\nstart: 1 <= S <= 1e6\nmoves: +1, -1\nforbid: revisit";
    let output = run_within(150, 0, &["solve", "-", "--summary"], [rules.to_owned()].into_iter());
    // A path with an even number of vertices has a perfect matching.
    assert!(text(output).starts_with("Petya wins 1000000 of 1000000 starts"));
}
