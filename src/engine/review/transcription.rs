//! Writes what a movie's buttons did as a plan.
//!
//! A plan moves the cursor just before each shift, and holds B only as an action begins. Buttons are
//! freer, so a plan cannot always do the same. Each attempt is therefore checked by a replay.

use std::collections::VecDeque;

use super::playback::{Playback, PlayedShift};
use crate::game::{Action, Board, Carry, Outcome, Plan, Play, Position, Script, Shift};

/// How many frames early to try each shift but the last. If the player moved the cursor in advance, a
/// plan needs the earlier shift to be early, so that it has time for the walk.
const LEADS: [u32; 5] = [0, 1, 2, 3, 6];
/// The most frames from the end of a wait to its shift: the longest walk, and a firing of each line.
const MAX_FRAMES_TO_SHIFT: usize = 8;

/// The buttons' play as plans.
#[derive(Clone, Debug)]
pub struct Transcription {
    /// A plan with the movie's board after each shift. It is shifts alone, unless timing matters.
    pub plan: Plan,
    /// Whether `plan` reaches the movie's end. If not, it has only the first shifts.
    pub is_whole: bool,
    /// A plan that also ends on the same frame, pauses aside, and deals the same next stage.
    pub timed_plan: Option<Plan>,
}

/// The last few waits from `play` that end no later than `frame`, the longest first, with where
/// each leaves the stage.
fn waits(mut play: Play, frame: u32) -> VecDeque<(Action, Play)> {
    let mut waits = VecDeque::from([(Action::Wait(0), play)]);
    for wait in 1..=Plan::MAX_WAIT {
        match play.after(Action::Wait(1)) {
            Some(next) if next.frames() <= frame => play = next,
            _ => break,
        }
        waits.truncate(MAX_FRAMES_TO_SHIFT);
        waits.push_front((Action::Wait(wait), play));
    }
    waits
}

fn wait_until(script: &mut Script, frame: u32) {
    script.act(waits(*script.play(), frame)[0].0);
}

/// Adds the shift so that it ends as near to `end` as it can without being late, if it can.
fn shift(script: &mut Script, played: &PlayedShift, end: u32) -> Option<()> {
    let action = Action::Shift(played.shift);
    let shifts = script.play().ready().shifts() + 1;
    let waits = waits(*script.play(), end.saturating_sub(played.length)).into_iter();
    let (wait, _) = waits
        .filter_map(|(wait, play)| Some((wait, play.after(action)?)))
        .filter(|(_, play)| play.shifts() == shifts && play.board() == played.after.board())
        .min_by_key(|(_, play)| (play.frames() > end, play.frames().abs_diff(end)))?;
    script.act(wait).and_then(|()| script.act(action))
}

/// Adds B on each of `b_frames`, and waits until `frame`. All count from the script's own start.
fn idle_until(script: &mut Script, b_frames: impl Iterator<Item = u32>, frame: u32) {
    for hurry in b_frames {
        wait_until(script, hurry);
        script.act(Action::Hurry);
    }
    wait_until(script, frame);
}

/// The actions from the previous shift to the end of the shift at `index`, if the buttons are exactly
/// those of some plan. This covers all pad input that the service itself writes.
pub fn literal(playback: &Playback, index: usize) -> Option<Plan> {
    let ((before, spent), played) = (playback.before(index), &playback.shifts[index]);
    let mut script = Script::new(before.into());
    let b_frames = &playback.b_frames[playback.b_frames.partition_point(|&it| it < spent)..];
    let b_frames = b_frames.iter().take_while(|&&it| it <= played.walk_frame);
    idle_until(&mut script, b_frames.map(|it| it - spent), played.walk_frame - spent);

    // A row that lands on the way renumbers the rows, so every number is tried.
    let lines = [played.shift.line].into_iter().chain(0..Board::MAX_SIDE as u8);
    let mut actions = lines.map(|line| Action::Shift(Shift { line, ..played.shift }));
    let gives = |&action: &Action| script.play().after(action).map(|it| *it.position());
    script.act(actions.find(|action| gives(action) == Some(played.after))?)?;
    Some(script.plan())
}

/// One attempt to write the movie as a plan.
struct Attempt {
    script: Script,
    /// How many of its shifts gave the same boards as the movie.
    shifts: usize,
}

