//! Every exam case, from the command's launch to its exit.
//!
//! It counts processor time: on a busy machine, so short a run's wall time is mostly the wait for a core.

use serde_json::Value;

use crate::Fallible;
use crate::measure::{in_repository, lastmove, race};
use crate::report::{Report, seconds};

const TARGET_SECONDS: f64 = 0.05;

pub fn run(report: &mut Report) -> Fallible {
    let (mut closed, mut open) = (Vec::new(), Vec::new());
    for entry in in_repository("tests/cases").read_dir()? {
        let path = entry?.path();
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(name) = file_name.strip_suffix(".game").filter(|name| name.starts_with("exam-")) else { continue };
        let [run] = race([lastmove(&["solve", &path.to_string_lossy(), "--json"])])?;
        let (result, case): (Value, Value) =
            (run.json()?, serde_json::from_slice(&std::fs::read(path.with_extension("json"))?)?);
        let is_right = match case["answers"].as_object() {
            Some(answers) => answers.iter().all(|(label, answer)| result["answers"][label] == *answer),
            None => {
                case["winners"]
                    == result["starts"]
                        .as_array()
                        .into_iter()
                        .flatten()
                        .map(|start| start["winner"].clone())
                        .collect::<Value>()
            }
        };
        report.require(is_right, format!("{name} has the expected answers"));
        if result["searched_to"].is_null() {
            report.require(run.cpu_seconds < TARGET_SECONDS, format!("{name} takes under {}", seconds(TARGET_SECONDS)));
            closed.push((run.cpu_seconds, name.to_owned()));
        } else {
            open.push((run.cpu_seconds, name.to_owned()));
        }
    }
    report.table(&["range of starts", "cases", "median", "longest", "the longest is"]);
    for (kind, mut times) in [("closed", closed), ("open", open)] {
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (longest, name) = times.last().ok_or("no case was found")?;
        report.row(&[&kind, &times.len(), &seconds(times[times.len() / 2].0), &seconds(*longest), name]);
    }
    Ok(())
}
