//! Spells out a plan's waits by playing it.

use crate::game::{Action, Event, EventKind, Observer, Outcome, Plan, Play};

#[derive(Default)]
struct Landings(bool);

impl Observer for Landings {
    fn event(&mut self, event: Event) {
        self.0 |= event.kind != EventKind::Drawn;
    }
}

/// A plan that is played as it is written. Each method gives `None` once a line has landed.
#[derive(Clone)]
pub struct Script {
    pub play: Play,
    actions: Vec<Action>,
}

impl Script {
    /// Begins by letting a kept command run, which a plan of shifts takes for granted.
    pub fn new(start: &Play) -> Option<Self> {
        let mut script = Self { play: start.settled(), actions: Vec::new() };
        while script.play.position().kept.is_some() {
            script.act(Action::Wait(1))?;
        }
        Some(script)
    }

    pub fn act(&mut self, action: Action) -> Option<()> {
        if action == Action::Wait(0) {
            return Some(());
        }
        self.actions.push(action);
        let mut landings = Landings::default();
        self.play.act(action, &mut landings).ok().filter(|()| !landings.0)
    }

    /// The idle play frames until `lines` more are drawn, the last one's own frame included.
    pub fn frames_until_drawn(&self, lines: u32) -> Option<u32> {
        let (mut play, mut landings, mut waited) = (self.play, Landings::default(), 0);
        while play.lines_drawn() < self.play.lines_drawn() + lines {
            let to_firing = play.position().quiet_frames()? + 1;
            play.act(Action::Wait(to_firing), &mut landings).ok().filter(|()| !landings.0)?;
            waited += to_firing;
        }
        Some(waited)
    }

    /// The plan, if it has cleared the board.
    pub fn finish(self) -> Option<Plan> {
        (self.play.outcome() == Outcome::Cleared).then(|| Plan::from_iter(self.actions))
    }
}
