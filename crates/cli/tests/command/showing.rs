//! Each command's output in both languages, and the pictures in the manual.
//!
//! `INSTA_UPDATE=always` rewrites the snapshots and the pictures.

use crate::run::{Run, command, lastmove, project_root};

const LANGUAGES: [&str; 2] = ["en", "ru"];

/// After ` <<< ` come the lines of standard input, with `|` between them.
fn run(language: &str, line: &str) -> Run {
    let (arguments, input) = line.split_once(" <<< ").unwrap_or((line, ""));
    let mut command = command(&["--lang", language]);
    Run::of(command.args(shlex::split(arguments).unwrap()), input.replace('|', "\n").as_bytes())
}

fn snapshot(name: &str, lines: &[&str]) {
    for language in LANGUAGES {
        let transcript = lines.iter().map(|line| {
            let Run { status, output, errors } = run(language, line);
            let untimed = output.lines().filter(|line| !line.contains("Time: ") && !line.contains("Время: "));
            let output: String = untimed.flat_map(|line| [line, "\n"]).collect();
            format!("$ {line}\n{output}{errors}[{}]\n\n", status.unwrap())
        });
        insta::assert_snapshot!(format!("{name}-{language}"), transcript.collect::<String>());
    }
}

#[test]
fn solve_grundy_and_examples() {
    snapshot("solve", &["solve ege --summary", "solve --start 5 --moves -1,-2"]);
    snapshot("grundy", &["grundy --moves -1,-3,-4 --upto 20"]);
    snapshot("examples", &["examples", "examples nim", "examples nym"]);
}

#[test]
fn check() {
    snapshot(
        "check",
        &[
            "check exam",
            "check prohibitions",
            "check fibonacci-nim",
            "check wythoff --start 1,2",
            "check kayles --start 3",
            "check - <<< players: Ann, Bob|let K = 2|start: 30|moves: *3+1 once, /K if heap % K = 0, pass once each|\
             allowed: heap != 13|forbid: own last move|lose: 90 < heap <= 100 or isprime(heap)|win Bob: heap > 100|stuck: draws",
            "check --start 3 --moves /2",
        ],
    );
}

#[test]
fn table() {
    snapshot(
        "table",
        &[
            "table exam-one-heap",
            "table matches",
            "table wythoff --start 'x, y for x in 0..3 for y in x..5'",
            "table --start 'x, y, z for x in 0..1 for y in 0..1 for z in 0..2' --moves -1",
            "table three-heaps",
            "table --start 'S for S in 0..5' --moves '+2, -2' --numbers 0..5 --win 'heap = 4'",
            "table exam-one-heap --start 'S for S in 12..15' --format csv",
            "table --start 'S for S in 1..10^7' --moves -1",
        ],
    );
}

#[test]
fn explain() {
    snapshot(
        "explain",
        &[
            "explain exam --start 7,30",
            "explain exam --start 7,31 --format markdown",
            "explain exam-one-heap --start 13 --format dot",
            "explain exam --depth 1",
            "explain exam --start 7,70",
            "explain matches",
            "explain three-heaps --depth 3",
            "explain grundys-game --start 6",
            "explain prohibitions --set N=8 --start 2",
            "explain --start 1 --moves '+2, -2' --numbers 0..5",
            "explain nim --start '10^18, 10^17' --moves '-k for k in 1..heap'",
        ],
    );
}

#[test]
fn play() {
    snapshot(
        "play",
        &[
            "play --start 4 --moves -1,-2 --as Petya <<< undo|moves|-3|hint|-2|",
            "play three-heaps <<< -1|5-1|отмена|(3, 4, 2)|подсказка|#1|quit|-1",
            "play exam --start 7,30 --as ваня <<< x2|30*2|8 60",
            "play prohibitions --set N=8 --start 4 <<< +2|*3|+3|",
            "play - <<< start: 3",
            "play nim --as Kolya",
        ],
    );
}

#[test]
fn an_illegal_move_is_explained() {
    for (arguments, reason) in [
        ("--start 5 --moves +1,-1 --numbers 0..9 --forbid revisit <<< +1|-1", "6 has come up"),
        ("--start 20 --moves '-1, -5 once each' <<< -5|-5", "each player may make that move once"),
        ("--start 20 --moves -1,-2 --forbid 'own last move' <<< -1|-1", "your own last move"),
        ("--start 2 --moves -1,-3 <<< -3", "leads to -1. No heap may go below 0"),
        ("--start 7 --moves '-1, /2 if heap % 2 = 0' <<< /2", "needs `heap % 2 = 0`"),
        ("--start 9 --moves '-k for k in 1..5 if isprime(k)' <<< 5", "needs `isprime(k)`"),
        ("--start 9 --moves '-k for k in 1..5' <<< -6", "no such move"),
    ] {
        let output = run("en", &format!("play {arguments}")).output;
        assert!(output.lines().last().unwrap().contains(reason), "{output}");
    }
}

#[test]
fn a_move_is_found_among_too_many_to_list() {
    let output =
        run("en", "play nim --max-time 0 --start '10^18, 10^18' <<< -123456789012345|5 999876543210987655").output;
    assert!(output.contains("Vanya -123456789012345 → (999876543210987655, 999876543210987655)"), "{output}");
    assert!(output.ends_with("Vanya -999876543210987650 → (5, 5)\n"), "{output}");
}

