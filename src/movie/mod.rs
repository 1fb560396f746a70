//! Reads the first pad's buttons from what emulators write. `docs/tas.md` lists the forms.
//!
//! ```
//! use yoshis_cookie::movie::Movie;
//!
//! let fceux: Movie = "|0|R......A|||".parse()?;
//! let bizhawk: Movie = "|..|...R...A|".parse()?;
//! assert_eq!(fceux.frames(), bizhawk.frames());
//! assert_eq!(fceux.frames()[0].buttons.to_string(), "RA");
//! # Ok::<(), yoshis_cookie::movie::MovieError>(())
//! ```

mod archive;
pub(crate) mod bk2;
mod error;
mod fm2;
mod frame;
mod lines;
mod mesen;
mod tas_editor;

pub(crate) use archive::is_zip;
use error::check_size;
pub use error::{LineFault, MovieError};
pub use frame::{Frame, Restart};

/// The frames of a movie, or of some lines copied from one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Movie {
    frames: Vec<Frame>,
    first_number: usize,
}

impl Movie {
    /// The most bytes of input that are read, unpacked. A project's savestates do not count.
    pub const MAX_BYTES: usize = 32 << 20;
    /// The most frames that are read: over four hours.
    pub const MAX_FRAMES: usize = error::MAX_FRAMES;

    /// Reads a file, detecting its format from its content. For text, [`str::parse`] is safer: it
    /// refuses a binary movie, which conversion to text will have corrupted.
    pub fn read(file: &[u8]) -> Result<Self, MovieError> {
        Self::read_within(file, Self::MAX_BYTES)
    }

    /// [`Self::read`] with a different limit on the bytes of input.
    pub fn read_within(file: &[u8], limit: usize) -> Result<Self, MovieError> {
        if is_zip(file) {
            return archive::read(file, limit, false);
        }
        let head = file.get(..limit).filter(|head| fm2::ends_within(head)).unwrap_or(file);
        check_size(head, limit).and_then(|()| read_unzipped(head))
    }

    fn new(frames: Vec<Frame>, first_number: usize) -> Result<Self, MovieError> {
        if frames.is_empty() {
            Err(MovieError::NoFrames)
        } else {
            Ok(Self { frames, first_number })
        }
    }

    /// The frames. There is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The stretches of frames between restarts, with their own frame numbers.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Self> {
        let parts =
            self.frames.split(|it| it.restart.is_some()).scan(self.first_number, |next, part| {
                let first_number = std::mem::replace(next, *next + part.len() + 1);
                Some(Self::new(part.to_vec(), first_number))
            });
        parts.flatten()
    }

    /// The emulator's number for the first frame: 0, unless lines were copied with their numbers.
    pub fn first_number(&self) -> usize {
        self.first_number
    }
}

impl std::str::FromStr for Movie {
    type Err = MovieError;

    fn from_str(text: &str) -> Result<Self, MovieError> {
        let text = text.as_bytes();
        check_size(text, Self::MAX_BYTES)?;
        if archive::is_zip(text) || fm2::is_binary(text) {
            return Err(MovieError::BinaryAsText);
        }
        read_unzipped(text)
    }
}

/// Detects the format from the first line that only one format can hold, and reads the file.
fn read_unzipped(file: &[u8]) -> Result<Movie, MovieError> {
    for line in lines::of(file) {
        let frames = if line.text.contains('\0') {
            Err(MovieError::NotText)
        } else if let Some(count) = tas_editor::frame_count(&line) {
            tas_editor::read(file, &line, count)
        } else if fm2::recognises(&line) {
            fm2::read(file)
        } else if mesen::recognises(&line) {
            return mesen::read(file);
        } else if bk2::recognises(&line) {
            return bk2::read(file);
        } else {
            line.check_holds_no_frame()?;
            continue;
        };
        return Movie::new(frames?, 0);
    }
    Err(MovieError::NoFrames)
}
