//! Constants and statements that replace the file's own.

use super::{meaning, parsed};
use crate::{Rules, Source};

const FILE: &str = "let N = 9\nstart: N\nmoves: +1\nmoves Vanya: +2\nwin: heap = 20\nlose: heap > 15\nask a: count";

#[test]
fn changes_act_like_edits() {
    let source = || Source::new(FILE);
    let cases = [
        (source().set("n", "5").set("N", "10^2"), FILE.replace("9", "10^2")),
        (source().replace("start", "3 4").replace("start", "5"), FILE.replace("start: N", "start: 3, 4\nstart: 5")),
        (source().replace("win", "heap = 18"), FILE.replace("20", "18")),
        (source().replace("stuck", "wins"), format!("{FILE}\nstuck: wins")),
        (source().replace("moves", ":2").replace("moves", "Vanya: +2"), FILE.replace("+1", "/2")),
        (source().replace("ask", "19 (b): all heap"), FILE.replace("a: count", "19 (b): all heap")),
        (source().replace("ask", "b: count").without("ask"), FILE.replace("ask a: count", "")),
    ];
    for (source, edited) in cases {
        assert_eq!(meaning(&Rules::from_source(&source).unwrap()), meaning(&parsed(&edited)));
    }
}

#[test]
fn errors_name_the_file_or_the_flag() {
    let error = |source: Source| Rules::from_source(&source.named("a.game")).unwrap_err().to_string();
    assert!(error(Source::new("\r\nmoves: +y").set("N", "1")).starts_with("--set:1:1: there is no constant `N`"));
    assert!(error(Source::new("\r\nmoves: +y").replace("start", "1")).starts_with("a.game:2:9: "));
    assert!(error(Source::new(FILE).replace("moves", "+1, +y")).starts_with("--moves:1:6: "));
    assert!(error(Source::new(FILE).replace("win", "")).starts_with("--win:1:1: "));
    assert!(error(Source::new(FILE).set("N", "1 +")).starts_with("--set:1:6: "));
}

#[test]
fn the_whole_text_tells_flags_apart() {
    let text = |keyword| Rules::from_source(&Source::new(FILE).replace(keyword, "heap = 1")).unwrap();
    assert_ne!(text("win").whole_text(), text("lose").whole_text());
}

#[test]
fn documents_that_are_not_text_are_refused() {
    for bytes in [&b"PK\x03\x04\x14\0\x06\0\x08\0"[..], b"{\\rtf1\\ansi start: 5}"] {
        assert!(Source::from_bytes(bytes).unwrap_err().to_string().contains("plain text"));
    }
}
