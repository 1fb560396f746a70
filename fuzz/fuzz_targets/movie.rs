//! Any file is refused, or is a movie within the limits that reads back alike and can be played.
//!
//! The input is read as it is, and again as the log inside a zip, which a fuzzer could not
//! otherwise reach past the checksum.

#![no_main]

use yoshis_cookie::game::{Buttons, Carry, PadPlay, Phase, Round, Speed};
use yoshis_cookie::movie::Movie;

/// A zip that stores `log` as its `Input Log.txt`.
fn zipped(log: &[u8]) -> Vec<u8> {
    const NAME: &[u8] = b"Input Log.txt";
    let word = |value: usize| (value as u32).to_le_bytes();
    let (checksum, size) = (crc32fast::hash(log).to_le_bytes(), word(log.len()));
    let entry = [&[20, 0][..], &[0; 8], &checksum, &size, &size, &word(NAME.len())].concat();
    let file = [b"PK\x03\x04", &entry[..], NAME, log].concat();
    let directory = [b"PK\x01\x02\x14\0", &entry[..], &[0; 14], NAME].concat();
    let end = [&b"PK\x05\x06\0\0\0\0\x01\0\x01\0"[..], &word(directory.len()), &word(file.len())];
    [file, directory, end.concat(), vec![0; 2]].concat()
}

fn check(movie: &Movie, menu_count: u8) {
    assert!((1..=Movie::MAX_FRAMES).contains(&movie.frames().len()));
    let buttons = |movie: &Movie| -> Vec<Buttons> {
        movie.frames().iter().take(5_000).map(|frame| frame.buttons).collect()
    };
    let held = buttons(movie);
    let lines: String = held.iter().map(|it| format!("|0|{it:#}|||\n")).collect();
    assert_eq!(buttons(&lines.parse().unwrap()), held);

    let round = Round::new(menu_count % 12 + 1).unwrap();
    let start = Carry::from_menu(menu_count, round, Speed::High).deal().play();
    let mut console = PadPlay::new(start, Buttons::NONE);
    let phases = held.iter().map(|&it| console.frame(it).phase);
    let played = phases.filter(|it| !matches!(it, Phase::Pause | Phase::Ended)).count();
    assert!(console.play().frames() as usize >= played);
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let read = Movie::read(file);
    if let Ok(Ok(movie)) = str::from_utf8(file).map(str::parse::<Movie>) {
        assert_eq!(read.as_ref(), Ok(&movie));
    }
    for movie in [read, Movie::read(&zipped(file))].into_iter().flatten() {
        check(&movie, file.len() as u8);
    }
});
