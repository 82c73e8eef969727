//! A strategy as examiners want it: one move for the winner, every reply for the loser.

use super::diagram::Diagram;
use super::forms::FormSteps;
use super::moves::{self, MAX_CELLS, Move, Position};
use super::pairing::Pairing;
use super::solved_game::{Ending, Opening, SolvedGame, winner_of};
use super::sum::SumSteps;
use crate::error::{Error, Halt};
use crate::game::Value;
use crate::game::{MoveResult, Outcome, Side, State};
use crate::lang::Rules;
use crate::limits::{Limits, Stop};
use crate::solve::Winner;
use crate::values::verdict::{Query, Score};

/// How many moves a tree may have: where a rule says it all in fewer words, by default, and to a depth that was asked for.
const MOVES_BESIDE_A_RULE: usize = 100;
const MOVES_BY_DEFAULT: usize = 3000;
const MOVES_AT_MOST: usize = 200_000;
/// By default, where each is drawn as a board.
const MOVES_ON_GRIDS: usize = 300;

/// Who wins from one start, and how.
///
/// ```
/// use lastmove_core::{Explanation, ExplanationFormat, Limits, Opening, Rules, Style};
///
/// let rules = Rules::parse("start: 4\nmoves: -1, -2")?;
/// let explanation = Explanation::new(&rules, &Opening::default(), None, &Limits::default())?;
/// assert!(explanation.render(ExplanationFormat::Text, &Style::default()).starts_with("Petya wins from 4 in 2 moves."));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
pub struct Explanation {
    pub(crate) rules: Rules,
    pub(crate) parameters: Vec<(String, Value)>,
    start_count: usize,
    pub(crate) winner: Winner,
    pub(crate) moves_to_win: Option<u32>,
    /// Whose strategy it is: the winner's, or in a draw the first player's.
    pub(crate) strategy_side: Side,
    /// The start first, then by distance from it. Each state is here once.
    pub(crate) nodes: Vec<Node>,
    pub(crate) cut: Option<Cut>,
    /// Instead of best play, the tree has the first moves after which the second player wins within so many.
    pub(crate) slip: Option<u32>,
    pub(crate) sum: Option<SumSteps>,
    pub(crate) forms: Option<FormSteps>,
    pub(crate) pairing: Option<Pairing>,
}

/// A position in a strategy's tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StrategyNode {
    /// Its heaps or cells. [`Rules::show`] gives them as values.
    pub position: Vec<i128>,
    /// The player to move.
    pub mover: Side,
    /// Who has won, if the game has ended here.
    pub result: Option<Winner>,
    /// Each move's command, and the index of the node that it leads to. Empty where the game has ended or the tree is cut.
    pub moves: Vec<(String, usize)>,
}

pub(crate) struct Node {
    pub position: Position,
    pub mover: Side,
    pub ending: Option<Ending>,
    /// Empty where the game has ended or the tree is cut.
    pub edges: Vec<Edge>,
}

pub(crate) struct Edge {
    pub command: String,
    pub to: usize,
    /// Whether this is the shortest way to that node, where it is drawn.
    pub is_first: bool,
}

/// Why a tree ends before the game does, and after how many moves.
#[derive(Clone, Copy)]
pub(crate) enum Cut {
    Depth(u32),
    Size(u32),
    Stop(Stop),
}

impl Explanation {
    /// The strategy to the end of the game, or for `depth` moves of both players. A tree that grows too large is cut
    /// at the last depth that fits, and says so. The rules' questions play no part.
    pub fn new(rules: &Rules, opening: &Opening, depth: Option<u32>, limits: &Limits) -> Result<Self, Error> {
        let solved = SolvedGame::new(rules, opening, limits);
        solved.and_then(|mut solved| Self::on(&mut solved, depth, None)).map_err(|halt| halt.into_error(rules))
    }

    /// How the second player wins within so many moves, after each first move that lets him.
    /// Where there is no such move, it is the usual strategy.
    pub fn after_slip(rules: &Rules, opening: &Opening, moves: u32, limits: &Limits) -> Result<Self, Error> {
        let explain = |mut solved: SolvedGame| {
            let start = solved.start.clone();
            let can_slip = !solved.is_over && !slips(&mut solved, State(&start), moves)?.is_empty();
            Self::on(&mut solved, None, can_slip.then_some(moves))
        };
        SolvedGame::new(rules, opening, limits).and_then(explain).map_err(|halt| halt.into_error(rules))
    }

    /// Who wins.
    pub fn winner(&self) -> Winner {
        self.winner
    }

