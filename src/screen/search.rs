//! Finds roughly where a play screen may be in a picture.
//!
//! A window slides over a small copy of the picture, at every size and shape. Its score is the
//! dimmest of some points on the pipes, less the brightest of some points on the dark panels.

use super::layout::{Area, NEEDED};
use super::picture::Picture;

/// Points in the middle of the pipes.
const LIGHT: [[f32; 2]; 11] = [
    [40.0, 71.0],
    [70.0, 71.0],
    [100.0, 71.0],
    [130.0, 71.0],
    [165.0, 71.0],
    [166.5, 100.0],
    [166.5, 135.0],
    [166.5, 165.0],
    [166.5, 195.0],
    [200.0, 135.0],
    [234.0, 135.0],
];
/// Points that nothing covers: round the cook, and along the bar under the well.
const DARK: [[f32; 2]; 9] = [
    [184.0, 75.0],
    [208.0, 74.0],
    [233.0, 76.0],
    [184.0, 92.0],
    [236.0, 120.0],
    [40.0, 218.0],
    [80.0, 218.0],
    [120.0, 218.0],
    [162.0, 218.0],
];

/// The smallest screen that is looked for, in the picture's pixels for each of the console's lines.
const MIN_SCALE: f32 = 0.72;
/// The shapes of window, as a console pixel's width over its height. A few are enough, because a
/// window that is somewhat too narrow still scores.
const ASPECTS: [f32; 3] = [0.92, 1.15, 1.45];
/// Each size of window is this many times the last.
const SCALE_STEP: f32 = 1.05;
/// The most lines of the console that one pixel of the small copy may cover. The pipes are 13 thick.
const MAX_CELL: f32 = 4.0;
/// The lowest score that counts, out of 255.
const MIN_SCORE: u8 = 16;
/// The most places that are returned.
const MAX_PLACES: usize = 24;

/// A picture that has been shrunk `factor` times. Each pixel is the mean of the brightest channels,
/// so that a pipe of any hue is light.
struct Shrunk {
    factor: usize,
    size: [usize; 2],
    pixels: Vec<u8>,
}

impl Shrunk {
    fn new<T>(pixels: &[T], [width, height]: [usize; 2], by: usize, value: fn(&T) -> u8) -> Self {
        let size = [width / by, height / by];
        let mut shrunk = Vec::with_capacity(size[0] * size[1]);
        for band in pixels.chunks_exact(width * by) {
            let mut sums = vec![0_u16; width];
            for row in band.chunks_exact(width) {
                sums.iter_mut().zip(row).for_each(|(sum, it)| *sum += u16::from(value(it)));
            }
            let mean = |sums: &[u16]| (sums.iter().sum::<u16>() / (by * by) as u16) as u8;
            shrunk.extend(sums.chunks_exact(by).map(mean));
        }
        Self { factor: by, size, pixels: shrunk }
    }

    fn of(picture: &Picture, factor: usize) -> Self {
        let brightest = |&[red, green, blue]: &[u8; 3]| red.max(green).max(blue);
        Self::new(picture.pixels(), picture.size(), factor, brightest)
    }

    fn halved(&self) -> Self {
        Self { factor: 2 * self.factor, ..Self::new(&self.pixels, self.size, 2, |it| *it) }
    }

