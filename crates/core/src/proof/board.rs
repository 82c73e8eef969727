//! Strategies under `forbid: revisit`: pairings, and a graph of positions whose leaves are pairings.
//!
//! "He" is the player whose goal is being proved. Each line is checked as it is read, and rests on earlier ones only.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::forest::Forest;
use super::map::{Map, Place, Turn};
use super::notation::Notation;
use super::words::Words;
use super::{Certificate, Checked, Goal, require};
use crate::game::{DynGame, Outcome, Side, State};
use crate::lang::starts::GameStarts;
use crate::limits::Reservation;
use crate::message::Message;
use crate::msg;

const BYTES_PER_NODE: usize = 96;

/// What is proved about a place, for one goal.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// For each player to move: the goal is reached if nothing else on the level has been used.
    fresh: [bool; 2],
    /// On his own turn he reaches it whatever has been used.
    escapes: bool,
}

/// Some places of one level: the unused ones.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Free {
    first: Place,
    bits: Vec<bool>,
}

impl Free {
    fn has(&self, place: Place) -> bool {
        self.bits.get(place.wrapping_sub(self.first)) == Some(&true)
    }

    fn without(&self, place: Place) -> Self {
        let mut rest = self.clone();
        rest.bits[place - self.first] = false;
        rest
    }

    fn packed(&self) -> Box<[u8]> {
        self.bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect()
    }
}

pub(super) struct Board {
    game: DynGame,
    pub map: Map,
    pub goal: Goal,
    facts: Vec<[Facts; 4]>,
    /// The positions from which a goal is reached with his opponent to move: the goal, the place and the unused ones.
    nodes: HashSet<(usize, Place, Box<[u8]>)>,
    forest: Forest,
    memory: Reservation,
}

impl Board {
    pub fn new(starts: &GameStarts<DynGame>, notation: &Notation) -> Checked<Self> {
        let (game, map, goal) = (starts.game.clone(), Map::new(starts, notation)?, Goal::ALL[0]);
        let memory = game.budget().empty_reservation();
        Ok(Self { game, map, goal, facts: Vec::new(), nodes: HashSet::new(), forest: Forest::default(), memory })
    }

    fn facts(&mut self, place: Place) -> &mut Facts {
        &mut self.facts[place][self.goal.index()]
    }

    pub fn escapes(&mut self, place: Place) -> bool {
        self.facts(place).escapes
    }

    pub fn note_fresh(&mut self, place: Place, mover: Side) {
        self.facts(place).fresh[mover as usize] = true;
    }

    pub fn no_reply(&self, at: Place, to: Place) -> Message {
        msg!("proof-no-reply", at = self.map.name(at), to = self.map.name(to))
    }

    /// His opponent's turn, of which all but the moves within the level is checked. `may_be_stuck` says whether none
    /// of those might be legal.
    pub fn opponents_turn(&mut self, at: Place, may_be_stuck: impl FnOnce(&Turn) -> bool) -> Checked<Arc<Turn>> {
        let (goal, opponent) = (self.goal, self.goal.player.opponent());
        let turn = self.map.turn(at, opponent)?;
        if let Some(&to) = turn.down.iter().find(|&&to| !self.facts(to).fresh[goal.player as usize]) {
            return Err(self.no_reply(at, to).into());
        }
        let at = || self.map.name(at);
        if let Some(to) = &turn.astray {
            return Err(msg!("proof-no-reply", at = at(), to = self.map.notation.heaps(to)).into());
        }
        require(turn.ending.is_none_or(|best| goal.is_met(best, opponent)), || msg!("proof-bad-ending", at = at()))?;
        let is_safe = turn.can_leave() || goal.is_met(self.game.stuck(opponent), opponent) || !may_be_stuck(&turn);
        require(is_safe, || msg!("proof-stuck", at = at()))?;
        Ok(turn)
    }

    /// That he can move from `at` to `to`, as far as history is left aside.
    pub fn require_move(&mut self, at: Place, to: Place) -> Checked {
        let is_legal = self.map.turn(at, self.goal.player)?.leads_to(to);
        require(is_legal, || msg!("proof-illegal-move", at = self.map.name(at), to = self.map.name(to)))
    }

    /// Whether he has no move, and that suits him.
    fn is_happily_stuck(&mut self, at: Place, is_free: impl Fn(Place) -> bool) -> Checked<bool> {
        let turn = self.map.turn(at, self.goal.player)?;
        let is_stuck = !turn.can_leave() && !turn.within_level.iter().any(|&to| is_free(to));
        Ok(is_stuck && self.goal.is_met(self.game.stuck(self.goal.player), self.goal.player))
    }

    /// He ends the game, or moves down to a proved position, or has no move at all.
    fn add_escape(&mut self, at: Place) -> Checked {
        let (goal, turn) = (self.goal, self.map.turn(at, self.goal.player)?);
        let escapes = turn.ending.is_some_and(|best| goal.is_met(best, goal.player))
            || turn.down.iter().any(|&to| self.facts(to).fresh[goal.player.opponent() as usize])
            || self.is_happily_stuck(at, |_| true)?;
        require(escapes, || msg!("proof-no-good-move", at = self.map.name(at)))?;
        self.facts(at).escapes = true;
        self.note_fresh(at, goal.player);
        Ok(())
    }

