//! Showing that play ends, by a lexicographic ranking function (Bradley, Manna and Sipma, 2005).
//!
//! No move raises the first measure. Of the moves that leave it alone none raises the second, and so on until no move
//! is left. Measures are tried from a fixed stock, and each move that refutes one is kept to rule others out cheaply.

use super::builder::{Builder, Built};
use super::dfa::Dfa;
use super::game::{GameAutomata, LinearGame};
use super::learn::all_tuples;
use crate::lang::linear::{Linear, Predicate, Test, Var};

const BOUND: Var = 1 << 10;
const MOST_MEASURES: usize = 8;
/// With so few variables, every choice of small weights is tried.
const FEW_TRACKS: usize = 3;
const SMALL_WEIGHTS: [i128; 7] = [0, 1, 2, 3, 5, -1, -2];

/// The greatest of some weighted sums of the position's variables. Only a single sum has negative weights.
pub(crate) type Measure = Vec<Vec<i128>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ranking {
    /// It falls over this many moves in a row: 1 or 2.
    pub plies: usize,
    pub measures: Vec<Measure>,
}

/// Moves between live positions.
struct Edges {
    relation: Dfa,
    after: Vec<Var>,
}

/// The position before a move and the one after it.
type Sample = [Vec<i128>; 2];

/// `builder` and `automata` may be of any one system.
pub(super) fn ranking(builder: &mut Builder, game: &LinearGame, automata: &GameAutomata) -> Built<Option<Ranking>> {
    let (mut single, mut players) = (Vec::new(), Vec::new());
    for step in &automata.steps {
        for after in &step.parts {
            let continuing = builder.and(&step.relation, &automata.live.renamed(after))?;
            let relation = builder.project(&continuing, |var| var < game.tracks() || after.contains(&var))?;
            single.push(Edges { relation, after: after.clone() });
            players.push(step.player);
        }
    }
    if let Some(measures) = lexicographic(builder, game, single.iter().map(Edges::copy).collect())? {
        return Ok(Some(Ranking { plies: 1, measures }));
    }
    let mut double = Vec::new();
    let of_side = |index: usize| {
        single.iter().zip(&players).filter(move |(_, player)| player.is_none_or(|side| side as usize == index))
    };
    for (first, _) in of_side(0).filter(|_| game.tracks() <= FEW_TRACKS) {
        for (second, _) in of_side(1) {
            let unused = first.relation.tracks.iter().max().map_or(0, |last| last + 1);
            let new: Vec<Var> = first
                .after
                .iter()
                .copied()
                .chain(unused..)
                .take(second.relation.tracks.iter().max().map_or(0, |last| last + 1))
                .collect();
            let after: Vec<Var> = second.after.iter().map(|&var| new[var]).collect();
            let both = builder.and(&first.relation, &second.relation.renamed(&new))?;
            double.push(Edges {
                relation: builder.project(&both, |var| var < game.tracks() || after.contains(&var))?,
                after,
            });
        }
    }
    let measures = if game.tracks() <= FEW_TRACKS { lexicographic(builder, game, double)? } else { None };
    Ok(measures.map(|measures| Ranking { plies: 2, measures }))
}

fn lexicographic(builder: &mut Builder, game: &LinearGame, mut edges: Vec<Edges>) -> Built<Option<Vec<Measure>>> {
    let (stock, mut measures, mut samples) = (stock(game), Vec::new(), Vec::<Sample>::new());
    let mut refuted = vec![false; stock.len()];
    loop {
        edges.retain(|edges| !edges.relation.is_empty());
        if edges.is_empty() {
            return Ok(Some(measures));
        }
        if samples.is_empty() {
            samples.extend(edges.iter().filter_map(|edges| edges.sample(&edges.relation)));
        }
        let fits = |measure: &Measure| {
            samples.iter().all(|sample| fall(measure, sample) >= 0)
                && samples.iter().any(|sample| fall(measure, sample) > 0)
        };
        let choice = (0..stock.len()).find(|&index| !refuted[index] && fits(&stock[index]));
        let Some(index) = choice.filter(|_| measures.len() < MOST_MEASURES) else { return Ok(None) };
        let measure = &stock[index];
        for edges in &edges {
            let rising =
                builder.restrict(edges.relation.clone(), &[exceeds(measure, &edges.after, &edges.before())])?;
            samples.extend(edges.sample(&rising));
            if !rising.is_empty() {
                refuted[index] = true;
                break;
            }
        }
        if refuted[index] || !is_bounded_below(builder, measure, &edges)? {
            refuted[index] = true;
            continue;
        }
        for edges in &mut edges {
            let falls = exceeds(measure, &edges.before(), &edges.after);
            edges.relation = builder.restrict(edges.relation.clone(), &[falls.negated()])?;
        }
        samples.retain(|sample| fall(measure, sample) == 0);
        measures.push(measure.clone());
        refuted.fill(false);
    }
}

