//! Random expressions of every type, each with its text and its meaning by a plain interpreter on `Value`s.

use std::collections::BTreeSet;
use std::rc::Rc;

use lastmove_core::Value::{self, Bag, Grid, List, Number, Set, Truth, Tuple, Word};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Truth,
    Word,
    Pair,
    Numbers,
    Words,
    Lists,
    NumberSet,
    WordSet,
    Edges,
    NumberBag,
    Grid,
}
use Kind as K;

pub const KINDS: [Kind; 12] = [
    K::Number,
    K::Truth,
    K::Word,
    K::Pair,
    K::Numbers,
    K::Words,
    K::Lists,
    K::NumberSet,
    K::WordSet,
    K::Edges,
    K::NumberBag,
    K::Grid,
];

impl Kind {
    pub fn member(self) -> Option<Kind> {
        match self {
            K::Numbers | K::NumberSet | K::NumberBag => Some(K::Number),
            K::Word | K::Words | K::WordSet => Some(K::Word),
            K::Lists => Some(K::Numbers),
            K::Edges => Some(K::Pair),
            _ => None,
        }
    }

    fn of(self, members: Vec<Value>) -> Value {
        match self {
            K::NumberSet | K::WordSet | K::Edges => set(members),
            K::NumberBag => Bag(sorted(members)),
            K::Word => Word(members.iter().map(text).collect()),
            _ => List(members),
        }
    }
}

pub fn members(value: &Value) -> Vec<Value> {
    match value {
        Word(word) => word.chars().map(|letter| Word(letter.into())).collect(),
        Grid(rows) => rows.iter().cloned().map(Word).collect(),
        List(all) | Set(all) | Bag(all) | Tuple(all) => all.clone(),
        other => panic!("{other} has no members"),
    }
}

pub fn number(value: &Value) -> i128 {
    let Number(number) = value else { panic!("{value} is no number") };
    *number
}

fn text(value: &Value) -> String {
    let Word(word) = value else { panic!("{value} is no word") };
    word.clone()
}

fn sorted(mut all: Vec<Value>) -> Vec<Value> {
    all.sort();
    all
}

fn set(all: impl IntoIterator<Item = Value>) -> Value {
    Set(BTreeSet::from_iter(all).into_iter().collect())
}

fn pair(a: usize, b: usize) -> Value {
    Tuple(vec![Number(a as i128), Number(b as i128)])
}

fn neighbours(edges: &Value, vertex: &Value) -> Vec<Value> {
    let ends = members(edges).into_iter().map(|edge| members(&edge));
    ends.flat_map(|ends| [0, 1].map(|end| (ends[end] == *vertex).then(|| ends[1 - end].clone()))).flatten().collect()
}

fn reachable(edges: &Value, vertex: &Value, is_within: impl Fn(&Value) -> bool) -> Value {
    let (mut seen, mut unseen) = (BTreeSet::new(), vec![vertex.clone()]);
    while let Some(next) = unseen.pop() {
        if is_within(&next) && seen.insert(next.clone()) {
            unseen.extend(neighbours(edges, &next));
        }
    }
    set(seen)
}

fn places(grid: &Value) -> Vec<(usize, usize, Value)> {
    let rows = members(grid).into_iter().enumerate();
    rows.flat_map(|(r, row)| members(&row).into_iter().enumerate().map(move |(c, letter)| (r, c, letter))).collect()
}

/// The words of the letters that share a key, in the keys' order.
fn lines(grid: &Value, key: fn(i64, i64) -> i64) -> Vec<Value> {
    let mut lines = std::collections::BTreeMap::<i64, String>::new();
    places(grid)
        .iter()
        .for_each(|(r, c, letter)| *lines.entry(key(*r as i64, *c as i64)).or_default() += &text(letter));
    lines.into_values().map(Word).collect()
}

fn slice(whole: &Value, from: &Value, to: &Value) -> Vec<Value> {
    let (all, length) = (members(whole), members(whole).len() as i128);
    let [from, to] =
        [from, to].map(number).map(|end| if end < 0 { end + length } else { end }.clamp(0, length) as usize);
    all[from..to.max(from)].to_vec()
}

type Meaning = Rc<dyn Fn(&[Value]) -> Value>;

/// An expression. Its meaning is given the values of the variables `v0`, `v1`, ...
#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub meaning: Meaning,
}

pub struct Maker {
    pub random: fastrand::Rng,
    /// The types of the variables.
    pub scope: Vec<Kind>,
}

