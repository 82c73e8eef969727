//! The examples in the manual do what it shows.
//!
//! A fenced block with a name after its language is saved as that file. A `console` block is a command and all that it prints.
//! The Python package's tests run the `pycon` blocks.

use std::path::Path;

use crate::run::{Run, command, project_root, solve};

fn page(name: &str) -> String {
    std::fs::read_to_string(project_root().join("docs").join(name)).unwrap()
}

/// Each block's first line and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn without_times(text: &str) -> Vec<&str> {
    text.lines()
        .map(|line| ["Time: ", "Время: "].iter().fold(line, |line, word| line.split(word).next().unwrap()))
        .collect()
}

fn check_command(block: &str, folder: &Path) {
    let (line, shown) = block.split_once('\n').unwrap();
    let (line, input) = line
        .split_once(" < ")
        .map_or((line, Vec::new()), |(line, file)| (line, std::fs::read(folder.join(file)).unwrap()));
    let words = shlex::split(line.strip_prefix("$ lastmove ").unwrap()).unwrap();
    let run = Run::of(command(&[]).args(words).current_dir(folder), &input);
    assert_eq!(without_times(&(run.output + &run.errors)), without_times(shown), "{line}");
}

#[test]
fn commands_print_what_the_pages_show() {
    let pages = std::fs::read_dir(project_root().join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let pages = pages.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(".md"));
    let mut commands = 0;
    for name in pages.chain(["../README.md".to_owned(), "../README.ru.md".to_owned()]) {
        let (text, folder) = (page(&name), tempfile::tempdir().unwrap());
        for (heading, block) in blocks(&text) {
            if let Some((_, file)) = heading.split_once(' ') {
                std::fs::write(folder.path().join(file), block).unwrap();
            } else if heading == "console" {
                check_command(block, folder.path());
                commands += 1;
            }
        }
    }
    assert!(commands > 30, "{commands}");
}

/// The cells of the table under this heading, without its header.
fn table<'a>(page: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let lines = page.split_once(&format!("## {heading}\n")).unwrap().1.lines();
    let rows = lines.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|')).skip(2);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect();
    assert!(!rows.is_empty(), "{heading}");
    rows
}

fn code(cell: &str) -> Vec<&str> {
    cell.split('`').skip(1).step_by(2).collect()
}

#[test]
fn exam_wordings_have_the_answers_shown() {
    let text = page("exam.md");
    let game = blocks(&text).next().unwrap().1;
    for row in table(&text, "Questions") {
        let output = solve(game, &["--ask", code(row[1])[0].strip_prefix("ask ").unwrap()]).expect(0, "").output;
        assert_eq!(output.lines().next().unwrap(), format!("q: {}", row[2]), "{}", row[1]);
    }
}

#[test]
fn lines_in_tables_are_valid_rules() {
    let (exam, language) = (page("exam.md"), page("language.md"));
    let rules = table(&exam, "Rules").into_iter().map(|row| row[1]);
    for cell in rules.chain(table(&language, "Starts").into_iter().map(|row| row[0])) {
        let start = if cell.contains("other") { "4, 5" } else { "4" };
        let start = if cell.contains("start:") { String::new() } else { format!("start: {start} | numbers: 0..9 | ") };
        solve(&format!("{start}moves: -k for k in 1..heap | {}", code(cell).join("\n")), &["--summary"]).expect(0, "");
    }
}
