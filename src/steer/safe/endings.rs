//! The chance of each set of places at which a plan's lines are drawn, with no landing.
//!
//! A line is drawn at a fixed time on the timers, so the player's time starts afresh there: from
//! seeing it if they waited, and otherwise from the middle of a shift. Until the next such restart,
//! plays are ranked from 0, the fastest, to 1, and each keeps its rank. Every firing then cuts a range
//! of ranks by the clears that have been made. That misses a play that is early for one clear and late
//! for the next, so a [careful](Timeline::careful) timeline also starts afresh at each clear.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::durations::{Durations, Lead, Stretch};
use super::hazards::Hazards;
use crate::game::Axis;
use crate::game::incoming::landing_position;
use crate::steer::clock::Clock;
use crate::steer::track::{CHARGE, Draws, Track};

/// A narrower range of ranks goes along with its neighbour.
const NEGLIGIBLE: f32 = 5e-5;
/// Where fewer plays than this could meet a landing even at the shortest intervals, care gains nothing.
const WORTH_CARE: f32 = 0.005;
/// Frames that few stages of shifts alone outlast.
const LONG_STAGE: u32 = 2_000;
/// The times of a clear are taken together in steps of this many frames.
const GRAIN: u32 = 16;
/// About how often a line that is drawn over a disturbed edge brings another board.
const DISTURBANCE_TELLS: f32 = 0.6;

/// What may come of one plan with its cues.
#[derive(Clone, Default)]
pub struct Endings {
    pub by_draws: Vec<(Draws, f32)>,
    /// The chance that the plan clears the board and no line lands. It is a little more than the
    /// sum of the others, which leave out lines that are drawn during a slip.
    pub holds: f32,
    /// The mean frames; for the rest of a plan, only those that cues add.
    pub frames: f32,
}

impl Endings {
    /// Adds what follows with that `chance`, of which the draws are known for `sure`.
    fn take_in(&mut self, rest: &Self, chance: f32, sure: f32, all_draws: impl Fn(Draws) -> Draws) {
        self.holds += chance * rest.holds;
        self.frames += chance * rest.frames;
        rest.by_draws.iter().for_each(|&(draws, share)| self.add(all_draws(draws), sure * share));
    }

    fn add(&mut self, draws: Draws, chance: f32) {
        match self.by_draws.iter_mut().find(|it| it.0 == draws) {
            Some((_, known)) => *known += chance,
            None => self.by_draws.push((draws, chance)),
        }
    }
}

/// A line's position, and the time of its next firing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Approach {
    is_drawn: bool,
    position: u8,
    due: u32,
}

/// Where the player's time starts afresh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Restart {
    lead: Lead,
    place: usize,
    time: u32,
    /// The places of the cues to come, for the lines that are still to be drawn.
    cues: Draws,
}

/// Plays since one restart that have met the same firings over the same boards.
#[derive(Clone)]
struct Plays {
    ranks: Range<f32>,
    /// By [`Axis`].
    lines: [Approach; 2],
    /// The clears before this place have pushed the lines back.
    place: usize,
}

/// One plan on one clock.
pub struct Timeline<'a> {
    durations: &'a mut Durations,
    track: &'a Track,
    clock: &'a Clock,
    hazards: &'a Hazards,
    rests: FxHashMap<(Restart, [Approach; 2]), Rc<Endings>>,
    is_careful: bool,
}

/// The mean frames of `track` with no wait for a line.
pub fn unhindered_frames(durations: &Durations, track: &Track) -> f32 {
    let delays = durations.shift_delay * track.shifts() as f32;
    track.frames as f32 + delays + durations.step_delay * track.steps as f32
}

impl<'a> Timeline<'a> {
    pub fn new(
        durations: &'a mut Durations,
        track: &'a Track,
        hazards: &'a Hazards,
        clock: &'a Clock,
    ) -> Self {
        Self { durations, track, clock, hazards, rests: FxHashMap::default(), is_careful: false }
    }

    /// Several times slower, and right where the other is too hopeful.
    pub fn careful(self) -> Self {
        Self { is_careful: true, ..self }
    }

