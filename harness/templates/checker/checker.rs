// Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
fn tokens(argument: usize) -> Vec<String> {
    let text = std::fs::read_to_string(std::env::args().nth(argument).unwrap()).unwrap();
    text.split_whitespace().map(String::from).collect()
}

fn main() {
    let (_given, output, answer) = (tokens(1), tokens(2), tokens(3));
    if output == answer {
        return;
    }

    // Decide here whether `output` is right for the input too.
    eprintln!("fill in the checker");
    std::process::exit(3);
}
