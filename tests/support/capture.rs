//! What emulators, desktops, streams and capture cards do to the console's picture.

use std::f32::consts::TAU;

use fastrand::Rng;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

pub fn png(image: &RgbImage) -> Vec<u8> {
    let mut file = Vec::new();
    image.write_with_encoder(PngEncoder::new(&mut file)).unwrap();
    file
}

pub fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality)).unwrap();
    file
}

fn between(rng: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * rng.f32()
}

/// A colour as NTSC's luma and two chroma values.
fn to_yiq(pixel: &Rgb<u8>) -> [f32; 3] {
    let [r, g, b] = pixel.0.map(f32::from);
    [[0.299, 0.587, 0.114], [0.596, -0.274, -0.322], [0.211, -0.523, 0.312]]
        .map(|row| row[0] * r + row[1] * g + row[2] * b)
}

fn from_yiq([y, i, q]: [f32; 3]) -> Rgb<u8> {
    Rgb([[0.956, 0.621], [-0.272, -0.647], [-1.106, 1.703]]
        .map(|it| (y + it[0] * i + it[1] * q) as u8))
}

/// The picture in another palette: hue, saturation, black level and white level all change.
fn repainted(mut image: RgbImage, rng: &mut Rng) -> RgbImage {
    let ((sin, cos), saturation) = (between(rng, -0.5, 0.5).sin_cos(), between(rng, 0.5, 1.2));
    let (black, gain) = (between(rng, 0.0, 24.0), between(rng, 0.65, 1.0));
    for pixel in image.pixels_mut() {
        let [y, i, q] = to_yiq(pixel).map(|it| it * gain);
        *pixel = from_yiq([
            black + y,
            saturation * (cos * i - sin * q),
            saturation * (sin * i + cos * q),
        ]);
    }
    image
}

/// The picture after it was sent as one noisy NTSC signal and separated again, at twice the width.
/// That blurs it, smears its colours and gives its edges coloured fringes.
fn composite(image: &RgbImage, rng: &mut Rng) -> RgbImage {
    // The console makes 8 samples for a pixel, and 12 for a cycle of the colour carrier.
    let carrier: [_; 12] = std::array::from_fn(|at| (TAU * at as f32 / 12.0).sin_cos());
    let (noise, first_phase) = (between(rng, 10.0, 60.0), rng.usize(..12));
    let mut received = RgbImage::new(2 * image.width(), image.height());
    for (line, (sent, received)) in image.rows().zip(received.rows_mut()).enumerate() {
        let wave = |at: usize| carrier[(at + first_phase + 4 * line) % 12];
        let samples = sent.flat_map(|pixel| [to_yiq(pixel); 8]).enumerate();
        let signal = Vec::from_iter(samples.map(|(at, [y, i, q])| {
            y + i * wave(at).0 + q * wave(at).1 + between(rng, -noise, noise)
        }));
        for (x, pixel) in received.enumerate() {
            let mean = |cycles: usize, weight: &dyn Fn(usize) -> f32| {
                let first = (4 * x + 2).saturating_sub(6 * cycles).min(signal.len() - 12 * cycles);
                let sum: f32 = (first..first + 12 * cycles).map(|at| signal[at] * weight(at)).sum();
                sum / (12 * cycles) as f32
            };
            let (i, q) = (mean(2, &|at| 2.0 * wave(at).0), mean(3, &|at| 2.0 * wave(at).1));
            *pixel = from_yiq([mean(1, &|_| 1.0), i, q]);
        }
    }
    received
}

/// The picture with the edges that emulators hide cut off, scaled from 1 to `largest` times, with
/// square pixels, with the console's own, or stretched to 4:3.
fn scaled(image: &RgbImage, rng: &mut Rng, largest: f32) -> RgbImage {
    let (sides, ends) = (if rng.u8(..4) == 0 { 8 } else { 0 }, if rng.bool() { 8 } else { 0 });
    let (width, height, samples) = (256 - 2 * sides, 240 - 2 * ends, image.width() / 256);
    let cropped = imageops::crop_imm(image, sides * samples, ends, width * samples, height);
    let scale = between(rng, 1.0, largest);
    let scale = if rng.bool() { scale.round().min(largest.floor()) } else { scale };
    let aspect = [1.0, 8.0 / 7.0, 4.0 / 3.0 * height as f32 / width as f32][rng.usize(..3)];
    let filter =
        [FilterType::Nearest, FilterType::Triangle, FilterType::CatmullRom][rng.usize(..3)];
    let size = (width as f32 * scale * aspect, height as f32 * scale);
    imageops::resize(&cropped.to_image(), size.0.round() as u32, size.1.round() as u32, filter)
}

