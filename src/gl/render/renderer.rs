//! Runs the passes in order. The window and `--png` both draw through this.

use std::cell::RefCell;

use glam::{UVec2, Vec2};
use web_time::{Duration, Instant};

use super::objects::{Framebuffer, Gl, Texture, UiPainter, UiPicture};
use super::passes::{
    BoidPass, GeometryPass, GridPass, HazePass, LinePass, PatchPass, ShapePass, SpritePass,
    TailPass, TextPass,
};
use super::{RenderError, View, atlas};
use crate::model::frame::{Colour, Frame, GpuBoids, Layer, Rect, palette};

/// Everything in one picture.
pub struct Composition<'a> {
    /// In pixels.
    pub size: UVec2,
    pub scene: &'a Frame,
    pub scene_view: View,
    /// The editor's marks, over the scene and in its units.
    pub edit_marks: Option<&'a Layer>,
    /// The pixels that the scene is confined to.
    pub viewport: Rect,
    /// Another scene, with its view and the pixels that it is confined to.
    pub beside: Option<(&'a Frame, View, Rect)>,
    /// Over the scene, and in points. The lowest layer is first.
    pub overlays: [Layer; 2],
    pub overlay_view: View,
    pub ui: Option<UiPicture>,
}

/// RGB rows from the top down.
pub struct Picture {
    pub size: UVec2,
    pub rgb: Vec<u8>,
}

pub struct Timing {
    /// Of the boids.
    pub upload: Duration,
    /// Of the whole picture.
    pub draw: Duration,
}

pub struct Renderer {
    gl: Gl,
    atlas: Texture,
    tails: TailPass,
    boids: BoidPass,
    haze: HazePass,
    grid: GridPass,
    wireframe: GeometryPass,
    polygons: GeometryPass,
    shapes: ShapePass,
    patches: PatchPass,
    lines: LinePass,
    sprites: SpritePass,
    text: TextPass,
    /// A window's egui context and a picture's each have textures of their own.
    window_ui: RefCell<UiPainter>,
    picture_ui: RefCell<UiPainter>,
}

impl Renderer {
    pub(super) fn new(gl: &Gl) -> Result<Self, RenderError> {
        Ok(Self {
            gl: gl.clone(),
            atlas: Texture::new(gl, atlas::SIZE, atlas::TEXELS)?,
            boids: BoidPass::new(gl)?,
            tails: TailPass::new(gl)?,
            haze: HazePass::new(gl)?,
            grid: GridPass::new(gl)?,
            wireframe: GeometryPass::new(gl)?,
            polygons: GeometryPass::new(gl)?,
            shapes: ShapePass::new(gl)?,
            patches: PatchPass::new(gl)?,
            lines: LinePass::new(gl)?,
            sprites: SpritePass::new(gl)?,
            text: TextPass::new(gl)?,
            window_ui: UiPainter::new(gl)?.into(),
            picture_ui: UiPainter::new(gl)?.into(),
        })
    }

    pub(super) fn draw_window(&self, composition: &Composition) {
        self.draw(composition, &self.window_ui);
    }

    fn draw(&self, composition: &Composition, painter: &RefCell<UiPainter>) {
        let Composition {
            size,
            scene,
            scene_view,
            edit_marks,
            viewport,
            beside,
            overlays,
            overlay_view,
            ui,
        } = composition;
        let screen = size.as_vec2();
        [&self.boids.0, &self.haze.specks].into_iter().for_each(|it| it.release_shared());
        self.gl.begin_picture(*size, scene_view.theme.paint(palette::BACKDROP));

        if let Some((other, view, clip)) = beside {
            self.scene(other, view, *clip, screen);
        }
        self.scene(scene, scene_view, *viewport, screen);
        edit_marks.iter().for_each(|layer| self.layer(layer, scene_view, screen));
        self.gl.clip(Rect { min: Vec2::ZERO, max: screen });
        overlays.iter().for_each(|layer| self.layer(layer, overlay_view, screen));
        ui.iter().for_each(|ui| painter.borrow_mut().paint(ui, *size));
        self.gl.debug_check();
    }

