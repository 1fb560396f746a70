//! Builds a plan one action at a time, and plays each action as it is added.

use super::{Action, Observer, Plan, Play};

/// A plan so far, and the stage after it. `O` is told what happens in play.
#[derive(Clone)]
pub(crate) struct Script<O = ()> {
    play: Play,
    /// `None` in a search that needs only the play, and must clone it cheaply.
    actions: Option<Vec<Action>>,
    pub observer: O,
}

impl Script {
    pub fn new(start: Play) -> Self {
        Self { play: start.settled(), actions: Some(Vec::new()), observer: () }
    }

    /// A script that begins with the wait for a kept command to run.
    pub fn ready(start: Play) -> Self {
        Self::observed(start, (), true)
    }
}

impl<O: Observer> Script<O> {
    /// A [ready](Script::ready) script with an observer. Its plan stays empty unless `is_recorded`.
    pub fn observed(start: Play, observer: O, is_recorded: bool) -> Self {
        let mut script =
            Self { play: start.settled(), actions: is_recorded.then(Vec::new), observer };
        let play_frames = script.play.run_kept_command(&mut script.observer);
        script.record(Action::Wait(play_frames));
        script
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Plays an action and adds it to the plan. `None` if it cannot be played, and then a recorded
    /// script is unchanged. An unrecorded one is not restored, because that would slow searches.
    pub fn act(&mut self, action: Action) -> Option<()> {
        if self.actions.is_none() {
            return self.play.act(action, &mut self.observer).ok();
        }
        if action != Action::Wait(0) {
            let mut play = self.play;
            play.act(action, &mut self.observer).ok()?;
            self.play = play;
            self.record(action);
        }
        Some(())
    }

    /// Adds an action to the plan. Consecutive waits are joined.
    fn record(&mut self, action: Action) {
        let Some(actions) = &mut self.actions else { return };
        match (actions.last_mut(), action) {
            (_, Action::Wait(0)) => {}
            (Some(Action::Wait(frames)), Action::Wait(more)) => *frames += more,
            _ => actions.push(action),
        }
    }

    pub fn plan(&self) -> Plan {
        self.actions.iter().flatten().copied().collect()
    }
}
