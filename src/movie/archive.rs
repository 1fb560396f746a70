//! Zip files: a `.bk2`, `.tasproj` or `.mmo` is a zip, and TASVideos serves movies inside a further zip.

use std::fmt::Display;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::error::{MovieError, check_size};
use super::{Movie, bk2, mesen, read_unzipped};

const MOVIE_SUFFIXES: [&[u8]; 5] = [b".fm2", b".fm3", b".bk2", b".tasproj", b".mmo"];

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn is_zip(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04") || file.starts_with(b"PK\x05\x06")
}

fn broken(error: impl Display) -> MovieError {
    MovieError::BrokenZip(error.to_string().escape_debug().take(120).collect())
}

/// The index of the only file whose name, in lower case and without its folders, is `wanted`.
fn find(archive: &Archive, wanted: impl Fn(&[u8]) -> bool) -> Option<usize> {
    let mut found = archive.file_names_raw().enumerate().filter(|(_, path)| {
        let name = path.rsplit(|it| matches!(it, b'/' | b'\\')).next().unwrap_or_default();
        // macOS adds a hidden `._` copy of each file.
        !name.starts_with(b"._") && wanted(&name.to_ascii_lowercase())
    });
    found.next().filter(|_| found.next().is_none()).map(|(index, _)| index)
}

/// BizHawk finds an entry by its name without any extension.
fn entry(archive: &Archive, stem: &[u8]) -> Option<usize> {
    find(archive, |name| name.strip_suffix(b".txt") == Some(stem))
        .or_else(|| find(archive, |name| name.split(|&it| it == b'.').next() == Some(stem)))
}

/// The size that the zip states is not trusted: unpacking stops at the limit.
fn unpack(archive: &mut Archive, index: usize, limit: usize) -> Result<Vec<u8>, MovieError> {
    let mut content = Vec::new();
    let file = archive.by_index(index).map_err(broken)?;
    file.take((limit as u64).saturating_add(1)).read_to_end(&mut content).map_err(broken)?;
    check_size(&content, limit).map(|()| content)
}

/// Reads a BizHawk or Mesen movie or, unless `file` came out of another zip, a zip of one movie file.
pub fn read(file: &[u8], limit: usize, is_nested: bool) -> Result<Movie, MovieError> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(broken)?;
    if let Some(log) = entry(&archive, b"input log") {
        if let Some(header) = entry(&archive, b"header") {
            bk2::check_header(&unpack(&mut archive, header, limit)?)?;
        }
        return bk2::read(&unpack(&mut archive, log, limit)?);
    }
    if let Some(input) = find(&archive, |name| name == b"input.txt") {
        if let Some(settings) = entry(&archive, b"gamesettings") {
            mesen::check_settings(&unpack(&mut archive, settings, limit)?)?;
        }
        return mesen::read(&unpack(&mut archive, input, limit)?);
    }
    let movie = find(&archive, |name| MOVIE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix)));
    match unpack(&mut archive, movie.ok_or(MovieError::NoMovieInZip)?, limit)? {
        _ if is_nested => Err(MovieError::NoMovieInZip),
        inner if is_zip(&inner) => read(&inner, limit, true),
        inner => read_unzipped(&inner),
    }
}
