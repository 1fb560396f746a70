//! How the game's values are written in a reply, and described in the OpenAPI document.

use serde::{Serialize, Serializer};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::engine::review::run::StopCause;
use crate::engine::runs::player::Player;
use crate::engine::solve::{IncomingPolicy, Until};
use crate::game::{Action, Axis, Board, Carry, EventKind, Evidence, Outcome, Plan, Speed, State};
use crate::hint::Then;
use crate::screen::Unsettled;
use crate::solver::{Effort, Objective, Verdict};

/// An enum whose values are written as words.
pub trait Word: Copy + 'static {
    /// The values that a request or a reply may hold.
    const CHOICES: &'static [Self];

    fn word(self) -> &'static str;

    fn words() -> impl Iterator<Item = &'static str> {
        Self::CHOICES.iter().map(|choice| choice.word())
    }
}

pub fn string_schema() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

/// Defines a wrapper that is serialised as a JSON string, and has a named schema.
macro_rules! string_wrapper {
    ($wrapper:ident($inner:ident) as $name:expr, $write:expr, $schema:expr) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $wrapper(pub $inner);

        impl Serialize for $wrapper {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(serializer, &self.0)
            }
        }

        impl PartialSchema for $wrapper {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $wrapper {
            fn name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }
        }
    };
}

macro_rules! word {
    ($wrapper:ident($inner:ident) as $name:literal, $choices:expr, $about:literal) => {
        impl Word for $inner {
            const CHOICES: &'static [Self] = &$choices;

            fn word(self) -> &'static str {
                self.name()
            }
        }

        string_wrapper!(
            $wrapper($inner) as $name,
            |serializer: S, value: &$inner| serializer.serialize_str(value.word()),
            string_schema().description(Some($about)).enum_values(Some($inner::words()))
        );
    };
}

macro_rules! text {
    ($wrapper:ident($inner:ident) as $name:literal, $example:literal, $about:literal) => {
        text!($wrapper($inner) as $name by Serializer::collect_str, $example, $about);
    };
    ($wrapper:ident($inner:ident) as $name:literal by $write:expr, $example:literal, $about:literal) => {
        string_wrapper!(
            $wrapper($inner) as $name,
            $write,
            string_schema().description(Some($about)).examples([$example])
        );
    };
}

word!(SpeedWord(Speed) as "Speed", Speed::ALL, "The speed chosen in the menu.");
word!(
    UnsettledWord(Unsettled) as "Unsettled",
    Unsettled::ALL,
    "Why the cookies on a play screen cannot be read."
);
word!(
    StopCauseWord(StopCause) as "StopCauseCode",
    StopCause::ALL,
    "Why a movie may have stopped fitting our rules."
);
word!(AxisWord(Axis) as "Axis", [Axis::Row, Axis::Column], "Rows or columns.");
word!(
    EvidenceWord(Evidence) as "Evidence",
    Evidence::ALL,
    "How far a board can be trusted: `measured` in an emulator, `read` by a model from the game's \
     code, or depending on an `estimated` table byte."
);
word!(
    OutcomeWord(Outcome) as "Standing",
    [Outcome::Cleared, Outcome::Unfinished, Outcome::GameOver],
    "Whether the stage has ended after the last action, and how."
);
word!(
    EventWord(EventKind) as "EventKind",
    [EventKind::Drawn, EventKind::Landed, EventKind::GameOver],
    "What an incoming line did. `drawn` means that it appeared."
);
word!(
    VerdictWord(Verdict) as "Verdict",
    [Verdict::Optimal, Verdict::BestKnown, Verdict::Impossible, Verdict::Unknown],
    "`optimal` and `impossible` are proved among plans of shifts alone, with no line landing. \
     `best_known` is a plan without such a proof, and `unknown` means that none was found."
);
word!(
    ObjectiveWord(Objective) as "Objective",
    Objective::ALL,
    "What a plan minimises; the other breaks ties."
);
word!(
    EffortWord(Effort) as "Effort",
    Effort::CAPPED,
    "A cap on the positions searched, not on the time, so that replies can be reproduced."
);
word!(
    IncomingWord(IncomingPolicy) as "Incoming",
    [IncomingPolicy::Avoid, IncomingPolicy::Use],
    "`avoid` lets no new cookies land. With `use` a plan may wait, hold B and let lines land, which \
     dead boards and rounds 11 to 99 need."
);
word!(
    UntilWord(Until) as "Until",
    [Until::End, Until::LastPress],
    "What frames are counted to: the `end` of the last clear, or the `last_press`, as a TAS is timed."
);
word!(
    ThenWord(Then) as "Then",
    [Then::Cleared, Then::Wait],
    "What follows a hint's shifts: the board is `cleared`, or the player should `wait` for a line to \
     land."
);
string_wrapper!(
    SteerWord(String) as "Steer",
    Serializer::serialize_str,
    string_schema().enum_values(Some(Player::STEER_NAMES)).description(Some(
        "`none` plays what `solve` gives. The others choose the boards that come next: `safe` for a \
         runner who hesitates and errs, `cues` for one who never exceeds their limits, and `hurry`, \
         with `B` and `W`, for frame-perfect input."
    ))
);

fn write_board<S: Serializer>(serializer: S, board: &Board) -> Result<S::Ok, S::Error> {
    board.with_text(|text| serializer.serialize_str(text))
}

text!(
    BoardText(Board) as "Board" by write_board,
    "FCFC/CFCF/FCFC/CFCF",
    "Rows from the top, joined by `/`: `H` heart, `F` flower, `D` diamond, `C` check, `O` circle, \
     `Y` Yoshi, `S` shell. The empty string is the empty board."
);
text!(
    PlanText(Plan) as "Plan",
    "R1 U0 B W30 L2",
    "Actions joined by spaces. `R` and `L` shift a row, counted from the top; `U` and `D` a column, \
     counted from the left; both from 0. `B` holds B, and `W30` waits 30 play frames."
);
text!(ActionText(Action) as "Action", "R1", "One action of a plan.");
text!(
    StateText(Carry) as "State",
    "1AQEBXgUAAAAAAMwU",
    "The start of a stage with all that the game carries: opaque, safe in a URL, and read by \
     every later release."
);
text!(
    MomentText(State) as "MomentState",
    "1AQEBXgUAAAAAAMwU",
    "A moment of a stage with all that the game holds: opaque, safe in a URL, and read by every \
     later release. Any start takes it as `state`."
);

/// A number with its noun, such as "1 shift" or "2 shifts".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
