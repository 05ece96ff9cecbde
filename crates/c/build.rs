//! Tells the linker what to call the shared library, and where its symbols go.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    // A program records the library's own name, and not the path that it was linked from. The name has
    // no number: the binary interface only grows, and a program can then run against Cargo's own
    // folder, where a numbered file would be missing.
    let argument = if variable("CARGO_CFG_TARGET_OS") == "linux" {
        "-Wl,-soname,libquadrica.so".to_owned()
    } else if variable("CARGO_CFG_TARGET_VENDOR") == "apple" {
        // The padding leaves `install.sh` room for the installed path.
        "-Wl,-install_name,@rpath/libquadrica.dylib,-headerpad_max_install_names".to_owned()
    } else if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        // `quadrica.pdb` is the command's.
        format!("/PDB:{}\\quadrica-c.pdb", variable("OUT_DIR"))
    } else {
        return;
    };
    println!("cargo::rustc-link-arg-cdylib={argument}");
}
