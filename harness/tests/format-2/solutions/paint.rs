fn main() {
    let wall = std::fs::read_to_string("paint.in").unwrap();
    let colour = std::env::args().nth(1).unwrap();
    std::fs::write("paint.out", format!("{colour} {wall}")).unwrap();
}