#[test]
fn mistakes_in_the_arguments() {
    snapshot(
        "arguments",
        &["explian", "table exam --formt csv", "table exam --format png", "explain exam --depth x", "completions"],
    );
}

#[test]
fn russian_help_has_no_english_sentences() {
    let overview = run("ru", "--help").output;
    let commands = overview.lines().skip_while(|line| *line != "Команды:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> = commands.map(|line| line.split_whitespace().next().unwrap()).collect();
    assert!(names.contains(&"play"), "{overview}");
    for name in names.into_iter().filter(|name| *name != "help").chain([""]) {
        let help = run("ru", &format!("{name} --help")).output;
        let is_russian = |line: &str| line.contains(|letter| ('А'..='я').contains(&letter));
        let is_bare_flag = |line: &str| line.trim().starts_with('-') && !line.trim().contains(' ');
        assert!(help.lines().all(|line| line.trim().is_empty() || is_russian(line) || is_bare_flag(line)), "{help}");
        assert!(["Usage", "default", "possible", "OPTIONS", "FILE"].iter().all(|word| !help.contains(word)), "{help}");
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run("en", &format!("completions {shell}")).output;
        assert!(script.contains("explain") && script.contains("max-time"), "{shell}");
    }
}

#[test]
fn every_example_works_with_every_command() {
    for name in run("en", "examples").output.lines().map(|line| line.split(' ').next().unwrap()) {
        for line in [
            format!("check {name}"),
            format!("table {name}"),
            format!("explain {name} --depth 2"),
            format!("play {name} <<< #1"),
        ] {
            let run = run("ru", &line);
            assert!(run.status == Some(0) && !run.output.is_empty(), "{line}: {run:?}");
        }
    }
}

#[test]
fn json_does_not_change_with_the_language() {
    for line in ["check ege --json", "table matches --json", "explain three-heaps --json"] {
        let [english, russian] = LANGUAGES.map(|language| run(language, line).json());
        assert_eq!(english, russian);
    }
}

#[test]
fn names_stay_text_in_every_format() {
    let show = |arguments: &str| {
        let run = run(
            "en",
            &format!("{arguments} - <<< <i>&x; \"a\"|players: <b>, =1+1|start: S for S in 3..4|moves: -1, -2"),
        );
        assert_eq!(run.status, Some(0), "{run:?}");
        run.output
    };
    for picture in [show("table --format svg"), show("explain --format svg")] {
        let document = roxmltree::Document::parse(&picture).unwrap();
        let mut elements = document.descendants().filter(roxmltree::Node::is_element);
        assert!(elements.all(|it| ["svg", "title", "rect", "path", "text"].contains(&it.tag_name().name())));
        for name in ["<b>", "=1+1"] {
            assert!(document.descendants().any(|node| node.text().is_some_and(|text| text.contains(name))));
        }
    }
    assert_eq!(show("table --format csv"), "S,heap,winner,moves_to_win,cell\n3,3,'=1+1,1,L1\n4,4,<b>,2,W2\n");
    let markdown = show("explain --format markdown");
    assert!(markdown.contains("- &lt;b&gt; -1 → 2; =1+1 -2") && !markdown.contains('<'), "{markdown}");
    assert!(show("explain --format dot").contains(r#"[label="<b> -1","#));
}

#[test]
fn output_goes_to_a_file_but_never_over_the_rules() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), "start: 1\nmoves: -1");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("a.game"), rules).unwrap();
    for (output, status) in [("a.csv", 0), ("./a.game", 2), ("no/a.csv", 2)] {
        let mut command = command(&["table", "a.game", "--lang", "ru", "--format", "csv", "--output", output]);
        assert_eq!(Run::of(command.current_dir(&folder), b"").status, Some(status), "{output}");
    }
    assert_eq!(read("a.csv"), "\u{feff}heap;winner;moves_to_win;cell\n1;Петя;1;В1\n");
    assert_eq!(read("a.game"), rules);
}

#[test]
fn the_pictures_in_the_manual_are_what_the_product_draws() {
    for (language, suffix) in [("en", ""), ("ru", ".ru")] {
        for (name, line) in [("table", "table exam"), ("strategy", "explain exam --start 7,30")] {
            let path = project_root().join(format!("docs/pictures/{name}{suffix}.svg"));
            let drawn = run(language, &format!("{line} --format svg")).output;
            if std::env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
                std::fs::write(&path, &drawn).unwrap();
            }
            assert!(std::fs::read_to_string(&path).unwrap() == drawn, "{path:?} is out of date");
        }
    }
}

#[test]
fn every_example_is_the_same_game_in_russian() {
    for name in lastmove_core::Example::all().iter().map(|example| example.name()) {
        let [english, russian] =
            ["en", "ru"].map(|language| lastmove(&["examples", name, "--lang", language], "").output);
        assert!(russian.contains("ходы"), "{name} has no Russian text");
        let cells = |rules: &str| {
            let mut table = lastmove(&["table", "-", "--format", "json"], rules).expect(0, "").json();
            let players = table["players"].take();
            let side = |winner: &serde_json::Value| players.as_array().unwrap().iter().position(|it| it == winner);
            let cells = table["cells"].as_array().unwrap().iter();
            cells
                .map(|cell| (cell["position"].clone(), side(&cell["winner"]), cell["moves_to_win"].clone()))
                .collect::<Vec<_>>()
        };
        assert_eq!(cells(&english), cells(&russian), "{name}");
    }
}
