//! A plan that a person can play: shifts, and waits for something that they can see.

use std::fmt;

use super::Performance;
use crate::game::{Action, Axis, EventKind, Plan, Play};

/// The `count`th time since the start that a line is drawn, or lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sight {
    pub axis: Axis,
    pub event: EventKind,
    pub count: u8,
}

impl Sight {
    /// Reads what stands between a cue's brackets, as `column 2 lands`.
    pub fn read(words: &str) -> Option<Self> {
        let words = words.to_ascii_lowercase();
        let (line, count, verb) = match Vec::from_iter(words.split_whitespace())[..] {
            [line, verb] => (line, 1, verb),
            [line, count, verb] => (line, count.parse().ok().filter(|&it| it > 0)?, verb),
            _ => return None,
        };
        let event =
            [EventKind::Drawn, EventKind::Landed].into_iter().find(|&it| Self::verb(it) == verb)?;
        Some(Self { axis: Axis::ALL.into_iter().find(|it| it.name() == line)?, event, count })
    }

    pub fn verb(event: EventKind) -> &'static str {
        if event == EventKind::Drawn { "appears" } else { "lands" }
    }
}

/// Before the shift at `place`, or after the last, wait for `sight` unless it has been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue {
    pub place: usize,
    pub sight: Sight,
}

impl Cue {
    pub fn first_draw(place: usize, axis: Axis) -> Self {
        Self { place, sight: Sight { axis, event: EventKind::Drawn, count: 1 } }
    }
}

/// With no cues, any plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CuedPlan {
    pub plan: Plan,
    /// In the order of their places.
    pub cues: Vec<Cue>,
}

impl From<Plan> for CuedPlan {
    fn from(plan: Plan) -> Self {
        Self { plan, cues: Vec::new() }
    }
}

impl CuedPlan {
    pub fn sights_at(&self, place: usize) -> impl Iterator<Item = Sight> {
        self.cues.iter().filter(move |cue| cue.place == place).map(|cue| cue.sight)
    }

    /// With a wait in place of each cue. From where that cannot be played, the actions are left as
    /// they are, for whoever plays them to name the fault.
    pub fn spelt(&self, start: Play) -> Plan {
        if self.cues.is_empty() {
            return self.plan.clone();
        }
        let (mut performance, actions) = (Performance::recorded(start), self.plan.actions());
        let played = (0..=actions.len()).take_while(|&place| {
            self.sights_at(place).for_each(|sight| _ = performance.wait_for(sight));
            actions.get(place).is_some_and(|&action| performance.act(action).is_some())
        });
        let rest = &actions[played.count()..];
        performance.actions().unwrap_or_default().actions().iter().chain(rest).copied().collect()
    }

    /// Its cues, placed among its shifts alone.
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

/// As `R1 (row appears) U2 (column 2 lands)`.
impl fmt::Display for CuedPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (actions, mut words) = (self.plan.actions(), Vec::new());
        for place in 0..=actions.len() {
            words.extend(self.sights_at(place).map(|Sight { axis, event, count }| {
                let number = if count > 1 { format!(" {count}") } else { String::new() };
                format!("({}{number} {})", axis.name(), Sight::verb(event))
            }));
            words.extend(actions.get(place).map(ToString::to_string));
        }
        f.write_str(&words.join(" "))
    }
}
