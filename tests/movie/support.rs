//! Helpers that write a movie, and describe what was read.

use std::io::{Cursor, Write};

use yoshis_cookie::movie::{LineFault, Movie, MovieError};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The frames' letters, with `-` for none, and any restart in brackets.
#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> String {
    let movie = Movie::read(file.as_ref()).unwrap();
    let frames = movie.frames().iter().map(|frame| {
        let restart = frame.restart.map(|it| format!("[{}]", it.name())).unwrap_or_default();
        format!("{restart}{:-<1}", frame.buttons.to_string())
    });
    frames.collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn refusal(file: impl AsRef<[u8]>) -> MovieError {
    Movie::read(file.as_ref()).map(|movie| movie.frames().len()).unwrap_err()
}

/// The line at fault, and its fault.
#[track_caller]
pub fn fault(file: impl AsRef<[u8]>) -> (usize, LineFault) {
    match refusal(file) {
        MovieError::Line { number, fault, .. } => (number, fault),
        other => panic!("{other}"),
    }
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub const HEADER: &[u8] = b"MovieVersion BizHawk v2.0.0\r\nPlatform NES\r\nCore NesHawk\r\n\r\n";

pub fn bk2(log: &str) -> Vec<u8> {
    zip(&[("Header.txt", HEADER), ("Comments.txt", b"\r\n"), ("Input Log.txt", log.as_bytes())])
}
