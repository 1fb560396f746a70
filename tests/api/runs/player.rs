//! A person at the tests' own console, who has a sheet, a pad and the screen.

#[allow(dead_code, reason = "the game's tests use the rest")]
#[path = "../../game/console.rs"]
mod console;

use console::Console;
pub use console::buttons;
use serde_json::Value;
use yoshis_cookie::game::Carry;

use crate::{list, number, text};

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

/// One stage at the console.
struct Sitting {
    console: Console,
    buttons: Vec<String>,
    /// Whether the row and the column have come into view.
    seen: [bool; 2],
}

impl Sitting {
    /// Holds `buttons` for a frame, and says whether a line that moved put them off.
    fn frame(&mut self, buttons: &str) -> bool {
        let (before, is_play) = (self.console.timers(), self.console.busy == 0);
        let kept = self.console.seen.kept_commands;
        self.console.press(buttons);
        self.buttons.push(buttons.to_owned());
        let after = self.console.timers();
        for line in 0..2 {
            self.seen[line] |= is_play && after[line] > before[line];
        }
        self.console.seen.kept_commands > kept
    }

    fn idle(&mut self, frames: u32) {
        (0..frames).for_each(|_| _ = self.frame(""));
    }

    /// Presses `buttons` afresh, and waits until the game has obeyed.
    fn press(&mut self, buttons: &str) {
        // Select does nothing, but makes a new press of a direction that is still held.
        let is_held = self.buttons.last().is_some_and(|held| held == buttons);
        let is_third =
            self.buttons.last().is_some_and(|held| held.strip_suffix('S') == Some(buttons));
        let extra = if is_held {
            "S"
        } else if is_third {
            "U"
        } else {
            ""
        };
        let mut is_put_off = self.frame(&format!("{buttons}{extra}"));
        while is_put_off {
            is_put_off = self.frame("");
        }
        while self.console.busy > 0 {
            self.frame("");
        }
    }

    /// The button that takes the cursor the shorter way to `line`, unless it is there.
    fn step_toward(&self, direction: &str, line: usize) -> Option<&'static str> {
        let ((row, column), board) = (self.console.cursor().unwrap(), self.console.board());
        let rows: Vec<_> = board.split('/').collect();
        let (from, count, [forward, back]) = match direction {
            "R" | "L" => (row, rows.len(), ["D", "U"]),
            _ => (column, rows[0].len(), ["R", "L"]),
        };
        let ahead = (line + count - from) % count;
        (ahead > 0).then_some(if ahead <= count / 2 { forward } else { back })
    }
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

    /// Plays a stage of a sheet from `carry`, and gives the buttons of each frame. It fails if a
    /// line lands, or appears anywhere but at its cue.
    pub fn play(&mut self, carry: &Carry, stage: &Value) -> Vec<String> {
        let console = Console::at(&carry.deal().play(), Some(carry), &[]);
        let mut sitting = Sitting { console, buttons: Vec::new(), seen: [false; 2] };
        let shifts: Vec<_> = text(&stage["plan"]).split(' ').collect();
        let (starts_slow, turn) = (self.rng.bool(), self.rng.usize(..=shifts.len()));
        let mut awaited = [false; 2];
        for (place, shift) in shifts.into_iter().enumerate() {
            let mood = starts_slow == (place < turn);
            if let Some(cue) = list(&stage["cues"]).iter().position(|it| number(it) == place as u64)
            {
                awaited[usize::from(stage["cue_lines"][cue] == "column")] = true;
                let seen = sitting.seen;
                while sitting.seen == seen {
                    sitting.frame("");
                }
            }
            sitting.idle(self.up_to(self.pace, mood));
            let (direction, line) = shift.split_at(1);
            while let Some(step) = sitting.step_toward(direction, line.parse().unwrap()) {
                sitting.idle(self.up_to(self.tap - 1, mood));
                sitting.press(step);
            }
            sitting.press(&format!("{direction}A"));
            assert_eq!(sitting.seen, awaited, "{:?} at shift {place} of {stage}", self.habit);
        }
        assert_eq!(sitting.console.board(), "");
        sitting.buttons
    }
}
