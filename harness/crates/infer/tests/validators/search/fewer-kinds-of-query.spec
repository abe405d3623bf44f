q: 1..=200
repeat q { op: "push" | "pop" }
require count(op, "pop") == 1
# Before it was restricted:
# q: 1..=200
# repeat q { op: "push" | "pop" }
