//! The value type on its own.

use std::collections::HashSet;
use std::sync::LazyLock;

use lastmove_core::{BigRational, GameValue, Language, Limits, Notation, OutcomeClass, Side, Stop};

use crate::plain::{self, Forms};
use crate::{game, value};

/// The values born by days 0, 1, 2 and 3.
static DAYS: LazyLock<Vec<Vec<GameValue>>> = LazyLock::new(|| {
    let next_day = |day: &Vec<GameValue>| {
        let mut antichains = vec![Vec::new()];
        for new in day {
            let open = antichains
                .iter()
                .filter(|chain: &&Vec<GameValue>| chain.iter().all(|it| it.partial_cmp(new).is_none()));
            antichains.extend(open.map(|chain| [&chain[..], std::slice::from_ref(new)].concat()).collect::<Vec<_>>());
        }
        let mut seen = HashSet::new();
        let games = antichains.iter().flat_map(|left| antichains.iter().map(|right| game(left, right)));
        games.filter(|value| seen.insert(value.clone())).collect()
    };
    (0..3).fold(vec![vec![0.into()]], |days, day| [&days[..], &[next_day(&days[day])]].concat())
});

fn random_value(random: &mut fastrand::Rng) -> GameValue {
    random.choice(&DAYS[3]).unwrap().clone()
}

fn options(value: &GameValue) -> [Vec<GameValue>; 2] {
    [Side::First, Side::Second].map(|side| value.options(side, &Limits::default()).unwrap())
}

/// The counts are in Siegel, *Combinatorial Game Theory*, section III.1.
#[test]
fn the_values_born_by_each_day_are_as_many_as_published() {
    assert_eq!(DAYS.iter().map(Vec::len).collect::<Vec<_>>(), [1, 4, 22, 1474]);
}

#[test]
fn every_value_is_read_as_it_is_written_and_is_made_of_its_options() {
    for each in &DAYS[3] {
        let [left, right] = options(each);
        assert_eq!([&value(&each.to_string()), &game(&left, &right)], [each; 2]);
    }
    assert_eq!(DAYS[3].iter().map(GameValue::to_string).collect::<HashSet<_>>().len(), 1474);
}

#[test]
fn values_are_an_ordered_group() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let [g, h, k] = [(); 3].map(|()| random_value(&mut random));
        assert_eq!(&g + &h, &h + &g);
        assert_eq!(&(&g + &h) + &k, &g + &(&h + &k));
        assert_eq!([&g + &0.into(), &(&g + &h) - &h, -(-&g)], [(); 3].map(|()| g.clone()));
        assert_eq!(&g + &-&g, 0.into());
        assert_eq!((&g + &k).partial_cmp(&(&h + &k)), g.partial_cmp(&h), "{g}, {h}, {k}");
    }
}

#[test]
fn a_sum_equals_its_terms_played_side_by_side() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let (mut forms, terms) = (Forms::default(), [(); 2].map(|()| random_value(&mut random)));
        let position = terms.each_ref().map(|term| forms.add(term));
        let moves = |&[g, h]: &[usize; 2], mover: usize| {
            let in_g = forms.options[g][mover].iter().map(|&g| [g, h]);
            in_g.chain(forms.options[h][mover].iter().map(|&h| [g, h])).collect()
        };
        let sum = &terms[0] + &terms[1];
        assert!(plain::equals(&position, &moves, &sum), "{terms:?}");
        assert_eq!(plain::Search::new(&moves, false).outcome(&position), sum.outcome().to_string(), "{terms:?}");
    }
}

#[test]
fn no_option_of_a_sum_is_dominated_or_reversible() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let sum = random_value(&mut random) + random_value(&mut random);
        for sum in [-&sum, sum] {
            let [left, _] = options(&sum);
            for option in &left {
                assert_eq!(left.iter().filter(|&other| other >= option).count(), 1, "{sum}");
                assert!(!options(option)[1].iter().any(|reply| *reply <= sum), "{sum}");
            }
        }
    }
}

fn number(number: &BigRational) -> GameValue {
    value(&number.to_string())
}

/// The game cooled by its definition, which holds up to its temperature.
fn cooled(hot: &GameValue, by: &BigRational) -> GameValue {
    if *by > hot.temperature() {
        return number(&hot.mean());
    }
    let [left, right] = options(hot);
    let taxed =
        |options: Vec<GameValue>, tax: GameValue| options.iter().map(|it| &cooled(it, by) + &tax).collect::<Vec<_>>();
    game(&taxed(left, -number(by)), &taxed(right, number(by)))
}

#[test]
fn a_game_freezes_to_its_mean_at_its_temperature() {
    let mut random = fastrand::Rng::with_seed(4);
    let a_little: BigRational = "1/1024".parse().unwrap();
    for _ in 0..150 {
        let mut stake = || value(&format!("{}/2", random.i32(-9..9)));
        let (g, h) = (
            game(&[stake(), game(&[stake()], &[stake()])], &[game(&[stake()], &[stake()])]),
            random_value(&mut random),
        );
        let (sum, mean) = (&g + &h, g.mean() + h.mean());
        assert_eq!(sum.mean(), mean, "{g} + {h}");
        if sum.temperature() > a_little {
            assert_eq!(cooled(&sum, &sum.temperature()).stops(), [mean.clone(), mean], "{sum}");
            let [left, right] = cooled(&sum, &(sum.temperature() - &a_little)).stops();
            assert!(left > right, "{sum}");
        }
    }
}

