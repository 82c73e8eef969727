//! Moves in which everything is linear in the heap and one `for` variable.
//!
//! Such a move is a set of inequalities. Rewritten in terms of what the move takes and leaves, each of them can be
//! checked on a whole cone of cases at once, which shows what the move is for every size of heap.

use super::code::{Cut, Leaves};
use super::pieces::{LARGEST_BREAKING_TAKE, Pieces, Share, UNBOUNDED};
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{ExprKind, SetKind};
use crate::lang::linear::{Linear, LinearMove, Predicate, Reader, Test};
use crate::lang::model::Move;

/// Bounds on the numbers in a form, which keep all the arithmetic here within 128 bits.
const LARGEST_FACTOR: u128 = 1 << 40;
const LARGEST_CONSTANT: u128 = 1 << 80;

/// `self.0[0] * x + self.0[1] * y + self.0[2]`. At first `x` is the heap, less the lowest one, and `y` the variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Plane([i128; 3]);

impl Plane {
    const X: Self = Self([1, 0, 0]);
    const Y: Self = Self([0, 1, 0]);
    const ONE: Self = Self([0, 0, 1]);

    fn sum<const N: usize>(terms: [(i128, Plane); N]) -> Option<Self> {
        let mut sum = [0_i128; 3];
        for (factor, term) in terms {
            for (total, coefficient) in sum.iter_mut().zip(term.0) {
                *total = total.checked_add(factor.checked_mul(coefficient)?)?;
            }
        }
        let [x, y, constant] = sum.map(i128::unsigned_abs);
        (x.max(y) <= LARGEST_FACTOR && constant <= LARGEST_CONSTANT).then_some(Self(sum))
    }

    fn constant(self) -> Option<i128> {
        (self.0[..2] == [0, 0]).then_some(self.0[2])
    }

    fn at(self, x: i128, y: i128) -> i128 {
        self.0[0] * x + self.0[1] * y + self.0[2]
    }

    fn substitute(self, x: Plane, y: Plane) -> Option<Self> {
        Self::sum([(self.0[0], x), (self.0[1], y), (self.0[2], Self::ONE)])
    }

    /// Whether it is at least `least` at the cone's apex and never falls along its edges.
    fn stays_above(self, least: i128, cone: &Cone) -> bool {
        self.at(cone.apex.0, cone.apex.1) >= least && cone.edges.iter().all(|&(x, y)| self.at(x, y) >= self.0[2])
    }

    fn stays_below(self, most: i128, cone: &Cone) -> bool {
        Self(self.0.map(|coefficient| -coefficient)).stays_above(-most, cone)
    }
}

struct Cone {
    apex: (i128, i128),
    edges: &'static [(i128, i128)],
}

/// Every pair of parts is in exactly one of these.
const SPLIT_CONES: [(Leaves, Cone); 6] = [
    (Leaves::TwoZeros, Cone { apex: (0, 0), edges: &[] }),
    (Leaves::ZeroAndRest, Cone { apex: (0, 1), edges: &[(0, 1)] }),
    (Leaves::RestAndZero, Cone { apex: (1, 0), edges: &[(1, 0)] }),
    (Leaves::Halves, Cone { apex: (1, 1), edges: &[(1, 1)] }),
    (Leaves::SmallerFirst, Cone { apex: (1, 2), edges: &[(0, 1), (1, 1)] }),
    (Leaves::LargerFirst, Cone { apex: (2, 1), edges: &[(1, 0), (1, 1)] }),
];

/// When a move may be made.
#[derive(Default)]
struct Conditions {
    not_negative: Vec<Plane>,
    not_zero: Vec<Plane>,
}

impl Conditions {
    fn substitute(&self, x: Plane, y: Plane) -> Option<Self> {
        let all = |forms: &[Plane]| forms.iter().map(|form| form.substitute(x, y)).collect::<Option<_>>();
        Some(Self { not_negative: all(&self.not_negative)?, not_zero: all(&self.not_zero)? })
    }

    /// Whether they hold on the cone, if that is the same throughout it.
    fn hold_on(&self, cone: &Cone) -> Option<bool> {
        let never = self.not_negative.iter().any(|form| form.stays_below(-1, cone))
            || self.not_zero.iter().any(|form| form.stays_above(0, cone) && form.stays_below(0, cone));
        let always = self.not_negative.iter().all(|form| form.stays_above(0, cone))
            && self.not_zero.iter().all(|form| form.stays_above(1, cone) || form.stays_below(-1, cone));
        (never || always).then_some(always)
    }
}

/// Adds the move's pieces, if it has this form.
pub(super) fn recognise(game: &CompiledRules, written: &Move, lowest: i128, pieces: &mut Pieces) -> Option<()> {
    let reads_heap = |index: &usize| Parts::default().with_set(&written.loops[*index].set).any(&ExprKind::is_position);
    let is_range = |index: &usize| matches!(written.loops[*index].set.kind, SetKind::Range { step: None, .. });
    let symbolic = (0..written.loops.len()).find(reads_heap).or((0..written.loops.len()).rfind(is_range));
    let mut reader = Reader::new(game, vec![Linear::var(0).offset(lowest)?], Vec::new());
    let cases = reader.moves(written, &|index| Some(index) == symbolic).filter(|_| reader.faults.is_empty())?;
    cases.iter().try_for_each(|case| add_case(&reader, case, lowest, pieces))
}

