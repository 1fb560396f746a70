//! A ranking, in JSON and for a spreadsheet.

use serde::Serialize;
use utoipa::ToSchema;

use super::totals::{TotalsReply, WindowReply};
use crate::book::Book;
use crate::engine::runs::player::Player;
use crate::engine::runs::ranking::RankedRoute;
use crate::replies::words::BoardText;

/// One menu count's route, without its stages.
#[derive(Serialize, ToSchema)]
#[schema(as = RankedRoute)]
struct Row {
    menu_count: u8,
    /// The run's first board.
    board: BoardText,
    /// The lowest count that deals the same run.
    same_as: u8,
    /// The consecutive counts that deal the same run.
    window: WindowReply,
    /// The consecutive counts on which these plans and cues work, though the cookies' kinds may
    /// differ.
    plan_window: WindowReply,
    /// How many `patterns` its route has.
    pattern_count: usize,
    #[serde(flatten)]
    totals: TotalsReply,
}

/// Menu counts, best first. Complete routes come first, by the objective: with `steer=safe` that is
/// the frames plus a penalty for risk, and with `until` the last press. Blocked routes follow, the
/// furthest first. Ties go to the wider window (not with `steer=hurry`), and then to the shorter wait,
/// where count 0 is a wait of 256 frames.
#[derive(Serialize, ToSchema)]
#[schema(as = Ranking)]
pub struct RankingReply {
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
    routes: Vec<Row>,
}

impl RankingReply {
    pub fn new<'a>(routes: impl Iterator<Item = &'a RankedRoute>, player: Player) -> Self {
        let row = |it: &RankedRoute| Row {
            menu_count: it.menu_count,
            board: BoardText(it.first_board),
            same_as: it.same_as,
            window: it.window.into(),
            plan_window: it.plan_window.into(),
            pattern_count: it.boards_to_learn,
            totals: TotalsReply::new(it.totals, player),
        };
        Self { book: Book::shipped().digest(), routes: routes.map(row).collect() }
    }

    /// The header and the rows for a spreadsheet.
    pub fn table(&self) -> (&[&str], impl Iterator<Item = impl Serialize>) {
        #[rustfmt::skip]
        const HEADER: &[&str] = &[
            "menu_count", "board", "complete", "blocked_round", "blocked_stage",
            "shifts", "frames", "max_pace", "evidence",
            "same_as", "window_first", "window_last", "window_length",
            "plan_window_first", "plan_window_last", "plan_window_length", "cue_count", "pattern_count",
            "chance", "last_press",
        ];
        let rows = self.routes.iter().map(|it| {
            let totals = &it.totals;
            let blocked_at = totals.blocked_at.map(|at| (at.round, at.stage)).unzip();
            (
                (it.menu_count, &it.board, totals.complete, blocked_at),
                (totals.shifts, totals.frames, totals.max_pace, &totals.evidence),
                (it.same_as, it.window.cells()),
                (it.plan_window.cells(), totals.cue_count, it.pattern_count, totals.chance),
                totals.last_press,
            )
        });
        (HEADER, rows)
    }
}
