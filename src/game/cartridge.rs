//! Reads the table of odds from an owner's `.nes` file.

use super::{Odds, Round};

const HEADER_MAGIC: &[u8] = b"NES\x1A";
const HEADER_BYTES: usize = 16;
/// Old dumps may hold this much of a copier's code after the header.
const TRAINER_BYTES: usize = 512;
/// A whole dump is made of banks of this size, or of twice this.
const BANK_BYTES: usize = 8 << 10;
/// Where the tables begin in the program, which follows the header.
const THRESHOLDS_AT: usize = 0x69E1 - HEADER_BYTES;
const SIZES_AT: usize = 0x1EB1C - HEADER_BYTES;
const ARCHIVE_MAGICS: [&[u8]; 4] = [b"PK", b"7z\xBC\xAF", b"Rar!", b"\x1F\x8B"];

/// The dumps of the USA release, by the CRC32 that public lists give them.
const USA_DUMPS: [(u32, &str); 2] = [(0x52B5_8732, "USA"), (0x64FD_E029, "USA, Virtual Console")];
const OTHER_DUMPS: [(u32, &str); 3] =
    [(0xE37A_39AB, "Europe"), (0xCAA7_6927, "Europe, Virtual Console"), (0xF66E_C512, "Japan")];

/// Which dump a `.nes` file is: the CRC32 of the file without its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dump(pub u32);

impl Dump {
    /// Identifies a file, with or without its header.
    pub fn of(file: &[u8]) -> Self {
        Self(crc32fast::hash(without_header(file).0))
    }

    /// The dump's release, such as `USA` or `Japan`, if it is a known dump of the game.
    pub fn release(self) -> Option<&'static str> {
        self.among(&USA_DUMPS).or(self.among(&OTHER_DUMPS))
    }

    fn among(self, dumps: &[(u32, &'static str)]) -> Option<&'static str> {
        dumps.iter().find(|dump| dump.0 == self.0).map(|dump| dump.1)
    }
}

/// Why a file is not the game's cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum CartridgeError {
    #[error("this is a zip or another archive; unpack it, and give the .nes file inside")]
    Archive,
    #[error("the file is cut short at {bytes} bytes; copy or dump it again")]
    CutShort { bytes: usize },
    #[error(
        "this is another region's or revision's Yoshi's Cookie, whose tables lie elsewhere; only \
         the USA release for the NES is known"
    )]
    OtherRelease,
    #[error(
        "this is another game or another region's release: it lacks the table of board sizes that \
         Yoshi's Cookie (NES, USA) has"
    )]
    OtherGame,
    #[error("this is Yoshi's Cookie ({release}); only the USA release's rules are known")]
    OtherRegion { release: &'static str },
}

/// The width, height and kinds of each stage of levels 1 to 7, which the USA release holds.
fn size_table() -> Vec<u8> {
    let layouts = (1..=7).filter_map(Round::new).flat_map(Round::stages).map(|it| it.layout());
    layouts.flat_map(|it| [it.width, it.height, it.kinds].map(|number| number as u8)).collect()
}

/// The file's data after any header and trainer, and whether that data is complete.
fn without_header(file: &[u8]) -> (&[u8], bool) {
    if !file.starts_with(HEADER_MAGIC) {
        return (file, !file.is_empty() && file.len().is_multiple_of(BANK_BYTES));
    }
    let Some((header, rest)) = file.split_first_chunk::<HEADER_BYTES>() else {
        return (&[], false);
    };
    let has_trainer = header[6] & 4 != 0;
    let program = rest.get(if has_trainer { TRAINER_BYTES } else { 0 }..).unwrap_or_default();
    let banks = 2 * usize::from(header[4]) + usize::from(header[5]);
    (program, program.len() >= banks * BANK_BYTES)
}

impl Odds {
    /// The odds in a `.nes` file of the USA release, with or without its 16-byte header. An unknown
    /// [`Dump`] is accepted if it has that release's table of board sizes.
    pub fn from_cartridge(file: &[u8]) -> Result<Self, CartridgeError> {
        if let Some(release) = Dump::of(file).among(&OTHER_DUMPS) {
            return Err(CartridgeError::OtherRegion { release });
        }
        let ((program, is_whole), sizes) = (without_header(file), size_table());
        let is_known = program.get(SIZES_AT..).is_some_and(|rest| rest.starts_with(&sizes));
        if is_known && is_whole {
            let byte = |level: usize, stage: usize| program[THRESHOLDS_AT + 3 * level + stage];
            let thresholds = std::array::from_fn(|level| [0, 1, 2].map(|stage| byte(level, stage)));
            return Ok(Self { thresholds, from_cartridge: true });
        }
        let ends_too_soon = program.len() < SIZES_AT + sizes.len();
        Err(if ARCHIVE_MAGICS.iter().any(|magic| file.starts_with(magic)) {
            CartridgeError::Archive
        } else if !is_whole && (is_known || ends_too_soon) {
            CartridgeError::CutShort { bytes: file.len() }
        } else if program.windows(sizes.len()).any(|window| window == sizes) {
            CartridgeError::OtherRelease
        } else {
            CartridgeError::OtherGame
        })
    }
}
