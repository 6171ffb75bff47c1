//! `cargo bench --bench link --features ssh [-- NAME]`: the real binary, seen from a terminal.
//! The methods are in docs/performance.md.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it is a stopwatch")]

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
#[path = "../../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    linux::measure(
        &std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default(),
    );
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark needs Linux.");
}
