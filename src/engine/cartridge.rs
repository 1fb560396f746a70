//! An owner's cartridge file.

use std::fs::File;
use std::io::Read;

use sha2::{Digest, Sha256};

use crate::game::{Dump, Evidence, Odds, Stage};

/// Far more than any NES cartridge holds.
const MAX_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Cartridge {
    pub odds: Odds,
    dump: Dump,
}

impl Cartridge {
    /// The `.nes` file at `path`, or one line that says what is wrong with it.
    pub fn read(path: &str) -> Result<Self, String> {
        let mut file = Vec::new();
        let read = File::open(path).and_then(|it| it.take(MAX_BYTES).read_to_end(&mut file));
        if read.map_err(|error| format!("the file cannot be read: {error}"))? as u64 == MAX_BYTES {
            return Err("the file is far larger than a cartridge".to_owned());
        }
        let odds = Odds::from_cartridge(&file).map_err(|error| error.to_string())?;
        Ok(Self { odds, dump: Dump::of(&file) })
    }

    /// The file at `path`, if its odds are fit to deal by.
    pub fn read_trusted(path: &str) -> Result<Self, String> {
        let cartridge = Self::read(path)?;
        cartridge.refusal().map_or(Ok(cartridge), Err)
    }

    /// Why the odds cannot be trusted: the dump is unknown, and differs in bytes that we have read.
    pub fn refusal(&self) -> Option<String> {
        let assumed = Odds::ASSUMED;
        let differs = |&stage: &Stage| match (stage.round().level(), stage.number()) {
            // These two bytes are known only by their effect.
            (1, 1 | 2) => !self.odds.draws_like(&assumed, stage),
            _ => self.odds.threshold(stage) != assumed.threshold(stage),
        };
        let read = stages_of_table().filter(|&it| assumed.evidence(it) == Evidence::Read);
        let (Dump(crc), differing) = (self.dump, read.filter(differs).count());
        (self.dump.release().is_none() && differing > 0).then(|| {
            format!(
                "CRC32 {crc:08X} is not a known dump of Yoshi's Cookie, and its odds differ in \
                 {differing} of the bytes that were read from the game's code, so its table has \
                 probably moved; `yoshis-cookie cartridge` lists them"
            )
        })
    }

    /// The dump's name, or else a warning that the dump is unknown.
    pub fn name(&self) -> Result<String, String> {
        let Dump(crc) = self.dump;
        match self.dump.release() {
            Some(release) => Ok(format!("Yoshi's Cookie ({release}), CRC32 {crc:08X}")),
            None => Err(format!(
                "CRC32 {crc:08X} is not a known dump of Yoshi's Cookie. It has the USA release's \
                 table of board sizes, but its odds may not be the game's"
            )),
        }
    }
}

/// One stage for each byte of the table of odds, in the table's order.
pub fn stages_of_table() -> impl Iterator<Item = Stage> {
    Stage::FIRST.onward().filter(|it| it.number() <= 3)
}

/// Sixteen hex digits that differ whenever two tables would give different replies.
pub fn digest(odds: &Odds) -> String {
    let table = stages_of_table().map(|stage| odds.threshold(stage));
    let bytes = Vec::from_iter(table.chain([odds.is_from_cartridge().into()]));
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
