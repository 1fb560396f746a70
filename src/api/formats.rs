//! The forms that a reply takes: JSON, a line of text, pad input and CSV.

use std::fmt::Write;

use axum::body::Body;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use serde::Serialize;

use super::problem::Problem;
use crate::engine::ranking::Ranking;
use crate::engine::route::Route;
use crate::engine::solve::Verified;
use crate::game::Transcript;

/// What every handler returns.
pub type Reply = Result<Response, Problem>;

/// The `format` parameter.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Json,
    Text,
    Fm2,
    Tas,
    Csv,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["json", "text", "fm2", "tas", "csv"][self as usize]
    }
}

const TEXT: &str = "text/plain; charset=utf-8";

pub fn typed(content_type: &'static str, body: impl Into<Body>) -> Response {
    let mut response = Response::new(body.into());
    // Room for those that the transport adds.
    response.headers_mut().reserve(12);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}

pub fn json(reply: &impl Serialize) -> Reply {
    // Room for the outcome of a usual plan on the largest dealt board.
    let mut body = Vec::with_capacity(4096);
    serde_json::to_writer(&mut body, reply).map_err(|_| Problem::internal())?;
    Ok(typed("application/json", body))
}

pub fn verdict_line(best: &Verified) -> Response {
    let plan = best.plan.as_ref().map_or_else(|| "-".to_owned(), ToString::to_string);
    typed(TEXT, format!("{} {plan}\n", best.verdict.name()))
}

/// A line for each frame: an FCEUX movie's, or else TAS Editor's paste text.
pub fn pad_input(transcript: &Transcript, format: Format) -> Reply {
    let frames = transcript.buttons();
    let mut text = String::new();
    let written = if format == Format::Fm2 {
        frames.iter().try_for_each(|buttons| writeln!(text, "|0|{buttons:#}|||"))
    } else {
        text = format!("TAS {}\n", frames.len());
        frames.iter().try_for_each(|buttons| writeln!(text, "{buttons}"))
    };
    written.map_err(|_| Problem::internal())?;
    Ok(typed(TEXT, text))
}

/// Every cell is a number or in the service's own notation, so none can be a formula.
fn csv<Row: Serialize>(header: &[&str], mut rows: impl Iterator<Item = Row>) -> Reply {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written =
        writer.write_record(header).and_then(|()| rows.try_for_each(|it| writer.serialize(it)));
    let body =
        written.ok().and_then(|()| writer.into_inner().ok()).ok_or_else(Problem::internal)?;
    Ok(typed("text/csv; charset=utf-8", body))
}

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