/// A desktop of light and dark windows with lines of something like text.
pub fn desktop(rng: &mut Rng, width: u32, height: u32) -> RgbImage {
    let colour = |rng: &mut Rng| match rng.u8(..3) {
        0 => Rgb([rng.u8(..40); 3]),
        1 => Rgb([rng.u8(220..); 3]),
        _ => Rgb([rng.u8(..), rng.u8(..), rng.u8(..)]),
    };
    let mut desktop = RgbImage::from_pixel(width, height, colour(rng));
    for _ in 0..25 {
        let (paper, ink, seed) = (colour(rng), colour(rng), rng.u32(..));
        let window = RgbImage::from_fn(rng.u32(8..width / 2), rng.u32(8..height / 2), |x, y| {
            let is_stroke = ((x / 2 + y / 3 * 977) ^ seed).wrapping_mul(2_654_435_761) >> 30 == 0;
            if seed % 2 == 0 && y % 18 > 7 && is_stroke { ink } else { paper }
        });
        imageops::replace(&mut desktop, &window, rng.u32(..width).into(), rng.u32(..height).into());
    }
    desktop
}

pub fn on_desktop(window: &RgbImage, rng: &mut Rng) -> RgbImage {
    let (width, height) = if window.height() > 700 { (1920, 1080) } else { (1280, 720) };
    let mut desktop = desktop(rng, width, height);
    let (x, y) = (rng.u32(..=width - window.width()), rng.u32(..=height - window.height()));
    imageops::replace(&mut desktop, window, x.into(), y.into());
    desktop
}

/// The picture, from two to five times as large, with the mouse's pointer somewhere over the well.
pub fn with_pointer(screen: &RgbImage, rng: &mut Rng) -> Vec<u8> {
    let scale = rng.u32(2..=5);
    let mut image = imageops::resize(screen, 256 * scale, 240 * scale, FilterType::Nearest);
    let (left, top) = (rng.u32(32 * scale..160 * scale), rng.u32(80 * scale..208 * scale));
    for y in 0..18 {
        let last = y * 2 / 3;
        for x in 0..=last {
            let is_edge = x == 0 || x == last || y == 17;
            image.put_pixel(left + x, top + y, Rgb([if is_edge { 0 } else { 255 }; 3]));
        }
    }
    png(&image)
}

/// The picture as a camera that is not square to the television would take it.
pub fn photograph(screen: &RgbImage, rng: &mut Rng) -> Vec<u8> {
    let mut signed = |least, most| between(rng, least, most) * if rng.bool() { 1.0 } else { -1.0 };
    let ((sin, cos), tilt) =
        (signed(0.015, 0.08).sin_cos(), [signed(0.02, 0.15), signed(0.02, 0.15)]);
    let photograph = RgbImage::from_fn(800, 720, |x, y| {
        let (x, y) = (x as f32 / 320.0 - 1.25, y as f32 / 320.0 - 1.125);
        let depth = 1.0 + tilt[0] * x + tilt[1] * y - 0.02 * (x * x + y * y);
        let (x, y) = ((cos * x - sin * y) / depth, (sin * x + cos * y) / depth);
        imageops::sample_bilinear(screen, 0.5 + x / 2.0, 0.5 + y / 2.0).unwrap_or(Rgb([30; 3]))
    });
    jpeg(&photograph, 85)
}

/// Makes a picture's file from the console's picture.
pub type Capture = fn(RgbImage, &mut Rng) -> Vec<u8>;

/// The kinds of capture that the reader is for.
pub const CAPTURES: [(&str, Capture); 5] = [
    ("the console's own picture", |screen, _| png(&screen)),
    ("an emulator's PNG", |screen, rng| png(&scaled(&repainted(screen, rng), rng, 5.0))),
    ("a window in a JPEG of a desktop", |screen, rng| {
        jpeg(&on_desktop(&scaled(&repainted(screen, rng), rng, 4.4), rng), rng.u8(60..=95))
    }),
    ("composite video", |screen, rng| {
        png(&scaled(&composite(&repainted(screen, rng), rng), rng, 5.0))
    }),
    ("composite video in a JPEG of a stream", |screen, rng| {
        let video = scaled(&composite(&repainted(screen, rng), rng), rng, 4.4);
        jpeg(&on_desktop(&video, rng), rng.u8(60..=95))
    }),
];
