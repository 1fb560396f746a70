//! Format 2: any moment of a stage.
//!
//! The fields are numbers of fixed bit widths, packed from the lowest bit of the first byte on, in
//! the order of [`encode`]. A cookie is its number plus 1, with 0 for none.

use crate::game::{
    Board, Command, Cookie, Cursor, Evidence, Generator, IncomingLine, Odds, Parts, Position,
    Round, Speed, Stage,
};

struct Writer {
    bytes: Vec<u8>,
    bits: usize,
}

impl Writer {
    fn put(&mut self, width: usize, value: impl Into<u32>) {
        let shifted = u64::from(value.into()) << (self.bits % 8);
        let first = self.bits / 8;
        self.bits += width;
        self.bytes.resize(self.bits.div_ceil(8), 0);
        self.bytes[first..].iter_mut().zip(shifted.to_le_bytes()).for_each(|(it, new)| *it |= new);
    }

    fn cookie(&mut self, cookie: impl Into<Option<Cookie>>) {
        self.put(3, cookie.into().map_or(0, |it| it.number() as u8 + 1));
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl Reader<'_> {
    /// Reads a number. Bits past the end read as 0, and [`decode`] then rejects the text.
    fn take(&mut self, width: usize) -> u32 {
        let bit = |at: usize| self.bytes.get(at / 8).map_or(0, |byte| byte >> (at % 8) & 1);
        let value = (0..width).map(|place| u32::from(bit(self.bits + place)) << place).sum();
        self.bits += width;
        value
    }

    fn small(&mut self, width: usize) -> u8 {
        self.take(width) as u8
    }

    fn flag(&mut self) -> bool {
        self.take(1) == 1
    }

    fn slot(&mut self) -> Option<Cookie> {
        self.small(3).checked_sub(1).map(|number| Cookie::ALL[usize::from(number)])
    }

    /// Reads a cookie. An empty slot reads as a heart, and [`decode`] then rejects the text.
    fn cookie(&mut self) -> Cookie {
        self.slot().unwrap_or(Cookie::Heart)
    }
}

pub fn encode(parts: &Parts) -> Vec<u8> {
    let Parts { stage, board, cursor, .. } = parts;
    let mut out = Writer { bytes: Vec::with_capacity(64), bits: 0 };
    out.put(7, stage.round().number());
    out.put(4, stage.number());
    out.put(2, parts.speed as u8);
    out.put(2, parts.evidence as u8);
    out.put(3, board.width() as u8);
    out.put(3, board.height() as u8);
    for y in 0..board.height() {
        (0..board.width()).for_each(|x| out.cookie(board.at(x, y)));
    }
    out.put(3, cursor.x);
    out.put(3, cursor.y);
    out.put(8, parts.generator.0);
    out.cookie(parts.previous_pick);
    parts.kinds.into_iter().for_each(|kind| out.cookie(kind));
    for line in parts.lines {
        out.put(11, line.timer);
        out.put(4, line.position);
        out.put(1, line.drawn);
        out.put(1, line.hurried);
        line.slots.into_iter().for_each(|slot| out.cookie(slot));
    }
    out.cookie(parts.corner);
    out.put(4, parts.wild_slot.map_or(0, |slot| slot + 1));
    parts.counters.into_iter().for_each(|counter| out.put(16, counter));
    out.put(22, parts.stage_frames);
    out.put(16, parts.earlier_seconds);
    out.put(4, Command::code(parts.kept));
    out.put(1, parts.hurry_due);
    out.put(1, parts.slide_uncharged);
    out.bytes
}

pub fn decode(bytes: &[u8]) -> Option<Position> {
    let mut bits = Reader { bytes, bits: 0 };
    let parts = Parts {
        stage: Stage::new(Round::new(bits.small(7))?, bits.small(4))?,
        speed: *Speed::ALL.get(bits.take(2) as usize)?,
        evidence: *Evidence::ALL.get(bits.take(2) as usize)?,
        odds: Odds::ASSUMED,
        board: Board::from_fn(bits.small(3).into(), bits.small(3).into(), |_, _| bits.cookie()),
        cursor: Cursor { x: bits.small(3), y: bits.small(3) },
        generator: Generator(bits.small(8)),
        previous_pick: bits.cookie(),
        kinds: std::array::from_fn(|_| bits.cookie()),
        lines: std::array::from_fn(|_| IncomingLine {
            timer: bits.take(11) as u16,
            position: bits.small(4),
            drawn: bits.flag(),
            hurried: bits.flag(),
            slots: std::array::from_fn(|_| bits.slot()),
        }),
        corner: bits.slot(),
        wild_slot: bits.small(4).checked_sub(1),
        counters: std::array::from_fn(|_| bits.take(16) as u16),
        stage_frames: bits.take(22),
        earlier_seconds: bits.take(16) as u16,
        kept: Command::from_code(bits.small(4))?,
        hurry_due: bits.flag(),
        slide_uncharged: bits.flag(),
    };
    // A position has only one encoding, so encoding it again reveals any missing or extra bits.
    Position::try_from(parts).ok().filter(|it| it.parts().is_some_and(|it| encode(&it) == bytes))
}
