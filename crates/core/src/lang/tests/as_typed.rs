//! Each wording means the same as its clean form.

use super::{meaning, parsed};
use crate::lang::words::{self, HEADS, PREDEFINED};
use crate::{Rules, Source};

const EXAM: &str = "start: 7, S for S in 1..69
moves: +1, *2
win: total >= 77
ask 19: min S where Vanya wins in 1 after a slip
ask 20: all S where Petya wins in 2
";

#[track_caller]
fn same(typed: &str, clean: &str) {
    assert_eq!(meaning(&parsed(typed)), meaning(&parsed(clean)), "{typed}");
}

#[track_caller]
fn same_after(prefix: &str, pairs: &[(&str, &str)]) {
    for (typed, clean) in pairs {
        same(&format!("{prefix}{typed}"), &format!("{prefix}{clean}"));
    }
}

#[test]
fn different_rules_have_different_meanings() {
    assert_ne!(meaning(&parsed("moves: +1*2")), meaning(&parsed("moves: +1, *2")));
    assert_ne!(meaning(&parsed("moves: +1")), meaning(&parsed("moves: +2")));
}

#[test]
fn every_encoding_and_line_end_is_read() {
    let text = format!("Две кучи\n{}", EXAM.replace("Petya", "Петя"));
    for line_end in ["\n", "\r\n", "\r", "\u{b}", "\u{2028}", " \t\r\n\r\n\u{a0} "] {
        let text = text.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        let mut files = vec![text.clone().into_bytes(), marked.clone().into_bytes()];
        for text in [&text, &marked] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for encoding in [encoding_rs::WINDOWS_1251, encoding_rs::IBM866, encoding_rs::KOI8_R] {
            if let (bytes, _, false) = encoding.encode(&text) {
                files.push(bytes.into_owned());
            }
        }
        files.push([text.as_bytes(), b"# \xe9"].concat());
        for bytes in files {
            let rules = Rules::from_source(&Source::from_bytes(&bytes).unwrap()).unwrap();
            assert_eq!(rules.model().title.as_deref(), Some("Две кучи"));
            assert_eq!(meaning(&rules), meaning(&parsed(EXAM)));
        }
    }
}

#[test]
fn a_few_letters_show_the_encoding() {
    for text in ["старт: 5\nходы: -1", "ходы: -1", "players: Петя, Ваня"] {
        assert_eq!(Source::from_bytes(&encoding_rs::IBM866.encode(text).0).unwrap().text(), text);
    }
    let russian = [
        "ходы: -1",
        "ХОДЫ: -1",
        "moves: х2",
        "moves: Х2",
        "moves: –1, —2",
        "moves: ·2",
        "moves:\u{a0}-1",
        "moves: пас",
    ];
    let more = [
        "start: S for S in 1…9",
        "let К = 3",
        "players: Я, Ты",
        "players: ПЕТЯ, ВАНЯ",
        "forbid: opponent’s last move",
        "heaps: а, б",
        "ask №1: count",
        "«Ним»",
    ];
    for text in russian.map(String::from).into_iter().chain(more.map(|line| format!("{line}\nmoves: -1"))) {
        assert_eq!(Source::from_bytes(&encoding_rs::WINDOWS_1251.encode(&text).0).unwrap().text(), text);
    }
}

#[test]
fn accents_written_apart_are_joined() {
    same("ходы: -1\nзапрет: свои\u{306} последнии\u{306} ход", "moves: -1\nforbid: own last move");
}

