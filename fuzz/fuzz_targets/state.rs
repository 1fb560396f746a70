//! Any text is refused, or is a `state` that reads back alike and whose stage comes to an end.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use yoshis_cookie::game::{Action, Carry, Outcome, Plan};

fn check(text: &str) {
    let Ok(carry) = text.parse::<Carry>() else { return };
    assert!(text.contains(&carry.to_string()), "two spellings of one state");
    let idle = Plan::from_iter([Action::Wait(Plan::MAX_WAIT)]);
    assert_ne!(carry.deal().play().run(&idle).unwrap().outcome(), Outcome::Unfinished);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check(&String::from_utf8_lossy(input));
    // The same bytes as forged fields, or the checksum would keep the fuzzer from all behind it.
    let checksum = crc32fast::hash(input).to_le_bytes();
    check(&format!("1{}", URL_SAFE_NO_PAD.encode([input, &checksum[..2]].concat())));
});