    /// Draws off screen, where no other window can cover any of it.
    pub fn picture(&self, composition: &Composition) -> Result<Picture, RenderError> {
        let size = composition.size;
        let _framebuffer = Framebuffer::new(&self.gl, size)?;
        self.draw(composition, &self.picture_ui);
        let rgba = self.gl.read_pixels(size);
        self.gl.check_reset()?;
        if composition.scene.gpu_boids.as_ref().is_some_and(GpuBoids::is_lost) {
            return Err(RenderError::of_reset());
        }
        let rows = rgba.as_chunks().0.chunks(size.x as usize).rev();
        Ok(Picture { size, rgb: rows.flatten().flat_map(|&[r, g, b, _]| [r, g, b]).collect() })
    }

    #[cfg(test)]
    pub fn live_objects(&self) -> usize {
        self.gl.live_objects()
    }

    pub fn name(&self) -> String {
        self.gl.renderer_name()
    }

    /// Draws off screen, and waits for each part in order to time it. The scene's frame must have
    /// a new id, or there is nothing to upload.
    pub fn time(&self, composition: &Composition) -> Result<Timing, RenderError> {
        let Composition { size, scene, scene_view, .. } = composition;
        let _framebuffer = Framebuffer::new(&self.gl, *size)?;
        let timed = |work: &dyn Fn()| {
            self.gl.finish();
            let began = Instant::now();
            work();
            self.gl.finish();
            began.elapsed()
        };
        // A driver may put off making the framebuffer until it is first used.
        self.gl.begin_picture(*size, palette::BACKDROP);
        let is_haze = self.haze.takes(scene, scene_view, size.as_vec2());
        let upload = || {
            if is_haze {
                self.haze.upload(scene, scene_view)
            } else {
                self.boids.0.upload(scene, 1)
            }
        };
        Ok(Timing {
            upload: timed(&upload),
            draw: timed(&|| self.draw(composition, &self.picture_ui)),
        })
    }

    fn scene(&self, frame: &Frame, view: &View, clip: Rect, screen: Vec2) {
        let [min, max] = [frame.stage.min, frame.stage.max].map(|corner| view.pixel(corner.into()));
        // With room for the stage's own border.
        let floor_clip = Rect { min, max }.grown(view.point).within(&clip);
        self.gl.clip(floor_clip);
        self.layer(&frame.floor, view, screen);
        if let Some(grid) = &frame.grid {
            self.grid.draw(grid, view, floor_clip, screen);
        }
        frame.wireframe.iter().for_each(|it| self.wireframe.draw_wireframe(it, view, screen));
        frame.polygons.iter().for_each(|it| self.polygons.draw_polygons(it, view, screen));
        self.layer(&frame.scenery, view, screen);
        self.tails.draw(frame, view, screen);
        self.gl.clip(clip);
        if self.haze.takes(frame, view, screen) {
            self.haze.draw(frame, view, screen);
            self.boids.draw_small_groups(frame, view, screen);
        } else {
            self.boids.draw(frame, view, screen);
        }
        self.layer(&frame.top, view, screen);
    }

    fn layer(&self, layer: &Layer, view: &View, screen: Vec2) {
        self.atlas.bind();
        self.shapes.draw(&layer.shapes, view, screen);
        self.patches.draw(&layer.patches, view, screen);
        self.lines.draw(&layer.bands, &layer.lines, view, screen);
        self.sprites.draw(&layer.images, view, screen);
        let backed = layer.texts.iter().filter(|text| text.backing != Colour::CLEAR);
        self.shapes.draw(&Vec::from_iter(backed.map(TextPass::backing)), view, screen);
        self.text.draw(&layer.texts, view, screen);
    }
}
