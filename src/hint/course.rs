//! A partly played plan, and its expected cost in frames.
//!
//! A line that lands unplanned cuts a plan short. So each shift costs its frames, plus the chance
//! that a line lands during it times the [`Outlook`]'s cost after that landing.

use super::outlook::{Landing, MOST_SPARE_SHIFTS, Outlook};
use super::pace::{Age, Pace};
use super::screen::Clears;
use super::timings::{Landings, Timings};
use super::{Request, Screen};
use crate::game::stock::Stock;
use crate::game::{Axis, Shift};
use crate::solver::disorder::{Disorder, Recipes};

/// The chance that the player pauses to read, and so has time for any plan. Without it, all plans
/// would cost the same for a player who is too slow for any.
const CHANCE_OF_PAUSING: f32 = 0.03;
/// A shift's extra cost in frames, so that a player who has to wait anyway makes no idle shifts.
const SHIFT_PRICE: f32 = 5.0;
/// [`Model::promise`] counts the risk in the next shift and in this many more.
const SHIFTS_AHEAD: f32 = 2.5;

/// The end of a partly played plan.
#[derive(Clone)]
pub struct Course {
    pub screen: Screen,
    pub timings: Timings,
    /// The expected cost so far.
    pub cost: f32,
    /// The frames so far, if nothing goes wrong.
    frames: f32,
    /// The shifts since the start, or since the landing that the plan waited for.
    pub shifts: usize,
    /// Whether the plan has waited for a line to land.
    pub has_waited: bool,
    /// `None` if the board is dead or empty.
    pub recipes: Option<Recipes>,
    /// What each line would do if it landed now, and the cost after that.
    landings: [Landing; 2],
    landing_costs: [f32; 2],
}

impl Course {
    pub fn is_cleared(&self) -> bool {
        self.screen.board.is_empty()
    }

    /// The chance that the plan gets this far.
    pub fn chance(&self) -> f32 {
        self.timings.chance()
    }

    /// How much a cost from here on counts.
    pub fn weight(&self) -> f32 {
        CHANCE_OF_PAUSING + self.chance()
    }

    fn cost_of(&self, [row, column]: Landings) -> f32 {
        row * self.landing_costs[0] + column * self.landing_costs[1]
    }

    /// The expected cost of a plan that ends here.
    pub fn total(&self) -> f32 {
        if self.is_cleared() {
            return self.cost;
        }
        let (landings, frames) = self.timings.wait();
        let after_pausing = self.landing_costs[0].min(self.landing_costs[1]);
        self.cost + frames + self.cost_of(landings) + CHANCE_OF_PAUSING * after_pausing
    }

    /// The line that is likelier to land first if the player now waits, and its chance.
    pub fn next_landing(&self) -> (Axis, f32) {
        let [row, column] = self.timings.wait().0;
        if row >= column { (Axis::Row, row) } else { (Axis::Column, column) }
    }
}

/// Plays shifts and landings on courses, for one request.
pub struct Model {
    pub pace: Pace,
    outlook: Outlook,
    pub disorder: Disorder,
}

impl Model {
    /// The model, and the course of no shifts. The request's board must not be empty.
    pub fn new(request: &Request, age: Age) -> (Self, Course) {
        let (screen, pace) = (request.screen, Pace::new(request, age));
        let mut start = Course {
            screen,
            timings: Timings::new(&screen, &pace),
            cost: 0.0,
            frames: 0.0,
            shifts: 0,
            has_waited: false,
            recipes: None,
            landings: [Landing::Clears; 2],
            landing_costs: [0.0; 2],
        };
        let outlook = Outlook::new(&screen, age);
        let mut model = Self { pace, outlook, disorder: Disorder::new() };
        let clears = start.screen.settle();
        model.resize(&mut start, &screen, clears);
        model.price_landings(&mut start);
        (model, start)
    }

    /// Brings `course` up to date after clears or a landing have changed the board of `before`.
    fn resize(&mut self, course: &mut Course, before: &Screen, clears: Clears) {
        course.cost += course.weight() * clears.frames as f32;
        course.frames += clears.frames as f32;
        course.recipes = None;
        if !course.is_cleared() {
            let board = &course.screen.board;
            course.timings.resize([&before.board, board], clears.lines, course.frames, &self.pace);
            course.recipes = self.disorder.recipes(Stock::of(board));
            course.landings = Axis::ALL.map(|axis| self.outlook.landing(&course.screen, axis));
        }
    }

    fn price_landings(&mut self, course: &mut Course) {
        let (screen, shift_frames) = (&course.screen, self.pace.mean_shift);
        if screen.board.is_empty() {
            return;
        }
        let disorder = self.disorder.of(&screen.board, None);
        for axis in Axis::ALL {
            let landing = &mut course.landings[axis as usize];
            // On a board of one line, what a landing clears depends on the order of the cookies.
            if screen.board.line_count(axis) == 1 {
                *landing = self.outlook.landing(screen, axis);
            }
            let gap = course.timings.gap_after(axis, MOST_SPARE_SHIFTS * shift_frames);
            course.landing_costs[axis as usize] =
                self.outlook.cost(*landing, disorder, gap / shift_frames);
        }
    }

    /// `course` after the time of one more shift, with the board as it was.
    pub fn after_time(&self, course: &Course, steps: usize) -> Course {
        let mut next = course.clone();
        let landings = next.timings.spend(self.pace.shift(course.shifts, steps), &self.pace);
        let frames = self.pace.mean_frames(steps);
        next.cost += course.weight() * (frames + SHIFT_PRICE) + course.cost_of(landings);
        next.frames += frames;
        next.shifts += 1;
        next
    }

    /// `None` if the line is not on the board.
    pub fn after_shift(&mut self, course: &Course, shift: Shift) -> Option<Course> {
        let (steps, screen) = course.screen.shifted(shift)?;
        let mut next = Course { screen, ..self.after_time(course, steps) };
        let clears = next.screen.settle();
        if clears.lines > 0 {
            self.resize(&mut next, &screen, clears);
        }
        self.price_landings(&mut next);
        Some(next)
    }

    /// `course` after waiting for the line of `axis`, if that is in full sight and has room.
    pub fn after_landing(&mut self, course: &Course, axis: Axis) -> Option<Course> {
        let (screen, clears) = course.screen.landed(axis)?;
        let (mut others, frames) = course.timings.wait();
        others[axis as usize] = 0.0;
        // What follows gets the same thinking times after any shifts, or an idle one might seem to help.
        let mut next = Course { screen, has_waited: true, shifts: 0, ..course.clone() };
        next.cost += frames + course.cost_of(others);
        next.frames += frames;
        next.timings.land(axis, &course.screen.board);
        self.resize(&mut next, &course.screen, clears);
        self.price_landings(&mut next);
        Some(next)
    }

    /// The cost by which the beam compares courses, before their disorder is added. A dead board
    /// pays for its wait, and any other for the risk in its next shifts.
    pub fn promise(&self, course: &Course) -> f32 {
        if course.recipes.is_none() {
            return course.total();
        }
        let (mut timings, ahead) = (course.timings, SHIFTS_AHEAD * self.pace.mean_shift);
        let frames = self.pace.shift(course.shifts, 1).map(|next| next + ahead);
        course.cost + course.cost_of(timings.spend(frames, &self.pace))
    }
}
