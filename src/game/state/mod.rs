//! The `state` string: a stage's start, or any moment of it, as short, URL-safe text.
//!
//! The text is a digit that names the format, and then URL-safe base64 of the format's fields and
//! the low half of their CRC-32. Numbers are little-endian. People store these strings, so a new
//! layout needs a new digit, and the old readers stay.

mod moment;
pub(crate) mod start;

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::display::Base64Display;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::notation::is_blank;
use super::{Carry, Evidence, Odds, Play, Position, Stage};

const START: char = '1';
const MOMENT: char = '2';

/// The value of a `state` string, converted by [`Display`](fmt::Display) and [`FromStr`]. The text
/// leaves out the [`Odds`], and reading it gives the assumed ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// A stage that is yet to be set up.
    #[non_exhaustive]
    Start(Carry),
    /// A moment of a stage that goes on; see [`Position::state`].
    #[non_exhaustive]
    Moment(Position),
}

impl From<Carry> for State {
    fn from(carry: Carry) -> Self {
        Self::Start(carry)
    }
}

impl State {
    /// The moment itself, or the stage before its first play frame.
    pub fn position(&self) -> Position {
        match self {
            Self::Start(carry) => *carry.deal().play().position(),
            Self::Moment(position) => *position,
        }
    }

    /// Play that counts its shifts and frames from here.
    pub fn play(&self) -> Play {
        self.position().into()
    }

    /// What the stage's setup starts from. `None` in the middle of a stage.
    pub(crate) fn carry(self) -> Option<Carry> {
        if let Self::Start(carry) = self { Some(carry) } else { None }
    }

    /// The stage that this state belongs to.
    pub fn stage(&self) -> Stage {
        self.stage_and_evidence().0
    }

    /// The weakest evidence that the stage's first board depends on.
    pub fn evidence(&self) -> Evidence {
        self.stage_and_evidence().1
    }

    fn stage_and_evidence(&self) -> (Stage, Evidence) {
        match self {
            Self::Start(carry) => (carry.stage, carry.evidence),
            Self::Moment(position) => {
                let incoming = position.incoming.as_ref().expect("a bare board has no state");
                (incoming.supply.stage, incoming.evidence)
            }
        }
    }

    /// This state on a cartridge with the given odds.
    pub fn with_odds(self, odds: Odds) -> Self {
        match self {
            Self::Start(carry) => Self::Start(carry.with_odds(odds)),
            Self::Moment(position) => Self::Moment(position.with_odds(odds)),
        }
    }
}

impl Position {
    /// The moment in a form to store, unless the board is bare or the stage has ended.
    pub fn state(&self) -> Option<State> {
        self.parts().map(|_| State::Moment(*self))
    }
}

/// Why a text is not a `state`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum StateError {
    #[error("this is not a state that this release knows; copy it whole from an earlier reply")]
    UnknownFormat,
    #[error("the state is cut short or mistyped; copy it whole, in the same letter case")]
    Damaged,
    #[error("the state does not describe a stage of the game; copy it from an earlier reply")]
    OutOfRange,
}

fn checksum(fields: &[u8]) -> [u8; 2] {
    (crc32fast::hash(fields) as u16).to_le_bytes()
}

fn write(f: &mut fmt::Formatter<'_>, format: char, bytes: &[u8]) -> fmt::Result {
    write!(f, "{format}{}", Base64Display::new(bytes, &URL_SAFE_NO_PAD))
}

/// The fields of `text`, if it is in `format` and its checksum is right.
fn fields(text: &str, format: char) -> Result<Vec<u8>, StateError> {
    let text = text.trim_matches(|it| is_blank(it) || it == '"');
    let body = text.strip_prefix(format).ok_or(StateError::UnknownFormat)?;
    let bytes = URL_SAFE_NO_PAD.decode(body).map_err(|_| StateError::Damaged)?;
    match bytes.split_last_chunk() {
        Some((fields, sum)) if *sum == checksum(fields) => Ok(fields.to_vec()),
        _ => Err(StateError::Damaged),
    }
}

impl fmt::Display for Carry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fields, mut bytes) = (start::encode(self), [0; 12]);
        bytes[..10].copy_from_slice(&fields);
        bytes[10..].copy_from_slice(&checksum(&fields));
        write(f, START, &bytes)
    }
}

impl FromStr for Carry {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Self, StateError> {
        let fields = fields(text, START)?.try_into().map_err(|_| StateError::Damaged)?;
        start::decode(fields).ok_or(StateError::OutOfRange)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(carry) => carry.fmt(f),
            Self::Moment(position) => {
                let mut bytes = moment::encode(&position.parts().ok_or(fmt::Error)?);
                bytes.extend(checksum(&bytes));
                write(f, MOMENT, &bytes)
            }
        }
    }
}

impl FromStr for State {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Self, StateError> {
        match fields(text, MOMENT) {
            Err(StateError::UnknownFormat) => text.parse().map(Self::Start),
            fields => moment::decode(&fields?).map(Self::Moment).ok_or(StateError::OutOfRange),
        }
    }
}

/// Reads a `state` of any format.
impl FromStr for Position {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Self, StateError> {
        text.parse().map(|state: State| state.position())
    }
}
