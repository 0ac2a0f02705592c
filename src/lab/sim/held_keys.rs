//! The keys that a run should see. A tap that falls between two ticks still counts for one.

use crate::model::event::Keys;

#[derive(Default)]
pub struct HeldKeys {
    down: Keys,
    /// The keys that were pressed since the last tick, even if they have been released.
    pressed: Keys,
}

impl HeldKeys {
    /// Says whether a key went down.
    pub fn change_to(&mut self, down: Keys) -> bool {
        let new = down.without(self.down);
        (self.down, self.pressed) = (down, self.pressed.with(new));
        new != Keys::default()
    }

    pub fn for_next_tick(&self) -> Keys {
        self.down.with(self.pressed)
    }

    /// Call it after each tick.
    pub fn clear_taps(&mut self) {
        self.pressed = Keys::default();
    }
}
