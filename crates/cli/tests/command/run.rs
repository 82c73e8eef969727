//! Running the command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

pub fn project_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The command in English and without colour, whatever the machine's settings.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lastmove"));
    command.args(["--lang", "en"]).args(arguments).env("NO_COLOR", "1").current_dir(project_root());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let ended = std::thread::scope(|scope| {
            // The command may refuse its arguments without reading anything.
            scope.spawn(move || pipe.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let [output, errors] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: ended.status.code(), output, errors }
    }

    /// Asserts the exit status, and that standard error has these words.
    #[track_caller]
    pub fn expect(self, status: i32, complaint: &str) -> Self {
        assert!(
            self.status == Some(status) && self.errors.contains(complaint),
            "not {status}, {complaint:?}: {self:?}"
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.output).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// The winners, moves and answers of rules that are written as for [`solve`].
#[track_caller]
pub fn results(rules: &str) -> Value {
    let mut result = solve(rules, &["--json", "--all-moves"]).expect(0, "").json();
    let starts = result["starts"].as_array_mut().unwrap().iter_mut().map(|start| {
        ["position", "winner", "moves_to_win", "winning_moves", "legal_moves"].map(|field| {
            if let (Some(moves), true) = (start[field].as_array_mut(), field.ends_with("moves")) {
                moves.sort_by_key(Value::to_string);
            }
            start[field].take()
        })
    });
    json!({"starts": starts.collect::<Vec<_>>(), "answers": result["answers"]})
}

/// Solves rules that are written on one line, with ` | ` for each line break.
pub fn solve(rules: &str, flags: &[&str]) -> Run {
    lastmove(&[&["solve", "-"], flags].concat(), rules.replace(" | ", "\n"))
}

pub fn lastmove(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(arguments), input.as_ref())
}
