//! The parameters that only runs have, and the style that they add up to.

use serde_json::json;

use super::parameters::{
    EFFORT, INCOMING, OBJECTIVE, TAP, UNTIL, integer, named, optional, read_round, round_up_to,
    strings,
};
use super::{Fields, Occurs, Parameter, Spec, values};
use crate::api::problem::{Code, Problem};
use crate::engine::runs::{Steer, Style};
use crate::engine::solve::{IncomingPolicy, Until};
use crate::game::{Glimpse, Round, Stage};
use crate::people::{CuedPlan, Person, Runner};
use crate::replies::words::{SteerWord, string_schema};
use crate::solver::{Effort, Objective};
use crate::trail::Trail;

/// Who plays within limits, unless the request says otherwise.
pub const USUAL_PERSON: Person = Person { pace: 20, tap: 8 };
/// Longer than any stage's first timer.
const SLOWEST_PACE: u32 = 1_000;
const ALL_COUNTS: u16 = 256;

pub const PLANS: Parameter<CuedPlan> = optional(
    "plan",
    "Your own plans for the first stages, one parameter for each, in order.",
    || strings().into(),
    values::cued_plan,
)
.occurs(Occurs::AnyNumber);

pub const LAST_ROUND: Parameter<Round> = optional(
    "last_round",
    "The round that the run ends with; by default, the one that it starts in. An expert round is \
     routed alone.",
    || round_up_to(Round::LAST),
    read_round,
);

pub const STEER: Parameter<Steer> = optional(
    "steer",
    "Choose the boards that come next: `safe` for a runner who errs, `cues` for one who keeps \
     within limits, or `hurry`, with `objective=frames`, for perfect input. `none` by default.",
    named::<SteerWord>,
    |value, _| values::choice(value, &Steer::ALL, Steer::name),
);

pub const PACE: Parameter<u32> = optional(
    "pace",
    "The most idle play frames before each shift: of a route with `steer=cues`, where it is 20 by \
     default, or of a plan with `incoming=use`, which is then one for a person.",
    || integer(0, Some(SLOWEST_PACE)).into(),
    |value, _| values::number(value, 0..=SLOWEST_PACE),
);

macro_rules! habit {
    ($name:literal, $range:expr, $about:literal) => {
        optional(
            $name,
            $about,
            || integer((*$range.start()).into(), Some((*$range.end()).into())).into(),
            |value, _| values::number(value, $range),
        )
    };
}

pub const THINK: Parameter<u16> = habit!(
    "think",
    Runner::THINK,
    "The runner's median idle play frames before a shift; 20 by default."
);
pub const WALK: Parameter<u16> = habit!(
    "walk",
    Runner::WALK,
    "The runner's median play frames for one step of the cursor; 7 by default."
);
pub const SLIPS: Parameter<u16> =
    habit!("slips", Runner::SLIPS, "The runner's wrong shifts in 1,000; 15 by default.");

pub const SPREAD: Parameter<u8> = optional(
    "spread",
    "With `menu_count`: the frames by which the press may have missed, either way; 0 by default.",
    || integer(0, Some(128)).into(),
    |value, _| values::number(value, 0..=128),
);

pub const TRAIL: Parameter<Trail> = optional(
    "trail",
    "Go on to the stage after the board that an earlier reply gave this `trail` for.",
    || string_schema().into(),
    |value, _| value.text().parse().map_err(Problem::invalid),
);

pub const BOARD_SEEN: Parameter<Glimpse> = optional(
    "board",
    "What you see of the board: its top rows will do, with `.` for any cookie.",
    || string_schema().min_length(Some(1)).into(),
    |value, _| values::board(value),
);

pub const WIDEN: Parameter<u16> = optional(
    "widen",
    "Search for plans that work on this many consecutive menu counts. If none are found, the route \
     is the usual one, so check its `plan_window`.",
    || integer(1, Some(ALL_COUNTS.into())).into(),
    |value, _| values::number(value, 1..=ALL_COUNTS),
);

const fn least_length(name: &'static str, about: &'static str) -> Parameter<u16> {
    let schema = || integer(0, Some(u16::MAX.into())).into();
    optional(name, about, schema, |value, _| values::number(value, 0..=u16::MAX))
}

pub const MIN_WINDOW: Parameter<u16> =
    least_length("min_window", "List only the counts whose `window` is at least this long.");

pub const MIN_PLAN_WINDOW: Parameter<u16> = least_length(
    "min_plan_window",
    "List only the counts whose `plan_window` is at least this long.",
);

pub const BOARDS_SEEN: Parameter<Glimpse> = optional(
    "board",
    "The boards that you saw, in order, with `.` for a cookie that you missed.",
    || strings().min_items(Some(1)).examples([json!(["FCFC/CFCF/..../...."])]).into(),
    |value, _| values::board(value),
)
.occurs(Occurs::OneOrMore);

