//! Random `replace` rules on strips and grids.

use lastmove_core::{Explanation, ExplanationFormat, Limits, Opening, Play, Rules, Style, Value, Winner};

use crate::plain::{self, Search};
use crate::{solution, solved_by, values, verified};

type Position = Vec<Vec<Vec<char>>>;

const DIRECTIONS: [(&str, &[(isize, isize)]); 8] = [
    ("rightwards", &[(0, 1)]),
    ("leftwards", &[(0, -1)]),
    ("horizontally", &[(0, 1), (0, -1)]),
    ("downwards", &[(1, 0)]),
    ("upwards", &[(-1, 0)]),
    ("vertically", &[(1, 0), (-1, 0)]),
    ("any way", &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
    ("diagonally", &[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
];

#[derive(Clone)]
struct Rule {
    from: Vec<char>,
    to: Vec<char>,
    direction: usize,
}

struct Game {
    rules: [Vec<Rule>; 2],
    start: Position,
    is_grid: bool,
}

impl Rule {
    /// Play ends, as each rule lessens the sum of the letters, or else moves the greatest letters that it can forwards.
    fn random(random: &mut fastrand::Rng, letters: &[char], is_grid: bool, kind: u8) -> Self {
        loop {
            let length = *random.choice(&[1, 2, 2, 2, 2, 3, 3]).unwrap();
            let from: Vec<char> = (0..length).map(|_| *random.choice(letters).unwrap()).collect();
            let mut to = from.clone();
            let direction = random.usize(..if is_grid { 8 } else { 3 });
            let ends = match kind {
                0 => {
                    to.fill('#');
                    true
                }
                1 => {
                    to.fill_with(|| *random.choice([letters, &['#']].concat().iter()).unwrap());
                    let weight = |word: &[char]| word.iter().map(|&letter| letter as u32).sum::<u32>();
                    weight(&to) < weight(&from)
                }
                _ => {
                    random.shuffle(&mut to);
                    to < from && [0, 3].contains(&direction)
                }
            };
            if ends {
                return Self { from, to, direction };
            }
        }
    }

    /// With the players' letters exchanged, and rows for columns if it is asked for.
    fn mirrored(&self, transposes: bool) -> Self {
        let exchanged = |word: &[char]| {
            word.iter()
                .map(|&it| {
                    if it == 'a' {
                        'b'
                    } else if it == 'b' {
                        'a'
                    } else {
                        it
                    }
                })
                .collect()
        };
        match transposes {
            true => Self {
                direction: if self.direction < 6 { (self.direction + 3) % 6 } else { self.direction },
                ..self.clone()
            },
            false => Self { from: exchanged(&self.from), to: exchanged(&self.to), ..*self },
        }
    }
}

impl Game {
    fn random(random: &mut fastrand::Rng) -> Self {
        let (is_grid, kind) = (random.bool(), random.u8(..3));
        let letters = &['a', 'b', 'c', 'd', 'e']
            [..*random.choice(&[1, 1, 2, 2, 2, 3, 5]).unwrap().max(if kind == 2 { &2 } else { &1 })];
        let rules = |random: &mut fastrand::Rng| -> Vec<Rule> {
            (0..random.usize(1..3 + letters.len() / 2)).map(|_| Rule::random(random, letters, is_grid, kind)).collect()
        };
        let left = rules(random);
        let right = match random.u8(..4) {
            0 => left.clone(),
            1 if is_grid => left.iter().map(|rule| rule.mirrored(true)).collect(),
            1 | 2 if kind == 0 => left.iter().map(|rule| rule.mirrored(false)).collect(),
            _ => rules(random),
        };
        let count = random.usize(1..=2);
        let mut board = || {
            let (rows, columns) = if is_grid {
                (random.usize(2..=4 / count), random.usize(2..=3))
            } else {
                (1, random.usize(4..=13 / count))
            };
            let mut letter = || if random.u8(..12) == 0 { '#' } else { *random.choice(letters).unwrap() };
            let mut board: Vec<Vec<char>> = (0..rows).map(|_| (0..columns).map(|_| letter()).collect()).collect();
            // Cells out of play make it need wider bit masks.
            let margin =
                *random.choice(&[0, 0, 0, 0, 70, 130, if letters.len() > 4 { 200 } else { 300 }]).unwrap() / rows;
            board.iter_mut().for_each(|row| *row = [vec!['#'; margin], row.clone()].concat());
            board
        };
        Self { start: (0..count).map(|_| board()).collect(), rules: [left, right], is_grid }
    }

    fn text(&self) -> String {
        let word = |letters: &Vec<char>| format!("\"{}\"", String::from_iter(letters));
        let board = |rows: &Vec<Vec<char>>| match self.is_grid {
            true => format!("grid([{}])", rows.iter().map(word).collect::<Vec<_>>().join(", ")),
            false => word(&rows[0]),
        };
        let rule = |it: &Rule| format!("replace {} by {} {}", word(&it.from), word(&it.to), DIRECTIONS[it.direction].0);
        let [left, right] = self.rules.each_ref().map(|rules| rules.iter().map(rule).collect::<Vec<_>>().join(", "));
        let start = self.start.iter().map(board).collect::<Vec<_>>().join(", ");
        format!("start: {start}\nmoves Petya: {left}\nmoves Vanya: {right}\n")
    }

    fn moves(&self, position: &Position, mover: usize) -> Vec<Position> {
        let mut options = Vec::new();
        for (index, board) in position.iter().enumerate() {
            let places = (0..board.len()).flat_map(|row| (0..board[0].len()).map(move |column| (row, column)));
            for (row, column) in places.filter(|&(row, column)| board[row][column] != '#') {
                for Rule { from, to, direction } in &self.rules[mover] {
                    for (down, right) in DIRECTIONS[*direction].1 {
                        let place = |at: usize| {
                            (
                                row.wrapping_add_signed(down * at as isize),
                                column.wrapping_add_signed(right * at as isize),
                            )
                        };
                        if (0..from.len())
                            .all(|at| board.get(place(at).0).and_then(|row| row.get(place(at).1)) == Some(&from[at]))
                        {
                            let mut option = position.clone();
                            (0..to.len()).for_each(|at| option[index][place(at).0][place(at).1] = to[at]);
                            options.push(option);
                        }
                    }
                }
            }
        }
        options
    }

    fn is_impartial(&self) -> bool {
        let text = self.text();
        text.lines().nth(1).unwrap()[12..] == text.lines().nth(2).unwrap()[12..]
    }
}

fn position(parts: Vec<Value>) -> Position {
    let board = |part| match part {
        Value::Grid(rows) => rows.iter().map(|row| row.chars().collect()).collect(),
        Value::Word(word) => vec![word.chars().collect()],
        other => panic!("{other}"),
    };
    parts.into_iter().map(board).collect()
}

fn games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || Game::random(&mut random)).take(count)
}

#[test]
fn winners_and_winning_moves_are_those_of_plain_search() {
    for game in games(8, 600) {
        let (text, moves) = (game.text(), |position: &Position, mover| game.moves(position, mover));
        let (mut search, (rules, solution)) = (Search::new(&moves, false), solution("board-search", &text, 1));
        let (start, wins) = (solution.starts().next().unwrap(), search.wins(&game.start, 0));
        assert_eq!(start.winner, if wins { Winner::First } else { Winner::Second }, "{text}");
        let after = start.best_move.map(|after| position(rules.show(&after)));
        assert_eq!(after.is_some_and(|after| !search.wins(&after, 1)), wins, "{text}");
    }
}

#[test]
fn values_are_those_of_plain_search() {
    for game in games(9, 250) {
        let (text, moves) = (game.text(), |position: &Position, mover| game.moves(position, mover));
        assert!(plain::equals(&game.start, &moves, values(&text).starts()[0].value.as_ref().unwrap()), "{text}");
        if game.is_impartial() {
            let genus = values(&format!("{text}stuck: wins")).starts()[0].genus.clone().unwrap();
            let [normal, misere] =
                [false, true].map(|stuck_wins| Search::new(&moves, stuck_wins).nim_value(&game.start));
            assert!(genus.starts_with(&format!("{normal}^{misere}")), "{text}{genus}");
        }
    }
}

/// Breuker, Uiterwijk and van den Herik, "Solving 8 x 8 Domineering".
#[test]
fn several_threads_find_the_published_winners() {
    let domineering = "start: grid(5, 5)\nstart: grid(6, 6)\nstart: grid(7, 7)\n\
        moves Petya: replace \"..\" by \"##\" vertically\nmoves Vanya: replace \"..\" by \"##\" horizontally";
    let winners: Vec<_> = solved_by("board-search", domineering, 3).iter().map(|start| start.winner).collect();
    assert_eq!(winners, [Winner::Second, Winner::First, Winner::First]);
}

/// Placement games on boards that are large enough for counting moves to cut the search.
fn placement_games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(move |_| {
        let rule = |random: &mut fastrand::Rng, direction| {
            let length = *random.choice(&[2, 2, 2, 3]).unwrap();
            Rule { from: vec!['a'; length], to: vec!['#'; length], direction }
        };
        let direction = *random.choice(&[5, 5, 5, 6, 7]).unwrap();
        let rules = [vec![rule(&mut random, direction)], vec![rule(&mut random, 2)]];
        let (rows, columns) = *random.choice(&[(4, 5), (5, 4), (3, 7), (7, 3), (2, 9)]).unwrap();
        let mut letter = || if random.u8(..6) == 0 { '#' } else { 'a' };
        let start = vec![(0..rows).map(|_| (0..columns).map(|_| letter()).collect()).collect()];
        Game { rules, start, is_grid: true }
    })
}

