//! Any text is refused, or is a `state` that reads back alike and whose stage comes to an end.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use yoshis_cookie::game::State;

fn check(text: &str) {
    let Ok(state) = text.parse::<State>() else { return };
    assert!(text.contains(&state.to_string()), "two spellings of one state");
    yoshis_cookie_fuzz::assert_plays_to_an_end(state);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check(&String::from_utf8_lossy(input));
    // Also tries the bytes with a correct checksum, which the fuzzer could not otherwise get past.
    let checksum = crc32fast::hash(input).to_le_bytes();
    let forged = URL_SAFE_NO_PAD.encode([input, &checksum[..2]].concat());
    ['1', '2'].into_iter().for_each(|format| check(&format!("{format}{forged}")));
});
