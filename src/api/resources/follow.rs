//! `/v1/follow`.

use crate::api::formats::{self, Reply};
use crate::api::input::parameters::{
    MENU_COUNT, ROUND, SPEED, STAGE, optional, read_round, round_up_to,
};
use crate::api::input::runs::{BOARD_SEEN, SLIPS, SPREAD, THINK, TRAIL, WALK, conflict, runner};
use crate::api::input::{Ask, Fields, FromFields, Parameter, Spec, start};
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::runs::follow::Following;
use crate::engine::search::Informed;
use crate::game::{Carry, Generator, Round, Stage};
use crate::replies::runs::FollowingReply;

const LAST_ROUND: Parameter<Round> = optional(
    "last_round",
    "The round that the run ends with; 10 by default.",
    || round_up_to(Round::LAST_NORMAL),
    read_round,
);

fn start_of_run(fields: &Fields) -> Result<Following, Problem> {
    let (round, speed) = start::round_and_speed(fields)?;
    let (start, press) = match (fields.get(&MENU_COUNT)?, fields.get(&STAGE)?) {
        (Some(count), None) => {
            (Carry::from_menu(count, round, speed), Some((count, fields.or_default(&SPREAD)?)))
        }
        (Some(_), Some(_)) => {
            return Err(conflict(
                &STAGE.spec,
                "menu_count and stage both say where the run is; give only one",
            ));
        }
        (None, Some(_)) if fields.has(&SPREAD.spec) => {
            return Err(conflict(
                &SPREAD.spec,
                "spread goes with menu_count, not with stage; remove it",
            ));
        }
        (None, Some(number)) => {
            let stage = Stage::new(round, number).ok_or_else(Problem::internal)?;
            (Carry::new(stage, speed, Generator(0)), None)
        }
        (None, None) => {
            let detail = "say where the run is, with menu_count, or round and stage, or trail";
            return Err(Problem::new(Code::MissingParameter, detail).about(MENU_COUNT.spec.name));
        }
    };
    let last_round = fields.get(&LAST_ROUND)?.unwrap_or(Round::LAST_NORMAL);
    Ok(Following::new(start.with_odds(fields.odds()), press, runner(fields)?, last_round)?)
}

impl FromFields for Following {
    const PARAMETERS: &[&Spec] = &[
        &TRAIL.spec,
        &BOARD_SEEN.spec,
        &MENU_COUNT.spec,
        &SPREAD.spec,
        &ROUND.spec,
        &STAGE.spec,
        &SPEED.spec,
        &LAST_ROUND.spec,
        &THINK.spec,
        &WALK.spec,
        &SLIPS.spec,
    ];

    fn read(fields: &Fields) -> Result<Self, Problem> {
        let stray = Self::PARAMETERS[2..].iter().find(|spec| fields.has(spec));
        let following = match (fields.get(&TRAIL)?, stray) {
            (Some(trail), None) => Self::along(trail, fields.odds()),
            (Some(_), Some(stray)) => {
                let detail =
                    format!("a trail holds the whole run and its runner; remove {}", stray.name);
                return Err(conflict(stray, detail));
            }
            (None, _) => start_of_run(fields)?,
        };
        Ok(following.seeing(fields.get(&BOARD_SEEN)?))
    }
}

/// Follow a run
///
/// The boards that may come now, and what to play on each. Begin with `menu_count`, or with `round`
/// and `stage`. Then ask with the `trail` of the board that came.
#[utoipa::path(
    get, path = "/v1/follow", tag = "runs", operation_id = "follow",
    params(Ask<Following>),
    responses((status = 200, description = "The boards, the likeliest first.", body = FollowingReply)),
)]
pub async fn follow(work: Work, Ask(following): Ask<Following>) -> Reply {
    let outlook = work.search(following.terms()).await?;
    let sheet = match following.sheet()? {
        Some(run) => Some(work.search(Informed(run, Some(outlook.clone()))).await?),
        None => None,
    };
    let found = work.search(Informed(following, (outlook, sheet))).await?;
    work.costly(move || formats::json(&FollowingReply::from(&*found))).await
}
