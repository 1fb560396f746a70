//! Mesen's movies.

use yoshis_cookie::movie::{LineFault, MovieError};

use crate::support::{fault, read, refusal, zip};

const SETTINGS: &str = "MesenVersion 2.1.0\nMovieFormatVersion 2\nemu.consoleType Nes\n";
const INPUT: &str = "|..|...R...A\n|R.|U...S...\n|.P|.....sB.\n|..|........\n";
const FRAMES: &str = "RA [reset]UT [power cycle]SB -";

fn mmo(settings: &str, input: &str) -> Vec<u8> {
    let (settings, input) = (settings.as_bytes(), input.as_bytes());
    zip(&[("GameSettings.txt", settings), ("SaveState.mss", b"MSS\0"), ("Input.txt", input)])
}

#[test]
fn a_movie_is_read_packed_zipped_once_more_or_unpacked() {
    assert_eq!(read(mmo(SETTINGS, INPUT)), FRAMES);
    assert_eq!(read(zip(&[("run.mmo", &mmo(SETTINGS, INPUT))])), FRAMES);
    assert_eq!(read(INPUT), FRAMES);
    assert_eq!(read(format!("\u{FEFF}{}", INPUT.replace('\n', " \r\n"))), FRAMES);
}

#[test]
fn only_the_first_pad_counts() {
    let two_pads = INPUT.replace('\n', "|..L....A\n");
    assert_eq!(read(mmo(SETTINGS, &two_pads)), FRAMES);
    assert_eq!(read(two_pads), FRAMES);
}

#[test]
fn another_console_or_a_damaged_line_is_refused() {
    let game_boy = SETTINGS.replace("Nes", "Gameboy");
    assert_eq!(refusal(mmo(&game_boy, INPUT)), MovieError::OtherPlatform("Gameboy".into()));
    assert_eq!(refusal(mmo("nes.region Pal\n", INPUT)), MovieError::Pal);
    assert_eq!(refusal(mmo(SETTINGS, "")), MovieError::NoFrames);
    assert_eq!(fault(&INPUT[..20]), (2, LineFault::NotMesen));
    assert_eq!(fault(INPUT.replace('\n', "")), (1, LineFault::SeveralFrames));
}
