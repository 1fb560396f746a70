//! Boards and plans as people type and paste them.

use yoshis_cookie::game::{Board, BoardError, Glimpse, Plan, PlanError};

use crate::support::{board, plan};

#[test]
fn a_board_is_read_however_it_is_typed() {
    for text in [
        "HFD/COY",
        "hfd/coy",
        "012/345",
        "HFD,COY",
        "HFD, COY",
        "HFD|COY",
        "HFD COY",
        " HFD / COY ",
        "HFD/COY/",
        "HFD\nCOY",
        "HFD\r\nCOY\r\n",
        "\u{FEFF}\n\nHFD\n  \nCOY\n\n",
        "H F D\nC O Y",
        "H\tF\tD\r\nC\tO\tY",
        "H,F,D\nC,O,Y",
        "\tH\tF\tD\t\n\tC\tO\tY",
        "HFD\n\tCOY",
        "H,F,D,\nC,O,Y",
        "0; 1; 2\n3; 4; 5",
        "H F D / C O Y",
        "| H | F | D |\n| C | O | Y |",
        "\"HFD/COY\"",
        "“HFD/COY”",
        "```csv\r\nH,F,D\r\nC,O,Y\r\n```\r\n",
        "```HFD\nCOY```",
        "ＨＦＤ／ｃｏｙ",
        "０１２、３４５",
        "HFD\u{A0}COY\u{200B}",
        "H\u{AD}F\u{200B}D/CO\u{2060}Y \u{E0000}",
        "```\nHFD\nCOY\n```\u{34F}",
        "||HFD/COY||",
        "||HFD|| ||COY||",
        "||HFD||\n||COY||",
        ":heart::blossom::gem:\n:checkered_flag::large_blue_circle::star:",
        "❤️🌼💎 🏁🔵⭐ ➡️1 (row appears) ⬆️0",
        "➡️1 ⬆️0 ❤️🌼💎/🏁🔵⭐",
    ] {
        assert_eq!(
            text.parse::<Board>().map(|it| it.to_string()),
            Ok("HFD/COY".into()),
            "{text:?}"
        );
    }
}

#[test]
fn zero_is_a_heart_and_o_a_circle() {
    assert_eq!(board("0123456").to_string(), "HFDCOYS");
    assert_eq!(board("oo").to_string(), "OO");
}

#[test]
fn boards_run_from_1x1_to_7x7() {
    let size = |text: &str| (board(text).width(), board(text).height());
    assert_eq!(size("H"), (1, 1));
    assert_eq!(size(&["HFDCOYS"; 7].join("/")), (7, 7));
    assert_eq!(Board::EMPTY.to_string(), "");
}

