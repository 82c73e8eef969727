//! Strategies under `forbid: revisit`: pairings, relevance zones, and a graph of positions that ends in those.
//!
//! "He" is the player whose goal is being proved. Each line is checked as it is read, and rests on earlier ones only.

mod forest;
mod levels;
mod zones;

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::starts::GameStarts;
use crate::limits::Reservation;
use crate::message::Message;
use crate::msg;
use crate::proof::notation::Notation;
use crate::proof::words::Words;
use crate::proof::{Certificate, Checked, Goal, require};
use forest::Forest;
use levels::{Levels, Vertex, VertexMoves};
use zones::Zone;

const BYTES_PER_NODE: usize = 96;

/// What is proved about a vertex, for one goal.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// For each player to move: the goal is reached if nothing else on the level has been used.
    fresh: [bool; 2],
    /// On his own turn he reaches it whatever has been used.
    escapes: bool,
}

/// Some vertices of one level: the unused ones.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Free {
    first: Vertex,
    bits: Vec<bool>,
}

impl Free {
    fn has(&self, vertex: Vertex) -> bool {
        self.bits.get(vertex.wrapping_sub(self.first)) == Some(&true)
    }

    fn without(&self, vertex: Vertex) -> Self {
        let mut rest = self.clone();
        rest.bits[vertex - self.first] = false;
        rest
    }

    fn packed(&self) -> Box<[u8]> {
        self.bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect()
    }
}

pub(super) struct GeographyProof {
    game: DynGame,
    levels: Levels,
    goal: Goal,
    facts: Vec<[Facts; 4]>,
    /// The positions from which a goal is reached with his opponent to move: the goal, the vertex and the unused ones.
    nodes: HashSet<(usize, Vertex, Box<[u8]>)>,
    /// By goal and label.
    zones: HashMap<(usize, u32), Zone>,
    forest: Forest,
    memory: Reservation,
}

impl GeographyProof {
    pub fn new(starts: &GameStarts<DynGame>, notation: &Notation) -> Checked<Self> {
        let (game, levels, goal) = (starts.game.clone(), Levels::new(starts, notation)?, Goal::ALL[0]);
        let memory = game.budget().empty_reservation();
        Ok(Self {
            game,
            levels,
            goal,
            facts: Vec::new(),
            nodes: HashSet::new(),
            zones: HashMap::new(),
            forest: Forest::default(),
            memory,
        })
    }

    fn facts(&mut self, vertex: Vertex) -> &mut Facts {
        &mut self.facts[vertex][self.goal.index()]
    }

    fn escapes(&mut self, vertex: Vertex) -> bool {
        self.facts(vertex).escapes
    }

    fn note_fresh(&mut self, vertex: Vertex, mover: Side) {
        self.facts(vertex).fresh[mover as usize] = true;
    }

    fn no_reply(&self, at: Vertex, to: Vertex) -> Message {
        msg!("proof-no-reply", at = self.levels.name(at), to = self.levels.name(to))
    }

    /// His opponent's turn, of which all but the moves within the level is checked. `may_be_stuck` says whether none
    /// of those might be legal.
    fn opponents_turn(
        &mut self,
        at: Vertex,
        may_be_stuck: impl FnOnce(&VertexMoves) -> bool,
    ) -> Checked<Arc<VertexMoves>> {
        let (goal, opponent) = (self.goal, self.goal.player.opponent());
        let turn = self.levels.turn(at, opponent)?;
        if let Some(&to) = turn.down.iter().find(|&&to| !self.facts(to).fresh[goal.player as usize]) {
            return Err(self.no_reply(at, to).into());
        }
        let at = || self.levels.name(at);
        if let Some(to) = &turn.unlisted {
            return Err(msg!("proof-no-reply", at = at(), to = self.levels.notation.heaps(to)).into());
        }
        require(turn.ending.is_none_or(|best| goal.is_met(best, opponent)), || msg!("proof-bad-ending", at = at()))?;
        let is_safe = turn.can_leave() || goal.is_met(self.game.stuck(opponent), opponent) || !may_be_stuck(&turn);
        require(is_safe, || msg!("proof-stuck", at = at()))?;
        Ok(turn)
    }

