//! Where things are on the one-player play screen, in the console's 256x240 pixels.

use std::fmt;
use std::str::FromStr;

/// The console's width and height.
pub const CONSOLE: [f32; 2] = [256.0, 240.0];
/// The side of a cookie.
pub const CELL: f32 = 16.0;
/// The top left corner of the well, which is 8 by 8 cells.
pub const WELL: [f32; 2] = [32.0, 80.0];
/// The top left corner of the gauge's first cookie. The other four are below it.
pub const GAUGE: [f32; 2] = [176.0, 144.0];
/// Where the side pipe meets its arm, which is near the middle of the play screen.
pub const JUNCTION: [f32; 2] = [166.5, 135.0];
/// The top left and bottom right corners of the part that a picture must show.
pub const NEEDED: [[f32; 2]; 2] = [[24.0, 66.0], [246.0, 223.0]];

/// Where the console's whole 256x240 picture lies in an image, in the image's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The `x` and `y` of the top left corner, which may be outside a cropped image.
    pub origin: [f32; 2],
    /// The image's pixels for each of the console's, across and down.
    pub scale: [f32; 2],
}

impl Area {
    /// The width and height.
    pub fn size(&self) -> [f32; 2] {
        [0, 1].map(|axis| self.scale[axis] * CONSOLE[axis])
    }

    /// Where a point of the console's picture is in the image.
    pub(super) fn place(&self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + self.scale[axis] * point[axis])
    }

    /// Whether `other`'s [`JUNCTION`] is within `reach` console pixels of this one's.
    pub(super) fn is_near(&self, other: &Self, reach: f32) -> bool {
        let [ours, theirs] = [self, other].map(|area| area.place(JUNCTION));
        (0..2).all(|axis| (ours[axis] - theirs[axis]).abs() <= reach * self.scale[axis])
    }
}

/// Why a text is not an [`Area`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give x,y,width,height in pixels, such as 0,-8,256,240, with sides from 128 to 100000")]
pub struct AreaError;

/// Reads `x,y,width,height`.
impl FromStr for Area {
    type Err = AreaError;

    fn from_str(text: &str) -> Result<Self, AreaError> {
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.abs() <= 100_000.0);
        match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y, width, height]) if width.min(height) >= 128.0 => {
                Ok(Self { origin: [x, y], scale: [width / CONSOLE[0], height / CONSOLE[1]] })
            }
            _ => Err(AreaError),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x, y], [width, height]) = (self.origin, self.size());
        write!(f, "{x:.1},{y:.1},{width:.1},{height:.1}")
    }
}