    fn start(&self, cues: Draws) -> Restart {
        let time = if self.clock.timers.slide_uncharged { CHARGE } else { 0 };
        Restart { lead: Lead::Thinking, place: 0, time, cues }
    }

    /// The time from `from` until the shift at `place` runs.
    fn stretch(&mut self, from: Restart, place: usize) -> &Stretch {
        let steps_to = |place: usize| self.track.steps_before(place) as usize;
        let first = from.place + usize::from(from.lead == Lead::Midway);
        self.durations.stretch(from.lead, place - from.place, steps_to(place + 1) - steps_to(first))
    }

    fn done_by(&mut self, from: Restart, place: usize, time: u32) -> f32 {
        self.stretch(from, place).within(time.saturating_sub(from.time))
    }

    /// The chance of reaching `place` by `time`, with no cue on the way.
    pub fn reaches(&mut self, place: usize, time: u32) -> f32 {
        let from = self.start(Draws::default());
        place.checked_sub(1).map_or(1.0, |before| self.done_by(from, before, time))
    }

    /// Takes `plays` to their next firing, or to the end of the plan.
    fn go_on(&mut self, from: Restart, mut plays: Plays, endings: &mut Endings) {
        let axis = if plays.lines[0].due <= plays.lines[1].due { Axis::Row } else { Axis::Column };
        let (line, cue) = (plays.lines[axis as usize], from.cues.places().next());
        for place in plays.place..cue.unwrap_or(self.track.shifts()) {
            // Only a clear matters to a line that has been drawn.
            let cleared = self.hazards.cleared[place];
            if line.is_drawn && cleared == 0 {
                continue;
            }
            let Range { start, end } = plays.ranks;
            let in_time = self.done_by(from, place, line.due).clamp(start, end);
            if in_time - start < NEGLIGIBLE && in_time < end {
                return self.fire(from, plays, axis, place, endings);
            }
            if end - in_time >= NEGLIGIBLE {
                self.fire(from, Plays { ranks: in_time..end, ..plays }, axis, place, endings);
                plays.ranks.end = in_time;
            }
            plays
                .lines
                .iter_mut()
                .for_each(|it| it.position = it.position.saturating_sub(2 * cleared));
            plays.place = place + 1;
            if cleared > 0 && self.is_careful && self.may_land(from, &plays) {
                return self.restart_at_clear(from, plays, line.due, endings);
            }
        }
        if let Some(place) = cue {
            return self.fire(from, plays, axis, place, endings);
        }
        let chance = plays.ranks.end - plays.ranks.start;
        endings.holds += chance;
        endings.add(Draws::default(), chance);
    }

    /// False only if the plan nearly always ends before any line can land.
    fn may_land(&mut self, from: Restart, plays: &Plays) -> bool {
        let (planned, last) = (&self.track.planned, self.track.shifts() - 1);
        if plays.place > last || plays.lines.iter().all(|line| !line.is_drawn) {
            return false;
        }
        let interval = u32::from(self.clock.shortest_interval(&planned[last].board, LONG_STAGE));
        let soonest = Axis::ALL.map(|axis| {
            let (line, thickness) =
                (plays.lines[axis as usize], planned[plays.place].board.line_count(axis));
            line.due
                + interval
                    * u32::from(landing_position(thickness).saturating_sub(line.position + 1))
        });
        from.cues.count() > 0
            || self.done_by(from, last, soonest[0].min(soonest[1])) < 1.0 - WORTH_CARE
    }

    /// `plays` have just made a clear, at some time up to `latest`.
    fn restart_at_clear(
        &mut self,
        from: Restart,
        plays: Plays,
        latest: u32,
        endings: &mut Endings,
    ) {
        let Plays { ranks: Range { mut start, end }, lines, place } = plays;
        for grain in from.time / GRAIN..=latest / GRAIN {
            let until = latest.min((grain + 1) * GRAIN);
            let done = self.done_by(from, place - 1, until);
            let chance =
                if until == latest || done > end - NEGLIGIBLE { end } else { done } - start;
            if chance >= NEGLIGIBLE || chance > 0.0 && until == latest {
                let time = (grain * GRAIN).midpoint(until) + CHARGE;
                let rest = self.rest(Restart { lead: Lead::Thinking, place, time, ..from }, lines);
                endings.take_in(&rest, chance, chance, |draws| draws);
                start += chance;
            }
            if start > end - NEGLIGIBLE / 100.0 {
                return;
            }
        }
    }

