//! `book build`, `book merge` and `book verify`, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::tempdir;
use yoshis_cookie::book::Book;
use yoshis_cookie::game::Cursor;
use yoshis_cookie::solver::Objective;

pub fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yoshis-cookie"));
    command.current_dir(folder).env_clear().arg("book").args(args.split(' '));
    command
}

pub fn succeeds(folder: &Path, args: &str) -> String {
    let output = command(folder, args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn assert_fails(folder: &Path, args: &str, message: &str) {
    let output = command(folder, args).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && error.contains(message), "{output:?}");
}

pub fn text(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

#[test]
fn shards_merge_into_the_book_that_one_build_makes() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    succeeds(folder, "build whole --max-cells 9");
    for shard in 1..=3 {
        succeeds(folder, &format!("build {shard} --max-cells 9 --shard {shard}/3 --threads 1"));
    }
    succeeds(folder, "merge 3 1 2 --into merged");
    assert_eq!(text(folder, "merged"), text(folder, "whole"));
    assert!(text(folder, "1").len() < text(folder, "whole").len() / 2);
}

#[test]
fn a_build_that_is_killed_goes_on_where_it_stopped() {
    let folder = tempdir().unwrap();
    let (folder, build) = (folder.path(), "build --only shifts --max-cells 16 --threads 1");
    let boards = || {
        let text = fs::read_to_string(folder.join("book.txt")).ok()?;
        Some(text.parse::<Book>().expect("a whole book at every moment").boards().count())
    };
    let mut child = command(folder, build).stdout(Stdio::null()).spawn().unwrap();
    while boards() < Some(3) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let saved = boards().unwrap();
    let report = succeeds(folder, build);
    assert!(report.starts_with(&format!("Ran {} searches", boards().unwrap() - saved)), "{report}");
    succeeds(folder, &format!("{build} unbroken"));
    assert_eq!(text(folder, "book.txt"), text(folder, "unbroken"));
}

#[test]
fn a_weaker_search_never_makes_an_entry_worse() {
    let folder = tempdir().unwrap();
    let strong = Book::shipped().to_string();
    let forgotten: Vec<_> = strong.lines().map(without_budget).collect();
    fs::write(folder.path().join("book.txt"), forgotten.join("\n")).unwrap();

    let report = succeeds(folder.path(), "build --budget 1 --shard 1/100 --prove-cells 0");
    assert!(!report.starts_with("Ran 0"), "{report}");
    let mut after: Book = text(folder.path(), "book.txt").parse().unwrap();
    let rebuilt = after.to_string();
    after.merge(&forgotten.join("\n").parse().unwrap()).unwrap();
    assert_eq!(after.to_string(), rebuilt);
}

#[test]
fn a_larger_budget_proves_a_higher_bound() {
    let folder = tempdir().unwrap();
    let bound = |budget| {
        let flags = format!("--only frames --budget {budget} --shard 827/827");
        succeeds(folder.path(), &format!("build {flags}"));
        let book: Book = text(folder.path(), "book.txt").parse().unwrap();
        let board = book.boards().next().unwrap();
        book.solution(board, Cursor::start(board), Objective::Frames).unwrap().lower_bound
    };
    assert!(bound(1) < bound(15));
}

#[test]
fn a_plan_near_its_bound_is_proved_on_request() {
    let folder = tempdir().unwrap();
    let entry = |bound| format!("board HFH/FHF/HFH min-shifts 3 min-frames {bound} searched 99\n");
    let book = format!("yoshis-cookie book 1\n{}plan 3 228 R0 D1 R0", entry(220));
    fs::write(folder.path().join("book.txt"), book).unwrap();
    for (gap, bound) in [(7, 220), (8, 228)] {
        succeeds(folder.path(), &format!("build --shard 1/999 --prove-cells 0 --prove-gap {gap}"));
        assert!(text(folder.path(), "book.txt").contains(&entry(bound)), "{gap}");
    }
}

fn without_budget(line: &str) -> String {
    line.split_once("searched").map_or(line.into(), |(start, _)| format!("{start}searched 0"))
}

#[test]
fn verify_finds_a_missing_board() {
    let folder = tempdir().unwrap();
    let lacking = Book::shipped().to_string().replace("dead HFH/FHD/HFH\n", "");
    fs::write(folder.path().join("lacking"), lacking).unwrap();
    assert_fails(folder.path(), "verify lacking", "lacks 1 dealable boards, such as HFH/FHD/HFH");
}

/// The shipped book, with `entry` in place of its first.
fn with_first_entry(entry: &str) -> String {
    let shipped = Book::shipped().to_string();
    let (_, others) = shipped.split_once("dead").unwrap();
    format!("yoshis-cookie book 1\n{entry}\ndead{others}")
}

#[test]
fn verify_proves_bounds_again_and_finds_a_false_one() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    assert!(succeeds(folder, "verify --prove --max-cells 9").contains("lower bounds again"));
    // Of the 32 boards of 4x3 that are not dead, every fourth.
    let some = "verify --prove --only frames --optimal --min-cells 12 --max-cells 12 --shard 2/4";
    assert!(succeeds(folder, some).contains("Proved 8 lower bounds"));

    // A plan that returns to its start shows that the bound is wrong, without any search.
    let lie = "board HFH/FHF/HFH min-shifts 5 min-frames 0 searched 0\nplan 5 244 R0 L0 R0 D1 R0";
    fs::write(folder.join("lie"), with_first_entry(lie)).unwrap();
    assert_fails(folder, "verify lie", "has a plan of under 5 shifts");

    let lie = "board HFH/FHF/HFH min-shifts 3 min-frames 230 searched 0\nplan 3 230 U2 D1 R0";
    fs::write(folder.join("lie"), with_first_entry(lie)).unwrap();
    assert_fails(folder, "verify lie --prove --max-cells 9", "has a plan of under 230 frames");
}

