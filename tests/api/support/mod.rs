//! A server to test and a client to ask it. The benchmarks use them too.

mod client;
mod server;

pub use client::{Connection, Reply};
pub use server::{Server, binary, eventually, program, serve};

/// `text` as a query's value.
pub fn escaped(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

/// A 7x7 board that is not dead, and is far too mixed for any capped search to finish early.
pub fn hard_board(seed: u64) -> String {
    let mut cookies: Vec<char> = "HFDCOHF".chars().flat_map(|kind| [kind; 7]).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut cookies);
    cookies.chunks(7).map(String::from_iter).collect::<Vec<_>>().join("/")
}

pub fn deep_search(seed: u64) -> String {
    format!("/v1/solve?effort=deep&board={}", hard_board(seed))
}

/// The URL of over a megabyte of pad input, which differs with `number`, up to 9,999.
pub fn long_pad_input(number: usize) -> String {
    format!("/v1/simulate?board=HF/FH&plan=W90000+W{}&format=fm2", number + 1)
}