pub const FIRST_STAGE: Parameter<u8> = optional(
    "stage",
    "The boards begin at this stage of `round`, whatever was played before. Without it, they begin \
     at the menu.",
    || integer(1, Some(Stage::PER_ROUND.into())).into(),
    |value, _| values::number(value, 1..=Stage::PER_ROUND),
);

pub fn conflict(parameter: &Spec, detail: impl std::fmt::Display) -> Problem {
    Problem::new(Code::ConflictingParameters, detail).about(parameter.name)
}

pub fn runner(fields: &Fields) -> Result<Runner, Problem> {
    let usual = Runner::default();
    Ok(Runner {
        think: fields.get(&THINK)?.unwrap_or(usual.think),
        walk: fields.get(&WALK)?.unwrap_or(usual.walk),
        slips: fields.get(&SLIPS)?.unwrap_or(usual.slips),
    })
}

/// What is timed to, in a request that has an objective. None of `strays` goes with the last press.
pub fn until(fields: &Fields, strays: &[&Spec]) -> Result<Until, Problem> {
    let until = fields.or_default(&UNTIL)?;
    let detail = match strays.iter().find(|spec| fields.has(spec)) {
        _ if until == Until::End => return Ok(until),
        Some(stray) => format!("until=last_press does not go with {}; remove one", stray.name),
        None if fields.or_default(&OBJECTIVE)? == Objective::Frames => return Ok(until),
        None => "until=last_press counts frames; add objective=frames".to_owned(),
    };
    Err(conflict(&UNTIL.spec, detail))
}

/// The style of a run that starts in `first_round`.
pub fn style(fields: &Fields, first_round: Round) -> Result<Style, Problem> {
    let (objective, steer) = (fields.or_default(&OBJECTIVE)?, fields.or_default(&STEER)?);
    let plain = Style::plain(fields.get(&LAST_ROUND)?.unwrap_or(first_round), objective);
    let usual = if steer == Steer::Cues { USUAL_PERSON } else { plain.person };
    let (pace, tap, widen) = (fields.get(&PACE)?, fields.get(&TAP)?, fields.get(&WIDEN)?);
    let uses_incoming = fields.get(&INCOMING)? == Some(IncomingPolicy::Use);

    let habit = [&THINK.spec, &WALK.spec, &SLIPS.spec].into_iter().find(|spec| fields.has(spec));
    let limit = [&PACE.spec, &TAP.spec].into_iter().find(|spec| fields.has(spec));
    let widen_by = widen.unwrap_or(1);

    let (at_fault, detail) = match steer {
        Steer::Safe | Steer::Cues if fields.or_default(&UNTIL)? == Until::LastPress => {
            (&UNTIL.spec, "a route by hand is timed to its end; remove until, or give steer=hurry")
        }
        Steer::Safe | Steer::Cues if fields.or_default(&EFFORT)? != Effort::default() => {
            (&EFFORT.spec, "a route by hand is searched at one effort; remove it")
        }
        Steer::Safe if let Some(limit) = limit => (
            limit,
            "steer=safe takes usual times, not limits; give think for pace, and walk for tap",
        ),
        Steer::Safe if fields.get(&OBJECTIVE)? == Some(Objective::Shifts) => {
            (&OBJECTIVE.spec, "steer=safe weighs frames against risk; remove objective")
        }
        Steer::Safe if uses_incoming => {
            (&INCOMING.spec, "no line lands on a safe route; remove incoming=use or steer=safe")
        }
        Steer::Safe => {
            return Ok(Style { widen: widen_by, ..Style::safe(plain.last_round, runner(fields)?) });
        }
        _ if let Some(habit) = habit => {
            (habit, "think, walk and slips describe the runner of a safe route; give steer=safe")
        }
        Steer::Hurry if objective != Objective::Frames => {
            (&STEER.spec, "steer=hurry looks for the fewest frames; add objective=frames")
        }
        Steer::Hurry if widen.is_some() => (
            &WIDEN.spec,
            "steer=hurry is for frame-perfect input, which needs no window; remove widen",
        ),
        Steer::None | Steer::Hurry if pace.is_some() => {
            (&PACE.spec, "pace describes the player of a route with cues; add steer=cues")
        }
        Steer::Cues if uses_incoming => (
            &INCOMING.spec,
            "no line lands on a route with cues; remove incoming=use or steer=cues",
        ),
        _ => {
            let person = Person { pace: pace.unwrap_or(usual.pace), tap: tap.unwrap_or(usual.tap) };
            let (until, effort) = (until(fields, &[&WIDEN.spec])?, fields.or_default(&EFFORT)?);
            return Ok(Style {
                steer,
                person,
                widen: widen_by,
                uses_incoming,
                until,
                effort,
                ..plain
            });
        }
    };
    Err(conflict(at_fault, detail))
}
