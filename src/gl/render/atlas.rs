//! The one texture, as build.rs baked it.

use crate::model::frame::Sprite;

/// In texels, with y down.
#[derive(Clone, Copy)]
pub struct Region {
    pub corner: [f32; 2],
    pub size: [f32; 2],
}

/// Its measures are in texels, of which [`EM`] make the font size.
pub struct Glyph {
    letter: char,
    pub region: Region,
    /// From the pen on the baseline to the region's corner.
    pub offset: [f32; 2],
    pub advance: f32,
}

// `SIZE`, `EM`, `SPREAD`, `SPRITES`, and `GLYPHS` in the order of their letters.
include!(concat!(env!("OUT_DIR"), "/atlas.rs"));

pub static TEXELS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.rgba"));

pub fn sprite(sprite: Sprite) -> Region {
    SPRITES[sprite as usize]
}

/// A letter that was not baked shows as a question mark.
pub fn glyph(letter: char) -> &'static Glyph {
    let find = |letter| GLYPHS.binary_search_by_key(&letter, |glyph| glyph.letter);
    &GLYPHS[find(letter).or_else(|_| find('?')).unwrap_or(0)]
}
