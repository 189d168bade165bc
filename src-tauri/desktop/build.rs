fn main() {
    // The built page is compiled in, so a new build of it must not leave an old one in the binary.
    if std::env::var_os("TAURI_CONFIG").is_some() {
        println!("cargo:rerun-if-changed=ui/dist");
    }
    tauri_build::build();
}
