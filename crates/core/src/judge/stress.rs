//! Comparing a program with the rules: on all small tests, then on random ones. A difference is shrunk.

use hashbrown::HashSet;

use super::Judge;
use super::answers::Answer;
use super::fields::Fields;
use super::generate::{Ascending, Sample};
use crate::error::{Error, Problem};
use crate::lang::model::TestCount;
use crate::limits::{Budget, Limits, Stop};
use crate::msg;

/// Where the input says how many tests it has, the runs after the first few get so many each.
const TESTS_IN_A_RUN: usize = 20;
const RUNS_OF_ONE_TEST: usize = 10;

/// Tests that the rules cannot solve in this time are left out, and smaller ones are drawn.
const SECONDS_TO_SOLVE: f64 = 2.0;
const TRIES_FOR_A_NEW_TEST: usize = 5000;
const MAX_SHRINKING_RUNS: usize = 400;

/// What a program did with an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It printed this and ended well.
    Printed(String),
    /// It crashed or ran out of time. The text says how.
    Failed(String),
}

/// How much to test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StressOptions {
    /// The same seed gives the same tests.
    pub seed: u64,
    /// How many times the program is run, shrinking aside. The first half are the smallest tests.
    pub runs: usize,
}

impl Default for StressOptions {
    fn default() -> Self {
        Self { seed: 0, runs: 200 }
    }
}

/// An input on which the program and the rules differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// As the program got it.
    pub input: String,
    /// What the rules print.
    pub expected: String,
    /// What the program did.
    pub got: Reply,
    /// The position after a winning first move, if the input has one test and the first player has such a move.
    pub winning_move: Option<String>,
}

/// The result of [`Judge::stress`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stress {
    /// How many tests the program passed.
    pub passed: usize,
    /// How many were left out, as the rules gave them no answer or none in time.
    pub skipped: usize,
    /// The smallest input that was found to differ.
    pub finding: Option<Finding>,
    /// The limit that ended the testing early.
    pub stop: Option<Stop>,
}

/// Tests with the lines that the rules print for them.
type Solved = Vec<(Sample, String)>;

struct Tester<'a> {
    judge: &'a Judge,
    program: &'a mut dyn FnMut(&str) -> Result<Reply, Error>,
    budget: Budget,
    /// For solving one run's tests.
    limits: Limits,
    fields: Fields,
    ascending: Ascending,
    random: fastrand::Rng,
    /// Random picks have up to so many bits.
    most_bits: u32,
    seen: HashSet<Vec<(u128, u128)>>,
    result: Stress,
}

impl Judge {
    /// Gives `program` inputs until it prints something else than the rules do. White space does not count.
    pub fn stress(
        &self,
        options: &StressOptions,
        limits: &Limits,
        program: &mut dyn FnMut(&str) -> Result<Reply, Error>,
    ) -> Result<Stress, Error> {
        let budget = Budget::new(limits);
        let mut tester = Tester {
            judge: self,
            program,
            limits: Limits { max_seconds: Some(SECONDS_TO_SOLVE), ..limits.clone() },
            fields: Fields::new(&self.rules, &budget),
            budget,
            ascending: Ascending::default(),
            random: fastrand::Rng::with_seed(options.seed),
            most_bits: u64::BITS,
            seen: HashSet::new(),
            result: Stress::default(),
        };
        match tester.run(options.runs) {
            Err(error) if error.stop().is_none() => Err(error),
            Ok(()) if tester.result.passed == 0 && tester.result.finding.is_none() => {
                Err(self.rules.error(Problem::at(self.rules.model().judge.fields[0].span, msg!("no-tests-made"))))
            }
            ended => Ok(Stress { stop: ended.err().and_then(|error| error.stop()), ..tester.result }),
        }
    }
}

