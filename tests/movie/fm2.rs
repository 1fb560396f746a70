//! FCEUX's movies.

use yoshis_cookie::movie::{LineFault, Movie, MovieError};

use crate::support::{fault, read, refusal, zip};

fn movie(header: &str, frames: impl AsRef<[u8]>) -> Vec<u8> {
    let start = b"version 3\nemuVersion 22020\nromFilename Caf\xE9 (USA)\ncomment author a|b|c\n";
    [start, header.as_bytes(), b"\nport2 0\n", frames.as_ref()].concat()
}

const ONE_PAD: &str = "port0 1\nport1 0";
const TWO_PADS: &str = "port0 1\nport1 1";

#[test]
fn position_names_the_button_and_a_space_is_no_press() {
    let frames =
        (0..8).map(|place| format!("|0|{}x{}|||\n", ".".repeat(place), " ".repeat(7 - place)));
    assert_eq!(read(movie(ONE_PAD, frames.collect::<String>())), "R L D U T S B A");
}

#[test]
fn only_the_first_pad_counts() {
    assert_eq!(read(movie(TWO_PADS, "|0|R......A|.L....B.||\n|0|........|RLDUTSBA||\n")), "RA -");
    assert_eq!(
        read(movie("fourscore 1\nport0 0", "|0|..D.....|R.......|.L......|...U....||")),
        "D"
    );
    assert_eq!(read(movie("port0 1\nport1 2", "|0|..D.....|128 120 0 0 0||")), "D");
    assert_eq!(refusal(movie("port0 0\nport1 1", "|0||R.......||")), MovieError::NoPad);
}

#[test]
fn comments_and_subtitles_are_not_frames_wherever_they_stand() {
    let frames =
        "subtitle 1 |0|R.......|||\n|0|.L......||| go\ncomment |0|R.......|||\n\n|0|..D.....|||";
    assert_eq!(read(movie(ONE_PAD, frames)), "L D");
}

#[test]
fn resets_are_kept_and_other_commands_are_not() {
    let frames = [1, 2, 3, 4, 64, 17].map(|commands| format!("|{commands}|.......A|||\n")).concat();
    assert_eq!(read(frames), "[reset]A [power cycle]A [power cycle]A A A [reset]A");
}

#[test]
fn a_one_pad_line_in_a_two_pad_movie_is_refused() {
    let frames = "|0|........|........||\n|0|R......A|||\n|0|........|||\n";
    assert_eq!(fault(movie(TWO_PADS, frames)), (9, LineFault::MissingPad));
}

#[test]
fn length_ends_the_frames_before_tas_editors_own_data() {
    let frames = b"|0|R.......|||\n|0|.L......|||\n\x03\0\0\0\n|\xFF\0|";
    assert_eq!(read(movie("port0 1\nport1 0\nlength 2", frames)), "R L");
    assert_eq!(read(movie("port0 1\nport1 0\nlength 9", &frames[..30])), "R L");
    assert_eq!(fault(movie("length two", frames)), (5, LineFault::NotANumber));
}

#[test]
fn a_binary_movie_may_hold_any_byte() {
    let binary = |header: &str, records: &[u8]| movie(&format!("{header}\nbinary 1"), records);
    assert_eq!(read(binary(ONE_PAD, b"|\0\x81\0\n\0\r\0|\x01\0")), "RA TB TSA LDUTS [reset]-");
    assert_eq!(read(binary(TWO_PADS, b"|\0\x80\x40\0\x01\x02")), "R A");
    assert_eq!(read(binary("fourscore 1", b"|\0\x80123\0\x40123")), "R L");
    assert_eq!(read(binary("port0 1\nport1 2", b"|\0\x80zapper bytes\0\x40zapper bytes")), "R L");
    assert_eq!(read(binary("port0 1\nport1 0\nlength 1", b"|\0\x80project")), "R");
    assert_eq!(refusal(binary(TWO_PADS, b"|\0\x80\x40\0\x01")), MovieError::CutBinary);
}

#[test]
fn a_binary_movie_that_was_turned_into_text_is_refused() {
    let file = movie("port0 1\nport1 0\nbinary 1", b"|\0\x81\0\x81");
    assert_eq!(String::from_utf8_lossy(&file).parse::<Movie>(), Err(MovieError::BinaryAsText));
}

#[test]
fn a_movie_may_be_zipped() {
    let file = movie(ONE_PAD, "|0|R.......|||");
    let twin = ("__MACOSX/._Run.FM2", &b"\0"[..]);
    assert_eq!(read(zip(&[("notes.txt", b"fast"), ("Run.FM2", &file), twin])), "R");
    assert_eq!(refusal(zip(&[("a.fm2", &file), ("b.fm2", &file)])), MovieError::NoMovieInZip);
}
