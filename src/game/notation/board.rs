//! Reads a board.

use std::str::FromStr;

use super::markdown::without_frame;
use super::message::board_in_letters;
use super::{LINE_ENDS, is_blank, is_quote, plain};
use crate::game::{Board, Cookie};

/// Why a text is not a board. Rows are counted from the top, from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BoardError {
    #[error("the board is empty; give rows from the top, such as HF/FH")]
    Empty,
    #[error("row {row} has {found:?}, which is not a cookie; use H, F, D, C, O, Y, S or 0 to 6")]
    UnknownCookie { row: usize, found: char },
    #[error("row {row} mixes letters and digits; use one or the other (0 is a heart, O a circle)")]
    MixedAlphabets { row: usize },
    #[error("row {row} is ambiguous; put a separator between all of its cookies or none")]
    Ambiguous { row: usize },
    #[error("row {row} has an empty cell; fill every cell")]
    Gap { row: usize },
    #[error("row {row} has {found} cookies but row 0 has {expected}; make them the same length")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("row {row} has more than 7 cookies; a board is at most 7x7, with rows joined by /")]
    TooWide { row: usize },
    #[error("there are more than 7 rows; a board is at most 7x7")]
    TooTall,
    #[error("the table's head may be labels or cookies; leave its cells empty, or use letters")]
    AmbiguousHead,
}

/// The characters that may split a one-line board into rows. The first of them that is present does
/// so, and the others and blanks may then separate cookies.
const SEPARATORS: [char; 4] = ['/', '|', ';', ','];

fn is_padding(character: char) -> bool {
    is_blank(character) || is_quote(character) || SEPARATORS.contains(&character)
}

fn is_filled(text: &&str) -> bool {
    !text.chars().all(is_padding)
}

/// The first row of a pasted table that ends further right than another, because of an empty cell.
fn row_out_of_line(text: &str) -> Option<usize> {
    let last_column = |line: &str| {
        ['|', ';', ',', '\t'].into_iter().find_map(|separator| {
            let filled = line.split(separator).enumerate().filter(|(_, cell)| is_filled(cell));
            filled.skip(1).last().map(|(column, _)| column)
        })
    };
    let columns: Vec<_> = text.split(LINE_ENDS).filter(is_filled).map(last_column).collect();
    let leftmost = columns.iter().flatten().min()?;
    columns.iter().position(|column| column.is_some_and(|column| column > *leftmost))
}

fn split_rows(text: &str) -> Vec<&str> {
    // One row too many is enough to refuse the board.
    const ENOUGH: usize = Board::MAX_SIDE + 1;

    let text = text.trim_matches(is_padding);

    if text.contains(LINE_ENDS) {
        let lines = text.split(LINE_ENDS).filter(is_filled);
        lines.flat_map(|line| line.trim_matches(is_padding).split('/')).take(ENOUGH).collect()
    } else if let Some(separator) = SEPARATORS.into_iter().find(|&it| text.contains(it)) {
        text.split(separator).take(ENOUGH).collect()
    } else {
        text.split(is_blank).filter(is_filled).take(ENOUGH).collect()
    }
}

fn read_row<T>(
    text: &str,
    row: usize,
    cell: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>, BoardError> {
    let text = text.trim_matches(is_padding);
    if text.split(SEPARATORS).any(|cell| cell.chars().all(is_padding)) {
        return Err(BoardError::Gap { row });
    }
    let groups = text.split(is_padding).filter(|group| !group.is_empty());
    let read = |found| cell(found).ok_or(BoardError::UnknownCookie { row, found });
    let cells = groups.clone().flat_map(str::chars).map(read).collect::<Result<Vec<_>, _>>()?;
    if ![1, cells.len()].contains(&groups.count()) {
        Err(BoardError::Ambiguous { row })
    } else if cells.len() > Board::MAX_SIDE {
        Err(BoardError::TooWide { row })
    } else {
        Ok(cells)
    }
}

/// Reads rows from the top; `cell` gives each symbol's meaning.
fn read_grid<T>(text: &str, cell: impl Fn(char) -> Option<T>) -> Result<Vec<Vec<T>>, BoardError> {
    let mut grid: Vec<Vec<T>> = Vec::new();
    let (mut has_digits, mut has_letters) = (false, false);
    let mut text = board_in_letters(plain(text));
    // Each row was a spoiler, and a chat turned the line ends into spaces.
    if text.contains("|| ||") {
        text = text.replace("|| ||", "\n").into();
    }
    let text = without_frame(&text)?;
    for (row, text) in split_rows(&text).into_iter().enumerate() {
        if row == Board::MAX_SIDE {
            return Err(BoardError::TooTall);
        }
        let cells = read_row(text, row, &cell)?;
        has_digits |= text.bytes().any(|it| it.is_ascii_digit());
        has_letters |= text.bytes().any(|it| it.is_ascii_alphabetic());
        if has_digits && has_letters {
            return Err(BoardError::MixedAlphabets { row });
        }
        let expected = grid.first().map_or(cells.len(), Vec::len);
        if cells.len() != expected {
            return Err(BoardError::Ragged { row, found: cells.len(), expected });
        }
        grid.push(cells);
    }
    if let Some(row) = row_out_of_line(&text) {
        return Err(BoardError::Gap { row });
    }
    if grid.is_empty() { Err(BoardError::Empty) } else { Ok(grid) }
}

fn cookie(symbol: char) -> Option<Cookie> {
    match symbol.to_digit(10) {
        Some(digit) => Cookie::ALL.get(digit as usize).copied(),
        None => Cookie::from_letter(symbol),
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let grid = read_grid(text, cookie)?;
        let height = grid.len();
        Ok(Self::from_fn(grid[0].len(), height, |x, y| grid[height - 1 - y][x]))
    }
}

/// A board as a runner saw it, with `.` for each cookie that they missed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Glimpse(Vec<Vec<Option<Cookie>>>);

impl Glimpse {
    /// The width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.0[0].len(), self.0.len())
    }

    /// The cells, row by row from the top. `None` is a cookie that was missed.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Option<Cookie>> {
        self.0.iter().flatten().copied()
    }

    /// The number of cookies that were seen.
    pub fn known(&self) -> usize {
        self.cells().flatten().count()
    }

    /// Adds unseen rows at the bottom, until the board is `height` tall.
    pub fn with_height(mut self, height: usize) -> Self {
        self.0.resize(height.max(self.0.len()), vec![None; self.0[0].len()]);
        self
    }

    /// Whether `board` could be the board that was seen.
    pub fn fits(&self, board: &Board) -> bool {
        let mut cells = self.0.iter().flatten().zip(board.cookies());
        self.size() == (board.width(), board.height())
            && cells.all(|(seen, cookie)| seen.is_none_or(|seen| seen == cookie))
    }
}

/// A board with every cookie seen. The empty board becomes one row of no cookies.
impl From<Board> for Glimpse {
    fn from(board: Board) -> Self {
        let row = |y| (0..board.width()).map(|x| Some(board.at(x, y))).collect();
        Self((0..board.height().max(1)).rev().map(row).collect())
    }
}

/// Writes the board's notation, with `.` for a cookie that was missed.
impl std::fmt::Display for Glimpse {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let letters = |row: &Vec<_>| {
            String::from_iter(row.iter().map(|it: &Option<_>| it.map_or('.', Cookie::letter)))
        };
        f.pad(&self.0.iter().map(letters).collect::<Vec<_>>().join("/"))
    }
}

impl FromStr for Glimpse {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let cell = |symbol| if symbol == '.' { Some(None) } else { cookie(symbol).map(Some) };
        read_grid(text, cell).map(Self)
    }
}
