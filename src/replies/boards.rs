//! A board that was typed, and a round's 256 first boards with their best plans.

use rustc_hash::FxHashSet;
use serde::Serialize;
use utoipa::ToSchema;

use super::deal::DealReply;
use super::words::{PlanText, VerdictWord};
use crate::book::Book;
use crate::engine::solve::Verified;
use crate::game::{Deal, Round};

/// A board as replies write it.
#[derive(Serialize, ToSchema)]
pub struct Reading {
    /// Rows from the top, joined by `/`, with `.` for a cookie that is not known.
    #[schema(examples("HF./FH."))]
    pub board: String,
}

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

impl BoardsReply {
    /// From the deals of menu counts 0 to 255, in order.
    pub fn new(round: Round, solved: Vec<(Deal, Verified)>) -> Self {
        let distinct = solved.iter().map(|(deal, _)| deal.board()).collect::<FxHashSet<_>>().len();
        let entry = |((deal, best), count): ((Deal, Verified), u8)| {
            let (shifts, frames) = (best.transcript.end.shifts(), best.transcript.end.frames());
            let (verdict, plan) = (VerdictWord(best.verdict), best.plan.map(PlanText));
            let best = Best { verdict, plan, shifts, frames };
            MenuDeal { deal: DealReply::new(&deal, Some(count)), best }
        };
        let boards = solved.into_iter().zip(0..=u8::MAX).map(entry).collect();
        Self { round: round.number(), distinct, book: Book::shipped().digest(), boards }
    }
}
