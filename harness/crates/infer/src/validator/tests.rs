//! What the source alone gives. The guesses need a compiler, and are tested in `tests/cli/validators.rs`.

use super::candidate::Candidate;
use super::{cpp, settle, walk};

fn first_draft(source: &str) -> Option<Candidate> {
    let (mut schema, checks) = walk::walk(&cpp::parse(&[source.into()]));
    let blocks = settle::settle(&mut schema, &checks);
    Candidate::new(schema, blocks.into())
}

/// `SP` and `NL` are the separators.
fn validator(before: &str, body: &str) -> String {
    let macros = "#define SP inf.readSpace();\n#define NL inf.readEoln();";
    format!(
        "#include \"testlib.h\"\n{macros}\n{before}\nint main(int argc, char* argv[]) {{\nregisterValidation(argc, argv);\n{body}\ninf.readEof();\n}}"
    )
}

struct Row {
    before: &'static str,
    body: &'static str,
    description: &'static str,
}

const fn row(body: &'static str, description: &'static str) -> Row {
    Row {
        before: "",
        body,
        description,
    }
}

const ROWS: &[Row] = &[
    row(
        r#"int n = inf.readInt(1, 2e5, "n"); SP inf.readLong(0, 1LL * n * (n - 1) / 2, "k"); NL
           auto a = inf.readInts(n, INT_MIN, 1'000'000'000, "a_i"); NL
           for (int x : a) ensure(x != 0 && x > -5);"#,
        "n: 1..=200_000, k: 0..=n*(n-1)/2\na: [-4..=10^9 except 0; n]",
    ),
    row(
        r#"int n = inf.readInt(2, 100); SP int q = inf.readInt(1, 100); NL
           while (q--) { int l = inf.readInt(1, n); SP int r = inf.readInt(1, n); NL if (l >= r) quitf(_fail, "order"); }"#,
        "n: 2..=100, q: 1..=100\nrepeat q { l: 1..=n, r: l+1..=n }",
    ),
    row(
        r#"int n = inf.readInt(2, 9, "n"); NL
           for (int i = 2; i <= n; i++) { inf.readInt(1, i - 1, format("p[%d]", i)); if (i < n) SP else NL }"#,
        "n: 2..=9\np: [1..=i-1; i in 2..=n]",
    ),
    row(
        r#"int t = inf.readInt(1, 100, "t"); NL long long total = 0;
           for (int test = 0; test < t; ++test) {
               int h = inf.readInt(1, 1000, "h"); SP int w = inf.readInt(1, 1000, "w"); NL
               total += 1LL * h * w; ensuref(total <= 5000, "too large");
           }"#,
        "t: 1..=100\nrepeat t {\nh: 1..=1000, w: 1..=1000\nlet amount = h*w\n}\nrequire sum(amount) <= 5000",
    ),
    row(
        r##"int h = inf.readInt(2, 50, "h"); SP int w = inf.readInt(2, 50, "w"); NL
           std::vector<std::string> g(h); int starts = 0, exits = 0;
           for (int y = 0; y < h; y++) g[y] = inf.readLine("[.#SE]{" + std::to_string(w) + "}", "row");
           for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
               if (g[y][x] == 'S') starts++; else if (g[y][x] == 'E') exits++;
           }
           ensure(starts == 1 && exits >= 1 && g[0][0] != '#');"##,
        "h: 2..=50, w: 2..=50\nrepeat h { row: string(\"#.ES\", w) }\nrequire count(row, \"S\") == 1\nrequire count(row, \"E\") >= 1\nrequire row[0][0] != \"#\"",
    ),
    row(
        r#"int n = inf.readInt(1, 80, "n"); NL std::string s = inf.readToken(); NL
           ensure((int)s.size() == n); for (char c : s) ensure(isdigit(c) || c == 'x');"#,
        "n: 1..=80\ns: string(\"0-9x\", n)",
    ),
    row(
        r#"int q = inf.readInt(1, 50, "q"); NL
           for (int i = 0; i < q; i++) {
               std::string op = inf.readToken("[a-z]+", "op");
               if (op == "push") { SP inf.readInt(1, 9, "x"); } else ensuref(op == "pop", "what?");
               NL
           }"#,
        "q: 1..=50\nrepeat q {\n| op: \"push\", x: 1..=9\n| op2: \"pop\"\n}",
    ),
    row(
        r#"int tests = 0;
           while (true) {
               int a = inf.readInt(0, 99, "a"); SP int b = inf.readInt(0, 99, "b"); NL
               if (a == 0 && b == 0) break;
               ensure(a > 0 && b > 1); ensure(++tests <= 30);
           }"#,
        "repeat 1..=30 { a: 1..=99, b: 2..=99 }\n0, 0",
    ),
    row(
        r#"inf.readToken("YES|NO", "answer"); SP inf.readToken("id-(a|b)", "tag"); SP
           inf.readStrictDouble(0.5, 100, 1, 3, "rate"); SP
           std::string k = inf.readToken("0|[1-9][0-9]{0,8}", "k"); ensure(std::stoi(k) <= 500); NL"#,
        "answer: \"YES\" | \"NO\", tag: \"id-a\" | \"id-b\", rate: 0.500..=100.000, k: 0..=500",
    ),
    Row {
        before: "#define forn(i, n) for (int i = 0; i < int(n); i++)\nconst int MOST = 1 << 10;\nstruct Point { int x, y; };
                 int coordinate(const char* name) { return inf.readInt(-MOST, MOST, name); }",
        body: r#"int n = inf.readInt(3, MOST, "n"); NL std::vector<Point> p(n);
                 forn(i, n) { p[i].x = coordinate("x"); SP p[i].y = coordinate("y"); NL }
                 forn(i, n) ensure(p[i].x <= p[i].y);"#,
        description: "n: 3..=1024\nrepeat n { x: -1024..=1024, y: x..=1024 }",
    },
];