impl Maker {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// Small and large ones, so that packed cells, masks and stored values all come up.
    pub fn value(&mut self, kind: Kind) -> Value {
        let count = if self.random.u8(..12) == 0 { 14 + self.random.usize(..60) } else { self.random.usize(1..6) };
        match kind {
            K::Number => Number(self.pick(&[0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, -1, -2, 62, 63, 300, 1 << 30])),
            K::Truth => Truth(self.random.bool()),
            K::Word => Word((0..count).map(|_| self.pick(&['a', 'a', 'b', '#', 'я'])).collect()),
            K::Pair => Tuple(vec![self.value(K::Number), self.value(K::Number)]),
            K::Grid => {
                let columns = self.pick(&[1, 2, 3, 4, 17]);
                Grid((0..count.min(5)).map(|_| (0..columns).map(|_| self.pick(&['a', 'b', '.'])).collect()).collect())
            }
            _ => kind.of((0..count.min(16)).map(|_| self.value(kind.member().unwrap())).collect()),
        }
    }

    fn leaf(&mut self, kind: Kind) -> Term {
        let places: Vec<usize> = (0..self.scope.len()).filter(|&place| self.scope[place] == kind).collect();
        if !places.is_empty() && self.random.u8(..5) > 0 {
            let place = self.pick(&places);
            return Term { text: format!("v{place}"), meaning: Rc::new(move |variables| variables[place].clone()) };
        }
        let value =
            if kind.member().is_some() && self.random.u8(..6) == 0 { kind.of(Vec::new()) } else { self.value(kind) };
        // A set that is written out is visited in its written order.
        let text =
            if matches!(value, Set(_)) { format!("set({})", List(members(&value))) } else { format!("({value})") };
        Term { text, meaning: Rc::new(move |_| value.clone()) }
    }

    /// `@0` in the pattern stands for the first operand, and so on.
    fn form(
        &mut self,
        depth: u8,
        pattern: &str,
        kinds: &[Kind],
        meaning: impl Fn(&[Value]) -> Value + 'static,
    ) -> Term {
        let operands: Vec<Term> = kinds.iter().map(|&kind| self.term(kind, depth - 1)).collect();
        let text = (0..)
            .zip(&operands)
            .fold(format!("({pattern})"), |text, (at, it)| text.replace(&format!("@{at}"), &it.text));
        let values = move |variables: &[Value]| operands.iter().map(|it| (it.meaning)(variables)).collect::<Vec<_>>();
        Term { text, meaning: Rc::new(move |variables| meaning(&values(variables))) }
    }

    /// `value for x in S if condition` in the place of `@`.
    fn each(&mut self, depth: u8, pattern: &str, of: Kind, reduce: impl Fn(Vec<Value>) -> Value + 'static) -> Term {
        let kind = self.pick(&[K::Numbers, K::NumberSet, K::NumberBag, K::Word, K::WordSet, K::Edges, K::Lists]);
        let (source, name) = (self.term(kind, depth - 1), format!("v{}", self.scope.len()));
        self.scope.extend(kind.member());
        let (value_depth, condition) = (self.random.u8(..depth), self.term(K::Truth, depth - 1));
        let value = self.term(of, value_depth);
        self.scope.pop();
        let text = pattern.replace('@', &format!("{} for {name} in {} if {}", value.text, source.text, condition.text));
        let meaning = move |variables: &[Value]| {
            let scopes =
                members(&(source.meaning)(variables)).into_iter().map(|member| [variables, &[member]].concat());
            reduce(
                scopes
                    .filter(|inner| (condition.meaning)(inner) == Truth(true))
                    .map(|it| (value.meaning)(&it))
                    .collect(),
            )
        };
        Term { text, meaning: Rc::new(meaning) }
    }

    pub fn term(&mut self, kind: Kind, depth: u8) -> Term {
        match (kind, self.random.u8(..10)) {
            _ if depth == 0 => self.leaf(kind),
            (_, 0) => self.leaf(kind),
            (_, 1) => self.form(depth, "@0 if @1 else @2", &[kind, K::Truth, kind], |v| {
                v[2 * usize::from(v[1] != Truth(true))].clone()
            }),
            (K::Number | K::Word | K::Numbers | K::Pair, 2) => self.member(kind, depth),
            (K::Number, _) => self.number(depth),
            (K::Truth, _) => self.truth(depth),
            (K::Pair, _) => self.form(depth, "@0, @1", &[K::Number; 2], |v| Tuple(v.to_vec())),
            (K::Grid, _) => self
                .form(depth, "grid(columns(@0))", &[kind], |v| Grid(lines(&v[0], |_, c| c).iter().map(text).collect())),
            (K::NumberBag, _) => self.bag(depth),
            (K::NumberSet | K::WordSet | K::Edges, _) => self.set(kind, depth),
            _ => self.sequence(kind, depth),
        }
    }

