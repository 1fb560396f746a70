//! What a movie's buttons did on one stage.

use std::iter::repeat;

use crate::engine::solve::Until;
use crate::game::{Action, Buttons, Command, Outcome, PadPlay, Phase, Plan, Play, Position, Shift};
use crate::movie::{Frame, Movie, Restart};

/// The most lost presses, and pauses, that are listed. A player who mashes has one every few frames.
const MAX_LISTED: usize = 1_000;

/// Why a movie's frames cannot be reviewed. Frames are numbered as in the movie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlaybackError {
    #[error("the movie's last frame is {last}; give a first frame from {first} to that")]
    Outside { first: usize, last: usize },
    #[error(
        "frame {frame} holds a {} before the stage has ended; if the stage comes after it, give \
         the stage's first frame; /v1/review/run or --run reviews a whole movie",
        restart.name()
    )]
    Restart { frame: usize, restart: Restart },
    #[error(
        "a review covers at most {} shifts, and frame {frame} begins one more; cut the lines there",
        Plan::MAX_ACTIONS
    )]
    TooManyShifts { frame: usize },
    #[error("each stage's first frame must come after the last one's")]
    Unordered,
}

/// The frames played so far, without pauses, as a plan counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Elapsed {
    pub frames: u32,
    /// The frames up to and including the last press.
    pub pressed_frames: u32,
}

impl Elapsed {
    pub fn time(self, until: Until) -> u32 {
        if until == Until::End { self.frames } else { self.pressed_frames }
    }
}

/// A shift that the buttons made. Its frames run from the end of the shift before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayedShift {
    pub shift: Shift,
    /// The real frame on which the shift began.
    pub frame: u32,
    /// The frame, not counting pauses, of the cursor's first move toward the line, or of the shift.
    pub walk_frame: u32,
    /// The frames of the shift's slide and clears.
    pub length: u32,
    pub end: Elapsed,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pause {
    pub frame: u32,
    pub frames: u32,
}

/// The record of a movie's buttons on one stage. Real frames count from the start, with pauses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Playback {
    pub start: Position,
    /// The movie's number for the first frame that was played.
    pub first_frame: u32,
    /// 1 if the start had a kept shift, which is not listed in `shifts`, and otherwise 0.
    pub inherited_shifts: u32,
    pub shifts: Vec<PlayedShift>,
    /// The frames on which B acted on a timer, not counting pauses.
    pub b_frames: Vec<u32>,
    pub lost_presses: Vec<LostPress>,
    pub pauses: Vec<Pause>,
    pub paused_frames: u32,
    /// The last real frame with a button down, whether or not the game read it.
    pub last_press: Option<u32>,
    pub elapsed: Elapsed,
    /// The position once the last slide and clears are over, even if the movie ends sooner.
    pub end: Position,
}

/// The end of the stage, if a movie that stops at `pad` has done all that it takes to clear it: its last
/// shift was only put off by a frame or, for a movie that is timed to its last press, a landing will do.
pub fn played_out(pad: &PadPlay, until: Until) -> Option<Play> {
    let ready = Some(pad.play().ready()).filter(|_| !pad.is_paused())?;
    let wait = if until == Until::LastPress { Plan::MAX_WAIT } else { 0 };
    Some(ready.after(Action::Wait(wait)).unwrap_or(ready))
        .filter(|it| it.outcome() == Outcome::Cleared)
}

