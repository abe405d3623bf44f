repeat 1..=500 { x: 1..=9 }
