//! What a game carries from one stage to the next.

use super::dealer::Dealer;
use super::{Board, Cookie, Deal, Evidence, Generator, Odds, Round, Speed, Stage};

/// Everything that determines a stage and the stages after it, when the stage's setup begins.
///
/// A carry's text form, through [`Display`](std::fmt::Display) and [`FromStr`](std::str::FromStr),
/// is the API's `state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Carry {
    /// The stage about to be set up.
    pub stage: Stage,
    /// The speed chosen in the menu.
    pub speed: Speed,
    /// The byte that the setup starts from, after any banner.
    pub generator: Generator,
    /// The cookies that earlier stages left in the incoming column's slots, from the top down.
    pub column_slots: [Option<Cookie>; 8],
    /// Whether the place of the next Yoshi cookie is already chosen.
    pub wild_slot_set: bool,
    /// The whole seconds of each earlier stage of the round, added up.
    pub round_seconds: u16,
    /// The weakest evidence that this stage's board depends on.
    pub evidence: Evidence,
    /// The odds belong to the cartridge, so the text form leaves them out.
    pub(crate) odds: Odds,
}

impl Carry {
    /// A setup that starts from `generator`, with empty slots and no seconds on the clock.
    pub fn new(stage: Stage, speed: Speed, generator: Generator) -> Self {
        Self {
            stage,
            speed,
            generator,
            column_slots: [None; 8],
            wild_slot_set: false,
            round_seconds: 0,
            evidence: if stage == Stage::FIRST { Evidence::Measured } else { Evidence::Read },
            odds: Odds::ASSUMED,
        }
    }

    /// The first stage of `round`, from power-on and `menu_count` frames in the menu.
    pub fn from_menu(menu_count: u8, round: Round, speed: Speed) -> Self {
        let stage = round.first_stage();
        let generator = after_banner(stage, Generator::after_menu(menu_count), Cookie::Heart);
        Self { wild_slot_set: true, ..Self::new(stage, speed, generator) }
    }

    /// This start, and every stage after it, on a cartridge with `odds`.
    pub fn with_odds(self, odds: Odds) -> Self {
        Self { odds, ..self }
    }

    /// This start with no seconds on the round's clock, which affects timers but not boards.
    pub(crate) fn without_clock(self) -> Self {
        Self { round_seconds: 0, ..self }
    }

    /// The stage's board, with its kinds renamed as in the book.
    pub(crate) fn pattern(self) -> Board {
        self.deal().board().canonical()
    }

    /// Runs the stage's setup.
    pub fn deal(&self) -> Deal {
        Deal::new(*self)
    }
}

/// A round's banner runs one fill of its first stage and throws it away.
pub(super) fn after_banner(stage: Stage, generator: Generator, previous_pick: Cookie) -> Generator {
    let mut dealer = Dealer::new(generator, previous_pick);
    dealer.fill(stage);
    dealer.generator
}
