//! `yoshis-cookie review`.

use std::error::Error;

#[derive(clap::Args)]
pub struct ReviewArgs {}

pub fn run(_: ReviewArgs) -> Result<(), Box<dyn Error>> {
    Err("there is no reader of movies yet".into())
}
