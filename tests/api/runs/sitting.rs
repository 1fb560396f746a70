//! One stage at the tests' own console, for someone who has a pad and the screen.
//!
//! The library plays the same buttons beside it, to say which cookies come. The two must agree.

#[allow(dead_code, reason = "the game's tests use the rest")]
#[path = "../../game/console.rs"]
mod console;

use console::{Console, buttons};
use serde_json::Value;
use yoshis_cookie::game::{Buttons, Carry, EventKind, PadPlay, Play};

/// Plays each stage of a route by its pad input, from the deal that the one before leaves. It must
/// take the route's frames, and press last where the route says.
pub fn assert_plays_by_buttons(route: &Value, mut input: impl FnMut(&str) -> String) {
    let stages = route["stages"].as_array().unwrap();
    let mut carry = stages[0]["state"].as_str().unwrap().parse().ok();
    let (mut frames, mut last_press) = (0, None);
    for stage in stages {
        let (start, plan) = (carry.unwrap(), stage["plan"].as_str().unwrap().replace(' ', "+"));
        let mut sitting = Sitting::new(&start);
        let lines = input(&format!("/v1/simulate?state={start}&plan={plan}&format=fm2"));
        last_press = sitting.play_movie(&lines).map(|frame| frames + frame).or(last_press);
        assert!(sitting.is_cleared(), "{stage}");
        (frames, carry) = (frames + sitting.play().frames(), sitting.play().next());
    }
    assert_eq!((&route["frames"], &route["last_press"]), (&frames.into(), &last_press.into()));
}

pub struct Sitting {
    console: Console,
    game: PadPlay,
    held: String,
    /// The draws and the landings so far, of the row and of the column.
    pub seen: [[u64; 2]; 2],
}

impl Sitting {
    pub fn new(carry: &Carry) -> Self {
        let start = carry.deal().play();
        let (console, game) =
            (Console::at(&start, Some(carry), &[]), PadPlay::new(start, Buttons::NONE));
        Self { console, game, held: String::new(), seen: Default::default() }
    }

    pub fn play(&self) -> &Play {
        assert_eq!(self.console.board(), self.game.play().board().to_string());
        assert_eq!(self.console.frames, self.game.play().frames());
        self.game.play()
    }

    pub fn goes_on(&self) -> bool {
        self.console.cursor().is_some() && !self.console.game_over
    }

    pub fn is_cleared(&self) -> bool {
        self.play().board().is_empty()
    }

    pub fn landings(&self) -> u64 {
        self.seen[0][1] + self.seen[1][1]
    }

    /// Runs a play frame with its slide and clears, and says whether a line that moved put the
    /// buttons off.
    fn frame(&mut self, held: &str) -> bool {
        let (timers, kept) = (self.console.timers(), self.console.seen.kept_commands);
        let event =
            self.game.frame(buttons(held)).event.filter(|it| it.kind != EventKind::GameOver);
        if let Some(landing) = event.filter(|it| it.kind == EventKind::Landed) {
            self.console.foretell(&landing);
        }
        self.console.press(held);
        held.clone_into(&mut self.held);
        if let Some(event) = event {
            assert!(timers[event.axis as usize] <= Some(6), "the console's line was not due");
            self.seen[event.axis as usize][event.kind as usize] += 1;
        }
        while self.console.busy > 0 {
            self.game.frame(Buttons::NONE);
            self.console.press("");
            self.held.clear();
        }
        self.console.seen.kept_commands > kept
    }

    /// Plays an `.fm2`'s lines, and gives the last frame with a button down.
    pub fn play_movie(&mut self, lines: &str) -> Option<u32> {
        let pads = Vec::from_iter(lines.lines().map(|line| line[3..11].replace('.', "")));
        let mut last_press = None;
        while let Some(held) = pads.get(self.console.frames as usize).filter(|_| self.goes_on()) {
            last_press = if held.is_empty() { last_press } else { Some(self.console.frames) };
            self.frame(held);
        }
        last_press
    }

    pub fn idle(&mut self, frames: u32) {
        for _ in 0..frames {
            _ = self.goes_on() && self.frame("");
        }
    }

    /// Presses `held` afresh, and waits until the game has obeyed.
    fn press(&mut self, held: &str) {
        // Select does nothing, but makes a new press of a direction that is still held.
        let extra = match self.held.strip_prefix(held) {
            Some("") => "S",
            Some("S") if held == "U" => return self.idle(1),
            Some("S") => "U",
            _ => "",
        };
        let mut is_put_off = self.goes_on() && self.frame(&format!("{held}{extra}"));
        while is_put_off && self.goes_on() {
            is_put_off = self.frame("");
        }
    }

    /// Waits for the cues of `sheet` at `place`, and says whether there was a wait.
    pub fn await_cues(&mut self, sheet: &Value, place: usize) -> bool {
        let (began, places) = (self.console.frames, sheet["cues"].as_array().unwrap());
        for (_, cue) in
            places.iter().zip(sheet["cue_events"].as_array().unwrap()).filter(|it| it.0 == place)
        {
            let [line, event] =
                [cue["axis"] == "column", cue["event"] == "landed"].map(usize::from);
            while self.goes_on() && self.seen[line][event] < cue["count"].as_u64().unwrap() {
                self.frame("");
            }
        }
        self.console.frames > began
    }

    /// For a shift in `direction`: how many such lines the board has, and how long they are.
    pub fn lines(&self, direction: char) -> (usize, usize) {
        let board = self.game.play().board();
        if "RL".contains(direction) {
            (board.height(), board.width())
        } else {
            (board.width(), board.height())
        }
    }

    /// Walks the shorter way to a line, at `step` frames a step, and shifts it. `None` if the line or
    /// the stage has gone.
    pub fn shift(
        &mut self,
        (direction, line): (char, usize),
        mut step: impl FnMut() -> u32,
    ) -> Option<()> {
        loop {
            let ((row, column), (count, _)) = (self.console.cursor()?, self.lines(direction));
            (self.goes_on() && line < count).then_some(())?;
            let (from, [forward, back]) =
                if "RL".contains(direction) { (row, ["D", "U"]) } else { (column, ["R", "L"]) };
            let ahead = (line + count - from) % count;
            if ahead == 0 {
                self.press(&format!("{direction}A"));
                return Some(());
            }
            self.idle(step() - 1);
            self.press(if ahead <= count / 2 { forward } else { back });
        }
    }
}

/// The directions and lines of a sheet's `plan`.
pub fn shifts(sheet: &Value) -> Vec<(char, usize)> {
    let read = |word: &str| (word.chars().next().unwrap(), word[1..].parse().unwrap());
    sheet["plan"].as_str().unwrap().split_whitespace().map(read).collect()
}
