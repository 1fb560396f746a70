//! Where play starts: exactly one of `menu_count`, `state` and `board`.

use super::parameters::{BOARD, CURSOR, MENU_COUNT, ROUND, SPEED, STATE};
use super::{Fields, Spec, specs};
use crate::api::problem::{Code, Problem};
use crate::engine::start::Start;
use crate::game::{Round, Speed, Stage};

/// For each kind of start: its own parameter, and then the parameters that go only with it.
const STARTS: [&[&Spec]; 3] =
    [specs![MENU_COUNT, ROUND, SPEED], specs![STATE], specs![BOARD, CURSOR]];

/// The parameters of every start, and then an endpoint's own.
macro_rules! start_and {
    ($($own:expr),+ $(,)?) => {{
        use $crate::api::input::parameters::{BOARD, CURSOR, MENU_COUNT, ROUND, SPEED, STATE};
        $crate::api::input::specs![MENU_COUNT, ROUND, SPEED, STATE, BOARD, CURSOR, $($own),+]
    }};
}
pub(crate) use start_and;

/// Checks that exactly one of `starts` is given, with no parameter of another.
fn check_one_of(starts: &[&[&Spec]], fields: &Fields) -> Result<(), Problem> {
    let Some(chosen) = starts.iter().map(|start| start[0]).find(|spec| fields.has(spec)) else {
        let names: Vec<_> = starts.iter().map(|start| start[0].name).collect();
        let detail = format!("say where play starts, with one of {}", names.join(", "));
        return Err(Problem::new(Code::MissingParameter, detail).about(names[0]));
    };
    for others in starts.iter().filter(|start| start[0].name != chosen.name) {
        let (owner, chosen) = (others[0].name, chosen.name);
        fields.refuse(&others[..1], |_| {
            format!("{chosen} and {owner} both say where play starts; give only one")
        })?;
        fields
            .refuse(others, |it| format!("{it} goes with {owner}, not with {chosen}; remove it"))?;
    }
    Ok(())
}

/// The choices made in the menu.
pub fn round_and_speed(fields: &Fields) -> Result<(Round, Speed), Problem> {
    Ok((fields.get(&ROUND)?.unwrap_or(Stage::FIRST.round()), fields.or_default(&SPEED)?))
}

/// A stage, at its start or in the middle.
pub fn stage_start(fields: &Fields) -> Result<Start, Problem> {
    check_one_of(&STARTS[..2], fields)?;
    if let Some(state) = fields.get(&STATE)? {
        return Ok(state.with_odds(fields.odds()).into());
    }
    let (round, speed) = round_and_speed(fields)?;
    Ok(Start::from_menu(fields.require(&MENU_COUNT)?, round, speed, fields.odds()))
}

/// A stage or a bare board.
pub fn start(fields: &Fields) -> Result<Start, Problem> {
    check_one_of(&STARTS, fields)?;
    match fields.get(&BOARD)? {
        Some(board) => Ok(Start::bare(board, fields.get(&CURSOR)?)?),
        None => stage_start(fields),
    }
}
