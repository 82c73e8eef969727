//! Impartial games in misère play, as sums of reduced forms.
//!
//! A form is its set of options, each again a sum. Sums are never multiplied out, as their forms grow very fast.
//! Equal forms are stored once, Conway's rule removes reversible options, and heaps of one and two are only counted,
//! since the genus tells what they do. A sum of tame games is decided as a position of Nim is (Siegel, *Combinatorial
//! Game Theory*, chapter V).

mod genus;

use std::sync::Arc;

pub(crate) use genus::Genus;
use hashbrown::HashMap;

use super::Algebra;
use crate::game::Side;
use crate::limits::{Budget, Reservation, Stop};

/// What an entry takes in the lists and tables, beside its slice.
const ENTRY_BYTES: usize = 160;
/// With more options than this, looking for reversible ones seldom pays.
const MOST_OPTIONS_TO_REDUCE: usize = 24;

/// A sum of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MisereSum {
    /// The index of a multiset of parts. 0 is the empty one.
    parts: u32,
    /// The number of Nim heaps of two.
    twos: u32,
    /// Whether the number of Nim heaps of one is odd.
    one: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    /// An even heap of Nim, of at least 4. The next heap is this one plus a heap of one.
    Heap(u32),
    Form(u32),
}

struct ReducedForm {
    options: Arc<[MisereSum]>,
    birthday: u64,
    /// Its nim value and whether it is fickle, if it and all that it leads to have the two nim values of a Nim position.
    tame: Option<(u32, bool)>,
}

pub(crate) struct MisereForms {
    forms: Vec<ReducedForm>,
    by_options: HashMap<Arc<[MisereSum]>, MisereSum>,
    multisets: Vec<(Arc<[Part]>, Option<Genus>)>,
    multiset_indices: HashMap<Arc<[Part]>, u32>,
    steps: u64,
    budget: Budget,
    memory: Reservation,
}

impl MisereForms {
    pub fn new(budget: &Budget) -> Self {
        Self {
            forms: Vec::new(),
            by_options: HashMap::new(),
            multisets: vec![(Arc::default(), Some(Genus::of_nim(0, true)))],
            multiset_indices: HashMap::from([(Arc::default(), 0)]),
            steps: 0,
            budget: budget.clone(),
            memory: budget.empty_reservation(),
        }
    }

    fn parts(&self, multiset: u32) -> &Arc<[Part]> {
        &self.multisets[multiset as usize].0
    }

    /// Sorts the parts.
    fn multiset(&mut self, parts: &mut [Part]) -> Result<u32, Stop> {
        parts.sort_unstable();
        self.steps += 1;
        if self.steps.is_multiple_of(1 << 12) {
            self.budget.check()?;
        }
        if let Some(&index) = self.multiset_indices.get(&*parts) {
            return Ok(index);
        }
        self.memory.grow((ENTRY_BYTES + size_of_val(parts)) as u64)?;
        let index = u32::try_from(self.multisets.len()).map_err(|_| Stop::Memory)?;
        let (stored, genus) = (Arc::<[Part]>::from(&*parts), self.tame_genus(parts));
        self.multisets.push((stored.clone(), genus));
        self.multiset_indices.insert(stored, index);
        Ok(index)
    }

    fn tame_genus(&self, parts: &[Part]) -> Option<Genus> {
        let (nim_value, is_fickle) = parts.iter().try_fold((0, true), |(xor, all_fickle), &part| {
            let (nim_value, is_fickle) = match part {
                Part::Heap(size) => (size, false),
                Part::Form(form) => self.forms[form as usize].tame?,
            };
            Some((xor ^ nim_value, all_fickle && is_fickle))
        })?;
        Some(Genus::of_nim(nim_value, is_fickle))
    }

    fn heap(&mut self, size: u32) -> Result<MisereSum, Stop> {
        let parts = if size < 4 { 0 } else { self.multiset(&mut [Part::Heap(size & !1)])? };
        Ok(MisereSum { parts, twos: u32::from(size / 2 == 1), one: size % 2 == 1 })
    }

