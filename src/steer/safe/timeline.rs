//! The chance that a plan's lines appear at each set of places, with no landing.
//!
//! A line appears at a fixed time on the timers, so the runner's time is measured afresh from there:
//! from seeing the line if they waited for it, and otherwise from the middle of a shift. Until the
//! next such [`Origin`], plays are ranked from 0, the fastest, to 1, and each play keeps its rank.
//! Every firing then splits a range of ranks by the clears that have been made. That misses a play
//! that is early for one clear and late for the next, so a [precise](Accuracy::bin_frames) timeline also
//! measures afresh from each clear.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::durations::{Durations, Segment, SegmentStart};
use super::effects::PlanEffects;
use super::outcomes::Outcomes;
use crate::game::Axis;
use crate::game::incoming::{landing_position, pushed_back, timer_at};
use crate::game::timers::SLIDE_CHARGE;
use crate::steer::appearances::Appearances;
use crate::steer::clock::{Clock, LineTimer};
use crate::steer::trace::Trace;

/// A chance below this is never followed separately.
const NEGLIGIBLE: f32 = 5e-5;
/// A precise timeline does no extra work where the chance of a landing is surely below this.
const MIN_LANDING_CHANCE: f32 = 0.005;
/// Few stages of shifts alone last longer than this many frames.
const LONG_STAGE: u32 = 2_000;
/// About how often the next board changes, if a line appears while a slip has changed the edge.
const CHANGED_EDGE_EFFECT: f32 = 0.6;

/// How finely a timeline tells plays apart.
#[derive(Clone, Copy, PartialEq)]
pub struct Accuracy {
    /// A narrower range of ranks is merged with its neighbour.
    resolution: f32,
    /// For a precise timeline, which is several times slower: the possible times of a clear are
    /// grouped into bins of this many frames.
    bin_frames: Option<u32>,
}

impl Accuracy {
    /// For choosing a standard runner's plans.
    pub const ROUGH: Self = Self { resolution: 0.001, bin_frames: None };
    /// For choosing an exact runner's plans.
    pub const RANKED: Self = Self { resolution: NEGLIGIBLE, bin_frames: None };
    /// For a chance that stands alone, and need only be good to a percentage point or two.
    pub const COARSE: Self = Self { resolution: 0.001, bin_frames: Some(48) };
    /// For a route's chances, whose errors add up over its stages.
    pub const PRECISE: Self = Self { resolution: NEGLIGIBLE, bin_frames: Some(16) };
}

/// The moment from which the runner's time is measured.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Origin {
    start: SegmentStart,
    place: usize,
    time: u32,
    /// The places of the cues to come, for the lines that have yet to appear.
    cues: Appearances,
}

/// The plays since one origin that have met the same firings over the same boards.
#[derive(Clone)]
struct RankRange {
    ranks: Range<f32>,
    /// Indexed by [`Axis`].
    lines: [LineTimer; 2],
    /// The clears before this place have pushed the lines back.
    place: usize,
}

/// One plan on one clock.
pub struct Timeline<'a> {
    durations: &'a mut Durations,
    trace: &'a Trace,
    clock: &'a Clock,
    effects: &'a PlanEffects,
    cache: FxHashMap<(Origin, [LineTimer; 2]), Rc<Outcomes>>,
    /// A lower bound on the time between two firings of a line.
    shortest_interval: u32,
    accuracy: Accuracy,
}

/// The mean frames of `trace` with no wait for a line.
pub fn frames_without_waits(durations: &Durations, trace: &Trace) -> f32 {
    let delays = durations.shift_delay * trace.shifts.len() as f32;
    trace.frames as f32 + delays + durations.step_delay * trace.steps as f32
}