#[test]
fn a_bad_board_gets_an_error_that_names_the_row() {
    for (text, error, words) in [
        ("", BoardError::Empty, "empty"),
        (" \r\n/", BoardError::Empty, "empty"),
        ("HF/FX", BoardError::UnknownCookie { row: 1, found: 'X' }, "row 1 has 'X'"),
        ("07", BoardError::UnknownCookie { row: 0, found: '7' }, "row 0 has '7'"),
        ("H./FH", BoardError::UnknownCookie { row: 0, found: '.' }, "row 0 has '.'"),
        ("My board\nHF", BoardError::UnknownCookie { row: 0, found: 'M' }, "row 0 has 'M'"),
        ("0.0,1.0\n1,0", BoardError::UnknownCookie { row: 0, found: '.' }, "row 0 has '.'"),
        ("H0/FH", BoardError::MixedAlphabets { row: 0 }, "row 0 mixes"),
        ("HF/10", BoardError::MixedAlphabets { row: 1 }, "row 1 mixes"),
        ("HF D\nCOY", BoardError::Ambiguous { row: 0 }, "row 0 is ambiguous"),
        ("H,F,D\nC,,Y", BoardError::Gap { row: 1 }, "row 1 has an empty cell"),
        ("H\t\tF\nF\tH\t", BoardError::Gap { row: 0 }, "row 0 has an empty cell"),
        ("H,F,\n,F,H", BoardError::Gap { row: 1 }, "row 1 has an empty cell"),
        ("| |H|F|\n|F|H| |", BoardError::Gap { row: 0 }, "row 0 has an empty cell"),
        ("❤️🌼 ➡️1 🌼❤️", BoardError::UnknownCookie { row: 1, found: '➡' }, "row 1 has '➡'"),
        ("❤️🌼 ✅ cleared 🌼❤️", BoardError::UnknownCookie { row: 1, found: '✅' }, "row 1 has"),
        ("❤️🌼 🟢🟢 ⬆️1", BoardError::UnknownCookie { row: 1, found: '🟢' }, "row 1 has '🟢'"),
        ("❤️🌼 HF ⬆️1", BoardError::UnknownCookie { row: 2, found: '⬆' }, "row 2 has '⬆'"),
        ("❤️🌼 01 ⬆️1", BoardError::MixedAlphabets { row: 1 }, "row 1 mixes"),
        ("❤️🌼\n(HF)", BoardError::UnknownCookie { row: 1, found: '(' }, "row 1 has '('"),
        (":heart::tada:", BoardError::UnknownCookie { row: 0, found: ':' }, "row 0 has ':'"),
        ("HF//FH", BoardError::Gap { row: 1 }, "row 1 has an empty cell"),
        ("HF/FH/H", BoardError::Ragged { row: 2, found: 1, expected: 2 }, "row 2 has 1"),
        ("HFHFHFHF", BoardError::TooWide { row: 0 }, "row 0 has more than 7"),
        ("H/F/H/F/H/F/H/F", BoardError::TooTall, "more than 7 rows"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(text.parse::<Board>(), Err(error), "{text:?}");
    }
}

#[test]
fn a_glimpse_fits_boards_of_its_size_that_agree_where_it_saw() {
    let fits = |seen: &str, text| seen.parse::<Glimpse>().unwrap().fits(&board(text));
    assert!(fits("h.d/…", "HFD/COY"));
    assert!(fits("0.2/..5", "HFD/COY"));
    assert!(!fits("H.D/..S", "HFD/COY"));
    assert!(!fits("../../..", "HFD/COY"));
}

#[test]
fn a_plan_is_read_however_it_is_typed() {
    for text in [
        "R1 U0 B W30 L2 D6",
        "r1 u0 b w30 l2 d6",
        "R1,U0,B,W30,L2,D6",
        "R1, U0; B\tW30  L2 D6,",
        "\u{FEFF}R1\r\nU0\r\n\r\nB\nW30\nL2\nD6\n",
        "R1U0BW30L2D6",
        "```text\nR1 U0 B W30 L2 D6\n```",
        "Ｒ１　Ｕ０　Ｂ　Ｗ３０、Ｌ２，Ｄ６",
        "R 1 U 0 B W 030 L 2 D 6",
        "'R1 U0 B W30 L2 D6'",
        "R1 U0 B W30 L2 D6 \u{34F}",
        "R\u{3164}1 U0 B W3\u{200B}0 L2 D6\u{E0000}",
        "||R1 U0 B W30 L2 D6||",
        "1. R1 2. U0 3. B 4. W30 5. L2 6. D6",
        "9) R1\n10) U0 B\n11: ||W30|| 11.L2 D6",
        ":arrow_right:1 :arrow_up::zero: :b: :hourglass_flowing_sand:30 :arrow_left:2 :arrow_down:6",
    ] {
        assert_eq!(plan(text).to_string(), "R1 U0 B W30 L2 D6", "{text:?}");
    }
    assert_eq!(plan(" \n"), Plan::default());
}

#[test]
fn a_bad_plan_gets_an_error_that_names_the_action() {
    for (text, error, words) in [
        ("R1 X2", PlanError::UnknownAction { action: 2, found: 'X' }, "action 2 starts"),
        ("R1 2", PlanError::UnknownAction { action: 2, found: '2' }, "action 2 starts"),
        ("W1.5", PlanError::UnknownAction { action: 2, found: '.' }, "action 2 starts"),
        ("2. R1 1. R3", PlanError::UnknownAction { action: 1, found: '2' }, "action 1 starts"),
        ("1. R1 2.", PlanError::UnknownAction { action: 2, found: '2' }, "action 2 starts"),
        ("1. R 2. R3", PlanError::MissingNumber { action: 1, letter: 'R' }, "action 1 is R"),
        ("❤️🌼", PlanError::UnknownAction { action: 1, found: '❤' }, "action 1 starts"),
        ("➡️1 ❤️ ➡️3", PlanError::UnknownAction { action: 2, found: '❤' }, "action 2 starts"),
        (
            "R1 ✅ cleared R3",
            PlanError::UnknownAction { action: 2, found: '✅' },
            "action 2 starts",
        ),
        ("R1 u", PlanError::MissingNumber { action: 2, letter: 'U' }, "action 2 is U"),
        ("W-1", PlanError::MissingNumber { action: 1, letter: 'W' }, "action 1 is W"),
        ("B30", PlanError::NumberAfterHurry { action: 1 }, "action 1 is B"),
    ] {
        assert!(error.to_string().contains(words) && !error.is_unplayable(), "{error}");
        assert_eq!(text.parse::<Plan>(), Err(error), "{text:?}");
    }
}

#[test]
fn a_plan_past_a_limit_is_readable_but_unplayable() {
    assert_eq!(plan(&"B".repeat(1_000)).actions().len(), 1_000);
    assert_eq!(plan("W99999 W1").actions().len(), 2);
    let too_much_waiting = PlanError::TooMuchWaiting { limit: 100_000 };
    for (text, error) in [
        ("B R7", PlanError::NoSuchLine { action: 2 }),
        ("R256", PlanError::NoSuchLine { action: 1 }),
        (&"B".repeat(1_001), PlanError::TooManyActions { limit: 1_000 }),
        ("W99999 W2", too_much_waiting.clone()),
        ("W4294967296", too_much_waiting.clone()),
        ("W99999999999999999999999", too_much_waiting),
    ] {
        assert!(error.is_unplayable(), "{error}");
        assert_eq!(text.parse::<Plan>(), Err(error), "{text:?}");
    }
}
