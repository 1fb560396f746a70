//! `yoshis-cookie review`.

mod report;

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::{ArgGroup, value_parser};

use super::output;
use super::solve::word;
use crate::api::read_cell;
use crate::engine::cartridge::read_odds;
use crate::engine::review::{Playback, ReviewQuestion};
use crate::engine::search::Search;
use crate::engine::solve::IncomingPolicy;
use crate::engine::start::{Origin, Start};
use crate::game::{Board, Odds, Round, Speed, Stage, State};
use crate::movie::Movie;
use crate::replies::review::ReviewReply;
use crate::solver::{Control, Effort};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("start").required(true).args(["menu_count", "state", "board"])))]
pub struct ReviewArgs {
    /// An .fm2 or .bk2, or a file of pad lines; `-` reads standard input
    movie: PathBuf,

    /// The movie's frame, from 0, that is the start's first play frame
    #[arg(long, value_name = "FRAME", default_value_t = 0)]
    first_frame: usize,

    /// Start on a round's first stage, after this many frames in the menu
    #[arg(long, value_name = "N")]
    menu_count: Option<u64>,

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
    #[arg(long)]
    board: Option<Board>,

    /// With --board: the cursor, from 0 and from the top left [default: where the game puts it]
    #[arg(long, value_name = "ROW,COLUMN", conflicts_with_all = ["state", "menu_count"])]
    #[arg(value_parser = |text: &str| read_cell(text).ok_or("write it like 1,2"))]
    cursor: Option<(usize, usize)>,

    /// Read the odds of incoming cookies from your copy of the game
    #[arg(long, env = "YOSHIS_COOKIE_CARTRIDGE", value_name = "GAME.nes", value_parser = read_odds)]
    cartridge: Option<Odds>,

    /// How many positions to search at most for the best plan
    #[arg(long, env = "YOSHIS_COOKIE_EFFORT", default_value = "normal", ignore_case = true)]
    #[arg(value_parser = word::<Effort>())]
    effort: Effort,

    /// Whether the best plan may let new cookies land; it always may if it must
    #[arg(long, env = "YOSHIS_COOKIE_INCOMING", default_value = "avoid", ignore_case = true)]
    #[arg(value_parser = word::<IncomingPolicy>())]
    incoming: IncomingPolicy,

    /// Print the JSON that /v1/review gives
    #[arg(long, env = "YOSHIS_COOKIE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

impl ReviewArgs {
    fn start(&self) -> Result<Start, Box<dyn Error>> {
        let odds = self.cartridge.unwrap_or_default();
        if let Some(board) = self.board {
            return Ok(Start::bare(board, self.cursor)?);
        }
        if let Some(state) = self.state {
            return Ok(state.with_odds(odds).into());
        }
        let menu_count = (self.menu_count.unwrap_or_default() % 256) as u8;
        let round = self.round.and_then(Round::new).unwrap_or(Stage::FIRST.round());
        let origin = Origin::from_menu(menu_count, round, self.speed.unwrap_or_default());
        Ok(Start::Stage(origin.with_odds(odds)))
    }
}

/// Reads one byte past the limit at most, which is enough for the movie to be refused.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut file = Vec::new();
    source.take(Movie::MAX_BYTES as u64 + 1).read_to_end(&mut file)?;
    Ok(file)
}

pub fn run(args: ReviewArgs) -> Result<(), Box<dyn Error>> {
    let start = args.start()?;
    let ReviewArgs { movie, first_frame, effort, incoming, json, .. } = args;
    let file = read_file(&movie).map_err(|error| format!("{movie:?} cannot be read: {error}"))?;
    let movie = Movie::read(&file)?;
    let playback = Playback::new(*start.play().position(), movie.frames(), first_frame)?;
    let review = ReviewQuestion { playback, effort, incoming }.run(&Control::default())?;
    output::print(&if json {
        serde_json::to_string(&ReviewReply::new(&start, first_frame, &review))? + "\n"
    } else {
        report::page(&review, first_frame)
    })
}