#[test]
fn plain_checks_become_bounds_and_requirements() {
    for row in ROWS {
        let draft = first_draft(&validator(row.before, row.body)).expect(row.body);
        let lines: Vec<&str> = draft.text.lines().map(str::trim).collect();
        assert_eq!(lines.join("\n"), row.description);
        assert!(draft.schema.has_true_bounds(), "{}", row.body);
    }
}

#[test]
fn a_size_that_the_validator_does_not_limit_is_not_claimed() {
    for body in [
        r#"inf.readToken("[a-z]+", "s"); NL"#,
        r#"while (!inf.seekEof()) { inf.readInt(1, 9, "x"); NL }"#,
        r#"int n = inf.readInt(1, 9, "n"); NL for (int i = 0; i < secret(n); i++) { inf.readInt(1, 9); NL }"#,
        r#"inf.readInt(1, secret(), "n"); NL"#,
    ] {
        let draft = first_draft(&validator("", body)).expect(body);
        assert!(!draft.schema.has_true_bounds(), "{body}");
    }
}

#[test]
fn no_source_makes_the_walk_panic_or_stall() {
    let pieces = [
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        ";",
        "-",
        "*",
        "!",
        "0",
        "n",
        "i",
        "\"",
        "'",
        "<",
        "break;",
        "return;",
        "NL",
        "170141183460469231731687303715884105727",
        "1e999",
        "\"[^\"",
        "for (;;)",
        "if (n)",
        "main();",
        "가",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        let row = &ROWS[rng.usize(..ROWS.len())];
        let source = validator(row.before, row.body);
        let mut words: Vec<&str> = source.split_inclusive([' ', '(', ',', ';']).collect();
        for _ in 0..rng.usize(1..4) {
            let (at, other) = (rng.usize(..words.len()), words[rng.usize(..words.len())]);
            words[at] = if rng.bool() {
                other
            } else {
                pieces[rng.usize(..pieces.len())]
            };
        }
        first_draft(&words.concat());
    }
    for piece in [
        "(",
        "{",
        "-",
        "if (n) ",
        "n + ",
        "n = n * n;",
        "if (n > 1) return 0;",
        "for (;;) ",
        "a[0]",
        "[&]{",
        "f(f(n));",
    ] {
        let body = format!(
            "int n = inf.readInt(1, 9); {} inf.readInt(1, n);",
            piece.repeat(2000)
        );
        first_draft(&validator(
            "#define a a a a a a a a a\nint f(int n) { return f(n) + f(n); }",
            &body,
        ));
    }
}
