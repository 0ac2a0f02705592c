//! Bakes the drawings in assets/sprites and a font's glyphs into one texture, so that the program
//! needs no files, and no SVG or font library, when it runs.
//!
//! It writes to `OUT_DIR`: `atlas.rgba`, the texels; `atlas.rs`, where everything is in them; and
//! `sprite.rs`, an enum of the drawings, so that naming a missing one does not compile.
//!
//! It also sets `cfg(dev_build)` unless this is a release build, and on Windows exports the symbols
//! of src/gl/render/context/discrete_gpu.rs.

#[cfg(feature = "app")]
fn main() -> atlas::Result<()> {
    println!("cargo::rustc-check-cfg=cfg(dev_build)");
    if std::env::var("PROFILE")? == "debug" {
        println!("cargo::rustc-cfg=dev_build");
    }
    if std::env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        // Both of Windows' linkers take a file of this kind.
        let file = std::path::Path::new(&std::env::var("OUT_DIR")?).join("exports.def");
        let names = "NvOptimusEnablement DATA\nAmdPowerXpressRequestHighPerformance DATA\n";
        std::fs::write(&file, format!("EXPORTS\n{names}"))?;
        let flag = if std::env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "/DEF:" } else { "" };
        println!("cargo::rustc-link-arg-bins={flag}{}", file.display());
    }
    atlas::bake()
}

/// The library alone has nothing to bake.
#[cfg(not(feature = "app"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "app")]
mod atlas {
    use std::error::Error;
    use std::fmt::Write;
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use resvg::{tiny_skia, usvg};
    use sdf_glyph_renderer::BitmapGlyph;

    pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

    const SPRITES: &str = "assets/sprites";
    const ATLAS_WIDTH: usize = 1024;
    const SPRITE_SIDE: usize = 128;
    /// Clear texels round each sprite, so that its smaller mipmaps do not take in its neighbours.
    const SPRITE_MARGIN: usize = 8;

    /// Glyphs are stored as distances to their outline, which stay sharp at any size and weight.
    const EM: usize = 48;
    /// The distance, in texels, at which that field is cut off.
    const SPREAD: usize = 12;
    /// Glyphs are drawn this much larger first, so that the distances are finer than a texel.
    const OVERSAMPLE: usize = 3;
    /// Beside ASCII. The stage has only our own words, and egui draws those of users.
    const OTHER_LETTERS: &str = "·–−×…’°²";

    pub fn bake() -> Result<()> {
        println!("cargo::rerun-if-changed={SPRITES}");
        let mut atlas = Atlas::default();
        let (sprite_enum, sprite_table) = bake_sprites(&mut atlas)?;
        let glyph_table = bake_glyphs(&mut atlas)?;

        let height = atlas.texels.len() / ATLAS_WIDTH;
        let constants = format!(
            "pub const SIZE: [u32; 2] = [{ATLAS_WIDTH}, {height}];\n\
         pub const EM: f32 = {EM}.0;\n\
         pub const SPREAD: f32 = {SPREAD}.0;\n"
        );
        let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
        fs::write(out.join("atlas.rgba"), atlas.texels.as_flattened())?;
        fs::write(out.join("atlas.rs"), constants + &sprite_table + &glyph_table)?;
        fs::write(out.join("sprite.rs"), sprite_enum)?;
        Ok(())
    }

    /// Pictures packed in shelves, left to right.
    #[derive(Default)]
    struct Atlas {
        texels: Vec<[u8; 4]>,
        x: usize,
        y: usize,
    }

    impl Atlas {
        /// Returns the picture's region, as Rust source.
        fn add(&mut self, width: usize, margin: usize, texels: &[[u8; 4]]) -> String {
            let height = texels.len() / width;
            if self.x + width + 2 * margin > ATLAS_WIDTH {
                (self.x, self.y) = (0, self.texels.len() / ATLAS_WIDTH);
            }
            let (x, y) = (self.x + margin, self.y + margin);
            self.x = x + width + margin;
            self.texels.resize(self.texels.len().max((y + height + margin) * ATLAS_WIDTH), [0; 4]);
            for (row, texels) in texels.chunks(width).enumerate() {
                self.texels[(y + row) * ATLAS_WIDTH + x..][..width].copy_from_slice(texels);
            }
            format!("Region {{ corner: [{x}.0, {y}.0], size: [{width}.0, {height}.0] }}")
        }
    }

