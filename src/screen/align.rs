//! Fits a rough [`Area`] to the screen's frame, to a fraction of a pixel, or finds that no frame
//! is there.
//!
//! The brightness across several parts of the frame is correlated with what it should be. That
//! depends on no colour, and a blur does not move the result.

use std::sync::LazyLock;

use super::layout::{Area, JUNCTION};
use super::picture::{Picture, luma};
use super::search::has_pipes_and_panels;
use super::tile::dot;

/// A cut across a straight part of the frame.
struct Section {
    /// Where the cut begins.
    start: f32,
    /// The pixels along the cut: `.` is black, `+` has the pipes' colour, and `#` is white.
    pixels: &'static str,
    /// The stretch of the frame, at right angles to the cut, that has those pixels.
    stretch: [f32; 2],
}

const fn section(start: u8, pixels: &'static str, from: u8, to: u8) -> Section {
    Section { start: start as f32, pixels, stretch: [from as f32, to as f32] }
}

const LEFT_BAR: &str = "..#......+.#";
const SIDE_PIPE: &str = "+##+#+++++++.+";
const BOTTOM_BAR: &str = "#.##............";
/// The cuts that run across, which fix `x`, and those that run down, which fix `y`. Long parts
/// are cut twice, so that a tilted or bent picture does not fit.
const SECTIONS: [[Section; 5]; 2] = [
    [
        section(20, LEFT_BAR, 90, 130),
        section(20, LEFT_BAR, 164, 204),
        section(161, "+##+#+++++++.+......", 84, 102),
        section(161, SIDE_PIPE, 160, 200),
        section(234, "..........+++", 80, 124),
    ],
    [
        section(65, "+++..........", 180, 230),
        section(65, "##+#++++++++.++", 40, 100),
        section(120, "........+##+#++++++++.++.", 228, 241),
        section(208, BOTTOM_BAR, 40, 80),
        section(208, BOTTOM_BAR, 124, 164),
    ],
];

/// Samples for each of the console's pixels.
const STEPS: usize = 4;
/// The points along a section's stretch that are averaged.
const POINTS: usize = 8;
/// The blurs that are tried, as standard deviations in the console's pixels.
const BLURS: [f32; 3] = [0.45, 0.9, 1.6];
/// How far a rough place is moved, and then each pass over a closer one, in the console's pixels.
const FIRST_REACH: usize = 12;
const REACHES: [usize; 2] = [4, 1];
/// A console pixel's width over its height: from a little under square, to stretched to 16:9.
const ASPECTS: [f32; 7] = [0.92, 1.02, 1.13, 1.25, 1.38, 1.52, 1.67];
/// The least correlation of any section, and of their mean, on a play screen.
const MIN_FIT: f32 = 0.6;
const MIN_MEAN_FIT: f32 = 0.88;

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

/// The value at a place that may be between two indices.
fn interpolated(values: &[f32], place: f32) -> f32 {
    let below = (place as usize).min(values.len() - 2);
    values[below] + (values[below + 1] - values[below]) * (place - below as f32)
}

/// Takes the mean off `values`, and scales them to length 1, so that a dot product is a correlation.
fn standardise(values: &mut [f32]) {
    let mean = mean(values);
    values.iter_mut().for_each(|it| *it -= mean);
    let factor = dot(values, values).sqrt().max(0.01).recip();
    values.iter_mut().for_each(|it| *it *= factor);
}

/// Each section's brightness under each blur.
static EXPECTED: LazyLock<[[[Vec<f32>; 3]; 5]; 2]> = LazyLock::new(|| {
    SECTIONS.map(|sections| sections.map(|section| BLURS.map(|blur| section.blurred(blur))))
});

impl Section {
    fn samples(&self) -> usize {
        self.pixels.len() * STEPS
    }

    fn middle(&self) -> f32 {
        self.start + self.pixels.len() as f32 / 2.0
    }

    fn blurred(&self, blur: f32) -> Vec<f32> {
        let sharp = |at: usize| match self.pixels.as_bytes()[at / STEPS] {
            b'#' => 1.0,
            b'+' => 0.55,
            _ => 0.0,
        };
        let value = |at: usize| {
            let weight = |other: usize| {
                libm::expf(-0.5 * (at.abs_diff(other) as f32 / STEPS as f32 / blur).powi(2))
            };
            let sum = (0..self.samples()).map(|other| weight(other) * sharp(other)).sum::<f32>();
            sum / (0..self.samples()).map(weight).sum::<f32>()
        };
        let mut values = Vec::from_iter((0..self.samples()).map(value));
        standardise(&mut values);
        values
    }

