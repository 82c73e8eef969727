//! A game against the user, as lines that he types and lines that he reads.

mod view;

use serde_json::{Value, json};

use super::{Phrasing, Style, json_settings};
use crate::error::{Error, Halt};
use crate::game::Side;
use crate::lang::Rules;
use crate::lang::eval::interval::Interval;
use crate::lang::model::Once;
use crate::limits::Limits;
use crate::message::{Language, Message};
use crate::msg;
use crate::report::words::join;
use crate::solve::Winner;
use crate::strategy::diagram::Diagram;
use crate::strategy::moves::Move;
use crate::strategy::playthrough::Playthrough;
use crate::strategy::refusal::Refusal;
use crate::strategy::{Opening, SolvedGame};

/// So many legal moves are offered after a move that does not exist.
const MOVES_OFFERED: usize = 8;
const MAX_USED_RANGES: usize = 200;

#[derive(Clone, Copy)]
enum Request {
    Hint,
    Undo,
    Moves,
    Help,
    Quit,
}

/// The key of each request's words, which are understood in every language.
const REQUESTS: [(Request, &str); 5] = [
    (Request::Hint, "play-words-hint"),
    (Request::Undo, "play-words-undo"),
    (Request::Moves, "play-words-moves"),
    (Request::Help, "play-words-help"),
    (Request::Quit, "play-words-quit"),
];

/// A game in which the solver plays perfectly against the user.
///
/// ```
/// use lastmove_core::{Limits, Opening, Play, Rules, Style};
///
/// let (rules, style) = (Rules::parse("start: 3\nmoves: -1, -2")?, Style::default());
/// let mut play = Play::new(&rules, &Opening::default(), true, &Limits::default())?;
/// play.begin(&style)?;
/// assert!(play.respond("-1", &style)?.last().unwrap().contains("Vanya wins"));
/// # Ok::<(), lastmove_core::Error>(())
/// ```
pub struct Play {
    rules: Rules,
    playthrough: Playthrough,
    user: Side,
    has_quit: bool,
    /// Why the solver's last move may not be the best.
    doubt: Option<Message>,
}

impl Play {
    /// Sets up the game. The time limit holds for each move anew. The rules' questions play no part.
    pub fn new(rules: &Rules, opening: &Opening, user_moves_first: bool, limits: &Limits) -> Result<Self, Error> {
        let playthrough = SolvedGame::new(rules, opening, limits)
            .and_then(Playthrough::new)
            .map_err(|halt| halt.into_error(rules))?;
        let user = if user_moves_first { Side::First } else { Side::Second };
        Ok(Self { rules: rules.clone(), playthrough, user, has_quit: false, doubt: None })
    }

    /// The lines that open the game, with the solver's move if it has the first.
    pub fn begin(&mut self, style: &Style) -> Result<Vec<String>, Error> {
        let (rules, solved) = (self.rules.clone(), &self.playthrough.solved);
        let phrasing = Phrasing { rules: &rules, style };
        let start = phrasing.start(&solved.start_position(), &solved.parameters);
        let mut lines = vec![phrasing.say(msg!("play-begin", player = phrasing.player(self.user), start = start))];
        lines.extend(self.playthrough.ending.is_none().then(|| phrasing.say(msg!("play-help"))));
        self.go_on(phrasing, &mut lines).map_err(|halt| halt.into_error(&rules))?;
        Ok(lines)
    }

    /// Answers what the user typed: a move's command (`-1`), its result (`3 4 4`) or its number in the list (`#2`), or
    /// `hint`, `undo`, `moves`, `help` or `quit`. A legal move is made, and then the solver's. An illegal one is explained.
    pub fn respond(&mut self, line: &str, style: &Style) -> Result<Vec<String>, Error> {
        let (rules, mut lines) = (self.rules.clone(), Vec::new());
        self.answer(line.trim(), Phrasing { rules: &rules, style }, &mut lines)
            .map_err(|halt| halt.into_error(&rules))?;
        Ok(lines)
    }

    /// What to show before the user's line: his name and the position.
    pub fn prompt(&self, style: &Style) -> String {
        let phrasing = Phrasing { rules: &self.rules, style };
        format!("{} {}> ", phrasing.player(self.user), phrasing.position(&self.playthrough.position()))
    }

    /// Who has won, once the game has ended.
    pub fn result(&self) -> Option<Winner> {
        self.playthrough.ending.map(|ending| ending.winner)
    }

    /// Whether the game has ended or the user has left it.
    pub fn is_finished(&self) -> bool {
        self.has_quit || self.playthrough.ending.is_some()
    }

