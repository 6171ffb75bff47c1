//! `cargo bench --features bench [-- NAME]`

fn main() -> Result<(), wornlight::Error> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    wornlight::benchmarks(&filter.unwrap_or_default())
}
