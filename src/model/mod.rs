//! What a scene declares, is given and emits.

pub mod document;
pub mod event;
pub mod frame;
pub mod params;
pub mod random;
pub mod rules;
