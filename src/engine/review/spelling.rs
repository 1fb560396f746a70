//! Spells what the buttons did as a plan.
//!
//! A plan walks the cursor just before each shift, and holds B only as an action begins. Buttons
//! are freer, so not all that they do can be spelt. Each spelling is therefore replayed.

use std::collections::VecDeque;

use super::playback::{Playback, PlayedShift};
use crate::game::{Action, Outcome, Plan, Play, Position};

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

/// A plan as it is being written, and where it has got to.
struct Draft {
    actions: Vec<Action>,
    play: Play,
    /// The shifts that gave the buttons' boards.
    shifts: usize,
}

fn after(mut play: Play, action: Action) -> Option<Play> {
    play.act(action, &mut ()).ok().map(|()| play)
}

impl Draft {
    fn new(playback: &Playback) -> Self {
        Self { actions: Vec::new(), play: Play::from(playback.start).settled(), shifts: 0 }
    }

    /// The last few waits that end no later than `frame`, with where each leaves the stage.
    fn waits(&self, frame: u32) -> VecDeque<(u32, Play)> {
        let mut waits = VecDeque::from([(0, self.play)]);
        let mut play = self.play;
        for wait in 1..=Plan::MAX_WAIT {
            match after(play, Action::Wait(1)) {
                Some(next) if next.frames() <= frame => play = next,
                _ => break,
            }
            waits.truncate(MOST_FRAMES_TO_SHIFT);
            waits.push_front((wait, play));
        }
        waits
    }

    fn push(&mut self, wait: u32, action: Option<Action>, play: Play) {
        self.actions.extend((wait > 0).then_some(Action::Wait(wait)).into_iter().chain(action));
        self.play = play;
    }

    fn wait_until(&mut self, frame: u32) {
        let (wait, play) = self.waits(frame)[0];
        self.push(wait, None, play);
    }

    /// Adds the shift so that it ends as near to `end` as it can without being late, if it can.
    fn shift(&mut self, played: &PlayedShift, end: u32) -> Option<()> {
        let action = Action::Shift(played.shift);
        let length = played.end_frame - played.frame;
        let shifts = self.play.ready().shifts() + 1;
        let ways = self.waits(end.saturating_sub(length)).into_iter();
        let (wait, play) = ways
            .filter_map(|(wait, play)| Some((wait, after(play, action)?)))
            .filter(|(_, play)| play.shifts() == shifts && play.board() == played.after.board())
            .min_by_key(|(_, play)| (play.frames() > end, play.frames().abs_diff(end)))?;
        self.push(wait, Some(action), play);
        self.shifts += 1;
        Some(())
    }

    fn untimed(playback: &Playback) -> Self {
        let mut draft = Self::new(playback);
        playback.shifts.iter().try_for_each(|played| draft.shift(played, 0));
        draft
    }

    fn timed(playback: &Playback, lead: u32) -> Self {
        let mut draft = Self::new(playback);
        let mut hurries = playback.hurries.iter().copied().peekable();
        let mut hurry_before = |draft: &mut Self, end: u32| {
            while let Some(frame) = hurries.next_if(|&frame| frame < end) {
                draft.wait_until(frame);
                if let Some(play) = after(draft.play, Action::Hurry) {
                    draft.push(0, Some(Action::Hurry), play);
                }
            }
        };
        for (played, number) in playback.shifts.iter().zip(1..) {
            let end = played.unpaused_end_frame;
            let lead = if number == playback.shifts.len() { 0 } else { lead };
            let so_far = (draft.actions.len(), draft.play);
            hurry_before(&mut draft, end);
            if draft.shift(played, end.saturating_sub(lead)).is_none() {
                draft.actions.truncate(so_far.0);
                return Self { play: so_far.1, ..draft };
            }
        }
        hurry_before(&mut draft, u32::MAX);
        draft.wait_until(playback.unpaused_frames);
        draft
    }

    /// The plan, unless it is too long for `simulate`.
    fn plan(&self) -> Option<Plan> {
        self.actions.iter().copied().collect::<Plan>().to_string().parse().ok()
    }

    fn is_whole(&self, playback: &Playback) -> bool {
        let standing = |it: &Position| (*it.board(), it.outcome());
        self.shifts == playback.shifts.len()
            && standing(self.play.position()) == standing(&playback.end)
    }

    fn is_exact(&self, playback: &Playback) -> bool {
        let (ours, theirs) = (&self.play, Play::from(playback.end));
        let same_future = match theirs.outcome() {
            Outcome::Unfinished => ours.generator() == theirs.generator(),
            _ => ours.next() == theirs.next(),
        };
        self.is_whole(playback) && ours.frames() == playback.unpaused_frames && same_future
    }
}

impl Spelling {
    pub fn of(playback: &Playback) -> Self {
        let mut drafts = vec![Draft::untimed(playback)];
        // Only a bare board lasts longer than a plan may wait.
        for lead in LEADS.into_iter().filter(|_| playback.unpaused_frames <= Plan::MAX_WAIT) {
            if drafts.iter().all(|draft| !draft.is_exact(playback)) {
                drafts.push(Draft::timed(playback, lead));
            }
        }
        let timed_plan = drafts.iter().find(|it| it.is_exact(playback)).and_then(Draft::plan);
        let is_untimed = |draft: &Draft| draft.actions.len() == draft.shifts;
        let rank =
            |it: &Draft| (it.is_whole(playback), it.shifts, is_untimed(it), it.is_exact(playback));
        let playable = drafts.iter().rev().filter_map(|draft| Some((draft, draft.plan()?)));
        let best = playable.max_by_key(|(draft, _)| rank(draft));
        let (is_whole, plan) =
            best.map(|(draft, plan)| (draft.is_whole(playback), plan)).unwrap_or_default();
        Self { plan, is_whole, timed_plan }
    }
}
