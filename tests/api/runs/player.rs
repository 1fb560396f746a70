//! A person at the tests' own console, who never passes their limits.

use serde_json::Value;
use yoshis_cookie::game::Carry;

use super::sitting::{Sitting, shifts};

/// How a player uses the frames that their limits allow.
#[derive(Clone, Copy, Debug)]
pub enum Habit {
    Fastest,
    Slowest,
    /// Anything in between, anew for each shift and step.
    Uneven,
    /// One extreme or the other for each shift and step.
    Fitful,
    /// One extreme for a whole stage, or until a shift in it, and then the other.
    Moody,
}

pub struct Player {
    pub pace: u32,
    pub tap: u32,
    pub habit: Habit,
    pub rng: fastrand::Rng,
}

impl Player {
    fn up_to(&mut self, most: u32, is_in_slow_mood: bool) -> u32 {
        let is_slow = match self.habit {
            Habit::Fastest => false,
            Habit::Slowest => true,
            Habit::Uneven => return self.rng.u32(..=most),
            Habit::Fitful => self.rng.bool(),
            Habit::Moody => is_in_slow_mood,
        };
        if is_slow { most } else { 0 }
    }

    /// Plays `sheet` from `carry` as far as it goes, and shows `watch` each shift's place and result.
    pub fn play(
        &mut self,
        carry: &Carry,
        sheet: &Value,
        watch: impl Fn(usize, &Sitting),
    ) -> Sitting {
        let (mut sitting, shifts) = (Sitting::new(carry), shifts(sheet));
        let (starts_slow, turn) = (self.rng.bool(), self.rng.usize(..=shifts.len()));
        for (place, &shift) in shifts.iter().enumerate() {
            let mood = starts_slow == (place < turn);
            sitting.await_cues(sheet, place);
            sitting.idle(self.up_to(self.pace, mood));
            if sitting.shift(shift, || 1 + self.up_to(self.tap - 1, mood)).is_none() {
                return sitting;
            }
            watch(place, &sitting);
        }
        sitting.await_cues(sheet, shifts.len());
        sitting
    }
}
