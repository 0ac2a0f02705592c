//! A window that has nothing to show takes no time on the processor.

use std::thread::sleep;
use std::time::Duration;

use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use crate::support::desktop::{Desktop, Window, eventually, processor_time};

/// Enough work that no second of it could pass unnoticed.
const BUSY: &str = "--preset swarm --set count=20000";

fn wait_until_idle(window: &Window) {
    eventually("a second without any work", || {
        let before = processor_time(window.process_id());
        sleep(Duration::from_secs(1));
        (processor_time(window.process_id()) == before).then_some(())
    });
}

fn wait_for_motion(desktop: &Desktop) {
    let stage = || desktop.screen().pixels[400 * 1280..][300..700].to_vec();
    // Twice, since the first change may only be the window coming back.
    for _ in 0..2 {
        let before = stage();
        eventually("the flock to move", || (stage() != before).then_some(()));
    }
}

/// As a window manager does it: the window is told nothing, but for losing the focus.
fn set_minimised(desktop: &Desktop, window: &Window, is_minimised: bool) {
    let (x, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (id, state) = (window.id.parse().unwrap(), atom("_NET_WM_STATE"));
    let states = Vec::from_iter(is_minimised.then(|| atom("_NET_WM_STATE_HIDDEN")));
    x.change_property32(PropMode::REPLACE, id, state, AtomEnum::ATOM, &states).unwrap();
    if is_minimised { x.unmap_window(id) } else { x.map_window(id) }.unwrap().check().unwrap();
}

#[test]
#[ignore = "needs a display"]
fn paused_or_minimised_it_does_nothing_and_afterwards_it_goes_on() {
    let desktop = Desktop::start();
    let window = desktop.open_with(desktop.command(BUSY));
    desktop.xdotool("key space");
    wait_until_idle(&window);
    desktop.xdotool("key space");
    wait_for_motion(&desktop);

    set_minimised(&desktop, &window, true);
    wait_until_idle(&window);
    set_minimised(&desktop, &window, false);
    wait_for_motion(&desktop);
    desktop.xdotool(&format!("windowfocus --sync {}", window.id));
    window.quit(&desktop);
}
