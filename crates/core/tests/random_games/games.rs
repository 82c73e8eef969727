//! Whole random games, as text and for the reference.

use std::rc::Rc;

use fastrand::Rng;

use crate::moves::{HEAP_NAMES, Setting};
use crate::reference::{Game, Once, Position, Rule, Verdict};

pub const PLAYERS: [&str; 2] = ["Petya", "Vanya"];

pub struct Sample {
    pub lines: Vec<String>,
    pub game: Game,
    /// Each with its value of `S`.
    pub starts: Vec<(i64, Position)>,
}

fn one_in(rng: &mut Rng, count: u8) -> bool {
    rng.u8(..count) == 0
}

impl Sample {
    pub fn random(rng: &mut Rng) -> Self {
        let (heaps, is_simple, direction) = ([1, 1, 1, 2, 2, 3][rng.usize(..6)], one_in(rng, 3), rng.u8(..3));
        let (is_named, no_revisit) = (!is_simple && one_in(rng, 3), direction == 2 && rng.bool() || one_in(rng, 20));
        // Games with prohibitions are the main job, so more of them get room to go round in.
        let no_revisit = no_revisit || direction == 2 && is_simple;
        let may_split = !is_named && !is_simple && direction == 1 && rng.bool();
        let room = match (heaps, no_revisit && direction == 2 || may_split) {
            (1, false) => 40,
            (1, true) => 11,
            (2, false) => 14,
            (_, false) => 7,
            (_, true) => 3,
        };
        let setting = Setting {
            heaps,
            is_named,
            has_memory: !is_simple && one_in(rng, 4),
            may_split,
            may_grow: direction != 1,
            may_shrink: direction != 0,
            is_simple,
            size: rng.i64(room / 2 + 1..=room),
        };
        let game = Game {
            rules: Vec::new(),
            numbers: Rc::new(|heap| heap >= 0),
            allowed: Vec::new(),
            endings: Vec::new(),
            stuck: Verdict::Opponent,
            no_revisit,
            no_opponents_last: one_in(rng, 10),
            no_own_last: one_in(rng, 10),
        };
        let mut sample = Self { lines: Vec::new(), game, starts: Vec::new() };
        sample.add_moves(setting, rng);
        sample.add_endings(setting, rng);
        sample.add_limits(setting, rng);
        sample.add_starts(setting, rng);
        sample
    }

    fn add_moves(&mut self, setting: Setting, rng: &mut Rng) {
        let is_partisan = one_in(rng, 3);
        for index in 0..rng.usize(1..=3) + usize::from(is_partisan) + 2 * usize::from(self.game.no_revisit) {
            let player = (is_partisan && !one_in(rng, 4)).then_some(index % 2);
            let (text, mut tries) = setting.random_move(rng);
            let mut header = player.map_or("moves".to_owned(), |player| format!("moves {}", PLAYERS[player]));
            if !setting.is_simple && one_in(rng, 8) {
                let ((condition, holds), unconditional) = (setting.condition(rng), tries.clone());
                header += &format!(" if not ({condition})");
                tries = Rc::new(move |at| if holds(at) { Vec::new() } else { unconditional(at) });
            }
            let (suffix, once) = match rng.u8(..if text == "pass" { 3 } else { 24 }) {
                0 => (" once", Some(Once::InAGame)),
                1 => (" once each", Some(Once::Each)),
                _ => ("", None),
            };
            self.lines.push(format!("{header}: {text}{suffix}"));
            self.game.rules.push(Rule { player, once, tries });
        }
    }

    fn add_endings(&mut self, setting: Setting, rng: &mut Rng) {
        let has_goal = if setting.may_shrink { one_in(rng, 3) } else { !one_in(rng, 4) };
        let upwards = setting.may_grow && (!setting.may_shrink || rng.bool());
        let mut conditions = Vec::from_iter(has_goal.then(|| setting.goal(rng, upwards)));
        while one_in(rng, 5) {
            conditions.insert(rng.usize(..=conditions.len()), setting.condition(rng));
        }
        for (text, holds) in conditions {
            let (keyword, verdict) = match rng.u8(..10) {
                0 | 1 => ("lose", Verdict::Opponent),
                2 => ("draw", Verdict::Nobody),
                3 => ("win Petya", Verdict::Player(0)),
                4 => ("win Vanya", Verdict::Player(1)),
                _ => ("win", Verdict::Mover),
            };
            self.lines.push(format!("{keyword}: {text}"));
            self.game.endings.push((holds, verdict));
        }
        if one_in(rng, 4) {
            let (word, verdict) = if one_in(rng, 3) { ("draws", Verdict::Nobody) } else { ("wins", Verdict::Mover) };
            self.lines.push(format!("stuck: {word}"));
            self.game.stuck = verdict;
        }
    }

    fn add_limits(&mut self, setting: Setting, rng: &mut Rng) {
        let (low, high) = (rng.i64(-1..=1), setting.size);
        let needs_bound = setting.may_grow && (setting.may_shrink || self.game.endings.is_empty());
        if needs_bound != one_in(rng, 8) {
            let gap = if one_in(rng, 5) { rng.i64(2..=high.max(2)) } else { i64::MAX };
            let condition = if gap == i64::MAX { String::new() } else { format!(" if heap != {gap}") };
            self.lines.push(format!("numbers: {low}..{high}{condition}"));
            self.game.numbers = Rc::new(move |heap| (low..=high).contains(&heap) && heap != gap);
        } else if one_in(rng, 10) {
            self.lines.push("numbers: ..".to_owned());
            self.game.numbers = Rc::new(|_| true);
        }
        if one_in(rng, 8) {
            let (text, holds) = setting.condition(rng);
            self.lines.push(format!("allowed: not ({text})"));
            self.game.allowed.push(Rc::new(move |at| !holds(at)));
        }
        let Game { no_revisit, no_opponents_last, no_own_last, .. } = self.game;
        let bans =
            [(no_revisit, "revisit"), (no_opponents_last, "opponent's last move"), (no_own_last, "own last move")];
        self.lines.extend(bans.iter().filter(|(is_set, _)| *is_set).map(|(_, ban)| format!("forbid: {ban}")));
    }

    fn add_starts(&mut self, setting: Setting, rng: &mut Rng) {
        let values: Vec<i64> = (0..=setting.size).filter(|&value| (self.game.numbers)(value)).collect();
        let fixed: Vec<i64> = (1..setting.heaps).map(|_| values[rng.usize(..values.len())]).collect();
        let (first, last) = (values[0], values[values.len() - 1]);
        let (set, values) = match rng.u8(..4) {
            0 => (format!("{{{last}}}"), vec![last]),
            _ if values.len() as i64 == last - first + 1 => (format!("{first}..{last}"), values),
            _ => (format!("{values:?}").replace('[', "{").replace(']', "}"), values),
        };
        let heaps: String = fixed.iter().map(|heap| format!("{heap}, ")).collect();
        self.lines.push(format!("start: {heaps}S for S in {set}"));
        let varies = setting.has_memory && one_in(rng, 3);
        if setting.has_memory {
            self.lines.push(format!("memory: m = {}", if varies { "S % 2" } else { "0" }));
        }
        if setting.is_named {
            self.lines.push(format!("heaps: {}", HEAP_NAMES[..setting.heaps].join(", ")));
        }
        let position = |s: i64| Position { heaps: [&fixed[..], &[s]].concat(), memory: if varies { s % 2 } else { 0 } };
        self.starts = values.into_iter().map(|s| (s, position(s))).collect();
    }
}
