//! The built-in levels, prefabs, templates and art are embedded, so a change to them needs a rebuild.

fn main() {
    for folder in ["assets", "levels", "prefabs", "templates", "project.ron"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
