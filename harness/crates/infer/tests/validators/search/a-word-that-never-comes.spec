q: 1..=60
repeat q { op: "add" | "ask" }
# Before it was restricted:
# q: 1..=60
# repeat q { op: "add" | "ask" | "undo" }