impl Attempt {
    fn untimed(playback: &Playback) -> Self {
        let mut script = Script::new(playback.start.into());
        let shifts = playback.shifts.iter().map_while(|it| shift(&mut script, it, 0)).count();
        Self { script, shifts }
    }

    fn literal(playback: &Playback) -> Self {
        let mut script = Script::new(playback.start.into());
        let transcribe = |index| {
            literal(playback, index)?.actions().iter().try_for_each(|&action| script.act(action))
        };
        let shifts = (0..playback.shifts.len()).map_while(transcribe).count();
        if shifts == playback.shifts.len() {
            let spent = playback.before(shifts).1;
            let b_frames = playback.b_frames.iter().copied().filter(|&it| it >= spent);
            idle_until(&mut script, b_frames, playback.elapsed.frames);
        }
        Self { script, shifts }
    }

    fn timed(playback: &Playback, lead: u32) -> Self {
        let mut script = Script::new(playback.start.into());
        let mut b_frames = playback.b_frames.iter().copied().peekable();
        let mut hurry_before = |script: &mut Script, end: u32| {
            while let Some(frame) = b_frames.next_if(|&frame| frame < end) {
                wait_until(script, frame);
                script.act(Action::Hurry);
            }
        };
        for (shifts, played) in playback.shifts.iter().enumerate() {
            let (end, so_far) = (played.end.frames, script.clone());
            let lead = if shifts + 1 == playback.shifts.len() { 0 } else { lead };
            hurry_before(&mut script, end);
            if shift(&mut script, played, end.saturating_sub(lead)).is_none() {
                return Self { script: so_far, shifts };
            }
        }
        hurry_before(&mut script, u32::MAX);
        wait_until(&mut script, playback.elapsed.frames);
        Self { script, shifts: playback.shifts.len() }
    }

    /// The plan, unless it is too long for `simulate`.
    fn plan(&self) -> Option<Plan> {
        self.script.plan().to_string().parse().ok()
    }

    fn is_whole(&self, playback: &Playback) -> bool {
        let summary = |it: &Position| (*it.board(), it.outcome());
        self.shifts == playback.shifts.len()
            && summary(self.script.play().position()) == summary(&playback.end)
    }

    fn is_exact(&self, playback: &Playback) -> bool {
        let (ours, theirs) = (self.script.play(), Play::from(playback.end));
        let clockless = |next: Option<Carry>| next.map(Carry::without_clock);
        let same_future = match theirs.outcome() {
            Outcome::Unfinished => ours.generator() == theirs.generator(),
            // A pause adds a frame to the clock, which no plan can do, so the clock is ignored.
            _ if playback.paused_frames > 0 => clockless(ours.next()) == clockless(theirs.next()),
            _ => ours.next() == theirs.next(),
        };
        self.is_whole(playback) && ours.frames() == playback.elapsed.frames && same_future
    }
}

impl Transcription {
    pub fn of(playback: &Playback) -> Self {
        let mut attempts = vec![Attempt::untimed(playback)];
        // Only a bare board lasts longer than a plan may wait.
        let leads = [None].into_iter().chain(LEADS.map(Some));
        for lead in leads.filter(|_| playback.elapsed.frames <= Plan::MAX_WAIT) {
            if attempts.iter().all(|attempt| !attempt.is_exact(playback)) {
                let timed = |lead| Attempt::timed(playback, lead);
                attempts.push(lead.map_or_else(|| Attempt::literal(playback), timed));
            }
        }
        let timed_plan = attempts.iter().find(|it| it.is_exact(playback)).and_then(Attempt::plan);
        let is_untimed =
            |attempt: &Attempt| attempt.script.plan().actions().len() == attempt.shifts;
        let rank = |it: &Attempt| {
            (it.is_whole(playback), it.shifts, is_untimed(it), it.is_exact(playback))
        };
        let playable = attempts.iter().rev().filter_map(|attempt| Some((attempt, attempt.plan()?)));
        let best = playable.max_by_key(|(attempt, _)| rank(attempt));
        let (is_whole, plan) =
            best.map(|(attempt, plan)| (attempt.is_whole(playback), plan)).unwrap_or_default();
        Self { plan, is_whole, timed_plan }
    }
}