    /// How many starts the opening was chosen from.
    pub fn start_count(&self) -> usize {
        self.playthrough.solved.start_count
    }

    /// The game so far and the legal moves, as one JSON object. The first of `moves` is typed as `#1`.
    pub fn to_json(&self) -> Result<String, Error> {
        let (phrasing, playthrough) = (Phrasing { rules: &self.rules, style: &Style::default() }, &self.playthrough);
        let (legal, position) =
            (playthrough.legal_moves().map_err(|halt| halt.into_error(&self.rules))?, playthrough.position());
        let moves = |moves: &[Move]| moves.iter().map(|each| phrasing.json_move(each)).collect::<Value>();
        let used = playthrough.used();
        let state = json!({
            "players": Side::BOTH.map(|side| phrasing.json_player(side)),
            "user": phrasing.json_player(self.user),
            "start": self.rules.shown(&playthrough.solved.start_position().heaps),
            "played": moves(&playthrough.played),
            "position": self.rules.shown(&position.heaps),
            "memory": json_settings(&phrasing.memory(&position)),
            "used": used.as_ref().map(|used| used.iter().map(|heaps| self.rules.shown(heaps)).collect::<Vec<_>>()),
            "to_move": phrasing.json_player(playthrough.mover()),
            "result": self.result().map(|winner| phrasing.json_winner(winner)),
            "moves": moves(&legal.moves),
            "all_moves_listed": legal.is_whole,
        });
        Ok(state.to_string())
    }

    fn answer(&mut self, line: &str, phrasing: Phrasing, lines: &mut Vec<String>) -> Result<(), Halt> {
        match request(line) {
            _ if line.is_empty() => {}
            Some(Request::Quit) => self.has_quit = true,
            Some(Request::Help) => lines.push(phrasing.say(msg!("play-help"))),
            Some(Request::Undo) if self.playthrough.take_back(self.user) => {
                self.doubt = None;
                lines.push(
                    phrasing.say(msg!("play-undone", position = phrasing.position(&self.playthrough.position()))),
                );
                self.go_on(phrasing, lines)?;
            }
            Some(Request::Undo) => lines.push(phrasing.say(msg!("play-nothing-to-undo"))),
            // The solver's turn is left over only if it was stopped.
            _ if self.playthrough.ending.is_some() || self.playthrough.mover() != self.user => {
                self.go_on(phrasing, lines)?
            }
            Some(Request::Hint) => lines.push(self.hint(phrasing)?),
            Some(Request::Moves) => {
                let legal = self.playthrough.legal_moves()?;
                lines.extend(
                    (1..).zip(&legal.moves).map(|(number, each)| format!("  #{number}  {}", phrasing.chosen(each))),
                );
                lines.extend((!legal.is_whole).then(|| phrasing.say(msg!("play-more-moves"))));
            }
            None => match self.playthrough.read(line)? {
                Ok(chosen) => {
                    self.make(chosen, phrasing, lines)?;
                    self.go_on(phrasing, lines)?;
                }
                Err(refusal) => lines.push(phrasing.say(self.explain(refusal, phrasing)?)),
            },
        }
        Ok(())
    }

    fn make(&mut self, chosen: Move, phrasing: Phrasing, lines: &mut Vec<String>) -> Result<(), Halt> {
        lines.push(format!("{} {}", phrasing.player(self.playthrough.mover()), phrasing.chosen(&chosen)));
        self.playthrough.make(chosen)
    }

    /// Makes the solver's move if it is due, and says how things stand.
    fn go_on(&mut self, phrasing: Phrasing, lines: &mut Vec<String>) -> Result<(), Halt> {
        if self.playthrough.ending.is_none() && self.playthrough.mover() != self.user {
            let advice = self.playthrough.advice()?;
            self.doubt = advice.stop.map(|stop| msg!("play-guess", reason = stop.message()));
            lines.extend(self.doubt.clone().map(|doubt| phrasing.say(doubt)));
            self.make(advice.chosen, phrasing, lines)?;
        }
        let grids = self.diagram().filter(|diagram| diagram.has_grids);
        lines.extend(grids.iter().flat_map(|diagram| diagram.lines(phrasing.style.colour)));
        if let Some(ending) = self.playthrough.ending {
            lines.push(phrasing.say(msg!("play-end", result = phrasing.ending(ending))));
        } else if let Some(used) = self.playthrough.used() {
            let used = match phrasing.style.position_names[..] {
                [] => {
                    self.rules.list_positions(used.iter().map(Vec::as_slice), MAX_USED_RANGES, phrasing.style.language)
                }
                _ => join(used.iter().map(|heaps| phrasing.heaps(heaps)), ", "),
            };
            lines.push(phrasing.say(msg!("play-used", used = used)));
        }
        Ok(())
    }

