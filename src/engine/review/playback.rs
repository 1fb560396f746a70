//! What a movie's buttons did on one stage.

use crate::game::{Buttons, Command, Outcome, PadPlay, Phase, Plan, Play, Position, Shift};
use crate::movie::{Frame, Restart};

/// A person who mashes loses a press every few frames; the first show the pattern.
const MAX_LOST_PRESSES: usize = 1_000;

/// Why a movie's frames cannot be reviewed. Frames are numbered as in the movie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaybackError {
    #[error("the movie's last frame is {last}; give a first frame from 0 to that")]
    PastEnd { last: usize },
    #[error(
        "frame {frame} holds a {} before the stage has ended; if the stage comes after it, give \
         the stage's first frame",
        restart.name()
    )]
    Restart { frame: usize, restart: Restart },
    #[error(
        "frame {frame} begins one more than the {} shifts that are reviewed; cut the lines there",
        Plan::MAX_ACTIONS
    )]
    TooManyShifts { frame: usize },
}

/// A shift that the buttons made. Its frames run from the end of the shift before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayedShift {
    pub shift: Shift,
    /// The real frame on which it began.
    pub frame: u32,
    /// The real frame after its last clear.
    pub end_frame: u32,
    /// The same without the pauses so far, as a plan counts.
    pub unpaused_end_frame: u32,
    /// Play frames that ran no move and no shift.
    pub idle_frames: u32,
    pub cursor_moves: u32,
    pub after: Position,
}

/// New presses on a frame that did not read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LostPress {
    pub frame: u32,
    pub buttons: Buttons,
    pub during: Phase,
}

/// Real frames count from the start, and include pauses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Playback {
    pub start: Position,
    /// 1 if the start had kept a shift. That is part of the start, as it is for a plan.
    pub inherited_shifts: u32,
    pub shifts: Vec<PlayedShift>,
    /// When B acted, without the pauses so far.
    pub hurries: Vec<u32>,
    pub lost_presses: Vec<LostPress>,
    pub paused_frames: u32,
    pub unpaused_frames: u32,
    /// Once the last slide and clears are over, even if the lines stop before that.
    pub end: Position,
}

impl Playback {
    /// Plays `frames` from `first_frame` until they or the stage end.
    pub fn new(
        start: Position,
        frames: &[Frame],
        first_frame: usize,
    ) -> Result<Self, PlaybackError> {
        if first_frame >= frames.len() {
            return Err(PlaybackError::PastEnd { last: frames.len().saturating_sub(1) });
        }
        let held_before = frames[..first_frame].last().map_or(Buttons::NONE, |it| it.buttons);
        let mut pad = PadPlay::new(start.into(), held_before);
        let (mut shifts, mut hurries, mut lost_presses) = (Vec::new(), Vec::new(), Vec::new());
        let (mut paused_frames, mut idle_frames, mut cursor_moves) = (0, 0, 0);
        let inherited_shifts = Play::from(start).ready().shifts();

        for (frame, input) in (0..).zip(&frames[first_frame..]) {
            let (movie_frame, clock) = (first_frame + frame as usize, pad.play().frames());
            let effect = pad.frame(input.buttons);
            if effect.phase == Phase::Ended {
                break;
            }
            if let Some(restart) = input.restart {
                return Err(PlaybackError::Restart { frame: movie_frame, restart });
            }
            hurries.extend(effect.hurried.then_some(clock));
            if effect.lost != Buttons::NONE && lost_presses.len() < MAX_LOST_PRESSES {
                lost_presses.push(LostPress { frame, buttons: effect.lost, during: effect.phase });
            }
            match (effect.phase, effect.command) {
                (Phase::Pause, _) => paused_frames += 1,
                (_, Some(Command::Move(_))) => cursor_moves += 1,
                (Phase::Play | Phase::KeptCommand, _) if effect.shift.is_none() => idle_frames += 1,
                _ => {}
            }
            let after = *pad.play();
            if let Some(shift) = effect.shift.filter(|_| after.shifts() > inherited_shifts) {
                if shifts.len() == Plan::MAX_ACTIONS {
                    return Err(PlaybackError::TooManyShifts { frame: movie_frame });
                }
                shifts.push(PlayedShift {
                    shift,
                    frame,
                    end_frame: after.frames() + paused_frames,
                    unpaused_end_frame: after.frames(),
                    idle_frames,
                    cursor_moves,
                    after: *after.position(),
                });
                (idle_frames, cursor_moves) = (0, 0);
            }
        }
        let (unpaused_frames, end) = (pad.play().frames(), *pad.play().position());
        let inherited_shifts = inherited_shifts.min(pad.play().shifts());
        Ok(Self {
            start,
            inherited_shifts,
            shifts,
            hurries,
            lost_presses,
            paused_frames,
            unpaused_frames,
            end,
        })
    }

    /// The real frames that were played.
    pub fn frames(&self) -> u32 {
        self.unpaused_frames + self.paused_frames
    }

    pub fn shift_count(&self) -> u32 {
        self.inherited_shifts + self.shifts.len() as u32
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.shifts) + size_of_val(&*self.hurries) + size_of_val(&*self.lost_presses)
    }

    pub fn is_cleared(&self) -> bool {
        self.end.outcome() == Outcome::Cleared
    }
}
