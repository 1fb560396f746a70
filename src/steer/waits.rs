//! Play in which lines are drawn, but none may land.

use crate::game::{Action, Play, Script};

/// Plays an action. `None` once a line has landed.
pub fn act(script: &mut Script, action: Action) -> Option<()> {
    script.act(action).filter(|()| script.play().landings() == 0)
}

/// The idle play frames until `lines` more are drawn, the last one's own frame included.
pub fn frames_until_drawn(start: &Play, lines: u32) -> Option<u32> {
    let (mut play, mut waited) = (*start, 0);
    while play.lines_drawn() < start.lines_drawn() + lines {
        let to_firing = play.position().quiet_frames()? + 1;
        play = play.after(Action::Wait(to_firing)).filter(|play| play.landings() == 0)?;
        waited += to_firing;
    }
    Some(waited)
}
