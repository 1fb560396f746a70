//! Reading and merging book files.

use yoshis_cookie::book::{Book, BookError};
use yoshis_cookie::game::{Board, Cursor};
use yoshis_cookie::solver::{Objective, Verdict};

/// A file of format 1, which every release must read.
const FORMAT_1: &str = "yoshis-cookie book 1
board HFH/FHF/HFH min-shifts 3 min-frames 200 searched 5
  plan 3 228 R0 D1 R0
dead HFH/FHD/HFH
";

fn book(entries: &str) -> Result<Book, BookError> {
    format!("yoshis-cookie book 1\n{entries}").parse()
}

fn checkerboard(bounds: (u32, u32), plans: &str) -> Result<Book, BookError> {
    let (shifts, frames) = bounds;
    book(&format!("board HF/FH min-shifts {shifts} min-frames {frames} searched 0\n{plans}"))
}

#[test]
fn format_1_opens_whole() {
    let book: Book = FORMAT_1.parse().unwrap();
    assert_eq!(book.to_string(), FORMAT_1);
    let board: Board = "HFH/FHF/HFH".parse().unwrap();
    let verdict = |it| book.solution(&board, Cursor::start(&board), it).unwrap().verdict;
    assert_eq!(Objective::ALL.map(verdict), [Verdict::Optimal, Verdict::BestKnown]);
}

#[test]
fn the_first_releases_book_opens_whole_and_adds_nothing_to_the_shipped_one() {
    let text = include_str!("format-1.txt");
    let released: Book = text.parse().unwrap();
    assert_eq!((released.to_string().as_str(), released.boards().count()), (text, 827));
    let mut merged = Book::shipped().clone();
    merged.merge(&released).unwrap();
    for (board, objective) in merged.boards().flat_map(|it| Objective::ALL.map(|by| (it, by))) {
        let answer = |book: &Book| book.solution(board, Cursor::start(board), objective);
        assert_eq!(answer(&merged), answer(Book::shipped()));
    }
}

#[test]
fn a_file_that_an_editor_has_touched_reads_the_same() {
    let touched = format!("\u{FEFF}# mine\n\n{FORMAT_1}")
        .replace('\n', " \r\n")
        .replace("  plan", "\tplan")
        .replace("HFH/FHF/HFH", "oco/coc/oco");
    let (touched, clean) = (touched.parse::<Book>().unwrap(), FORMAT_1.parse::<Book>().unwrap());
    assert_eq!((touched.to_string(), touched.digest()), (clean.to_string(), clean.digest()));
}

#[test]
fn another_format_is_refused() {
    for text in ["", "{}", &FORMAT_1.replace("book 1", "book 2")] {
        assert_eq!(text.parse::<Book>().unwrap_err(), BookError::UnknownFormat);
    }
}

#[test]
fn nothing_is_trusted_that_can_be_checked() {
    for (result, message) in [
        (checkerboard((1, 0), "plan 1 5 R0"), "line 3: the plan takes 1 shifts and"),
        (checkerboard((1, 0), "plan 0 0"), "line 3: the plan leaves HF/FH"),
        (checkerboard((1, 0), "plan 1 96 R5"), "line 3: action 1 (R5)"),
        (checkerboard((1, 0), "plan 1 97 W1 R0"), "shifts alone"),
        (FORMAT_1.replace("min-shifts 3", "min-shifts 4").parse(), "beats a lower bound"),
        (FORMAT_1.replace("searched 5", "searched -5").parse(), "line 2: \"-5\" is not a whole"),
        (book("dead HF/FH"), "line 2: HF/FH is not dead"),
        (book("dead HH/FD"), "already matches"),
        (book("plan 1 96 R0"), "must follow its board"),
        (book("board HF/FH"), "line 2: expected"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_merge_keeps_the_best_of_each_in_either_order() {
    let slow: Book = FORMAT_1.replace("3 228 R0 D1 R0", "5 244 R0 L0 R0 D1 R0").parse().unwrap();
    let unproved: Book = FORMAT_1.replace("min-shifts 3", "min-shifts 1").parse().unwrap();
    for (mut first, second) in [(slow.clone(), &unproved), (unproved.clone(), &slow)] {
        let digest = first.digest().to_owned();
        first.merge(second).unwrap();
        assert_eq!(first.to_string(), FORMAT_1);
        assert_ne!(first.digest(), digest);
    }
}

#[test]
fn a_merge_keeps_a_near_plan_that_clears_other_lines() {
    let mut book: Book = FORMAT_1.parse().unwrap();
    book.merge(&FORMAT_1.replace("3 228 R0 D1 R0", "3 240 R0 D1 U1").parse().unwrap()).unwrap();
    assert_eq!(book.to_string(), FORMAT_1.replace("D1 R0\n", "D1 R0\n  plan 3 240 R0 D1 U1\n"));
}

#[test]
fn a_merge_changes_no_answer_for_an_equal_one() {
    let board: Board = "HF/FH".parse().unwrap();
    for (own, other) in [("R0", "L0"), ("L0", "R0")] {
        let with = |plan| checkerboard((1, 0), &format!("plan 1 96 {plan}")).unwrap();
        let mut book = with(own);
        book.merge(&with(other)).unwrap();
        let read_again: Book = book.to_string().parse().unwrap();
        let solution = read_again.solution(&board, Cursor::start(&board), Objective::Frames);
        assert_eq!(solution.unwrap().plan.unwrap().to_string(), own);
    }
}

#[test]
fn a_merge_refuses_a_bound_that_a_plan_beats() {
    let mut wrong = book("board HFH/FHF/HFH min-shifts 4 min-frames 0 searched 0").unwrap();
    let error = wrong.merge(&FORMAT_1.parse().unwrap()).unwrap_err();
    assert!(matches!(error, BookError::Contradiction { .. }), "{error}");
}