    /// He always answers a landing with its reply. That is unused, because the two are used up together.
    /// His opponent is to move at `origin`, if there is one, and else he himself at any landing.
    fn check_pairs(&mut self, origin: Option<Place>, is_free: impl Fn(Place) -> bool, pairs: &[[Place; 2]]) -> Checked {
        let (mut partners, mut landings) = (HashMap::new(), HashSet::new());
        for &[landing, reply] in pairs {
            self.require_move(landing, reply)?;
            for (one, other) in [(landing, reply), (reply, landing)] {
                let is_own = is_free(one) && *partners.entry(one).or_insert(other) == other;
                require(is_own, || msg!("proof-used-twice", at = self.map.name(one)))?;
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
    fn check_replies(&mut self, at: Place, free: &Free, pairs: &[[Place; 2]]) -> Checked {
        let turn = self.opponents_turn(at, |turn| !turn.within_level.iter().any(|&to| free.has(to)))?;
        for &to in turn.within_level.iter().filter(|&&to| free.has(to)) {
            let is_answered = match pairs.iter().find(|pair| pair[0] == to) {
                Some(&[_, reply]) => self.is_good_move(to, reply, &free.without(to))?,
                None => self.escapes(to) || self.is_happily_stuck(to, |place| free.has(place))?,
            };
            require(is_answered, || self.no_reply(at, to))?;
        }
        Ok(())
    }

    fn is_good_move(&mut self, at: Place, to: Place, free: &Free) -> Checked<bool> {
        self.require_move(at, to)?;
        require(free.has(to), || msg!("proof-used-twice", at = self.map.name(to)))?;
        let key = self.reachable(to, &free.without(to))?.packed();
        Ok(self.nodes.contains(&(self.goal.index(), to, key)))
    }

    /// The unused places that play can come to, his opponent moving first. The others make no difference.
    fn reachable(&mut self, at: Place, free: &Free) -> Checked<Free> {
        let mut is_met = vec![[false; 2]; free.bits.len()];
        let mut pending = vec![(at, self.goal.player.opponent())];
        while let Some((from, side)) = pending.pop() {
            for &to in &self.map.turn(from, side)?.within_level {
                if free.has(to) && !std::mem::replace(&mut is_met[to - free.first][side as usize], true) {
                    pending.push((to, side.opponent()));
                }
            }
        }
        Ok(Free { first: free.first, bits: is_met.iter().map(|sides| sides.contains(&true)).collect() })
    }

    /// `all` but `at`, or a bit for each place of its level, four to a hexadecimal digit and the first highest.
    fn free(&self, at: Place, word: &str) -> Checked<Free> {
        let level = self.map.level(at);
        let bit = |index: usize| match word {
            "all" => Some(true),
            _ => Some(char::from(*word.as_bytes().get(index / 4)?).to_digit(16)? & 8 >> (index % 4) != 0),
        };
        let bits = (0..level.len()).map(bit).collect::<Option<_>>().ok_or_else(|| msg!("proof-bad-line"))?;
        Ok(Free { first: level.start, bits }.without(at))
    }

    fn add_position(&mut self, is_leaf: bool, words: &mut Words) -> Checked {
        let (at, word) = (self.map.place(words.word()?)?, words.word()?);
        let (free, pairs) = (self.free(at, word)?, self.map.groups(words)?);
        match is_leaf {
            true => self.check_pairs(Some(at), |place| free.has(place), &pairs)?,
            false => self.check_replies(at, &free, &pairs)?,
        }
        if word == "all" {
            self.note_fresh(at, self.goal.player.opponent());
        } else {
            self.memory.grow((BYTES_PER_NODE + free.bits.len() / 8) as u64)?;
            self.nodes.insert((self.goal.index(), at, free.packed()));
        }
        Ok(())
    }
}

impl Certificate for Board {
    fn read(&mut self, keyword: &str, words: &mut Words) -> Checked {
        match keyword {
            "level" => {
                self.map.add_level(words)?;
                self.facts.resize(self.map.len(), Default::default());
            }
            "goal" => {
                let player = words.choice(&[("1", Side::First), ("2", Side::Second)])?;
                self.goal = Goal { player, least: words.choice(&[("win", Outcome::Win), ("draw", Outcome::Draw)])? };
            }
            "escape" => self.map.groups(words)?.into_iter().try_for_each(|[at]| self.add_escape(at))?,
            "pairing" => {
                let pairs = self.map.groups(words)?;
                self.check_pairs(None, |_| true, &pairs)?;
                pairs.iter().for_each(|pair| self.note_fresh(pair[0], self.goal.player));
            }
            "leaf" | "node" => self.add_position(keyword == "leaf", words)?,
            "open" => {
                for [at, to] in self.map.groups(words)? {
                    let is_good = self.is_good_move(at, to, &self.free(at, "all")?)?;
                    require(is_good, || msg!("proof-no-good-move", at = self.map.name(at)))?;
                    self.note_fresh(at, self.goal.player);
                }
            }
            "spare" | "sealed" => {
                let starts = self.map.groups::<1>(words)?;
                std::mem::take(&mut self.forest).prove(starts.as_flattened(), keyword == "sealed", self)?;
            }
            _ => self.forest.read(keyword, words, &self.map)?,
        }
        Ok(())
    }

    fn shows(&mut self, start: State, goal: Goal) -> Checked<bool> {
        Ok(self.map.find(start.heaps()).is_some_and(|at| self.facts[at][goal.index()].fresh[start.mover() as usize]))
    }
}
