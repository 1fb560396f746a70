//! `yoshis-cookie review`.

mod report;
mod run_report;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::{ArgGroup, value_parser};

use super::cartridge::OddsArgs;
use super::output::{self, Outcome};
use super::solve::word;
use crate::api::{read_board, read_cell, read_menu_count};
use crate::engine::review::run::{Menu, RunQuestion};
use crate::engine::review::{Playback, ReviewQuestion, Warning};
use crate::engine::search::Search;
use crate::engine::solve::{IncomingPolicy, Until};
use crate::engine::start::Start;
use crate::game::{Board, Odds, Round, Speed, Stage, State};
use crate::movie::{Movie, is_zip};
use crate::replies::review::ReviewReply;
use crate::replies::run_review::RunReviewReply;
use crate::solver::{Control, Effort};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("start").args(["menu_count", "state", "board"])))]
#[command(group(
    ArgGroup::new("subject").required(true).multiple(true).args(["menu_count", "state", "board", "run"])
))]
pub struct ReviewArgs {
    /// An .fm2, .bk2 or .mmo, or a file of pad lines; `-` reads standard input
    movie: PathBuf,

    /// Review the whole movie, and find its menu count and its stages; any other flags narrow the search
    #[arg(long, conflicts_with_all = ["board", "cursor", "first_frame"])]
    run: bool,

    /// With --run: the first play frames of the first stages
    #[arg(long, value_name = "FRAME,...", value_delimiter = ',', requires = "run")]
    first_frames: Vec<u32>,

    /// The movie's frame, from 0, that is the start's first play frame [default: its first]
    #[arg(long, value_name = "FRAME")]
    first_frame: Option<usize>,

    /// Start on a round's first stage, after this many frames in the menu
    #[arg(long, value_name = "N", value_parser = read_menu_count)]
    menu_count: Option<u8>,

    /// The round chosen in the menu [default: 1, or with --run any]
    #[arg(long, value_name = "N", conflicts_with_all = ["state", "board"])]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(Round::LAST.number())))]
    round: Option<u8>,

    /// The speed chosen in the menu [default: medium, or with --run any]
    #[arg(long, conflicts_with_all = ["state", "board"], ignore_case = true)]
    #[arg(value_parser = word::<Speed>())]
    speed: Option<Speed>,

    /// Start from a state that a reply or an earlier review gave
    #[arg(long)]
    state: Option<State>,

    /// Start from a bare board with no timers, such as HFH/FHF
    #[arg(long, value_parser = read_board)]
    board: Option<Board>,

    /// With --board: the cursor, from 0 and from the top left [default: where the game puts it]
    #[arg(long, value_name = "ROW,COLUMN", conflicts_with_all = ["state", "menu_count"])]
    #[arg(value_parser = |text: &str| read_cell(text).ok_or("write it like 1,2"))]
    cursor: Option<(usize, usize)>,

    #[command(flatten)]
    odds: OddsArgs,

    /// How many positions to search at most for the best plan [default: normal, or with --run quick]
    #[arg(long, env = "YOSHIS_COOKIE_EFFORT", ignore_case = true)]
    #[arg(value_parser = word::<Effort>())]
    effort: Option<Effort>,

    /// Whether the best plan may let new cookies land; it always may if there is no other plan
    #[arg(long, env = "YOSHIS_COOKIE_INCOMING", default_value = "avoid", ignore_case = true)]
    #[arg(value_parser = word::<IncomingPolicy>())]
    incoming: IncomingPolicy,

    /// The point to count frames up to; a TAS is timed to its last press
    #[arg(long, env = "YOSHIS_COOKIE_UNTIL", default_value = "end", ignore_case = true)]
    #[arg(value_parser = word::<Until>())]
    until: Until,

    /// Print the JSON that /v1/review or /v1/review/run gives
    #[arg(long, env = "YOSHIS_COOKIE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

impl ReviewArgs {
    fn start(&self, odds: Odds) -> Outcome<Start> {
        if let Some(board) = self.board {
            return Ok(Start::bare(board, self.cursor)?);
        }
        if let Some(state) = self.state {
            return Ok(state.with_odds(odds).into());
        }
        let menu_count = self.menu_count.unwrap_or_default();
        let round = self.round.and_then(Round::new).unwrap_or(Stage::FIRST.round());
        Ok(Start::from_menu(menu_count, round, self.speed.unwrap_or_default(), odds))
    }

    fn one_stage(&self, movie: &Movie, odds: Odds) -> Outcome<String> {
        let Self { first_frame, effort, incoming, until, .. } = *self;
        let (start, effort) = (self.start(odds)?, effort.unwrap_or_default());
        let playback = Playback::new(start.position, movie, first_frame, until)?;
        let warnings = Warning::all(&playback, movie);
        let question = ReviewQuestion { playback, effort, incoming, until, searches_steps: true };
        let review = question.run(&(), &Control::default())?;
        if self.json {
            return Ok(serde_json::to_string(&ReviewReply::new(&start, &review, &warnings))? + "\n");
        }
        Ok(report::page(&review, &warnings))
    }

    fn whole_run(self, movie: Movie, odds: Odds) -> Outcome<String> {
        let Self { menu_count: count, speed, first_frames, incoming, until, .. } = self;
        let menu = Menu { round: self.round.and_then(Round::new), speed, count, odds };
        let state = self.state.map(|it| it.with_odds(odds));
        let effort = self.effort.unwrap_or(RunQuestion::DEFAULT_EFFORT);
        let (frames, control) = (movie.first_number() + movie.frames().len(), &Control::default());
        let question = RunQuestion { movie, menu, state, first_frames, effort, incoming, until };
        question.check()?;

        let bar = output::progress_bar(frames, "frames read");
        let found = question.read(control, &|frame| bar.set_position(frame.into()))?;
        drop(bar);
        let bar = output::progress_bar(found.1.stages.len(), "stages reviewed");
        let run = question.review(found, control, &|| bar.inc(1))?;
        if self.json {
            return Ok(serde_json::to_string(&RunReviewReply::from(&run))? + "\n");
        }
        Ok(run_report::page(&run))
    }
}

/// A zip is read whole, since its index is at its end. Any other file has its input first, so one
/// byte past the limit is enough for it to be read or refused.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut file = Vec::new();
    source.by_ref().take(Movie::MAX_BYTES as u64 + 1).read_to_end(&mut file)?;
    if is_zip(&file) {
        source.read_to_end(&mut file)?;
    }
    Ok(file)
}

pub fn run(args: ReviewArgs) -> Outcome {
    let (odds, path) = (args.odds.cartridge().map(|it| it.odds).unwrap_or_default(), &args.movie);
    let file = read_file(path).map_err(|error| format!("{path:?} cannot be read: {error}"))?;
    let movie = Movie::read(&file)?;
    output::print(&if args.run {
        args.whole_run(movie, odds)
    } else {
        args.one_stage(&movie, odds)
    }?)
}