#[test]
fn counting_moves_agrees_with_plain_search() {
    for game in placement_games(10, 150) {
        let wins = Search::new(&|position: &Position, mover| game.moves(position, mover), false).wins(&game.start, 0);
        assert_eq!(solved_by("board-search", &game.text(), 1)[0].winner == Winner::First, wins, "{}", game.text());
    }
}

#[test]
fn proofs_are_accepted_and_no_damage_proves_the_other_winner() {
    let (mut random, mut with_lines) = (fastrand::Rng::with_seed(11), 0);
    for game in games(12, 300).chain(placement_games(13, 30)) {
        let (rules, solution) = solution("board-search", &game.text(), 1);
        let (winner, proof) = (solution.starts().next().unwrap().winner, solution.prove(&Limits::default()).unwrap());
        assert_eq!(verified(&rules, proof.text().unwrap()), Some(winner), "{}", game.text());
        let lines: Vec<&str> = proof.text().unwrap().lines().collect();
        with_lines += usize::from(lines.iter().any(|line| line.starts_with("lost")));
        let opposite = if winner == Winner::First { "claim 1 2" } else { "claim 1 1" };
        for _ in 0..4 {
            let from = random.usize(..lines.len());
            let damaged = lines.iter().enumerate().map(|(index, line)| match line.split_once(' ') {
                Some(("claim", _)) => opposite.to_owned(),
                Some(("won", rest)) if index >= from => format!("lost {rest}"),
                Some(("lost", rest)) if index >= from => format!("won {rest}"),
                _ => (*line).to_owned(),
            });
            assert_eq!(verified(&rules, &damaged.collect::<Vec<_>>().join("\n")), None, "{}", game.text());
        }
    }
    assert!(with_lines > 10, "{with_lines}");
}

#[test]
fn grids_are_drawn_and_moves_are_typed_as_cells() {
    let text = "start: grid([\"<.\", \"..\"]), grid(1, 2)\nmoves: replace \"..\" by \"##\" any way";
    let (rules, style) = (Rules::parse(text).unwrap(), Style::default());
    let mut play = Play::new(&rules, &Opening::default(), true, &Limits::default()).unwrap();
    assert!(play.begin(&style).unwrap().join("\n").ends_with("     a b    c d\n   1 < .    . .\n   2 . ."));
    assert!(play.respond("a1 a2", &style).unwrap()[0].contains("b1 b2"));
    assert_eq!(play.respond("D1-c1", &style).unwrap()[0], "Petya c1 d1 → (<./.., ##)");

    let explanation = Explanation::new(&rules, &Opening::default(), None, &Limits::default()).unwrap();
    let svg = explanation.render(ExplanationFormat::Svg, &style);
    assert!(svg.contains(">&lt;</text>") && svg.contains(">d</text>"), "{svg}");
}