fn add_case(reader: &Reader, case: &LinearMove, lowest: i128, pieces: &mut Pieces) -> Option<()> {
    let variable = if let [_, _, ..] = case.variables[..] { return None } else { case.variables.first().copied() };
    let plane =
        |form: &Linear| Plane([form.coefficient(0), variable.map_or(0, |var| form.coefficient(var)), form.constant]);
    let mut conditions = Conditions::default();
    for condition in case.guard.conjuncts() {
        match condition {
            Predicate::Atom(Test::NotNegative, form) => conditions.not_negative.push(plane(form)),
            Predicate::Atom(Test::Zero, form) => conditions.not_negative.extend([plane(form), plane(&form.negated())]),
            Predicate::Not(inner) => {
                let Predicate::Atom(Test::Zero, form) = &**inner else { return None };
                conditions.not_zero.push(plane(form));
            }
            _ => return None,
        }
    }
    let parts = case.heaps.iter().map(|part| Some(plane(&reader.as_plain(part)?.offset(-lowest)?)));
    let case = Case { conditions, has_variable: variable.is_some() };
    match parts.collect::<Option<Vec<_>>>()?[..] {
        [rest] => case.add_takes(Plane::sum([(1, Plane::X), (-1, rest)])?, pieces),
        [first, second] if lowest == 0 => {
            case.add_splits(first, Plane::sum([(1, Plane::X), (-1, first), (-1, second)])?.constant()?, pieces)
        }
        _ => None,
    }
}

/// A move with values for all its `for` variables but one.
struct Case {
    conditions: Conditions,
    has_variable: bool,
}

impl Case {
    /// The conditions with the variable replaced by `y`, where `form` equals that and the heap is `heap`.
    fn solved_for(&self, form: Plane, heap: Plane) -> Option<Conditions> {
        let [per_heap, sign @ (1 | -1), constant] = form.0 else { return None };
        let variable = Plane::sum([(sign, Plane::Y), (-sign * per_heap, heap), (-sign * constant, Plane::ONE)])?;
        self.conditions.substitute(heap, variable)
    }

    /// Works with `x` as what is left and `y` as what is taken.
    fn add_takes(&self, take: Plane, pieces: &mut Pieces) -> Option<()> {
        let heap = Plane([1, 1, 0]);
        let conditions = match (take.constant(), self.has_variable) {
            (Some(take), false) => {
                let mut conditions =
                    self.conditions.substitute(Plane::sum([(1, Plane::X), (take, Plane::ONE)])?, Plane::Y)?;
                conditions.not_negative.extend([Plane([0, 1, -take]), Plane([0, -1, take])]);
                conditions
            }
            _ => self.solved_for(take, heap)?,
        };
        let (mut least, mut most, mut others) = (i128::MIN, i128::from(UNBOUNDED), Vec::new());
        for form in conditions.not_negative {
            match form.0 {
                [0, 0, (0..)] => {}
                [0, 0, _] => return Some(()),
                [0, factor @ (1..), constant] => least = least.max(-constant.div_euclid(factor)),
                [0, factor, constant] => most = most.min(constant.div_euclid(-factor)),
                _ => others.push(form),
            }
        }
        if least < 0 {
            return None;
        }
        let least = least.max(1);
        if least > most {
            return Some(());
        }
        let conditions = Conditions { not_negative: others, not_zero: conditions.not_zero };
        // What is linear in the take, and holds at both its ends, holds between them.
        let leaving = |rest: i128, edges| {
            let [low, high] = [least, most].map(|take| Cone { apex: (rest, take), edges });
            let alike = |form: &Plane| form.at(rest, least).signum() == form.at(rest, most).signum();
            let refuted =
                conditions.not_negative.iter().any(|form| form.stays_below(-1, &low) && form.stays_below(-1, &high));
            let same = conditions
                .not_zero
                .iter()
                .all(alike)
                .then(|| conditions.hold_on(&low).zip(conditions.hold_on(&high)))
                .flatten();
            match same {
                _ if refuted => Some(false),
                Some((true, true)) => Some(true),
                Some((false, false)) if least == most => Some(false),
                _ => None,
            }
        };
        let run = (least as u64, most as u64);
        if let (Some(clears), Some(shrinks)) = (leaving(0, &[]), leaving(1, &[(1, 0)])) {
            pieces.clear.extend(clears.then_some(run));
            pieces.shrink.extend(shrinks.then_some(run));
            return Some(());
        }
        let binding = |form: &&Plane| {
            ![least, most].iter().all(|&take| form.stays_above(0, &Cone { apex: (0, take), edges: &[(1, 0)] }))
        };
        let binding: Vec<_> = conditions.not_negative.iter().filter(binding).collect();
        let [&Plane([factor @ (1..), per_take @ ..=0, offset])] = binding[..] else { return None };
        // `factor * (heap - take) + per_take * take + offset >= 0`, solved for the take.
        let share = Share { factor, offset, divisor: factor - per_take };
        let any_up_to_it = run == (1, UNBOUNDED) && conditions.not_zero.is_empty();
        (any_up_to_it && offset < share.divisor).then(|| pieces.shares.push(share))
    }

    /// Works with `y` as the first part and `x` as the second.
    fn add_splits(&self, first: Plane, take: i128, pieces: &mut Pieces) -> Option<()> {
        if !(0..=LARGEST_BREAKING_TAKE.into()).contains(&take) {
            return None;
        }
        let conditions = self.solved_for(first, Plane([1, 1, take]))?.substitute(Plane::Y, Plane::X)?;
        for (leaves, cone) in &SPLIT_CONES {
            if conditions.hold_on(cone)? {
                pieces.cuts.push(Cut { take: take as usize, leaves: *leaves });
            }
        }
        Some(())
    }
}
