//! Measures the screen reader. It prints the tables of `docs/methods/screen.md`.
//!
//! `cargo bench --bench screen` runs every part, in about five minutes; `-- speed` runs one.
//! `SCREENS` may name a folder of your own screenshots. Each is read, and other boards are laid into
//! any that is 256x240, with its own gauge's cookies. `SEED` changes the boards and the captures.

#[path = "../../tests/support/capture.rs"]
mod capture;
#[path = "../support/parts.rs"]
mod parts;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/scene.rs"]
mod scene;
mod tally;

use std::path::PathBuf;
use std::time::Instant;

use fastrand::Rng;
use image::imageops::{self, FilterType};
use yoshis_cookie::screen::{Area, Line, PictureFile, Reading, ScreenError};

use capture::{CAPTURES, Capture};
use scene::{Artwork, Scene};
use tally::Tally;

fn read(file: &[u8], area: Option<Area>) -> Result<Reading, ScreenError> {
    PictureFile::open(file).unwrap().decode().unwrap().read(area, false)
}

fn screenshots() -> Vec<PathBuf> {
    let folder = std::env::var_os("SCREENS").map(|it| std::fs::read_dir(it).expect("a folder"));
    let mut paths = Vec::from_iter(folder.into_iter().flatten().map(|it| it.unwrap().path()));
    paths.retain(|path| image::image_dimensions(path).is_ok());
    paths.sort();
    paths
}

/// Our own artwork in several colours, and then each screenshot's.
fn artworks() -> Vec<(String, Vec<Artwork>)> {
    let of_screenshot = |path: PathBuf| {
        let image = image::open(&path).ok()?.into_rgb8();
        let name = path.file_name()?.display().to_string();
        (image.dimensions() == (256, 240)).then(|| (name, vec![Artwork::of_screenshot(image)]))
    };
    let ours = ("ours".to_owned(), Artwork::ours_in_several_colours().into());
    [ours].into_iter().chain(screenshots().into_iter().filter_map(of_screenshot)).collect()
}

fn folder() {
    println!("| file | board | cursor | row | column | area |\n|---|---|---|---|---|---|");
    for path in screenshots() {
        let line = |line: Option<Line>| {
            let letters = line.iter().flat_map(|it| &it.cookies);
            let letters = String::from_iter(letters.map(|it| it.map_or('.', |it| it.letter())));
            line.map_or("none".to_owned(), |it| format!("{letters} at {}", it.position))
        };
        let reading = read(&std::fs::read(&path).unwrap(), None).map(|reading| {
            let Reading { board, cursor, lines, area } = reading;
            let cursor = cursor.map(|it| format!("{},{}", it.row(&board), it.column()));
            let [row, column] = lines.map(line);
            format!("{board} | {} | {row} | {column} | {area}", cursor.unwrap_or("none".into()))
        });
        let name = path.file_name().unwrap().display();
        println!("| {name} | {} |", reading.unwrap_or_else(|error| error.to_string()));
    }
}

/// Prints a row for each artwork, of `count` pictures that `picture` makes from random scenes.
fn rows(name: &str, count: usize, picture: impl Fn(&Artwork, &Scene, &mut Rng) -> Vec<u8>) {
    let seed = std::env::var("SEED").map_or(3, |it| it.parse().expect("a number"));
    for (artwork_name, artworks) in artworks() {
        let (mut tally, mut rng) = (Tally::default(), Rng::with_seed(seed + name.len() as u64));
        for artwork in artworks.iter().cycle().take(count) {
            let scene = Scene::random(&mut rng);
            tally.add(&scene, read(&picture(artwork, &scene, &mut rng), None));
        }
        println!("| {name} | {artwork_name} | {tally} |");
    }
}

fn any_capture(rng: &mut Rng) -> Capture {
    CAPTURES[rng.usize(..CAPTURES.len())].1
}

fn captures() {
    println!("{}", Tally::HEAD);
    for (name, capture) in CAPTURES {
        rows(name, 300, |artwork, scene, rng| capture(artwork.draw(scene), rng));
    }
}

fn refusals() {
    println!("{}", Tally::HEAD);
    let changed = |name, change: fn(&Scene, &mut Rng) -> Scene| {
        rows(name, 100, |artwork, scene, rng| {
            any_capture(rng)(artwork.draw(&change(scene, rng)), rng)
        });
    };
    changed("a slide", Scene::sliding);
    changed("a clear", Scene::clearing);
    rows("a pause", 50, |artwork, _, rng| any_capture(rng)(artwork.empty.clone(), rng));
    rows("no game", 100, |_, _, rng| capture::jpeg(&capture::desktop(rng, 1280, 720), 80));
    rows("a photograph", 50, |artwork, scene, rng| capture::photograph(&artwork.draw(scene), rng));
    rows("a pointer", 300, |artwork, scene, rng| capture::with_pointer(&artwork.draw(scene), rng));
    for (name, capture) in [CAPTURES[2], CAPTURES[3]] {
        rows(&format!("a lookalike Yoshi cookie, {name}"), 100, |artwork, scene, rng| {
            capture(artwork.clone().with_lookalike_yoshi().draw(scene), rng)
        });
    }
}

fn speed() {
    println!("| picture | median ms | slowest ms |\n|---|--:|--:|");
    let artwork = artworks().pop().unwrap().1.remove(0);
    let time = |name: &str, area: Option<Area>, capture: Capture| {
        let mut rng = Rng::with_seed(1);
        let mut times = Vec::from_iter((0..101).map(|_| {
            let file = capture(artwork.draw(&Scene::random(&mut rng)), &mut rng);
            let started = Instant::now();
            std::hint::black_box(read(&file, area).ok());
            started.elapsed().as_secs_f64() * 1e3
        }));
        times.sort_by(f64::total_cmp);
        println!("| {name} | {:.1} | {:.1} |", times[50], times[100]);
    };
    time("256x240 PNG, with `area`", "0,0,256,240".parse().ok(), |it, _| capture::png(&it));
    time("256x240 PNG", None, |screen, _| capture::png(&screen));
    time("1280x720 PNG", None, |screen, _| {
        capture::png(&imageops::resize(&screen, 1280, 720, FilterType::Triangle))
    });
    time("1280x720 JPEG of a desktop", None, |screen, rng| {
        let window = imageops::resize(&screen, 640, 480, FilterType::Triangle);
        capture::jpeg(&capture::on_desktop(&window, rng), 85)
    });
}

fn main() {
    parts::run(&[
        ("folder", folder),
        ("captures", captures),
        ("refusals", refusals),
        ("speed", speed),
    ]);
}
