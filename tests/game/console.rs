//! An independent implementation of the rules, driven by buttons alone, one real frame at a time.
//!
//! The console shares no code with the library and never sees a plan. It is told only the start,
//! and which cookies each landing brings.

use std::collections::VecDeque;

use yoshis_cookie::game::{Buttons, Carry, Event, EventKind, Play, Speed, Transcript};

const ROW: usize = 0;
const COLUMN: usize = 1;
const WAIT: [i32; 8] = [0, 1, 1, 2, 2, 4, 8, 16];

#[derive(Clone, Copy)]
struct Command {
    /// `None` for A alone.
    direction: Option<char>,
    shifts: bool,
}

#[derive(Default)]
struct Well {
    progress: i32,
    earlier_seconds: i32,
    hang: i32,
    timers: [i32; 2],
    positions: [usize; 2],
    hurried: [bool; 2],
    landings: VecDeque<Vec<char>>,
}

/// How often the rarer rules came into play, so that a test can show that it reached them.
#[derive(Debug, Default)]
pub struct Seen {
    pub hurries: u32,
    pub idle_frames: u32,
    pub kept_commands: u32,
    pub landings: u32,
    pub cross_clears: u32,
    pub repeats: u32,
    pub lost_presses: u32,
    pub paused_frames: u32,
}

#[derive(Default)]
pub struct Console {
    /// From the bottom.
    rows: Vec<Vec<char>>,
    /// `y`, then `x`.
    cursor: [usize; 2],
    well: Option<Well>,
    held: String,
    repeat: u32,
    kept: Option<Command>,
    slid: bool,
    paused: bool,
    /// The number of pauses. The stage's clock counts one frame of each.
    pauses: u32,
    /// Frames of slides and passes still to come.
    pub busy: usize,
    /// The frames so far, without pauses.
    pub frames: u32,
    pub shifts: u32,
    pub game_over: bool,
    pub seen: Seen,
}

fn matches(line: &[char]) -> bool {
    let kind = line.iter().find(|&&it| it != 'Y');
    line.len() >= 2 && line.iter().all(|it| *it == 'Y' || Some(it) == kind)
}

impl Console {
    /// The start of `transcript`, with timers if it was dealt from a `carry`.
    pub fn new(transcript: &Transcript, carry: Option<&Carry>) -> Self {
        Self::at(&transcript.start, carry, &transcript.events)
    }

    /// A stage's start or a bare board. `events` say which cookies will land.
    pub fn at(start: &Play, carry: Option<&Carry>, events: &[Event]) -> Self {
        let (board, cursor) = (start.board(), start.cursor().unwrap());
        let mut console = Self {
            rows: board.to_string().rsplit('/').map(|row| row.chars().collect()).collect(),
            cursor: [board.height() - 1 - cursor.row(board), cursor.column()],
            ..Self::default()
        };
        if let Some(carry) = carry {
            let landed = events.iter().filter(|it| it.kind == EventKind::Landed);
            let mut well = Well {
                progress: (10 * (carry.stage.round().level() - 1) + carry.stage.number()).into(),
                earlier_seconds: carry.round_seconds.into(),
                hang: match carry.speed {
                    Speed::Low => 5,
                    Speed::Medium => 3,
                    Speed::High => 1,
                },
                landings: landed
                    .map(|it| it.cookies().iter().map(|c| c.letter()).collect())
                    .collect(),
                ..Well::default()
            };
            let interval = console.interval(&well);
            well.timers =
                [(WAIT[board.height()] + 2) * interval, (WAIT[board.width()] + 8) * interval];
            console.well = Some(well);
        }
        console.settle();
        console
    }

    /// Sets the cookies that the next landing brings.
    #[allow(dead_code, reason = "only play that is not planned ahead needs it")]
    pub fn foretell(&mut self, landing: &Event) {
        let cookies = landing.cookies().iter().map(|it| it.letter()).collect();
        self.well.as_mut().unwrap().landings.push_back(cookies);
    }

