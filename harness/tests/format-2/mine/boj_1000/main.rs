fn main() {
    println!("{}", if cfg!(school) { 3 } else { 0 });
}