    /// That he can move from `at` to `to`, as far as history is left aside.
    fn require_move(&mut self, at: Vertex, to: Vertex) -> Checked {
        let is_legal = self.levels.turn(at, self.goal.player)?.leads_to(to);
        require(is_legal, || msg!("proof-illegal-move", at = self.levels.name(at), to = self.levels.name(to)))
    }

    /// Whether he has no move, and that suits him.
    fn wins_by_being_stuck(&mut self, at: Vertex, is_free: impl Fn(Vertex) -> bool) -> Checked<bool> {
        let turn = self.levels.turn(at, self.goal.player)?;
        let is_stuck = !turn.can_leave() && !turn.within_level.iter().any(|&to| is_free(to));
        Ok(is_stuck && self.goal.is_met(self.game.stuck(self.goal.player), self.goal.player))
    }

    /// He ends the game, or moves down to a proved position, or has no move at all.
    fn add_escape(&mut self, at: Vertex) -> Checked {
        let (goal, turn) = (self.goal, self.levels.turn(at, self.goal.player)?);
        let escapes = turn.ending.is_some_and(|best| goal.is_met(best, goal.player))
            || turn.down.iter().any(|&to| self.facts(to).fresh[goal.player.opponent() as usize])
            || self.wins_by_being_stuck(at, |_| true)?;
        require(escapes, || msg!("proof-no-good-move", at = self.levels.name(at)))?;
        self.facts(at).escapes = true;
        self.note_fresh(at, goal.player);
        Ok(())
    }

    /// He always answers a landing with its reply. That is unused, because the two are used up together.
    /// His opponent is to move at `origin`, if there is one, and else he himself at any landing.
    fn check_pairs(
        &mut self,
        origin: Option<Vertex>,
        is_free: impl Fn(Vertex) -> bool,
        pairs: &[[Vertex; 2]],
    ) -> Checked {
        let (mut partners, mut landings) = (HashMap::new(), HashSet::new());
        for &[landing, reply] in pairs {
            self.require_move(landing, reply)?;
            for (one, other) in [(landing, reply), (reply, landing)] {
                let is_own = is_free(one) && *partners.entry(one).or_insert(other) == other;
                require(is_own, || msg!("proof-used-twice", at = self.levels.name(one)))?;
            }
            landings.insert(landing);
        }
        for stand in pairs.iter().map(|pair| pair[1]).chain(origin) {
            for &to in &self.opponents_turn(stand, |_| true)?.within_level {
                require(!is_free(to) || landings.contains(&to) || self.escapes(to), || self.no_reply(stand, to))?;
            }
        }
        Ok(())
    }

    /// Each move of his opponent has a reply that leads to a position proved before.
    fn check_replies(&mut self, at: Vertex, free: &Free, pairs: &[[Vertex; 2]]) -> Checked {
        let turn = self.opponents_turn(at, |turn| !turn.within_level.iter().any(|&to| free.has(to)))?;
        for &to in turn.within_level.iter().filter(|&&to| free.has(to)) {
            let is_answered = match pairs.iter().find(|pair| pair[0] == to) {
                Some(&[_, reply]) => self.is_good_move(to, reply, &free.without(to))?,
                None => self.escapes(to) || self.wins_by_being_stuck(to, |vertex| free.has(vertex))?,
            };
            require(is_answered, || self.no_reply(at, to))?;
        }
        Ok(())
    }

    fn is_good_move(&mut self, at: Vertex, to: Vertex, free: &Free) -> Checked<bool> {
        self.require_move(at, to)?;
        require(free.has(to), || msg!("proof-used-twice", at = self.levels.name(to)))?;
        let key = self.reachable(to, &free.without(to))?.packed();
        Ok(self.nodes.contains(&(self.goal.index(), to, key)))
    }

