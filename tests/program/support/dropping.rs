//! Drops a file on a window, as a file manager does under X11.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt as _, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::desktop::{Desktop, Window, eventually};

pub fn drop_file(desktop: &Desktop, window: &Window, path: &Path) {
    let (x, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, target) = (x.generate_id().unwrap(), window.id.parse().unwrap());
    let (root, plain) = (x.setup().roots[screen].root, CreateWindowAux::new());
    x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &plain).unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let tell = |kind: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(kind), data);
        x.send_event(false, target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };

    tell("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    tell("XdndPosition", [source, 0, 100 << 16 | 100, 0, atom("XdndActionCopy")]);
    let asked =
        eventually("the window to ask for the file", || match x.poll_for_event().unwrap() {
            Some(Event::SelectionRequest(request)) => Some(request),
            _ => None,
        });
    let list = format!("file://{}\r\n", path.display());
    x.change_property8(PropMode::REPLACE, target, asked.property, asked.target, list.as_bytes())
        .unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: asked.time,
        requestor: target,
        selection: asked.selection,
        target: asked.target,
        property: asked.property,
    };
    x.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
    tell("XdndDrop", [source, 0, 0, 0, 0]);
}
