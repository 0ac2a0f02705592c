//! Running scenarios, and comparing and measuring runs and tracks. None of it needs a window.

pub mod compare;
pub mod maps;
pub mod measure;
pub mod plot;
pub mod routes;
pub mod scenario;
pub mod sim;
pub mod tracks;
pub mod trials;