    fn member(&mut self, kind: Kind, depth: u8) -> Term {
        let whole = self.pick(&KINDS.into_iter().filter(|whole| whole.member() == Some(kind)).collect::<Vec<_>>());
        let or_else = |found: Option<Value>, v: &[Value]| found.unwrap_or(v[1].clone());
        match self.random.u8(..3) {
            0 => self.form(depth, "max(@0) if len(@0) > 0 else @1", &[whole, kind], move |v| {
                or_else(members(&v[0]).into_iter().max(), v)
            }),
            1 => self.form(depth, "sorted(@0)[-1] if len(@0) > 0 else @1", &[whole, kind], move |v| {
                or_else(members(&v[0]).into_iter().max(), v)
            }),
            _ => self.form(depth, "list(@0)[@2] if 0 <= @2 < len(@0) else @1", &[whole, kind, K::Number], move |v| {
                or_else(members(&v[0]).get(number(&v[2]) as usize).cloned(), v)
            }),
        }
    }

    fn number(&mut self, depth: u8) -> Term {
        let sum = |all: Vec<Value>| Number(all.iter().map(number).sum());
        let whole = self.pick(&[K::Numbers, K::NumberSet, K::NumberBag]);
        let any = self.pick(&[whole, K::Word, K::Edges, K::Lists, K::Grid]);
        match self.random.u8(..8) {
            0 => self.form(depth, "(@0 - @1) % 70", &[K::Number; 2], |v| {
                Number((number(&v[0]) - number(&v[1])).rem_euclid(70))
            }),
            1 => self.form(depth, "len(@0)", &[any], |v| Number(members(&v[0]).len() as i128)),
            2 => self.form(depth, "sum(@0[@1:@2])", &[K::Numbers, K::Number, K::Number], move |v| {
                sum(slice(&v[0], &v[1], &v[2]))
            }),
            3 => self.form(depth, "xor(@0)", &[whole], |v| {
                Number(members(&v[0]).iter().fold(0, |bits, it| bits ^ number(it)))
            }),
            4 => self.form(depth, "count(@0, @1)", &[whole, K::Number], |v| {
                Number(members(&v[0]).iter().filter(|it| **it == v[1]).count() as i128)
            }),
            5 => self.form(depth, "count(@0, @1[:2])", &[K::Word; 2], |v| {
                Number(text(&v[0]).matches(&text(&v[1]).chars().take(2).collect::<String>()).count() as i128)
            }),
            6 => self.form(depth, "int(str(@0)) + @1[1]", &[K::Number, K::Pair], |v| {
                Number(number(&v[0]) + number(&members(&v[1])[1]))
            }),
            _ => self.each(depth, "sum(@)", K::Number, sum),
        }
    }

    fn truth(&mut self, depth: u8) -> Term {
        let any = self.pick(&KINDS);
        let ordered = self.pick(&[K::Number, K::Number, K::Word, K::Pair, K::Numbers, K::Lists]);
        let whole = self.pick(&[K::NumberSet, K::WordSet, K::Edges, K::Numbers, K::Words, K::NumberBag, K::Lists]);
        let sets = self.pick(&[K::NumberSet, K::WordSet, K::Edges]);
        match self.random.u8(..8) {
            0 => self.form(depth, "@0 = @1", &[any; 2], |v| Truth(v[0] == v[1])),
            1 | 2 => self.form(depth, "@0 < @1", &[ordered; 2], |v| Truth(v[0] < v[1])),
            3 => self.form(depth, "@1 not in @0", &[whole, whole.member().unwrap()], |v| {
                Truth(!members(&v[0]).contains(&v[1]))
            }),
            4 => self.form(depth, "@1[:2] in @0", &[K::Word; 2], |v| {
                Truth(text(&v[0]).contains(&text(&v[1]).chars().take(2).collect::<String>()))
            }),
            5 => self.form(depth, "@0 <= @1", &[sets; 2], |v| {
                Truth(members(&v[0]).iter().all(|it| members(&v[1]).contains(it)))
            }),
            6 => self.each(depth, "any(@)", K::Truth, |all| Truth(all.contains(&Truth(true)))),
            _ => self.each(depth, "all(@)", K::Truth, |all| Truth(!all.contains(&Truth(false)))),
        }
    }

    fn bag(&mut self, depth: u8) -> Term {
        match self.random.u8(..3) {
            0 => self.form(depth, "@0 + @1", &[K::NumberBag, K::Numbers], |v| {
                Bag(sorted(v.iter().flat_map(members).collect()))
            }),
            1 => self.each(depth, "bag(@)", K::Number, |all| Bag(sorted(all))),
            _ => self.form(depth, "@0 - @1", &[K::NumberBag, K::Numbers], |v| {
                let mut removed = members(&v[1]);
                let stays =
                    |it: &Value| removed.iter().position(|other| other == it).map(|at| removed.remove(at)).is_none();
                Bag(members(&v[0]).into_iter().filter(stays).collect())
            }),
        }
    }

