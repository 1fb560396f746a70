//! A stage as a person plays it, and which lines the player has seen appear or land.

use super::{CueEvent, CuedPlan};
use crate::game::{Action, Event, EventKind, Observer, Outcome, Plan, Play, Script, Shift};

#[derive(Clone, Copy, Default)]
struct Seen {
    /// For each axis, how often its line has appeared, and how often it has landed.
    counts: [[u8; 2]; 2],
    last: Option<CueEvent>,
}

impl Observer for Seen {
    fn event(&mut self, Event { axis, kind, .. }: Event) {
        if let Some(count) = self.counts[axis as usize].get_mut(kind as usize) {
            *count = count.saturating_add(1);
            self.last = Some(CueEvent { axis, kind, count: *count });
        }
    }
}

/// A stage that is played by shifts and cues. The methods that play return `None` once the stage has
/// ended, or for a line that is not on the board.
#[derive(Clone)]
pub struct HumanPlay(Script<Seen>);

impl HumanPlay {
    pub fn new(start: Play) -> Self {
        Self(Script::observed(start, Seen::default(), false))
    }

    /// A play that also records its [timed plan](Self::timed_plan).
    pub fn recorded(start: Play) -> Self {
        Self(Script::observed(start, Seen::default(), true))
    }

    /// The shifts and waits so far, if the play is [recorded](Self::recorded).
    pub fn timed_plan(&self) -> Plan {
        self.0.plan()
    }

    pub fn play(&self) -> &Play {
        self.0.play()
    }

    pub fn is_cleared(&self) -> bool {
        self.play().outcome() == Outcome::Cleared
    }

    pub fn last_event(&self) -> Option<CueEvent> {
        self.0.observer.last
    }

    fn has_seen(&self, CueEvent { axis, kind, count }: CueEvent) -> bool {
        self.0.observer.counts[axis as usize][usize::from(kind == EventKind::Landed)] >= count
    }

    pub fn act(&mut self, action: Action) -> Option<()> {
        self.0.act(action)
    }

    /// Waits, and then makes `shift`. `delay` maps the cursor steps needed to the frames to wait.
    pub fn shift(&mut self, shift: Shift, delay: impl FnOnce(u32) -> u32) -> Option<()> {
        self.act(Action::Wait(delay(self.play().position().steps_to(shift)?)))?;
        self.act(Action::Shift(shift))
    }

    /// Waits until a line appears or lands.
    pub fn wait_for_any(&mut self) -> Option<CueEvent> {
        let before = self.last_event();
        while self.last_event() == before {
            self.act(Action::Wait(self.play().position().quiet_frames()? + 1))?;
        }
        self.last_event()
    }

    /// Waits until `event` has happened. Returns false if it had happened already.
    pub fn wait_for(&mut self, event: CueEvent) -> Option<bool> {
        let must_wait = !self.has_seen(event);
        while !self.has_seen(event) {
            self.wait_for_any()?;
        }
        Some(must_wait)
    }

    /// Plays as much of `cued` as can be played. `make_shift` makes each shift, and is told whether
    /// the player has just waited for a cue.
    pub fn run(
        mut self,
        cued: &CuedPlan,
        mut make_shift: impl FnMut(&mut Self, Shift, bool) -> Option<()>,
    ) -> Self {
        let actions = cued.plan.actions();
        _ = (0..=actions.len()).try_for_each(|place| {
            let mut events = cued.events_at(place);
            let waited = events.try_fold(false, |waited, it| Some(waited | self.wait_for(it)?))?;
            let Action::Shift(shift) = *actions.get(place)? else { return None };
            make_shift(&mut self, shift, waited)
        });
        self
    }
}
