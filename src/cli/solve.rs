//! `yoshis-cookie solve`.

use std::error::Error;
use std::io::{self, Read};
use std::num::NonZero;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::builder::{
    BoolishValueParser, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use indicatif::{HumanCount, HumanDuration, ProgressBar};

use super::drawing;
use crate::api::read_cell;
use crate::engine::Refusal;
use crate::engine::solve::{Found, Puzzle, Verified};
use crate::engine::start::Start;
use crate::game::Board;
use crate::replies::solution::SolutionReply;
use crate::replies::words::Word;
use crate::solver::{Control, Effort, Objective};

/// Far more than any way of writing a board.
const MAX_INPUT_BYTES: u64 = 1 << 16;
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

fn word<T: Word + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::words()).try_map(|text| {
        let chosen = T::CHOICES.iter().find(|it| it.word().eq_ignore_ascii_case(&text));
        chosen.copied().ok_or("not one of the choices")
    })
}

#[derive(clap::Args)]
pub struct SolveArgs {
    /// Rows from the top, such as FCFC/CFCF/FCFC/CFCF; `-` reads them from standard input
    board: String,

    /// What to keep fewest; the other breaks ties
    #[arg(long, env = "YOSHIS_COOKIE_OBJECTIVE", default_value = "shifts", ignore_case = true)]
    #[arg(value_parser = word::<Objective>())]
    objective: Objective,

    /// How many positions to search at most
    #[arg(long, env = "YOSHIS_COOKIE_EFFORT", default_value = "normal", ignore_case = true)]
    #[arg(value_parser = word::<Effort>())]
    effort: Effort,

    /// The cursor, from 0 and from the top left [default: where the game puts it]
    #[arg(long, env = "YOSHIS_COOKIE_CURSOR", value_name = "ROW,COLUMN")]
    #[arg(value_parser = |text: &str| read_cell(text).ok_or("write it like 1,2"))]
    cursor: Option<(usize, usize)>,

    /// Print the JSON that /v1/solve gives
    #[arg(long, env = "YOSHIS_COOKIE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,

    /// Search afresh, even if the board is in the book
    #[arg(long, env = "YOSHIS_COOKIE_NO_BOOK", value_parser = BoolishValueParser::new())]
    no_book: bool,

    /// Search with no cap, whatever the effort, until the answer is proved
    #[arg(long, env = "YOSHIS_COOKIE_PROVE", value_parser = BoolishValueParser::new())]
    prove: bool,

    /// Threads for --prove [default: the cores]
    #[arg(long, env = "YOSHIS_COOKIE_THREADS", value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    threads: Option<usize>,
}

fn read_board(argument: &str) -> Result<Board, Box<dyn Error>> {
    if argument != "-" {
        return Ok(argument.parse()?);
    }
    let mut bytes = Vec::new();
    if io::stdin().take(MAX_INPUT_BYTES).read_to_end(&mut bytes)? as u64 == MAX_INPUT_BYTES {
        return Err("the input is too long to be a board".into());
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    Ok(text.ok_or("the input is not UTF-8 text; save it as UTF-8")?.parse()?)
}

/// Searches while a line on standard error tells how far it has come. A terminal's line is redrawn;
/// a log gets a new one for each bound proved.
fn prove(puzzle: &Puzzle, threads: usize) -> Result<Found, Refusal> {
    let control = &Control::default();
    let (searching, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (bar, mut last_bound) = (ProgressBar::new_spinner(), None);
            while ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
                let (bound, unit) = (control.lower_bound(), puzzle.objective.name());
                let (positions, time) =
                    (HumanCount(control.positions()), HumanDuration(bar.elapsed()));
                let line = format!("at least {bound} {unit}; {positions} positions in {time}");
                if last_bound.replace(bound) != Some(bound) && bar.is_hidden() {
                    eprintln!("{line}");
                }
                bar.set_message(line);
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _searching = searching;
        puzzle.search(threads, control)
    })
}

pub fn run(args: SolveArgs) -> Result<(), Box<dyn Error>> {
    let start = Start::bare(read_board(&args.board)?, args.cursor)?;
    let play = start.play();
    let effort = if args.prove { Effort::Unlimited } else { args.effort };
    let puzzle = Puzzle::new(&play, args.objective, effort);
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let in_book = puzzle.look_up().filter(|it| !args.no_book && (it.is_proved() || !args.prove));
    let found = match in_book {
        Some(found) => found,
        None if args.prove => prove(&puzzle, args.threads.unwrap_or_else(cores))?,
        None => puzzle.search(1, &Control::default())?,
    };
    let best = Verified::new(&play, args.objective, found)?;
    if args.json {
        super::print(&(serde_json::to_string(&SolutionReply::new(&start, best))? + "\n"))
    } else {
        super::print(&drawing::draw(&best))
    }
}