    fn as_heap(&self, sum: MisereSum) -> Option<u32> {
        match (&self.parts(sum.parts)[..], sum.twos) {
            ([], 0 | 1) => Some(2 * sum.twos + u32::from(sum.one)),
            ([Part::Heap(size)], 0) => Some(size + u32::from(sum.one)),
            _ => None,
        }
    }

    fn birthday(&self, sum: MisereSum) -> u64 {
        let of_part = |part: &Part| match *part {
            Part::Heap(size) => size.into(),
            Part::Form(form) => self.forms[form as usize].birthday,
        };
        self.parts(sum.parts)
            .iter()
            .map(of_part)
            .fold(u64::from(2 * sum.twos + u32::from(sum.one)), u64::saturating_add)
    }

    /// In ascending order.
    fn options(&mut self, sum: MisereSum) -> Result<Vec<MisereSum>, Stop> {
        let (parts, mut options, mut after) = (self.parts(sum.parts).clone(), Vec::new(), Vec::new());
        for (place, &part) in parts.iter().enumerate().filter(|&(place, part)| parts.get(place + 1) != Some(part)) {
            let own = match part {
                Part::Heap(size) => (0..size).map(|size| self.heap(size)).collect::<Result<_, _>>()?,
                Part::Form(form) => self.forms[form as usize].options.clone(),
            };
            for option in own.iter() {
                after.clear();
                after.extend(parts[..place].iter().chain(&parts[place + 1..]).chain(self.parts(option.parts).iter()));
                let parts = self.multiset(&mut after)?;
                options.push(MisereSum { parts, twos: sum.twos + option.twos, one: sum.one ^ option.one });
            }
        }
        options.extend(
            sum.twos
                .checked_sub(1)
                .into_iter()
                .flat_map(|twos| [false, true].map(|one| MisereSum { twos, one, ..sum })),
        );
        options.extend(sum.one.then_some(MisereSum { one: false, ..sum }));
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    /// `None` if the work runs out first. What is found on the way is kept.
    pub fn genus(&mut self, sum: MisereSum, work: &mut u64) -> Result<Option<Genus>, Stop> {
        let mut stack: Vec<(u32, Vec<MisereSum>, usize)> = Vec::new();
        let (mut next, mut memory) = (Some(sum.parts), self.budget.empty_reservation());
        loop {
            if let Some(parts) = next.filter(|&parts| self.multisets[parts as usize].1.is_none()) {
                if *work == 0 {
                    return Ok(None);
                }
                let options = self.options(MisereSum { parts, ..MisereSum::default() })?;
                *work = work.saturating_sub(2 * options.len() as u64);
                memory.resize((stack.len() * size_of_val(&options[..])) as u64)?;
                stack.push((parts, options, 0));
            }
            let Some((parts, options, visited)) = stack.last_mut() else {
                return Ok(self.multisets[sum.parts as usize].1.as_ref().map(|genus| genus.beside(sum.twos, sum.one)));
            };
            next = options.get(*visited).map(|option| option.parts);
            *visited += 1;
            if next.is_none() {
                let known = |it: &MisereSum| Some((self.multisets[it.parts as usize].1.as_ref()?, it.twos, it.one));
                let genus = Genus::of_options(&options.iter().filter_map(known).collect::<Vec<_>>());
                self.multisets[*parts as usize].1 = Some(genus);
                stack.pop();
            }
        }
    }

    fn whole_genus(&mut self, sum: MisereSum) -> Result<Genus, Stop> {
        self.genus(sum, &mut { u64::MAX })?.ok_or(Stop::Time)
    }

    /// The misère mex rule: among heaps of Nim, larger ones are reversible, if a heap of 0 or 1 is there.
    fn as_mex(&self, options: &[MisereSum]) -> Option<u32> {
        let heaps: Vec<u32> = options.iter().map(|&option| self.as_heap(option)).collect::<Option<_>>()?;
        (heaps.is_empty() || heaps.iter().any(|&heap| heap < 2)).then(|| super::mex(&heaps, &mut Vec::new()))
    }

    /// Conway's rule: a game equals H if it has all H's options and its others all lead to H. If H is 0, it must be won.
    fn reversed(&mut self, options: &[MisereSum]) -> Result<Option<MisereSum>, Stop> {
        let latest = options.iter().max_by_key(|&&option| self.birthday(option));
        let Some(&latest) = latest.filter(|_| options.len() <= MOST_OPTIONS_TO_REDUCE) else { return Ok(None) };
        'candidates: for simpler in self.options(latest)? {
            let kept = self.options(simpler)?;
            if kept.iter().any(|option| options.binary_search(option).is_err()) {
                continue;
            }
            let mut meets_proviso = !kept.is_empty();
            for &option in options.iter().filter(|option| kept.binary_search(option).is_err()) {
                if self.options(option)?.binary_search(&simpler).is_err() {
                    continue 'candidates;
                }
                meets_proviso = meets_proviso || !self.whole_genus(option)?.is_won();
            }
            if meets_proviso {
                return Ok(Some(simpler));
            }
        }
        Ok(None)
    }