    /// Fires a line over the board before the shift at `place`.
    fn fire(
        &mut self,
        from: Restart,
        mut plays: Plays,
        axis: Axis,
        place: usize,
        endings: &mut Endings,
    ) {
        let (board, line) = (&self.track.planned[place].board, plays.lines[axis as usize]);
        let position = line.position.saturating_add(1);
        if position > 1 && position >= landing_position(board.line_count(axis)) {
            return;
        }
        let frame = self.clock.frames + line.due + self.hazards.untimed_frames[place];
        let interval = self.clock.shortest_interval(board, frame);
        let timer = if position == 1 { self.clock.speed.hang(interval) } else { interval };
        plays.lines[axis as usize] =
            Approach { is_drawn: true, position, due: line.due + 1 + u32::from(timer) };
        // The column's timer stands still while the row fires.
        plays.lines[Axis::Column as usize].due += u32::from(axis == Axis::Row);
        if line.is_drawn {
            return self.go_on(from, plays, endings);
        }

        let is_awaited = from.cues.places().next() == Some(place);
        let lead = if is_awaited { Lead::Reacting } else { Lead::Midway };
        let cues = from.cues.places().skip(1).fold(Draws::default(), Draws::and);
        let (from, chance) =
            (Restart { lead, place, time: line.due, cues }, plays.ranks.end - plays.ranks.start);
        let disturbed = self.hazards.disturbs[place][axis as usize] * self.durations.slipped_share;
        let sure = chance * if is_awaited { 1.0 } else { 1.0 - disturbed * DISTURBANCE_TELLS };
        let first = self.hazards.same_as[place][axis as usize];
        endings.frames += chance * self.wait(from, plays.lines).unwrap_or(0.0);
        endings.take_in(&self.rest(from, plays.lines), chance, sure, |later| {
            later.places().fold(Draws::default().and(first), |all, it| all.and(it.max(first)))
        });
    }

    /// The mean frames that the next cue adds.
    fn wait(&mut self, from: Restart, lines: [Approach; 2]) -> Option<f32> {
        let place = from.cues.places().next()?;
        let time = lines.iter().filter(|line| !line.is_drawn).map(|line| line.due).min()?;
        let (ahead, cue_delay) = (time.saturating_sub(from.time), self.durations.cue_delay);
        if place == from.place {
            return Some(ahead as f32 + if from.lead == Lead::Thinking { cue_delay } else { 0.0 });
        }
        let stretch = self.stretch(from, place - 1);
        Some(stretch.spare_of(ahead.saturating_sub(CHARGE)) + stretch.within(ahead) * cue_delay)
    }

    fn rest(&mut self, from: Restart, lines: [Approach; 2]) -> Rc<Endings> {
        if let Some(known) = self.rests.get(&(from, lines)) {
            return Rc::clone(known);
        }
        let mut endings = Endings::default();
        self.go_on(from, Plays { ranks: 0.0..1.0, lines, place: from.place }, &mut endings);
        Rc::clone(self.rests.entry((from, lines)).or_insert(Rc::new(endings)))
    }

    /// What may come of waiting for the pending lines at `cues`.
    pub fn endings(&mut self, cues: Draws) -> Endings {
        let lines = self.clock.timers.lines;
        let lines = lines.map(|it| Approach {
            is_drawn: it.is_drawn,
            position: it.position,
            due: it.timer,
        });
        let (all, survival) = (self.rest(self.start(cues), lines), self.hazards.survival);
        let wait = self.wait(self.start(cues), lines).unwrap_or(0.0);
        Endings {
            by_draws: all
                .by_draws
                .iter()
                .map(|&(draws, chance)| (draws, chance * survival))
                .collect(),
            holds: all.holds * survival,
            frames: unhindered_frames(self.durations, self.track) + wait + all.frames,
        }
    }
}