impl Playback {
    /// Plays `movie` from `first_frame`, or its own first, until it or the stage ends. A stage that
    /// then [clears by itself](played_out) is played to its end.
    pub fn new(
        start: Position,
        movie: &Movie,
        first_frame: Option<usize>,
        until: Until,
    ) -> Result<Self, PlaybackError> {
        let (first, last) = (movie.first_number(), movie.first_number() + movie.frames().len() - 1);
        let first_frame = first_frame.unwrap_or(first);
        if !(first..=last).contains(&first_frame) {
            return Err(PlaybackError::Outside { first, last });
        }
        let (earlier, frames) = movie.frames().split_at(first_frame - first);
        let held_before = earlier.last().map_or(Buttons::NONE, |it| it.buttons);
        let mut pad = PadPlay::new(start.into(), held_before);
        let (shifts, b_frames, lost_presses, pauses, elapsed) = Default::default();
        let mut played = Self {
            start,
            first_frame: first_frame as u32,
            inherited_shifts: Play::from(start).ready().shifts(),
            shifts,
            b_frames,
            lost_presses,
            pauses,
            paused_frames: 0,
            last_press: None,
            elapsed,
            end: start,
        };
        let (mut walk_frame, mut idle_frames, mut cursor_moves) = (None, 0, 0);

        for (frame, input) in (0..).zip(frames.iter().copied().chain(repeat(Frame::default()))) {
            if frame as usize == frames.len() && played_out(&pad, until).is_none() {
                break;
            }
            let (movie_frame, before) = (first_frame + frame as usize, pad);
            let (clock, effect) = (before.play().frames(), pad.frame(input.buttons));
            if effect.phase == Phase::Ended {
                break;
            }
            if let Some(restart) = input.restart {
                return Err(PlaybackError::Restart { frame: movie_frame, restart });
            }
            played.b_frames.extend(effect.hurried.then_some(clock));
            if effect.lost != Buttons::NONE && played.lost_presses.len() < MAX_LISTED {
                let (buttons, during) = (effect.lost, effect.phase);
                played.lost_presses.push(LostPress { frame, buttons, during });
            }
            match (effect.phase, effect.command) {
                (Phase::Pause, _) => played.note_pause(frame, before.is_paused()),
                (_, Some(Command::Move(_))) => cursor_moves += 1,
                (Phase::Play | Phase::KeptCommand, _) if effect.shift.is_none() => idle_frames += 1,
                _ => {}
            }
            if input.buttons != Buttons::NONE {
                played.last_press = Some(frame);
                played.elapsed.pressed_frames = frame + 1 - played.paused_frames;
            }
            let after = *pad.play();
            if effect.phase == Phase::Play && effect.command.or(after.position().kept).is_some() {
                walk_frame.get_or_insert(clock);
            }
            if let Some(shift) = effect.shift.filter(|_| after.shifts() > played.inherited_shifts) {
                if played.shifts.len() == Plan::MAX_ACTIONS {
                    return Err(PlaybackError::TooManyShifts { frame: movie_frame });
                }
                played.shifts.push(PlayedShift {
                    shift,
                    frame,
                    walk_frame: walk_frame.take().unwrap_or(clock),
                    length: after.frames() - clock,
                    end: Elapsed { frames: after.frames(), ..played.elapsed },
                    idle_frames: std::mem::take(&mut idle_frames),
                    cursor_moves: std::mem::take(&mut cursor_moves),
                    after: *after.position(),
                });
            }
        }
        (played.elapsed.frames, played.end) = (pad.play().frames(), *pad.play().position());
        played.inherited_shifts = played.inherited_shifts.min(pad.play().shifts());
        Ok(played)
    }

    fn note_pause(&mut self, frame: u32, goes_on: bool) {
        self.paused_frames += 1;
        let is_under_way = |pause: &&mut Pause| goes_on && pause.frame + pause.frames == frame;
        if let Some(pause) = self.pauses.last_mut().filter(is_under_way) {
            pause.frames += 1;
        } else if self.pauses.len() < MAX_LISTED {
            self.pauses.push(Pause { frame, frames: 1 });
        }
    }

    /// The position before the shift at `index`, or after the last, and the frames up to there.
    pub fn before(&self, index: usize) -> (Position, u32) {
        self.shifts[..index].last().map_or((self.start, 0), |it| (it.after, it.end.frames))
    }

    /// The real frames that were played.
    pub fn frames(&self) -> u32 {
        self.elapsed.frames + self.paused_frames
    }

    pub fn shift_count(&self) -> u32 {
        self.inherited_shifts + self.shifts.len() as u32
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.shifts)
            + size_of_val(&*self.b_frames)
            + size_of_val(&*self.lost_presses)
            + size_of_val(&*self.pauses)
    }

    pub fn is_cleared(&self) -> bool {
        self.end.outcome() == Outcome::Cleared
    }
}
