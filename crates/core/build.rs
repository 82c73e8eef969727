//! Finds the built-in games. A package holds a copy of them, made through the link `games`, but a clone on Windows
//! may have no links.

use std::path::Path;

fn main() {
    let folder = if Path::new("games").is_dir() { "games" } else { "../../examples" };
    println!("cargo::rustc-env=GAMES_FOLDER={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