    /// Slides a window of one `scale`, and reports each place that scores.
    fn slide(&self, scale: [f32; 2], mut report: impl FnMut(u8, Area)) {
        // The window's own corner is the top left of the part that must be in the picture.
        let cell = |point: &[f32; 2]| {
            let pixels = |axis: usize| (point[axis] - NEEDED[0][axis]) * scale[axis];
            [0, 1].map(|axis| (pixels(axis) / self.factor as f32) as usize)
        };
        let ([width, height], [right, bottom]) = (self.size, cell(&[238.0, 218.0]));
        let (light, dark) = (LIGHT.each_ref().map(cell), DARK.each_ref().map(cell));
        let places = width.saturating_sub(right);
        let (mut dimmest, mut brightest) = (vec![0; places], vec![0; places]);
        for top in (0..height.saturating_sub(bottom)).filter(|_| places > 0) {
            let row = |[x, y]: [usize; 2]| &self.pixels[(top + y) * width + x..][..places];
            dimmest.fill(u8::MAX);
            brightest.fill(0);
            for point in light {
                dimmest.iter_mut().zip(row(point)).for_each(|(it, &new)| *it = new.min(*it));
            }
            for point in dark {
                brightest.iter_mut().zip(row(point)).for_each(|(it, &new)| *it = new.max(*it));
            }
            let scores =
                dimmest.iter().zip(&brightest).map(|(light, &dark)| light.saturating_sub(dark));
            // Nearly every row has no place that scores, and `max` finds that out quickest.
            if scores.clone().fold(0, u8::max) < MIN_SCORE {
                continue;
            }
            for (left, score) in scores.enumerate().filter(|(_, score)| *score >= MIN_SCORE) {
                let corner = [left, top].map(|it| (it * self.factor) as f32);
                let origin = [0, 1].map(|axis| corner[axis] - NEEDED[0][axis] * scale[axis]);
                report(score, Area { origin, scale });
            }
        }
    }
}

/// Whether a screen at exactly `area` has its pipes light and its panels black.
pub fn has_pipes_and_panels(picture: &Picture, area: &Area) -> bool {
    let brightest = |point: [f32; 2]| {
        let [from, to] = [-3.0, 3.0].map(|offset| area.place(point.map(|it| it + offset)));
        picture.mean(from, to).into_iter().fold(0.0, f32::max)
    };
    let light = LIGHT.map(brightest).into_iter().fold(f32::MAX, f32::min);
    DARK.map(brightest).into_iter().all(|dark| dark < 0.5 * light)
}

/// Windows that score and that nearly coincide.
struct Cluster {
    best_score: u8,
    /// The mean of the windows, weighted so that the best ones count most.
    area: Area,
    weight: f32,
}

fn add(clusters: &mut Vec<Cluster>, score: u8, area: Area) {
    let weight = f32::from(score).powi(4);
    let coincides = |it: &&mut Cluster| {
        it.area.is_near(&area, 12.0) && (it.area.scale[1] / area.scale[1] - 1.0).abs() < 0.15
    };
    let new = Cluster { best_score: score, area, weight };
    if let Some(cluster) = clusters.iter_mut().find(coincides) {
        cluster.best_score = cluster.best_score.max(score);
        cluster.weight += weight;
        let (Area { origin, scale }, share) = (&mut cluster.area, weight / cluster.weight);
        for axis in 0..2 {
            origin[axis] += share * (area.origin[axis] - origin[axis]);
            scale[axis] += share * (area.scale[axis] - scale[axis]);
        }
    } else if clusters.len() < MAX_PLACES {
        clusters.push(new);
    } else if let Some(worst) = clusters.iter_mut().min_by_key(|it| it.best_score)
        && worst.best_score < score
    {
        *worst = new;
    }
}

/// The places that may hold a play screen. Each has its height and its side pipe to within some six
/// of the console's pixels, but not its width.
pub fn places(picture: &Picture) -> Vec<Area> {
    let mut clusters = Vec::new();
    // The two copies take turns to be halved, so they shrink by 2, 3, 4, 6, 8, 12 and so on.
    let (mut copy, mut next) = (Shrunk::of(picture, 2), Shrunk::of(picture, 3));
    let ([width, height], mut scale) = (picture.size(), MIN_SCALE);
    let needed = [0, 1].map(|axis| NEEDED[1][axis] - NEEDED[0][axis]);
    let largest = (width as f32 / needed[0] / ASPECTS[0]).min(height as f32 / needed[1]);
    while scale <= largest * SCALE_STEP {
        if next.factor as f32 <= MAX_CELL * scale {
            let halved = copy.halved();
            copy = std::mem::replace(&mut next, halved);
        }
        for aspect in ASPECTS {
            copy.slide([scale * aspect, scale], |score, area| add(&mut clusters, score, area));
        }
        scale *= SCALE_STEP;
    }
    clusters.into_iter().map(|it| it.area).collect()
}
