//! The few ways through a pattern that are worth trying on each of its setups.

use rustc_hash::FxHashMap;

use super::durations::{Durations, MOST_SHIFTS};
use super::endings::{Endings, Timeline, unhindered_frames};
use super::hazards::Hazards;
use super::price_of;
use crate::game::{Axis, Board};
use crate::steer::clock::Clock;
use crate::steer::patterns::Way;
use crate::steer::track::{Draws, Track};

/// The cheapest plans of a pattern that are looked at.
const TRACKS: usize = 12;
const WAYS: usize = 32;
/// Of ways that are sure to lead to the same board.
const ALIKE: usize = 2;
/// A way that costs this much more than the cheapest is not worth the board that it may bring.
const REACH: u32 = 700;
/// Two cues have so many placings that they must come nearer.
const REACH_OF_TWO: u32 = 200;
/// What it costs to learn a cue, in frames.
const CUE_PRICE: u32 = 20;
/// A cue that is seldom reached before its line changes nothing.
const LEAST_USE: f32 = 0.02;
/// A less likely ending is not followed to its board.
const WORTH_DEALING: f32 = 0.001;
/// About how often lines that are drawn over different edges bring the same board.
const COINCIDENCE: f32 = 0.3;

/// A plan and its cues. The way's cost leaves out the risk, which depends on the setup.
pub struct Candidate {
    pub way: Way,
    pub frames: u16,
    pub holds: f32,
    /// The likeliest first, which brings the board that a sheet lists next. The others may too.
    pub endings: Box<[(Draws, f32)]>,
}

impl Candidate {
    fn new(way: Way, Endings { mut by_draws, holds, frames }: Endings) -> Self {
        by_draws.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (main, _) = by_draws.first().copied().unwrap_or_default();
        // A line that is drawn as well always moves the generator further.
        by_draws
            .retain(|(draws, chance)| draws.count() == main.count() && *chance >= WORTH_DEALING);
        Self { way, frames: frames.round() as u16, holds, endings: by_draws.into() }
    }

    pub fn draws(&self) -> Draws {
        self.endings.first().map(|it| it.0).unwrap_or_default()
    }

    /// A guess at the chance of the board that it brings.
    fn chance(&self) -> f32 {
        let shares = [1.0].into_iter().chain(std::iter::repeat(COINCIDENCE));
        self.endings.iter().zip(shares).map(|((_, chance), share)| chance * share).sum()
    }
}

/// Equal for plays that bring the same board, from any setup.
type Signature = (usize, [Option<Board>; 2]);

fn signature(track: &Track, draws: Draws, clock: &Clock) -> Signature {
    let mut edges = [None; 2];
    for (place, (axis, _)) in draws.places().zip(clock.timers.pending()) {
        edges[axis as usize] = Some(track.planned[place].board.edge(axis));
    }
    let passes = track.planned.iter().flat_map(|planned| &planned.passes);
    (passes.filter(|it| it.lines.axis == Axis::Row).map(|it| it.lines.count()).sum(), edges)
}

/// The cheapest first. It is empty only if `tracks` is.
pub fn shortlist(durations: &mut Durations, tracks: &[Track], clock: &Clock) -> Vec<Candidate> {
    let mut priced = Vec::from_iter(tracks.iter().zip(0..=u8::MAX).map(|(track, number)| {
        let hazards = Hazards::of(track, durations.runner);
        let least = unhindered_frames(durations, track) as u32 + price_of(hazards.survival);
        (least, number, track, hazards)
    }));
    priced.sort_by_key(|it| (it.0, it.1));
    priced.truncate(TRACKS);

    let (mut found, mut cheapest) = (Vec::new(), u32::MAX - REACH);
    let timers = Vec::from_iter(clock.timers.pending().map(|(_, timer)| timer));
    let (shift_delay, tap) = (durations.shift_delay as u32, durations.step_delay as u32 + 1);
    for (lines, reach) in
        [(0, REACH), (1, REACH), (2, REACH_OF_TWO)].into_iter().take(timers.len() + 1)
    {
        for &(least, number, track, ref hazards) in &priced {
            let mut timeline = Timeline::new(durations, track, hazards, clock);
            for cues in
                Draws::all(track.shifts().min(MOST_SHIFTS), lines).filter(|it| it.count() == lines)
            {
                let spare = |(place, &timer): (usize, &u32)| {
                    timer.saturating_sub(track.timer_frames(place, shift_delay, tap))
                };
                let wait = cues.places().zip(&timers).map(spare).max().unwrap_or(0);
                // A cue for the second line alone is spelt as one for each at the same place.
                let is_twice = lines == 2 && cues.places().min() == cues.places().max();
                let is_used = |(line, place): (usize, usize)| {
                    timeline.reaches(place, timers[line]) >= LEAST_USE
                };
                if least + wait > cheapest + reach
                    || !cues.places().enumerate().skip(is_twice.into()).all(is_used)
                {
                    continue;
                }
                let endings = timeline.endings(cues);
                let cost = endings.frames as u32 + CUE_PRICE * (lines as u32 - u32::from(is_twice));
                let candidate = Candidate::new(Way { track: number, draws: cues, cost }, endings);
                let guess = cost + price_of(candidate.chance());
                cheapest = cheapest.min(guess);
                found.push((guess, signature(track, candidate.draws(), clock), candidate));
            }
        }
    }

    found.sort_by_key(|it| it.0);
    let mut kept = FxHashMap::<Signature, usize>::default();
    found.retain(|&(guess, signature, _)| {
        let alike = kept.entry(signature).or_default();
        *alike += 1;
        *alike <= ALIKE && guess <= cheapest + REACH
    });
    found.into_iter().take(WAYS).map(|(.., candidate)| candidate).collect()
}
