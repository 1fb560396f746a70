//! `yoshis-cookie review`.

mod report;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::{ArgGroup, value_parser};

use super::cartridge::OddsArgs;
use super::output::{self, Outcome};
use super::solve::word;
use crate::api::{read_board, read_cell, read_menu_count};
use crate::engine::review::{Playback, ReviewQuestion};
use crate::engine::search::Search;
use crate::engine::solve::{IncomingPolicy, Until};
use crate::engine::start::Start;
use crate::game::{Board, Round, Speed, Stage, State};
use crate::movie::{Movie, is_zip};
use crate::replies::review::ReviewReply;
use crate::solver::{Control, Effort};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("start").required(true).args(["menu_count", "state", "board"])))]
pub struct ReviewArgs {
    /// An .fm2 or .bk2, or a file of pad lines; `-` reads standard input
    movie: PathBuf,

    /// The movie's frame, from 0, that is the start's first play frame [default: its first]
    #[arg(long, value_name = "FRAME")]
    first_frame: Option<usize>,

    /// Start on a round's first stage, after this many frames in the menu
    #[arg(long, value_name = "N", value_parser = read_menu_count)]
    menu_count: Option<u8>,

    /// With --menu-count: the round chosen in the menu [default: 1]
    #[arg(long, value_name = "N", conflicts_with_all = ["state", "board"])]
    #[arg(value_parser = value_parser!(u8).range(1..=i64::from(Round::LAST.number())))]
    round: Option<u8>,

    /// With --menu-count: the speed chosen in the menu [default: medium]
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

    /// How many positions to search at most for the best plan
    #[arg(long, env = "YOSHIS_COOKIE_EFFORT", default_value = "normal", ignore_case = true)]
    #[arg(value_parser = word::<Effort>())]
    effort: Effort,

    /// Whether the best plan may let new cookies land; it always may if there is no other plan
    #[arg(long, env = "YOSHIS_COOKIE_INCOMING", default_value = "avoid", ignore_case = true)]
    #[arg(value_parser = word::<IncomingPolicy>())]
    incoming: IncomingPolicy,

    /// The point to count frames up to; a TAS is timed to its last press
    #[arg(long, env = "YOSHIS_COOKIE_UNTIL", default_value = "end", ignore_case = true)]
    #[arg(value_parser = word::<Until>())]
    until: Until,

    /// Print the JSON that /v1/review gives
    #[arg(long, env = "YOSHIS_COOKIE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

impl ReviewArgs {
    fn start(&self) -> Outcome<Start> {
        let odds = self.odds.cartridge().map(|it| it.odds).unwrap_or_default();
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
    let start = args.start()?;
    let ReviewArgs { movie, first_frame, effort, incoming, until, json, .. } = args;
    let file = read_file(&movie).map_err(|error| format!("{movie:?} cannot be read: {error}"))?;
    let movie = Movie::read(&file)?;
    let playback = Playback::new(*start.play().position(), &movie, first_frame)?;
    let review =
        ReviewQuestion { playback, effort, incoming, until }.run(&(), &Control::default())?;
    output::print(&if json {
        serde_json::to_string(&ReviewReply::new(&start, &review))? + "\n"
    } else {
        report::page(&review)
    })
}
