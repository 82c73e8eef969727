//! From syntax to the model: resolves names, tells numbers, conditions and sets apart, and checks who may read what.

mod expression;
mod lets;
mod moves;
mod names;
mod sets;
mod starts;

use hashbrown::HashSet;
use lets::Definition;
use names::{Names, Scope};

use super::expr::Slot;
use super::model::{Ending, MemoryVariable, Model, Numbers, Question, QuestionKind, Target};
use super::syntax::{self, File, Node};
use crate::error::{Problem, Span};
use crate::game::Outcome;
use crate::msg;

type Checked<T> = Result<T, Problem>;

/// A set of parameters: a bit for each slot.
type Parameters = u128;
const MAX_PARAMETERS: usize = 100;

struct Checker<'a> {
    text: &'a str,
    model: Model,
    names: Names<'a>,
    /// One for each `let`, once it has been checked.
    definitions: Vec<Option<Definition>>,
    scope: Scope,
    /// Function arguments and the `for` variables of a move or a `[list]`, innermost last.
    locals: Vec<(&'a str, Slot)>,
    /// The parameters that may be read here, and those that have been.
    readable: Parameters,
    read: Parameters,
    /// What the action being checked changes.
    changed: Target,
    /// Inside `floor` or `ceil`.
    allows_fractions: bool,
    depth: usize,
    deepest: usize,
    node_count: usize,
}

pub(super) fn model(mut file: File, text: &str) -> Checked<Model> {
    let names = Names::declared_in(&file, text)?;
    let owned = |span: &Span| span.text(text).to_owned();
    let model = Model {
        title: file.title.take(),
        players: file.players.take(),
        slot_names: names.parameters.iter().map(|&name| name.to_owned()).collect(),
        parameter_count: names.parameters.len(),
        functions: Vec::new(),
        sets: Vec::new(),
        heap_names: file.heaps.iter().flatten().map(owned).collect(),
        memory: Vec::new(),
        numbers: None,
        allowed: Vec::new(),
        starts: Vec::new(),
        moves: Vec::new(),
        endings: Vec::new(),
        stuck: file.stuck.unwrap_or(Outcome::Loss),
        bans: file.bans,
        questions: Vec::new(),
    };
    let mut checker = Checker {
        text,
        model,
        names,
        definitions: vec![None; file.lets.len()],
        scope: Scope::Let,
        locals: Vec::new(),
        readable: Parameters::MAX,
        read: 0,
        changed: Target::AnyHeap,
        allows_fractions: false,
        depth: 0,
        deepest: 0,
        node_count: 0,
    };
    checker.lets(&file.lets)?;
    let lines = file.starts.iter().map(|start| checker.start_line(start)).collect::<Checked<Vec<_>>>()?;
    checker.readable = lines.iter().fold(Parameters::MAX, |shared, line| shared & line);
    checker.play(&file)?;
    checker.questions(&file.questions, &lines)?;
    Ok(checker.model)
}

impl<'a> Checker<'a> {
    fn quote(&self, span: Span) -> String {
        span.excerpt(self.text)
    }

    fn play(&mut self, file: &File) -> Checked<()> {
        self.scope = Scope::FirstMemory;
        for (name, value) in &file.memory {
            let variable = MemoryVariable { name: name.text(self.text).to_owned(), first_value: self.number(value)? };
            self.model.memory.push(variable);
        }
        if let Some((set, condition)) = &file.numbers {
            self.scope = Scope::NumbersSet;
            let set = self.set_of_numbers(set)?;
            self.scope = Scope::NumbersCondition;
            self.model.numbers = Some(Numbers { set, condition: self.all_of(condition.as_slice())? });
        }
        for line in &file.moves {
            self.moves_line(line)?;
        }
        self.scope = Scope::Play { touched: None };
        self.model.allowed = file.allowed.iter().map(|node| self.condition(node)).collect::<Checked<_>>()?;
        for (condition, result) in &file.endings {
            let ending = Ending { condition: self.condition(condition)?, result: *result };
            self.model.endings.push(ending);
        }
        Ok(())
    }

    /// `lines` holds the parameters of each `start` line.
    fn questions(&mut self, questions: &[syntax::Question], lines: &[Parameters]) -> Checked<()> {
        let mut labels = HashSet::new();
        self.readable = Parameters::MAX;
        for (index, question) in questions.iter().enumerate() {
            let written = question.label.text(self.text);
            let label = if written.is_empty() { (index + 1).to_string() } else { written.to_owned() };
            if !labels.insert(label.clone()) {
                return Err(Problem::at(question.label, msg!("repeated-label", label = label)));
            }
            let kind = match &question.kind {
                syntax::QuestionKind::All => QuestionKind::All,
                syntax::QuestionKind::Min(count) => QuestionKind::Min(self.how_many(count.as_ref())?),
                syntax::QuestionKind::Max(count) => QuestionKind::Max(self.how_many(count.as_ref())?),
                syntax::QuestionKind::Sum => QuestionKind::Sum,
                syntax::QuestionKind::Count => QuestionKind::Count,
            };
            (self.scope, self.read) = (Scope::Question, 0);
            let (values, condition) = (self.numbers(&question.values)?, self.all_of(question.condition.as_slice())?);
            if self.read != 0 && lines.iter().all(|line| self.read & !line != 0) {
                return Err(Problem::at(question.span, msg!("question-covers-nothing")));
            }
            self.model.questions.push(Question { label, kind, values, condition, span: question.span });
        }
        Ok(())
    }

    fn how_many(&mut self, count: Option<&Node>) -> Checked<Option<super::expr::Expr>> {
        (self.scope, self.readable) = (Scope::HowMany, 0);
        let count = count.map(|node| self.number(node)).transpose();
        self.readable = Parameters::MAX;
        count
    }

    /// Gives each name a new slot, and puts it in scope.
    fn declare_locals(&mut self, names: &[Span]) -> Checked<Vec<Slot>> {
        let first = self.model.slot_names.len();
        for &span in names {
            let name = span.text(self.text);
            if self.locals.iter().any(|(local, _)| *local == name) {
                return Err(names::defined_twice(span, self.text));
            }
            if self.locals.len() == MAX_PARAMETERS {
                return Err(Problem::at(span, msg!("too-many-variables", limit = MAX_PARAMETERS)));
            }
            self.locals.push((name, self.model.slot_names.len()));
            self.model.slot_names.push(name.to_owned());
        }
        Ok((first..first + names.len()).collect())
    }

    /// Notes that the name at `span` reads these parameters.
    fn read_parameters(&mut self, parameters: Parameters, span: Span) -> Checked<()> {
        self.read |= parameters;
        let missing = parameters & !self.readable;
        if missing == 0 {
            return Ok(());
        }
        let name = self.names.parameters[missing.trailing_zeros() as usize];
        let message = match self.scope {
            Scope::Start => msg!("parameter-not-yet", name = name),
            Scope::HowMany => msg!("how-many-is-constant"),
            _ => msg!("parameter-not-everywhere", name = name),
        };
        Err(Problem::at(span, message))
    }
}
