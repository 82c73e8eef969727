//! Answers requests. Whatever has words comes in every language, so that switching needs no solving.

use std::sync::Arc;

use lastmove_core::{
    Error, Example, Explanation, ExplanationFormat, GameValues, Host, Language, Limits, MAX_LISTED_STARTS, NimSequence,
    Opening, Options, Play, Report, Restatement, Rules, SequenceFormat, Solution, SolutionFormat, Source, Stop, Style,
    Table, TableFormat, ValuesFormat, VariantOptions, Variants, VariantsFormat, Winner,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::text::{LANGUAGES, localised, style_in, written};
use crate::{formula, nim};

/// Browsers end a page that takes much more.
const MAX_MEMORY: u64 = 1 << 30;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Request {
    kind: String,
    rules: String,
    seconds: Option<f64>,
    /// Without it, the first start.
    opening: Option<Start>,
    slip: Option<u32>,
    around: Vec<usize>,
    keeps_starts: bool,
    upto: u64,
    seeks_period: bool,
    played: Vec<PlayedMove>,
    user_moves_first: bool,
    line: String,
    claim: String,
    bytes: Vec<u8>,
    language: String,
    file: String,
    /// The fields of [`VariantOptions`].
    vary: Vec<String>,
    count: usize,
    seed: u64,
    solutions: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Start {
    Nth(usize),
    /// As text, which JavaScript cannot round.
    Heaps(Vec<String>),
}

#[derive(Deserialize)]
struct PlayedMove {
    command: String,
    position: String,
}

enum Failure {
    Library(Error),
    /// A fault of the page itself.
    Request(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

/// The last result of each kind, which later requests refer to.
pub struct Session {
    host: Arc<dyn Host>,
    solution: Option<Solution>,
    table: Option<Table>,
    nim: Option<NimSequence>,
    values: Option<GameValues>,
    explanation: Option<Explanation>,
    play: Option<Play>,
    variants: Option<Variants>,
}

impl Session {
    /// A session with no results yet.
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self {
            host,
            solution: None,
            table: None,
            nim: None,
            values: None,
            explanation: None,
            play: None,
            variants: None,
        }
    }

    /// `{"value": ...}`, or `{"problem": ...}` for bad rules, or `{"fault": ...}` for a bad request.
    pub fn respond(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).map_err(|error| Failure::Request(error.to_string()));
        match request.and_then(|request| self.answer(&request)) {
            Ok(value) => json!({"value": value}),
            Err(Failure::Library(error)) => json!({"problem": problem(&error)}),
            Err(Failure::Request(fault)) => json!({"fault": fault}),
        }
        .to_string()
    }

    fn answer(&mut self, request: &Request) -> Result<Value, Failure> {
        let mut limits = Limits::default();
        (limits.max_seconds, limits.max_memory, limits.host) = (request.seconds, MAX_MEMORY, self.host.clone());
        let rules = || Rules::parse(&request.rules);
        Ok(match request.kind.as_str() {
            "catalogue" => catalogue(),
            "decode" => Source::from_bytes(&request.bytes)?.text().into(),
            "restate" => {
                let restatement = Restatement::new(&rules()?, &limits)?;
                localised(|style| json!(restatement.paragraphs(style)))
            }
            "solve" => {
                (self.solution, self.table) = (None, None);
                solved(self.solution.insert(request.solve(request.keeps_starts, &limits)?), &limits)
            }
            "restore" => {
                let solutions = self.solution.take().into_iter().chain(request.solve(true, &limits));
                self.solution = solutions.max_by_key(settled_count);
                solved(kept(&self.solution)?, &limits)
            }
            "nim" => {
                let rules = rules()?;
                let sequence = nim::compute(&rules, request.upto, request.seeks_period, &limits)?;
                nim::view(self.nim.insert(sequence), &rules, &limits)
            }
            "values" => self.values(&rules()?, &limits),
            "variants" => self.variants(request, &limits)?,
            "formula" => formula::view(&rules()?, &request.claim, &limits)?,
            "table" => {
                self.table = None;
                tabulated(self.table.insert(Table::around(&rules()?, &request.around, &limits)?))
            }
            "settledTable" => tabulated(self.table.insert(Table::of_solution(kept(&self.solution)?)?)),
            "explain" => {
                let (rules, opening) = (rules()?, request.opening()?);
                let explanation = match request.slip {
                    Some(moves) => Explanation::after_slip(&rules, &opening, moves, &limits)?,
                    None => Explanation::new(&rules, &opening, None, &limits)?,
                };
                let explanation = self.explanation.insert(explanation);
                localised(|style| explanation.view(style))
            }
            "play" => {
                let play = Play::new(&rules()?, &request.opening()?, request.user_moves_first, &limits)?;
                let play = self.play.insert(play);
                play.replay(request.played.iter().map(|each| [&each.command[..], &each.position]))?;
                let lines = play.begin(&request.style())?;
                turn(play, &lines)?
            }
            "move" => {
                let play = self.play.as_mut().ok_or_else(gone)?;
                let lines = play.respond(&request.line, &request.style())?;
                turn(play, &lines)?
            }
            "export" => self.export(&request.file, &request.style())?.into(),
            other => return Err(Failure::Request(format!("no request `{other}`"))),
        })
    }

    /// Null where the game has no values.
    fn values(&mut self, rules: &Rules, limits: &Limits) -> Value {
        self.values = GameValues::of_rules(rules, limits).ok().filter(|values| values.stop().is_none());
        self.values.as_ref().map_or(Value::Null, |values| {
            let in_format = |format| localised(|style| written(|out| values.write(format, style, out)).into());
            let is_hot =
                matches!(values.starts(), [only] if only.temperature().is_some_and(|it| *it > Default::default()));
            json!({"text": in_format(ValuesFormat::Text), "thermograph": is_hot.then(|| in_format(ValuesFormat::Svg))})
        })
    }

    /// With nothing to vary, the task as it is written.
    fn variants(&mut self, request: &Request, limits: &Limits) -> Result<Value, Error> {
        let mut options = VariantOptions::default();
        (options.vary, options.count) = (request.vary.clone(), request.count.max(1));
        (options.seed, options.solutions, self.variants) = (request.seed, request.solutions, None);
        let variants = self.variants.insert(Variants::new(&Source::new(&request.rules), &options, limits)?);
        Ok(json!({
            "view": localised(|style| variants.view(style)),
            "whyNoStatement": variants.why_no_statement().map(problem),
            "isStopped": variants.stop().is_some(),
        }))
    }

    fn export(&self, file: &str, style: &Style) -> Result<String, Failure> {
        let nim = |format| kept(&self.nim).map(|nim| written(|out| nim.write(format, style.language, out)));
        let values = |format| kept(&self.values).map(|values| written(|out| values.write(format, style, out)));
        let variants = |format| Ok::<_, Failure>(kept(&self.variants)?.render(format, style)?);
        Ok(match file {
            "answers.json" => {
                let (solution, mut report) = (kept(&self.solution)?, Report::default());
                report.format = SolutionFormat::Json;
                written(|out| solution.write(&report, out))
            }
            "table.svg" => kept(&self.table)?.render(TableFormat::Svg, style),
            "table.csv" => kept(&self.table)?.render(TableFormat::Csv, style),
            "strategy.svg" => kept(&self.explanation)?.render(ExplanationFormat::Svg, style),
            "strategy.csv" => kept(&self.explanation)?.render(ExplanationFormat::Csv, style),
            "nim-values.svg" => nim(SequenceFormat::Svg)?,
            "nim-values.csv" => nim(SequenceFormat::Csv)?,
            "variants.html" => variants(VariantsFormat::Html)?,
            "variants.md" => variants(VariantsFormat::Markdown)?,
            "variants.gift.txt" => variants(VariantsFormat::Gift)?,
            "variants.xml" => variants(VariantsFormat::Moodle)?,
            "variants.csv" => variants(VariantsFormat::Csv)?,
            "values.csv" => values(ValuesFormat::Csv)?,
            "values.tex" => values(ValuesFormat::Latex)?,
            other => return Err(Failure::Request(format!("no file `{other}`"))),
        })
    }
}

impl Request {
    fn solve(&self, with_checkpoints: bool, limits: &Limits) -> Result<Solution, Error> {
        let (rules, mut options) = (Rules::parse(&self.rules)?, Options::default());
        options.max_detailed_starts = MAX_LISTED_STARTS;
        if with_checkpoints {
            let last = Some(self.bytes.clone()).filter(|bytes| !bytes.is_empty());
            lastmove_core::solve_with_checkpoints(&rules, &options, limits, last)
        } else {
            lastmove_core::solve(&rules, &options, limits)
        }
    }

    fn style(&self) -> Style {
        style_in(Language::from_tag(&self.language).unwrap_or_default())
    }

    fn opening(&self) -> Result<Opening, Failure> {
        Ok(match &self.opening {
            None => Opening::default(),
            Some(Start::Nth(index)) => Opening::Nth(*index),
            Some(Start::Heaps(heaps)) => {
                let heaps: Result<_, _> = heaps.iter().map(|heap| heap.parse::<i64>()).collect();
                Opening::Heaps(heaps.map_err(|error| Failure::Request(error.to_string()))?)
            }
        })
    }
}

fn kept<T>(result: &Option<T>) -> Result<&T, Failure> {
    result.as_ref().ok_or_else(gone)
}

fn gone() -> Failure {
    Failure::Request("the result is gone".to_owned())
}

fn settled_count(solution: &Solution) -> usize {
    solution.starts().len().saturating_sub(solution.count(Winner::Unknown) as usize)
}

fn solved(solution: &Solution, limits: &Limits) -> Value {
    json!({
        "startCount": solution.starts().len(),
        "hasFewStarts": solution.starts().len() <= MAX_LISTED_STARTS,
        "settledCount": settled_count(solution),
        "isOutOfTime": solution.stop() == Some(Stop::Time),
        "lastHeap": nim::last_heap_of_interest(solution, limits),
        "view": localised(|style| solution.view(style.language)),
    })
}

fn tabulated(table: &Table) -> Value {
    json!({"isStopped": table.stop().is_some(), "view": localised(|style| table.view(style))})
}

fn catalogue() -> Value {
    let example = |example: &Example| {
        let description = localised(|style| example.description().text(style.language).into());
        let text = localised(|style| example.text_in(style.language).into());
        json!({"name": example.name(), "description": description, "text": text})
    };
    let [statements, keywords, names] = lastmove_core::vocabulary();
    json!({
        "examples": Example::all().iter().filter(|it| !it.is_translation()).map(example).collect::<Value>(),
        "vocabulary": {"statements": statements, "keywords": keywords, "names": names},
    })
}

fn turn(play: &Play, lines: &[String]) -> Result<Value, Error> {
    let views = LANGUAGES.into_iter().map(|language| Ok((language.tag(), play.view(&style_in(language))?)));
    Ok(json!({"view": views.collect::<Result<Value, Error>>()?, "lines": lines}))
}

fn problem(error: &Error) -> Value {
    json!({
        "message": localised(|style| error.message().text(style.language).into()),
        "help": error.help().map(|help| localised(|style| help.text(style.language).into())),
        "place": error.place().map(|place| json!({"line": place.line, "column": place.column, "width": place.width})),
        "isLimit": error.stop().is_some(),
    })
}
