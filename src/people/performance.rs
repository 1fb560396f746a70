//! A stage as a person plays it on the plain rules, with what they have seen so far.

use super::{CuedPlan, Sight};
use crate::game::{Action, Event, EventKind, Observer, Outcome, Plan, Play, Script, Shift};

#[derive(Clone, Copy, Default)]
struct Seen {
    /// By axis, and then the draws and the landings.
    counts: [[u8; 2]; 2],
    last: Option<Sight>,
}

impl Observer for Seen {
    fn event(&mut self, Event { axis, kind, .. }: Event) {
        if let Some(count) = self.counts[axis as usize].get_mut(kind as usize) {
            *count = count.saturating_add(1);
            self.last = Some(Sight { axis, event: kind, count: *count });
        }
    }
}

/// Its methods give `None` once the stage has ended, or for a line that is not on the board.
#[derive(Clone)]
pub struct Performance {
    play: Play,
    seen: Seen,
    /// Kept only if the actions are wanted.
    script: Option<Box<Script>>,
}

impl Performance {
    /// Begins by waiting out a kept command.
    pub fn new(start: Play) -> Self {
        let mut new = Self { play: start.settled(), seen: Seen::default(), script: None };
        while new.play.position().kept.is_some() && new.act(Action::Wait(1)).is_some() {}
        new
    }

    /// One that can tell its [actions](Self::actions).
    pub fn recorded(start: Play) -> Self {
        Self { script: Some(Box::new(Script::ready(start))), ..Self::new(start) }
    }

    pub fn actions(&self) -> Option<Plan> {
        self.script.as_ref().map(|script| script.plan())
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn is_cleared(&self) -> bool {
        self.play.outcome() == Outcome::Cleared
    }

    pub fn last_sight(&self) -> Option<Sight> {
        self.seen.last
    }

    fn has_seen(&self, Sight { axis, event, count }: Sight) -> bool {
        self.seen.counts[axis as usize][usize::from(event == EventKind::Landed)] >= count
    }

    pub fn act(&mut self, action: Action) -> Option<()> {
        self.play.act(action, &mut self.seen).ok()?;
        self.script.as_mut().map_or(Some(()), |script| script.act(action))
    }

    /// Idles for what `delay` makes of the cursor's steps to the line, then walks and shifts.
    pub fn shift(&mut self, shift: Shift, delay: impl FnOnce(u32) -> u32) -> Option<()> {
        self.act(Action::Wait(delay(self.play.position().steps_to(shift)?)))?;
        self.act(Action::Shift(shift))
    }

    /// Waits until a line is drawn or lands.
    pub fn wait_for_any(&mut self) -> Option<Sight> {
        let before = self.seen.last;
        while self.seen.last == before {
            self.act(Action::Wait(self.play.position().quiet_frames()? + 1))?;
        }
        self.seen.last
    }

    /// Says whether there was a wait.
    pub fn wait_for(&mut self, sight: Sight) -> Option<bool> {
        let must_wait = !self.has_seen(sight);
        while !self.has_seen(sight) {
            self.wait_for_any()?;
        }
        Some(must_wait)
    }

    /// Plays as much of `cued` as can be played. `make` makes each shift, and is told whether there
    /// was a wait before it.
    pub fn through(
        mut self,
        cued: &CuedPlan,
        mut make: impl FnMut(&mut Self, Shift, bool) -> Option<()>,
    ) -> Self {
        let actions = cued.plan.actions();
        _ = (0..=actions.len()).try_for_each(|place| {
            let mut sights = cued.sights_at(place);
            let waited = sights.try_fold(false, |waited, it| Some(waited | self.wait_for(it)?))?;
            let Action::Shift(shift) = *actions.get(place)? else { return None };
            make(&mut self, shift, waited)
        });
        self
    }
}
