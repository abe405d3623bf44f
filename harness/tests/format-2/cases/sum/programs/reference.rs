fn main() {
    let mut sum = 0;
    for word in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace() {
        sum += word.parse().unwrap_or(0);
    }
    println!("{sum}");
}
