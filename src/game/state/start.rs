//! Format 1: the start of a stage.
//!
//! The ten bytes are round, stage, speed, generator, flags (bit 0 the wild slot, the evidence above
//! it), the column slots (three bits each, 0 for empty) and the round's seconds.

use crate::game::{Carry, Cookie, Evidence, Generator, Odds, Round, Speed, Stage};

pub const FIELD_BYTES: usize = 10;

pub fn encode(carry: &Carry) -> [u8; FIELD_BYTES] {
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

pub fn decode(fields: [u8; FIELD_BYTES]) -> Option<Carry> {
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
        odds: Odds::ASSUMED,
    })
}
