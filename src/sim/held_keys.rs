//! The keys that a run should see. A tap that falls between two ticks still counts for one.

use crate::event::Keys;

#[derive(Default)]
pub struct HeldKeys {
    down: Keys,
    /// Those that went down since the last tick.
    pressed: Keys,
}

impl HeldKeys {
    /// Returns what the run should hold now.
    pub fn change_to(&mut self, down: Keys) -> Keys {
        self.pressed = self.pressed.with(down.without(self.down));
        self.down = down;
        down.with(self.pressed)
    }

    /// What the run should hold from here on, if the tick has used up a tap.
    pub fn after_tick(&mut self) -> Option<Keys> {
        let tapped = self.pressed.without(self.down) != Keys::default();
        let down = self.forget_taps();
        tapped.then_some(down)
    }

    /// Returns the keys that are really down.
    pub fn forget_taps(&mut self) -> Keys {
        self.pressed = Keys::default();
        self.down
    }
}
