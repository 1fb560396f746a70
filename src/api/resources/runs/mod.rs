//! `/v1/route`, `/v1/routes` and `/v1/identify`.

mod csv;

use std::sync::Arc;

use super::State;
use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    BOARDS_SEEN, LAST_ROUND, MENU_COUNT, MIN_WINDOW, OBJECTIVE, PLANS, ROUND, SPEED, STATE, STEER,
    TABLE_FORMAT,
};
use crate::api::input::{Ask, Fields, Question, Spec, start};
use crate::api::problem::{Code, Problem};
use crate::engine::Refusal;
use crate::engine::runs::identify::{self, Identification};
use crate::engine::runs::ranking::Ranking;
use crate::engine::runs::route::{Route, Run, Steer, Style};
use crate::engine::runs::searches::Rank;
use crate::engine::runs::survey::Menu;
use crate::game::{Glimpse, Round};
use crate::solver::{Control, Objective};

fn style(fields: &Fields, first_round: Round) -> Result<Style, Problem> {
    let (objective, steer) = (fields.or_default(&OBJECTIVE)?, fields.or_default(&STEER)?);
    if steer == Steer::Hurry && objective != Objective::Frames {
        let detail = "steer=hurry looks for the fewest frames; add objective=frames";
        return Err(Problem::new(Code::ConflictingParameters, detail).about(STEER.spec.name));
    }
    Ok(Style { last_round: fields.get(&LAST_ROUND)?.unwrap_or(first_round), objective, steer })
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
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let origin = start::origin(fields)?;
        let style = style(fields, origin.carry.stage.round())?;
        let run =
            Run::new(origin, style, fields.all(&PLANS)?).map_err(|refusal| match refusal {
                Refusal::ExpertRound(_) if origin.menu_count.is_none() => {
                    Problem::from(refusal).about(STATE.spec.name)
                }
                _ => refusal.into(),
            })?;
        Ok(Self(run, fields.or_default(&TABLE_FORMAT)?))
    }
}

/// Route a run
///
/// From `menu_count` or `state` to the end of `last_round`: each stage's board and plan. Rounds 1
/// to 10 only.
#[utoipa::path(
    get, path = "/v1/route", tag = "runs", operation_id = "route",
    params(Ask<RouteRequest>),
    responses((status = 200, description = "The route; in CSV, a row for each stage.",
        content((Route = "application/json"), (String = "text/csv")))),
)]
pub async fn route(app: State, Ask(RouteRequest(run, format)): Ask<RouteRequest>) -> Reply {
    let route = if run.is_plain() {
        Arc::new(run.route(&Control::default())?)
    } else {
        app.searches.ask(run).await?
    };
    if format == Format::Csv { csv::route_csv(&route) } else { formats::json(&route) }
}

pub struct RankingRequest {
    menu: Menu,
    min_window: u16,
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
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let (round, speed) = start::round_and_speed(fields)?;
        Ok(Self {
            menu: Menu::new(round, speed, style(fields, round)?)?,
            min_window: fields.or_default(&MIN_WINDOW)?,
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
        content((Ranking = "application/json"), (String = "text/csv")))),
)]
pub async fn routes(app: State, Ask(request): Ask<RankingRequest>) -> Reply {
    let ranking = app.searches.ask(Rank(request.menu)).await?.with_window(request.min_window);
    if request.format == Format::Csv { csv::ranking_csv(&ranking) } else { formats::json(&ranking) }
}

pub struct Sighting(Menu, Vec<Glimpse>);

impl Question for Sighting {
    const PARAMETERS: &[&Spec] =
        &[&BOARDS_SEEN.spec, &ROUND.spec, &LAST_ROUND.spec, &SPEED.spec, &OBJECTIVE.spec];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let limit = fields.settings.max_boards;
        if fields.count(&BOARDS_SEEN.spec) > limit {
            let detail = format!("there are more than {limit} boards; give only the first few");
            return Err(Problem::new(Code::TooManyBoards, detail).about(BOARDS_SEEN.spec.name));
        }
        let (round, speed) = start::round_and_speed(fields)?;
        let seen = fields.all(&BOARDS_SEEN)?;
        Ok(Self(identify::menu_to_survey(round, speed, style(fields, round)?, seen.len())?, seen))
    }
}

/// Which run am I on?
///
/// The unsteered runs that open with the boards you saw, and what to play next. From the third
/// board on, this assumes that this service's plans were played.
#[utoipa::path(
    get, path = "/v1/identify", tag = "runs", operation_id = "identify",
    params(Ask<Sighting>),
    responses((status = 200, description = "The runs that fit, if any.", body = Identification)),
)]
pub async fn identify(app: State, Ask(Sighting(menu, seen)): Ask<Sighting>) -> Reply {
    formats::json(&identify::identify(&app.searches.ask(menu).await?, &seen))
}