fn atomic_weight(value: &GameValue) -> Option<GameValue> {
    value.atomic_weight(&Limits::default()).unwrap()
}

#[test]
fn atomic_weights_add_up_and_two_ahead_wins() {
    let mut all_small: Vec<GameValue> = DAYS[3].iter().filter(|it| atomic_weight(it).is_some()).cloned().collect();
    // Siegel, section III.1.
    assert_eq!(all_small.len(), 67);
    all_small.extend(["{^3|v*}", "{^^|vv}", "{0|{^4|*2}}", "*5"].map(value));
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..400 {
        let [g, h] = [(); 2].map(|()| random.choice(&all_small).unwrap());
        let weight = atomic_weight(&(g + h)).unwrap();
        assert_eq!(weight, atomic_weight(g).unwrap() + atomic_weight(h).unwrap(), "{g} + {h}");
        assert!(weight.partial_cmp(&2.into()).is_none_or(|it| it.is_lt()) || (g + h).outcome() == OutcomeClass::Left);
    }
    let weights = ["^*", "v3*2", "{0|v*}", "{^^|vv}", "Tiny(2)", "1"].map(|it| atomic_weight(&value(it)));
    assert_eq!(weights, [Some("1"), Some("-3"), Some("0"), Some("*"), None, None].map(|it| it.map(value)));
}

#[test]
fn expressions_are_worked_out_and_written_in_the_usual_way() {
    let huge = format!("1/{}", 1_u128 << 127);
    for (expression, written) in [
        ("{|}", "0"),
        ("{-5|2}", "0"),
        ("{1/4|1}", "1/2"),
        ("{0|^}", "^^*"),
        ("^ + ^ + ^ + *2", "^3*2"),
        ("-1^", "-1^"),
        ("1 - 1^", "v"),
        ("-(1/2^)", "-1/2v"),
        ("{1|-1}", "+-1"),
        ("2 +-1", "{3|1}"),
        ("2 + -1", "1"),
        ("±{1, *} − ↑∗ + ⇑", "{1^*|-1^*}"),
        ("2||1|0", "{2|{1|0}}"),
        ("{0||0|-2}", "Tiny(2)"),
        ("-Tiny({2|1})", "Miny({2|1})"),
        ("{0,*,*3|0,*,*3}", "*2"),
        ("*1000000000000 + *1", "*1000000000001"),
        (&format!("{{0|{huge}}} + {{0|{huge}}}"), &huge),
    ] {
        assert_eq!(value(expression).to_string(), written, "{expression}");
    }
    let latex = value("{1/2^*|-3}").write(Notation::Latex, 100).text;
    assert_eq!(latex, r"\{\frac{1}{2}{\uparrow}{\ast} \mid -3\}");
}

#[test]
fn a_bad_expression_gets_its_cause_and_place() {
    let deep = "(".repeat(100_000);
    for (expression, column, cause) in [
        ("", 1, "a value"),
        ("1 + 1/3", 5, "power of two"),
        ("1/0", 1, "power of two"),
        ("{1|2", 5, "`}`"),
        ("{1}", 3, "`|`"),
        ("2 * 3", 3, "`+`"),
        ("{2|1|0}", 5, "equally long"),
        ("^99999999999", 2, "greater than"),
        ("{1,|}", 4, "a value"),
        ("ж", 1, "a value"),
        (&deep, 201, "nested"),
    ] {
        let error = expression.parse::<GameValue>().unwrap_err();
        assert_eq!(error.place().unwrap().column, column, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_long_form_is_cut_and_says_so() {
    let long = value("+-1 +-2 +-4 +-8 +-16 +-32");
    let (whole, cut) = (long.write(Notation::Plain, 1000), long.write(Notation::Plain, 30));
    assert_eq!((value(&whole.text), whole.is_cut), (long, false));
    assert_eq!((&*cut.text, cut.is_cut), ("{{...|...}|{...|...}}", true));
}

#[test]
fn limits_hold_in_arithmetic() {
    let mut limits = Limits::default();
    limits.max_memory = 1 << 20;
    for expression in ["*1000000000 + {1|0}", "^1000000 + {0|{0|-1}}"] {
        assert_eq!(GameValue::parse(expression, &limits).unwrap_err().stop(), Some(Stop::Memory));
    }
}

#[test]
fn a_thermograph_names_its_corners() {
    let svg = value("{2||-1|-4}").thermograph_svg(Language::English);
    assert!([">9/4<", ">-1/4<", ">3/2<", ">2<", ">-1<"].iter().all(|label| svg.contains(label)), "{svg}");
}
