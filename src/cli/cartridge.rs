//! `yoshis-cookie cartridge`.

use std::fmt::Write;

use super::output::{self, Outcome};
use crate::engine::cartridge::{Cartridge, digest, stages_of_table};
use crate::game::{Evidence, Odds, Stage};

#[derive(clap::Args)]
pub struct CartridgeArgs {
    /// Your own dump of Yoshi's Cookie (NES, USA), with or without its header
    #[arg(value_name = "GAME.nes")]
    file: String,
}

/// The flag of the commands that deal boards.
#[derive(clap::Args)]
pub struct OddsArgs {
    /// Read the odds of incoming cookies from your copy of the game
    #[arg(long, env = "YOSHIS_COOKIE_CARTRIDGE", value_name = "GAME.nes")]
    #[arg(value_parser = Cartridge::read_trusted)]
    cartridge: Option<Cartridge>,
}

impl OddsArgs {
    /// The cartridge, after a warning if it is an unknown dump.
    pub fn cartridge(&self) -> Option<Cartridge> {
        if let Some(Err(doubt)) = self.cartridge.map(|it| it.name()) {
            output::note(format_args!("warning: {doubt}"));
        }
        self.cartridge
    }
}

fn report(cartridge: &Cartridge) -> String {
    let (odds, assumed) = (&cartridge.odds, Odds::ASSUMED);
    let holds = |stage: &Stage| assumed.threshold(*stage) == odds.threshold(*stage);
    let (version, table) = (env!("CARGO_PKG_VERSION"), digest(odds));
    let dump = cartridge.name().unwrap_or_else(|doubt| format!("WARNING: {doubt}"));
    let mut page = format!("yoshis-cookie {version}: odds {table}\n{dump}\n\n");
    page += "level  stage  evidence   assumed  cartridge\n";
    for stage in stages_of_table() {
        let finding = match (holds(&stage), odds.draws_like(&assumed, stage)) {
            (true, _) => "holds",
            (false, true) => "differs, but draws the same cookies",
            (false, false) => "DIFFERS",
        };
        let number = ["1", "2", "3-10"][usize::from(stage.number()) - 1];
        let _ = writeln!(
            page,
            "{:<7}{number:<7}{:<11}${:02X}      ${:02X}        {finding}",
            stage.round().level(),
            assumed.evidence(stage).name(),
            assumed.threshold(stage),
            odds.threshold(stage),
        );
    }
    let estimates = || stages_of_table().filter(|&it| assumed.evidence(it) == Evidence::Estimated);
    let (right, all) = (estimates().filter(holds).count(), estimates().count());
    let advice = if cartridge.refusal().is_some() {
        "Bytes that were read differ too, so this dump's table has probably moved, and --cartridge \
         refuses it."
    } else if stages_of_table().all(|stage| odds.draws_like(&assumed, stage)) {
        "The default boards and routes are right for this cartridge."
    } else {
        "Some default boards and routes are wrong for this cartridge: serve with --cartridge."
    };
    format!("{page}\n{right} of {all} estimates hold. {advice}\n")
}

pub fn run(args: &CartridgeArgs) -> Outcome {
    let cartridge = Cartridge::read(&args.file).map_err(|why| format!("{:?}: {why}", args.file))?;
    output::print(&report(&cartridge))
}
