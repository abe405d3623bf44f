s: string("a-z", 1..=20) where distinct
