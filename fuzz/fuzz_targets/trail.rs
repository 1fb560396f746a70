//! Any text is refused, or is a `trail` that reads back alike and whose starts can be played.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use yoshis_cookie::trail::Trail;

fn check(text: &str) {
    let Ok(trail) = text.parse::<Trail>() else { return };
    assert!(text.contains(&trail.to_string()), "two spellings of one trail");
    assert!(trail.starts().map(|(_, chance)| chance).sum::<f32>() < 1.001);
    trail.starts().for_each(|(carry, _)| yoshis_cookie_fuzz::assert_plays_to_an_end(carry.into()));
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check(&String::from_utf8_lossy(input));
    // Also tries the bytes with a correct checksum, which the fuzzer could not otherwise get past.
    let forged = [input, &crc32fast::hash(input).to_le_bytes()].concat();
    for format in ["t1", "t2"] {
        check(&format!("{format}{}", URL_SAFE_NO_PAD.encode(&forged)));
    }
});
