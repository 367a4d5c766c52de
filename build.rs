//! The built-in levels, prefabs, templates and art are embedded, so a change to them needs a rebuild.

fn main() {
    for folder in ["assets", "levels", "prefabs", "templates", "project.ron"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // `cfg(web)` is Topple in a browser, and `cfg(bundled)` the player alone there. A game that builds the library for
    // WebAssembly is neither.
    let is_wasm = std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    if is_wasm && std::env::var_os("CARGO_FEATURE_PLAYER").is_some() {
        println!("cargo::rustc-cfg=web");
        if std::env::var_os("CARGO_FEATURE_EDITOR").is_none() {
            println!("cargo::rustc-cfg=bundled");
        }
    }
}
