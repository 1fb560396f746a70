//! A stage that a person is playing now: what their buttons put on the screen, and how they play.

mod grading;

use std::collections::VecDeque;

use crate::game::{
    Board, Buttons, Clear, Command, Event, Outcome, PadPlay, Phase, Plan, Play, Position, Shift,
    frames,
};
use grading::Grader;
pub use grading::{Grade, GradedShift};

/// What the board is doing.
#[derive(Clone, Copy)]
pub enum Motion {
    /// The board is at rest, and the pad is read.
    Still,
    Slide(Shift),
    Clear(Clear),
}

/// What the screen shows, from `frame` until the next scene begins.
pub struct Scene {
    pub frame: u32,
    pub motion: Motion,
    /// The position at rest, or just before the slide or the landing that this scene is part of.
    pub position: Position,
    /// Whether a move or a shift began the scene.
    pub is_commanded: bool,
}

impl Scene {
    /// The board before the scene's slide or clear, if it has one.
    pub fn board(&self) -> &Board {
        if let Motion::Clear(clear) = &self.motion { &clear.board } else { self.position.board() }
    }
}

pub struct Practice {
    /// The stage once the last slide and clears are over.
    pub end: Play,
    pub paused_frames: u32,
    pub scenes: VecDeque<Scene>,
    pub shifts: Vec<GradedShift>,
    pub events: Vec<Event>,
}

impl Practice {
    /// Plays until the buttons or the stage end, and compares each shift with `plan`. Scenes that end
    /// before the frame `shown_from` are left out.
    pub fn new(
        start: Play,
        buttons: impl IntoIterator<Item = Buttons>,
        plan: &Plan,
        shown_from: u32,
    ) -> Self {
        let (mut pad, mut clears) = (PadPlay::new(start, Buttons::NONE), Vec::new());
        let mut grader = Grader::new(plan, *pad.play().position());
        let (scenes, shifts, events) = Default::default();
        let mut practice = Self { end: start, paused_frames: 0, scenes, shifts, events };
        let opening = start.transcribe(&Plan::default()).map(|it| it.opening).unwrap_or_default();
        practice.show(0, start.position(), None, &opening, pad.play().position());

        for (frame, held) in (0..).zip(buttons) {
            if pad.play().outcome() != Outcome::Unfinished {
                break;
            }
            clears.clear();
            let before = *pad.play().position();
            let effect = pad.frame_with_clears(held, |clear| clears.push(clear));
            if effect.phase == Phase::Pause {
                practice.paused_frames += 1;
                // A pause delays the remaining scenes of a slide or a clear that is under way.
                let to_come = practice.scenes.iter_mut().rev().take_while(|it| it.frame > frame);
                to_come.for_each(|scene| scene.frame += 1);
            }
            if !matches!(effect.phase, Phase::Play | Phase::KeptCommand) {
                continue;
            }
            let (after, known) = (pad.play().position(), practice.scenes.len());
            let lines = |it: &Position| it.incoming.map(|it| it.positions);
            let is_commanded = matches!(effect.command, Some(Command::Move(_) | Command::Shift(_)));
            if is_commanded || effect.event.is_some() || lines(&before) != lines(after) {
                // A landing's clears begin on the next frame, but a slide begins on this one.
                let first = frame + u32::from(effect.shift.is_none() && !clears.is_empty());
                practice.show(first, &before, effect.shift, &clears, after);
                practice.scenes[known].is_commanded = is_commanded;
            }
            practice.events.extend(effect.event);
            practice.shifts.extend(grader.frame(frame, &effect, &before, after));
            // The last picture of a stage stays, however long ago it ended.
            let has_taken_over = |next: &Scene| {
                next.frame < shown_from && next.position.outcome() == Outcome::Unfinished
            };
            while practice.scenes.get(1).is_some_and(has_taken_over) {
                practice.scenes.pop_front();
            }
        }
        Self { end: *pad.play(), ..practice }
    }

    /// Adds the scenes that lead from `before` to `after`.
    fn show(
        &mut self,
        mut frame: u32,
        before: &Position,
        shift: Option<Shift>,
        clears: &[Clear],
        after: &Position,
    ) {
        let slide = shift.map(|shift| (Motion::Slide(shift), before, frames::SHIFT));
        let passes = clears.iter().map(|&clear| (Motion::Clear(clear), before, clear.frames));
        let still = (Motion::Still, after, 0);
        for (motion, &position, frames) in slide.into_iter().chain(passes).chain([still]) {
            self.scenes.push_back(Scene { frame, motion, position, is_commanded: false });
            frame += frames;
        }
    }
}
