//! A book on disk, which several commands may change at once.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Book, BookError};
use crate::game::Board;
use crate::solver::Objective;

/// The longest chain of symbolic links that is followed, as on Linux.
const MAX_LINKS: usize = 40;

/// Why a book's file cannot be read or saved: a message that begins with the file's path.
type FileError = String;

/// Runs `work`, and turns any error into a [`FileError`] for `path`.
fn in_file<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, Box<dyn Error>>,
) -> Result<T, FileError> {
    work().map_err(|cause| {
        let is_wrong_bound = matches!(cause.downcast_ref(), Some(BookError::Contradiction { .. }));
        let advice = if is_wrong_bound { "; `book forget` removes a bound" } else { "" };
        format!("{}: {cause}{advice}", path.display())
    })
}

pub fn read(path: &Path) -> Result<Book, FileError> {
    in_file(path, || Ok(fs::read_to_string(path)?.parse()?))
}

/// A book file that may not exist yet.
pub struct BookFile {
    path: PathBuf,
    /// The text and book last saved, to skip parsing unless another process has changed the file.
    saved: Option<(String, Book)>,
}

impl BookFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), saved: None }
    }

    /// Applies `change` to the file's current contents, saves, and returns the result.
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

/// Removes the bounds for `objectives` from each `chosen` board, and returns those boards. This
/// works even on a file that cannot be read because of a wrong bound.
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

/// Under a lock, passes the file's text to `make` and replaces it with the resulting book.
fn rewrite(
    path: &Path,
    make: impl FnOnce(io::Result<String>) -> Result<Book, Box<dyn Error>>,
) -> Result<(String, Book), FileError> {
    in_file(path, || {
        let target = resolve_links(path);
        let folder = target.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        // Each save makes a new file, so the lock is on the folder. Some systems cannot lock one.
        let _lock = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
        let book = make(fs::read_to_string(&target))?;
        let text = book.to_string();
        replace(&target, folder, &text)?;
        Ok((text, book))
    })
}

/// Follows symbolic links from `path` to the final file, which need not exist.
fn resolve_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), target);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}

/// Replaces the file atomically, so that a build killed at any moment leaves a complete book.
fn replace(target: &Path, folder: &Path, text: &str) -> io::Result<()> {
    let mode = fs::metadata(target).ok().map(|it| it.permissions());
    if mode.as_ref().is_some_and(|mode| mode.readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // `File::create_new` gives a new book the usual mode. Dropping `draft` removes the file.
    let create = |path: &Path| File::create_new(path);
    let mut draft = tempfile::Builder::new().suffix(".tmp").make_in(folder, create)?;
    mode.map_or(Ok(()), |mode| draft.as_file().set_permissions(mode))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(target).map(drop)?)
}
