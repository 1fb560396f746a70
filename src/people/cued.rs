//! A plan that a person can play: shifts, and waits for something that they can see.

use std::fmt;

use super::HumanPlay;
use crate::game::{Action, Axis, EventKind, Plan, Play, PlayError, Transcript};

/// What a cue waits for: the `count`th time since the start that a line appears, or lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CueEvent {
    pub axis: Axis,
    pub kind: EventKind,
    pub count: u8,
}

impl CueEvent {
    /// Reads the words between a cue's brackets, such as `column 2 lands`.
    pub fn read(words: &str) -> Option<Self> {
        let words = words.to_ascii_lowercase();
        let (line, count, verb) = match Vec::from_iter(words.split_whitespace())[..] {
            [line, verb] => (line, 1, verb),
            [line, count, verb] => (line, count.parse().ok().filter(|&it| it > 0)?, verb),
            _ => return None,
        };
        let kind =
            [EventKind::Drawn, EventKind::Landed].into_iter().find(|&it| Self::verb(it) == verb)?;
        Some(Self { axis: Axis::ALL.into_iter().find(|it| it.name() == line)?, kind, count })
    }

    pub fn verb(kind: EventKind) -> &'static str {
        if kind == EventKind::Drawn { "appears" } else { "lands" }
    }
}

/// Tells the player to wait for `event` before the shift at index `place`, unless it has happened
/// already. A `place` of the plan's length is a wait after the last shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue {
    pub place: usize,
    pub event: CueEvent,
}

impl Cue {
    pub fn first_appearance(place: usize, axis: Axis) -> Self {
        Self { place, event: CueEvent { axis, kind: EventKind::Drawn, count: 1 } }
    }
}

/// A plan and its cues. With cues the plan is shifts alone; without, it may be any plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CuedPlan {
    pub plan: Plan,
    /// The cues, sorted by place.
    pub cues: Vec<Cue>,
}

impl From<Plan> for CuedPlan {
    fn from(plan: Plan) -> Self {
        Self { plan, cues: Vec::new() }
    }
}

impl CuedPlan {
    pub fn events_at(&self, place: usize) -> impl Iterator<Item = CueEvent> {
        self.cues.iter().filter(move |cue| cue.place == place).map(|cue| cue.event)
    }

    /// The plan with each cue replaced by its wait. An action that cannot be played is kept, with
    /// all that follow it, so that the caller's replay reports the error.
    pub fn with_waits(&self, start: Play) -> Plan {
        if self.cues.is_empty() {
            return self.plan.clone();
        }
        let (mut play, actions) = (HumanPlay::recorded(start), self.plan.actions());
        let played = (0..=actions.len()).take_while(|&place| {
            self.events_at(place).for_each(|event| _ = play.wait_for(event));
            actions.get(place).is_some_and(|&action| play.act(action).is_some())
        });
        let rest = &actions[played.count()..];
        play.timed_plan().actions().iter().chain(rest).copied().collect()
    }

    /// Plays the plan with its waits. An error counts the plan's own actions, and not those waits.
    pub fn transcribe(&self, start: Play) -> Result<Transcript, PlayError> {
        let timed = self.with_waits(start);
        start.transcribe(&timed).map_err(|mut error| {
            let (PlayError::OffBoard { number, .. } | PlayError::AfterEnd { number, .. }) =
                &mut error;
            // From the action that fails, both plans are the same.
            *number = *number + self.plan.actions().len() - timed.actions().len();
            error
        })
    }

    /// The cues, with each place counted in shifts, not in actions.
    pub fn cues_among_shifts(&self) -> Vec<Cue> {
        let shifts = |place| {
            self.plan.actions()[..place].iter().filter(|it| matches!(it, Action::Shift(_))).count()
        };
        self.cues.iter().map(|cue| Cue { place: shifts(cue.place), ..*cue }).collect()
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(self.plan.actions()) + size_of_val(&self.cues[..])
    }
}

/// Written as `R1 (row appears) U2 (column 2 lands)`.
impl fmt::Display for CuedPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (actions, mut words) = (self.plan.actions(), Vec::new());
        for place in 0..=actions.len() {
            words.extend(self.events_at(place).map(|CueEvent { axis, kind, count }| {
                let number = if count > 1 { format!(" {count}") } else { String::new() };
                format!("({}{number} {})", axis.name(), CueEvent::verb(kind))
            }));
            words.extend(actions.get(place).map(ToString::to_string));
        }
        f.write_str(&words.join(" "))
    }
}
