fn main() {
    // The folder is compiled in, and cargo would not notice a new file in it.
    println!("cargo:rerun-if-changed=../../prompts");
}