impl<'a> Timeline<'a> {
    pub fn new(
        durations: &'a mut Durations,
        trace: &'a Trace,
        effects: &'a PlanEffects,
        clock: &'a Clock,
        accuracy: Accuracy,
    ) -> Self {
        let last_board = &trace.shifts[trace.shifts.len() - 1].board;
        let shortest_interval = clock.shortest_interval(last_board, LONG_STAGE).into();
        let cache = FxHashMap::default();
        Self { durations, trace, clock, effects, cache, shortest_interval, accuracy }
    }

    fn first_origin(&self, cues: Appearances) -> Origin {
        let time = if self.clock.timers.slide_uncharged { SLIDE_CHARGE } else { 0 };
        Origin { start: SegmentStart::Thinking, place: 0, time, cues }
    }

    /// The time from `from` until the shift at `place` runs.
    fn segment(&mut self, from: Origin, place: usize) -> &Segment {
        let steps_to = |place: usize| self.trace.steps_before(place) as usize;
        let first = from.place + usize::from(from.start == SegmentStart::Midway);
        let steps = steps_to(place + 1) - steps_to(first);
        self.durations.segment(from.start, place - from.place, steps)
    }

    fn done_by(&mut self, from: Origin, place: usize, time: u32) -> f32 {
        self.segment(from, place).within(time.saturating_sub(from.time))
    }

    /// The chance of reaching `place` by `time`, with no cue before it.
    pub fn reaches(&mut self, place: usize, time: u32) -> f32 {
        let from = self.first_origin(Appearances::default());
        place.checked_sub(1).map_or(1.0, |before| self.done_by(from, before, time))
    }

    /// The earliest places at which the pending lines get the same cookies as at `appearances`.
    pub fn earliest(&self, appearances: Appearances) -> Appearances {
        let lines = appearances.places().zip(self.clock.timers.pending());
        lines.fold(Appearances::default(), |earlier, (place, (axis, _))| {
            let first = self.effects.places[place].same_edge_from[axis as usize];
            earlier.and(earlier.places().fold(first, usize::max))
        })
    }

    /// An upper bound on the chance that each line appears over the same edge as at its cue, and that
    /// no other line appears. It is far quicker than [`Self::outcomes`].
    pub fn most_chance_at(&mut self, cues: Appearances) -> f32 {
        let (earliest, end) = (self.earliest(cues), self.trace.shifts.len());
        let lines =
            earliest.places().chain(std::iter::repeat(end)).zip(self.clock.timers.pending());
        lines.map(|(place, (_, timer))| self.reaches(place, timer)).fold(1.0, f32::min)
    }

    /// An upper bound on the chance of the likeliest outcome: that of the likeliest edge for the
    /// first line to appear over.
    pub fn most_chance_of_any(&mut self, cues: Appearances) -> f32 {
        let Some((axis, timer)) = self.clock.timers.pending().next() else { return 1.0 };
        let (places, mut most, mut unseen) = (&self.effects.places, 0.0_f32, 1.0);
        for place in 1..=cues.places().next().unwrap_or(places.len()) {
            if places.get(place).is_none_or(|it| it.same_edge_from[axis as usize] == place) {
                let still_unseen = self.reaches(place, timer);
                (most, unseen) = (most.max(unseen - still_unseen), still_unseen);
            }
        }
        // The timeline merges narrow ranges of ranks, which may add a little to an outcome.
        (most.max(unseen) + 100.0 * NEGLIGIBLE).min(1.0)
    }

