//! A plan as the buttons of each frame.

use std::fmt::Write;

use crate::api::formats::{Format, Reply, TEXT, typed};
use crate::api::problem::Problem;
use crate::game::Transcript;

/// A line for each frame: an FCEUX movie's, or else TAS Editor's paste text.
pub fn pad_input(transcript: &Transcript, format: Format) -> Reply {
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
