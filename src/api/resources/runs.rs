//! `/v1/route`, `/v1/routes` and `/v1/identify`.

use std::sync::Arc;

use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    EFFORT, INCOMING, MENU_COUNT, OBJECTIVE, ROUND, ROUTE_FORMAT, SPEED, STATE, TABLE_FORMAT, TAP,
    UNTIL,
};
use crate::api::input::player::player;
use crate::api::input::runs::{
    BOARDS_SEEN, FIRST_STAGE, LAST_ROUND, MIN_PLAN_WINDOW, MIN_WINDOW, PACE, PLANS, SLIPS, STEER,
    THINK, WALK, WIDEN,
};
use crate::api::input::{Fields, FromFields, Params, Spec, specs, start};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::Refusal;
use crate::engine::runs::identify::{Identification, IdentifyQuestion};
use crate::engine::runs::player::SafeTable;
use crate::engine::runs::ranking::{RankedRoute, Ranking};
use crate::engine::runs::route::Run;
use crate::engine::runs::survey::Survey;
use crate::engine::search::Search;

use crate::game::{Action, Carry, Stage};
use crate::people::CuedPlan;
use crate::replies::runs::{IdentificationReply, RankingReply, RouteReply};
use crate::solver::Control;
use crate::steer::safe::CostTableKey;

/// A start from the menu, with the choices made there.
fn menu_start(fields: &Fields) -> Result<Carry, Problem> {
    let (round, speed) = start::round_and_speed(fields)?;
    Ok(Carry::from_menu(0, round, speed).with_odds(fields.odds()))
}

/// The cost table of a safe route, from the search cache or else newly made.
async fn cost_table(work: &Work, key: Option<CostTableKey>) -> Result<SafeTable, Problem> {
    let Some(key) = key else { return Ok(None) };
    work.search(key, ()).await.map(Some)
}

pub struct RouteRequest(Run, Format);