    /// The boards as they stand, with the last move marked.
    fn diagram(&self) -> Option<Diagram> {
        let (start, played) = (self.playthrough.solved.start_position().heaps, &self.playthrough.played);
        let before = played.iter().rev().nth(1).map_or(&start, |earlier| &earlier.successor.heaps);
        Diagram::of(&self.rules, &self.playthrough.position().heaps, Some(before))
    }

    fn hint(&mut self, phrasing: Phrasing) -> Result<String, Halt> {
        let advice = self.playthrough.advice()?;
        let is_won = (advice.winner == Winner::First) == (self.user == Side::First);
        let hint = match (advice.stop, advice.winner, advice.moves_to_win) {
            (Some(stop), ..) => msg!("hint-unknown", reason = stop.message()),
            (_, Winner::Draw, _) => msg!("hint-draw"),
            (.., Some(moves)) if is_won => msg!("hint-won-in", moves = moves),
            _ if is_won => msg!("hint-won"),
            _ => msg!("hint-lost"),
        };
        Ok(phrasing.say(hint.with("step", phrasing.chosen(&advice.chosen))))
    }

    fn explain(&self, refusal: Refusal, phrasing: Phrasing) -> Result<Message, Halt> {
        let (model, legal) = (self.rules.model(), self.playthrough.legal_moves()?);
        let numbered = |each: &Move| {
            let place = legal.moves.iter().position(|it| it.successor.cells == each.successor.cells);
            place.map(|place| format!("#{} ", place + 1)).unwrap_or_default() + &phrasing.chosen(each)
        };
        Ok(match refusal {
            Refusal::Ambiguous(moves) => msg!("illegal-ambiguous", moves = join(moves.iter().map(numbered), "; ")),
            Refusal::Revisit(position) => msg!("illegal-revisit", position = phrasing.heaps(&position.heaps)),
            Refusal::UsedUp(Once::InAGame) => msg!("illegal-once"),
            Refusal::UsedUp(Once::ForEachPlayer) => msg!("illegal-once-each"),
            Refusal::LastMove => match (model.bans.opponents_last_move, model.bans.own_last_move) {
                (true, false) => msg!("illegal-opponents-last"),
                (false, true) => msg!("illegal-own-last"),
                _ => msg!("illegal-either-last"),
            },
            Refusal::OutsideNumbers(position, game) => {
                let Interval { low, high } = game.numbers.bounds;
                // A player wants the numbers themselves, not the names of constants.
                let rule = match game.numbers.is_whole_range() && low > i128::MIN && high < i128::MAX {
                    true => msg!("say-numbers", set = msg!("say-range", from = low, to = high)),
                    false => super::phrases::numbers(phrasing),
                };
                msg!("illegal-position", position = phrasing.position(&position), rule = rule)
            }
            Refusal::NotAllowed(position) => {
                let rule = super::phrases::allowed(phrasing);
                msg!("illegal-position", position = phrasing.position(&position), rule = rule)
            }
            Refusal::Condition(span) => msg!("illegal-condition", condition = self.rules.text_at(span)),
            Refusal::OpponentsMove => msg!("illegal-opponents-move", player = phrasing.player(self.user.opponent())),
            Refusal::TooLarge => msg!("illegal-too-large"),
            Refusal::NotFound => msg!("illegal-not-found"),
            Refusal::NoSuchMove => {
                // A collection is long to type.
                let show =
                    |each| if self.rules.has_integer_positions() { phrasing.chosen(each) } else { numbered(each) };
                let shown = legal.moves.iter().take(MOVES_OFFERED).map(show);
                let more = (legal.moves.len() > MOVES_OFFERED || !legal.is_whole).then(|| "…".to_owned());
                msg!("illegal-no-such-move", moves = join(shown.chain(more), "; "))
            }
        })
    }
}

fn request(line: &str) -> Option<Request> {
    let line = line.to_lowercase();
    let is_typed = |key| {
        let words = [Language::English, Language::Russian].map(|language| Message::new(key).text(language));
        words.iter().flat_map(|words| words.split(' ')).any(|word| word == line)
    };
    REQUESTS.into_iter().find(|(_, key)| is_typed(key)).map(|(request, _)| request)
}