    pub fn board(&self) -> String {
        self.rows.iter().rev().map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    /// The cursor's row from the top and its column, unless the board is empty.
    pub fn cursor(&self) -> Option<(usize, usize)> {
        Some((self.rows.len().checked_sub(1 + self.cursor[ROW])?, self.cursor[COLUMN]))
    }

    pub fn timers(&self) -> [Option<u16>; 2] {
        [ROW, COLUMN].map(|axis| self.well.as_ref().map(|well| well.timers[axis] as u16))
    }

    /// [`Self::press`] for a plan's buttons, which never pause and are never ignored.
    pub fn frame(&mut self, held: &str) {
        assert!(!held.contains('T'), "Start pauses the game");
        assert!(self.busy == 0 || held.is_empty(), "the pad is not read on frame {}", self.frames);
        self.press(held);
    }

    /// Runs one real frame with these of `RLDUTSBA` held.
    pub fn press(&mut self, held: &str) {
        let new: String = held.chars().filter(|&it| !self.held.contains(it)).collect();
        self.held = held.to_owned();
        let reads_pad = self.busy == 0 && self.kept.is_none();
        let toggles = new.contains('T');
        let is_unread = toggles || self.paused || !reads_pad;
        self.seen.lost_presses += u32::from(is_unread && new.len() > usize::from(toggles));
        if toggles || self.paused {
            self.paused ^= toggles;
            self.pauses += u32::from(toggles && self.paused);
            self.seen.paused_frames += 1;
            return;
        }
        self.frames += 1;
        if self.busy > 0 {
            self.busy -= 1;
        } else {
            assert!(!self.rows.is_empty() && !self.game_over, "the stage is over");
            self.play_frame(held, !new.is_empty());
        }
    }

    fn play_frame(&mut self, held: &str, is_new: bool) {
        let firing = self.count_down();
        let repeat = self.repeat;
        self.repeat = repeat.saturating_sub(1);
        let command = self.kept.take().or_else(|| self.read_pad(held, is_new, repeat));
        if let Some(axis) = firing {
            self.kept = command;
            self.seen.kept_commands += u32::from(command.is_some());
            self.fire(axis);
        } else if let Some(command) = command {
            self.obey(command);
        } else {
            self.seen.idle_frames += 1;
        }
    }

    fn count_down(&mut self) -> Option<usize> {
        let timers = &mut self.well.as_mut()?.timers;
        if std::mem::take(&mut self.slid) {
            *timers = timers.map(|timer| timer / 256 * 256 + (timer % 256 - 6).max(0));
        }
        let firing = timers.iter().position(|&timer| timer == 0);
        timers[..firing.unwrap_or(2)].iter_mut().for_each(|timer| *timer -= 1);
        firing
    }

    fn read_pad(&mut self, held: &str, is_new: bool, repeat: u32) -> Option<Command> {
        if let Some(well) = self.well.as_mut().filter(|_| held.contains('B')) {
            for axis in [ROW, COLUMN] {
                well.timers[axis] /= if well.hurried[axis] { 1 } else { 4 };
            }
            self.seen.hurries += u32::from(well.hurried != [true; 2]);
            well.hurried = [true; 2];
        }
        let shifts = held.contains('A');
        if !(is_new || repeat == 0 || shifts && repeat < 6) {
            return None;
        }
        self.repeat = 11;
        let direction = "RLDU".chars().find(|&it| held.contains(it));
        self.seen.repeats += u32::from(!is_new && direction.is_some());
        (shifts || direction.is_some()).then_some(Command { direction, shifts })
    }

    fn obey(&mut self, Command { direction, shifts }: Command) {
        let Some(direction) = direction else { return };
        let along = if "RL".contains(direction) { COLUMN } else { ROW };
        let length = self.count(along);
        let step = if "RU".contains(direction) { 1 } else { length - 1 };
        if !shifts {
            self.cursor[along] = (self.cursor[along] + step) % length;
            return;
        }
        let mut line = self.line(1 - along, self.cursor[1 - along]);
        line.rotate_right(step);
        let mut cell = self.cursor;
        for (place, cookie) in line.into_iter().enumerate() {
            cell[along] = place;
            self.rows[cell[ROW]][cell[COLUMN]] = cookie;
        }
        (self.busy, self.slid, self.shifts) = (7, true, self.shifts + 1);
        self.settle();
    }

    fn count(&self, axis: usize) -> usize {
        if axis == ROW { self.rows.len() } else { self.rows.first().map_or(0, Vec::len) }
    }

    fn line(&self, axis: usize, index: usize) -> Vec<char> {
        match axis {
            ROW => self.rows[index].clone(),
            _ => self.rows.iter().map(|row| row[index]).collect(),
        }
    }

    fn matched(&self, axis: usize) -> Vec<usize> {
        (0..self.count(axis)).filter(|&index| matches(&self.line(axis, index))).collect()
    }

    fn remove(&mut self, axis: usize, lines: &[usize]) {
        for &index in lines.iter().rev() {
            match axis {
                ROW => drop(self.rows.remove(index)),
                _ => self.rows.iter_mut().for_each(|row| _ = row.remove(index)),
            }
            self.cursor[axis] -= usize::from(index < self.cursor[axis]);
        }
        self.rows.retain(|row| !row.is_empty());
        self.cursor[axis] = self.cursor[axis].min(self.count(axis).saturating_sub(1));
    }

    fn push_back(&mut self, steps: usize) {
        if let Some(well) = &mut self.well {
            well.positions = well.positions.map(|position| position.saturating_sub(steps));
        }
    }

    fn settle(&mut self) {
        while let Some(axis) = [ROW, COLUMN].into_iter().find(|&it| !self.matched(it).is_empty()) {
            let (lines, w, h) = (self.matched(axis), self.count(COLUMN), self.count(ROW));
            let at_once = [0, 0, 7, 5, 4, 3, 2, 2][self.count(1 - axis)];
            self.busy += 10 + 4 * ((lines.len() - 1) / at_once);
            for index in &lines {
                self.busy += [8 * w + 28 + 2 * index, 8 * h + 24 - 2 * index][axis];
            }
            self.remove(axis, &lines);
            self.push_back(2 * lines.len());
            if !self.rows.is_empty() {
                self.busy += [h + 1, (2 * w - 2) / 3 + 2][axis];
            }
        }
    }

    fn interval(&self, well: &Well) -> i32 {
        let seconds = (self.frames + self.pauses) as i32 / 60;
        let cells = (self.count(ROW) * self.count(COLUMN)) as i32;
        let clock = seconds / 7 + (seconds + well.earlier_seconds) / 30;
        ((100 - well.progress).pow(2) / 326 + 10 + cells - clock).max(7)
    }

    fn fire(&mut self, axis: usize) {
        let (interval, size) = (self.interval(self.well.as_ref().unwrap()), self.count(axis));
        let well = self.well.as_mut().unwrap();
        (well.timers[axis], well.hurried[axis]) = (interval, false);
        well.positions[axis] += 1;
        if well.positions[axis] == 1 {
            well.timers[axis] = interval * well.hang % 256;
        } else if size == 7 {
            self.game_over = true;
        } else if well.positions[axis] >= 16 - 2 * size {
            (well.positions[axis], well.timers[axis]) = (0, interval * (WAIT[size + 1] + 1));
            let cookies = well.landings.pop_front().expect("a landing that the library missed");
            self.land(axis, cookies);
        }
    }

    fn land(&mut self, axis: usize, cookies: Vec<char>) {
        self.seen.landings += 1;
        let length = cookies.len();
        match axis {
            ROW => self.rows.push(cookies),
            _ => self.rows.iter_mut().rev().zip(cookies).for_each(|(row, it)| row.push(it)),
        }
        let (landed, crossing) = (self.matched(axis), self.matched(1 - axis));
        if !landed.is_empty() && !crossing.is_empty() {
            self.seen.cross_clears += 1;
            self.remove(axis, &landed);
            self.remove(1 - axis, &crossing);
            self.push_back(2);
            let frames = 8 * (length + crossing.len()) + [33, 25][axis];
            self.busy += frames - 1 - usize::from(self.rows.is_empty());
        }
        self.settle();
    }
}

/// Converts letters of `RLDUTSBA` to the library's `Buttons`.
pub fn buttons(held: &str) -> Buttons {
    Buttons::from_bits(
        "RLDUTSBA".chars().fold(0, |bits, it| bits << 1 | u8::from(held.contains(it))),
    )
}
