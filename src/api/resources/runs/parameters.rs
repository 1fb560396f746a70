//! The parameters that only runs have, and the style that they add up to.

use serde_json::json;

use crate::api::input::parameters::{
    INCOMING, OBJECTIVE, TAP, integer, named, optional, read_round, round_up_to, strings,
};
use crate::api::input::{Fields, Occurs, Parameter, Spec, values};
use crate::api::problem::{Code, Problem};
use crate::engine::runs::{Steer, Style};
use crate::engine::solve::IncomingPolicy;
use crate::game::{Glimpse, Plan, Round, Stage};
use crate::replies::words::SteerWord;
use crate::solver::Objective;
use crate::steer::Person;

/// Who plays a route with cues, unless the request says otherwise.
const USUAL_PERSON: Person = Person { pace: 20, tap: 8 };
/// Longer than any stage's first timer.
const SLOWEST_PACE: u32 = 1_000;
const ALL_COUNTS: u16 = 256;

pub const PLANS: Parameter<Plan> = optional(
    "plan",
    "Your own plans for the first stages, one parameter for each, in order.",
    || strings().into(),
    values::plan,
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
    "Choose the boards that come next: `cues` for a person, or `hurry`, with `objective=frames`, \
     for perfect input. `none` by default.",
    named::<SteerWord>,
    |value, _| values::choice(value, &Steer::ALL, Steer::name),
);

pub const PACE: Parameter<u32> = optional(
    "pace",
    "With `steer=cues`: the most idle play frames before each shift; 20 by default.",
    || integer(0, Some(SLOWEST_PACE)).into(),
    |value, _| values::number(value, 0..=SLOWEST_PACE),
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
    |value, _| value.text().parse().map_err(Problem::invalid),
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

/// The style of a run that starts in `first_round`.
pub fn style(fields: &Fields, first_round: Round) -> Result<Style, Problem> {
    let (objective, steer) = (fields.or_default(&OBJECTIVE)?, fields.or_default(&STEER)?);
    let plain = Style::plain(fields.get(&LAST_ROUND)?.unwrap_or(first_round), objective);
    let usual = if steer == Steer::Cues { USUAL_PERSON } else { plain.person };
    let (pace, tap, widen) = (fields.get(&PACE)?, fields.get(&TAP)?, fields.get(&WIDEN)?);
    let uses_incoming = fields.get(&INCOMING)? == Some(IncomingPolicy::Use);

    let (at_fault, detail) = match steer {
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
            return Ok(Style { steer, person, widen: widen.unwrap_or(1), uses_incoming, ..plain });
        }
    };
    Err(conflict(at_fault, detail))
}
