//! Worked solutions: the table of starts, and for each question the play from the starts that answer it.

use super::{Variant, solved};
use crate::error::{Error, Halt};
use crate::game::{MoveResult, Outcome, Side, State};
use crate::lang::Rules;
use crate::lang::eval::{Compiler, ConstantFolder};
use crate::lang::expr::{Expr, ExprKind, Term};
use crate::lang::model::{Model, Question, QuestionKind};
use crate::lang::starts::Starts;
use crate::limits::Budget;
use crate::solve::Answer;
use crate::strategy::moves::{self, Move, Position};
use crate::strategy::{Ending, Explanation, Opening, SolvedGame, Table};
use crate::values::verdict::{Query, Score};

/// So many of an answer's values are worked through.
const MAX_EXAMPLES: usize = 2;
/// In moves of both players. The exam asks of no longer games.
const TREE_DEPTH: u32 = 6;
const MAX_TRIED_MOVES: usize = 1 << 10;
/// A larger table does not fit on a sheet.
const MAX_TABLE_CELLS: usize = 1000;

pub(crate) struct WorkedSolution {
    pub table: Option<Table>,
    /// For each question.
    pub examples: Vec<Vec<Example>>,
}

/// How the game goes from a start that meets a question.
pub(crate) enum Example {
    Strategy(Box<Explanation>),
    /// A game in which the loser's first move is the slip. The first player makes the first of the moves.
    AfterSlip {
        start: Position,
        moves: Vec<Move>,
        ending: Option<Ending>,
    },
}

/// "Wins in K after a slip", or "within K".
#[derive(Clone, Copy)]
struct SlipClaim {
    winner: Side,
    /// The winner's, after the slip.
    moves: u64,
    exactly: bool,
}

impl WorkedSolution {
    pub fn new(variant: &Variant, budget: &Budget) -> Result<Self, Error> {
        let (rules, compiler) = (&variant.rules, Compiler::new(&variant.rules, budget));
        let starts = Starts::of_rules(&compiler).map_err(|halt| halt.into_error(rules))?;
        let mut examples = Vec::new();
        for (question, answer) in rules.model().questions.iter().zip(variant.answers()) {
            let slip = SlipClaim::of(question, &compiler).map_err(|halt| halt.into_error(rules))?;
            let witnesses = witnesses(rules, question, answer, budget)?.into_iter();
            let indices =
                witnesses.filter_map(|it| (0..starts.len()).find(|&index| starts.get(index).parameters == it));
            let example = |index| Example::new(rules, &Opening::Nth(index), slip, budget);
            examples.push(indices.map(example).collect::<Result<_, _>>()?);
        }
        let has_table = starts.len() <= MAX_TABLE_CELLS || starts.searched_to.is_some();
        let table = has_table.then(|| Table::new(rules, &budget.remaining())).transpose()?;
        table.as_ref().and_then(Table::stop).map_or(Ok(Self { table, examples }), |stop| Err(stop.into()))
    }
}

/// The `for` variables of starts that meet the question, one for each of the answer's first values.
fn witnesses(rules: &Rules, question: &Question, answer: &Answer, budget: &Budget) -> Result<Vec<Vec<i128>>, Error> {
    let is_total = matches!(question.kind, QuestionKind::Sum | QuestionKind::Product | QuestionKind::Count);
    let (shown, span) = (if is_total { &[][..] } else { &question.values }, question.span);
    let parameters = (0..rules.model().parameter_count).map(|slot| Expr { kind: ExprKind::Var(slot), span });
    // The constant keeps the tuple from being empty.
    let values = [Expr { kind: ExprKind::Const(0), span }].into_iter().chain(shown.iter().cloned()).chain(parameters);
    let listing = Question { kind: QuestionKind::All, values: values.collect(), ..question.clone() };
    let solution = solved(&rules.with_model(Model { questions: vec![listing], ..rules.model().clone() }), budget)?;
    let rows = solution.answers[0].values().unwrap_or_default().iter().map(|row| row[1..].split_at(shown.len()));
    let witness = |value: &Vec<i128>| rows.clone().find(|(own, _)| is_total || own == value);
    let witnesses = answer.values().unwrap_or_default().iter().take(MAX_EXAMPLES).filter_map(witness);
    Ok(witnesses.map(|(_, parameters)| parameters.to_vec()).collect())
}

impl Example {
    fn new(rules: &Rules, opening: &Opening, slip: Option<SlipClaim>, budget: &Budget) -> Result<Self, Error> {
        let limits = budget.remaining();
        let game = slip.map(|claim| claim.game(&mut SolvedGame::new(rules, opening, &limits)?)).transpose();
        match game.map_err(|halt| halt.into_error(rules))?.flatten() {
            Some(game) => Ok(game),
            None => Ok(Self::Strategy(Box::new(Explanation::new(rules, opening, Some(TREE_DEPTH), &limits)?))),
        }
    }
}

impl SlipClaim {
    /// The first that the question's condition requires.
    fn of(question: &Question, compiler: &Compiler) -> Result<Option<Self>, Halt> {
        let Some(condition) = &question.condition else { return Ok(None) };
        let condition = ConstantFolder::new(compiler, None).folded(condition)?;
        Ok(condition.conjuncts().into_iter().find_map(|part| match part.kind {
            ExprKind::Term(Term::WinsBy { player, ref moves, exactly, after_slip: true }) => {
                let moves = u32::try_from(moves.constant()?).ok()?.checked_sub((player == Side::First).into())?;
                Some(Self { winner: player, moves: moves.into(), exactly })
            }
            _ => None,
        }))
    }

    fn game(self, solved: &mut SolvedGame) -> Result<Option<Example>, Halt> {
        let (start, plies) = (solved.start.clone(), if self.winner == Side::First { 2 } else { 1 });
        let Some(mut moves) = self.opening(solved, State(&start), plies)? else { return Ok(None) };
        let mut ending = None;
        while let Some(last) = moves.last().filter(|_| moves.len() < plies + TREE_DEPTH as usize) {
            ending = solved.ending(Side::BOTH[(moves.len() - 1) % 2], &last.successor)?;
            if ending.is_some() {
                break;
            }
            let Some(next) = solved.perfect_move(State(&last.successor.cells))? else { break };
            moves.push(next);
        }
        Ok(Some(Example::AfterSlip { start: solved.start_position(), moves, ending }))
    }

    /// So many moves after which the claim holds.
    fn opening(self, solved: &mut SolvedGame, state: State, plies: usize) -> Result<Option<Vec<Move>>, Halt> {
        if plies == 0 {
            let mut wins_within = |moves: u64| {
                let threshold = Score::new(Outcome::Win, 2 * moves);
                solved.settle(state, Query::Reaches(threshold))?;
                let verdict = solved.portfolio().peek_for(state, Query::Reaches(threshold));
                Ok::<_, Halt>(verdict.bounds.reaches(threshold) == Some(true))
            };
            let holds = wins_within(self.moves)? && !(self.exactly && self.moves > 0 && wins_within(self.moves - 1)?);
            return Ok(holds.then(Vec::new));
        }
        for first in moves::list(solved.game(), state, MAX_TRIED_MOVES)?.moves {
            if first.successor.after == MoveResult::Continues
                && let Some(rest) = self.opening(solved, State(&first.successor.cells), plies - 1)?
            {
                return Ok(Some([first].into_iter().chain(rest).collect()));
            }
        }
        Ok(None)
    }
}
