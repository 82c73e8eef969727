//! The numbers that a readable rule may speak of, each with its value at some positions.

use super::question::{Question, Scope, Shape};
use crate::lang::eval::arithmetic::{builtin_of_one, gcd};
use crate::lang::expr::Builtin;

/// The moduli under which heaps are added without carrying, as in subtraction games.
const XOR_MODULI: std::ops::RangeInclusive<i128> = 2..=10;

/// Words that a heap may be called, but not a function's argument in the code that is written for it.
const RESERVED: &str = "abs as assert async auto await bin bool break case catch char class const continue def default del \
    delete do double elif enum except finally float for friend from gcd global goto import inline int is isqrt lambda long \
    max min new nonlocal operator player private public raise register return run short slice signed static struct sum switch \
    this throw try union unsigned using virtual void while xor yield";

/// An expression in the rules language, in Python and in C++.
#[derive(Clone, Debug)]
pub(crate) struct Text(pub [String; 3]);

impl Text {
    pub fn same(text: impl ToString) -> Self {
        Self([(); 3].map(|()| text.to_string()))
    }

    /// Puts the parts in the place of `#0`, `#1` and so on, in each language's template.
    pub fn of(templates: [&str; 3], parts: &[&Self]) -> Self {
        Self(std::array::from_fn(|language| {
            let numbered = parts.iter().enumerate();
            numbered.fold(templates[language].to_owned(), |text, (index, part)| {
                text.replace(&format!("#{index}"), &part.0[language])
            })
        }))
    }

    pub fn joined<'a>(separators: [&str; 3], parts: impl IntoIterator<Item = &'a Self> + Clone) -> Self {
        Self(std::array::from_fn(|language| {
            Vec::from_iter(parts.clone().into_iter().map(|part| &*part.0[language])).join(separators[language])
        }))
    }

    /// Twice the number of its words and signs in the rules language, and more for those that are harder to read.
    pub fn length(&self) -> usize {
        let weight = |word: &str| match word {
            "" => 0,
            "!=" | "<" | "<=" | ">" | ">=" | "total" | "largest" | "smallest" => 3,
            negative if negative.len() > 1 && negative.starts_with('-') => 3,
            "&" | "|" | "//" => 12,
            _ => 2,
        };
        self.0[0].split([' ', '(', ')', ',']).map(weight).sum()
    }
}

#[derive(Clone)]
pub(super) struct Term {
    pub text: Text,
    /// Whether it needs brackets beside `%`, in each language.
    is_loose: [bool; 3],
    pub values: Vec<i128>,
    /// Whether it is a heap, a memory variable or an aggregate.
    pub is_plain: bool,
}

impl Term {
    fn plain(text: Text, values: Vec<i128>) -> Self {
        Self { text, is_loose: [false; 3], values, is_plain: true }
    }

    /// In brackets, if it needs them.
    pub fn operand(&self) -> Text {
        Text(std::array::from_fn(|language| {
            let text = &self.text.0[language];
            if self.is_loose[language] { format!("({text})") } else { text.clone() }
        }))
    }

    fn derived(templates: [&str; 3], parts: &[&Self], value: impl Fn(&[i128]) -> i128) -> Self {
        let operands: Vec<Text> = parts.iter().map(|part| part.operand()).collect();
        let mut arguments = vec![0; parts.len()];
        let values = (0..parts[0].values.len()).map(|place| {
            arguments.iter_mut().zip(parts).for_each(|(argument, part)| *argument = part.values[place]);
            value(&arguments)
        });
        let (text, is_loose) =
            (Text::of(templates, &Vec::from_iter(&operands)), templates.map(|it| it.starts_with('#')));
        Self { text, is_loose, values: values.collect(), is_plain: false }
    }

    /// `part` is the template for each of the parts, as in `#0 % 3`.
    fn xor(parts: &[&Self], part: &str, value: impl Fn(i128) -> i128) -> Self {
        let each = |separator| {
            Vec::from_iter((0..parts.len()).map(|index| part.replace("#0", &format!("#{index}")))).join(separator)
        };
        let (call, operators) = (format!("xor({})", each(", ")), format!("({})", each(" ^ ")));
        Self::derived([&call, &operators, &operators], parts, |values| {
            values.iter().fold(0, |xor, &each| xor ^ value(each))
        })
    }
}

/// The names by which code knows a position's numbers. Any number of heaps is the one list `heaps`.
pub(super) fn argument_names(question: &Question, scope: Scope) -> Vec<Text> {
    let heaps = question.heap_names().unwrap_or_else(|| match question.shape {
        Shape::Heaps(count) => (1..=count).map(|number| format!("heap{number}")).collect(),
        Shape::AnyHeaps => vec!["heaps".to_owned()],
        Shape::List => vec![question.game.model().heap_names.first().map_or("heap", String::as_str).to_owned()],
    });
    let named = |name: String| {
        let in_code = if RESERVED.split(' ').any(|word| word == name) { format!("{name}_") } else { name.clone() };
        Text([name, in_code.clone(), in_code])
    };
    heaps.into_iter().chain(question.memory_names(scope)).map(named).collect()
}

