//! A canvas that WebGL2 draws in. It takes the place of `context/` in a page.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Event, HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};
use winit::window::Window;

use super::objects::{Compute, Gl, ResetWatch};
use super::{Composition, RenderError, Renderer};

pub struct GlWindow {
    renderer: Renderer,
    context: WebGl2RenderingContext,
    /// Set from the loss of the context until the renderer has been made again.
    was_lost: Arc<AtomicBool>,
    canvas: HtmlCanvasElement,
    window: Window,
}

impl GlWindow {
    /// `window` must be that of `canvas`.
    pub fn open(window: Window, canvas: HtmlCanvasElement) -> Result<Self, RenderError> {
        // As on a desktop, the shaders smooth their own edges.
        let options = WebGlContextAttributes::new();
        options.set_alpha(false);
        options.set_antialias(false);
        options.set_depth(false);
        let context = canvas.get_context_with_context_options("webgl2", &options).ok().flatten();
        let context: WebGl2RenderingContext =
            context.ok_or_else(|| RenderError::new("the browser refused WebGL2"))?.unchecked_into();

        let was_lost = Arc::<AtomicBool>::default();
        let flag = was_lost.clone();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // Or the browser would never restore it.
            event.prevent_default();
            flag.store(true, Ordering::Relaxed);
        });
        let listener = listener.into_js_value();
        _ = canvas.add_event_listener_with_callback("webglcontextlost", listener.unchecked_ref());
        Ok(Self { renderer: renderer_on(&context, &was_lost)?, context, was_lost, canvas, window })
    }

    /// Makes a new renderer if a lost context has been restored, and says whether it did.
    pub fn renew_if_reset(&mut self) -> Result<bool, RenderError> {
        if self.context.is_context_lost() || !self.was_lost.swap(false, Ordering::Relaxed) {
            return Ok(false);
        }
        let renderer = renderer_on(&self.context, &self.was_lost)?;
        // Its objects are gone, and to delete them is an error.
        std::mem::forget(std::mem::replace(&mut self.renderer, renderer));
        Ok(true)
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The browser calls for each frame itself, so this is more than any screen's.
    pub fn refresh_millihertz(&self) -> Option<u32> {
        Some(1_000_000)
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    pub fn compute_context(&self) -> Result<ComputeContext, RenderError> {
        Err(RenderError::new("WebGL2 has no compute shaders"))
    }

    pub fn present(&self, composition: &Composition) -> Result<(), RenderError> {
        let size = composition.size;
        if size != (self.canvas.width(), self.canvas.height()).into() {
            self.canvas.set_width(size.x);
            self.canvas.set_height(size.y);
        }
        if !self.was_reset() {
            self.renderer.draw_window(composition);
        }
        Ok(())
    }

    pub fn was_reset(&self) -> bool {
        self.context.is_context_lost()
    }
}

fn renderer_on(
    context: &WebGl2RenderingContext,
    was_lost: &Arc<AtomicBool>,
) -> Result<Renderer, RenderError> {
    let functions = glow::Context::from_webgl2_context(context.clone());
    // SAFETY: a WebGL context is always current, and checks every call.
    Renderer::new(&unsafe { Gl::new(functions, ResetWatch::of_flag(was_lost.clone())) })
}

/// A page never has one.
pub enum ComputeContext {}

impl ComputeContext {
    pub fn reset_flag(&self) -> Arc<AtomicBool> {
        match *self {}
    }

    pub fn run(self, _: impl FnOnce(&Compute)) -> Result<(), RenderError> {
        match self {}
    }
}
