//! Where play starts: exactly one of `menu_count`, `state` and `board`.

use super::parameters::{BOARD, CURSOR, MENU_COUNT, ROUND, SPEED, STATE};
use super::{Fields, Spec};
use crate::api::problem::{Code, Problem};
use crate::engine::start::Start;
use crate::game::{Round, Speed, Stage};

/// Each start's own parameter, then those that go only with it.
const STARTS: [&[&Spec]; 3] =
    [&[&MENU_COUNT.spec, &ROUND.spec, &SPEED.spec], &[&STATE.spec], &[&BOARD.spec, &CURSOR.spec]];

/// The parameters of every start, and then an endpoint's own.
macro_rules! start_and {
    ($($own:expr),+ $(,)?) => {{
        use $crate::api::input::parameters::{BOARD, CURSOR, MENU_COUNT, ROUND, SPEED, STATE};
        &[
            &MENU_COUNT.spec, &ROUND.spec, &SPEED.spec, &STATE.spec, &BOARD.spec, &CURSOR.spec,
            $(&$own.spec),+
        ]
    }};
}
pub(crate) use start_and;

/// Checks that one of `starts` is given, and nothing of another.
fn check_one_of(starts: &[&[&Spec]], fields: &Fields) -> Result<(), Problem> {
    let Some(chosen) = starts.iter().map(|start| start[0]).find(|spec| fields.has(spec)) else {
        let names: Vec<_> = starts.iter().map(|start| start[0].name).collect();
        let detail = format!("say where play starts, with one of {}", names.join(", "));
        return Err(Problem::new(Code::MissingParameter, detail).about(names[0]));
    };
    for others in starts.iter().filter(|start| start[0].name != chosen.name) {
        if let Some(stray) = others.iter().find(|spec| fields.has(spec)) {
            let (stray, owner, chosen) = (stray.name, others[0].name, chosen.name);
            let detail = if stray == owner {
                format!("{chosen} and {stray} both say where play starts; give only one")
            } else {
                format!("{stray} goes with {owner}, not with {chosen}; remove it")
            };
            return Err(Problem::new(Code::ConflictingParameters, detail).about(stray));
        }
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