    /// The unused vertices that play can come to, his opponent moving first. The others make no difference.
    fn reachable(&mut self, at: Vertex, free: &Free) -> Checked<Free> {
        let mut is_met = vec![[false; 2]; free.bits.len()];
        let mut pending = vec![(at, self.goal.player.opponent())];
        while let Some((from, side)) = pending.pop() {
            for &to in &self.levels.turn(from, side)?.within_level {
                if free.has(to) && !std::mem::replace(&mut is_met[to - free.first][side as usize], true) {
                    pending.push((to, side.opponent()));
                }
            }
        }
        Ok(Free { first: free.first, bits: is_met.iter().map(|sides| sides.contains(&true)).collect() })
    }

    /// `all` but `at`, or a bit for each vertex of its level, four to a hexadecimal digit and the first highest.
    fn free(&self, at: Vertex, word: &str) -> Checked<Free> {
        let level = self.levels.level(at);
        let bit = |index: usize| match word {
            "all" => Some(true),
            _ => Some(char::from(*word.as_bytes().get(index / 4)?).to_digit(16)? & 8 >> (index % 4) != 0),
        };
        let bits = (0..level.len()).map(bit).collect::<Option<_>>().ok_or_else(|| msg!("proof-bad-line"))?;
        Ok(Free { first: level.start, bits }.without(at))
    }

    fn add_position(&mut self, is_leaf: bool, words: &mut Words) -> Checked {
        let (at, word) = (self.levels.vertex(words.word()?)?, words.word()?);
        let (free, pairs) = (self.free(at, word)?, self.levels.groups(words)?);
        match is_leaf {
            true => self.check_pairs(Some(at), |vertex| free.has(vertex), &pairs)?,
            false => self.check_replies(at, &free, &pairs)?,
        }
        if word == "all" {
            self.note_fresh(at, self.goal.player.opponent());
            return Ok(());
        }
        self.note_node(at, &free)
    }

    fn note_node(&mut self, at: Vertex, free: &Free) -> Checked {
        self.memory.grow((BYTES_PER_NODE + free.bits.len() / 8) as u64)?;
        self.nodes.insert((self.goal.index(), at, free.packed()));
        Ok(())
    }
}

impl Certificate for GeographyProof {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        match keyword {
            "level" => {
                self.levels.add_level(words)?;
                self.facts.resize(self.levels.len(), Default::default());
            }
            "goal" => {
                let player = words.choice(&[("1", Side::First), ("2", Side::Second)])?;
                self.goal = Goal { player, least: words.choice(&[("win", Outcome::Win), ("draw", Outcome::Draw)])? };
            }
            "escape" => self.levels.groups(words)?.into_iter().try_for_each(|[at]| self.add_escape(at))?,
            "pairing" => {
                let pairs = self.levels.groups(words)?;
                self.check_pairs(None, |_| true, &pairs)?;
                pairs.iter().for_each(|pair| self.note_fresh(pair[0], self.goal.player));
            }
            "leaf" | "node" => self.add_position(keyword == "leaf", words)?,
            "zone" => self.add_zone(words)?,
            "apply" => self.apply_zone(words)?,
            "open" => {
                for [at, to] in self.levels.groups(words)? {
                    let is_good = self.is_good_move(at, to, &self.free(at, "all")?)?;
                    require(is_good, || msg!("proof-no-good-move", at = self.levels.name(at)))?;
                    self.note_fresh(at, self.goal.player);
                }
            }
            "spare" | "sealed" => {
                let starts = self.levels.groups::<1>(words)?;
                std::mem::take(&mut self.forest).prove(starts.as_flattened(), keyword == "sealed", self)?;
            }
            _ => self.forest.read(keyword, words, &self.levels)?,
        }
        Ok(())
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        Ok(self.levels.find(start.heaps()).is_some_and(|at| self.facts[at][goal.index()].fresh[start.mover() as usize]))
    }
}
