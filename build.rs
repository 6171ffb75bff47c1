//! Content and shaders are embedded in the binary, so a change to them must rebuild it. The
//! checker's cache is keyed by a digest of the source, so that no survey outlives its physics.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

fn main() {
    let mut digest = DefaultHasher::new();
    add(Path::new("src"), &mut digest);
    println!("cargo::rustc-env=WORNLIGHT_SOURCE_DIGEST={:016x}", digest.finish());
    for path in ["content", "frontends/gpu/shaders", "src"] {
        println!("cargo::rerun-if-changed={path}");
    }
}

fn add(path: &Path, digest: &mut DefaultHasher) {
    let Ok(entries) = fs::read_dir(path) else {
        return digest.write(&fs::read(path).unwrap_or_default());
    };
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    // The bot only reads surveys.
    paths.retain(|inner| !inner.ends_with("bot"));
    paths.sort();
    paths.iter().for_each(|inner| add(inner, digest));
}
