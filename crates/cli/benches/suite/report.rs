//! The tables that groups print, and the requirements that they check.

use std::fmt::Display;
use std::process::ExitCode;

#[derive(Default)]
pub struct Report {
    missed: Vec<String>,
}

impl Report {
    /// Begins a table.
    pub fn table(&self, headings: &[&str]) {
        println!("\n| {} |\n|{}", headings.join(" | "), " --- |".repeat(headings.len()));
    }

    /// Prints a row at once, as the next may take minutes.
    pub fn row(&self, cells: &[&dyn Display]) {
        println!("| {} |", cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "));
    }

    /// A line of text after a table.
    pub fn note(&self, text: impl Display) {
        println!("\n{text}");
    }

    /// A result that must be right, or a target that must be met. `claim` says what should hold.
    pub fn require(&mut self, holds: bool, claim: impl Display) {
        if !holds {
            self.missed.push(claim.to_string());
        }
    }

    pub fn conclude(self) -> ExitCode {
        if self.missed.is_empty() {
            self.note("Every result is right and every target is met.");
            return ExitCode::SUCCESS;
        }
        self.note("Missed:");
        self.missed.iter().for_each(|claim| println!("- {claim}"));
        ExitCode::FAILURE
    }
}

pub fn seconds(seconds: f64) -> String {
    format!("{seconds:.*} s", if seconds < 1.0 { 3 } else { 2 })
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}x", usize::from(ratio < 100.0))
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
