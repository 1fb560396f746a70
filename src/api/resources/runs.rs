//! `/v1/route`, `/v1/routes` and `/v1/identify`.

use std::sync::Arc;

use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    EFFORT, INCOMING, MENU_COUNT, OBJECTIVE, ROUND, ROUTE_FORMAT, SPEED, STATE, TABLE_FORMAT, TAP,
    UNTIL,
};
use crate::api::input::runs::{
    BOARDS_SEEN, FIRST_STAGE, LAST_ROUND, MIN_PLAN_WINDOW, MIN_WINDOW, PACE, PLANS, SLIPS, STEER,
    THINK, WALK, WIDEN, conflict, style,
};
use crate::api::input::{Ask, Fields, FromFields, Spec, start};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::Refusal;
use crate::engine::runs::chances::MaybeOutlook;
use crate::engine::runs::identify::{Identification, Sighting};
use crate::engine::runs::ranking::{RankedRoute, Ranking};
use crate::engine::runs::route::Run;
use crate::engine::runs::survey::Menu;
use crate::engine::search::{Informed, Search};
use crate::game::{Action, Carry, Plan, Stage};
use crate::replies::runs::{IdentificationReply, RankingReply, RouteReply};
use crate::solver::Control;
use crate::steer::safe::Terms;

/// A start from the menu, with the choices made there.
fn menu_start(fields: &Fields) -> Result<Carry, Problem> {
    let (round, speed) = start::round_and_speed(fields)?;
    Ok(Carry::from_menu(0, round, speed).with_odds(fields.odds()))
}

async fn outlook(work: &Work, terms: Option<Terms>) -> Result<MaybeOutlook, Problem> {
    let Some(terms) = terms else { return Ok(None) };
    work.search(terms).await.map(Some)
}

pub struct RouteRequest(Run, Format);

impl FromFields for RouteRequest {
    const PARAMETERS: &[&Spec] = &[
        &MENU_COUNT.spec,
        &ROUND.spec,
        &SPEED.spec,
        &STATE.spec,
        &LAST_ROUND.spec,
        &OBJECTIVE.spec,
        &STEER.spec,
        &PLANS.spec,
        &ROUTE_FORMAT.spec,
        &PACE.spec,
        &TAP.spec,
        &WIDEN.spec,
        &INCOMING.spec,
        &UNTIL.spec,
        &EFFORT.spec,
        &THINK.spec,
        &WALK.spec,
        &SLIPS.spec,
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let start = start::stage_start(fields)?;
        let (from, menu_count) = (start.state().ok_or_else(Problem::internal)?, start.menu_count());
        let (style, plans) = (style(fields, from.stage().round())?, fields.all(&PLANS)?);
        if fields.has(&WIDEN.spec) && menu_count.is_none() {
            return Err(conflict(
                &WIDEN.spec,
                "widen goes with menu_count, not with state; remove it",
            ));
        }
        if !style.steer.is_by_hand() && plans.iter().any(|it| !it.cues.is_empty()) {
            return Err(conflict(
                &PLANS.spec,
                "a plan with cues goes with steer=safe or steer=cues",
            ));
        }
        // Those routes find their own cues.
        let plans = Vec::from_iter(plans.into_iter().map(|cued| cued.plan));
        let is_timed =
            |plan: &Plan| plan.actions().iter().any(|it| !matches!(it, Action::Shift(_)));
        if let Some(place) = plans.iter().position(is_timed).filter(|_| style.steer.is_by_hand()) {
            let detail = format!(
                "plan {} has B or W, but with steer={} a plan is shifts alone",
                place + 1,
                style.steer.name()
            );
            return Err(conflict(&PLANS.spec, detail));
        }
        let run = Run::new(from, menu_count, style, plans).map_err(|refusal| match refusal {
            Refusal::ExpertRound(_) if menu_count.is_none() => {
                Problem::from(refusal).about(STATE.spec.name)
            }
            _ => refusal.into(),
        })?;
        Ok(Self(run, fields.or_default(&ROUTE_FORMAT)?))
    }
}

/// Route a run
///
/// From `menu_count` or `state` to the end of `last_round`: each stage's board and plan. Rounds 11
/// to 99 need `incoming=use`, and are routed one at a time.
#[utoipa::path(
    get, path = "/v1/route", tag = "runs", operation_id = "route",
    params(Ask<RouteRequest>),
    responses((status = 200, description = "The route; in CSV or text, a line for each stage.",
        content((RouteReply = "application/json"), (String = "text/csv"), (String = "text/plain")))),
)]
pub async fn route(work: Work, Ask(RouteRequest(run, format)): Ask<RouteRequest>) -> Reply {
    let route = if run.is_plain() {
        work.costly(move || Ok(Arc::new(Informed(run, None).run(&Control::default())?))).await?
    } else {
        let outlook = outlook(&work, run.terms()).await?;
        work.search(Informed(run, outlook)).await?
    };
    let write = move || match format {
        Format::Csv => formats::csv(RouteReply::table(&route)),
        Format::Text => Ok(formats::typed(formats::TEXT, RouteReply::lines(&route))),
        _ => formats::json(&RouteReply::new(&route)),
    };
    work.costly(write).await
}

pub struct RankingRequest {
    menu: Menu,
    min_window: u16,
    min_plan_window: u16,
    format: Format,
}

impl FromFields for RankingRequest {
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
        &UNTIL.spec,
        &THINK.spec,
        &WALK.spec,
        &SLIPS.spec,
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
pub async fn routes(work: Work, Ask(request): Ask<RankingRequest>) -> Reply {
    let RankingRequest { menu, min_window, min_plan_window, format } = request;
    let ranking = work.search(Informed(Ranking(menu), outlook(&work, menu.terms()).await?)).await?;
    let is_wide = move |it: &&RankedRoute| {
        it.window.length >= min_window && it.plan_window.length >= min_plan_window
    };
    let write = move || {
        let reply = RankingReply::new(ranking.iter().filter(is_wide), &menu.style);
        if format == Format::Csv { formats::csv(reply.table()) } else { formats::json(&reply) }
    };
    work.costly(write).await
}

impl FromFields for Sighting {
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
pub async fn identify(work: Work, Ask(sighting): Ask<Sighting>) -> Reply {
    let found = work.search(sighting.clone()).await?;
    let survey = match sighting.menu() {
        Some(menu) => Some(work.search(menu).await?),
        None => None,
    };
    let write = move || {
        let mut found = Identification::clone(&found);
        if let Some(survey) = survey {
            found.candidates = sighting.candidates_in(&survey);
        }
        formats::json(&IdentificationReply::new(found, &sighting))
    };
    work.costly(write).await
}
