//! A plan as the buttons of each frame.

use std::fmt::Write;

use crate::api::formats::{Format, Reply, TEXT, typed};
use crate::api::input::parameters::whole_number;
use crate::api::input::{Fields, Parameter};
use crate::api::problem::Problem;
use crate::game::Transcript;
use crate::movie::bk2;

const IDLE_PAD: &str = "........";

pub const PADS: Parameter<u8> = whole_number!(
    "pads",
    1..=2,
    "With `format=fm2` or `bk2`: the number of pads in each line. The second is idle. It is 2 by \
     default for `fm2`, since those lines play in any FCEUX movie, and 1 for `bk2`."
);

/// Reads `pads`, which only some formats take.
pub fn read_pads(fields: &Fields, format: Format) -> Result<u8, Problem> {
    let pads = fields.get(&PADS)?;
    let detail = format_args!("pads goes with format=fm2 or bk2, not {}; remove it", format.name());
    PADS.spec.refuse_if(pads.is_some() && !matches!(format, Format::Fm2 | Format::Bk2), detail)?;
    Ok(pads.unwrap_or(if format == Format::Fm2 { 2 } else { 1 }))
}

/// A line for each frame: an FCEUX movie's, BizHawk's, or else TAS Editor's paste text.
pub fn pad_input(transcript: &Transcript, format: Format, pads: u8) -> Reply {
    let frames = transcript.buttons();
    let mut text = match format {
        Format::Fm2 | Format::Bk2 => String::new(),
        _ => format!("TAS {}\n", frames.len()),
    };
    let written = frames.into_iter().try_for_each(|held| match (format, pads) {
        (Format::Fm2, 1) => writeln!(text, "|0|{held:#}|||"),
        (Format::Fm2, _) => writeln!(text, "|0|{held:#}|{IDLE_PAD}||"),
        (Format::Bk2, 1) => writeln!(text, "|..|{}|", bk2::pad_field(held)),
        (Format::Bk2, _) => writeln!(text, "|..|{}|{IDLE_PAD}|", bk2::pad_field(held)),
        _ => writeln!(text, "{held}"),
    });
    written.map_err(|_| Problem::internal())?;
    Ok(typed(TEXT, text))
}
