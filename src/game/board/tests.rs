//! Tests the packed board against the rules applied one cookie at a time.

use fastrand::Rng;

use super::*;

/// Boards of every size, with few enough kinds that lines match.
fn boards() -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(1);
    (0..49 * 60).map(move |index| {
        let mut cookies = Cookie::ALL;
        rng.shuffle(&mut cookies);
        let kinds = rng.usize(1..=cookies.len());
        Board::from_fn(1 + index % 7, 1 + index / 7 % 7, |_, _| cookies[rng.usize(..kinds)])
    })
}

fn lines_of(board: &Board, axis: Axis) -> Vec<Vec<Cookie>> {
    (0..board.line_count(axis)).map(|index| board.line(axis, index).collect()).collect()
}

fn board_of(lines: &[Vec<Cookie>], axis: Axis) -> Board {
    let (count, length) = (lines.len(), lines.first().map_or(0, Vec::len));
    match axis {
        Axis::Row => Board::from_fn(length, count, |x, y| lines[y][x]),
        Axis::Column => Board::from_fn(count, length, |x, y| lines[x][y]),
    }
}

#[test]
fn a_shift_rotates_its_line_and_no_other() {
    use Direction::{Down, Left, Right, Up};
    for board in boards() {
        for (direction, is_forward) in [(Right, true), (Left, false), (Up, true), (Down, false)] {
            let axis = direction.axis();
            for index in 0..board.line_count(axis) {
                let mut lines = lines_of(&board, axis);
                let rotate = if is_forward { <[_]>::rotate_right } else { <[_]>::rotate_left };
                rotate(&mut lines[index], 1);
                let mut shifted = board;
                shifted.shift(Cursor::start(&board).on_line(axis, index), direction);
                assert_eq!(shifted, board_of(&lines, axis), "{board} {direction:?} {index}");
            }
        }
    }
}

#[test]
fn the_lines_of_one_kind_match_and_go() {
    for board in boards() {
        for axis in Axis::ALL {
            let mut kept = lines_of(&board, axis);
            kept.retain(|line| line.len() < 2 || common_kind(line.clone()).is_none());
            let left = board.matched(axis).map_or(board, |lines| board.without(lines));
            assert_eq!(left, board_of(&kept, axis), "{board} {axis:?}");
        }
    }
}

#[test]
fn counts_transposes_and_order_follow_the_cookies() {
    let mut boards: Vec<Board> = boards().collect();
    for board in &boards {
        let count = |kind| board.cookies().filter(|&cookie| cookie == kind).count() as u8;
        assert_eq!(board.counts(), Cookie::ALL.map(count), "{board}");
        assert_eq!(board.transposed(), board_of(&lines_of(board, Axis::Column), Axis::Row));
    }
    boards.sort();
    assert!(boards.is_sorted_by_key(|it| (it.width(), it.height(), lines_of(it, Axis::Row))));
}

#[test]
fn text_and_renamed_kinds_follow_the_reading_order() {
    for board in boards() {
        let letters = |row: &Vec<Cookie>| row.iter().map(|it| it.letter()).collect();
        let rows: Vec<String> = lines_of(&board, Axis::Row).iter().rev().map(letters).collect();
        let text = rows.join("/");
        assert_eq!(board.to_string(), text);

        let mut met = String::from("/Y");
        let rename = |letter| {
            met.extend((!met.contains(letter)).then_some(letter));
            char::from(b"/YHFDCOS"[met.find(letter).unwrap()])
        };
        assert_eq!(board.canonical().to_string(), text.chars().map(rename).collect::<String>());
    }
}
