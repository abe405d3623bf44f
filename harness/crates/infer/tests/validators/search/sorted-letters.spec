s: string("a-z", 1..=30) where sorted
