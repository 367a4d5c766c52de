//! The built-in levels, prefabs, templates and art are embedded, so a change to them needs a rebuild.

fn main() {
    for folder in ["assets", "levels", "prefabs", "templates", "project.ron"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // `cfg(web)` is the browser's player. A game that builds the library for WebAssembly gets all of that.
    let is_wasm = std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    if is_wasm && std::env::var_os("CARGO_FEATURE_PLAYER").is_some() {
        println!("cargo::rustc-cfg=web");
    }
}
