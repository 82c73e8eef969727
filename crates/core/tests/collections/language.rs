//! Single forms of the language, and its mistakes.

use lastmove_core::{Judge, Language, Limits, Options, Reply, Rules, Source, StressOptions, Winner, solve};

use super::{assert_is_proved, solved};

fn answer(text: &str) -> String {
    solved(text).answers()[0].text(Language::English)
}

fn error(source: &Source) -> String {
    let solution = Rules::from_source(source).and_then(|rules| solve(&rules, &Options::default(), &Limits::default()));
    let error = solution.err().unwrap_or_else(|| panic!("accepted: {}", source.text()));
    assert!(!error.render(Language::Russian, false).is_ascii());
    error.to_string()
}

#[test]
fn expressions_have_the_values_that_python_gives_them() {
    let cases = [
        ("«a#b» + 'c' + “d”", "\"a#bcd\""),
        ("[k for k in {3, 1, 3}]", "[3, 1]"),
        ("subsets([1, 2, 2])", "[[], [1], [2], [2], [1, 2], [1, 2], [2, 2], [1, 2, 2]]"),
        ("[a * c for (a, b), c in [((1, 2), 3), ((4, 5), 6)]]", "[3, 24]"),
        ("[k for i in 0..3 if i < 2 for k in 1..[2, 1][i]]", "[1, 2, 1]"),
        ("[twice(3), len(twice('ab')), len(twice([[]]))]", "[6, 4, 2]"),
        ("[x for x in [x + 1 for x in 1..2]]", "[2, 3]"),
        ("grid(['ab', 'cd'])[-1, 0] + grid(2, 3)[1]", "\"c...\""),
        ("sum(c = 'a' for c in 'banana')", "3"),
        ("list(zip('ab', 1..5))", "[(\"a\", 1), (\"b\", 2)]"),
        ("min('b', 'ab') + reverse('cd')", "\"abdc\""),
        ("по_возрастанию(множество([длина(«кот»), сумма([1, 1])]))", "[2, 3]"),
    ];
    for (expression, value) in cases {
        assert_eq!(answer(&format!("let twice(x) = x + x\nstart: 1\nmoves: -1\nask it: all {expression}")), value);
    }
}

#[test]
fn an_empty_collection_gets_its_type_from_later_moves() {
    let text = "position: said\nstart: []\nmemory: last = {}\nwin: len(said) > 1 and any(w[0] = 'b' for w in last)\n\
                moves: said += [w] with last = {w} for w in ['ab', 'ba', 'ca'] if w not in said\nask it: all winning_first_moves";
    assert_eq!(answer(text), "{[\"ba\"]}");
}

#[test]
fn questions_give_values_in_their_own_order() {
    let rules = "start: w for w in ['b', 'aaa', 'ab', 'ccc']\nmoves: -> heap[1:]\nask it: ";
    assert_eq!(answer(&format!("{rules}all w where Petya wins")), "\"aaa\", \"b\", \"ccc\"");
    assert_eq!(answer(&format!("{rules}max 2 of w")), "\"b\", \"ccc\"");
    assert_eq!(
        answer("start: 3, 5, 7\nmoves: -k for k in 1..heap\nask it: all winning_first_moves"),
        "{[2, 5, 7], [3, 4, 7], [3, 5, 6]}"
    );
}

#[test]
fn endless_play_may_have_a_winner() {
    // One cop catches a robber on a path, but never on a cycle of four.
    let pursuit = |edges: &str| {
        format!(
            "players: Cop, Robber\nlet E = {edges}\nheaps: c, r\nstart: 0, 2\nwin Cop: c = r\nendless: Robber wins\n\
             moves Cop: c = v for v in neighbours(E, c)\nmoves Robber: r = v for v in neighbours(E, r)\nmoves: pass"
        )
    };
    for (edges, winner) in
        [("[(0, 1), (1, 2), (2, 3)]", Winner::First), ("[(0, 1), (1, 2), (2, 3), (3, 0)]", Winner::Second)]
    {
        assert_eq!(solved(&pursuit(edges)).starts().next().unwrap().winner, winner);
        assert_is_proved(&pursuit(edges));
    }
    let text =
        "start: 1\nnumbers: 0..2\nmoves: +1, -1\nlose: heap = 0\nendless: Petya wins\nask it: all winning_first_moves";
    assert_eq!(answer(text), "{2}");
}

#[test]
fn mistakes_name_their_place_and_their_types() {
    let cases = [
        ("start: 'ab'\nmoves: +1", "2:8: `+` cannot be applied to a word and a number"),
        ("position: p\nstart: [1]\nmoves: p = {1}", "3:12: `{1}` is a set of numbers, but a list of numbers is needed"),
        ("position: p\nstart: []\nmoves: p = [p]", "grows with every move"),
        (
            "position: p\nstart: [1, 2]\nmoves: p[i] = 0 for i in 0..2",
            "3:8: index 2 is out of range: the length is 2 (this happened in a move from the position [1, 2]",
        ),
        ("position: p\nstart: [1, 2]\nmoves: p[0] = 0 with p[-2] = 5", "one member different values"),
        ("start: grid(2, 2)\nmoves: replace '..' by '##'", "needs a direction"),
        ("start: grid(2, 2)\nmoves: replace '..' by '#' upwards", "equally long"),
        ("start: 'a' * 10^8\nmoves: pass", "members at most"),
        ("start: {1, 2}\nmoves: -1", "`S for S in SET`"),
        ("start: \"ab\nmoves: -1", "closing quote"),
        ("start: 3\nmoves: -1 scoring 1\nwin: heap = 0", "3:1: a game with `scoring` has no"),
        ("start: 3\nnumbers: 0..3\nmoves: -1 scoring 1, +1", "must be finite"),
        ("start: 3\nmoves: -1\nstuck: draws\nendless: Petya wins", "no other draw"),
        ("input: n\nstart: n\nmoves: -1", "`--set n=...`"),
    ];
    for (text, wanted) in cases {
        let found = error(&Source::new(text));
        assert!(found.contains(wanted), "{text}\n{found}");
    }
}