    /// The start, and then the other positions by their distance from it.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = StrategyNode> {
        self.nodes.iter().map(|node| StrategyNode {
            position: node.position.heaps.clone(),
            mover: node.mover,
            result: node.ending.map(|ending| ending.winner),
            moves: node.edges.iter().map(|edge| (edge.command.clone(), edge.to)).collect(),
        })
    }

    /// How many starts the opening was chosen from.
    pub fn start_count(&self) -> usize {
        self.start_count
    }

    /// The limit that cut the tree short.
    pub fn stop(&self) -> Option<Stop> {
        if let Some(Cut::Stop(stop)) = self.cut { Some(stop) } else { None }
    }

    fn on(solved: &mut SolvedGame, depth: Option<u32>, slip: Option<u32>) -> Result<Self, Halt> {
        let (cells, ending) = (solved.start.clone(), solved.ending_at_start()?);
        let start = State(&cells);
        let mut pairing = None;
        let (winner, moves_to_win) = if solved.is_over {
            (Winner::Over, None)
        } else {
            solved.settle(start, Query::Outcome)?;
            pairing = Pairing::of(solved, start)?.filter(|_| slip.is_none());
            match &pairing {
                // The tree keeps to the pairs, which need not be the quickest way.
                Some(pairing) => (winner_of(Outcome::Win, pairing.answerer()), None),
                None => solved
                    .judge(start)
                    .map(|(outcome, bounds)| (winner_of(outcome, Side::First), bounds.moves_to_win()))?,
            }
        };
        let has_rule = ending.is_none() && slip.is_none();
        let mut explanation = Self {
            rules: solved.rules.clone(),
            parameters: solved.parameters.clone(),
            start_count: solved.start_count,
            winner,
            moves_to_win,
            strategy_side: if winner == Winner::Second || slip.is_some() { Side::Second } else { Side::First },
            nodes: vec![Node { position: solved.start_position(), mover: Side::First, ending, edges: Vec::new() }],
            cut: None,
            slip,
            pairing,
            sum: if has_rule { SumSteps::of(solved, start)? } else { None },
            forms: if has_rule { FormSteps::of(solved, start)? } else { None },
        };
        let room = match depth {
            Some(_) => MOVES_AT_MOST,
            None if explanation.sum.is_some() || explanation.forms.is_some() || explanation.pairing.is_some() => {
                MOVES_BESIDE_A_RULE
            }
            None if Diagram::of_grids(&solved.rules, &solved.start_position().heaps, None).is_some() => MOVES_ON_GRIDS,
            None => MOVES_BY_DEFAULT,
        };
        let room = room.min(moves::room_for_states(solved.game(), start, 4 * MAX_CELLS));
        explanation.cut = match explanation.grow(solved, depth, room) {
            Err(Halt::Stop(stop)) => Some(Cut::Stop(stop)),
            cut => cut?,
        };
        Ok(explanation)
    }

    /// Adds one level at a time, so that a tree that is cut is equally deep everywhere.
    fn grow(&mut self, solved: &mut SolvedGame, depth: Option<u32>, mut room: usize) -> Result<Option<Cut>, Halt> {
        let mut known: hashbrown::HashMap<_, _> = hashbrown::HashMap::from([(solved.start.clone(), 0)]);
        let mut level = Vec::from_iter(self.nodes[0].ending.is_none().then(|| (0, solved.start.clone())));
        let mut reached = 0;
        while !level.is_empty() {
            if depth == Some(reached) {
                return Ok(Some(Cut::Depth(reached)));
            }
            let Some(choices) = self.choices(solved, &level, &mut room)? else { return Ok(Some(Cut::Size(reached))) };
            let mut next_level = Vec::new();
            for ((from, _), choices) in level.into_iter().zip(choices) {
                for (chosen, ending) in choices {
                    let (new, position, cells) = (self.nodes.len(), chosen.position(), chosen.successor.cells);
                    // An ending is shorter to write again than to refer to.
                    let to = if ending.is_some() { new } else { *known.entry(cells.clone()).or_insert(new) };
                    if to == new {
                        let mover = self.nodes[from].mover.opponent();
                        self.nodes.push(Node { position, mover, ending, edges: Vec::new() });
                        next_level.extend(ending.is_none().then_some((new, cells)));
                    }
                    self.nodes[from].edges.push(Edge { command: chosen.command, to, is_first: to == new });
                }
            }
            (level, reached) = (next_level, reached + 1);
        }
        Ok(None)
    }

    /// The moves from each state of a level. `None` if there is no room for them.
    fn choices(
        &self,
        solved: &mut SolvedGame,
        level: &[(usize, Vec<i64>)],
        room: &mut usize,
    ) -> Result<Option<Vec<Choices>>, Halt> {
        let mut all = Vec::new();
        for (node, cells) in level {
            let state = State(cells);
            solved.game().budget().check()?;
            let moves = if let (0, Some(moves)) = (node, self.slip) {
                slips(solved, state, moves)?
            } else if state.mover() == self.strategy_side {
                let paired = self.pairing.as_ref().map(|pairing| pairing.answer(solved, state)).transpose()?.flatten();
                Vec::from_iter(if paired.is_some() { paired } else { solved.perfect_move(state)? })
            } else if *room < 2 {
                // Each reply needs room for its answer too.
                return Ok(None);
            } else {
                let listing = moves::list(solved.game(), state, *room / 2 + 1)?;
                if !listing.is_whole || 2 * listing.moves.len() > *room {
                    return Ok(None);
                }
                *room -= 2 * listing.moves.len();
                listing.moves
            };
            let with_ending =
                |chosen: Move| solved.ending(state.mover(), &chosen.successor).map(|ending| (chosen, ending));
            all.push(moves.into_iter().map(with_ending).collect::<Result<_, _>>()?);
        }
        Ok(Some(all))
    }
}

/// The moves after which the opponent wins within so many of his own.
fn slips(solved: &mut SolvedGame, state: State, moves: u32) -> Result<Vec<Move>, Halt> {
    let win = Score::new(Outcome::Win, 2 * u64::from(moves));
    let mut slips = Vec::new();
    for each in moves::list(solved.game(), state, MOVES_BY_DEFAULT)?.moves {
        let next = State(&each.successor.cells);
        if each.successor.after == MoveResult::Continues && solved.portfolio().has_move(next)? {
            solved.settle(next, Query::Reaches(win))?;
            if solved.portfolio().peek_for(next, Query::Reaches(win)).bounds.reaches(win) == Some(true) {
                slips.push(each);
            }
        }
    }
    Ok(slips)
}

type Choices = Vec<(Move, Option<Ending>)>;
