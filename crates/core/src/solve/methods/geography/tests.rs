//! Each search alone, on seeded random components, beside plain recursion.

use fastrand::Rng;

use super::component::{Component, ExitStatus, Finding, LocalPosition};
use super::deepening::IterativeDeepening;
use super::graph::Graph;
use super::search;
use super::strong_components::StrongComponents;
use super::zones::ZoneSearch;
use crate::game::{Outcome, Side};
use crate::limits::{Budget, Limits};

struct Sample {
    graph: Graph,
    components: StrongComponents,
    exit_statuses: Vec<[ExitStatus; 2]>,
    positions: Vec<LocalPosition>,
}

impl Sample {
    /// A ring of the first player's moves makes it one component.
    fn random(random: &mut Rng, size: u32) -> Self {
        let (budget, most_moves, odd_share) = (Budget::default(), random.usize(2..5), [0, 0, 1, 4][random.usize(0..4)]);
        let (mut graph, mut exit_statuses) = (Graph::new([Outcome::Loss; 2], &budget), Vec::new());
        for from in 0..size {
            graph.add_vertex().unwrap();
            for side in Side::BOTH {
                let mut targets: Vec<u32> = (0..random.usize(1..=most_moves)).map(|_| random.u32(0..size)).collect();
                targets.extend((side == Side::First).then_some((from + 1) % size));
                graph.set_moves(from, &[side], &mut targets, None).unwrap();
            }
            exit_statuses.push([0, 1].map(|_| match random.u8(0..16) {
                number if number >= odd_share => ExitStatus::Plain,
                3 => ExitStatus::Escapes,
                _ => ExitStatus::WinsIfStuck,
            }));
        }
        let mut position = |at: u32| {
            let used = (0..size).filter(|&vertex| vertex != at && random.u8(0..8) == 0).collect();
            LocalPosition { at, mover: Side::BOTH[random.usize(0..2)], used }
        };
        let mut positions: Vec<_> = (0..size).map(&mut position).collect();
        positions.retain(|it| exit_statuses[it.at as usize][it.mover as usize] != ExitStatus::Escapes);
        Self { components: StrongComponents::new(&graph, &budget).unwrap(), graph, exit_statuses, positions }
    }

    fn component(&self) -> Component<'_> {
        Component { graph: &self.graph, components: &self.components, number: 0, exit_statuses: &self.exit_statuses }
    }

    fn wins(&self, position: &LocalPosition) -> bool {
        let moves = self.graph.moves(position.at, position.mover).iter();
        let mut moves = moves.filter(|&&to| position.is_free(to)).peekable();
        match self.exit_statuses[position.at as usize][position.mover as usize] {
            ExitStatus::Escapes => true,
            ExitStatus::WinsIfStuck if moves.peek().is_none() => true,
            _ => moves.any(|&to| !self.wins(&position.after(to))),
        }
    }

    fn check(&self, findings: &[Option<Finding>]) {
        for (position, finding) in self.positions.iter().zip(findings) {
            assert_eq!(finding.map(Finding::is_won), Some(self.wins(position)), "{position:?}");
            if let &Some(Finding::WonBy(to)) = finding {
                let is_legal = self.graph.has_move(position.at, position.mover, to) && position.is_free(to);
                assert!(is_legal && !self.wins(&position.after(to)), "{position:?} to {to}");
            }
        }
    }

    fn settled_by_zones(&self, search: &mut ZoneSearch, work: u64) -> Vec<Option<Finding>> {
        let mut findings = vec![None; self.positions.len()];
        search.settle(self.component(), &self.positions, work, &mut findings).unwrap();
        findings
    }
}

const ENOUGH_WORK: u64 = 1 << 32;

fn samples(count: u64, sizes: std::ops::Range<u32>) -> impl Iterator<Item = Sample> {
    (0..count).map(Rng::with_seed).map(move |mut random| {
        let size = random.u32(sizes.clone());
        Sample::random(&mut random, size)
    })
}

fn budget(threads: usize, max_memory: u64) -> Budget {
    Budget::new(&Limits { threads, max_memory, ..Limits::default() })
}

#[test]
fn the_pairing_search_agrees() {
    for sample in samples(400, 2..24) {
        let (mut findings, budget) = (vec![None; sample.positions.len()], budget(1, 1 << 30));
        let mut search = search::new(sample.component(), &budget).unwrap().unwrap();
        search.settle(&sample.positions, ENOUGH_WORK, &mut findings).unwrap();
        sample.check(&findings);
    }
}

#[test]
fn iterative_deepening_agrees() {
    for sample in samples(400, 2..24) {
        let budget = Budget::default();
        let mut search = IterativeDeepening::new(sample.component(), &budget).unwrap();
        sample.check(&sample.positions.iter().map(|it| search.settle(it, ENOUGH_WORK).unwrap()).collect::<Vec<_>>());
    }
}

#[test]
fn the_zone_search_agrees_on_any_number_of_threads() {
    for (index, sample) in samples(600, 2..24).chain(samples(12, 34..40)).enumerate() {
        let mut search = ZoneSearch::new(sample.component(), &budget(1 + index % 3, 1 << 30)).unwrap();
        sample.check(&sample.settled_by_zones(&mut search, ENOUGH_WORK));
    }
}

#[test]
fn the_zone_search_stays_right_when_memory_runs_out() {
    let mut filled = 0;
    for sample in samples(40, 28..34) {
        let mut search = ZoneSearch::new(sample.component(), &budget(1, 150_000)).unwrap();
        let findings = sample.settled_by_zones(&mut search, 1 << 24);
        filled += usize::from(search.is_full());
        for (position, finding) in sample.positions.iter().zip(findings) {
            assert!(finding.is_none_or(|finding| finding.is_won() == sample.wins(position)));
        }
    }
    assert!((1..40).contains(&filled), "{filled}");
}

#[test]
fn saved_zones_settle_the_same_without_work_and_changed_ones_settle_nothing_wrongly() {
    for (index, sample) in samples(200, 8..24).enumerate() {
        let new = || ZoneSearch::new(sample.component(), &budget(1, 1 << 30)).unwrap();
        let (mut first, mut second, mut third, mut words) = (new(), new(), new(), Vec::new());
        sample.settled_by_zones(&mut first, ENOUGH_WORK);
        first.save(&mut words);
        second.resume(sample.component(), &words);
        sample.check(&sample.settled_by_zones(&mut second, 0));
        let changed = index % words.len().max(1);
        words.get_mut(changed).into_iter().for_each(|word| *word ^= 1);
        third.resume(sample.component(), &words);
        sample.check(&sample.settled_by_zones(&mut third, ENOUGH_WORK));
    }
}