#[test]
fn one_change_at_a_time_keeps_the_exam_task() {
    let changes = [
        (" ", "\t"),
        (" ", "\u{a0}"),
        (" ", "  "),
        (": ", ":"),
        (": ", " : "),
        (": ", ":\n"),
        (", ", ","),
        (", ", "; "),
        (", ", "\n"),
        (", ", ",\n"),
        (", ", " "),
        ("\n", ".\n"),
        ("\n", ";\n"),
        ("\n", ",\n"),
        ("\n", " # note: +5\n"),
        (" for", "\nfor"),
        (" for", ", for"),
        (" where", "\n where"),
        (" where", ", where"),
        (" where ", " where\n"),
        (" in ", " in\n"),
        (" after", "\nafter"),
        (">= ", "≥\n"),
        ("..", "..."),
        ("..", "…"),
        ("..", " .. "),
        ("7, S", "(7; S)"),
        ("*2", "x2"),
        ("*2", "Х2"),
        ("*2", "х 2"),
        ("*2", "× 2"),
        ("*2", "·2"),
        ("+1, *2", "+1 x2"),
        ("total", "TOTAL"),
        ("total", "tоtаl"),
        ("Petya", "Реtyа"),
        ("all S", "ALL s"),
        ("ask ", "Ask"),
        ("in 2", "in 2 moves?"),
        ("start", "Let us play (demo)\nStart of the paper\nstart"),
        ("moves", "mo\u{ad}ves\u{200b}"),
    ];
    for (from, to) in changes {
        same(&EXAM.replace(from, to), EXAM);
    }
    same(&EXAM.to_uppercase(), EXAM);
}

#[test]
fn moves_may_be_written_in_many_ways() {
    same_after(
        "moves: ",
        &[
            ("-1 -3 -4", "-1, -3, -4"),
            ("−1 –3\n—4 :2 //3", "-1, -3, -4, /2, //3"),
            (":2, ÷3\n:5\nx2, :7", "/2, /3, /5, *2, /7"),
            ("*1.5, x1.5, *0.5, /2.5, *2.0", "*3/2, *3/2, *1/2, *2/5, *2"),
            ("x2+1", "*2+1"),
            ("*2 + 1", "*2+1"),
            ("+0.5*heap", "+1*heap/2"),
            ("→ heap · 2", "-> heap * 2"),
            ("heap += 1, heap = 5", "+1, -> 5"),
            ("-k² for k in 1..9", "-k**2 for k in 1..9"),
            ("-2^k for k in {1 2 3}", "-2**k for k in {1, 2, 3}"),
            ("-k for k in {1, 2\n3,}", "-k for k in {1, 2, 3}"),
            ("-k for k in 1..1 000 000", "-k for k in 1..1000000"),
            ("+1e6, +1_000, +2.5e3", "+1000000, +1000, +2500"),
            ("+1\nif heap ≠ 2\nand heap ≤ 9\nonce\n+2", "+1 if heap != 2 and heap <= 9 once, +2"),
            ("+1 if heap mod 2 = 0", "+1 if heap % 2 == 0"),
            ("-(1\n+2)", "-(1 + 2)"),
            ("*2 +\n1", "*2+1"),
            ("octal .77.", "octal 0.77"),
        ],
    );
    same_after("heaps: a, b\nmoves: ", &[("a *= 3/2", "a *= 1.5"), ("a += other", "a += b"), ("A −= 1", "a -= 1")]);
}

#[test]
fn other_statements_may_be_written_in_many_ways() {
    same_after(
        "moves: -1\n",
        &[
            ("start: 3 4 5", "start: 3, 4, 5"),
            ("start: (3 4 5)", "start: 3, 4, 5"),
            ("start: [3, 4, 5]", "start: 3, 4, 5"),
            ("start: 3 4\n5 100 200", "start: 3, 4, 5, 100, 200"),
            ("start: S for S in 31…", "start: S for S in 31.."),
            ("start: x, y for (x, y) in {(1, 2)\n(3, 4)}", "start: x, y for x, y in {(1, 2), (3, 4)}"),
            ("win: total >= 1 000 000", "win: total >= 1000000"),
            ("let N = 12\u{202f}345", "let N = 12345"),
            ("forbid: Opponent’s last move, revisit", "forbid: revisit\nforbid: opponent's last move"),
            ("players: Ann and Bob\nlose ann: heap = 1", "players: Ann, Bob\nwin Bob: heap = 1"),
            ("let К = 3\nwin: heap = k", "let К = 3\nwin: heap = К"),
            ("ask: count where Petya wins or\ndraw", "ask 1: count where Petya wins or draw"),
        ],
    );
}

