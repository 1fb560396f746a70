//! Text as it comes from a clipboard, a chat or an editor.

use yoshis_cookie::movie::{LineFault, MovieError};

use crate::support::{fault, read, refusal};

const FORMS: [&str; 5] = [
    "|0|...U....|||\n|0|........|||\n|0|R......A|||\n",
    "|0|...U....|........||\n|0|........|........||\n|0|R......A|........||\n",
    "|..|U.......|\n|..|........|\n|..|...R...A|\n",
    "|..|U.......|........|\n|..|........|........|\n|..|...R...A|........|\n",
    "TAS 3\nU\n\nAR\n",
];

#[test]
fn every_form_reads_alike_however_it_was_pasted() {
    for form in FORMS {
        let variants = [
            form.to_owned(),
            form.trim_end().to_owned(),
            form.to_lowercase(),
            form.replace('\n', "\r\n"),
            form.replace('\n', "\r"),
            form.replace('\n', " \t\n\u{A0}  "),
            form.replace("...", "…"),
            form.replace('|', "｜"),
            format!("\u{FEFF}{form}\n\n"),
            format!("Stage 1 | second try\n\n```text\n{form}```\n"),
        ];
        for text in variants {
            assert_eq!(read(&text), "U - RA", "{text:?}");
        }
    }
}

#[test]
fn a_damaged_line_is_named_and_never_skipped() {
    let after_good_line = |good: &str, bad: &str| fault(format!("{good}\r\n{bad}\r\n{good}"));
    for (bad, why) in [
        ("0|R.......|||", LineFault::NoOpeningBar),
        ("> |0|R.......|||", LineFault::NoOpeningBar),
        ("|0|R......|||", LineFault::NotFm2),
        ("|0|R.....", LineFault::NotFm2),
        ("|..|U.......|", LineFault::NotFm2),
        ("|0|R.......||| |0|R.......|||", LineFault::SeveralFrames),
    ] {
        assert_eq!(after_good_line("|0|........|||", bad), (2, why), "{bad}");
    }
    for (bad, why) in [
        ("..|U.......|", LineFault::NoOpeningBar),
        ("|..|U........|", LineFault::NotBk2),
        ("|0|R.......|||", LineFault::NotBk2),
        ("|..|U.......||..|U.......|", LineFault::SeveralFrames),
    ] {
        assert_eq!(after_good_line("|..|........|", bad), (2, why), "{bad}");
    }
    let run_together = format!("version 3{}", "|0|........|||".repeat(5));
    assert_eq!(fault(run_together), (1, LineFault::SeveralFrames));
    assert_eq!(fault("0|R.......|||\n|0|........|||"), (1, LineFault::NoOpeningBar));
}

#[test]
fn tas_editors_text_keeps_its_count_and_its_first_pad() {
    assert_eq!(read("TAS 5\nAR|B\n|L\nABSTUDLR"), "RA - RLDUTSBA - -");
    assert_eq!(fault("TAS 1\nR\nL\n"), (3, LineFault::PastCount));
    assert_eq!(fault("TAS 5\nR\n+4|L\n"), (3, LineFault::SkipsFrames));
    assert_eq!(fault("TAS 2\nR1\n"), (2, LineFault::NotButtons));
}

#[test]
fn what_is_no_movie_is_refused() {
    for text in ["", "R0 R2", "U\nRA\n", "TAS 0\n", "version 3\nport0 1\n"] {
        assert_eq!(refusal(text), MovieError::NoFrames, "{text:?}");
    }
    for form in FORMS {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(refusal(utf16(&format!("\u{FEFF}{form}"))), MovieError::NotText);
        assert_eq!(refusal(utf16(form)), MovieError::NotText);
    }
    assert_eq!(refusal(b"FCM\x1A\x02\0\0\0"), MovieError::NotText);
}
