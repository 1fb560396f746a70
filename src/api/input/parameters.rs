//! Every parameter of the API: its name, description, schema and reader.

use utoipa::ToSchema;
use utoipa::openapi::schema::{AnyOfBuilder, SchemaType};
use utoipa::openapi::{ArrayBuilder, ObjectBuilder, Ref, RefOr, Schema, Type};

use super::ram::{self, Ram};
use super::values::{self, Value};
use super::{Occurs, Parameter, Spec};
use crate::api::formats::Format;
use crate::api::problem::Problem;
use crate::api::settings::Settings;
use crate::engine::solve::{IncomingPolicy, Until};
use crate::game::{Board, Cookie, Generator, Glimpse, Round, Speed, Stage, State};
use crate::people::CuedPlan;
use crate::replies::deal::Cell;
use crate::replies::words::{
    EffortWord, IncomingWord, ObjectiveWord, SpeedWord, UntilWord, string_schema,
};
use crate::solver::{Effort, MAX_ALTERNATIVES, Objective};

type Reader<T> = fn(&Value, &Settings) -> Result<T, Problem>;
type SchemaFn = fn() -> RefOr<Schema>;

pub const fn optional<T>(
    name: &'static str,
    about: &'static str,
    schema: SchemaFn,
    read: Reader<T>,
) -> Parameter<T> {
    let spec = Spec { name, about, occurs: Occurs::Optional, schema, json_schema: None };
    Parameter { spec, read }
}

impl<T> Parameter<T> {
    pub const fn occurs(mut self, occurs: Occurs) -> Self {
        self.spec.occurs = occurs;
        self
    }

    /// This parameter, under another name.
    pub const fn named(mut self, name: &'static str) -> Self {
        self.spec.name = name;
        self
    }

    /// This parameter, with another description.
    pub const fn about(mut self, about: &'static str) -> Self {
        self.spec.about = about;
        self
    }

    pub const fn in_json(mut self, schema: SchemaFn) -> Self {
        self.spec.json_schema = Some(schema);
        self
    }
}

pub fn named<T: ToSchema>() -> RefOr<Schema> {
    Ref::from_schema_name(T::name()).into()
}

pub fn integer(least: u32, most: Option<u32>) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(least)).maximum(most)
}

pub fn strings() -> ArrayBuilder {
    ArrayBuilder::new().items(string_schema())
}

pub fn string_or_strings() -> RefOr<Schema> {
    AnyOfBuilder::new().item(string_schema()).item(strings()).into()
}

pub fn round_up_to(last: Round) -> RefOr<Schema> {
    integer(1, Some(last.number().into())).into()
}

pub fn read_round(value: &Value, _: &Settings) -> Result<Round, Problem> {
    Round::new(values::number(value, 1..=Round::LAST.number())?).ok_or_else(Problem::internal)
}

/// A parameter that is a whole number. The document and the reader both take its range from here.
macro_rules! whole_number {
    ($name:literal, $range:expr, $about:literal $(,)?) => {{
        use $crate::api::input::{parameters, values};
        let schema =
            || parameters::integer(*$range.start() as u32, Some(*$range.end() as u32)).into();
        parameters::optional($name, $about, schema, |value, _| values::number(value, $range))
    }};
}
pub(crate) use whole_number;

pub const MENU_COUNT: Parameter<u8> = optional(
    "menu_count",
    "Start from power-on, after this many frames in the menu; taken mod 256. It may be \
     written in hex, as `0x78` or `$78`.",
    || integer(0, None).examples([1]).into(),
    |value, _| values::menu_count(value),
);

pub const ROUND: Parameter<Round> = optional(
    "round",
    "The round chosen in the menu; 1 by default.",
    || round_up_to(Round::LAST),
    read_round,
);

pub const SPEED: Parameter<Speed> = optional(
    "speed",
    "The speed chosen in the menu; `medium` by default.",
    named::<SpeedWord>,
    values::word,
);

pub const STATE: Parameter<State> = optional(
    "state",
    "Start from a `state` of an earlier reply: the start of a stage, or any moment of one.",
    || string_schema().into(),
    |value, _| value.text().parse().map_err(Problem::invalid),
);

pub const BOARD: Parameter<Board> = optional(
    "board",
    "Start from this bare board, with no timers: up to 7x7, in letters (`HF/FH`), digits or emoji.",
    || string_schema().min_length(Some(1)).into(),
    |value, _| values::board(value),
)
.in_json(|| {
    // Client generators cannot read nested choices, so a row may be of any type.
    let row = ObjectBuilder::new()
        .schema_type(SchemaType::AnyValue)
        .description(Some("A row: a string, or an array of letters or digits."));
    let rows = ArrayBuilder::new().items(row).max_items(Some(Board::MAX_SIDE));
    AnyOfBuilder::new().item(string_schema()).item(rows).into()
});

pub const CURSOR: Parameter<(usize, usize)> = optional(
    "cursor",
    "With `board`: the row from the top and the column, as `1,2`. By default, where the game \
     would put it.",
    || string_schema().into(),
    |value, _| values::cell(value),
)
.in_json(|| AnyOfBuilder::new().item(named::<Cell>()).item(string_schema()).into());

pub const PLAN: Parameter<CuedPlan> = optional(
    "plan",
    "The actions to play, such as `R1 U0 B W30 L2`, in letters or emoji; none by default. A cue \
     among them, as `(row appears)` or `(column 2 lands)`, waits for that.",
    || string_schema().examples(["R0 R2"]).into(),
    values::cued_plan,
)
.in_json(string_or_strings);

