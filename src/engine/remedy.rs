//! What would do for a person who is too slow.

use crate::game::Speed;

#[derive(Clone, Copy, Default)]
pub struct Remedy {
    /// A pace that works at their speed, where one more does not.
    pub pace: Option<u32>,
    /// The next slower speed at which their own pace works.
    pub speed: Option<Speed>,
    /// If no speed does: a pace that works at low speed, and is above `pace`.
    pace_at_low_speed: Option<u32>,
}

/// A pace in `paces` that works where one more does not, given that the end of `paces` does not.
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
    /// For a `pace` that fails at `speed`, which is `None` if it is too late to choose another.
    /// `works` tries a pace, and perhaps another speed.
    pub fn find<E>(
        pace: u32,
        speed: Option<Speed>,
        mut works: impl FnMut(u32, Option<Speed>) -> Result<bool, E>,
    ) -> Result<Self, E> {
        // Speeds come first: they take few tries, and a search's allowance may run out.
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

    /// Such as `pace=42, or with speed=low,`. `None` if nothing was found.
    pub fn words(&self) -> Option<String> {
        let choices = [
            self.pace.map(|pace| format!("pace={pace}")),
            self.speed.map(|speed| format!("speed={}", speed.name())),
            self.pace_at_low_speed.map(|pace| format!("speed=low and pace={pace}")),
        ];
        choices.into_iter().flatten().reduce(|first, second| format!("{first}, or with {second},"))
    }
}
