//! The table of results.

pub const TICKS: usize = 20;

pub fn heading(rounds: u16) {
    println!("\nThe first {TICKS} ticks, as the median of {rounds} rounds");
    println!("{:<20} {:>7} {:>18} {:>18}", "", "threads", "ns a boid a tick", "times steerlab's");
}

/// Each list has the seconds of every round, for `count` boids.
pub fn rows<'a>(
    threads: usize,
    count: usize,
    ours: Vec<f64>,
    theirs: impl Iterator<Item = (&'a str, Vec<f64>)>,
) {
    let ours = cost(ours, count);
    let theirs = theirs.map(|(name, seconds)| (name, cost(seconds, count)));
    for (name, cost) in std::iter::once(("steerlab", ours)).chain(theirs) {
        println!("{name:<20} {threads:>7} {cost:>18.1} {:>18.1}", cost / ours);
    }
}

/// The median round's nanoseconds for a boid and a tick.
pub fn cost(mut seconds: Vec<f64>, count: usize) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2] * 1e9 / (TICKS * count) as f64
}
