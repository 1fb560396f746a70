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
    let limit = Movie::MAX_BYTES;
    assert_eq!(refusal(vec![b'\n'; limit + 1]), MovieError::TooLarge { limit });

    let log = "|..|........|\n".repeat(10_000);
    let (limit, mut bomb) = (log.len() - 1, zip(&[("Input Log.txt", log.as_bytes())]));
    assert!(bomb.len() < 1_000 && Movie::read_within(&bomb, limit + 1).is_ok());
    for file in [&bomb, &zip(&[("run.bk2", &bomb)])] {
        assert_eq!(Movie::read_within(file, limit), Err(MovieError::TooLarge { limit }));
    }

    let size = u32::try_from(log.len()).unwrap().to_le_bytes();
    while let Some(place) = bomb.windows(4).position(|it| it == size) {
        bomb[place..place + 4].copy_from_slice(&100_u32.to_le_bytes());
    }
    let understated = Movie::read_within(&bomb, limit).unwrap_err();
    assert!(matches!(understated, MovieError::TooLarge { .. } | MovieError::BrokenZip(_)));
}

#[test]
fn a_projects_savestates_do_not_count() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (limit, states) = (1_000, Vec::from_iter((0..5_000).map(|_| rng.u8(..))));
    let tasproj = zip(&[("GreenZone", &states), ("Input Log.txt", b"|..|...R...A|")]);
    let fm3 = |length| {
        [format!("port0 1\nlength {length}\n|0|R......A|||\n").as_bytes(), &states].concat()
    };
    for project in [tasproj, fm3(1)] {
        assert_eq!(Movie::read_within(&project, limit), "|0|R......A|||".parse());
    }
    assert_eq!(Movie::read_within(&fm3(2), limit), Err(MovieError::TooLarge { limit }));
}
