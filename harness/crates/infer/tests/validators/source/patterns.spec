n: 1..=20
answer: "YES" | "NO", tag: "id-a" | "id-b", string("A-Z", 1) ~ name: string("a-z", 0..=n), code: string("!-`{-~", 3), string("0-9", 3) ~ "-" ~ phone: string("0-9", 4)
sentence: string(" a-z", 1..=40)
[bytes: string("01", 8); n]
