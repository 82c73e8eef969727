//! Each mistake is refused at its place, with its cause or its fix in the message.

use crate::{Language, Rules};

/// `«` and `»` mark the place.
const MISTAKES: &[(&str, &str)] = &[
    ("«mvoes»: -1", "nearest keyword is `moves`"),
    ("«хады»: -1", "`ходы`"),
    ("«Task» 19: two heaps", "put `#` before it"),
    ("«win» total >= 77", "no colon"),
    ("start: 5\n«win» total >= 77", "no colon"),
    ("«stuck» wins", "no colon"),
    ("numbers: 1..5\n«numbers»: 2..6", "only one line"),
    ("«players»: A, B, C", "two names"),
    ("players: A, «Draw»", "cannot be called"),
    ("players: A, «A»", "different names"),
    ("moves «Masha»: +1", "Petya and Vanya"),
    ("players: A, B\nask a: count where «Petya» wins", "A and B"),
    ("draw «Petya»: heap = 1", "expected `:`"),
    ("heaps: «3», 4", "sizes go in `start`"),
    ("memory: last«»", "`last = 0`"),
    ("stuck: «passes»", "`loses`, `wins` or `draws`"),
    ("forbid: «repeat»", "`revisit`"),
    ("let a = 1«,» b = 2", "one name"),
    ("let «for» = 1", "cannot be a name"),
    ("let N = 1\nlet «N» = 2", "twice"),
    ("let N = 1\nstart: 1 for «N» in 1..2", "twice"),
    ("let f(x) = g(x)\nlet g(x) = «f»(x)", "in terms of itself"),
    ("let N = «total»", "cannot read the position"),
    ("let f(x) = «x..»", "both ends"),
    ("let f(x) = x\nlet N = «f»(1, 2)", "takes 1 argument, not 2"),
    ("let N = 1\nlet M = «N»(2)", "to multiply"),
    ("let ab = 1\nlet AB = 2\nwin: heap = «Ab»", "`ab` or `AB`"),
    ("let N = «1e40»", "too large"),
    ("win: «totl» > 5", "did you mean `total`"),
    ("win: «sum» > 5", "did you mean `total`"),
    ("win: heap = 4 or «6»", "`heap = 4 or heap = 6`"),
    ("win: «77»", "a condition is needed"),
    ("win: heap + «(heap > 1)» = 2", "a number is needed"),
    ("win: heap > «2.5»", "whole number"),
    ("win: heap > 1«,»000", "without gaps or commas"),
    ("win: heap > 1«,» heap < 5", "`and` or `or`"),
    ("win: heap > 1 «&&» heap < 5", "did you mean `and`"),
    ("win: heap «^» total = 0", "`heap ** total` for the power, or `xor(heap, total)`"),
    ("win: «(»heap > 1", "never closed"),
    ("win: heap > 2«k»", "`2*...`"),
    ("win: «other» = 1", "only in a move"),
    ("win: «Petya wins»", "only in an `ask`"),
    ("win: heap > 5\n«that» is all", "needs `#`"),
    ("numbers: 1..«heap»", "`allowed`"),
    ("numbers: 1..9 if «total» > 1", "`allowed`"),
    ("memory: a = 0, b = «a»", "first value"),
    ("moves: +1, *2 «+1»", "`*2, +1` for two, or `*2 + 1` for one"),
    ("moves: -k for k in 1..heap «-1»", "`heap - 1`"),
    ("moves: «-2*k+1» for k in 1..3", "`-(2*k+1)` to change the heap by all of that, or `-> heap - 2*k+1`"),
    ("moves: «1», 2", "`-1` to take"),
    ("moves: *1,«5»", "`*1.5`"),
    ("moves: «+»-1", "two moves"),
    ("moves: +«1 000»", "one number or several"),
    ("moves: «heap» + 1", "`+1` for any one heap"),
    ("moves: «apend» 1", "did you mean `append`"),
    ("moves: +1 with «*2»", "at most one action"),
    ("moves: «a» += 1", "`heaps: a, ...`"),
    ("moves: -1 «else» -2", "follows a move with an `if`"),
    ("moves: -1 if heap > 5 «else» -2 once", "`once` and `else`"),
    ("heaps: a, b\nmoves: a -= 1 if «heap» > 5 else b -= 1", "the heap's name"),
    ("moves: -3«..»+3", "`+k for k in -3..3`"),
    ("moves: «other += 2»", "`-5 with other += 2`"),
    ("moves: octal «0.3F»", "octal code"),
    ("win: «|»heap - 5| = 1", "`abs(x)`"),
    ("win: «(heap > 1)» & (heap < 5)", "joined by `and`"),
    ("start: «S != 5»", "`1 <= S <= 66`"),
    ("start: 5 «win»: heap = 0", "line of its own"),
    ("start: 5; «ask» 19: count", "line of its own"),
    ("«size»: 3", "players, let, heaps"),
    ("stuck: «Masha» wins", "Petya and Vanya"),
    ("ask a: all heap for «N» in 1..5", "`for each N`"),
    ("moves: -k for k in «1..»", "both ends"),
    ("moves: -k for k in «1-5»", "`1..69`"),
    ("moves: -k for k in {1, 2, «...», 9}", "range by itself"),
    ("moves: -k for k, j, i in «{(1, 2)}»", "3 variables"),
    ("moves: -k «fro» k in 1..3", "did you mean `for`"),
    ("moves: octal «0.78»", "octal code"),
    ("moves: -k for k in 1..3, +«k»", "unknown name"),
    ("heaps: a, b\nmoves: «split(1, 2)»", "cannot be split"),
    ("heaps: a, b\nmoves: a += 1 with «a = 2»", "twice"),
    ("heaps: a, b\nmoves: a += 1 «and» b += 1", "`with`"),
    ("heaps: a, b\nmoves: +1 with «b += 1»", "name the heap"),
    ("heaps: a, b\nmoves: -a for «a» in 1..3", "another name"),
    ("start: «1 000» 000", "one number or several"),
    ("start: «1,000»", "one number or several"),
    ("start: 7, «1 500»", "commas and spaces"),
    ("start: 5 «-3»", "`5, -3` for two"),
    ("start: «1..10»", "`S for S in 1..10`"),
    ("start: «(1, 2)», (3, 4)", "line of its own"),
    ("start: «S»", "`for S in 1..100`"),
    ("start: S for S in 1«,» 2", "braces"),
    ("start: S for S «=» 1..5", "`for S in 1..69`"),
    ("start: A, B for A in 1..«B» for B in 1..5", "no earlier `for`"),
    ("start: A, B for A in 1.. for B in «1..»", "only one"),
    ("start: 1 for N in 1..5\nstart: 2\nlet M = N\nwin: heap > «M»", "every `start` line"),
    ("start: A for A in 1..5\nstart: B for B in 1..5\nask a: «all A, B»", "no `start` line has all"),
    ("start: S for S in 1..5\nask a: min «S» of S", "constant"),
    ("ask a: count where Petya wins in 1 or «2»", "`1 or 2`"),
    ("ask a: count where Petya wins «after» a slip", "how many moves"),
    ("ask a: count «heap» where draw", "takes no value"),
    ("ask a: «Petya» wins", "`all`, `min`"),
    ("ask a: count\nask «a»: count", "two questions"),
];