    fn bake_sprites(atlas: &mut Atlas) -> Result<(String, String)> {
        let mut paths =
            fs::read_dir(SPRITES)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "svg"));
        paths.sort();

        let (mut variants, mut regions) = (String::new(), String::new());
        for path in &paths {
            let pixmap = draw_svg(path).map_err(|error| format!("{}: {error}", path.display()))?;
            let region =
                atlas.add(pixmap.width() as usize, SPRITE_MARGIN, pixmap.data().as_chunks().0);
            writeln!(regions, "    {region},")?;
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let words = name.split('-').filter_map(|word| word.split_at_checked(1));
            let variant: String =
                words.map(|(initial, rest)| initial.to_uppercase() + rest).collect();
            writeln!(variants, "    {variant},")?;
        }
        Ok((
            format!("#[derive(Clone, Copy, Debug)]\npub enum Sprite {{\n{variants}}}\n"),
            format!("static SPRITES: &[Region] = &[\n{regions}];\n"),
        ))
    }

    /// The pixels have their opacity multiplied in.
    fn draw_svg(path: &Path) -> Result<tiny_skia::Pixmap> {
        let tree =
            usvg::Tree::from_data(&fs::read(path)?, &Default::default(), &Default::default())?;
        let scale = SPRITE_SIDE as f32 / tree.size().width().max(tree.size().height());
        let size = tree.size().to_int_size().scale_by(scale).ok_or("it has no size")?;
        let mut pixmap =
            tiny_skia::Pixmap::new(size.width(), size.height()).ok_or("it has no size")?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(pixmap)
    }

    fn bake_glyphs(atlas: &mut Atlas) -> Result<String> {
        let large = (EM * OVERSAMPLE) as f32;
        let settings = fontdue::FontSettings { scale: large, ..Default::default() };
        let font = fontdue::Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT, settings)?;
        let mut letters: Vec<char> = (' '..='~').chain(OTHER_LETTERS.chars()).collect();
        letters.sort_unstable();

        let mut table = String::from("static GLYPHS: &[Glyph] = &[\n");
        for letter in letters {
            if !font.has_glyph(letter) {
                return Err(format!("the font has no {letter}").into());
            }
            let (metrics, coverage) = font.rasterize(letter, large);
            let border = SPREAD * OVERSAMPLE;
            let glyph =
                BitmapGlyph::from_unbuffered(&coverage, metrics.width, metrics.height, border)?;
            let (width, texels) = shrink(&glyph.render_sdf(border), metrics.width + 2 * border);
            let region = atlas.add(width, 1, &texels);

            let in_texels = |pixels: f32| pixels / OVERSAMPLE as f32;
            let left = in_texels(metrics.xmin as f32 - border as f32);
            let top = -in_texels(metrics.ymin as f32 + (metrics.height + border) as f32);
            let advance = in_texels(metrics.advance_width);
            writeln!(
                table,
                "    Glyph {{ letter: {letter:?}, region: {region}, offset: [{left:?}, {top:?}], advance: {advance:?} }},"
            )?;
        }
        Ok(table + "];\n")
    }

    /// Averages a distance field down to texels: 0 is far outside the glyph, and 255 far inside.
    fn shrink(distances: &[f64], width: usize) -> (usize, Vec<[u8; 4]>) {
        let columns = width / OVERSAMPLE;
        let texel = |rows: &[f64], column: usize| {
            let block =
                rows.chunks(width).flat_map(|row| &row[column * OVERSAMPLE..][..OVERSAMPLE]);
            let mean = block.sum::<f64>() / (OVERSAMPLE * OVERSAMPLE) as f64;
            [((1.0 - mean) * 127.5).round() as u8; 4]
        };
        let bands = distances.chunks_exact(width * OVERSAMPLE);
        (
            columns,
            bands.flat_map(|rows| (0..columns).map(move |column| texel(rows, column))).collect(),
        )
    }
}
