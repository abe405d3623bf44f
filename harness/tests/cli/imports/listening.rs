//! `listen`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use super::TASK;
use crate::sandbox::{Running, Sandbox};

#[test]
fn listen_takes_a_contest_past_an_idle_connection_and_turns_a_web_page_away() {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/boj_1000.py", "");
    let mut command = sandbox.command(&["listen", "--new", "--port", "0"]);
    let mut listener = Running(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(listener.0.stdout.take().unwrap()).lines();
    let greeting = lines.next().unwrap().unwrap();
    let address = greeting
        .split(' ')
        .find(|word| word.starts_with("127.0.0.1:"))
        .unwrap()
        .trim_end_matches('.');
    let post = |origin: &str, body: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        let head = format!(
            "Origin: {origin}\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        stream
            .write_all(format!("POST / HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].to_owned()
    };
    let _idle = TcpStream::connect(address).unwrap();
    assert_eq!(
        [
            post("https://blog.example", TASK),
            post("chrome-extension://a", "{")
        ],
        ["403", "400"]
    );
    assert!(!sandbox.path("cases").exists());
    for number in ["1", "2", "3"] {
        assert_eq!(
            post("chrome-extension://a", &TASK.replace("90001", number)),
            "200"
        );
        assert_eq!(
            sandbox.read(&format!("cases/boj_{number}/sample_1.out")),
            "1.5\n"
        );
        assert!(sandbox.path(&format!("solutions/boj_{number}.py")).exists());
    }
    #[cfg(unix)]
    {
        crate::sandbox::interrupt(&listener.0);
        assert_eq!(listener.0.wait().unwrap().code(), Some(130));
    }
}