/// With `is_linear`, only those that an automaton in base 2 can read.
pub(super) fn terms(question: &Question, scope: Scope, positions: &[&[i64]], is_linear: bool) -> Vec<Term> {
    let (names, memory_count) = (argument_names(question, scope), question.memory_names(scope).len());
    let column = |value: &dyn Fn(&[i64]) -> i128| positions.iter().map(|numbers| value(numbers)).collect::<Vec<_>>();
    let heap_count = names.len() - memory_count;
    let memory = (0..memory_count).map(|index| {
        Term::plain(
            names[heap_count + index].clone(),
            column(&|numbers| numbers[numbers.len() - memory_count + index].into()),
        )
    });
    let mut heaps: Vec<Term> = (0..heap_count)
        .filter(|_| question.heap_names().is_some())
        .map(|place| Term::plain(names[place].clone(), column(&|numbers| numbers[place].into())))
        .collect();
    let list = Text::joined([", "; 3], &names[..heap_count]);
    let aggregate = |name: &str, [of_list, of_each]: [[&str; 2]; 2], fold: fn(i128, i128) -> i128| {
        let [python, cpp] = if question.shape == Shape::AnyHeaps { of_list } else { of_each };
        let of_heaps = |numbers: &[i64]| {
            numbers[..numbers.len() - memory_count].iter().map(|&heap| heap.into()).reduce(fold).unwrap_or(0)
        };
        Term::plain(Text::of([name, python, cpp], &[&list]), column(&of_heaps))
    };
    let added = format!("({})", Text::joined([" + "; 3], &names[..heap_count]).0[1]);
    let [total, largest, smallest] = [
        aggregate("total", [["sum(#0)", "sum_of(#0)"], [&added, &added]], |a, b| a + b),
        aggregate(
            "largest",
            [["max(#0)", "*std::max_element(#0.begin(), #0.end())"], ["max(#0)", "std::max({#0})"]],
            i128::max,
        ),
        aggregate(
            "smallest",
            [["min(#0)", "*std::min_element(#0.begin(), #0.end())"], ["min(#0)", "std::min({#0})"]],
            i128::min,
        ),
    ];
    let (mut terms, is_unnamed) = (Vec::new(), question.game.model().heap_names.is_empty());
    if question.shape == Shape::List {
        terms =
            folds(&names[0], &Vec::from_iter(positions.iter().map(|numbers| &numbers[..numbers.len() - memory_count])));
    } else if question.shape != Shape::Heaps(1) {
        terms = vec![total.clone(), largest.clone(), smallest.clone()];
        let xored = format!("({})", Text::joined([" ^ "; 3], &names[..heap_count]).0[1]);
        terms.extend(is_unnamed.then(|| aggregate("nim_sum", [["xor_of(#0)"; 2], [&xored, &xored]], |a, b| a ^ b)));
        if is_unnamed && question.shape == Shape::Heaps(2) {
            heaps = vec![smallest, largest];
        }
    }
    let numbers: Vec<Term> = heaps.iter().cloned().chain(memory).collect();
    terms.splice(0..0, numbers.iter().cloned());
    for term in terms.clone().into_iter().filter(|term| term.is_plain) {
        terms.extend(of_one(&term, is_linear));
    }
    for (index, second) in numbers.iter().enumerate() {
        terms.extend(numbers[..index].iter().flat_map(|first| of_two(first, second, is_linear)));
    }
    for chosen in (0_u32..1 << heaps.len().min(7)).filter(|chosen| chosen.count_ones() > 1) {
        let parts: Vec<&Term> =
            heaps.iter().zip(0..7).filter(|(_, place)| chosen >> place & 1 == 1).map(|(heap, _)| heap).collect();
        terms.push(Term::xor(&parts, "#0", |heap| heap));
        if parts.len() == heaps.len() && parts.iter().all(|part| part.values.iter().all(|&heap| heap >= 0)) {
            terms
                .extend(XOR_MODULI.map(|modulus| Term::xor(&parts, &format!("#0 % {modulus}"), |heap| heap % modulus)));
        }
    }
    terms
}

