//! The game's constants.

use serde::Serialize;
use utoipa::ToSchema;

use super::deal::TimersReply;
use super::words::EvidenceWord;
use crate::game::{Carry, Cookie, Generator, Odds, Speed, Stage};

/// The real frames in a second on an NTSC console.
pub const FRAMES_PER_SECOND: f64 = 60.0988;

/// The random number generator: one byte. A step sets it to `(multiplier * byte + increment) mod
/// modulus`.
#[derive(Serialize, ToSchema)]
#[schema(as = Generator)]
struct GeneratorConstants {
    multiplier: u8,
    increment: u8,
    modulus: u16,
    /// The byte at power-on.
    power_on_seed: u8,
    /// The byte that the attract demo plays from.
    demo_seed: u8,
}

/// One kind of cookie.
#[derive(Serialize, ToSchema)]
#[schema(as = Cookie)]
struct CookieName {
    /// The digit that a request may write for this kind.
    number: usize,
    letter: char,
    name: &'static str,
}

/// One stage of rounds 1 to 10.
#[derive(Serialize, ToSchema)]
#[schema(as = StageLayout)]
struct StageConstants {
    round: u8,
    stage: u8,
    width: usize,
    height: usize,
    /// The kinds on its board.
    kinds: usize,
    /// The kinds that its incoming cookies come in.
    incoming_kinds: usize,
    /// The first timers, with no seconds on the round's clock. Every 30 seconds shorten them a little.
    timers: TimersReply,
    /// The table byte that decides how often an incoming cookie may equal its neighbour.
    guard_threshold: u8,
    guard_evidence: EvidenceWord,
}

/// The game's constants.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameReply {
    generator: GeneratorConstants,
    frames_per_second: f64,
    cookies: Vec<CookieName>,
    /// Rounds 1 to 10. Round 11 and up repeat the stages of round `min(round - 10, 10)`.
    stages: Vec<StageConstants>,
}

fn stage_constants(stage: Stage, odds: Odds) -> StageConstants {
    let (layout, (guard_threshold, guard_evidence)) =
        (stage.layout(), (odds.threshold(stage), odds.evidence(stage)));
    let deal = Carry::new(stage, Speed::default(), Generator::POWER_ON).deal();
    StageConstants {
        round: stage.round().number(),
        stage: stage.number(),
        width: layout.width,
        height: layout.height,
        kinds: layout.kinds,
        incoming_kinds: stage.round().incoming_kinds(),
        timers: TimersReply::of(&deal),
        guard_threshold,
        guard_evidence: EvidenceWord(guard_evidence),
    }
}

pub fn game(odds: Odds) -> GameReply {
    let name =
        |it: Cookie| CookieName { number: it.number(), letter: it.letter(), name: it.name() };
    let stages = Stage::FIRST.onward();
    GameReply {
        generator: GeneratorConstants {
            multiplier: Generator::MULTIPLIER,
            increment: Generator::INCREMENT,
            modulus: 256,
            power_on_seed: Generator::POWER_ON.0,
            demo_seed: Generator::DEMO.0,
        },
        frames_per_second: FRAMES_PER_SECOND,
        cookies: Cookie::ALL.map(name).into(),
        stages: stages.map(|stage| stage_constants(stage, odds)).collect(),
    }
}
