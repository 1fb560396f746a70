//! A plan as the buttons of each frame.

use std::fmt::Write;

use crate::api::formats::{Format, Reply, TEXT, typed};
use crate::api::input::parameters::{integer, optional};
use crate::api::input::{Fields, Parameter, values};
use crate::api::problem::Problem;
use crate::game::Transcript;

pub const PADS: Parameter<u8> = optional(
    "pads",
    "With `format=fm2` or `bk2`: 2 adds a second, idle pad; 1 by default.",
    || integer(1, Some(2)).into(),
    |value, _| values::number(value, 1..=2),
);

/// The pads that a request asks `format` to have.
pub fn read_pads(fields: &Fields, _: Format) -> Result<u8, Problem> {
    Ok(fields.get(&PADS)?.unwrap_or(1))
}

/// A line for each frame: an FCEUX movie's, or else TAS Editor's paste text.
pub fn pad_input(transcript: &Transcript, format: Format, _pads: u8) -> Reply {
    let frames = transcript.buttons();
    let mut text = String::new();
    let written = if format == Format::Fm2 {
        frames.iter().try_for_each(|buttons| writeln!(text, "|0|{buttons:#}|||"))
    } else {
        text = format!("TAS {}\n", frames.len());
        frames.iter().try_for_each(|buttons| writeln!(text, "{buttons}"))
    };
    written.map_err(|_| Problem::internal())?;
    Ok(typed(TEXT, text))
}
