//! `/v1/routes` and `/v1/identify`.

use std::sync::Arc;

use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{OBJECTIVE, ROUND, SPEED, TABLE_FORMAT, TAP, UNTIL};
use crate::api::input::player::player;
use crate::api::input::runs::{
    BOARDS_SEEN, FIRST_STAGE, LAST_ROUND, MARGIN, MIN_PLAN_WINDOW, MIN_WINDOW, PACE, SLIPS, STEER,
    THINK, WALK, WIDEN,
};
use crate::api::input::{Fields, FromFields, Params, Spec, specs, start};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::runs::identify::{Identification, IdentifyQuestion};
use crate::engine::runs::player::SafeTable;
use crate::engine::runs::ranking::{RankedRoute, Ranking};
use crate::engine::runs::survey::Survey;
use crate::game::{Carry, Stage};
use crate::replies::runs::{IdentificationReply, RankingReply};
use crate::steer::safe::CostTableKey;

/// A start from the menu, with the choices made there.
fn menu_start(fields: &Fields) -> Result<Carry, Problem> {
    let (round, speed) = start::round_and_speed(fields)?;
    Ok(Carry::from_menu(0, round, speed).with_odds(fields.odds()))
}

/// The cost table of a safe route, from the cache or else newly made.
pub async fn cost_table(work: &Work, key: Option<CostTableKey>) -> Result<SafeTable, Problem> {
    let Some(key) = key else { return Ok(None) };
    work.search(key, ()).await.map(Some)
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
        PACE, TAP, WIDEN, MIN_PLAN_WINDOW, UNTIL, THINK, WALK, SLIPS, MARGIN,
    };

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let start = menu_start(fields)?;
        let last_round = fields.get(&LAST_ROUND)?.unwrap_or(start.stage.round());
        Ok(Self {
            survey: Survey::new(start, player(fields, false)?, last_round)?,
            min_window: fields.or_default(&MIN_WINDOW)?,
            min_plan_window: fields.or_default(&MIN_PLAN_WINDOW)?,
            format: fields.or_default(&TABLE_FORMAT)?,
        })
    }
}

impl RankingRequest {
    /// All 256 counts, best first.
    pub async fn find(&self, work: &Work) -> Result<Arc<Vec<RankedRoute>>, Problem> {
        work.search(Ranking(self.survey), cost_table(work, self.survey.table_key()).await?).await
    }

    /// Whether a count's windows are as wide as the request wants.
    pub fn lists(&self, it: &RankedRoute) -> bool {
        it.window.length >= self.min_window && it.plan_window.length >= self.min_plan_window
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
    let ranking = request.find(&work).await?;
    let write = move || {
        let RankingRequest { survey, format, .. } = request;
        let reply = RankingReply::new(ranking.iter().filter(|it| request.lists(it)), survey.player);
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
