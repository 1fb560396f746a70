//! Reads a [`State`] from the console's memory. `docs/rules.md` has the map.

use super::{
    Board, Carry, Command, Cookie, Cursor, Evidence, Generator, IncomingLine, Odds, Parts,
    Position, PositionError, Round, Speed, Stage, State,
};

/// The size of the console's RAM.
pub const MEMORY_BYTES: usize = 2048;

const MODE: usize = 0x03D9;
const IN_PLAY: u8 = 0x02;
const BEFORE_SETUP: u8 = 0x14;
const DEMO: usize = 0x04A0;
const ROUND_SECONDS: usize = 0xAC;
const GENERATOR: usize = 0x0424;

/// Why the console's memory gives no [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MemoryError {
    #[error("the attract demo is playing; start a game")]
    Demo,
    #[error(
        "the game is in mode ${mode:02X} ({}); read its memory in play (mode $02), or while it \
         waits for a press before a stage (mode $14)",
        screen(*mode)
    )]
    Mode { mode: u8 },
    #[error("this memory is invalid: ${address:04X} holds ${value:02X}, which is not {meaning}")]
    Byte { address: usize, value: u8, meaning: &'static str },
    #[error("this memory is invalid: the round has fewer seconds ($AC) than its stage ($AA)")]
    Seconds,
    #[error("this memory is invalid: {0}")]
    Position(#[from] PositionError),
}

fn screen(mode: u8) -> &'static str {
    match mode {
        0x01 => "the title",
        0x12 => "the menu",
        0x04 | 0x05 => "a round's banner",
        0x03 => "a slide",
        0x17 | 0x19 => "a clear",
        0x0F => "stage clear",
        0x16 => "round clear",
        0x36 => "a cutscene",
        0x06 => "game over",
        0x15 | 0x1B => "paused",
        _ => "a screen that is not known",
    }
}

fn cookie(code: u8) -> Option<Cookie> {
    const CODES: [u8; Cookie::ALL.len()] = [0x10, 0x12, 0x14, 0x16, 0x18, 0x1A, 0x08];
    CODES.iter().position(|&it| it == code).map(|number| Cookie::ALL[number])
}

fn half(byte: u8) -> Option<u8> {
    byte.is_multiple_of(2).then_some(byte / 2)
}

/// `std::array::try_from_fn` is not stable.
fn each<T: Copy, const N: usize>(
    blank: T,
    mut read: impl FnMut(usize) -> Result<T, MemoryError>,
) -> Result<[T; N], MemoryError> {
    let mut all = [blank; N];
    for (index, it) in all.iter_mut().enumerate() {
        *it = read(index)?;
    }
    Ok(all)
}

struct Memory<'a>(&'a [u8; MEMORY_BYTES]);