    /// Takes `plays` to their next firing, or to the end of the plan.
    fn advance(&mut self, from: Origin, mut plays: RankRange, outcomes: &mut Outcomes) {
        if self.is_sure_to_clear(from, &plays) {
            return outcomes.add_clear(plays.ranks.end - plays.ranks.start);
        }
        let axis =
            if plays.lines[0].timer <= plays.lines[1].timer { Axis::Row } else { Axis::Column };
        let (line, cue) = (plays.lines[axis as usize], from.cues.places().next());
        for place in plays.place..cue.unwrap_or(self.trace.shifts.len()) {
            // Once a line has appeared, only a shift that clears can affect it.
            let cleared = self.effects.places[place].cleared_lines;
            if line.has_appeared && cleared == 0 {
                continue;
            }
            let Range { start, end } = plays.ranks;
            let in_time = self.done_by(from, place, line.timer).clamp(start, end);
            if in_time - start < self.accuracy.resolution && in_time < end {
                return self.fire(from, plays, axis, place, outcomes);
            }
            if end - in_time >= self.accuracy.resolution {
                self.fire(from, RankRange { ranks: in_time..end, ..plays }, axis, place, outcomes);
                plays.ranks.end = in_time;
            }
            plays.lines.iter_mut().for_each(|it| it.position = pushed_back(it.position, cleared));
            plays.place = place + 1;
            if let Some(bin_frames) = self.accuracy.bin_frames.filter(|_| cleared > 0)
                && self.may_land(from, &plays)
            {
                return self.branch_at_clear(from, plays, line.timer, bin_frames, outcomes);
            }
        }
        if let Some(place) = cue {
            return self.fire(from, plays, axis, place, outcomes);
        }
        outcomes.add_clear(plays.ranks.end - plays.ranks.start);
    }

    /// The earliest time at which a line of `plays` could land, if no more clears pushed it back.
    fn soonest_landing(&self, plays: &RankRange, axis: Axis) -> u32 {
        let LineTimer { timer, position, .. } = plays.lines[axis as usize];
        let thickness = self.trace.shifts[plays.place].board.line_count(axis);
        let firings = landing_position(thickness).saturating_sub(position + 1);
        timer + self.shortest_interval * u32::from(firings)
    }

    /// Whether all of `plays` end before another line can appear or land. Most plays soon are, and
    /// that saves following them through each firing.
    fn is_sure_to_clear(&mut self, from: Origin, plays: &RankRange) -> bool {
        let last = self.trace.shifts.len() - 1;
        if from.cues.count() > 0 || plays.place > last {
            return false;
        }
        let next_event = |axis: Axis| match plays.lines[axis as usize] {
            line if line.has_appeared => self.soonest_landing(plays, axis),
            line => line.timer,
        };
        let soonest = next_event(Axis::Row).min(next_event(Axis::Column));
        self.done_by(from, last, soonest)
            >= plays.ranks.end - (self.accuracy.resolution - NEGLIGIBLE)
    }

    /// False only if the plan nearly always ends before any line can land.
    fn may_land(&mut self, from: Origin, plays: &RankRange) -> bool {
        let last = self.trace.shifts.len() - 1;
        if plays.place > last || plays.lines.iter().all(|line| !line.has_appeared) {
            return false;
        }
        let soonest = Axis::ALL.map(|axis| self.soonest_landing(plays, axis));
        from.cues.count() > 0
            || self.done_by(from, last, soonest[0].min(soonest[1])) < 1.0 - MIN_LANDING_CHANCE
    }

    /// Measures time afresh from the clear that `plays` have just made, at some time up to `latest`.
    fn branch_at_clear(
        &mut self,
        from: Origin,
        plays: RankRange,
        latest: u32,
        bin_frames: u32,
        outcomes: &mut Outcomes,
    ) {
        let RankRange { ranks: Range { mut start, end }, lines, place } = plays;
        let resolution = self.accuracy.resolution;
        for bin in from.time / bin_frames..=latest / bin_frames {
            let until = latest.min((bin + 1) * bin_frames);
            let done = self.done_by(from, place - 1, until);
            let chance =
                if until == latest || done > end - resolution { end } else { done } - start;
            if chance >= resolution || chance > 0.0 && until == latest {
                let time = (bin * bin_frames).midpoint(until) + SLIDE_CHARGE;
                let clear = Origin { start: SegmentStart::Thinking, place, time, ..from };
                let branch = self.outcomes_from(clear, lines);
                outcomes.add_branch(&branch, chance, chance, |appearances| appearances);
                start += chance;
            }
            if start > end - resolution / 100.0 {
                return;
            }
        }
    }

