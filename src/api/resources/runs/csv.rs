//! Routes and rankings for a spreadsheet.

use crate::api::formats::{Reply, csv};
use crate::engine::runs::ranking::Ranking;
use crate::engine::runs::route::Route;

pub fn route_csv(route: &Route) -> Reply {
    #[rustfmt::skip]
    const HEADER: &[&str] = &[
        "round", "stage", "board", "plan", "verdict",
        "shifts", "frames", "spare_frames", "max_pace", "evidence", "state",
    ];
    let rows = route.stages.iter().map(|it| {
        let deal = &it.deal;
        let what = (deal.round, deal.stage, &deal.board, &it.plan, &it.verdict);
        (what, (it.shifts, it.frames, it.spare_frames, it.max_pace, &deal.evidence, &deal.state))
    });
    csv(HEADER, rows)
}

pub fn ranking_csv(ranking: &Ranking) -> Reply {
    #[rustfmt::skip]
    const HEADER: &[&str] = &[
        "menu_count", "board", "complete", "blocked_round", "blocked_stage",
        "shifts", "frames", "max_pace", "evidence",
        "same_as", "window_first", "window_last", "window_length",
    ];
    let rows = ranking.routes.iter().map(|it| {
        let (totals, window) = (&it.totals, it.window);
        let blocked_at = totals.blocked_at.map(|at| (at.round, at.stage)).unzip();
        (
            (it.menu_count, &it.board, totals.complete, blocked_at),
            (totals.shifts, totals.frames, totals.max_pace, &totals.evidence),
            (it.same_as, window.first, window.last, window.length),
        )
    });
    csv(HEADER, rows)
}