#[test]
fn mistakes_are_named_and_placed() {
    let mut failures = Vec::new();
    for (marked, wanted) in MISTAKES {
        let text = format!("{}\nmoves: -1", marked.replace(['«', '»'], ""));
        let Err(error) = Rules::parse(&text) else {
            failures.push(format!("{marked}\nwas accepted"));
            continue;
        };
        let (place, shown) = (error.place().unwrap(), error.render(Language::English, false));
        let mut found: Vec<char> = place.line_text.chars().collect();
        found.insert(place.column - 1 + place.width, '»');
        found.insert(place.column - 1, '«');
        if marked.lines().nth(place.line - 1) != Some(&String::from_iter(found)) || !shown.contains(wanted) {
            failures.push(format!("{marked}\n{shown}"));
        }
        assert!(!error.message().text(Language::Russian).is_ascii(), "{marked}");
        assert!(error.render(Language::Russian, true).contains("ошибка"));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn rules_need_moves_but_no_start() {
    assert!(Rules::parse("start: 5").unwrap_err().to_string().contains("no `moves` line"));
    assert!(Rules::parse("moves: -1").unwrap().model().starts.is_empty());
}

#[test]
fn a_long_line_is_trimmed_around_the_fault() {
    let heaps = "12, ".repeat(10_000);
    let shown =
        Rules::parse(&format!("moves: -1\nstart: {heaps}oops, {heaps}")).unwrap_err().render(Language::English, false);
    let lines: Vec<&str> = shown.lines().collect();
    assert!(shown.len() < 600 && lines[1].ends_with("rules:2:40008"), "{shown}");
    let column = |line: &str, part| line[..line.find(part).unwrap()].chars().count();
    assert_eq!(column(lines[3], "oops"), column(lines[4], "^^^^"));
}
