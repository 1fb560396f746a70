//! Which run a runner is on, from the boards that they have seen.

use serde::Serialize;
use utoipa::ToSchema;

use super::route::Style;
use super::survey::{Menu, Surveyed};
use crate::book::Book;
use crate::engine::Refusal;
use crate::game::{Glimpse, Round, Speed, Stage};
use crate::replies::words::{BoardText, PlanText, StateText};

/// A run that opens with the boards given.
#[derive(Serialize, ToSchema)]
struct Candidate {
    /// The counts that deal it, lowest first.
    #[schema(value_type = Vec<u32>)]
    menu_counts: Vec<u8>,
    /// The last board given, with every cookie filled in.
    board: BoardText,
    /// The start of that board's stage, for the lowest of the counts.
    state: StateText,
    /// What to play on that board; null if nothing clears it.
    plan: Option<PlanText>,
    /// The board that the plan leads to, if the game goes on.
    next_board: Option<BoardText>,
    #[serde(skip)]
    same_as: u8,
}

/// Each distinct unsteered run that opens with the boards given.
#[derive(Serialize, ToSchema)]
pub struct Identification {
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
    candidates: Vec<Candidate>,
}

/// The runs to tell apart: those through `style`'s last round, or as far as `boards` boards reach.
pub fn menu_to_survey(
    round: Round,
    speed: Speed,
    style: Style,
    boards: usize,
) -> Result<Menu, Refusal> {
    style.stages_from(round.first_stage())?;
    let whole_game = std::iter::successors(Some(round.first_stage()), |it: &Stage| it.next());
    let too_many = || Refusal::TooManyBoards { given: boards, stages: whole_game.clone().count() };
    let reached = whole_game.clone().nth(boards.saturating_sub(1)).ok_or_else(too_many)?;
    Menu::new(round, speed, Style { last_round: style.last_round.max(reached.round()), ..style })
}

fn candidate(surveyed: &Surveyed, seen: &[Glimpse]) -> Option<Candidate> {
    let stages = surveyed.route.stages.get(..seen.len())?;
    let fits = seen.iter().zip(stages).all(|(glimpse, stage)| glimpse.fits(&stage.deal.board.0));
    stages.last().filter(|_| fits).map(|last| Candidate {
        menu_counts: vec![surveyed.menu_count],
        board: last.deal.board.clone(),
        state: last.deal.state.clone(),
        plan: last.plan.clone(),
        next_board: last.next.map(|carry| BoardText(*carry.deal().board())),
        same_as: surveyed.same_as,
    })
}

pub fn identify(survey: &[Surveyed], seen: &[Glimpse]) -> Identification {
    let mut candidates: Vec<Candidate> = Vec::new();
    for new in survey.iter().filter_map(|surveyed| candidate(surveyed, seen)) {
        // Runs that agree through the survey's last round may still part at the board after it.
        let is_same =
            |it: &&mut Candidate| it.same_as == new.same_as && it.next_board == new.next_board;
        match candidates.iter_mut().find(is_same) {
            Some(known) => known.menu_counts.extend(new.menu_counts),
            None => candidates.push(new),
        }
    }
    Identification { book: Book::shipped().digest(), candidates }
}
