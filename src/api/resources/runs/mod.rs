//! `/v1/route`, `/v1/routes` and `/v1/identify`.

mod identification;
mod parameters;
mod ranking;
mod route;
mod totals;

use std::sync::Arc;

use identification::IdentificationReply;
use parameters::{
    BOARDS_SEEN, FIRST_STAGE, LAST_ROUND, MIN_PLAN_WINDOW, MIN_WINDOW, PACE, PLANS, STEER, WIDEN,
    conflict, style,
};
use ranking::RankingReply;
use route::RouteReply;

use super::State;
use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    INCOMING, MENU_COUNT, OBJECTIVE, ROUND, SPEED, STATE, TABLE_FORMAT, TAP,
};
use crate::api::input::{Ask, Fields, Question, Spec, start};
use crate::api::problem::{Code, Problem};
use crate::engine::Refusal;
use crate::engine::runs::identify::{Identification, Sighting};
use crate::engine::runs::ranking::{RankedRoute, Ranking};
use crate::engine::runs::route::Run;
use crate::engine::runs::survey::Menu;
use crate::engine::runs::{Departure, Steer};
use crate::engine::search::Search;
use crate::game::{Action, Carry, Plan, Stage};
use crate::solver::Control;

/// A start from the menu, with the choices made there.
fn menu_start(fields: &Fields) -> Result<Carry, Problem> {
    let (round, speed) = start::round_and_speed(fields)?;
    Ok(Carry::from_menu(0, round, speed).with_odds(fields.odds()))
}

pub struct RouteRequest(Run, Format);

impl Question for RouteRequest {
    const PARAMETERS: &[&Spec] = &[
        &MENU_COUNT.spec,
        &ROUND.spec,
        &SPEED.spec,
        &STATE.spec,
        &LAST_ROUND.spec,
        &OBJECTIVE.spec,
        &STEER.spec,
        &PLANS.spec,
        &TABLE_FORMAT.spec,
        &PACE.spec,
        &TAP.spec,
        &WIDEN.spec,
        &INCOMING.spec,
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let from = Departure::of(start::stage_start(fields)?).ok_or_else(Problem::internal)?;
        let (style, plans) = (style(fields, from.stage.round())?, fields.all(&PLANS)?);
        if fields.has(&WIDEN.spec) && from.menu_count.is_none() {
            return Err(conflict(
                &WIDEN.spec,
                "widen goes with menu_count, not with state; remove it",
            ));
        }
        let is_timed =
            |plan: &Plan| plan.actions().iter().any(|it| !matches!(it, Action::Shift(_)));
        if let Some(place) = plans.iter().position(is_timed).filter(|_| style.steer == Steer::Cues)
        {
            let detail = format!(
                "plan {} has B or W, but with steer=cues a plan is shifts alone",
                place + 1
            );
            return Err(conflict(&PLANS.spec, detail));
        }
        let run = Run::new(from, style, plans).map_err(|refusal| match refusal {
            Refusal::ExpertRound(_) if from.menu_count.is_none() => {
                Problem::from(refusal).about(STATE.spec.name)
            }
            _ => refusal.into(),
        })?;
        Ok(Self(run, fields.or_default(&TABLE_FORMAT)?))
    }
}

/// Route a run
///
/// From `menu_count` or `state` to the end of `last_round`: each stage's board and plan. Rounds 11
/// to 99 need `incoming=use`, and are routed one at a time.
#[utoipa::path(
    get, path = "/v1/route", tag = "runs", operation_id = "route",
    params(Ask<RouteRequest>),
    responses((status = 200, description = "The route; in CSV, a row for each stage.",
        content((RouteReply = "application/json"), (String = "text/csv")))),
)]
pub async fn route(app: State, Ask(RouteRequest(run, format)): Ask<RouteRequest>) -> Reply {
    let route = if run.is_plain() {
        Arc::new(run.run(&Control::default())?)
    } else {
        app.searches.ask(run).await?
    };
    if format == Format::Csv { route::csv(&route) } else { formats::json(&RouteReply::new(&route)) }
}

pub struct RankingRequest {
    menu: Menu,
    min_window: u16,
    min_plan_window: u16,
    format: Format,
}

impl Question for RankingRequest {
    const PARAMETERS: &[&Spec] = &[
        &ROUND.spec,
        &LAST_ROUND.spec,
        &SPEED.spec,
        &OBJECTIVE.spec,
        &STEER.spec,
        &MIN_WINDOW.spec,
        &TABLE_FORMAT.spec,
        &PACE.spec,
        &TAP.spec,
        &WIDEN.spec,
        &MIN_PLAN_WINDOW.spec,
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let start = menu_start(fields)?;
        Ok(Self {
            menu: Menu::new(start, style(fields, start.stage.round())?)?,
            min_window: fields.or_default(&MIN_WINDOW)?,
            min_plan_window: fields.or_default(&MIN_PLAN_WINDOW)?,
            format: fields.or_default(&TABLE_FORMAT)?,
        })
    }
}

/// Rank the menu counts
///
/// When to press Start: the totals of every count's route, best first.
#[utoipa::path(
    get, path = "/v1/routes", tag = "runs", operation_id = "rank_routes",
    params(Ask<RankingRequest>),
    responses((status = 200, description = "The ranking; in CSV, a row for each count.",
        content((RankingReply = "application/json"), (String = "text/csv")))),
)]
pub async fn routes(app: State, Ask(request): Ask<RankingRequest>) -> Reply {
    let RankingRequest { menu, min_window, min_plan_window, format } = request;
    let ranking = app.searches.ask(Ranking(menu)).await?;
    let is_wide = |it: &&RankedRoute| {
        it.window.length >= min_window && it.plan_window.length >= min_plan_window
    };
    let reply = RankingReply::new(ranking.iter().filter(is_wide), &menu.style);
    if format == Format::Csv { reply.csv() } else { formats::json(&reply) }
}

impl Question for Sighting {
    const PARAMETERS: &[&Spec] = &[
        &BOARDS_SEEN.spec,
        &ROUND.spec,
        &LAST_ROUND.spec,
        &SPEED.spec,
        &OBJECTIVE.spec,
        &FIRST_STAGE.spec,
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let limit = fields.settings.max_boards;
        if fields.count(&BOARDS_SEEN.spec) > limit {
            let detail = format!("there are more than {limit} boards; give only the first few");
            return Err(Problem::new(Code::TooManyBoards, detail).about(BOARDS_SEEN.spec.name));
        }
        let (menu, seen) = (menu_start(fields)?, fields.all(&BOARDS_SEEN)?);
        let round = menu.stage.round();
        let stage = fields.get(&FIRST_STAGE)?.and_then(|number| Stage::new(round, number));
        Ok(Self::new(menu, stage, style(fields, round)?, seen)?)
    }
}

/// Which run am I on?
///
/// The runs that deal the boards you saw, and what to play next: from the menu, or with `stage`
/// from anywhere. Those that fit only if a line was drawn on the way are listed apart.
#[utoipa::path(
    get, path = "/v1/identify", tag = "runs", operation_id = "identify",
    params(Ask<Sighting>),
    responses((status = 200, description = "The runs that fit, if any.", body = IdentificationReply)),
)]
pub async fn identify(app: State, Ask(sighting): Ask<Sighting>) -> Reply {
    let mut found = Identification::clone(&*app.searches.ask(sighting.clone()).await?);
    if let Some(menu) = sighting.menu() {
        found.candidates = sighting.candidates_in(&app.searches.ask(menu).await?);
    }
    formats::json(&IdentificationReply::new(found, &sighting))
}