    fn new_form(&mut self, options: Arc<[MisereSum]>) -> Result<MisereSum, Stop> {
        let birthday = options.iter().map(|&option| self.birthday(option).saturating_add(1)).max().unwrap_or_default();
        let has_tame_options = options.iter().all(|option| self.tame_genus(self.parts(option.parts)).is_some());
        let index = self.forms.len();
        self.forms.push(ReducedForm { options, birthday, tame: None });
        let sum = MisereSum { parts: self.multiset(&mut [Part::Form(index as u32)])?, ..MisereSum::default() };
        // The options' genera are known at once then, so this is cheap.
        if has_tame_options {
            let genus = self.whole_genus(sum)?;
            self.forms[index].tame = genus.like_nim().map(|is_fickle| (genus.nim_value, is_fickle));
        }
        Ok(sum)
    }
}

impl Algebra for MisereForms {
    type Value = MisereSum;

    const IS_PARTISAN: bool = false;

    fn of_options(&mut self, [options, _]: [&[MisereSum]; 2]) -> Result<MisereSum, Stop> {
        let mut options = options.to_vec();
        options.sort_unstable();
        options.dedup();
        if let Some(size) = self.as_mex(&options) {
            return self.heap(size);
        } else if let Some(&known) = self.by_options.get(&options[..]) {
            return Ok(known);
        }
        self.memory.grow((ENTRY_BYTES + size_of_val(&options[..])) as u64)?;
        let options = Arc::<[MisereSum]>::from(options);
        let sum = self.reversed(&options)?.map_or_else(|| self.new_form(options.clone()), Ok)?;
        self.by_options.insert(options, sum);
        Ok(sum)
    }

    fn add(&mut self, one: MisereSum, other: MisereSum) -> Result<MisereSum, Stop> {
        let parts = match (one.parts, other.parts) {
            (0, parts) | (parts, 0) => parts,
            _ => self.multiset(&mut [&self.parts(one.parts)[..], self.parts(other.parts)].concat())?,
        };
        let twos = one.twos.checked_add(other.twos).filter(|&twos| twos < 1 << 30).ok_or(Stop::Memory)?;
        Ok(MisereSum { parts, twos, one: one.one ^ other.one })
    }

    fn negative(&mut self, sum: MisereSum) -> Result<MisereSum, Stop> {
        Ok(sum)
    }

    fn is_won(&mut self, terms: &[MisereSum], _: Side, work: &mut u64) -> Result<Option<bool>, Stop> {
        let sum = self.sum(terms)?;
        Ok(self.genus(sum, work)?.map(|genus| genus.is_won()))
    }

    fn steps(&self) -> u64 {
        self.steps
    }
}
