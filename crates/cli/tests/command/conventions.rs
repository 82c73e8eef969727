//! What other tools and systems need: the manual page, the editors' grammar, and Windows.

use serde_json::Value;

use crate::run::{lastmove, project_root};

#[test]
fn the_manual_page_has_every_command_and_flag() {
    let page = lastmove(&["man"], "").expect(0, "").output.replace("\\-", "-");
    let help = lastmove(&["--help"], "").output;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<&str> = commands.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"solve"), "{help}");
    for name in names.into_iter().filter(|name| *name != "help") {
        let section = page.split(".SS lastmove ").find(|section| section.starts_with(name)).expect(name);
        let help = lastmove(&[name, "--help"], "").output;
        let flags =
            help.split_whitespace().filter(|word| word.starts_with("--") && !["--lang", "--help"].contains(word));
        flags.for_each(|flag| assert!(section.contains(flag), "{name} {flag}"));
    }
    assert!(lastmove(&["man", "--lang", "ru"], "").output.contains(".SH КОМАНДЫ\n"));
}

#[test]
fn the_editors_grammar_has_the_languages_words() {
    let grammar = std::fs::read(project_root().join("editors/vscode/lastmove.tmLanguage.json")).unwrap();
    let grammar: Value = serde_json::from_slice(&grammar).unwrap();
    for (kind, words) in ["statement", "keyword", "name"].into_iter().zip(lastmove_core::vocabulary()) {
        let pattern = grammar["repository"][kind]["match"].as_str().unwrap();
        let listed: Vec<&str> = pattern.split(['(', '|', ')']).collect();
        let missing: Vec<&str> = words.into_iter().filter(|word| !listed.contains(word)).collect();
        assert!(missing.is_empty(), "add these to the grammar's `{kind}`, before any shorter phrase: {missing:?}");
    }
}

/// Whether cmd.exe and PowerShell pass the same arguments as a POSIX shell.
fn is_portable(line: &str) -> bool {
    line.split('"').enumerate().all(|(index, part)| match index % 2 {
        0 => !part.contains(|sign| "'<>|&;,^%$`(){}*#\\".contains(sign)),
        _ => !part.contains(['$', '`', '\\']) && part.matches('%').count() < 2,
    })
}

#[test]
fn commands_in_the_manual_work_on_windows() {
    let pages = ["", "docs"].into_iter().flat_map(|folder| project_root().join(folder).read_dir().unwrap());
    let pages = pages.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref()));
    let text: String = pages.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let blocks =
        text.split("```").skip(1).step_by(2).filter(|it| it.starts_with("sh\n") || it.starts_with("console\n"));
    let lines = blocks.flat_map(str::lines).map(|line| line.trim_start_matches("$ "));
    let commands = lines.filter(|line| ["lastmove ", "pip ", "cargo "].iter().any(|name| line.starts_with(name)));
    // What is typed to `play` is shown as coming from a file.
    let commands = commands.map(|line| line.split(" < ").next().filter(|it| it.contains(" play ")).unwrap_or(line));
    let (portable, others): (Vec<&str>, Vec<&str>) = commands.partition(|line| is_portable(line));
    assert!(portable.len() > 30 && others.is_empty(), "use double quotes, and no comments or redirection: {others:#?}");
}

#[cfg(windows)]
#[test]
fn a_proof_is_not_lost_when_its_file_is_open() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let folder = tempfile::tempdir().unwrap();
    let [path, aside] = ["a.proof", "a.1.proof"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&path, "").unwrap();
    let _held = std::fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
    lastmove(&["solve", "nim", "--proof", &path], "").expect(2, "a.1.proof");
    lastmove(&["verify", "nim", &aside], "").expect(0, "");
}