impl Tester<'_> {
    fn run(&mut self, runs: usize) -> Result<(), Error> {
        let takes_many = !matches!(self.judge.rules.model().judge.count, TestCount::ToTheEnd);
        for run in 0..runs {
            self.budget.check()?;
            self.budget.progress(run as u64, Some(runs as u64));
            let count = if takes_many && run >= RUNS_OF_ONE_TEST { TESTS_IN_A_RUN } else { 1 };
            let samples: Vec<Sample> =
                (0..count).map_while(|_| self.new_sample(run < runs / 2).transpose()).collect::<Result<_, _>>()?;
            if samples.is_empty() && run >= runs / 2 {
                break;
            }
            let solved = self.solve(samples)?;
            if self.differs(&solved)? {
                return self.shrink(solved);
            }
            self.result.passed += solved.len();
        }
        Ok(())
    }

    /// A test that has not been tried: the next smallest, or a random one. `None` if none can be found.
    fn new_sample(&mut self, is_small: bool) -> Result<Option<Sample>, Error> {
        for _ in 0..TRIES_FOR_A_NEW_TEST {
            if self.ascending.is_over {
                break;
            }
            let scale = self.random.u32(1..=self.most_bits);
            let sample = self.judge.sample(&mut self.fields, |place, count| match is_small {
                true => self.ascending.pick(place),
                false => random_pick(&mut self.random, count, scale),
            });
            let sample = sample.map_err(|halt| halt.into_error(&self.judge.rules))?;
            let is_new =
                !is_small || self.ascending.advance(sample.as_ref().map_or_else(|picks| picks, |it| &it.picks));
            if let Some(sample) = sample.ok().filter(|sample| is_new && self.seen.insert(sample.picks.clone())) {
                return Ok(Some(sample));
            }
        }
        Ok(None)
    }

    fn solve(&mut self, samples: Vec<Sample>) -> Result<Solved, Error> {
        let tests: Vec<_> = samples.iter().map(|sample| sample.test.clone()).collect();
        let answers = match self.judge.solve(&tests, &self.limits) {
            Ok(answers) => answers,
            Err(error) => match error.stop() {
                Some(stop) => tests.iter().map(|_| Answer::Unsettled(stop)).collect(),
                None if samples.len() == 1 => {
                    let input = self.judge.input_text(&samples).split_whitespace().collect::<Vec<_>>().join(" ");
                    return Err(error.with_help(msg!("fault-on-test", input = crate::lang::text::excerpt(&input))));
                }
                None => {
                    return samples
                        .into_iter()
                        .map(|it| self.solve(vec![it]))
                        .collect::<Result<Vec<_>, _>>()
                        .map(|all| all.concat());
                }
            },
        };
        let mut solved = Vec::new();
        for (sample, answer) in samples.into_iter().zip(answers) {
            if let Answer::Line(line) = answer {
                solved.push((sample, line));
                continue;
            } else if let Answer::Unsettled(_) = answer {
                let bits = sample.picks.iter().map(|&(pick, _)| u128::BITS - pick.leading_zeros()).max().unwrap_or(0);
                self.most_bits = self.most_bits.min(bits * 2 / 3).max(1);
            }
            self.result.skipped += 1;
        }
        Ok(solved)
    }

    /// Runs the program. A difference becomes the finding.
    fn differs(&mut self, solved: &[(Sample, String)]) -> Result<bool, Error> {
        if solved.is_empty() {
            return Ok(false);
        }
        let (samples, lines): (Vec<Sample>, Vec<String>) = solved.iter().cloned().unzip();
        let (input, expected) = (self.judge.input_text(&samples), lines.join("\n"));
        let got = (self.program)(&input)?;
        // Ctrl-C ends the program too, which is no fault of its own.
        self.budget.check()?;
        if matches!(&got, Reply::Printed(text) if text.split_whitespace().eq(expected.split_whitespace())) {
            return Ok(false);
        }
        let only = samples.first().filter(|_| samples.len() == 1);
        let winning_move = only.and_then(|only| self.judge.winning_move(&only.test, &self.limits));
        self.result.finding = Some(Finding { input, expected, got, winning_move });
        Ok(true)
    }

    /// Leaves the smallest input that still differs as the finding.
    fn shrink(&mut self, mut solved: Solved) -> Result<(), Error> {
        for index in 0..solved.len() {
            if solved.len() == 1 || self.differs(&solved[index..=index])? {
                return self.shrink_test(solved.swap_remove(index).0);
            }
        }
        // The program fails only on several tests together.
        for index in (0..solved.len()).rev() {
            let fewer = [&solved[..index], &solved[index + 1..]].concat();
            if self.differs(&fewer)? {
                solved = fewer;
            }
        }
        Ok(())
    }

    fn shrink_test(&mut self, mut least: Sample) -> Result<(), Error> {
        let (mut runs, mut candidates) = (0, smaller(&least));
        while let Some(picks) = candidates.next().filter(|_| runs < MAX_SHRINKING_RUNS) {
            let sample = self.judge.sample(&mut self.fields, |place, _| picks.get(place).copied().unwrap_or(0));
            let Ok(Ok(sample)) = sample else { continue };
            if sample.size() < least.size() && self.seen.insert(sample.picks.clone()) {
                runs += 1;
                let solved = self.solve(vec![sample.clone()])?;
                if self.differs(&solved)? {
                    candidates = smaller(&sample);
                    least = sample;
                }
            }
        }
        Ok(())
    }
}

/// A pick of up to `scale` bits. The ends of a range come up often.
fn random_pick(random: &mut fastrand::Rng, count: u128, scale: u32) -> u128 {
    let count = count.min(1 << scale);
    match random.u8(..16) {
        0 => 0,
        1 => count - 1,
        2..6 => random.u128(..count) >> random.u32(..=count.ilog2()),
        _ => random.u128(..count),
    }
}

/// Lists of picks that may give a smaller test, the boldest first.
fn smaller(sample: &Sample) -> impl Iterator<Item = Vec<u128>> + use<> {
    /// The sizes of lists are among the first picks.
    const SIZES: usize = 3;
    let (count, _, picks) = sample.size();
    let halved: Vec<u128> = picks.iter().map(|pick| pick / 2).collect();
    let lowered = (0..count).flat_map({
        let picks = picks.clone();
        move |place| {
            let (picks, pick) = (picks.clone(), picks[place]);
            let steps = std::iter::successors(Some(pick), |step| Some(step / 2)).take_while(|&step| step > 0);
            steps.map(move |step| [&picks[..place], &[pick - step], &picks[place + 1..]].concat())
        }
    });
    // One member or one pair goes, and the size before it says so.
    let cuts = (0..count.min(SIZES))
        .flat_map(move |size| (size + 1..count).flat_map(move |at| [(size, at, 1), (size, at, 2)]));
    let shortened = cuts.filter_map(move |(size, at, width)| {
        let mut picks = [&picks[..at], picks.get(at + width..)?].concat();
        picks[size] = picks[size].checked_sub(1)?;
        Some(picks)
    });
    [halved].into_iter().chain(lowered).chain(shortened)
}
