//! On a Windows laptop with two GPUs, OpenGL gets the slow one unless the program exports these.
//! build.rs has the linker export them.

// SAFETY: nothing else in the program has this name.
#[unsafe(export_name = "NvOptimusEnablement")]
#[used]
static PREFERS_NVIDIA: u32 = 1;

// SAFETY: nor this.
#[unsafe(export_name = "AmdPowerXpressRequestHighPerformance")]
#[used]
static PREFERS_AMD: u32 = 1;