impl Memory<'_> {
    fn read<T>(
        &self,
        address: usize,
        meaning: &'static str,
        decode: impl FnOnce(u8) -> Option<T>,
    ) -> Result<T, MemoryError> {
        let value = self.0[address];
        decode(value).ok_or(MemoryError::Byte { address, value, meaning })
    }

    /// Reads a byte that must be 0 (false) or `set` (true).
    fn flag(&self, address: usize, set: u8) -> Result<bool, MemoryError> {
        self.read(address, "a flag's value", |it| (it == 0 || it == set).then_some(it == set))
    }

    /// The clocks keep their high byte first, unlike the timers.
    fn seconds(&self, address: usize) -> u16 {
        u16::from_be_bytes([self.0[address], self.0[address + 1]])
    }

    fn slot(&self, address: usize) -> Result<Option<Cookie>, MemoryError> {
        let decode = |code| if code == 0 { Some(None) } else { cookie(code).map(Some) };
        self.read(address, "a cookie or an empty slot", decode)
    }

    fn column_slots(&self) -> Result<[Option<Cookie>; 8], MemoryError> {
        each(None, |slot| self.slot(0x0320 + 4 * slot))
    }

    fn wild_slot(&self) -> Result<Option<u8>, MemoryError> {
        let decode =
            |it| if it == 0xFF { Some(None) } else { half(it).filter(|&it| it < 8).map(Some) };
        self.read(0x0455, "a wild slot", decode)
    }

    fn stage_and_speed(&self) -> Result<(Stage, Speed), MemoryError> {
        let round = self.read(0x040B, "a round", Round::new)?;
        let stage = self.read(0x040C, "a stage", |number| Stage::new(round, number))?;
        let speed = |it: u8| Speed::ALL.get(usize::from(it.checked_sub(1)?)).copied();
        Ok((stage, self.read(0xA1, "a speed", speed)?))
    }

    fn coming_stage(&self) -> Result<Carry, MemoryError> {
        let (stage, speed) = self.stage_and_speed()?;
        Ok(Carry {
            column_slots: self.column_slots()?,
            wild_slot_set: self.wild_slot()?.is_some(),
            // It is not known whether the game has reset the last round's seconds by now.
            round_seconds: if stage.number() == 1 { 0 } else { self.seconds(ROUND_SECONDS) },
            ..Carry::new(stage, speed, Generator(self.0[GENERATOR]))
        })
    }

    fn board(&self) -> Result<Board, MemoryError> {
        let side =
            |it: Option<u8>| it.map(usize::from).filter(|it| (1..=Board::MAX_SIDE).contains(it));
        let width = self.read(0x03E7, "a board's width", |it| side(Some(half(it)? + 1)))?;
        let height =
            self.read(0x03E4, "a board's height", |it| side(8_u8.checked_sub(half(it)?)))?;
        let mut board = Board::from_fn(width, height, |_, _| Cookie::Heart);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            board.set(x, y, self.read(0x02E0 - 0x20 * y + 2 * x, "a cookie of the board", cookie)?);
        }
        Ok(board)
    }

    /// Reads the incoming row if `index` is 0, or the column if it is 1.
    fn line(&self, index: usize) -> Result<IncomingLine, MemoryError> {
        let is_row = index == 0;
        let position = |it: u8| if is_row { it.checked_sub(8) } else { 19_u8.checked_sub(it) };
        let timer = 0x0416 + 2 * index;
        Ok(IncomingLine {
            timer: u16::from_le_bytes([self.0[timer], self.0[timer + 1]]),
            position: self.read(0x0414 + index, "a line's position", position)?,
            drawn: !self.flag(0x0498 + index, 0xFF)?,
            hurried: self.flag(0x049A + index, 0xFF)?,
            slots: if is_row {
                each(None, |x| self.slot(0x0300 + 2 * x))?
            } else {
                self.column_slots()?
            },
        })
    }

    fn kinds(&self, round: Round) -> Result<[Cookie; Cookie::DEALT_KINDS], MemoryError> {
        let listed = round.incoming_kinds();
        let meaning = "the number of kinds once the round's setup has ended";
        self.read(0x0481, meaning, |it| (usize::from(it) == listed).then_some(()))?;
        let kind = |place| self.read(0x0482 + place, "a kind of cookie", cookie);
        each(Cookie::Heart, |place| if place < listed { kind(place) } else { Ok(Cookie::Heart) })
    }

    fn moment(&self) -> Result<Position, MemoryError> {
        let (stage, speed) = self.stage_and_speed()?;
        let stage_seconds = self.seconds(0xAA);
        let odd_frames = self.read(0xAE, "a count down from 60", |it| 60_u8.checked_sub(it))?;
        let earlier_seconds = self.seconds(ROUND_SECONDS).checked_sub(stage_seconds);
        let parts = Parts {
            stage,
            speed,
            odds: Odds::ASSUMED,
            evidence: Evidence::Read,
            board: self.board()?,
            cursor: Cursor {
                x: self.read(0x03E3, "the cursor's column", half)?,
                y: self.read(0x03E2, "the cursor's row", |it| 7_u8.checked_sub(half(it)?))?,
            },
            generator: Generator(self.0[GENERATOR]),
            previous_pick: self.read(0x0427, "a kind from 0 to 4", |it| {
                Cookie::ALL[..Cookie::DEALT_KINDS].get(usize::from(it)).copied()
            })?,
            kinds: self.kinds(stage.round())?,
            lines: [self.line(0)?, self.line(1)?],
            corner: self.slot(0x0340)?,
            wild_slot: self.wild_slot()?,
            counters: std::array::from_fn(|kind| self.0[0x0442 + 4 * kind].into()),
            stage_frames: 60 * u32::from(stage_seconds) + u32::from(odd_frames),
            earlier_seconds: earlier_seconds.ok_or(MemoryError::Seconds)?,
            kept: self.read(0x03E0, "a command", Command::from_code)?,
            hurry_due: false,
            slide_uncharged: self.flag(0x03FD, 6)?,
        };
        Ok(parts.try_into()?)
    }
}

impl State {
    /// The moment that the console's memory holds between two frames: in play, or else the start of
    /// the coming stage while the game waits for a press.
    pub fn from_memory(ram: &[u8; MEMORY_BYTES]) -> Result<Self, MemoryError> {
        match ram[MODE] {
            IN_PLAY | BEFORE_SETUP if ram[DEMO] != 0 => Err(MemoryError::Demo),
            IN_PLAY => Memory(ram).moment().map(Self::Moment),
            BEFORE_SETUP => Memory(ram).coming_stage().map(Self::Start),
            mode => Err(MemoryError::Mode { mode }),
        }
    }
}
