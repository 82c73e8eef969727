//! `solve --proof` and `verify`.

use std::fs;

use crate::run::{Run, lastmove, solve};

/// Checks a proof of one start. Both texts have ` | ` for each line break.
fn verify(rules: &str, lines: &str) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, rules.replace(" | ", "\n")).unwrap();
    let proof = format!("lastmove-proof 1 | game 1 | {lines} | end 1 1");
    lastmove(&["verify", file.path().to_str().unwrap(), "-"], proof.replace(" | ", "\r\n"))
}

#[test]
fn a_proof_shows_the_winners_that_were_found() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof").display().to_string();
    let games: [&[&str]; 8] = [
        &["prohibitions"],
        &["prohibitions-31"],
        &["juniper-green", "--set", "N=118"],
        // Too large to search, so these rest on forests whose blossoms lead back to their bases.
        &["juniper-green", "--set", "N=1500"],
        &["juniper-green", "--set", "N=1060", "--start", "S for S in 1..N"],
        &["exam"],
        &["kayles"],
        &["--start", "2^31 - 1, 1327217884", "--moves", "-k*other for k in 1..heap // other", "--win", "smallest = 0"],
    ];
    for rules in games {
        let solved = lastmove(&[&["solve", "--json", "--proof", &path], rules].concat(), "").expect(0, "The proof of");
        let checked = lastmove(&[&["verify", "--json"], rules, &[&path]].concat(), "").expect(0, "");
        assert_eq!(checked.json()["counts"], solved.json()["counts"], "{rules:?}");
    }
}

#[test]
fn a_proof_shows_answers_lengths_and_starts_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, starts] = ["proof", "starts"].map(|name| folder.path().join(name).display().to_string());
    let solved = lastmove(&["solve", "exam", "--json", "--proof", &proof], "").expect(0, "").json();
    let checked = lastmove(&["verify", "exam", &proof, "--json"], "").expect(0, "").json();
    assert_eq!(checked["answers"].as_object().unwrap().len(), 3);
    assert_eq!(checked["answers"], solved["answers"]);

    // From 3k + 1 or 3k + 2 the first player needs k + 1 moves, and from 3k the second needs k.
    fs::write(&starts, "4\n9\n20\n").unwrap();
    let rules = ["--moves", "-1, -2", "--starts", &starts, "--json"];
    lastmove(&[&["solve", "--proof", &proof], &rules[..]].concat(), "").expect(0, "3 starts");
    let checked = lastmove(&[&["verify", &proof], &rules[..]].concat(), "").expect(0, "").json();
    let lengths: Vec<_> = checked["starts"].as_array().unwrap().iter().map(|start| &start["moves_to_win"]).collect();
    assert_eq!(lengths, [2, 3, 7]);
    fs::write(&starts, "4\n10\n20\n").unwrap();
    lastmove(&[&["verify", &proof], &rules[..]].concat(), "").expect(1, "start 2");
}

#[test]
fn starts_from_a_checkpoint_are_proved_too() {
    let folder = tempfile::tempdir().unwrap();
    let [checkpoint, proof] = ["checkpoint", "proof"].map(|name| folder.path().join(name).display().to_string());
    let solve = ["prohibitions-31", "--checkpoint", &checkpoint, "--json", "--proof", &proof];
    lastmove(&solve[..3], "").expect(0, "");
    assert_eq!(lastmove(&solve, "").expect(0, "31 starts").json()["methods"][0], "checkpoint");
    assert!(lastmove(&["verify", "prohibitions-31", &proof], "").expect(0, "").output.contains("31 of 31"));
}