pub const KNOWN: Parameter<CuedPlan> = optional(
    "known",
    "A plan that you already have, such as the rest of the last reply's. The reply is never worse; \
     one that does not clear the board is ignored.",
    || string_schema().into(),
    values::cued_plan,
)
.in_json(string_or_strings);

pub const ALTERNATIVES: Parameter<usize> = whole_number!(
    "alternatives",
    0..=MAX_ALTERNATIVES,
    "Also list up to this many plans, of which no two clear the same lines in the same order."
);

pub const INCOMING: Parameter<IncomingPolicy> = optional(
    "incoming",
    "Whether a plan may let new cookies land; `avoid` by default.",
    named::<IncomingWord>,
    values::word,
);

pub const UNTIL: Parameter<Until> = optional(
    "until",
    "`last_press` looks for the soonest last press, as a TAS is timed. The default, `end`, looks \
     for the soonest end. `last_press` needs `objective=frames`.",
    named::<UntilWord>,
    values::word,
);

pub const TAP: Parameter<u32> = whole_number!(
    "tap",
    1..=60,
    "The most play frames that you take for one step of the cursor, which `max_pace` then allows \
     for; 1 by default, or 8 with `pace` or `steer=cues`."
);

pub const RAM: Parameter<Ram> = optional(
    "ram",
    "The console's 2,048 bytes of RAM, from address 0, as hex.",
    || string_schema().into(),
    |value, _| ram::from_hex(value.text()),
)
.occurs(Occurs::Required);

pub const BOARD_TYPED: Parameter<Glimpse> = optional(
    "board",
    "A board in any form that requests may use, with `.` for a cookie that is not known.",
    || string_schema().min_length(Some(1)).into(),
    |value, _| values::board(value),
)
.occurs(Occurs::Required);

pub const OBJECTIVE: Parameter<Objective> = optional(
    "objective",
    "What to minimise; `shifts` by default.",
    named::<ObjectiveWord>,
    values::word,
);

pub const EFFORT: Parameter<Effort> = optional(
    "effort",
    "How hard to search a board that is not in the book; `normal` by default.",
    named::<EffortWord>,
    values::word,
);

pub const RNG: Parameter<Generator> = optional(
    "rng",
    "The generator byte that the setup starts from, after any banner: `195`, `0xC3` or `$C3`.",
    || string_schema().examples(["0xC3"]).into(),
    |value, _| values::generator(value),
)
.occurs(Occurs::Required);

pub const STAGE: Parameter<u8> =
    whole_number!("stage", 1..=Stage::PER_ROUND, "The stage of the round; 1 by default.");

pub const COLUMN_SLOTS: Parameter<[Option<Cookie>; 8]> = optional(
    "column_slots",
    "The incoming column's eight slots from slot 0 on, with `.` for empty; all empty by default.",
    || string_schema().examples(["....HFDH"]).into(),
    |value, _| values::column_slots(value),
);

pub const WILD_SLOT: Parameter<bool> = optional(
    "wild_slot",
    "Whether the place of the next Yoshi cookie is already chosen; `unset` by default.",
    || string_schema().enum_values(Some(["set", "unset"])).into(),
    |value, _| values::choice(value, &[true, false], |set| if set { "set" } else { "unset" }),
);

pub const ROUND_SECONDS: Parameter<u16> = whole_number!(
    "round_seconds",
    0..=u16::MAX,
    "The seconds that the round's earlier stages took; 0 by default."
);

/// The `format` parameter of an endpoint, from its description and the formats that it offers.
macro_rules! format_parameter {
    ($about:literal, $formats:expr) => {{
        use Format::*;
        optional(
            "format",
            $about,
            || string_schema().enum_values(Some($formats.map(Format::name))).into(),
            |value, _| values::choice(value, &$formats, Format::name),
        )
    }};
}

pub const SIMULATE_FORMAT: Parameter<Format> = format_parameter!(
    "`json` by default; `fm2` gives an FCEUX movie's input lines, `tas` TAS Editor paste \
     text, and `bk2` lines for BizHawk's TAStudio. `png`, `svg`, `gif` and `emoji` are for a chat.",
    [Json, Fm2, Bk2, Tas, Png, Svg, Gif, Emoji]
);

pub const SOLVE_FORMAT: Parameter<Format> = format_parameter!(
    "`json` by default; `text` gives `<verdict> <plan>` on one line, `fm2` an FCEUX movie's input \
     lines, `tas` TAS Editor paste text, and `bk2` lines for BizHawk's TAStudio. `png`, `svg`, `gif` and \
     `emoji` are for a chat.",
    [Json, Text, Fm2, Bk2, Tas, Png, Svg, Gif, Emoji]
);

pub const TEXT_FORMAT: Parameter<Format> =
    format_parameter!("`json` by default, or `text` for a chat.", [Json, Text]);

pub const TABLE_FORMAT: Parameter<Format> =
    format_parameter!("`json` by default, or `csv` for a spreadsheet.", [Json, Csv]);

pub const ROUTE_FORMAT: Parameter<Format> = format_parameter!(
    "`json` by default, `csv` for a spreadsheet, `text` for a chat, with a line for each stage, or \
     `lss` for LiveSplit.",
    [Json, Csv, Text, Lss]
);

pub const BOARD_FORMAT: Parameter<Format> = format_parameter!(
    "`json` by default, or the board alone as `png`, `svg` or `emoji`.",
    [Json, Png, Svg, Emoji]
);
