//! The table that decides how often an incoming cookie may equal the one that it lands on.

use std::hash::{Hash, Hasher};

use super::{Evidence, Stage};

/// The guarded draw's threshold by level, for stages 1, 2, and 3 and up.
pub(super) type Thresholds = [[u8; 3]; 10];

/// A cartridge's table of odds. [`Self::ASSUMED`] is the default, and
/// [`Self::from_cartridge`] reads an owner's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Odds {
    pub(super) thresholds: Thresholds,
    pub(super) from_cartridge: bool,
}

/// Searches hash positions by the million, and all of one search have the same odds.
impl Hash for Odds {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Default for Odds {
    fn default() -> Self {
        Self::ASSUMED
    }
}

impl Odds {
    /// The table as far as it was model-read, with 14 bytes estimated from its pattern.
    pub const ASSUMED: Self = Self {
        thresholds: [
            [0x10, 0x10, 0x20],
            [0x30, 0x30, 0x40],
            [0x50, 0x50, 0x60],
            [0x70, 0x70, 0x80],
            [0x90, 0x90, 0x80],
            [0x70, 0x70, 0x60],
            [0x50, 0x50, 0x40],
            [0x30, 0x30, 0x20],
            [0x10, 0x10, 0x00],
            [0x00, 0x00, 0x00],
        ],
        from_cartridge: false,
    };

    /// Whether the table was read from a cartridge's file.
    pub fn is_from_cartridge(&self) -> bool {
        self.from_cartridge
    }

    /// The threshold with which `stage` draws its incoming cookies.
    pub fn threshold(&self, stage: Stage) -> u8 {
        self.thresholds[usize::from(stage.round().level()) - 1]
            [usize::from(stage.number().min(3)) - 1]
    }

    /// How well the threshold of `stage` is known.
    pub fn evidence(&self, stage: Stage) -> Evidence {
        match (stage.round().level(), stage.number()) {
            (3..=6, _) | (7, 1 | 2) if !self.from_cartridge => Evidence::Estimated,
            _ => Evidence::Read,
        }
    }

    /// Whether `stage` draws the same cookies with both tables. It may, even if its bytes differ.
    pub fn draws_like(&self, other: &Self, stage: Stage) -> bool {
        let (ours, theirs) = (self.guard_rule(stage), other.guard_rule(stage));
        (0..=u8::MAX).all(|value| ours.decide(value) == theirs.decide(value))
    }

    pub(super) fn guard_rule(&self, stage: Stage) -> GuardRule {
        GuardRule { threshold: self.threshold(stage), late: stage.round().level() >= 6 }
    }
}

/// One stage's rule for redrawing a cookie that equals its guard.
#[derive(Clone, Copy)]
pub(crate) struct GuardRule {
    pub threshold: u8,
    /// Whether the level is 6 or more.
    pub late: bool,
}

/// What a guarded draw does with a cookie that equals its guard.
#[derive(PartialEq, Eq)]
pub(super) enum Repeat {
    Keep,
    DrawOnceMore,
    DrawUntilItDiffers,
}

impl GuardRule {
    /// Decides by the generator's next `value`.
    pub(super) fn decide(self, mut value: u8) -> Repeat {
        if value >= self.threshold {
            value = value.checked_div(self.threshold).unwrap_or(u8::MAX);
        }
        if self.late {
            value = value.wrapping_add(0x90).wrapping_sub(self.threshold);
        }
        match value {
            ..0x30 => Repeat::Keep,
            0x30..0x60 => Repeat::DrawOnceMore,
            _ => Repeat::DrawUntilItDiffers,
        }
    }
}
