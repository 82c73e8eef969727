//! What a formula speaks of: one game, and the shape of its positions.

use crate::error::{Error, Halt, Problem};
use crate::lang::Rules;
use crate::lang::compiled::CompiledRules;
use crate::lang::eval::Compiler;
use crate::lang::eval::reads::Parts;
use crate::lang::expr::{Expr, ExprKind, Slot};
use crate::lang::starts::Starts;
use crate::lang::types::Type;
use crate::limits::Budget;
use crate::msg;
use crate::solve::methods::automata::Theorem;

/// With more unnamed heaps than this, a rule is sought for any number of them.
const MOST_FIXED_HEAPS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Heaps(usize),
    /// Any number of unnamed heaps.
    AnyHeaps,
    /// One heap that is a list of numbers.
    List,
}

impl Shape {
    /// Turns a position's numbers, without its memory, into its heaps.
    pub(super) fn pack(self, game: &CompiledRules, numbers: &mut Vec<i128>) {
        if self == Self::List {
            let members: Vec<i64> = numbers.drain(..).map(|number| number as i64).collect();
            numbers.push(game.compiler.store().sequence_cell(&members).into());
        }
    }
}

/// Which positions of a game with memory a rule covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those with any values of the memory.
    Positions,
    /// Those whose memory has its first values. The rule then reads only the heaps.
    Starts,
}

pub(super) struct Question {
    pub game: CompiledRules,
    pub shape: Shape,
    /// For each heap, the `for` variable of `start` that it always equals.
    parameters: Vec<Option<Slot>>,
}

impl Question {
    pub fn new(rules: &Rules, budget: &Budget) -> Result<Self, Halt> {
        let (compiler, model) = (Compiler::new(rules, budget), rules.model());
        let mut values = vec![0; model.parameter_count];
        if let Some(&slot) = compiler.parameters(&Parts::of_play(model)).first() {
            let starts = Starts::of_rules(&compiler)?;
            if starts.games().len() != 1 {
                let name = &model.slot_names[slot];
                return Err(Problem::new(msg!("formula-many-games", name = name))
                    .help(msg!("formula-many-games-help", name = name))
                    .into());
            }
            values = starts.get(0).parameters;
        }
        let game = compiler.game(&values)?;
        let is_list =
            model.types.heaps == [Type::list(Type::Number)] && model.types.memory.iter().all(|of| *of == Type::Number);
        let game = game.compiled().filter(|_| (is_list || rules.has_integer_positions()) && !model.has_scores());
        let game = game.ok_or_else(|| Problem::new(msg!("formula-needs-numbers")))?.clone();
        let count = model.starts.first().map_or(1, |line| line.heaps.len());
        let is_fixed = model
            .starts
            .iter()
            .all(|line| line.heaps.len() == count && line.heaps.iter().all(|heap| heap.loops.is_empty()));
        let shape = match model.heap_names.len() {
            _ if is_list => Shape::List,
            0 if is_fixed && count <= MOST_FIXED_HEAPS => Shape::Heaps(count),
            0 => Shape::AnyHeaps,
            named => Shape::Heaps(named),
        };
        let parameter = |place: usize| {
            let slots = model.starts.iter().map(|line| match line.heaps.get(place)?.value.kind {
                ExprKind::Var(slot) if is_fixed => Some(slot),
                _ => None,
            });
            slots.reduce(|first, other| first.filter(|_| first == other)).flatten()
        };
        let mut parameters: Vec<_> = (0..count).map(parameter).collect();
        for place in (0..count).rev() {
            parameters[place] = parameters[place].filter(|slot| !parameters[..place].contains(&Some(*slot)));
        }
        Ok(Self { game, shape, parameters })
    }

    /// The question about one part of a sum.
    pub fn of_one_heap(part: &CompiledRules) -> Self {
        Self { game: part.clone(), shape: Shape::Heaps(1), parameters: Vec::new() }
    }

    /// Whether the theorem is about just this question's positions. One about a part of a sum knows of no ending.
    pub fn is_settled_by(&self, theorem: &Theorem) -> bool {
        self.shape == Shape::Heaps(theorem.game.heap_count)
            && theorem.game.game.endings.len() == self.game.endings.len()
    }

    /// The name of each heap, where a condition can name them all.
    pub fn heap_names(&self) -> Option<Vec<String>> {
        let model = self.game.model();
        match self.shape {
            Shape::Heaps(count) if model.heap_names.len() == count => Some(model.heap_names.clone()),
            Shape::Heaps(1) => Some(vec!["heap".to_owned()]),
            Shape::Heaps(_) => self.parameters.iter().map(|slot| Some(model.slot_names[(*slot)?].clone())).collect(),
            Shape::AnyHeaps | Shape::List => None,
        }
    }

    pub fn memory_names(&self, scope: Scope) -> Vec<String> {
        self.game
            .model()
            .memory
            .iter()
            .filter(|_| scope == Scope::Positions)
            .map(|variable| variable.name.clone())
            .collect()
    }

    /// Reads a condition on the position. The game that comes with it is this one, with the condition's variables too.
    pub fn parse(&self, text: &str) -> Result<Condition, Error> {
        let (rules, mut expr) = self.game.rules().with_condition(text)?;
        let (compiler, mut unseen) = (Compiler::new(&rules, self.game.budget()), vec![&mut expr]);
        while let Some(part) = unseen.pop() {
            if let ExprKind::Var(slot) = part.kind
                && let Some(place) = self.parameters.iter().position(|&parameter| parameter == Some(slot))
            {
                part.kind = ExprKind::NamedHeap(place);
            }
            unseen.extend(part.children_mut());
        }
        let fixed = compiler.parameters(&Parts::of_play(rules.model()));
        if let Some(&slot) = compiler.parameters(&Parts::of_expr(&expr)).iter().find(|slot| !fixed.contains(slot)) {
            return Err(rules
                .error(Problem::at(expr.span, msg!("claim-reads-parameter", name = &rules.model().slot_names[slot]))));
        }
        let game = CompiledRules::new(&compiler, &self.game.parameters).map_err(|halt| halt.into_error(&rules))?;
        Ok(Condition { game, expr, shape: self.shape })
    }
}

pub(super) struct Condition {
    pub game: CompiledRules,
    pub expr: Expr,
    shape: Shape,
}

impl Condition {
    /// Tests it at a position's heaps and, where the scope has it, memory.
    pub fn evaluator(&self, scope: Scope) -> impl FnMut(&mut dyn Iterator<Item = i128>) -> Result<bool, Error> {
        let (code, mut frame) = (self.game.compiler.compile(&self.expr), self.game.frame());
        let memory_count = if scope == Scope::Positions { self.game.model().memory.len() } else { 0 };
        move |numbers| {
            frame.heaps.clear();
            frame.heaps.extend(numbers);
            frame.memory = frame.heaps.split_off(frame.heaps.len() - memory_count);
            self.shape.pack(&self.game, &mut frame.heaps);
            frame.tick();
            Ok(code.value(&mut frame).map_err(|fault| Halt::from(fault).into_error(self.game.rules()))? != 0)
        }
    }

    pub fn holds_at(&self, numbers: &[i128], scope: Scope) -> Result<bool, Error> {
        self.evaluator(scope)(&mut numbers.iter().copied())
    }
}