    /// The picture's brightness along the cut, and for `reach` pixels past each end.
    fn measure(&self, picture: &Picture, area: &Area, axis: usize, reach: usize) -> Vec<f32> {
        let [from, to] = self.stretch;
        let points: [_; POINTS] = std::array::from_fn(|point| {
            area.place([from + (to - from) * (point as f32 + 0.5) / POINTS as f32; 2])[1 - axis]
        });
        // Where a sample is among the picture's pixels, counted from the middle of the first.
        let place = |step: usize| {
            let at = self.start - reach as f32 + (step as f32 + 0.5) / STEPS as f32;
            (area.place([at; 2])[axis] - 0.5).max(0.0)
        };
        let steps = self.samples() + 2 * reach * STEPS;
        let first = place(0) as usize;
        let pixels = Vec::from_iter((first..place(steps) as usize + 2).map(|at| {
            let pixel = |point| if axis == 0 { [at as f32, point] } else { [point, at as f32] };
            points.iter().map(|&point| luma(picture.pixel(pixel(point)))).sum::<f32>()
        }));
        (0..steps).map(|step| interpolated(&pixels, place(step) - first as f32)).collect()
    }
}

/// A section's correlation at each displacement, in steps from `-reach` to `reach` pixels.
struct Correlations(Vec<f32>);

impl Correlations {
    fn new(measured: &[f32], expected: &[Vec<f32>; 3]) -> Self {
        let mut standardised = vec![0.0; expected[0].len()];
        let best = |window: &[f32]| {
            standardised.copy_from_slice(window);
            standardise(&mut standardised);
            expected.iter().map(|it| dot(it, &standardised)).fold(-1.0, f32::max)
        };
        Self(measured.windows(expected[0].len()).map(best).collect())
    }

    /// The correlation at a displacement in pixels, which must be within reach.
    fn at(&self, pixels: f32) -> f32 {
        interpolated(&self.0, pixels * STEPS as f32 + (self.0.len() / 2) as f32)
    }
}

/// Moves and stretches `area` along one axis to fit best. Returns each section's correlation.
fn fit_axis(picture: &Picture, area: &mut Area, axis: usize, reach: usize) -> [f32; 5] {
    let sections = &SECTIONS[axis];
    let correlations: [_; 5] = std::array::from_fn(|index| {
        let measured = sections[index].measure(picture, area, axis, reach);
        Correlations::new(&measured, &EXPECTED[axis][index])
    });
    // A fit is the displacements of the first section and the last. The others lie in between.
    let (first, last) = (sections[0].middle(), sections[4].middle());
    let between =
        |(near, far): (f32, f32), at: f32| near + (far - near) * (at - first) / (last - first);
    let shares = sections.each_ref().map(|section| between((0.0, 1.0), section.middle()));
    let scores = |(near, far): (f32, f32)| {
        std::array::from_fn(|index| correlations[index].at(near + (far - near) * shares[index]))
    };
    let tried = (-16..=16).map(|step: i8| f32::from(step) / 16.0 * reach as f32);
    let fits = tried.clone().flat_map(|near| tried.clone().map(move |far| (near, far)));
    let scored = fits.map(|fit| (scores(fit).iter().sum::<f32>(), fit));
    let (_, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).expect("some fits are tried");
    area.origin[axis] += area.scale[axis] * between(best, 0.0);
    area.scale[axis] *= 1.0 + between(best, 1.0) - between(best, 0.0);
    scores(best)
}

/// A play screen's exact area, and its sections' mean correlation there.
#[derive(Clone, Copy)]
pub struct Fit {
    pub area: Area,
    pub score: f32,
}

/// The play screen that is near `area`, if there is one.
pub fn fitted(picture: &Picture, mut area: Area) -> Option<Fit> {
    let mut scores = [[0.0; 5]; 2];
    for reach in REACHES {
        scores = [0, 1].map(|axis| fit_axis(picture, &mut area, axis, reach));
    }
    let scores = scores.as_flattened();
    let fit = Fit { area, score: mean(scores) };
    let is_frame = scores.iter().all(|score| *score >= MIN_FIT) && fit.score >= MIN_MEAN_FIT;
    (is_frame && picture.shows(&area) && has_pipes_and_panels(picture, &area)).then_some(fit)
}

/// Like [`fitted`], for a place whose width is not known.
pub fn fitted_at_any_width(picture: &Picture, mut place: Area) -> Option<Fit> {
    // Most places are not a play screen, and one axis shows that.
    if mean(&fit_axis(picture, &mut place, 1, FIRST_REACH)) < MIN_FIT {
        return None;
    }
    let with_aspect = |aspect: f32| {
        let mut area = place;
        area.scale[0] = aspect * place.scale[1];
        area.origin[0] += (place.scale[0] - area.scale[0]) * JUNCTION[0];
        (mean(&fit_axis(picture, &mut area, 0, FIRST_REACH)), area)
    };
    let (_, area) = ASPECTS.map(with_aspect).into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    fitted(picture, area)
}