#[test]
fn a_proof_for_other_rules_or_cut_short_is_rejected() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof").display().to_string();
    lastmove(&["prohibitions", "--proof", &path], "").expect(0, "32 starts");
    lastmove(&["verify", "prohibitions", &path, "--set", "N=34"], "").expect(1, "other rules");
    lastmove(&["verify", "prohibitions", &path, "--moves", "+1, -1"], "").expect(1, "not a legal move");
    let proof = fs::read_to_string(&path).unwrap();
    let spoilt = [
        (&proof[..proof.len() / 2], "cut short"),
        (&proof.replace("proof 1", "proof 2"), "version 2"),
        (&proof.replace("claim 1 11", "claim 1 1."), "not as many"),
        (&proof.replace("claim 1 11", "claim 1 12"), "start 2 (2) does not follow"),
        ("lastmove-proof 1\nend 0 32", "claims nothing"),
        ("", "not a proof"),
    ];
    for (text, reason) in spoilt {
        assert_eq!(lastmove(&["verify", "prohibitions", "-"], text).expect(1, reason).output, "");
    }
    lastmove(&["verify", "prohibitions", &format!("{path}-missing")], "").expect(2, "cannot read");
}

#[test]
fn forged_proofs_of_false_claims_are_rejected() {
    let endless = "start: 1 | numbers: 1..2 | moves: +1, -1";
    let path = "start: 1 | numbers: 1..4 | moves: +1, -1 | forbid: revisit";
    let square = "start: 1 | numbers: 1..4 | moves: +1, -1, +3, -3 | forbid: revisit";
    let fork = "start: 1 | numbers: 1..3 | moves: +1, -1 | forbid: revisit";
    let board = "board | level 1 2 3 4 | goal 2 win";
    let forgeries = [
        (path, &*format!("{board} | zone 1 3 | zone 2 1 2 1 | apply 2 | claim 1 2"), "only once 4 is used"),
        (path, &format!("{board} | zone 1 1 | zone 2 1 2 1 | apply 2 | claim 1 2"), "is used twice"),
        (path, &format!("{board} | zone 1 1 2 0 | apply 1 | claim 1 2"), "no legal move from 2"),
        (path, &format!("{board} | zone 1 1 2 1 | apply 1 | claim 1 2"), "line 6"),
        (path, &format!("{board} | zone 1 1 | apply 1 2 | claim 1 2"), "does not follow"),
        (path, &format!("{board} | zone 1 4 | zone 2 1 2 1 | apply 2 | claim 1 2"), "from 2 to 4"),
        (&format!("{fork} | stuck: wins"), "board | level 1 2 3 | goal 2 win | zone 1 3", "without a move"),
        (endless, "table plain | won 2 1 1 to 2 | lost 1 1 2 | claim 1 1", "from 2 to 1 is not answered"),
        (endless, "table plain | not-lost 1 1 to 2 | not-won 1 2 | claim 1 1", "does not follow"),
        (endless, "sum normal 1 | values 1 2 0 | values 1 1 1 | claim 1 1", "from 2 to 1 is not answered"),
        (endless, "board | level 1 2 | pairing 1 2 | claim 1 1", "do not have the form"),
        (
            "start: 1 | moves: -1 | stuck: wins",
            "table plain | won 1 1 1 to 0 | lost 0 1 0 | claim 1 1",
            "without a move",
        ),
        ("start: 1 | moves: -1 | draw: heap = 0", "table plain | won 1 1 1 to 0 | claim 1 1", "no legal move from 1"),
        ("start: 9, 0 | moves: -1, -4", "sum normal 2 | values 1 0 0 1 0 1 | period 1 9 1 2", "heap 4 is needed"),
        (
            "start: 9, 0 | moves: -1, -4",
            "sum normal 2 | values 1 0 0 1 0 1 2 0 1 | period 1 9 1 2",
            "heap 4 does not fit",
        ),
        (
            "start: 9, 0 | moves: -1, -4",
            "sum normal 2 | values 1 0 0 1 0 1 | period 1 3 1 2 | claim 1 1",
            "heap 9 is needed",
        ),
        ("start: 99, 0 | moves: -1 if heap != 50", "sum normal 2 | values 1 0 0 1 0 1 0 | period 1 99 1 2", "the form"),
        ("start: 2, 2 | moves: -1 if other > 1", "sum normal 2", "the form"),
        ("start: 1, 1 | moves: -1 | stuck: wins", "sum normal 2", "the form"),
        ("start: 1, 2 | moves: -2 | lose: total = 0", "sum misere 2 | values 1 0 0 0 1", "the form"),
        ("start: 9 | moves: octal 0.77", "sum normal 1 | values 1 0 0 1 2 3 1 4 3 | period 1 9 1 3", "does not fit"),
        (
            &format!("{endless} | forbid: revisit"),
            "table rising | not-lost 1 1 to 2 | not-won 1 2 | not-won 1 1 | not-lost 1 2 to 1 | claim 1 =",
            "from 2 to 1 is not answered",
        ),
        ("start: 9, 0 | moves: -1, +1 if heap > 8", "sum normal 2 | values 1 0 0 1 0 1 | period 1 9 1 2", "the form"),
        (
            "start: 99, 0 | moves: -1, -k for k in 3..heap - 60",
            "sum normal 2 | values 1 0 0 1 0 1 | period 1 99 1 2",
            "the form",
        ),
        (
            "start: 99, 0 | moves: -1, -k*k for k in 2..heap // 40",
            "sum normal 2 | values 1 0 0 1 0 1 | period 1 99 1 2",
            "the form",
        ),
        (
            "start: 99 | moves: split(k, heap - k) for k in 50..heap",
            "sum normal 1 | values 1 0 0 0 0 0 | period 1 99 1 1",
            "the form",
        ),
        ("start: 999 | moves: -k for k in 1..min(heap, 1200 - heap)", "sum normal 1 | formula 1 999", "the form"),
        (endless, "components | value 1 1 1 | value 0 1 2 | claim 1 1", "can come back to 1"),
        ("start: 2 | moves: -1", "components | value 1 1 2 | value 1 1 1 | value 0 1 0 | claim 1 1", "value of 2"),
        (
            "start: 1 | moves: -1",
            "table plain | won 1 1 1 to 0 | lost 0 1 0 | claim 1 1 | not-won-before 2 1 1 | keep",
            "from 1 to 0",
        ),
        (fork, "board | level 1 2 3 | pairing 1 2 3 2 | claim 1 1", "2 is used twice"),
        (fork, "board | level 2 | level 1 | level 3 | node 2 all | escape 1 | claim 1 1", "from 2 to 3 is not"),
        (fork, "board | level 1 2 3 | node 2 0 | open 1 2 | claim 1 1", "no legal move from 1"),
        (path, &format!("{board} | leaf 1 all 2 1 | claim 1 2"), "1 is used twice"),
        (path, &format!("{board} | roots 1 4 | branches 1 2 3 | spare 1 | claim 1 2"), "4, which has no partner"),
        (path, &format!("{board} | roots 1 4 | branches 1 2 3 | sealed 1 | claim 1 2"), "from 3 to 4 is not"),
        (square, &format!("{board} | ring 1 2 2 3 3 4 4 1 | roots 1 | spare 1 | claim 1 2"), "the ring"),
        (square, &format!("{board} | ring 1 2 2 3 3 4 4 1 1 1 | roots 1 | spare 1 | claim 1 2"), "1 is used twice"),
    ];
    for (rules, lines, reason) in forgeries {
        verify(rules, lines).expect(1, reason);
    }
    verify(path, "board | level 1 2 3 4 | pairing 1 2 3 4 | claim 1 1").expect(0, "");
}

#[test]
fn nothing_is_lost_and_no_empty_proof_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file").display().to_string();
    let endless = "start: 5 | moves: +1, +2";
    solve(endless, &["--proof", &path, "--max-time", "0.1"]).expect(3, "was not written");
    assert!(!fs::exists(&path).unwrap());
    fs::write(&path, endless).unwrap();
    lastmove(&["nim", "--proof", &path], "").expect(2, "not written over");
    assert_eq!(fs::read_to_string(&path).unwrap(), endless);
    lastmove(&["nim", "--proof", &format!("{path}/inside")], "").expect(2, "cannot write");
}
