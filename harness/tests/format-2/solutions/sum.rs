fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().flat_map(str::parse::<i64>);
    println!("{}", numbers.sum::<i64>());
}