#[test]
fn a_wrong_bound_is_forgotten_and_proved_again() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let book = |bounds| {
        format!("yoshis-cookie book 1\nboard HFH/FHF/HFH {bounds}\n  plan 3 228 R0 D1 R0\n")
    };
    fs::write(folder.join("wrong"), book("min-shifts 3 min-frames 229 searched 9")).unwrap();
    assert_fails(folder, "build wrong", "that bound is wrong; `book forget`");

    succeeds(folder, "forget wrong oco/coc/oco --only frames");
    assert_eq!(text(folder, "wrong"), book("min-shifts 3 min-frames 0 searched 0"));
    succeeds(folder, "build wrong --shard 1/999");
    assert_eq!(text(folder, "wrong"), book("min-shifts 3 min-frames 228 searched 0"));
    succeeds(folder, "forget wrong --all");
    assert_eq!(text(folder, "wrong"), book("min-shifts 0 min-frames 0 searched 0"));
    assert_fails(folder, "forget wrong HF/FH", "has no bound for HF/FH");
    assert_fails(folder, "forget absent --all", "absent: ");
}

#[test]
fn a_build_adds_alternatives_on_request() {
    let folder = tempdir().unwrap();
    succeeds(folder.path(), "build --shard 1/999 --alternatives 1");
    let book = text(folder.path(), "book.txt");
    assert!(book.contains("plan 3 228 ") && book.contains("plan 3 240 "), "{book}");
}

#[test]
fn a_bad_file_or_flag_is_named_and_nothing_is_overwritten() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("notes"), "my notes").unwrap();
    assert_fails(folder, "build notes", "notes: this is not a book");
    assert_eq!(text(folder, "notes"), "my notes");
    assert_fails(folder, "merge absent", "absent: ");
    assert_fails(folder, "build no/such/folder", "no/such/folder: ");
    assert_fails(folder, "build --shard 0/4", "such as 2/8");
}
