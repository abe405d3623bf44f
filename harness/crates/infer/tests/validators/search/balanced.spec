s: string("()", 2..=60) where balanced