impl FromFields for RouteRequest {
    const PARAMETERS: &[&Spec] = specs! {
        MENU_COUNT, ROUND, SPEED, STATE, LAST_ROUND, OBJECTIVE, STEER, PLANS, ROUTE_FORMAT,
        PACE, TAP, WIDEN, INCOMING, UNTIL, EFFORT, THINK, WALK, SLIPS,
    };

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let start = start::stage_start(fields)?;
        let (from, menu_count) = (start.state().ok_or_else(Problem::internal)?, start.menu_count);
        let last_round = fields.get(&LAST_ROUND)?.unwrap_or(from.stage().round());
        let (player, plans) = (player(fields)?, fields.all(&PLANS)?);
        let detail = "widen goes with menu_count, not with state; remove it";
        WIDEN.spec.refuse_if(fields.has(&WIDEN.spec) && menu_count.is_none(), detail)?;
        for (CuedPlan { plan, cues }, number) in plans.iter().zip(1..) {
            let detail = "a plan with cues goes with steer=safe or steer=cues";
            PLANS.spec.refuse_if(!cues.is_empty() && !player.is_by_hand(), detail)?;
            let is_timed = plan.actions().iter().any(|it| !matches!(it, Action::Shift(_)));
            let detail =
                format_args!("plan {number} has B or W, but a person's plan is shifts alone");
            PLANS.spec.refuse_if(is_timed && player.is_by_hand(), detail)?;
        }
        // The given cues are dropped, because a person's route finds its own.
        let plans = Vec::from_iter(plans.into_iter().map(|cued| cued.plan));
        let run = Run::new(from, menu_count, player, last_round, plans).map_err(|it| match it {
            Refusal::ExpertRound(_) if menu_count.is_none() => {
                Problem::from(it).about(STATE.spec.name)
            }
            _ => it.into(),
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
    params(Params<RouteRequest>),
    responses((status = 200, description = "The route; in CSV or text, a line for each stage.",
        content((RouteReply = "application/json"), (String = "text/csv"), (String = "text/plain")))),
)]
pub async fn route(work: Work, Params(RouteRequest(run, format)): Params<RouteRequest>) -> Reply {
    let route = if run.needs_no_search() {
        work.costly(move || Ok(Arc::new(run.run(&None, &Control::default())?))).await?
    } else {
        let table = cost_table(&work, run.table_key()).await?;
        work.search(run, table).await?
    };
    let write = move || match format {
        Format::Csv => formats::csv(RouteReply::table(&route)),
        Format::Text => Ok(formats::typed(formats::TEXT, RouteReply::lines(&route))),
        _ => formats::json(&RouteReply::new(&route)),
    };
    work.costly(write).await
}

pub struct RankingRequest {
    survey: Survey,
    min_window: u16,
    min_plan_window: u16,
    format: Format,
}

impl FromFields for RankingRequest {
    const PARAMETERS: &[&Spec] = specs! {
        ROUND, LAST_ROUND, SPEED, OBJECTIVE, STEER, MIN_WINDOW, TABLE_FORMAT,
        PACE, TAP, WIDEN, MIN_PLAN_WINDOW, UNTIL, THINK, WALK, SLIPS,
    };

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let start = menu_start(fields)?;
        let last_round = fields.get(&LAST_ROUND)?.unwrap_or(start.stage.round());
        Ok(Self {
            survey: Survey::new(start, player(fields)?, last_round)?,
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
    params(Params<RankingRequest>),
    responses((status = 200, description = "The ranking; in CSV, a row for each count.",
        content((RankingReply = "application/json"), (String = "text/csv")))),
)]
pub async fn routes(work: Work, Params(request): Params<RankingRequest>) -> Reply {
    let RankingRequest { survey, min_window, min_plan_window, format } = request;
    let ranking =
        work.search(Ranking(survey), cost_table(&work, survey.table_key()).await?).await?;
    let is_wide = move |it: &&RankedRoute| {
        it.window.length >= min_window && it.plan_window.length >= min_plan_window
    };
    let write = move || {
        let reply = RankingReply::new(ranking.iter().filter(is_wide), survey.player);
        if format == Format::Csv { formats::csv(reply.table()) } else { formats::json(&reply) }
    };
    work.costly(write).await
}

impl FromFields for IdentifyQuestion {
    const PARAMETERS: &[&Spec] =
        specs![BOARDS_SEEN, ROUND, LAST_ROUND, SPEED, OBJECTIVE, FIRST_STAGE];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let limit = fields.settings.max_boards;
        if fields.count(&BOARDS_SEEN.spec) > limit {
            let detail = format!("there are more than {limit} boards; give only the first few");
            return Err(Problem::new(Code::TooManyBoards, detail).about(BOARDS_SEEN.spec.name));
        }
        let (menu, seen) = (menu_start(fields)?, fields.all(&BOARDS_SEEN)?);
        let round = menu.stage.round();
        let stage = fields.get(&FIRST_STAGE)?.and_then(|number| Stage::new(round, number));
        let (objective, last_round) = (fields.or_default(&OBJECTIVE)?, fields.get(&LAST_ROUND)?);
        Ok(Self::new(menu, stage, objective, last_round.unwrap_or(round), seen)?)
    }
}

/// Which run am I on?
///
/// The runs that deal the boards you saw, and what to play next: from the menu, or with `stage`
/// from anywhere. The runs that fit only if a line appeared on the way are listed apart.
#[utoipa::path(
    get, path = "/v1/identify", tag = "runs", operation_id = "identify",
    params(Params<IdentifyQuestion>),
    responses((status = 200, description = "The runs that fit, if any.", body = IdentificationReply)),
)]
pub async fn identify(work: Work, Params(question): Params<IdentifyQuestion>) -> Reply {
    let found = work.search(question.clone(), ()).await?;
    let survey = match question.survey()? {
        Some(survey) => Some(work.search(survey, None).await?),
        None => None,
    };
    let write = move || {
        let mut found = Identification::clone(&found);
        if let Some(survey) = survey {
            found.candidates = question.candidates_in(&survey);
        }
        formats::json(&IdentificationReply::new(found, &question))
    };
    work.costly(write).await
}
