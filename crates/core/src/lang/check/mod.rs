//! From syntax to the model: resolves names, finds types, and checks who may read what.

mod actions;
mod calls;
mod collections;
mod expression;
mod functions;
mod indexing;
mod judge;
mod lets;
mod moves;
mod names;
mod questions;
mod sets;
mod starts;

use hashbrown::HashMap;
use lets::Definition;
use names::{Names, Scope};

use super::expr::{Expr, ExprKind, Slot};
use super::model::{Ending, Judge, MemoryVariable, Model, Numbers, Types};
use super::syntax::{File, Let};
use super::types::Type;
use crate::error::{Problem, Span};
use crate::msg;

type Checked<T> = Result<T, Problem>;
type TypedExpr = (Expr, Type);

/// Types that still grow after so many passes, as in `p = [p]`, have no end.
const MAX_PASSES: usize = 16;

/// A set of parameters: a bit for each slot.
type Parameters = u128;
const MAX_PARAMETERS: usize = 100;

struct Checker<'a> {
    text: &'a str,
    model: Model,
    names: Names<'a>,
    /// One for each `let`, once it has been checked.
    definitions: Vec<Option<Definition>>,
    lets: &'a [Let],
    /// The functions that each `let` has become, by the types of their arguments.
    instances: HashMap<(usize, Vec<Type>), usize>,
    /// The function that gives each of the model's sets as a value.
    set_values: HashMap<usize, usize>,
    /// The type of each slot that is not a number's.
    slot_types: HashMap<Slot, Type>,
    /// Where a type was found to be more than what had been assumed, so that another pass is needed.
    stale_at: Option<Span>,
    scope: Scope,
    /// Function arguments and the `for` variables of a move or a `[list]`, innermost last.
    locals: Vec<(&'a str, Slot)>,
    /// Those before this one may be hidden.
    first_local: usize,
    /// The parameters that may be read here, and those that have been.
    readable: Parameters,
    read: Parameters,
    /// What the action being checked changes.
    changed: TypedExpr,
    /// The variable that runs over its range, as in `+1..4`.
    chosen: Slot,
    /// Inside `floor` or `ceil`, or a comparison with a root.
    allows_fractions: bool,
    depth: usize,
    deepest: usize,
    node_count: usize,
}

/// An empty collection gets its type from what is put into it later, so the rules are checked until no type grows.
pub(super) fn model(file: File, text: &str) -> Checked<Model> {
    let (mut assumed, mut passes) = (Types::default(), 0);
    loop {
        passes += 1;
        match pass(&file, text, assumed)? {
            (model, None) => return Ok(model),
            (_, Some(span)) if passes == MAX_PASSES => return Err(Problem::at(span, msg!("type-too-large"))),
            (model, Some(_)) => assumed = model.types,
        }
    }
}

fn pass(file: &File, text: &str, mut types: Types) -> Checked<(Model, Option<Span>)> {
    let names = Names::declared_in(file, text)?;
    types.letters.clear();
    types.heaps.resize(file.heaps.as_ref().map_or(1, Vec::len), Type::Unknown);
    types.memory.resize(file.memory.len(), Type::Unknown);
    if types.parameters.is_empty() {
        types.parameters = starts::first_types_of_parameters(file, &names, text);
    }
    let owned = |span: &Span| span.text(text).to_owned();
    let model = Model {
        title: file.title.clone(),
        players: file.players.clone(),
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
        endless_winner: file.endless_winner,
        bans: file.bans,
        questions: Vec::new(),
        types,
        judge: Judge { count: file.tests.clone(), ..Judge::default() },
    };
    let mut checker = Checker {
        text,
        model,
        names,
        definitions: vec![None; file.lets.len()],
        lets: &file.lets,
        instances: HashMap::new(),
        set_values: HashMap::new(),
        slot_types: HashMap::new(),
        stale_at: None,
        scope: Scope::Let,
        first_local: 0,
        locals: Vec::new(),
        readable: Parameters::MAX,
        read: 0,
        changed: (Expr { kind: ExprKind::Heap, span: Span::default() }, Type::Number),
        chosen: 0,
        allows_fractions: false,
        depth: 0,
        deepest: 0,
        node_count: 0,
    };
    checker.lets()?;
    let lines = checker.start_lines(file)?;
    checker.readable = lines.iter().fold(Parameters::MAX, |shared, line| shared & line);
    checker.play(file)?;
    checker.questions(file, &lines)?;
    checker.model.judge.output = checker.output(file)?;
    Ok((checker.model, checker.stale_at))
}

impl<'a> Checker<'a> {
    fn quote(&self, span: Span) -> String {
        span.excerpt(self.text)
    }

    fn play(&mut self, file: &File) -> Checked<()> {
        self.scope = Scope::FirstMemory;
        for (index, (name, value)) in file.memory.iter().enumerate() {
            let (first_value, of) = self.value(value)?;
            self.model.types.memory[index] = self.joined_type(&self.model.types.memory[index], &of, value.span)?;
            self.model.memory.push(MemoryVariable { name: name.text(self.text).to_owned(), first_value });
        }
        if let Some((set, condition)) = &file.numbers {
            if !self.model.types.heaps.contains(&Type::Number) {
                return Err(Problem::at(set.span, msg!("numbers-without-numbers")));
            }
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
    fn declare_locals(&mut self, names: &[Span], types: &[Type]) -> Checked<Vec<Slot>> {
        let first = self.model.slot_names.len();
        for (&span, of) in names.iter().zip(types) {
            let name = span.text(self.text);
            if name != "_" && self.locals[self.first_local..].iter().any(|(local, _)| *local == name) {
                return Err(names::defined_twice(span, self.text));
            }
            if self.locals.len() == MAX_PARAMETERS {
                return Err(Problem::at(span, msg!("too-many-variables", limit = MAX_PARAMETERS)));
            }
            self.slot_types.extend((*of != Type::Number).then(|| (self.model.slot_names.len(), of.clone())));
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
            Scope::Input => msg!("field-not-yet", name = name),
            Scope::HowMany => msg!("how-many-is-constant"),
            _ => msg!("parameter-not-everywhere", name = name),
        };
        Err(Problem::at(span, message))
    }
}