#[test]
fn constants_come_from_files_as_people_save_them() {
    let source = |usual: &str, file: &str| {
        let rules = Source::new(&format!("let E = {usual}\nstart: 1\nmoves: -1\nask it: all 0, E"));
        rules.set_from_file("E", file.as_bytes(), "data.csv").unwrap()
    };
    let cases = [
        ("[(0, 0)]", "\u{feff}from;to\r\n1;2\r\n\r\n3;-4\r\n", "[(1, 2), (3, -4)]"),
        ("[(0, 0)]", "1 2", "[(1, 2)]"),
        ("[0]", "1, 2, 3\n", "[1, 2, 3]"),
        ("['a']", "10\nкот\n", "[\"10\", \"кот\"]"),
        ("''", "abba\n", "\"abba\""),
        ("[0]", "{2, 1}", "{1, 2}"),
    ];
    for (usual, file, value) in cases {
        let solution =
            solve(&Rules::from_source(&source(usual, file)).unwrap(), &Options::default(), &Limits::default());
        assert_eq!(solution.unwrap().answers()[0].shown_values().unwrap()[0][1].to_string(), value);
    }
    assert!(error(&source("[0]", "1,2\n3,4\n5\n")).starts_with("data.csv:3:1: the number of cells is 1"));
    assert!(error(&source("[0]", "1,2\n3,4\n5,x\n")).starts_with("data.csv:3:3: `x` is not"));
}

fn judge(text: &str) -> Judge {
    Judge::new(&Rules::parse(text).unwrap(), Language::English).unwrap()
}

#[test]
fn a_judge_reads_every_shape_of_input() {
    let answer = |rules: &str, input: &str| {
        judge(rules)
            .answer(input.as_bytes(), "in", &Limits::default())
            .map_or_else(|it| it.to_string(), |it| it.join("|"))
    };
    let token =
        "input: n, m, E[m][2]\ntests: until 0 0\nstart: 1\nmoves: -> v for u, v in E if u = heap\noutput: grundy, n";
    assert_eq!(answer(token, "3 3\n1 2\n2 3\n1 3\n2 0\n0 0\n"), "2 3|0 2");
    assert!(
        answer(token, "3 3\n1 2\n2 3\n1").starts_with("in:4:1: the input ends here, but test 1 still lacks `E[2][1]`")
    );
    assert!(answer(token, "3 1\n1 x").starts_with("in:2:3: `E[0][1]` of test 1 must be a whole number"));
    assert!(answer(token, "3 -1").contains("the size of `E` would be -1"));
    assert!(answer(token, "2 0").contains("without the last line `0 0`"));
    let flips = "ввод: слово s\nтесты: по счёту\nстарт: s\nходы: заменить «да» на «» по горизонтали";
    assert_eq!(answer(flips, "3\nда\nадда\nё"), "Petya|Vanya|Vanya");
    assert!(answer(flips, "1 да да").starts_with("in:1:6: the input goes on"));
}

const MISERE_NIM: &str = "input: n in 1..50, a[n] in 1..1000\nstart: a\nmoves: -k for k in 1..heap\nstuck: wins\n\
                          output: 1 if Petya wins else 2";

/// The input that `stress` finds for a program of one test, which says whether the first player wins.
fn finding(first_wins: impl Fn(&[u64]) -> bool) -> Option<String> {
    let mut program = |input: &str| {
        let heaps: Vec<u64> = input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        Ok(Reply::Printed(if first_wins(&heaps) { "1\r\n" } else { " 2" }.to_owned()))
    };
    let stress = judge(MISERE_NIM).stress(&StressOptions::default(), &Limits::default(), &mut program).unwrap();
    assert!(stress.finding.is_some() || stress.passed == 200);
    stress.finding.map(|finding| finding.input)
}

#[test]
fn stress_finds_the_smallest_difference() {
    let normal = |heaps: &[u64]| heaps.iter().fold(0, |sum, heap| sum ^ heap) != 0;
    // Bouton: misère play differs only where no heap is above 1.
    let right = |heaps: &[u64]| normal(heaps) != heaps.iter().all(|&heap| heap == 1);
    assert_eq!(finding(right), None);
    assert_eq!(finding(normal).as_deref(), Some("1\n1\n"));
    assert_eq!(finding(|heaps| right(heaps) != heaps.iter().any(|&heap| heap > 255)).as_deref(), Some("1\n256\n"));
}
