//! The `trail` string: the state of a run that is being followed, including what is uncertain.
//!
//! The string is `t`, a digit that names the format, then that format's little-endian fields and
//! their CRC-32 in URL-safe base64. People store these strings, so a new layout needs a new digit.
//!
//! Format 1 is `think`, `walk` and `slips` (two bytes each), the last round, and the round and menu
//! count of the run's sheet (round 0 for none). One or more starts of the coming stage follow, each
//! as the ten bytes of a `state` of format 1 and two for its chance in 65,535. Its `margin` is 0.
//!
//! Format 2 is a `margin` other than 0, and then the fields of format 1.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::game::notation::is_blank;
use crate::game::state::start;
use crate::game::{Carry, Round};
use crate::people::Runner;

/// The most starts that the text holds, which keeps it under 1 KB.
const MAX_STARTS: usize = 48;
const START_BYTES: usize = start::FIELD_BYTES + 2;
const CERTAIN: f32 = u16::MAX as f32;

/// A run between two stages. A trail's text form, through [`Display`](fmt::Display) and
/// [`FromStr`], is the API's `trail`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trail {
    pub(crate) runner: Runner,
    pub(crate) margin: u8,
    pub(crate) last_round: Round,
    /// The round and the menu count that the run was aimed at.
    pub(crate) sheet: Option<(Round, u8)>,
    /// The possible starts and their chances: one or more, likeliest first, of one stage and speed.
    pub(crate) starts: Vec<(Carry, u16)>,
}

/// Why a text is not a `trail`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TrailError {
    #[error(
        "this trail is damaged, or in a format unknown to this release; copy it whole from a reply"
    )]
    UnknownFormat,
    #[error("the trail is damaged, cut short or mistyped; copy it whole, in the same letter case")]
    Damaged,
    #[error("the trail is damaged: it describes no run of the game; copy it from an earlier reply")]
    OutOfRange,
}

impl Trail {
    /// The possible starts of the coming stage, with their chances. If the chances add up to less
    /// than 1, the remainder is the chance of a start that is not listed.
    pub fn starts(&self) -> impl Iterator<Item = (Carry, f32)> {
        self.starts.iter().map(|&(carry, chance)| (carry, f32::from(chance) / CERTAIN))
    }

    pub(crate) fn with_starts(&self, starts: impl IntoIterator<Item = (Carry, f32)>) -> Self {
        let share = |(carry, chance): (Carry, f32)| (carry, (chance * CERTAIN) as u16);
        Self { starts: starts.into_iter().map(share).collect(), ..*self }
    }

    fn decode(margin: u8, fields: &[u8]) -> Option<Self> {
        let (head, starts) = fields.split_first_chunk::<9>()?;
        let [think, walk, slips] = [0, 2, 4].map(|at| u16::from_le_bytes([head[at], head[at + 1]]));
        let last_round = Round::new(head[6]).filter(|round| !round.is_expert())?;
        let sheet = match (head[7], head[8]) {
            (0, 0) => None,
            (round, count) => Some((Round::new(round)?, count)),
        };
        let (starts, []) = starts.as_chunks::<START_BYTES>() else { return None };
        let read = |&[carry @ .., low, high]: &[u8; START_BYTES]| {
            Some((start::decode(carry)?, u16::from_le_bytes([low, high])))
        };
        let starts: Vec<_> = starts.iter().map(read).collect::<Option<_>>()?;
        let Carry { stage, speed, .. } = starts.first()?.0;
        let is_valid = Runner::THINK.contains(&think)
            && Runner::WALK.contains(&walk)
            && Runner::SLIPS.contains(&slips)
            && Runner::MARGIN.contains(&margin)
            && starts.len() <= MAX_STARTS
            && starts.iter().all(|(carry, _)| (carry.stage, carry.speed) == (stage, speed))
            && starts.iter().try_fold(0_u16, |sum, start| sum.checked_add(start.1)).is_some()
            && stage.round() <= last_round
            && sheet.is_none_or(|(first_round, _)| first_round <= stage.round());
        let runner = Runner { think, walk, slips };
        is_valid.then_some(Self { runner, margin, last_round, sheet, starts })
    }
}

impl fmt::Display for Trail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Runner { think, walk, slips } = self.runner;
        let (round, count) = self.sheet.map_or((0, 0), |(round, count)| (round.number(), count));
        let (format, mut bytes) =
            if self.margin == 0 { (1, vec![]) } else { (2, vec![self.margin]) };
        bytes.extend([think, walk, slips].map(u16::to_le_bytes).concat());
        bytes.extend([self.last_round.number(), round, count]);
        for (carry, chance) in self.starts.iter().take(MAX_STARTS) {
            bytes.extend(start::encode(carry).into_iter().chain(chance.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        write!(f, "t{format}{}", URL_SAFE_NO_PAD.encode(bytes))
    }
}

impl FromStr for Trail {
    type Err = TrailError;

    fn from_str(text: &str) -> Result<Self, TrailError> {
        let text = text.trim_matches(|it| is_blank(it) || it == '"');
        let Some((format @ ("t1" | "t2"), body)) = text.split_at_checked(2) else {
            return Err(TrailError::UnknownFormat);
        };
        let bytes = URL_SAFE_NO_PAD.decode(body).map_err(|_| TrailError::Damaged)?;
        let whole =
            bytes.split_last_chunk().filter(|it| *it.1 == crc32fast::hash(it.0).to_le_bytes());
        let trail = match (format, whole.ok_or(TrailError::Damaged)?.0) {
            ("t1", fields) => Self::decode(0, fields),
            (_, [margin @ 1..=u8::MAX, fields @ ..]) => Self::decode(*margin, fields),
            _ => None,
        };
        trail.ok_or(TrailError::OutOfRange)
    }
}
