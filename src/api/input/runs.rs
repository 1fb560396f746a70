//! The parameters that only runs have.

use serde_json::json;

use super::parameters::{
    named, optional, read_round, round_up_to, string_or_strings, strings, whole_number,
};
use super::sheet::{self, Sheet};
use super::{Occurs, Parameter, values};
use crate::api::problem::Problem;
use crate::engine::runs::player::Player;
use crate::game::{Glimpse, Round, Stage};
use crate::people::{CuedPlan, Runner};
use crate::replies::words::{SteerWord, string_schema};
use crate::trail::Trail;

/// The highest `pace`, which is longer than any stage's first timer.
const SLOWEST_PACE: u32 = 1_000;
const ALL_COUNTS: u16 = 256;

pub const PLANS: Parameter<CuedPlan> = optional(
    "plan",
    "Your own plans for the first stages, one parameter for each, in order. For a person, \
     the route may add cues to them.",
    || strings().into(),
    values::cued_plan,
)
.occurs(Occurs::AnyNumber);

pub const SHEET: Parameter<Sheet> = optional(
    "sheet",
    "Your own route, played exactly as written: our CSV, or a line for each stage such as \
     `1-2 U2 (row appears) D1 R0`. Any stages after its last line are routed as usual.",
    || string_schema().into(),
    Sheet::read,
)
.in_json(string_or_strings);

const fn stage_name(name: &'static str, about: &'static str) -> Parameter<Stage> {
    let schema = || string_schema().pattern(Some("^[1-9][0-9]?-([1-9]|10)$")).into();
    optional(name, about, schema, |value, _| sheet::stage(value))
}

pub const FROM: Parameter<Stage> = stage_name(
    "from",
    "The first stage to list, such as `2-3`. The totals are still the whole run's.",
);
pub const TO: Parameter<Stage> = stage_name("to", "The last stage to list.");

pub const BETWEEN: Parameter<u32> = whole_number!(
    "between",
    0..=36_000,
    "The frames to allow for the screens between two stages, in `elapsed` and the splits; 0 by default."
);

pub const LAST_ROUND: Parameter<Round> = optional(
    "last_round",
    "The round that the run ends with; by default, the one that it starts in, or that of the last \
     line of `sheet`. A request covers one expert round, but the command takes any span.",
    || round_up_to(Round::LAST),
    read_round,
);

pub const STEER: Parameter<&str> = optional(
    "steer",
    "Choose the boards that come next: `safe` for a runner who errs, `cues` for one who keeps \
     within limits, or `hurry` for perfect input. By default it is `safe` if you describe the runner \
     or give a `sheet` with cues, and otherwise `none`.",
    named::<SteerWord>,
    |value, _| values::choice(value, &Player::STEER_NAMES, |name| name),
);

pub const PACE: Parameter<u32> = whole_number!(
    "pace",
    0..=SLOWEST_PACE,
    "The most idle play frames before each shift: of a route with `steer=cues`, where it is 20 by \
     default, or of a plan with `incoming=use`, which is then a plan for a person."
);

pub const THINK: Parameter<u16> = whole_number!(
    "think",
    Runner::THINK,
    "The runner's median idle play frames before a shift; 20 by default."
);
pub const WALK: Parameter<u16> = whole_number!(
    "walk",
    Runner::WALK,
    "The runner's median play frames for one step of the cursor; 7 by default."
);
pub const SLIPS: Parameter<u16> =
    whole_number!("slips", Runner::SLIPS, "The runner's wrong shifts in 1,000; 15 by default.");

pub const MARGIN: Parameter<u8> = whole_number!(
    "margin",
    Runner::MARGIN,
    "The sheet must also suit the runner on a day when they are this many percent slower; 20 by \
     default. With 0 it is tuned to their exact speed."
);

pub const SPREAD: Parameter<u8> = whole_number!(
    "spread",
    0..=128,
    "With `menu_count`: the frames by which the press may have missed, either way; 0 by default."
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

pub const WIDEN: Parameter<u16> = whole_number!(
    "widen",
    1..=ALL_COUNTS,
    "Search for plans that work on this many consecutive menu counts. If none are found, the route \
     is the usual one, so check its `plan_window`."
);

pub const MIN_WINDOW: Parameter<u16> = whole_number!(
    "min_window",
    0..=u16::MAX,
    "List only the counts whose `window` is at least this long."
);

pub const MIN_PLAN_WINDOW: Parameter<u16> = whole_number!(
    "min_plan_window",
    0..=u16::MAX,
    "List only the counts whose `plan_window` is at least this long.",
);

pub const BOARDS_SEEN: Parameter<Glimpse> = optional(
    "board",
    "The boards that you saw, in order, with `.` for a cookie that you missed.",
    || strings().min_items(Some(1)).examples([json!(["FCFC/CFCF/..../...."])]).into(),
    |value, _| values::board(value),
)
.occurs(Occurs::OneOrMore);

pub const FIRST_STAGE: Parameter<u8> = whole_number!(
    "stage",
    1..=Stage::PER_ROUND,
    "The boards begin at this stage of `round`, whatever was played before. Without it, they begin \
     at the menu."
);
