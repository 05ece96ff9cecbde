//! Gives the shared library a SONAME, so that a program records its name and not the path that it
//! was linked from. The name has no number: the binary interface only grows, and a program can then
//! run against Cargo's own folder, where a numbered file would be missing.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libquadrica.so");
    }
}
