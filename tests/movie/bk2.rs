//! BizHawk's movies.

use yoshis_cookie::movie::{LineFault, Movie, MovieError};

use crate::support::{bk2, fault, read, refusal, zip};

const PAD: &str = "#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|";

fn log(console: &str, ports: &str, frames: &str) -> String {
    format!("[Input]\nLogKey:{console}{ports}\n{frames}[/Input]\n").replace('\n', "\r\n")
}

#[test]
fn position_names_the_button() {
    let frames =
        (0..8).map(|place| format!("|..|{}x{}|\n", ".".repeat(place), ".".repeat(7 - place)));
    let frames: String = frames.collect();
    assert_eq!(read(bk2(&log("#Power|Reset|", PAD, &frames))), "U D L R T S B A");
    assert_eq!(read(frames), "U D L R T S B A");
}

#[test]
fn the_key_gives_each_cores_order() {
    let frames = "|x.|........|\n|.x|.......A|\n";
    assert_eq!(read(bk2(&log("#Power|Reset|", PAD, frames))), "[power cycle]- [reset]A");
    assert_eq!(read(bk2(&log("#Reset|Power|", PAD, frames))), "[reset]- [power cycle]A");
    let reversed = "#P1 A|P1 B|P1 Select|P1 Start|P1 Right|P1 Left|P1 Down|P1 Up|";
    assert_eq!(read(log("#Reset|Power|", reversed, "|..|A...R...|\n")), "RA");
}

#[test]
fn with_no_key_the_letters_tell_a_reset_from_a_power_cycle() {
    let frames = ["P.", ".P", "r.", ".r"].map(|console| format!("|{console}|........|\n")).concat();
    assert_eq!(read(frames), "[power cycle]- [power cycle]- [reset]- [reset]-");
}

#[test]
fn the_key_may_be_empty_and_the_entries_may_have_no_extension() {
    let log = log("", "", "|..|U......A|\n");
    assert_eq!(read(bk2(&log)), "UA");
    assert_eq!(read(zip(&[("Header", b"Platform NES"), ("Input Log", log.as_bytes())])), "UA");
    assert_eq!(
        refusal(zip(&[("Header", b"PAL 1"), ("Input Log", log.as_bytes())])),
        MovieError::Pal
    );
}

#[test]
fn copied_lines_keep_their_frame_numbers_which_must_be_unbroken() {
    let lines = "0999 |..|........|\r\n1000\t|..|...R...A|\r\n";
    assert_eq!((read(lines), lines.parse::<Movie>().unwrap().first_number()), ("- RA".into(), 999));
    for second in ["1002 ", "0999 ", ""] {
        assert_eq!(fault(lines.replace("1000\t", second)), (2, LineFault::Misnumbered));
    }
    assert_eq!(refusal(format!("{} |..|........|", "9".repeat(30))), MovieError::TooLong);
}

#[test]
fn an_older_log_has_no_input_lines() {
    assert_eq!(read(bk2(&format!("LogKey:#Reset|Power|{PAD}\r\n|..|U......A|\r\n\r\n"))), "UA");
}

#[test]
fn only_the_first_pad_counts_and_the_second_is_in_every_line_or_none() {
    let two =
        |frames: &str| log("#Power|Reset|", &(PAD.to_owned() + &PAD.replace('1', "2")), frames);
    assert_eq!(read(bk2(&two("|..|.D......|U......A|\n"))), "D");
    assert_eq!(read(bk2(&two("|..|.D......|\n|..|U.......|\n"))), "D U");
    let (short, whole) = ("|..|.D......|\n", "|..|.D......|........|\n");
    assert_eq!(fault(bk2(&two(&[short, whole].concat()))), (3, LineFault::MissingPad));
    assert_eq!(fault(bk2(&two(&[whole, short].concat()))), (4, LineFault::MissingPad));
    let zapper = format!("{PAD}#P2 Zapper X|P2 Zapper Y|P2 Fire|");
    assert_eq!(read(log("#Power|Reset|", &zapper, "|..|..L.....|  128,  120,.|\n")), "L");
}

#[test]
fn a_movie_that_the_game_cannot_have_played_is_refused() {
    let frames = log("#Power|Reset|", PAD, "|..|........|\n");
    let with = |header: &[u8]| zip(&[("Header.txt", header), ("Input Log.txt", frames.as_bytes())]);
    assert_eq!(refusal(with(b"Platform GB\n")), MovieError::OtherPlatform("GB".into()));
    for pal in ["PAL 1", "PAL True"] {
        assert_eq!(refusal(with(pal.as_bytes())), MovieError::Pal);
    }
    assert_eq!(read(with(b"PAL False\n")), "-");
    assert_eq!(refusal("version 3\npalFlag 1\nport0 1\n|0|........|||"), MovieError::Pal);
    assert_eq!(refusal(with(b"Platform NES\nCore SubNESHawk\n")), MovieError::SubFrames);
    assert_eq!(refusal(log("#Reset Cycle|Power|Reset|", PAD, "")), MovieError::SubFrames);
    assert_eq!(refusal(frames.replace("P1", "P2")), MovieError::NoPad);
}

#[test]
fn a_movie_may_be_zipped_once_more_but_not_twice() {
    let once = zip(&[("run.bk2", &bk2("|..|U.......|"))]);
    assert_eq!(read(&once), "U");
    assert_eq!(refusal(zip(&[("run.bk2", &once)])), MovieError::NoMovieInZip);
}

#[test]
fn a_damaged_zip_is_refused() {
    let file = bk2(&"|..|U.......|\n|..|.D.....A|\n".repeat(9));
    for length in 4..file.len() {
        assert!(matches!(refusal(&file[..length]), MovieError::BrokenZip(_)), "{length}");
    }
    let log_name = file.windows(13).position(|it| it == b"Input Log.txt").unwrap();
    let mut spoilt = file;
    spoilt[log_name + 20] ^= 1;
    assert!(matches!(refusal(spoilt), MovieError::BrokenZip(_)));
    assert_eq!(refusal(zip(&[("game.nes", b"NES")])), MovieError::NoMovieInZip);
}
