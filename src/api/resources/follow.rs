//! `/v1/follow`.

use std::sync::Arc;

use crate::api::formats::{self, Format, Reply};
use crate::api::input::parameters::{
    MENU_COUNT, ROUND, SPEED, STAGE, TEXT_FORMAT, optional, read_round, round_up_to,
};
use crate::api::input::player::{margin, runner};
use crate::api::input::runs::{BOARD_SEEN, MARGIN, SHEET, SLIPS, SPREAD, THINK, TRAIL, WALK};
use crate::api::input::sheet::Sheet;
use crate::api::input::{Fields, FromFields, Parameter, Params, Spec, specs, start};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::runs::follow::{FollowQuestion, NextBoards};
use crate::engine::runs::given::HAS_B_OR_W;
use crate::game::{Carry, Generator, Round, Stage};
use crate::people::CuedPlan;
use crate::replies::runs::FollowingReply;

const LAST_ROUND: Parameter<Round> = optional(
    "last_round",
    "The round that the run ends with; 10 by default.",
    || round_up_to(Round::LAST_NORMAL),
    read_round,
);

const OWN_SHEET: Parameter<Sheet> = SHEET.about(
    "Your own route, as for `/v1/route`. Its line for this stage is the plan of every board that \
     it clears. A `trail` does not hold it, so give it each time.",
);

/// The line of the caller's sheet for the stage of `question`.
fn own_plan(fields: &Fields, question: &FollowQuestion) -> Result<Option<CuedPlan>, Problem> {
    let Some(sheet) = fields.get(&OWN_SHEET)? else { return Ok(None) };
    let plan = sheet.plan_for(question.stage(), question.first_stage(), fields.settings);
    let plan = plan.map_err(|it| it.about(SHEET.spec.name))?;
    let detail = format_args!("the plan for {} {HAS_B_OR_W}", question.stage().short_name());
    SHEET.spec.refuse_if(plan.as_ref().is_some_and(|it| !it.plan.is_shifts_alone()), detail)?;
    Ok(plan)
}

fn start_of_run(fields: &Fields) -> Result<FollowQuestion, Problem> {
    let (round, speed) = start::round_and_speed(fields)?;
    let (start, press) = match (fields.get(&MENU_COUNT)?, fields.get(&STAGE)?) {
        (Some(count), stage) => {
            let detail = "menu_count and stage both say where the run is; give only one";
            STAGE.spec.refuse_if(stage.is_some(), detail)?;
            (Carry::from_menu(count, round, speed), Some((count, fields.or_default(&SPREAD)?)))
        }
        (None, Some(number)) => {
            let detail = "spread goes with menu_count, not with stage; remove it";
            SPREAD.spec.refuse_if(fields.has(&SPREAD.spec), detail)?;
            let stage = Stage::new(round, number).ok_or_else(Problem::internal)?;
            (Carry::new(stage, speed, Generator(0)), None)
        }
        (None, None) => {
            let detail = "say where the run is, with menu_count, or round and stage, or trail";
            return Err(Problem::new(Code::MissingParameter, detail).about(MENU_COUNT.spec.name));
        }
    };
    let last_round = fields.get(&LAST_ROUND)?.unwrap_or(Round::LAST_NORMAL);
    Ok(FollowQuestion::new(
        start.with_odds(fields.odds()),
        press,
        runner(fields)?,
        margin(fields)?,
        last_round,
    )?)
}

pub struct FollowRequest(pub FollowQuestion, Format);

impl FromFields for FollowRequest {
    const PARAMETERS: &[&Spec] = specs![
        TRAIL,
        BOARD_SEEN,
        TEXT_FORMAT,
        OWN_SHEET,
        MENU_COUNT,
        SPREAD,
        ROUND,
        STAGE,
        SPEED,
        LAST_ROUND,
        THINK,
        WALK,
        SLIPS,
        MARGIN
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let question = match fields.get(&TRAIL)? {
            Some(trail) => {
                let detail = |name: &str| {
                    format!("a trail holds the whole run and its runner; remove {name}")
                };
                fields.refuse(&Self::PARAMETERS[4..], detail)?;
                FollowQuestion::from_trail(trail, fields.odds())
            }
            None => start_of_run(fields)?,
        };
        let (own, seen) = (own_plan(fields, &question)?, fields.get(&BOARD_SEEN)?);
        Ok(Self(question.with_own_plan(own).with_seen(seen), fields.or_default(&TEXT_FORMAT)?))
    }
}

/// Follow a run
///
/// The boards that may come now, and what to play on each. Begin with `menu_count`, or with `round`
/// and `stage`. Then ask with the `trail` of the board that came.
#[utoipa::path(
    get, path = "/v1/follow", tag = "runs", operation_id = "follow",
    params(Params<FollowRequest>),
    responses((status = 200, description = "The boards, the likeliest first; in text, a line for each.",
        content((FollowingReply = "application/json"), (String = "text/plain")))),
)]
pub async fn follow(work: Work, Params(request): Params<FollowRequest>) -> Reply {
    let FollowRequest(question, format) = request;
    let found = next_boards(&work, question).await?;
    let write = move || match format {
        Format::Text => Ok(formats::typed(formats::TEXT, FollowingReply::lines(&found))),
        _ => formats::json(&FollowingReply::from(&*found)),
    };
    work.costly(write).await
}

pub async fn next_boards(
    work: &Work,
    question: FollowQuestion,
) -> Result<Arc<NextBoards>, Problem> {
    let table = work.search(question.table_key(), ()).await?;
    let sheet = match question.sheet()? {
        Some(run) => Some(work.search(run, Some(table.clone())).await?),
        None => None,
    };
    work.search(question, (table, sheet)).await
}
