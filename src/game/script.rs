//! A plan that is played as it is written.

use super::{Action, Plan, Play};

/// The actions so far, and where they have got to.
#[derive(Clone)]
pub(crate) struct Script {
    play: Play,
    actions: Vec<Action>,
}

impl Script {
    pub fn new(start: Play) -> Self {
        Self { play: start.settled(), actions: Vec::new() }
    }

    /// Begins by waiting out a kept command, whose frames a later wait would count as its own.
    pub fn ready(start: Play) -> Self {
        let mut script = Self::new(start);
        while script.play.position.kept.is_some() && script.act(Action::Wait(1)).is_some() {}
        script
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Adds an action, if it can be played. Waits that follow one another are joined.
    pub fn act(&mut self, action: Action) -> Option<()> {
        if action == Action::Wait(0) {
            return Some(());
        }
        self.play = self.play.after(action)?;
        match (self.actions.last_mut(), action) {
            (Some(Action::Wait(frames)), Action::Wait(more)) => *frames += more,
            _ => self.actions.push(action),
        }
        Some(())
    }

    pub fn plan(&self) -> Plan {
        self.actions.iter().copied().collect()
    }
}
