//! Boards to try, and helpers that call the solver.

use fastrand::Rng;
use yoshis_cookie::game::{Board, Cursor};
use yoshis_cookie::solver::{self, Control, Effort, Objective, Request, Solution};

pub fn request(board: Board, objective: Objective, effort: Effort) -> Request {
    let mut request = Request::new(board, Cursor::start(&board), objective);
    request.effort = effort;
    request
}

pub fn solve(request: &Request) -> Solution {
    solver::solve(request, &Control::default()).unwrap()
}

pub fn board_of(rows: &[Vec<u8>]) -> Board {
    String::from_utf8(rows.join(&b'/')).unwrap().parse().unwrap()
}

pub fn random_board(rng: &mut Rng, (width, height): (usize, usize), letters: &[u8]) -> Board {
    let mut row = |_| (0..width).map(|_| letters[rng.usize(..letters.len())]).collect();
    board_of(&(0..height).map(&mut row).collect::<Vec<_>>())
}

pub fn random_cursor(rng: &mut Rng, board: &Board) -> Cursor {
    Cursor::at(board, rng.usize(..board.height()), rng.usize(..board.width())).unwrap()
}

/// A board that `shifts` usually clear, made by playing backwards: lines are put in, and shifts
/// are undone between them.
pub fn scrambled_board(
    rng: &mut Rng,
    (width, height): (usize, usize),
    letters: &[u8],
    mut shifts: usize,
) -> Board {
    let mut rows = vec![vec![letters[0]; 2]];
    while rows.len() < height || rows[0].len() < width {
        let kind = letters[rng.usize(..letters.len())];
        if rows[0].len() == width || (rows.len() < height && rng.bool()) {
            rows.insert(rng.usize(..=rows.len()), vec![kind; rows[0].len()]);
        } else {
            let x = rng.usize(..=rows[0].len());
            rows.iter_mut().for_each(|row| row.insert(x, kind));
        }
        if shifts > 1 && rng.usize(..8) == 0 {
            shift_at_random(rng, &mut rows);
            shifts -= 1;
        }
    }
    (0..shifts).for_each(|_| shift_at_random(rng, &mut rows));
    board_of(&rows)
}

fn shift_at_random(rng: &mut Rng, rows: &mut [Vec<u8>]) {
    let (x, y) = (rng.usize(..rows[0].len()), rng.usize(..rows.len()));
    let is_row = rng.bool();
    let mut line = if is_row { rows[y].clone() } else { rows.iter().map(|row| row[x]).collect() };
    if rng.bool() {
        line.rotate_left(1)
    } else {
        line.rotate_right(1)
    }
    for (place, cookie) in line.into_iter().enumerate() {
        *(if is_row { &mut rows[y][place] } else { &mut rows[place][x] }) = cookie;
    }
}
