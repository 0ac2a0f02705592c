//! Colours, and the ones that the scenes share.

use bytemuck::{Pod, Zeroable};

/// sRGB, with opacity already multiplied in, which is how every pass blends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Colour(pub [f32; 4]);

impl Colour {
    pub const CLEAR: Self = Self([0.0; 4]);

    pub const fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self([red, green, blue, 1.0])
    }

    /// From `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// This colour, gone `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + (other.0[i] - self.0[i]) * share))
    }

    pub const fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r * opacity, g * opacity, b * opacity, a * opacity])
    }
}

pub mod palette {
    use super::Colour;

    pub const BLACK: Colour = Colour::hex(0x000000);
    pub const BACKDROP: Colour = Colour::hex(0x0a0d14);
    pub const FLOOR: Colour = Colour::hex(0x111725);
    pub const EDGE: Colour = Colour::hex(0x35425c);
    pub const TEXT: Colour = Colour::hex(0xeef2fa);
    pub const MUTED_TEXT: Colour = Colour::hex(0x9aa8c2);
    pub const GOLD: Colour = Colour::hex(0xffc857);
    pub const SKY: Colour = Colour::hex(0x6cc4ff);
    pub const CORAL: Colour = Colour::hex(0xff7a70);
    pub const MINT: Colour = Colour::hex(0x62e0b0);
    pub const LILAC: Colour = Colour::hex(0xc9a2ff);
}
