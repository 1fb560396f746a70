//! Files in the shape of the game's cartridge, which hold nothing but its two tables.

/// Where the tables are, with the header counted.
pub const ODDS_AT: usize = 0x69E1;
pub const SIZES_AT: usize = 0x1EB1C;

const SIZES: &str = "442 332 542 552 333 443 543 553 553 553 443 543 553 653 434 444 544 554 554 654 \
    653 663 554 554 654 654 654 664 664 664 444 544 554 654 664 445 545 545 555 555 \
    545 555 655 655 655 665 665 665 665 665 655 665 665 665 665 665 665 665 665 665 \
    665 665 665 665 665 665 665 665 665 665";

/// By level, for stages 1, 2, and 3 and up.
const ASSUMED_ODDS: [u8; 30] = [
    0x10, 0x10, 0x20, 0x30, 0x30, 0x40, 0x50, 0x50, 0x60, 0x70, 0x70, 0x80, 0x90, 0x90, 0x80, 0x70,
    0x70, 0x60, 0x50, 0x50, 0x40, 0x30, 0x30, 0x20, 0x10, 0x10, 0x00, 0x00, 0x00, 0x00,
];

/// A `.nes` file with the assumed odds, but for `changes` of level, stage and byte.
pub fn cartridge(changes: &[(usize, usize, u8)]) -> Vec<u8> {
    let mut file = vec![0; 16 + (128 << 10) + (32 << 10)];
    file[..6].copy_from_slice(b"NES\x1A\x08\x04");
    let sizes = Vec::from_iter(SIZES.chars().filter_map(|it| it.to_digit(10)).map(|it| it as u8));
    file[SIZES_AT..][..210].copy_from_slice(&sizes);
    file[ODDS_AT..][..30].copy_from_slice(&ASSUMED_ODDS);
    for &(level, stage, byte) in changes {
        file[0x69DD + 3 * level + stage] = byte;
    }
    file
}

/// `file` with its last four bytes chosen to give it the CRC32 of a listed dump.
pub fn with_crc(mut file: Vec<u8>, crc: u32) -> Vec<u8> {
    let end = file.len() - 4;
    let step_back = |it: u32, _| if it >> 31 == 1 { (it ^ 0xEDB8_8320) << 1 | 1 } else { it << 1 };
    let last = (0..32).fold(!crc, step_back) ^ !crc32fast::hash(&file[16..end]);
    file[end..].copy_from_slice(&last.to_le_bytes());
    file
}
