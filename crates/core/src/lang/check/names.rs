//! What a name means where it stands.

use hashbrown::HashMap;

use super::{Checked, Checker, MAX_PARAMETERS};
use crate::error::{Problem, Span};
use crate::lang::expr::Slot;
use crate::lang::model::Target;
use crate::lang::syntax::File;
use crate::lang::words::{self, COLLECTION_FUNCTIONS, CollectionFunction, PREDEFINED, Predefined};
use crate::msg;

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Let,
    Input,
    Start,
    FirstMemory,
    NumbersSet,
    NumbersCondition,
    /// Moves, `allowed` and endings. `touched` is the heap that a move acts on, if there is just one.
    Play {
        touched: Option<Target>,
    },
    Question,
    /// The K of `min K of`.
    HowMany,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Local(Slot),
    Parameter(Slot),
    Let(usize),
    Heap(usize),
    Memory(usize),
    Predefined(Predefined),
    CollectionFunction(CollectionFunction),
}

/// The names that hold in the whole file.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub parameters: Vec<&'a str>,
    /// `let`s, heaps and memory.
    declared: HashMap<&'a str, Meaning>,
    by_folded: HashMap<String, Vec<&'a str>>,
}

pub(super) fn defined_twice(name: Span, text: &str) -> Problem {
    Problem::at(name, msg!("defined-twice", name = name.excerpt(text)))
}

impl<'a> Names<'a> {
    pub fn declared_in(file: &File, text: &'a str) -> Checked<Self> {
        let mut names = Self::default();
        let lets = file.lets.iter().enumerate().map(|(index, each)| (each.name, Meaning::Let(index)));
        let heaps = file.heaps.iter().flatten().enumerate().map(|(index, name)| (*name, Meaning::Heap(index)));
        let memory = file.memory.iter().enumerate().map(|(index, each)| (each.0, Meaning::Memory(index)));
        for (span, meaning) in lets.chain(heaps).chain(memory) {
            if names.declared.insert(span.text(text), meaning).is_some() {
                return Err(defined_twice(span, text));
            }
            names.index(span.text(text));
        }
        let loops = file.starts.iter().flat_map(|start| &start.clauses.loops);
        let fields = file.input.iter().map(|field| &field.name);
        for (index, &span) in fields.chain(loops.flat_map(|each| &each.variables)).enumerate() {
            let name = span.text(text);
            match names.declared.get(name) {
                _ if names.parameters.contains(&name) && index < file.input.len() => {
                    return Err(defined_twice(span, text));
                }
                _ if names.parameters.contains(&name) => continue,
                Some(Meaning::Let(_)) => return Err(defined_twice(span, text)),
                Some(_) => {}
                None => names.index(name),
            }
            if names.parameters.len() == MAX_PARAMETERS {
                return Err(Problem::at(span, msg!("too-many-variables", limit = MAX_PARAMETERS)));
            }
            names.parameters.push(name);
        }
        Ok(names)
    }

    fn index(&mut self, name: &'a str) {
        self.by_folded.entry(words::folded(name).collect()).or_default().push(name);
    }

    pub fn parameter(&self, name: &str) -> Option<Slot> {
        self.parameters.iter().position(|parameter| *parameter == name)
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains_key(name) || self.parameters.contains(&name)
    }

    pub fn is_position(&self, name: &str) -> bool {
        matches!(self.declared.get(name), Some(Meaning::Heap(_) | Meaning::Memory(_)))
    }
}

impl Checker<'_> {
    /// The user's own name, a built-in one, or else the one name that differs only in case or look-alike letters.
    #[inline(never)]
    pub(super) fn meaning(&self, span: Span) -> Checked<Meaning> {
        let typed = span.text(self.text);
        if let Some(meaning) = self.users_meaning(typed) {
            return Ok(meaning);
        }
        let predefined = words::find(typed, &PREDEFINED).map(Meaning::Predefined);
        let is_score = matches!(predefined, Some(Meaning::Predefined(Predefined::Score)));
        // Rules without scores may have a `Score` of their own, and write it `score`.
        if let Some(meaning) =
            predefined.filter(|_| !is_score && words::spellings(&PREDEFINED).any(|word| word == typed))
        {
            return Ok(meaning);
        }
        let globals = self.names.by_folded.get(&words::folded(typed).collect::<String>());
        let locals = self.locals.iter().map(|(name, _)| name).filter(|name| words::alike(name, typed));
        let mut similar = locals.chain(globals.into_iter().flatten());
        let Some(first) = similar.next() else { return predefined.ok_or_else(|| self.unknown_name(span)) };
        if let Some(second) = similar.find(|name| *name != first) {
            return Err(Problem::at(span, msg!("ambiguous-name", name = typed, first = *first, second = *second)));
        }
        self.users_meaning(first).ok_or_else(|| self.unknown_name(span))
    }

    /// The same before `(`, where a name that is no function does not hide one.
    pub(super) fn called_meaning(&self, span: Span, is_function: impl Fn(usize) -> bool) -> Checked<Meaning> {
        let typed = span.text(self.text);
        let function = words::find(typed, &COLLECTION_FUNCTIONS).map(Meaning::CollectionFunction);
        if let Some(function) =
            function.filter(|_| !self.names.by_folded.contains_key(&words::folded(typed).collect::<String>()))
        {
            return Ok(function);
        }
        match self.meaning(span)? {
            Meaning::Let(index) if is_function(index) => Ok(Meaning::Let(index)),
            meaning => {
                Ok(function.or_else(|| words::find(typed, &PREDEFINED).map(Meaning::Predefined)).unwrap_or(meaning))
            }
        }
    }

    fn users_meaning(&self, name: &str) -> Option<Meaning> {
        if let Some((_, slot)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Some(Meaning::Local(*slot));
        }
        let declared = self.names.declared.get(name).copied();
        let parameter = self.names.parameter(name).map(Meaning::Parameter);
        match (self.scope, declared) {
            (Scope::Input | Scope::Start | Scope::Question, _) | (Scope::FirstMemory, Some(Meaning::Memory(_))) => {
                parameter.or(declared)
            }
            _ => declared.or(parameter),
        }
    }

    #[cold]
    fn unknown_name(&self, span: Span) -> Problem {
        const MOST_COMPARED: usize = 10_000;
        let name = self.quote(span);
        let locals = self.locals.iter().map(|(name, _)| *name);
        let globals = self.names.parameters.iter().chain(self.names.declared.keys()).copied().take(MOST_COMPARED);
        let predefined =
            words::spellings(&PREDEFINED).chain(words::spellings(&COLLECTION_FUNCTIONS)).map(|word| -> &str { word });
        let help = match (words::nearest(&name, locals.chain(globals).chain(predefined)), self.scope) {
            _ if words::spells(&name, words::SUM) => msg!("did-you-mean", word = words::TOTAL),
            _ if words::find(&name, &COLLECTION_FUNCTIONS).is_some() && self.scope != Scope::Start => {
                msg!("needs-arguments", name = &name)
            }
            _ if name == "range" => msg!("set-help"),
            (Some((word, true)), _) if name.chars().count() > 2 => msg!("did-you-mean", word = word),
            (_, Scope::Start | Scope::Question) => msg!("unknown-parameter-help", name = &name),
            _ => msg!("unknown-name-help", name = &name),
        };
        Problem::at(span, msg!("unknown-name", name = name)).help(help)
    }
}
