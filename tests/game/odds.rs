//! A cartridge's own odds.

use yoshis_cookie::game::{Carry, CartridgeError, Dump, Evidence, Generator, Odds, Speed, Stage};

use crate::cartridge::{SIZES_AT, cartridge, with_crc};
use crate::support::{played, stage, stages};

/// The generator after a setup, for each byte that it may start from.
fn setups(stage: Stage, odds: Odds) -> Vec<Generator> {
    let carry = |byte| Carry::new(stage, Speed::Medium, Generator(byte)).with_odds(odds);
    (0..=u8::MAX).map(|byte| carry(byte).deal().after_setup()).collect()
}

#[test]
fn a_file_with_the_assumed_bytes_deals_as_by_default_with_nothing_estimated() {
    let odds = Odds::from_cartridge(&cartridge(&[])).unwrap();
    for stage in stages(1..=12) {
        assert_eq!(setups(stage, odds), setups(stage, Odds::ASSUMED));
        assert_eq!(odds.evidence(stage), Evidence::Read);
    }
}

#[test]
fn a_changed_byte_changes_its_own_stages_alone() {
    let odds = Odds::from_cartridge(&cartridge(&[(4, 2, 0xF0)])).unwrap();
    let differs = |stage: &Stage| setups(*stage, odds) != setups(*stage, Odds::ASSUMED);
    assert_eq!(Vec::from_iter(stages(1..=15).filter(differs)), [stage(4, 2), stage(14, 2)]);
}

/// From level 7 on, stages differ in nothing else that a setup uses.
#[test]
fn a_changed_byte_deals_as_a_stage_that_has_it_by_default() {
    let odds = Odds::from_cartridge(&cartridge(&[(7, 1, 0x00), (8, 2, 0x20)])).unwrap();
    assert_eq!(setups(stage(7, 1), odds), setups(stage(10, 1), Odds::ASSUMED));
    assert_eq!(setups(stage(8, 2), odds), setups(stage(8, 3), Odds::ASSUMED));
    assert_ne!(setups(stage(7, 1), odds), setups(stage(7, 1), Odds::ASSUMED));
}

#[test]
fn the_odds_go_on_to_the_next_stage() {
    let odds = Odds::from_cartridge(&cartridge(&[(1, 2, 0xF0)])).unwrap();
    let start = Carry::from_menu(1, Stage::FIRST.round(), Speed::Medium);
    let next = |carry: Carry| played(carry.deal().play(), "R0 R2").end.next().unwrap();
    assert_eq!(next(start.with_odds(odds)), next(start).with_odds(odds));
    assert_ne!(next(start.with_odds(odds)), next(start));
}

#[test]
fn the_header_makes_no_difference() {
    let file = cartridge(&[(3, 1, 0x11), (10, 3, 0x22)]);
    let odds = Odds::from_cartridge(&file).unwrap();
    assert_eq!([stage(3, 1), stage(99, 10)].map(|it| odds.threshold(it)), [0x11, 0x22]);
    assert_eq!(Odds::from_cartridge(&file[16..]), Ok(odds));
    let mut with_trainer = [&file[..16], &[0xEA; 512], &file[16..]].concat();
    with_trainer[6] |= 4;
    assert_eq!(Odds::from_cartridge(&with_trainer), Ok(odds));
}

#[test]
fn other_files_are_named() {
    let whole = cartridge(&[]);
    let (mut other_game, mut other_release) = (whole.clone(), whole.clone());
    other_game[SIZES_AT + 200] = 9;
    other_release[SIZES_AT..SIZES_AT + 300].rotate_right(7);
    assert_eq!(Odds::from_cartridge(&other_game), Err(CartridgeError::OtherGame));
    assert_eq!(Odds::from_cartridge(&other_release), Err(CartridgeError::OtherRelease));
    assert_eq!(Odds::from_cartridge(b"PK\x03\x04 and so on"), Err(CartridgeError::Archive));
    for bytes in [0, 5, 16, 0x7000, SIZES_AT + 9, whole.len() - 1] {
        assert_eq!(Odds::from_cartridge(&whole[..bytes]), Err(CartridgeError::CutShort { bytes }));
    }
}

#[test]
fn a_dump_is_named_by_its_crc_and_another_regions_is_refused() {
    assert_eq!(Dump::of(&cartridge(&[])).release(), None);
    for (crc, release) in [
        (0x52B5_8732, "USA"),
        (0x64FD_E029, "USA, Virtual Console"),
        (0xE37A_39AB, "Europe"),
        (0xCAA7_6927, "Europe, Virtual Console"),
        (0xF66E_C512, "Japan"),
    ] {
        let file = with_crc(cartridge(&[]), crc);
        let refusal =
            (!release.starts_with("USA")).then_some(CartridgeError::OtherRegion { release });
        for file in [&file[..], &file[16..]] {
            assert_eq!((Dump::of(file), Dump(crc).release()), (Dump(crc), Some(release)));
            assert_eq!(Odds::from_cartridge(file).err(), refusal);
        }
    }
}
