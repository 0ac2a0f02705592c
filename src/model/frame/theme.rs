//! Dark, as the scenes are designed, or light, for paper and for a bright room.

use csscolorparser::Color;

use super::Colour;

/// In Oklab. The light theme turns lightness over about this, which makes the backdrop white.
const PIVOT: f32 = 0.585;
/// A colour with at least this chroma keeps at least this lightness, or it would lose its hue.
const VIVID_CHROMA: f32 = 0.1;
const VIVID_LIGHTNESS: f32 = 0.58;
/// Within this of white, a colour loses its tint, so that the backdrop is that of the page.
const NEAR_WHITE: f32 = 0.08;
/// The share of its opacity that a shadow keeps on a light floor.
const SHADOW: f32 = 0.45;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

impl Theme {
    /// What a colour of the dark theme comes to in this one. Hues are kept.
    pub fn paint(self, colour: Colour) -> Colour {
        let Colour([r, g, b, opacity]) = colour;
        match self {
            Self::Dark => colour,
            Self::Light if r + g + b == 0.0 && opacity < 1.0 => colour.faded(SHADOW),
            Self::Light => {
                let [lightness, a, b, _] =
                    Color::new(r / opacity, g / opacity, b / opacity, 1.0).to_oklaba();
                let least = VIVID_LIGHTNESS * (a.hypot(b) / VIVID_CHROMA).min(1.0);
                let lightness = (2.0 * PIVOT - lightness).clamp(least, 1.0);
                let tint = ((1.0 - lightness) / NEAR_WHITE).min(1.0);
                Colour(Color::from_oklaba(lightness, a * tint, b * tint, 1.0).clamp().to_array())
                    .faded(opacity)
            }
        }
    }

    /// Of the colours that show a heading.
    pub fn heading_lightness(self) -> f32 {
        match self {
            Self::Dark => 0.79,
            Self::Light => VIVID_LIGHTNESS,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::frame::palette::*;

    /// As the web's accessibility guidelines reckon it.
    fn contrast(colours: [Colour; 2]) -> f32 {
        let [a, b] = colours.map(|Colour([r, g, b, _])| {
            let [r, g, b, _] = Color::new(r, g, b, 1.0).to_linear_rgba();
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn every_ink_reads_on_the_floor_in_both_themes_and_a_shadow_stays_dark() {
        for theme in [Theme::Dark, Theme::Light] {
            for ink in [TEXT, MUTED_TEXT, GOLD, SKY, CORAL, MINT, LILAC] {
                assert!(
                    contrast([ink, FLOOR].map(|it| theme.paint(it))) > 3.0,
                    "{theme:?} {ink:?}"
                );
            }
            assert_eq!(theme.paint(BLACK.faded(0.5)).0[..3], [0.0; 3]);
        }
        assert!(Theme::Light.paint(BACKDROP).0.iter().all(|&channel| channel > 0.998));
    }
}
