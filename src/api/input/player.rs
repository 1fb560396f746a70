//! Reads who plays a route. Each kind of player has a reader, which refuses the other kinds' options.

use super::parameters::{EFFORT, INCOMING, OBJECTIVE, TAP, UNTIL};
use super::runs::{MARGIN, PACE, SLIPS, STEER, THINK, WALK, WIDEN};
use super::{Fields, Spec, specs};
use crate::api::problem::Problem;
use crate::engine::runs::player::{PerfectOptions, Player};
use crate::engine::solve::{IncomingPolicy, Until};
use crate::people::{Person, Runner};
use crate::solver::{Effort, Objective};

/// The limits of a person for whom the request gives no `pace` or no `tap`.
pub const DEFAULT_PERSON: Person = Person { pace: 20, tap: 8 };

/// The parameters that only a safe route has.
const RUNNER: &[&Spec] = specs![THINK, WALK, SLIPS, MARGIN];

/// The player. `has_cued_sheet` says whether the request gives a sheet with cues, which is for a person.
pub fn player(fields: &Fields, has_cued_sheet: bool) -> Result<Player, Problem> {
    let has_any = |specs: &[&Spec]| specs.iter().any(|spec| fields.has(spec));
    let implied = match (has_any(RUNNER), has_cued_sheet) {
        (true, _) => "safe",
        (false, true) if has_any(specs![PACE, TAP]) => "cues",
        (false, true) => "safe",
        (false, false) => "none",
    };
    let (objective, steer) = (fields.get(&OBJECTIVE)?, fields.get(&STEER)?);
    let widen = fields.get(&WIDEN)?.unwrap_or(1);
    match steer.unwrap_or(implied) {
        "safe" => {
            let context = match (steer, has_any(RUNNER)) {
                (Some(_), _) => "",
                (None, true) => "describing a runner means steer=safe, and ",
                (None, false) => "a sheet with cues means steer=safe, and ",
            };
            refuse_for_safe(fields, objective).map_err(|it| it.prefixed(context))?;
            Ok(Player::Safe { widen, runner: runner(fields)?, margin: margin(fields)? })
        }
        "cues" => cues(fields, objective.unwrap_or_default(), widen),
        "hurry" => hurry(fields, objective.unwrap_or(Objective::Frames)),
        _ => unsteered(fields, objective.unwrap_or_default(), widen),
    }
}

fn refuse_for_safe(fields: &Fields, objective: Option<Objective>) -> Result<(), Problem> {
    refuse_search_options(fields)?;
    let detail =
        "steer=safe takes typical times, not limits; give think for pace, and walk for tap";
    fields.refuse(specs![PACE, TAP], |_| detail.to_owned())?;
    let detail = "steer=safe weighs frames against risk; remove objective";
    OBJECTIVE.spec.refuse_if(objective == Some(Objective::Shifts), detail)?;
    refuse_incoming(fields, "safe")
}

fn cues(fields: &Fields, objective: Objective, widen: u16) -> Result<Player, Problem> {
    refuse_search_options(fields)?;
    refuse_runner(fields)?;
    refuse_incoming(fields, "cues")?;
    let pace = fields.get(&PACE)?.unwrap_or(DEFAULT_PERSON.pace);
    let person = Person { pace, tap: fields.get(&TAP)?.unwrap_or(DEFAULT_PERSON.tap) };
    Ok(Player::Cues { objective, widen, person })
}

fn hurry(fields: &Fields, objective: Objective) -> Result<Player, Problem> {
    refuse_runner(fields)?;
    let detail = "steer=hurry looks for the fewest frames; remove objective";
    STEER.spec.refuse_if(objective != Objective::Frames, detail)?;
    let detail = "steer=hurry is for frame-perfect input, which needs no window; remove widen";
    WIDEN.spec.refuse_if(fields.has(&WIDEN.spec), detail)?;
    Ok(Player::Hurry { options: perfect_options(fields)?, until: fields.or_default(&UNTIL)? })
}

fn unsteered(fields: &Fields, objective: Objective, widen: u16) -> Result<Player, Problem> {
    refuse_runner(fields)?;
    let options = perfect_options(fields)?;
    Ok(match until(fields, specs![WIDEN])? {
        Until::End => Player::Unsteered { objective, widen, options },
        Until::LastPress => Player::UnsteeredToLastPress { options },
    })
}

fn perfect_options(fields: &Fields) -> Result<PerfectOptions, Problem> {
    let detail = "pace describes the player of a route with cues; add steer=cues";
    PACE.spec.refuse_if(fields.get(&PACE)?.is_some(), detail)?;
    let (incoming, effort) = (fields.or_default(&INCOMING)?, fields.or_default(&EFFORT)?);
    Ok(PerfectOptions { tap: fields.get(&TAP)?.unwrap_or(1), incoming, effort })
}

/// A person's route takes only the default `until` and `effort`.
fn refuse_search_options(fields: &Fields) -> Result<(), Problem> {
    let detail = "a route for a person is timed to its end; remove until, or give steer=hurry";
    UNTIL.spec.refuse_if(fields.or_default(&UNTIL)? == Until::LastPress, detail)?;
    let detail = "a route for a person is searched at one effort; remove effort";
    EFFORT.spec.refuse_if(fields.or_default(&EFFORT)? != Effort::default(), detail)
}

fn refuse_incoming(fields: &Fields, steer: &str) -> Result<(), Problem> {
    let detail =
        format_args!("no line lands with steer={steer}; remove incoming, or choose another steer");
    INCOMING.spec.refuse_if(fields.or_default(&INCOMING)? == IncomingPolicy::Use, detail)
}

fn refuse_runner(fields: &Fields) -> Result<(), Problem> {
    let detail =
        |name: &str| format!("{name} describes the runner of a safe route; give steer=safe");
    fields.refuse(RUNNER, detail)
}

pub fn runner(fields: &Fields) -> Result<Runner, Problem> {
    let default = Runner::default();
    Ok(Runner {
        think: fields.get(&THINK)?.unwrap_or(default.think),
        walk: fields.get(&WALK)?.unwrap_or(default.walk),
        slips: fields.get(&SLIPS)?.unwrap_or(default.slips),
    })
}

pub fn margin(fields: &Fields) -> Result<u8, Problem> {
    Ok(fields.get(&MARGIN)?.unwrap_or(Runner::DEFAULT_MARGIN))
}

/// Reads `until`. `last_press` needs `objective=frames`, and goes with none of `excluded`.
pub fn until(fields: &Fields, excluded: &[&Spec]) -> Result<Until, Problem> {
    let until = fields.or_default(&UNTIL)?;
    if until == Until::LastPress {
        for spec in excluded {
            let detail =
                format_args!("until=last_press does not go with {}; remove one", spec.name);
            UNTIL.spec.refuse_if(fields.has(spec), detail)?;
        }
        let detail = "until=last_press counts frames; add objective=frames";
        UNTIL.spec.refuse_if(fields.or_default(&OBJECTIVE)? != Objective::Frames, detail)?;
    }
    Ok(until)
}
