//! A simulated player who sees only the screen and plays the shift that they are shown, for the
//! benchmark and the tests. They think, walk and slip as the simulated runner does.

use fastrand::Rng;

use super::{Request, Screen};
use crate::game::incoming::landing_position;
use crate::game::{
    Action, Axis, Board, Cookie, Cursor, Outcome, Plan, Play, Round, Shift, Speed, Stage,
};
use crate::people::Runner;
use crate::people::simulation::REACTION;
use crate::people::slips::wrong_shifts;

/// A stage that takes longer than this, a quarter of an hour, is given up.
const MAX_FRAMES: u32 = 54_000;

/// How a player takes their advice. They ask again whenever the screen changes.
#[derive(Clone, Copy)]
pub struct Habits {
    /// The median idle play frames before a shift.
    pub think: u16,
    /// Whether they begin to think afresh when the board or the shift on show changes. Otherwise
    /// they play whichever shift is on show once they have thought.
    pub thinks_afresh: bool,
}

/// Gives a plan, and whether to hold B after it. The play is the truth behind the request.
pub type Advisor<'a> = &'a mut dyn FnMut(&Request, &Play) -> (Plan, bool);

/// Plays from `start` until the stage ends.
pub fn play_stage(start: Play, habits: Habits, rng: &mut Rng, advisor: Advisor) -> Play {
    let runner = Runner { think: habits.think, ..Runner::default() };
    let mut player =
        Player { habits, runner, rng, advisor, play: start, plan: Vec::new(), hurry: false };
    player.ask();
    while player.play.outcome() == Outcome::Unfinished && player.play.frames() < MAX_FRAMES {
        if player.plan.is_empty() { player.wait() } else { player.take_turn() }
    }
    player.play
}

/// A request for a random screen of up to `longest` cookies a side, in any stage and at any pace.
pub fn random_request(rng: &mut Rng, longest: u8) -> Request {
    let kinds = rng.u8(2..=Cookie::ALL.len() as u8);
    let cookie = |rng: &mut Rng| Cookie::ALL[usize::from(rng.u8(..kinds))];
    let [width, height] = [(); 2].map(|()| rng.u8(1..=longest).max(rng.u8(1..=longest)).into());
    let board = Board::from_fn(width, height, |_, _| cookie(rng));
    let mut screen = Screen::new(board, Cursor { x: rng.u8(..longest), y: rng.u8(..longest) });
    for axis in Axis::ALL {
        let position = rng.u8(..landing_position(board.line_count(axis)));
        let hidden_in_four = [0, 0, 1, 4][usize::from(rng.u8(..4))];
        let seen = |_| (rng.u8(..4) >= hidden_in_four).then(|| cookie(rng));
        let line = Vec::from_iter((0..board.line_length(axis)).map(seen));
        screen = screen.with_line(axis, position, &line).expect("the line was made to fit");
    }
    let stage = Round::new(rng.u8(1..=20)).and_then(|round| Stage::new(round, rng.u8(1..=10)));
    Request {
        stage: stage.expect("there is such a stage"),
        speed: Speed::ALL[usize::from(rng.u8(..3))],
        think: [1, 10, 20, 40, 60, 1_000][usize::from(rng.u8(..6))],
        walk: rng.u16(1..=10),
        ..Request::new(screen)
    }
}

struct Player<'a, 'b> {
    habits: Habits,
    runner: Runner,
    rng: &'a mut Rng,
    advisor: Advisor<'b>,
    play: Play,
    /// The rest of the last advice.
    plan: Vec<Action>,
    hurry: bool,
}

impl Player<'_, '_> {
    fn ask(&mut self) {
        let position = self.play.position();
        let Some((screen, parts)) = Screen::of(position).zip(position.parts()) else { return };
        let Runner { think, walk, .. } = self.runner;
        let known = self.plan.iter().copied().collect();
        let request =
            Request { screen, stage: parts.stage, speed: parts.speed, think, walk, known };
        let (plan, hurry) = (self.advisor)(&request, &self.play);
        (self.plan, self.hurry) = (plan.actions().to_vec(), hurry);
    }

    /// What the player attends to: the landings so far, the shift on show, and whether to hold B.
    fn view(&self) -> (u32, Option<Action>, bool) {
        (self.play.landings(), self.plan.first().copied(), self.hurry && self.plan.is_empty())
    }

    /// Lets `frames` go by. `None` if the stage ends, or the view changes and that `stops` them.
    fn idle(&mut self, mut frames: u32, stops: bool) -> Option<()> {
        let view = self.view();
        while frames > 0 {
            let before = self.play;
            let until_firing = frames.min(before.position().quiet_frames()? + 1);
            frames -= until_firing;
            self.play = before.after(Action::Wait(until_firing))?;
            let (old, new) = (Screen::of(before.position())?, Screen::of(self.play.position())?);
            if self.play.landings() > before.landings() {
                self.plan.clear();
                self.ask();
            } else if old != new {
                self.ask();
            }
            if stops && self.view() != view {
                return None;
            }
        }
        Some(())
    }

    fn hold_b_for_a_frame(&mut self) -> Option<()> {
        self.play = self.play.after(Action::Hurry)?;
        self.idle(1, true)
    }

    /// Waits until the view changes. B is let go only after a reaction time.
    fn wait(&mut self) {
        if self.hurry {
            while self.hold_b_for_a_frame().is_some() {}
            for _ in 0..REACTION.sample(self.rng) {
                self.hold_b_for_a_frame();
            }
        } else {
            self.idle(MAX_FRAMES, true);
        }
    }

    /// Thinks, and then walks to the line on show and shifts it.
    fn take_turn(&mut self) {
        let thinking = self.runner.thinking().sample(self.rng);
        let mut is_ready = self.idle(thinking, self.habits.thinks_afresh).is_some();
        while is_ready
            && self.play.outcome() == Outcome::Unfinished
            && let Some(&Action::Shift(shown)) = self.plan.first()
        {
            is_ready = self.walk_and_shift(shown).is_none() && !self.habits.thinks_afresh;
        }
    }

    /// `None` if the view changes on the way.
    fn walk_and_shift(&mut self, shown: Shift) -> Option<()> {
        let slips = self.rng.f32() < self.runner.slip_chance();
        let wrong =
            slips.then(|| wrong_shifts(self.play.board(), shown)[self.rng.u8(..4) as usize]);
        let shift = wrong.flatten().unwrap_or(shown);
        let steps = self.play.position().steps_to(shift).expect("the advice fits the board");
        let walking = self.runner.walking(steps, self.rng);
        self.idle(walking, true)?;
        let landings = self.play.landings();
        // A line may land in the last few frames, and even clear the line that was meant.
        _ = self.play.act(Action::Shift(shift), &mut ());
        if shift == shown && self.play.landings() == landings {
            self.plan.remove(0);
        } else {
            self.plan.clear();
        }
        self.ask();
        Some(())
    }
}