/// Folds of a list, and of every second member of it. No list is empty, and no member negative.
fn folds(list: &Text, lists: &[&[i64]]) -> Vec<Term> {
    let term = |templates: [&str; 3], of: &Text, fold: &dyn Fn(&[i64]) -> i64| Term {
        is_plain: false,
        ..Term::plain(Text::of(templates, &[of]), lists.iter().map(|members| fold(members).into()).collect())
    };
    let mut terms = vec![
        term(["len(#0)", "len(#0)", "(long long)#0.size()"], list, &|members| members.len() as i64),
        term(["max(#0)", "max(#0)", "*std::max_element(#0.begin(), #0.end())"], list, &|members| {
            members.iter().copied().fold(0, i64::max)
        }),
        term(["min(#0)", "min(#0)", "*std::min_element(#0.begin(), #0.end())"], list, &|members| {
            members.iter().copied().min().unwrap_or(0)
        }),
        term(["#0[0]"; 3], list, &|members| members[0]),
        term(["#0[-1]", "#0[-1]", "#0.back()"], list, &|members| members[members.len() - 1]),
        term(["count(#0, 1)", "#0.count(1)", "(long long)std::count(#0.begin(), #0.end(), 1)"], list, &|members| {
            members.iter().filter(|&&member| member == 1).count() as i64
        }),
    ];
    for (slice, first, step) in
        [("", 0_isize, 1_isize), ("[::2]", 0, 2), ("[1::2]", 1, 2), ("[::-2]", -1, -2), ("[-2::-2]", -2, -2)]
    {
        let (sliced, in_cpp) =
            (format!("#0{slice}"), if step == 1 { "#0".to_owned() } else { format!("slice(#0, {first}, {step})") });
        let part = Text::of([&sliced, &sliced, &in_cpp], &[list]);
        let members = |members: &[i64]| -> Vec<i64> {
            let places = (0..).map(|index| first + index * step + if first < 0 { members.len() as isize } else { 0 });
            places.map_while(|place| members.get(usize::try_from(place).ok()?).copied()).collect()
        };
        terms.push(term(["sum(#0)", "sum(#0)", "sum_of(#0)"], &part, &|all| members(all).iter().sum()));
        terms.push(term(["xor(#0)", "xor_of(#0)", "xor_of(#0)"], &part, &|all| {
            members(all).iter().fold(0, |xor, member| xor ^ member)
        }));
        for modulus in XOR_MODULI.map(|modulus| modulus as i64) {
            let [own, python] = ["xor", "xor_of"].map(|name| format!("{name}(x % {modulus} for x in #0)"));
            let cpp = format!("xor_of(#0, {modulus})");
            terms.push(term([&own, &python, &cpp], &part, &|all| {
                members(all).iter().fold(0, |xor, member| xor ^ (member % modulus))
            }));
        }
    }
    terms
}

fn of_one(term: &Term, is_linear: bool) -> Vec<Term> {
    if term.values.iter().any(|&value| value < 0) {
        return Vec::new();
    }
    let mut terms = vec![
        Term::derived(["2 * #0"; 3], &[term], |values| 2 * values[0]),
        Term::derived(["#0 // 2", "#0 // 2", "#0 / 2"], &[term], |values| values[0] / 2),
        Term::derived(["#0 & -#0", "(#0 & -#0)", "(#0 & -#0)"], &[term], |values| values[0] & -values[0]),
    ];
    for (more, argument) in [(0, "#0"), (1, "#0 + 1"), (2, "#0 + 2")] {
        let templates = ["popcount(#)", "bin(#).count(\"1\")", "(long long)std::bitset<64>(#).count()"]
            .map(|it| it.replace('#', argument));
        terms.push(Term::derived(templates.each_ref().map(String::as_str), &[term], |values| {
            (values[0] + more).count_ones().into()
        }));
    }
    if !is_linear {
        let root = |values: &[i128]| builtin_of_one(Builtin::Isqrt, values[0]).unwrap_or(0);
        terms.push(Term::derived(["isqrt(#0)"; 3], &[term], root));
        terms.push(Term::derived(["isqrt(#0) ** 2", "isqrt(#0) ** 2", "isqrt(#0) * isqrt(#0)"], &[term], |values| {
            root(values).pow(2)
        }));
    }
    terms
}

fn of_two(first: &Term, second: &Term, is_linear: bool) -> Vec<Term> {
    let both = &[first, second];
    let mut terms = vec![
        Term::derived(["#0 + #1"; 3], both, |values| values[0] + values[1]),
        Term::derived(["#0 - #1"; 3], both, |values| values[0] - values[1]),
        Term::derived(["#1 - #0"; 3], both, |values| values[1] - values[0]),
        Term::derived(["abs(#0 - #1)", "abs(#0 - #1)", "std::llabs(#0 - #1)"], both, |values| {
            (values[0] - values[1]).abs()
        }),
        Term::derived(["#0 & #1", "(#0 & #1)", "(#0 & #1)"], both, |values| values[0] & values[1]),
        Term::derived(["#0 | #1", "(#0 | #1)", "(#0 | #1)"], both, |values| values[0] | values[1]),
    ];
    if !is_linear {
        terms.push(Term::derived(["gcd(#0, #1)", "gcd(#0, #1)", "std::gcd(#0, #1)"], both, |values| {
            gcd(values[0], values[1]).unwrap_or(0)
        }));
        terms.push(Term::derived(["#0 * #1"; 3], both, |values| values[0].saturating_mul(values[1])));
        for (number, divisor) in [(first, second), (second, first)]
            .into_iter()
            .filter(|(number, _)| number.values.iter().all(|&value| value >= 0))
        {
            if divisor.values.iter().all(|&value| value >= 0) {
                terms.push(Term::derived(["#0 % (#1 + 1)"; 3], &[number, divisor], |values| {
                    values[0] % (values[1] + 1)
                }));
            }
        }
    }
    terms
}
