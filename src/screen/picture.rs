//! Decodes a PNG, JPEG or WebP within limits, and samples its colours.

use std::io::Cursor;

use image::codecs::{jpeg::JpegDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, Limits, RgbImage};

use super::layout::{Area, NEEDED};

/// The most bytes in a picture's file.
pub const MAX_BYTES: usize = 16 << 20;
/// The most pixels in a picture.
const MAX_PIXELS: u64 = 20_000_000;
/// The longest side of a picture. A longer one would make the decoders' row buffers large.
const MAX_SIDE: u32 = 16_384;
/// The memory that a PNG's compressed text and colour profile may unpack to.
const MAX_METADATA_BYTES: u64 = 4 << 20;
/// The bytes at the start of a file that tell its format.
const SIGNATURE_BYTES: usize = 12;

/// Red, green and blue, each from 0 to 255.
pub(super) type Colour = [f32; 3];

/// A colour's brightness, which JPEG and composite video keep sharper than its hue.
pub(super) fn luma([red, green, blue]: Colour) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

/// Why a file is not a picture that can be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PictureError {
    #[error("this is not a PNG, JPEG or WebP file; save the picture as one of those")]
    Format,
    #[error("the picture is {0}x{1}, over 20 million pixels or 16,384 a side; crop or shrink it")]
    TooLarge(u32, u32),
    #[error("the picture's file is cut short; send all of it")]
    CutShort,
    #[error("the picture's file is damaged: {0}")]
    Damaged(String),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string().trim().to_owned())
    }
}

/// Whether `bytes` begin as an image file does, in any common format.
pub fn is_picture(bytes: &[u8]) -> bool {
    use ImageFormat::{Avif, Gif, Jpeg, Png, Tiff, WebP};
    // BMP's signature is just two letters, so its four reserved bytes are checked too.
    matches!(image::guess_format(bytes), Ok(Png | Jpeg | WebP | Gif | Tiff | Avif))
        || matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..])
}

/// Whether a file that begins with `start` is a picture, or it is too soon to tell.
pub fn may_be_picture(start: &[u8]) -> bool {
    start.len() < SIGNATURE_BYTES || is_picture(start)
}

/// Whether a file has its last marker. The JPEG decoder would fill a missing end with grey, and
/// the others would find out only after decoding the rest.
fn is_whole(file: &[u8], format: ImageFormat) -> bool {
    let last = |marker: &[u8]| file.windows(marker.len()).rposition(|it| it == marker);
    match (format, file) {
        (ImageFormat::Png, _) => last(b"IEND").is_some(),
        (ImageFormat::Jpeg, _) => {
            last(b"\xFF\xD9") > file.windows(2).position(|it| it == b"\xFF\xDA")
        }
        (_, [_, _, _, _, a, b, c, d, rest @ ..]) => {
            u32::from_le_bytes([*a, *b, *c, *d]) as usize <= rest.len()
        }
        _ => false,
    }
}

/// A picture's file whose header has been read and is within the limits.
pub struct PictureFile<'a>(Box<dyn ImageDecoder + 'a>);

impl<'a> PictureFile<'a> {
    /// Reads the header, and spends no memory on the pixels.
    pub fn open(file: &'a [u8]) -> Result<Self, PictureError> {
        use ImageFormat::{Jpeg, Png, WebP};
        let (mut limits, reader) = (Limits::no_limits(), Cursor::new(file));
        limits.max_alloc = Some(MAX_METADATA_BYTES);
        let decoder: Box<dyn ImageDecoder> = match image::guess_format(file) {
            Ok(format @ (Png | Jpeg | WebP)) if !is_whole(file, format) => {
                return Err(PictureError::CutShort);
            }
            Ok(Png) => Box::new(PngDecoder::with_limits(reader, limits)?),
            Ok(Jpeg) => Box::new(JpegDecoder::new(reader)?),
            Ok(WebP) => Box::new(WebPDecoder::new(reader)?),
            _ => return Err(PictureError::Format),
        };
        let ((width, height), opened) = (decoder.dimensions(), Self(decoder));
        if opened.pixels() > MAX_PIXELS || width.max(height) > MAX_SIDE {
            return Err(PictureError::TooLarge(width, height));
        }
        Ok(opened)
    }

    /// The width times the height.
    pub fn pixels(&self) -> u64 {
        let (width, height) = self.0.dimensions();
        u64::from(width) * u64::from(height)
    }

    /// Decodes the pixels.
    pub fn decode(self) -> Result<Picture, PictureError> {
        Ok(Picture(DynamicImage::from_decoder(self.0)?.into_rgb8()))
    }
}

/// A decoded picture.
pub struct Picture(RgbImage);

impl Picture {
    /// The width and height.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.0.width() as usize, self.0.height() as usize]
    }

    /// The pixels, row by row from the top.
    pub(super) fn pixels(&self) -> &[[u8; 3]] {
        self.0.as_raw().as_chunks().0
    }

    /// Whether the picture shows all that the reader needs of a screen at `area`.
    pub(super) fn shows(&self, area: &Area) -> bool {
        let ([first, last], size) = (NEEDED.map(|corner| area.place(corner)), self.size());
        (0..2).all(|axis| first[axis] >= 0.0 && last[axis] <= size[axis] as f32)
    }

    /// The colour at a point. Past the picture's edge, its last pixels go on.
    pub(super) fn pixel(&self, [x, y]: [f32; 2]) -> Colour {
        let [width, height] = self.size();
        let (x, y) = ((x as usize).min(width - 1), (y as usize).min(height - 1));
        self.pixels()[y * width + x].map(f32::from)
    }

    /// The mean colour of a rectangle, given by its corners. Pixels that are partly inside count
    /// in part.
    pub(super) fn mean(&self, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) -> Colour {
        let covered = |from: f32, to: f32| {
            let pixels = (from as u32..=to as u32).map(|at| at as f32);
            pixels.map(move |at| (at, to.min(at + 1.0) - from.max(at)))
        };
        let mut sum = [0.0; 3];
        for (y, height) in covered(top, bottom) {
            for (x, width) in covered(left, right) {
                let pixel = self.pixel([x, y]);
                sum = [0, 1, 2].map(|channel| sum[channel] + width * height * pixel[channel]);
            }
        }
        sum.map(|it| it / ((right - left) * (bottom - top)))
    }
}
