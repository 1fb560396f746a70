//! A round's 256 first boards, each with its best plan.

use rustc_hash::FxHashSet;
use serde::Serialize;
use utoipa::ToSchema;

use super::Refusal;
use super::deal::{DealReply, menu_table};
use super::solve::Verified;
use super::words::{PlanText, VerdictWord};
use crate::book::Book;
use crate::game::{Round, Speed};
use crate::solver::{Control, Objective};

/// What `solve` gives a deal.
#[derive(Serialize, ToSchema)]
struct Best {
    verdict: VerdictWord,
    plan: Option<PlanText>,
    shifts: u32,
    frames: u32,
}

/// A deal from the menu, with its best plan.
#[derive(Serialize, ToSchema)]
struct MenuDeal {
    #[serde(flatten)]
    deal: DealReply,
    best: Best,
}

/// Every first board of a round.
#[derive(Serialize, ToSchema)]
#[schema(as = Boards)]
pub struct BoardsReply {
    round: u8,
    /// How many different boards there are.
    distinct: usize,
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
    /// The deals of menu counts 0 to 255, in order.
    boards: Vec<MenuDeal>,
}

pub fn boards(round: Round, speed: Speed, objective: Objective) -> Result<BoardsReply, Refusal> {
    let (table, control) = (menu_table(round, speed), Control::default());
    let with_best = |deal: &DealReply| {
        let best = Verified::of_deal(&deal.state.0.deal(), objective, &control)?;
        let (shifts, frames) = (best.transcript.end.shifts(), best.transcript.end.frames());
        let (verdict, plan) = (VerdictWord(best.verdict), best.plan.map(PlanText));
        Ok(MenuDeal { deal: deal.clone(), best: Best { verdict, plan, shifts, frames } })
    };
    Ok(BoardsReply {
        round: round.number(),
        distinct: table.iter().map(|deal| &deal.board).collect::<FxHashSet<_>>().len(),
        book: Book::shipped().digest(),
        boards: table.iter().map(with_best).collect::<Result<_, Refusal>>()?,
    })
}
