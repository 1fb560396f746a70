//! `yoshis-cookie solve`.

use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::builder::{
    BoolishValueParser, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use image::ImageFormat;
use indicatif::{HumanCount, HumanDuration, ProgressBar};

use super::drawing;
use super::output::{self, Outcome};
use crate::api::{self, cores, read_cell};
use crate::book::Book;
use crate::engine::moves::MovesQuestion;
use crate::engine::solve::Question;
use crate::engine::solve::bare::Sourced;
use crate::engine::start::Start;
use crate::game::{Board, Cookie};
use crate::replies::moves::MovesReply;
use crate::replies::solution::SolutionReply;
use crate::replies::words::Word;
use crate::screen::{self, PictureFile, Reading};
use crate::solver::{Cancelled, Control, Effort, Objective, Request, Verdict};

/// Far more bytes than any notation for a board needs.
const MAX_TEXT_BYTES: usize = 1 << 16;
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

pub fn word<T: Word + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::words()).try_map(|text| {
        let chosen = T::CHOICES.iter().find(|it| it.word().eq_ignore_ascii_case(&text));
        chosen.copied().ok_or("not one of the choices")
    })
}

#[derive(clap::Args)]
pub struct SolveArgs {
    /// Rows from the top, such as FCFC/CFCF/FCFC/CFCF, or a screenshot's file; `-` reads either from standard input
    board: String,

    /// What to minimise; the other breaks ties
    #[arg(long, env = "YOSHIS_COOKIE_OBJECTIVE", default_value = "shifts", ignore_case = true)]
    #[arg(value_parser = word::<Objective>())]
    objective: Objective,

    /// How many positions to search at most
    #[arg(long, env = "YOSHIS_COOKIE_EFFORT", default_value = "normal", ignore_case = true)]
    #[arg(value_parser = word::<Effort>())]
    effort: Effort,

    /// The cursor, from 0 and from the top left [default: the screenshot's, or where the game puts it]
    #[arg(long, env = "YOSHIS_COOKIE_CURSOR", value_name = "ROW,COLUMN")]
    #[arg(value_parser = |text: &str| read_cell(text).ok_or("write it like 1,2"))]
    cursor: Option<(usize, usize)>,

    /// Rate every first shift, as /v1/moves does
    #[arg(long, env = "YOSHIS_COOKIE_MOVES", value_parser = BoolishValueParser::new())]
    moves: bool,

    /// Print the JSON that /v1/solve or /v1/moves gives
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

/// The board in a file: a picture with its cursor, or text.
fn read_file(file: impl Read) -> Outcome<(Board, Option<(usize, usize)>)> {
    let mut bytes = Vec::new();
    file.take(screen::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if screen::is_picture(&bytes) {
        if bytes.len() > screen::MAX_BYTES {
            return Err("the picture is over 16 MiB; crop it, or save it as a JPEG".into());
        }
        let Reading { board, cursor, .. } =
            PictureFile::open(&bytes)?.decode()?.read(None, true)?;
        if board.cookies().any(|cookie| cookie == Cookie::Yoshi) {
            output::note(format_args!(
                "read {board}; from Round 11 on a Y may be the shell, so give the board with S for it"
            ));
        }
        return Ok((board, cursor.map(|it| (it.row(&board), it.column()))));
    }
    if bytes.len() >= MAX_TEXT_BYTES {
        return Err("the input is too long to be a board".into());
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    Ok((api::read_board(&text.ok_or("the input is not UTF-8 text; save it as UTF-8")?)?, None))
}

/// The board that an argument spells or names, and any cursor that comes with it.
fn read_board(argument: &str) -> Outcome<(Board, Option<(usize, usize)>)> {
    if argument == "-" {
        return read_file(io::stdin());
    }
    let not_a_board = match api::read_board(argument) {
        Ok(board) => return Ok((board, None)),
        Err(error) => error,
    };
    match File::open(argument) {
        Ok(file) => read_file(file).map_err(|error| format!("{argument}: {error}").into()),
        Err(error) if ImageFormat::from_path(argument).is_ok() => {
            Err(format!("{argument}: {error}").into())
        }
        Err(_) => Err(not_a_board.into()),
    }
}

/// Runs `search` while reporting its progress on standard error. On a terminal one line is redrawn;
/// a log gets a new line for each bound proved.
fn with_progress<T>(objective: Objective, search: impl FnOnce(&Control) -> T) -> T {
    let control = &Control::default();
    let (searching, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (bar, mut last_bound) = (ProgressBar::new_spinner(), None);
            while ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
                let (bound, unit) = (control.lower_bound(), objective.name());
                let (positions, time) =
                    (HumanCount(control.positions()), HumanDuration(bar.elapsed()));
                let line = format!("at least {bound} {unit}; {positions} positions in {time}");
                if last_bound.replace(bound) != Some(bound) && bar.is_hidden() {
                    output::note(&line);
                }
                bar.set_message(line);
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _searching = searching;
        search(control)
    })
}

impl SolveArgs {
    fn effort(&self) -> Effort {
        if self.prove { Effort::Unlimited } else { self.effort }
    }

    fn watched<T>(&self, search: impl FnOnce(&Control) -> T) -> T {
        if self.prove { with_progress(self.objective, search) } else { search(&Control::default()) }
    }

    fn solve(&self, request: &Request) -> Result<Sourced, Cancelled> {
        let is_enough = |it: &Sourced| !self.prove || it.solution.verdict != Verdict::BestKnown;
        if let Some(found) =
            Sourced::without_search(request).filter(|it| !self.no_book && is_enough(it))
        {
            return Ok(found);
        }
        let mut request = request.clone();
        request.threads = self.threads.unwrap_or_else(cores);
        let search = if self.no_book { Sourced::without_book } else { Sourced::search };
        self.watched(|control| search(&request, control))
    }

    fn best_plan(&self, start: &Start) -> Outcome<String> {
        let question = Question::new(*start.play().position(), self.objective);
        let question = Question { effort: self.effort(), ..question };
        let best = question.best_by_shifts_alone(|request| self.solve(request))?;
        if self.json {
            return Ok(serde_json::to_string(&SolutionReply::new(start, &best.into(), 1))? + "\n");
        }
        Ok(drawing::draw(&best))
    }

    fn every_move(&self, start: &Start) -> Outcome<String> {
        let (position, objective) = (*start.play().position(), self.objective);
        let question = MovesQuestion { position, objective, effort: self.effort() };
        let book = (!self.no_book).then(Book::shipped);
        let moves = self.watched(|control| question.rate(book, control))?;
        if self.json {
            return Ok(serde_json::to_string(&MovesReply::new(objective, book, &moves))? + "\n");
        }
        Ok(drawing::list_moves(&moves))
    }
}

pub fn run(args: SolveArgs) -> Outcome {
    let (board, cursor) = read_board(&args.board)?;
    let start = Start::bare(board, args.cursor.or(cursor))?;
    output::print(&if args.moves { args.every_move(&start) } else { args.best_plan(&start) }?)
}
