//! Why a movie is refused.

pub const MAX_FRAMES: usize = 1_000_000;

/// Why a movie cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MovieError {
    #[error("the movie's input is over {limit} bytes; cut it down to the stage's lines")]
    TooLarge { limit: usize },
    #[error("the movie has over {MAX_FRAMES} frames; cut it down to the stage's lines")]
    TooLong,
    #[error(
        "there are no frames; give an .fm2, a .bk2 or an .mmo, lines such as |0|R......A||| or \
         |..|...R...A|, or TAS Editor's text from its first line, such as TAS 30"
    )]
    NoFrames,
    #[error(
        "this is neither an .fm2, a .bk2, an .mmo nor UTF-8 text; if it is text, save it as UTF-8"
    )]
    NotText,
    #[error("a binary .fm2, a .bk2 or an .mmo does not survive as text; give the file itself")]
    BinaryAsText,
    #[error("the binary movie stops partway through a frame; it may have been cut short")]
    CutBinary,
    #[error("the zip cannot be read ({0}); save the movie again")]
    BrokenZip(String),
    #[error(
        "the zip holds neither BizHawk's Input Log.txt, Mesen's Input.txt nor exactly one movie; \
         unpack it"
    )]
    NoMovieInZip,
    #[error("the movie's platform is {0:?}; give a movie of the NES")]
    OtherPlatform(String),
    #[error("the movie is of a PAL console, and these rules are those of the USA release (NTSC)")]
    Pal,
    #[error("the movie has input within frames (SubNESHawk); record it with another core")]
    SubFrames,
    #[error("the movie has no pad in its first port, which is the one that the game reads")]
    NoPad,
    #[error("line {number} ({text:?}) {fault}")]
    Line { number: usize, text: String, fault: LineFault },
}

/// What is wrong with one line of a movie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LineFault {
    #[error("is not a frame of an .fm2; write it like |0|R......A|||")]
    NotFm2,
    #[error("is not a frame of a .bk2; write it like |..|...R...A|")]
    NotBk2,
    #[error("has something before its first bar, or has lost that bar; begin a frame with |")]
    NoOpeningBar,
    #[error("holds more than one frame; give each frame a line of its own")]
    SeveralFrames,
    #[error(
        "has fewer pads than the movie's header or other lines, so the emulator would not play it \
         as it looks; add the second pad's field, as pads=2 does"
    )]
    MissingPad,
    #[error("needs a whole number")]
    NotANumber,
    #[error("is not TAS Editor's text, which names buttons from RLDUTSBA")]
    NotButtons,
    #[error("skips frames, whose buttons are then unknown; copy one unbroken selection")]
    SkipsFrames,
    #[error("comes after all the frames that the TAS line counts; correct that count")]
    PastCount,
    #[error("does not have the frame number that comes next; copy one unbroken selection")]
    Misnumbered,
    #[error("is not a frame of an .mmo; write it like |..|...R...A")]
    NotMesen,
}

/// The start of an untrusted text: enough to recognise it in a message.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

pub fn check_size(file: &[u8], limit: usize) -> Result<(), MovieError> {
    if file.len() > limit { Err(MovieError::TooLarge { limit }) } else { Ok(()) }
}
