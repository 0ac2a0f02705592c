//! Looking at pixels.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use glam::Vec2;

pub type Rgb = [u8; 3];

pub const BACKDROP: Rgb = [0x0a, 0x0d, 0x14];
pub const FLOOR: Rgb = [0x11, 0x17, 0x25];
pub const GOLD: Rgb = [0xff, 0xc8, 0x57];
pub const CORAL: Rgb = [0xff, 0x7a, 0x70];
pub const MINT: Rgb = [0x62, 0xe0, 0xb0];
pub const PACMAN: Rgb = [0xff, 0xdd, 0x33];

/// Where the end of a level is announced, on Frogger's middle sidewalk, in a 1280 × 800 picture or window.
pub const FROGGER_STRIP: [Vec2; 2] = [Vec2::new(680.0, 355.0), Vec2::new(880.0, 405.0)];

/// The least and the greatest of some pixels, on each axis.
pub fn bounds(pixels: &[Vec2]) -> Option<[Vec2; 2]> {
    let pixels = || pixels.iter().copied();
    Some([pixels().reduce(Vec2::min)?, pixels().reduce(Vec2::max)?])
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Rgb>,
}

/// The drawn floor of a world with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub centre: Vec2,
    pub size: Vec2,
}

impl Stage {
    /// Where a point is drawn, in a world of this side.
    pub fn pixel(&self, point: impl Into<Vec2>, side: f32) -> Vec2 {
        self.centre + point.into() / side * self.size * Vec2::new(1.0, -1.0)
    }
}

impl Picture {
    pub fn read(path: &Path) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgb);
        Self { width: info.width as usize, pixels: bytes.as_chunks().0.to_vec() }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.pixels.len() / self.width)
    }

    pub fn at(&self, pixel: Vec2) -> Rgb {
        self.pixels[pixel.y as usize * self.width + pixel.x as usize]
    }

    /// The centres of the pixels that pass `test`, with y down.
    pub fn find(&self, test: impl Fn(Rgb) -> bool) -> Vec<Vec2> {
        let centre = |index: usize| {
            Vec2::new((index % self.width) as f32, (index / self.width) as f32) + 0.5
        };
        (0..self.pixels.len()).filter(|&index| test(self.pixels[index])).map(centre).collect()
    }

    pub fn find_within(&self, [min, max]: [Vec2; 2], colour: Rgb) -> Vec<Vec2> {
        let mut found = self.find(|pixel| pixel == colour);
        found.retain(|&pixel| pixel.clamp(min, max) == pixel);
        found
    }

    pub fn middle_of(&self, colour: Rgb) -> Option<Vec2> {
        self.middle_within([Vec2::ZERO, Vec2::INFINITY], colour)
    }

    pub fn middle_within(&self, area: [Vec2; 2], colour: Rgb) -> Option<Vec2> {
        bounds(&self.find_within(area, colour)).map(|[min, max]| (min + max) * 0.5)
    }

    /// Whether a game's ending is up, in a 1280 × 800 picture: two long lines of this colour, as far
    /// apart as its box is high.
    pub fn has_box(&self, colour: Rgb) -> bool {
        let ruled =
            |y: usize| self.pixels[y * self.width..][660..890].iter().all(|&pixel| pixel == colour);
        (40..620).any(|y| ruled(y) && (y + 168..y + 174).any(ruled))
    }

    /// The box round all floor that is at least three pixels across, which no text's edge is.
    pub fn stage(&self) -> Option<Stage> {
        let mut floor = self.find(|colour| colour == FLOOR);
        let (width, height) = self.size();
        floor.retain(|&pixel| {
            let inside = pixel.min_element() > 1.0
                && pixel.x < width as f32 - 1.0
                && pixel.y < height as f32 - 1.0;
            inside
                && [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .iter()
                    .all(|&step| self.at(pixel + step) == FLOOR)
        });
        let [min, max] = bounds(&floor)?;
        // The border and the test above take about five pixels off.
        Some(Stage { centre: (min + max) * 0.5, size: max - min + 5.0 })
    }

    /// The middle of the gold on the stage, which is the target's when nothing else is drawn there.
    pub fn target(&self) -> Option<Vec2> {
        let stage = self.stage()?;
        let mut gold = self.find(|colour| colour == GOLD);
        gold.retain(|&pixel| (pixel - stage.centre).abs().cmplt(stage.size * 0.5).all());
        (!gold.is_empty()).then(|| gold.iter().sum::<Vec2>() / gold.len() as f32)
    }
}
