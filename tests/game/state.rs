//! The `state` string. People store these, so every release must read the ones written here.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use yoshis_cookie::game::{Carry, Cookie, Evidence, Generator, Speed, Stage, StateError};

use crate::support::stage;

const FIRST: &str = "1AQEBwwQAAAAAAJXQ";
const LAST: &str = "1YwoC_wGIxho0EuMt";

#[test]
fn format_1_is_fixed() {
    let first = Carry::new(Stage::FIRST, Speed::Medium, Generator::POWER_ON);
    let mut last = Carry::new(stage(99, 10), Speed::High, Generator(0xFF));
    last.column_slots = ['.', 'H', 'F', 'D', 'C', 'O', 'Y', '.'].map(Cookie::from_letter);
    (last.wild_slot_set, last.round_seconds, last.evidence) = (true, 0x1234, Evidence::Estimated);
    for (text, carry) in [(FIRST, first), (LAST, last)] {
        assert_eq!(carry.to_string(), text);
        assert_eq!(text.parse(), Ok(carry));
    }
}

#[test]
fn blanks_and_quotes_round_it_are_ignored() {
    assert_eq!(format!(" \"{LAST}\"\r\n").parse::<Carry>().unwrap().to_string(), LAST);
}

#[test]
fn any_one_mistyped_character_is_caught() {
    for place in 1..LAST.len() {
        for typed in (' '..='~').filter(|&it| !LAST[place..].starts_with(it)) {
            let text = format!("{}{typed}{}", &LAST[..place], &LAST[place + 1..]);
            assert_eq!(text.parse::<Carry>(), Err(StateError::Damaged), "{text}");
        }
    }
}

#[test]
fn a_state_cut_short_run_on_or_in_another_case_is_caught() {
    let cut = (1..LAST.len()).map(|length| LAST[..length].to_owned());
    for text in cut.chain([format!("{LAST}AAAA"), LAST.to_lowercase()]) {
        assert_eq!(text.parse::<Carry>(), Err(StateError::Damaged), "{text}");
    }
}

#[test]
fn another_format_is_named_as_such() {
    for text in ["", "HF/FH", &FIRST.replacen('1', "2", 1)] {
        assert_eq!(text.parse::<Carry>(), Err(StateError::UnknownFormat), "{text}");
    }
}

#[test]
fn fields_are_range_checked_even_under_a_right_checksum() {
    let forge = |place: usize, byte: u8| {
        let mut bytes = vec![1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
        bytes[place] = byte;
        bytes.extend_from_slice(&crc32fast::hash(&bytes).to_le_bytes()[..2]);
        format!("1{}", URL_SAFE_NO_PAD.encode(bytes)).parse::<Carry>().err()
    };
    let (round, stage, speed, flags) = (0, 1, 2, 4);
    for (place, allowed) in [(round, 1..=99), (stage, 1..=10), (speed, 0..=2), (flags, 0..=5)] {
        for byte in 0..=u8::MAX {
            let expected = (!allowed.contains(&byte)).then_some(StateError::OutOfRange);
            assert_eq!(forge(place, byte), expected, "byte {place} as {byte}");
        }
    }
}
