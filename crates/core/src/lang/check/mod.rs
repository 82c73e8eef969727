//! From syntax to the model: resolves names, tells numbers, conditions and sets apart, and checks who may read what.

mod expression;
mod lets;
mod moves;
mod names;
mod questions;
mod sets;
mod starts;

use lets::Definition;
use names::{Names, Scope};

use super::expr::Slot;
use super::model::{Ending, MemoryVariable, Model, Numbers, Target};
use super::syntax::File;
use crate::error::{Problem, Span};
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
    /// The variable that runs over its range, as in `+1..4`.
    chosen: Slot,
    /// Inside `floor` or `ceil`, or a comparison with a root.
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
        stuck: file.stuck.unwrap_or_default(),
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
        chosen: 0,
        allows_fractions: false,
        depth: 0,
        deepest: 0,
        node_count: 0,
    };
    checker.lets(&file.lets)?;
    let lines = file.starts.iter().map(|start| checker.start_line(start)).collect::<Checked<Vec<_>>>()?;
    checker.readable = lines.iter().fold(Parameters::MAX, |shared, line| shared & line);
    checker.play(&file)?;
    checker.questions(&file, &lines)?;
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
