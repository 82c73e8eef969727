//! Boards from their rules text, beside MCGS and `cgt-py`, and misère sums.

use std::process::Command;

use crate::Fallible;
use crate::measure::{self, Run, in_repository, lastmove, race};
use crate::report::{Report, geometric_mean, megabytes, ratio, seconds};

const LEAST_RATIO: f64 = 10.0;
const MOST_BYTES: u64 = 2_000_000_000;
const CGT_VERSION: &str = "0.11.0";
/// Release 7dbe89c, as recorded on two virtual cores.
const MISERE_KAYLES_SECONDS: f64 = 22.0;

#[derive(Clone, Copy)]
enum Game {
    Domineering(usize, usize),
    Cram(usize, usize),
    /// Chequered.
    Clobber(usize, usize),
    /// So many of each, and so many free cells between them.
    ToadsAndFrogs(usize, usize),
}

/// Each with the first player's result or the nim value, and the seconds of MCGS 1.5 without a database.
const POSITIONS: [(Game, &str, f64); 5] = [
    (Game::Domineering(6, 6), "Left", 7.9),
    (Game::Clobber(1, 36), "Left", 2.4),
    (Game::Cram(4, 7), "3", 3.0),
    (Game::ToadsAndFrogs(7, 5), "Left", 6.3),
    (Game::Clobber(4, 5), "Left", 1.5),
];

const LARGE_POSITIONS: [Game; 8] = [
    Game::Domineering(7, 7),
    Game::Domineering(8, 8),
    Game::Domineering(9, 9),
    Game::Cram(5, 7),
    Game::Cram(5, 8),
    Game::Clobber(4, 6),
    Game::Clobber(5, 6),
    Game::Clobber(1, 60),
];

impl Game {
    fn name(self) -> String {
        match self {
            Self::Domineering(rows, columns) => format!("Domineering {rows} x {columns}"),
            Self::Cram(rows, columns) => format!("Cram {rows} x {columns}, nim value"),
            Self::Clobber(rows, columns) => format!("Clobber {rows} x {columns}"),
            Self::ToadsAndFrogs(each, free) => format!("Toads and Frogs, {each} each and {free} free"),
        }
    }

    fn rows(self) -> Vec<String> {
        match self {
            Self::Domineering(rows, columns) | Self::Cram(rows, columns) => vec![".".repeat(columns); rows],
            Self::Clobber(rows, columns) => {
                (0..rows).map(|row| "XO".chars().cycle().skip(row).take(columns).collect()).collect()
            }
            Self::ToadsAndFrogs(each, free) => vec!["T".repeat(each) + &".".repeat(free) + &"F".repeat(each)],
        }
    }

    fn command(self, name: &str, more: &[&str]) -> Command {
        let (example, start) = match (self, self.rows()) {
            (Self::ToadsAndFrogs(..), rows) => ("toads-and-frogs", format!("{:?}", rows[0])),
            (Self::Domineering(..), rows) => ("domineering", format!("grid({rows:?})")),
            (Self::Cram(..), rows) => ("cram", format!("grid({rows:?})")),
            (Self::Clobber(..), rows) => ("clobber", format!("grid({rows:?})")),
        };
        let mut command = lastmove(&[&[name, "--json", "--max-memory", "2000MB", "--start", &start], more].concat());
        command.arg(in_repository(&format!("examples/{example}.game")));
        command
    }

    fn result(self, run: &Run) -> Fallible<String> {
        let json = run.json()?;
        Ok(match self {
            Self::Cram(..) => json["answers"]["value"].get(0).map_or("unknown".to_owned(), ToString::to_string),
            _ => json["starts"][0]["winner"].as_str().unwrap_or_default().to_owned(),
        })
    }

    /// In the input language of MCGS.
    fn for_mcgs(self) -> String {
        let board = self.rows().join("|");
        match self {
            Self::Domineering(..) => format!("[domineering] {board} {{B}}"),
            Self::Cram(..) => format!("[impartial domineering] {board} {{N}}"),
            Self::Clobber(1, _) => format!("[clobber_1xn] {board} {{B}}"),
            Self::Clobber(..) => format!("[clobber] {board} {{B}}"),
            Self::ToadsAndFrogs(..) => {
                format!("[gen_toads] 1,1,1,0:{} {{B}}", board.replace('T', "X").replace('F', "O"))
            }
        }
    }
}

