//! The `state` string: a [`Carry`] as short, URL-safe text.
//!
//! Format 1 is the digit `1`, then twelve bytes in URL-safe base64: round, stage, speed, generator,
//! flags (bit 0 the wild slot, the evidence above it), the column slots (three bits each, 0 for
//! empty), the round's seconds, and the low half of the CRC-32 of those ten. Numbers are
//! little-endian. People store these strings, so a new layout needs a new digit beside this one.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::notation::is_blank;
use super::{Carry, Cookie, Evidence, Generator, Round, Speed, Stage};

const FORMAT: char = '1';
const FIELD_BYTES: usize = 10;

/// Why a text is not a `state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum StateError {
    #[error("this is no state that this release knows; copy it whole from an earlier reply")]
    UnknownFormat,
    #[error("the state is cut short or mistyped; copy it whole, in the same letter case")]
    Damaged,
    #[error("the state describes no stage of the game; copy it from an earlier reply")]
    OutOfRange,
}

fn checksum(fields: &[u8]) -> [u8; 2] {
    (crc32fast::hash(fields) as u16).to_le_bytes()
}

fn encode(carry: &Carry) -> [u8; FIELD_BYTES] {
    let code = |slot: &Option<Cookie>| slot.map_or(0, |cookie| cookie.number() as u32 + 1);
    let slots = carry.column_slots.iter().rfold(0, |bits, slot| bits << 3 | code(slot));
    let (slots, seconds) = (slots.to_le_bytes(), carry.round_seconds.to_le_bytes());
    [
        carry.stage.round().number(),
        carry.stage.number(),
        carry.speed as u8,
        carry.generator.0,
        u8::from(carry.wild_slot_set) | (carry.evidence as u8) << 1,
        slots[0],
        slots[1],
        slots[2],
        seconds[0],
        seconds[1],
    ]
}

fn decode(fields: [u8; FIELD_BYTES]) -> Option<Carry> {
    let [round, stage, speed, generator, flags, slots @ .., low, high] = fields;
    let slots = u32::from_le_bytes([slots[0], slots[1], slots[2], 0]) as usize;
    let slot = |index: usize| (slots >> (3 * index) & 7).checked_sub(1).map(|it| Cookie::ALL[it]);
    Some(Carry {
        stage: Stage::new(Round::new(round)?, stage)?,
        speed: *Speed::ALL.get(usize::from(speed))?,
        generator: Generator(generator),
        column_slots: std::array::from_fn(slot),
        wild_slot_set: flags & 1 == 1,
        round_seconds: u16::from_le_bytes([low, high]),
        evidence: *Evidence::ALL.get(usize::from(flags >> 1))?,
    })
}

impl fmt::Display for Carry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = encode(self);
        let bytes = [&fields[..], &checksum(&fields)].concat();
        write!(f, "{FORMAT}{}", URL_SAFE_NO_PAD.encode(bytes))
    }
}

impl FromStr for Carry {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Self, StateError> {
        let text = text.trim_matches(|it| is_blank(it) || it == '"');
        let body = text.strip_prefix(FORMAT).ok_or(StateError::UnknownFormat)?;
        let bytes = URL_SAFE_NO_PAD.decode(body).map_err(|_| StateError::Damaged)?;
        match bytes.split_first_chunk() {
            Some((fields, sum)) if sum == checksum(fields) => {
                decode(*fields).ok_or(StateError::OutOfRange)
            }
            _ => Err(StateError::Damaged),
        }
    }
}
