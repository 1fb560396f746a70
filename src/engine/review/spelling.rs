//! Spells what the buttons did as a plan.
//!
//! A plan walks the cursor just before each shift, and holds B only as an action begins. Buttons
//! are freer, so not all that they do can be spelt. Each spelling is therefore replayed.

use std::collections::VecDeque;

use super::playback::{Playback, PlayedShift};
use crate::game::{Action, Board, Carry, Outcome, Plan, Play, Position, Script, Shift};

/// How many frames early to try the shifts before the last. A player who moved the cursor ahead
/// of time left a plan too little of it to walk.
const LEADS: [u32; 5] = [0, 1, 2, 3, 6];
/// The longest walk, and a command put off by each line.
const MOST_FRAMES_TO_SHIFT: usize = 8;

/// The buttons' play as plans.
#[derive(Clone, Debug)]
pub struct Spelling {
    /// Gives the same board after each shift: the shifts alone, unless their timing matters.
    pub plan: Plan,
    /// Whether `plan` goes on to the same end, or has only the first shifts.
    pub is_whole: bool,
    /// Also ends on the same frame, pauses aside, and deals the same next stage.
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
        waits.truncate(MOST_FRAMES_TO_SHIFT);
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
    let ways = waits(*script.play(), end.saturating_sub(played.length)).into_iter();
    let (wait, _) = ways
        .filter_map(|(wait, play)| Some((wait, play.after(action)?)))
        .filter(|(_, play)| play.shifts() == shifts && play.board() == played.after.board())
        .min_by_key(|(_, play)| (play.frames() > end, play.frames().abs_diff(end)))?;
    script.act(wait).and_then(|()| script.act(action))
}

/// Adds B on each of `hurries`, and waits until `frame`. All count from the script's own start.
fn idle_until(script: &mut Script, hurries: impl Iterator<Item = u32>, frame: u32) {
    for hurry in hurries {
        wait_until(script, hurry);
        script.act(Action::Hurry);
    }
    wait_until(script, frame);
}

/// The actions from the shift before to the end of the one at `index`, if the buttons are just
/// what a plan gives. So this spells any of our own input.
pub fn literal(playback: &Playback, index: usize) -> Option<Plan> {
    let ((before, spent), played) = (playback.before(index), &playback.shifts[index]);
    let mut script = Script::new(before.into());
    let hurries = &playback.hurries[playback.hurries.partition_point(|&it| it < spent)..];
    let hurries = hurries.iter().take_while(|&&it| it <= played.walk_frame);
    idle_until(&mut script, hurries.map(|it| it - spent), played.walk_frame - spent);

    // A row that lands on the way changes a shift's name.
    let lines = [played.shift.line].into_iter().chain(0..Board::MAX_SIDE as u8);
    let mut actions = lines.map(|line| Action::Shift(Shift { line, ..played.shift }));
    let gives = |&action: &Action| script.play().after(action).map(|it| *it.position());
    script.act(actions.find(|action| gives(action) == Some(played.after))?)?;
    Some(script.plan())
}

/// One try at a spelling.
struct Attempt {
    script: Script,
    /// The shifts that gave the buttons' boards.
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
        let spell = |index| {
            literal(playback, index)?.actions().iter().try_for_each(|&action| script.act(action))
        };
        let shifts = (0..playback.shifts.len()).map_while(spell).count();
        if shifts == playback.shifts.len() {
            let spent = playback.before(shifts).1;
            let hurries = playback.hurries.iter().copied().filter(|&it| it >= spent);
            idle_until(&mut script, hurries, playback.mark.frames);
        }
        Self { script, shifts }
    }

    fn timed(playback: &Playback, lead: u32) -> Self {
        let mut script = Script::new(playback.start.into());
        let mut hurries = playback.hurries.iter().copied().peekable();
        let mut hurry_before = |script: &mut Script, end: u32| {
            while let Some(frame) = hurries.next_if(|&frame| frame < end) {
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
        wait_until(&mut script, playback.mark.frames);
        Self { script, shifts: playback.shifts.len() }
    }

    /// The plan, unless it is too long for `simulate`.
    fn plan(&self) -> Option<Plan> {
        self.script.plan().to_string().parse().ok()
    }

    fn is_whole(&self, playback: &Playback) -> bool {
        let standing = |it: &Position| (*it.board(), it.outcome());
        self.shifts == playback.shifts.len()
            && standing(self.script.play().position()) == standing(&playback.end)
    }

    fn is_exact(&self, playback: &Playback) -> bool {
        let (ours, theirs) = (self.script.play(), Play::from(playback.end));
        let clockless = |next: Option<Carry>| next.map(|it| Carry { round_seconds: 0, ..it });
        let same_future = match theirs.outcome() {
            Outcome::Unfinished => ours.generator() == theirs.generator(),
            // A pause's frame on the clock is no plan's to spell.
            _ if playback.paused_frames > 0 => clockless(ours.next()) == clockless(theirs.next()),
            _ => ours.next() == theirs.next(),
        };
        self.is_whole(playback) && ours.frames() == playback.mark.frames && same_future
    }
}

impl Spelling {
    pub fn of(playback: &Playback) -> Self {
        let mut attempts = vec![Attempt::untimed(playback)];
        // Only a bare board lasts longer than a plan may wait.
        let leads = [None].into_iter().chain(LEADS.map(Some));
        for lead in leads.filter(|_| playback.mark.frames <= Plan::MAX_WAIT) {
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
