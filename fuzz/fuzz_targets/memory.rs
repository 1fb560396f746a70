//! Any memory is refused, or is a position that can be stored and whose stage comes to an end.

#![no_main]

use yoshis_cookie::game::State;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let ram = std::array::from_fn(|address| input.get(address).copied().unwrap_or(0));
    if let Ok(state) = State::from_memory(&ram) {
        yoshis_cookie_fuzz::assert_plays_to_an_end(state);
    }
});
