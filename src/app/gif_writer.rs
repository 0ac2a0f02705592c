//! A GIF, written frame by frame as a run goes. It keeps only the last picture.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use glam::UVec2;

use crate::gl::render::Picture;

type Rgb = [u8; 3];

/// GIF counts time in hundredths of a second, and viewers slow down any frame shorter than this.
const MIN_FRAME_SECONDS: f64 = 0.02;
/// The commonest colours of a frame are kept exactly. If the floor were nearly right, everything
/// that moved would leave a smear on it.
const EXACT_COLOURS: usize = 48;
/// The colours that are fitted to the rest. With one more for "unchanged", a pixel takes seven bits.
const FITTED_COLOURS: usize = 79;

/// The ticks from one frame to the next: the first multiple of `every` that a GIF can time.
pub fn frame_stride(every: u64, tick_seconds: f64) -> u64 {
    every * (MIN_FRAME_SECONDS / (every as f64 * tick_seconds)).ceil() as u64
}

pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    /// The last frame's pixels, before its colours were reduced.
    last: Vec<Rgb>,
    /// The time that the frames so far should take, and the hundredths that they have been given.
    seconds: f64,
    hundredths: u64,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, size: UVec2) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, size.x as u16, size.y as u16, &[]).map_err(cause)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(cause)?;
        Ok(Self { encoder, last: Vec::new(), seconds: 0.0, hundredths: 0 })
    }

    /// Shows `picture` for `seconds`. Rounding is carried over, so the whole keeps to time.
    pub fn add(&mut self, picture: &Picture, seconds: f64) -> io::Result<()> {
        let pixels: &[Rgb] = picture.rgb.as_chunks().0;
        let changed =
            |index: usize| Some(pixels[index]).filter(|new| self.last.get(index) != Some(new));
        let (mut palette, indices) = palette((0..pixels.len()).filter_map(changed));
        let as_before = palette.len() as u8;
        palette.push([0; 3]);
        let buffer =
            (0..pixels.len()).map(|index| changed(index).map_or(as_before, |rgb| indices[&rgb]));

        self.seconds += seconds;
        let delay = ((self.seconds * 100.0).round() as u64).saturating_sub(self.hundredths);
        self.hundredths += delay;
        let frame = gif::Frame {
            width: picture.size.x as u16,
            height: picture.size.y as u16,
            delay: delay.min(u16::MAX.into()) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(as_before),
            palette: Some(palette.into_flattened()),
            buffer: buffer.collect(),
            ..gif::Frame::default()
        };
        self.last = pixels.to_vec();
        self.encoder.write_frame(&frame).map_err(cause)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(cause)
    }
}

/// The colours to use for these pixels, and which of them stands for each.
fn palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    pixels.for_each(|rgb| *counts.entry(rgb).or_default() += 1);
    let mut colours = Vec::from_iter(counts.keys().copied());
    colours.sort_unstable_by_key(|rgb| std::cmp::Reverse((counts[rgb], *rgb)));

    let mut palette = colours.clone();
    if colours.len() > EXACT_COLOURS + FITTED_COLOURS {
        let rest = palette.split_off(EXACT_COLOURS).into_iter();
        // By the root of its count, so that many dim edge pixels do not outweigh a small bright area.
        let weighted = rest
            .flat_map(|rgb @ [r, g, b]| std::iter::repeat_n([r, g, b, 255], counts[&rgb].isqrt()));
        let fitted = NeuQuant::new(1, FITTED_COLOURS, Vec::from_iter(weighted).as_flattened());
        palette.extend(fitted.color_map_rgb().as_chunks::<3>().0);
    }
    let nearest = |rgb: Rgb| {
        let distance =
            |other: Rgb| (0..3).map(|i| u32::from(rgb[i].abs_diff(other[i])).pow(2)).sum::<u32>();
        (0..palette.len()).min_by_key(|&index| distance(palette[index])).unwrap_or(0) as u8
    };
    let indices = colours.into_iter().map(|rgb| (rgb, nearest(rgb))).collect();
    (palette, indices)
}

fn cause(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