    fn set(&mut self, kind: Kind, depth: u8) -> Term {
        let member = kind.member().unwrap();
        let among = |v: &[Value], wanted: bool| {
            set(members(&v[0]).into_iter().filter(|it| members(&v[1]).contains(it) == wanted))
        };
        match (kind, self.random.u8(..10)) {
            (_, 0) => self.form(depth, "@0 | @1", &[kind; 2], |v| set(v.iter().flat_map(members))),
            (_, 1) => self.form(depth, "@0 & @1", &[kind; 2], move |v| among(v, true)),
            (_, 2) => self.form(depth, "@0 - @1", &[kind; 2], move |v| among(v, false)),
            (_, 3) => self.form(depth, "@0 - {@1} | {@2}", &[kind, member, member], |v| {
                set(members(&v[0]).into_iter().filter(|it| *it != v[1]).chain([v[2].clone()]))
            }),
            (K::NumberSet, 4) => {
                self.form(depth, "neighbours(@0, @1)", &[K::Edges, K::Number], |v| set(neighbours(&v[0], &v[1])))
            }
            (K::NumberSet, 5) => {
                self.form(depth, "reachable(@0, @1)", &[K::Edges, K::Number], |v| reachable(&v[0], &v[1], |_| true))
            }
            (K::NumberSet, 6) => self.form(depth, "{b for a, b in @0 if a = @1}", &[K::Edges, K::Number], |v| {
                set(members(&v[0]).iter().map(members).filter(|ends| ends[0] == v[1]).map(|ends| ends[1].clone()))
            }),
            (K::NumberSet, 7) => self.form(depth, "{a for a in 1..7 if (a, @1) in @0}", &[K::Edges, K::Number], |v| {
                set((1..=7).map(Number).filter(|a| members(&v[0]).contains(&Tuple(vec![a.clone(), v[1].clone()]))))
            }),
            (K::Edges, 4) => self.form(depth, "set(cells(@0, \"a\"))", &[K::Grid], |v| {
                set(places(&v[0]).into_iter().filter(|it| text(&it.2) == "a").map(|(r, c, _)| pair(r, c)))
            }),
            (K::Edges, 5) => self.form(depth, "set(enumerate(@0))", &[K::Numbers], |v| {
                set((0..).zip(members(&v[0])).map(|(at, it)| Tuple(vec![Number(at), it])))
            }),
            (K::Edges, 6) => self.form(depth, "{(a, b) for a, b in @0 if a < b + @1}", &[kind, K::Number], |v| {
                set(members(&v[0])
                    .into_iter()
                    .filter(|edge| number(&members(edge)[0]) < number(&members(edge)[1]) + number(&v[1])))
            }),
            _ => self.each(depth, "{@}", member, set),
        }
    }

    fn sequence(&mut self, kind: Kind, depth: u8) -> Term {
        match (kind, self.random.u8(..8)) {
            (_, 0) => self.form(depth, "@0 + @1", &[kind; 2], move |v| kind.of(v.iter().flat_map(members).collect())),
            (_, 1 | 2) => self
                .form(depth, "@0[@1:@2]", &[kind, K::Number, K::Number], move |v| kind.of(slice(&v[0], &v[1], &v[2]))),
            (_, 3) => self.form(depth, "@0[::-2] * 2", &[kind], move |v| {
                kind.of([&v[0]; 2].iter().flat_map(|it| members(it).into_iter().rev().step_by(2)).collect())
            }),
            (_, 4) => self.form(depth, "@0[1:][:-1]", &[kind], move |v| kind.of(slice(&v[0], &Number(1), &Number(-1)))),
            (K::Words, 5) => self.form(depth, "rows(@0) + diagonals(@0)", &[K::Grid], |v| {
                List([lines(&v[0], |r, _| r), lines(&v[0], |r, c| c - r), lines(&v[0], |r, c| r + c)].concat())
            }),
            (K::Lists, 5) => self.form(depth, "subsets(@0[:6], 2)", &[K::Numbers], |v| {
                let all = slice(&v[0], &Number(0), &Number(6));
                List(
                    (0..all.len())
                        .flat_map(|i| {
                            (i + 1..all.len()).map(|j| List(vec![all[i].clone(), all[j].clone()])).collect::<Vec<_>>()
                        })
                        .collect(),
                )
            }),
            (K::Lists, 6) => {
                self.form(depth, "[list(part) for part in components(@0, @1)]", &[K::Edges, K::NumberSet], |v| {
                    let within = members(&v[1]);
                    let parts =
                        within.iter().map(|vertex| List(members(&reachable(&v[0], vertex, |it| within.contains(it)))));
                    List(members(&set(parts)))
                })
            }
            (K::Word, _) => self.each(depth, "join(@)", K::Word, move |all| kind.of(all)),
            _ => self.each(depth, "[@]", kind.member().unwrap(), List),
        }
    }
}
