s: string("()", 2..=800) where balanced  # “2 <= s.length <= 800”; “'(' or ')'”; “is a valid parentheses string”