pub fn beside_peers(report: &mut Report) -> Fallible {
    let mcgs = std::env::var_os("MCGS");
    let heading = if mcgs.is_some() { "MCGS, in this run" } else { "MCGS 1.5, as recorded" };
    report.table(&["position", heading, "lastmove, 1 thread", "faster", "peak memory"]);
    let mut ratios = Vec::new();
    for (game, result, recorded) in POSITIONS {
        let [ours] = race([game.command("solve", &["--threads", "1"])])?;
        let theirs = match &mcgs {
            Some(path) => measure::run(Command::new(path).args(["--no-use-db", &game.for_mcgs()]))?.seconds,
            None => recorded,
        };
        ratios.push(theirs / ours.seconds);
        report.row(&[
            &game.name(),
            &seconds(theirs),
            &seconds(ours.seconds),
            &ratio(theirs / ours.seconds),
            &megabytes(ours.peak_bytes),
        ]);
        report.require(game.result(&ours)? == result, format!("{} gives {result}", game.name()));
        report.require(
            ours.seconds <= theirs && ours.peak_bytes <= MOST_BYTES,
            format!("{} is no slower, within 2 GB", game.name()),
        );
    }
    report.row(&[&"geometric mean", &"", &"", &ratio(geometric_mean(&ratios)), &""]);
    report.require(geometric_mean(&ratios) >= LEAST_RATIO, format!("the mean is {LEAST_RATIO} times MCGS's speed"));
    misere_kayles(report)?;
    canonical_form(report)
}

fn misere_kayles(report: &mut Report) -> Fallible {
    let [ours] = race([lastmove(&["solve", "--start", "60", "--moves", "octal 0.77", "--stuck", "wins", "--json"])])?;
    let gain = MISERE_KAYLES_SECONDS / ours.seconds;
    report.note(format!("Misère Kayles at 60: {}, {} as fast as release 7dbe89c.", seconds(ours.seconds), ratio(gain)));
    report.require(ours.json()?["starts"][0]["winner"] == "Petya", "the first player wins misère Kayles at 60");
    report.require(gain >= LEAST_RATIO, format!("misère Kayles is {LEAST_RATIO} times as fast as in release 7dbe89c"));
    Ok(())
}

/// The peer's time is that of its call alone, without starting Python.
fn canonical_form(report: &mut Report) -> Fallible {
    let game = Game::Domineering(5, 5);
    let script = format!(
        "import cgt_py, importlib.metadata, time\nassert importlib.metadata.version('cgt-py') == '{CGT_VERSION}'\n\
         began = time.perf_counter()\nprint(cgt_py.Domineering('{}').canonical_form, time.perf_counter() - began)",
        game.rows().join("|")
    );
    let mut peer = Command::new("python3");
    peer.args(["-c", &script]);
    let [theirs, ours] = race([peer, game.command("value", &["--threads", "1"])])
        .map_err(|error| format!("{error}\nrun `pip install cgt-py=={CGT_VERSION} anywidget`"))?;
    let (value, their_seconds) = theirs.output.trim().rsplit_once(' ').ok_or("cgt-py printed no time")?;
    let their_seconds: f64 = their_seconds.parse()?;
    report.note(format!(
        "The value of {}: {} in {}, and {} by cgt-py: {} as fast.",
        game.name(),
        seconds(ours.seconds),
        megabytes(ours.peak_bytes),
        seconds(their_seconds),
        ratio(their_seconds / ours.seconds)
    ));
    let form = value.split('\'').nth(1).ok_or("cgt-py printed no `CanonicalForm('...')`")?;
    report.require(ours.json()?["starts"][0]["value"] == form, "the value is that of cgt-py");
    report.require(their_seconds >= LEAST_RATIO * ours.seconds, format!("it comes {LEAST_RATIO} times as fast"));
    Ok(())
}

pub fn reach(report: &mut Report) -> Fallible {
    report.table(&["position", "result", "time", "processor time", "peak memory"]);
    for game in LARGE_POSITIONS {
        let run = measure::run_allowing(&mut game.command("solve", &["--max-time", "60"]), &[0, 3])?;
        report.row(&[
            &game.name(),
            &game.result(&run)?,
            &seconds(run.seconds),
            &seconds(run.cpu_seconds),
            &megabytes(run.peak_bytes),
        ]);
    }
    Ok(())
}