impl Edges {
    fn copy(&self) -> Self {
        Self { relation: self.relation.clone(), after: self.after.clone() }
    }

    fn before(&self) -> Vec<Var> {
        (0..self.after.len()).collect()
    }

    fn sample(&self, moves: &Dfa) -> Option<Sample> {
        let values = moves.member()?;
        Some(
            [&self.before(), &self.after]
                .map(|vars| vars.iter().map(|&var| values.get(var).copied().unwrap_or(0)).collect()),
        )
    }
}

fn fall(measure: &Measure, sample: &Sample) -> i128 {
    let [before, after] = sample.each_ref().map(|values| {
        measure
            .iter()
            .map(|weights| weights.iter().zip(values).map(|(weight, value)| weight * value).sum::<i128>())
            .max()
    });
    before.unwrap_or(0) - after.unwrap_or(0)
}

fn weighted_sum(weights: impl IntoIterator<Item = (i128, Var)>) -> Linear {
    let sum = weights.into_iter().try_fold(Linear::default(), |sum, (weight, var)| sum.plus(weight, &Linear::var(var)));
    sum.expect("the weights are small")
}

/// That the measure is greater at the variables `high` than at `low`.
fn exceeds(measure: &Measure, high: &[Var], low: &[Var]) -> Predicate {
    Predicate::or(measure.iter().map(|above| {
        Predicate::and(measure.iter().map(|below| {
            let subtracted = below.iter().map(|weight| -weight).zip(low.iter().copied());
            let gap = weighted_sum(above.iter().copied().zip(high.iter().copied()).chain(subtracted));
            Predicate::atom(Test::NotNegative, Linear { constant: -1, ..gap })
        }))
    }))
}

/// Whether some number, added to the measure, makes it positive before every one of these moves.
fn is_bounded_below(builder: &mut Builder, measure: &Measure, edges: &[Edges]) -> Built<bool> {
    if measure[0].iter().all(|&weight| weight >= 0) {
        return Ok(true);
    }
    let is_too_small = Predicate::atom(
        Test::NotNegative,
        weighted_sum(measure[0].iter().copied().zip(0..).chain([(1, BOUND)])).negated(),
    );
    let mut bounds = builder.universe(&[BOUND])?;
    for edges in edges {
        let origins = builder.project(&edges.relation, |var| var < edges.after.len())?;
        let beyond = builder.restrict(origins, std::slice::from_ref(&is_too_small))?;
        let too_small = builder.project(&beyond, |var| var == BOUND)?;
        bounds = builder.combine(&bounds, &too_small, |is_left, is_too_small| is_left & !is_too_small)?;
    }
    Ok(!bounds.is_empty())
}

/// The measures to try, the total first and those that need a bound last.
fn stock(game: &LinearGame) -> Vec<Measure> {
    let (tracks, heaps) = (game.tracks(), game.heap_count);
    let sum = |weight: &dyn Fn(usize) -> i128| (0..tracks).map(weight).collect::<Vec<_>>();
    let units = (0..tracks).map(|var| sum(&|other| (other == var).into()));
    let mut sums = vec![sum(&|_| 1), sum(&|var| (var < heaps).into())];
    sums.extend(units.clone());
    let growths: [fn(u32) -> i128; 3] = [|place| (place + 1).into(), |place| 1 << place, |place| 3_i128.pow(place)];
    for growth in growths {
        sums.extend([sum(&|var| growth(var as u32)), sum(&|var| growth((tracks - 1 - var) as u32))]);
    }
    sums.extend(sums.clone().into_iter().map(|weights| weights.into_iter().map(|weight| -weight).collect()));
    all_tuples(tracks, if tracks <= FEW_TRACKS { SMALL_WEIGHTS.len() } else { 1 }, |choice| {
        sums.push(sum(&|var| SMALL_WEIGHTS[choice[var]]));
        true
    });
    let mut stock: Vec<Measure> = sums.into_iter().map(|weights| vec![weights]).collect();
    stock.insert(2 + tracks, units.take(heaps).collect());
    stock.sort_by_key(|measure| measure[0].iter().any(|&weight| weight < 0));
    stock
}
