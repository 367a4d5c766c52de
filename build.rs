//! The built-in levels, prefabs and art are embedded, so a change to them needs a rebuild.

fn main() {
    for folder in ["assets", "levels", "prefabs"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
