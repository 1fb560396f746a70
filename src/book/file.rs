//! A book on disk, which several commands may change at once.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Book, BookError};
use crate::game::Board;
use crate::solver::Objective;

/// Symbolic links are followed this far, as Linux does.
const MOST_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}; `book forget` takes a bound out")]
    WrongBound(BookError),
    #[error(transparent)]
    Book(BookError),
}

impl From<BookError> for Cause {
    fn from(error: BookError) -> Self {
        match error {
            BookError::Contradiction { .. } => Self::WrongBound(error),
            _ => Self::Book(error),
        }
    }
}

fn in_file<T>(path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, FileError> {
    work().map_err(|cause| FileError { path: path.into(), cause })
}

pub fn read(path: &Path) -> Result<Book, FileError> {
    in_file(path, || Ok(fs::read_to_string(path)?.parse()?))
}

/// A book file that may not exist yet.
pub struct BookFile {
    path: PathBuf,
    /// What was last saved, so that it is read again only if another has changed it.
    saved: Option<(String, Book)>,
}

impl BookFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), saved: None }
    }

    /// Applies `change` to what the file holds at this moment, and gives the result.
    pub fn update(
        &mut self,
        change: impl FnOnce(&mut Book) -> Result<(), BookError>,
    ) -> Result<&Book, FileError> {
        let saved = self.saved.take();
        let rewritten = rewrite(&self.path, |text| {
            let mut book = match (text, saved) {
                (Ok(text), Some((saved, book))) if text == saved => book,
                (Ok(text), _) => text.parse()?,
                (Err(error), _) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
                (Err(_), saved) => saved.map(|(_, book)| book).unwrap_or_default(),
            };
            change(&mut book)?;
            Ok(book)
        })?;
        Ok(&self.saved.insert(rewritten).1)
    }
}

/// Takes out the bounds for `objectives` of each board that is `chosen`, even if they make the file
/// unreadable. It gives those boards.
pub fn forget(
    path: &Path,
    objectives: &[Objective],
    chosen: impl Fn(&Board) -> bool,
) -> Result<Vec<Board>, FileError> {
    let mut boards = Vec::new();
    rewrite(path, |text| {
        Ok(Book::read(&text?, |board, entry| {
            if !entry.dead && chosen(board) {
                entry.forget(objectives);
                boards.push(*board);
            }
        })?)
    })?;
    Ok(boards)
}

/// Replaces the file's text with the book that `make` makes of it, while others wait their turn.
fn rewrite(
    path: &Path,
    make: impl FnOnce(io::Result<String>) -> Result<Book, Cause>,
) -> Result<(String, Book), FileError> {
    in_file(path, || {
        let target = behind_links(path);
        let folder = target.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        // Each save makes a new file, so it is the folder that is locked. Not every system can.
        let _lock = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
        let book = make(fs::read_to_string(&target))?;
        let text = book.to_string();
        replace(&target, folder, &text)?;
        Ok((text, book))
    })
}

/// The file that `path` stands for, which need not exist.
fn behind_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), target);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

/// Replaces the file in one step, so that a build killed at any moment leaves a whole book.
fn replace(target: &Path, folder: &Path, text: &str) -> io::Result<()> {
    let mode = fs::metadata(target).ok().map(|it| it.permissions());
    if mode.as_ref().is_some_and(|mode| mode.readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Created as any file is, so that a new book gets the usual mode. Dropping it removes it.
    let create = |path: &Path| File::create_new(path);
    let mut draft = tempfile::Builder::new().suffix(".tmp").make_in(folder, create)?;
    mode.map_or(Ok(()), |mode| draft.as_file().set_permissions(mode))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(target).map(drop)?)
}
