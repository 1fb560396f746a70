//! A node of the search: a partly played plan, and its expected cost in frames.
//!
//! A line that lands unplanned cuts a plan short. So each shift costs its frames, plus the chance
//! that a line lands during it times the cost after that landing, from [`LandingCosts`].

use super::landing_costs::{Landing, LandingCosts, MOST_SPARE_SHIFTS};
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
/// [`CostModel::estimate`] counts the risk in the next shift and in this many more.
const SHIFTS_AHEAD: f32 = 2.5;

/// The end of a partly played plan.
#[derive(Clone)]
pub struct Node {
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

impl Node {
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

/// Plays shifts and landings on nodes, for one request.
pub struct CostModel {
    pub pace: Pace,
    costs: LandingCosts,
    pub disorder: Disorder,
}

impl CostModel {
    /// The model, and the node of no shifts. The request's board must not be empty.
    pub fn new(request: &Request, age: Age) -> (Self, Node) {
        let (screen, pace) = (request.screen, Pace::new(request, age));
        let mut start = Node {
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
        let costs = LandingCosts::new(&screen, age);
        let mut model = Self { pace, costs, disorder: Disorder::new() };
        let clears = start.screen.settle();
        model.resize(&mut start, &screen, clears);
        model.price_landings(&mut start);
        (model, start)
    }

    /// Brings `node` up to date after clears or a landing have changed the board of `before`.
    fn resize(&mut self, node: &mut Node, before: &Screen, clears: Clears) {
        node.cost += node.weight() * clears.frames as f32;
        node.frames += clears.frames as f32;
        node.recipes = None;
        if !node.is_cleared() {
            let board = &node.screen.board;
            node.timings.resize([&before.board, board], clears.lines, node.frames, &self.pace);
            node.recipes = self.disorder.recipes(Stock::of(board));
            node.landings = Axis::ALL.map(|axis| self.costs.landing(&node.screen, axis));
        }
    }

    fn price_landings(&mut self, node: &mut Node) {
        let (screen, shift_frames) = (&node.screen, self.pace.mean_shift);
        if screen.board.is_empty() {
            return;
        }
        let disorder = self.disorder.of(&screen.board, None);
        for axis in Axis::ALL {
            let landing = &mut node.landings[axis as usize];
            // On a board of one line, what a landing clears depends on the order of the cookies.
            if screen.board.line_count(axis) == 1 {
                *landing = self.costs.landing(screen, axis);
            }
            let gap = node.timings.gap_after(axis, MOST_SPARE_SHIFTS * shift_frames);
            node.landing_costs[axis as usize] =
                self.costs.cost(*landing, disorder, gap / shift_frames);
        }
    }

    /// `node` after the time of one more shift, with the board as it was.
    pub fn after_time(&self, node: &Node, steps: usize) -> Node {
        let mut next = node.clone();
        let landings = next.timings.spend(self.pace.shift(node.shifts, steps), &self.pace);
        let frames = self.pace.mean_frames(steps);
        next.cost += node.weight() * (frames + SHIFT_PRICE) + node.cost_of(landings);
        next.frames += frames;
        next.shifts += 1;
        next
    }

    /// `None` if the line is not on the board.
    pub fn after_shift(&mut self, node: &Node, shift: Shift) -> Option<Node> {
        let (steps, screen) = node.screen.shifted(shift)?;
        let mut next = Node { screen, ..self.after_time(node, steps) };
        let clears = next.screen.settle();
        if clears.lines > 0 {
            self.resize(&mut next, &screen, clears);
        }
        self.price_landings(&mut next);
        Some(next)
    }

    /// `node` after waiting for the line of `axis`, if that is in full sight and has room.
    pub fn after_landing(&mut self, node: &Node, axis: Axis) -> Option<Node> {
        let (screen, clears) = node.screen.landed(axis)?;
        let (mut others, frames) = node.timings.wait();
        others[axis as usize] = 0.0;
        // What follows gets the same thinking times after any shifts, or an idle one might seem to help.
        let mut next = Node { screen, has_waited: true, shifts: 0, ..node.clone() };
        next.cost += frames + node.cost_of(others);
        next.frames += frames;
        next.timings.land(axis, &node.screen.board);
        self.resize(&mut next, &node.screen, clears);
        self.price_landings(&mut next);
        Some(next)
    }

    /// The cost by which the beam compares nodes, before their disorder is added. A dead board
    /// pays for its wait, and any other for the risk in its next shifts.
    pub fn estimate(&self, node: &Node) -> f32 {
        if node.recipes.is_none() {
            return node.total();
        }
        let (mut timings, ahead) = (node.timings, SHIFTS_AHEAD * self.pace.mean_shift);
        let frames = self.pace.shift(node.shifts, 1).map(|next| next + ahead);
        node.cost + node.cost_of(timings.spend(frames, &self.pace))
    }
}
