s: string(" 0-9A-Za-z", 1..=1000)