#[test]
fn a_users_name_hides_a_built_in_one() {
    let rules = |name: &str| {
        let text = "let NAME = 3\nstart: S for S in 1..NAME\nmoves: -k for k in NAME..NAME + 9 step NAME\n\
                    win: min(heap, NAME) = NAME\nask a: min NAME of S where Petya wins in NAME";
        meaning(&parsed(&text.replace("NAME", name))).replace(&format!("name: \"{name}\""), "")
    };
    for name in ["total", "draw", "min", "step", "count", "pass", "x2", "moves", "с", "в", "length", "he"] {
        assert_eq!(rules(name), rules("N"), "{name}");
    }
    let heaps = |name: &str| {
        let text = "heaps: a, NAME\nmoves: a += 1\nNAME += 1, :2".replace("NAME", name);
        meaning(&parsed(&text)).replace(&format!("\"{name}\""), "")
    };
    for name in ["x2", "x", "win", "pass", "с", "other"] {
        assert_eq!(heaps(name), heaps("b"), "{name}");
    }
}

#[test]
fn players_may_have_any_names() {
    let rules = parsed("players: Player 1, <b>\nmoves player 1: +1\nwin <b>: heap = 3\nask a: count where <b> wins");
    assert_eq!(rules.model().players, Some(["Player 1".to_owned(), "<b>".to_owned()]));
    same("players: Ваня, Петя\nmoves Petya: +1", "players: Ваня, Петя\nmoves Петя: +1");
}

#[test]
fn russian_means_the_same() {
    let russian = "старт: 7, S для S из 1..69
        ходы: +1, *2
        победа: всего >= 77
        вопрос 19: мин S где Ваня выигрывает за 1 после ошибки
        вопрос 20: все S где Петя выигрывает за 2";
    same(russian, EXAM);
    same(
        "пусть f(x) = (x если x не из {1} и не простое(x) иначе 0)
         память: m = 0
         числа: 0..99 шаг 3
         разрешено: m < 5 или куча в 1..2
         ходы Пети если m = 0: дописать справа 1, дописать слева 2, пас один раз каждому
         ходы Вани: разбить(1, 2) вместе с m += 1 однажды, восьмеричная 0.77
         поражение: куча = 1
         ничья: куча = 2
         тупик: выигрывает
         запрет: повтор, последний ход соперника, свой последний ход
         вопрос а: макс 2 из гранди где Петя выигрывает не более чем за 2 хода
         вопрос б: сумма сумма где ничья
         вопрос в: количество",
        "let f(x) = (x if x not in {1} and not isprime(x) else 0)
         memory: m = 0
         numbers: 0..99 step 3
         allowed: m < 5 or heap in 1..2
         moves Petya if m = 0: append 1, prepend 2, pass once each
         moves Vanya: split(1, 2) with m += 1 once, octal 0.77
         lose: heap = 1
         draw: heap = 2
         stuck: wins
         forbid: revisit, opponent's last move, own last move
         ask а: max 2 of grundy where Petya wins within 2
         ask б: sum total where draw
         ask в: count",
    );
}

#[test]
fn every_keyword_and_built_in_name_has_a_russian_spelling_of_its_own() {
    for (head, spellings) in HEADS {
        assert!(spellings.iter().any(|word| !word.is_ascii()));
        assert!(spellings.iter().all(|word| words::find(word, &HEADS) == Some(head)));
    }
    for (name, spellings) in PREDEFINED {
        assert!(spellings.iter().any(|word| !word.is_ascii()));
        assert!(spellings.iter().all(|word| words::find(word, &PREDEFINED) == Some(name)));
    }
}
