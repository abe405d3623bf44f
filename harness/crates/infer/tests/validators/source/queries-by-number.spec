n: 1..=50, q: 1..=50
repeat q {
    | kind: 1..=2, at: 1..=n
    | kind2: 3, l: 1..=n, r: l..=n
}
require len(kind2) >= 1
