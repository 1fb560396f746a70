//! An owner's cartridge file.

use std::fs::File;
use std::io::Read;

use sha2::{Digest, Sha256};

use crate::game::{Odds, Stage};

/// Far more than any NES cartridge holds.
const MAX_BYTES: u64 = 8 << 20;

/// The odds in the `.nes` file at `path`, or one line that says what is wrong with it.
pub fn read_odds(path: &str) -> Result<Odds, String> {
    let mut file = Vec::new();
    let read = File::open(path).and_then(|it| it.take(MAX_BYTES).read_to_end(&mut file));
    match read.map_err(|error| format!("the file cannot be read: {error}"))? as u64 {
        MAX_BYTES => Err("the file is far larger than a cartridge".to_owned()),
        _ => Odds::from_cartridge(&file).map_err(|error| error.to_string()),
    }
}

/// A stage for each byte of the table, in its order.
pub fn stages_of_table() -> impl Iterator<Item = Stage> {
    std::iter::successors(Some(Stage::FIRST), |it| it.next()).filter(|it| it.number() <= 3)
}

/// Sixteen hex digits that differ whenever two tables would give different replies.
pub fn digest(odds: &Odds) -> String {
    let table = stages_of_table().map(|stage| odds.threshold(stage));
    let bytes = Vec::from_iter(table.chain([odds.is_from_cartridge().into()]));
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
