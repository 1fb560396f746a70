//! Twenty of the largest pictures are sent at once, in each of the forms that need the most memory.

use std::io::Cursor;
use std::thread;
use std::time::Instant;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use crate::stalls::{heading, row};
use crate::support::Server;
use crate::tools::{memory_mib, verdict};

const UPLOADS: usize = 20;

/// The image's file, padded to the longest that the service takes.
fn file(image: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    let mut file = file.into_inner();
    assert!(file.len() <= 16 << 20);
    file.resize(16 << 20, 0);
    file
}

pub fn twenty() {
    let stripes = |x: u32, y: u32| Rgb([(x / 40 * 90) as u8, (y / 40 * 70) as u8, 0]);
    let image = DynamicImage::from(RgbImage::from_fn(5_000, 4_000, stripes));
    let files = [
        ("PNG of 16 bits with alpha", file(image.to_rgba16().into(), ImageFormat::Png)),
        ("WebP with alpha", file(image.to_rgba8().into(), ImageFormat::WebP)),
        ("JPEG", file(image, ImageFormat::Jpeg)),
    ];
    heading();
    let mut results = Vec::new();
    for (name, file) in &files {
        let (server, mut statuses) = (Server::with_warm_up("--log-level warn"), Vec::new());
        let started = Instant::now();
        row(&format!("twenty uploads: {name}"), &server, || {
            thread::scope(|scope| {
                let upload = || {
                    let mut connection = server.connect();
                    // A refusal may come before the whole body has been sent.
                    let _ = connection.send("POST", "/v1/screen", &[], file);
                    connection.receive().map_or(503, |reply| reply.status)
                };
                let threads = Vec::from_iter((0..UPLOADS).map(|_| scope.spawn(upload)));
                statuses.extend(threads.into_iter().map(|it| it.join().unwrap()));
            });
        });
        assert!(statuses.iter().all(|status| [422, 503].contains(status)), "{statuses:?}");
        let busy = statuses.iter().filter(|status| **status == 503).count();
        results.push((name, busy, started.elapsed().as_secs_f64(), memory_mib(&server, "VmHWM")));
    }
    println!("\n| picture | told to try again | seconds for all | peak memory | under 512 MiB |");
    println!("|---|--:|--:|--:|---|");
    for (name, busy, seconds, peak) in results {
        println!("| {name} | {busy} | {seconds:.1} | {peak:.0} MiB | {} |", verdict(peak < 512.0));
    }
}