    /// Fires a line over the board before the shift at `place`.
    fn fire(
        &mut self,
        from: Origin,
        mut plays: RankRange,
        axis: Axis,
        place: usize,
        outcomes: &mut Outcomes,
    ) {
        let (board, line) = (&self.trace.shifts[place].board, plays.lines[axis as usize]);
        let (position, effects) = (line.position.saturating_add(1), &self.effects.places[place]);
        if position >= landing_position(board.line_count(axis)) {
            return;
        }
        let frame = self.clock.frames + line.timer + effects.untimed_frames;
        let interval = self.clock.shortest_interval(board, frame);
        let timer = timer_at(position, self.clock.speed, interval);
        plays.lines[axis as usize] =
            LineTimer { has_appeared: true, position, timer: line.timer + 1 + u32::from(timer) };
        // The column's timer stands still while the row fires.
        plays.lines[Axis::Column as usize].timer += u32::from(axis == Axis::Row);
        if line.has_appeared {
            return self.advance(from, plays, outcomes);
        }

        let is_awaited = from.cues.places().next() == Some(place);
        let start = if is_awaited { SegmentStart::Reacting } else { SegmentStart::Midway };
        let cues = from.cues.places().skip(1).fold(Appearances::default(), Appearances::and);
        let (from, chance) =
            (Origin { start, place, time: line.timer, cues }, plays.ranks.end - plays.ranks.start);
        let changed = effects.edge_changes[axis as usize] * self.durations.slipped_share;
        let sure = chance * if is_awaited { 1.0 } else { 1.0 - changed * CHANGED_EDGE_EFFECT };
        let first = effects.same_edge_from[axis as usize];
        outcomes.frames += chance * self.wait(from, plays.lines).unwrap_or(0.0);
        outcomes.add_branch(&self.outcomes_from(from, plays.lines), chance, sure, |later| {
            later.places().fold(Appearances::default().and(first), |all, it| all.and(it.max(first)))
        });
    }

    /// The mean frames that the next cue adds.
    fn wait(&mut self, from: Origin, lines: [LineTimer; 2]) -> Option<f32> {
        let place = from.cues.places().next()?;
        let time = lines.iter().filter(|line| !line.has_appeared).map(|line| line.timer).min()?;
        let (ahead, cue_delay) = (time.saturating_sub(from.time), self.durations.cue_delay);
        if place == from.place {
            let delay = if from.start == SegmentStart::Thinking { cue_delay } else { 0.0 };
            return Some(ahead as f32 + delay);
        }
        let segment = self.segment(from, place - 1);
        let spare = segment.spare_of(ahead.saturating_sub(SLIDE_CHARGE));
        Some(spare + segment.within(ahead) * cue_delay)
    }

    fn outcomes_from(&mut self, from: Origin, lines: [LineTimer; 2]) -> Rc<Outcomes> {
        if let Some(known) = self.cache.get(&(from, lines)) {
            return Rc::clone(known);
        }
        let mut outcomes = Outcomes::default();
        self.advance(from, RankRange { ranks: 0.0..1.0, lines, place: from.place }, &mut outcomes);
        Rc::clone(self.cache.entry((from, lines)).or_insert(Rc::new(outcomes)))
    }

    /// The possible results if the runner waits for the pending lines at `cues`.
    pub fn outcomes(&mut self, cues: Appearances) -> Outcomes {
        let lines = self.clock.timers.lines;
        let (all, survival) =
            (self.outcomes_from(self.first_origin(cues), lines), self.effects.survival);
        let wait = self.wait(self.first_origin(cues), lines).unwrap_or(0.0);
        let by_appearances = all.by_appearances.iter().map(|it| (it.0, it.1 * survival)).collect();
        let frames = frames_without_waits(self.durations, self.trace) + wait + all.frames;
        Outcomes { by_appearances, clear_chance: all.clear_chance * survival, frames }
    }
}
