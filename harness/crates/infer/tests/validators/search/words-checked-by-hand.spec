turn: "left" | "right"
