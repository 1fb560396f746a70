//! Any text is refused, or is a board that reads back alike and can be played.

#![no_main]

use yoshis_cookie::game::{Board, Cursor, Glimpse, Plan, Play};

/// An emoji, the colon of an emoji's name, or one of the letters that are invisible.
fn is_symbol(character: char) -> bool {
    matches!(character, '←'..='⯿' | '🄀'..='🫿')
        || ":：\u{115F}\u{1160}\u{3164}\u{FFA0}".contains(character)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (board, glimpse) = (text.parse::<Board>(), text.parse::<Glimpse>());
    let Ok(board) = board else { return };

    assert_eq!(text.to_ascii_lowercase().parse(), Ok(board));
    // A code block may name its language, a table has labels, and a message a plan in emoji.
    if !text.contains("```") && !text.contains('-') && text.chars().all(|it| !is_symbol(it)) {
        let symbols = text.chars().filter(|symbol| symbol.is_alphanumeric()).count();
        assert_eq!(board.width() * board.height(), symbols, "a cookie was lost or made up");
    }
    assert_eq!(board.to_string().parse(), Ok(board));
    assert!(glimpse.unwrap().fits(&board));
    assert_eq!(board.is_dead(), board.canonical().is_dead());

    let end = Play::bare(board, Cursor::start(&board)).run(&Plan::default()).unwrap();
    assert!(!board.is_dead() || end.board().is_dead(), "a dead board came to life");
});
