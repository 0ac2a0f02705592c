//! On Linux, winit and glutin load the display's libraries at run time, and panic if some are
//! missing. Trying them first lets us name the package instead.

use crate::gl::render::RenderError;

#[cfg(not(target_os = "linux"))]
pub fn check_window_libraries() -> Result<(), RenderError> {
    Ok(())
}

#[cfg(target_os = "linux")]
pub fn check_window_libraries() -> Result<(), RenderError> {
    /// Each library, and the Debian package that has it.
    const WAYLAND: &[(&str, &str)] = &[
        ("libwayland-client.so.0", "libwayland-client0"),
        ("libwayland-egl.so.1", "libwayland-egl1"),
        ("libxkbcommon.so.0", "libxkbcommon0"),
        ("libEGL.so.1", "libegl1"),
    ];
    const X11: &[(&str, &str)] = &[
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];

    // The same order of preference as winit's.
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needed = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        WAYLAND
    } else if is_set("DISPLAY") {
        X11
    } else {
        return Err(RenderError(
            "there is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set. \
             `steerlab run steering --png picture.png` needs none"
                .into(),
        ));
    };

    // SAFETY: loading runs a library's initialisers, and these are the system's own, which winit
    // is about to load anyway. They are never unloaded, so no finaliser runs.
    let loads = |name| unsafe { libloading::Library::new(name) }.map(std::mem::forget).is_ok();
    let (libraries, packages): (Vec<_>, Vec<_>) =
        needed.iter().copied().filter(|&(name, _)| !loads(name)).unzip();
    if libraries.is_empty() {
        return Ok(());
    }
    Err(RenderError(format!(
        "a window needs {}, which cannot be loaded. On Debian and Ubuntu: sudo apt install {}",
        libraries.join(" and "),
        packages.join(" "),
    )))
}
