//! Movies that are too large, some of which claim not to be.

use yoshis_cookie::movie::{Movie, MovieError};

use crate::support::{refusal, zip};

#[test]
fn frames_are_limited_in_every_form() {
    let most = Movie::MAX_FRAMES;
    assert_eq!(Movie::read(format!("TAS {most}").as_bytes()).unwrap().frames().len(), most);
    let binary = [&b"version 3\nbinary 1\nport0 1\n|"[..], &vec![0; 2 * most + 2]].concat();
    assert_eq!(refusal(binary), MovieError::TooLong);
    for text in [
        format!("TAS {}", most + 1),
        format!("TAS {}", "9".repeat(30)),
        "|0|........|||\n".repeat(most + 1),
        "|..|........|\n".repeat(most + 1),
    ] {
        assert_eq!(refusal(text), MovieError::TooLong);
    }
}

#[test]
fn a_small_zip_cannot_unpack_without_end() {
    let log = vec![b'\n'; Movie::MAX_BYTES + 1];
    assert_eq!(refusal(&log), MovieError::TooLarge);
    let mut bomb = zip(&[("Input Log.txt", &log)]);
    assert!(bomb.len() < 100_000);
    assert_eq!(refusal(&bomb), MovieError::TooLarge);

    let size = u32::try_from(log.len()).unwrap().to_le_bytes();
    while let Some(place) = bomb.windows(4).position(|it| it == size) {
        bomb[place..place + 4].copy_from_slice(&100_u32.to_le_bytes());
    }
    assert!(matches!(refusal(&bomb), MovieError::TooLarge | MovieError::BrokenZip(_)));
}
