//! Finds a pace or a speed that works, for a person who is too slow.

use crate::game::Speed;

#[derive(Clone, Copy, Default)]
pub struct Remedy {
    /// A pace that works at the speed asked for, while one frame more does not.
    pub pace: Option<u32>,
    /// For a safe route: about the largest `think` that works at the speed asked for.
    pub think: Option<u16>,
    /// The next slower speed at which the person, as they are, gets through.
    pub speed: Option<Speed>,
    /// If no speed works: a pace that works at low speed, and is above `pace`.
    pace_at_low_speed: Option<u32>,
}

/// Bisects for a pace that works while one frame more does not. `paces.end` is known to fail.
fn slowest_pace<E>(
    mut paces: std::ops::Range<u32>,
    mut works: impl FnMut(u32) -> Result<bool, E>,
) -> Result<Option<u32>, E> {
    let mut workable = None;
    while !paces.is_empty() {
        let pace = paces.start.midpoint(paces.end);
        if works(pace)? {
            (workable, paces.start) = (Some(pace), pace + 1);
        } else {
            paces.end = pace;
        }
    }
    Ok(workable)
}

impl Remedy {
    /// The remedy for a `pace` that fails at `speed`. `speed` is `None` if it is too late to choose
    /// another. `works` tries a pace, at another speed if one is given.
    pub fn find<E>(
        pace: u32,
        speed: Option<Speed>,
        mut works: impl FnMut(u32, Option<Speed>) -> Result<bool, E>,
    ) -> Result<Self, E> {
        // Speeds come first: they take few tries, and a search's budget may run out.
        let mut found = Self::default();
        for slower in Speed::ALL.into_iter().rev().filter(|&it| Some(it) < speed) {
            if found.speed.is_none() && works(pace, Some(slower))? {
                found.speed = Some(slower);
            }
        }
        found.pace = slowest_pace(0..pace, |it| works(it, None))?;
        if speed > Some(Speed::Low) && found.speed.is_none() {
            let untried = found.pace.map_or(0, |pace| pace + 1)..pace;
            found.pace_at_low_speed = slowest_pace(untried, |it| works(it, Some(Speed::Low)))?;
        }
        Ok(found)
    }

    /// The remedy for a message, such as `pace=42, or with speed=low,`. `None` if nothing was found.
    pub fn words(&self) -> Option<String> {
        let choices = [
            self.pace.map(|pace| format!("pace={pace}")),
            self.think.map(|think| format!("think={think}")),
            self.speed.map(|speed| format!("speed={}", speed.name())),
            self.pace_at_low_speed.map(|pace| format!("speed=low and pace={pace}")),
        ];
        choices.into_iter().flatten().reduce(|first, second| format!("{first}, or with {second},"))
    }
}
