first_length: 1..=6  # “1 <= first.length <= 6”
first: string("a-z", first_length)  # “lowercase English letters”
last: string("a-z", first_length)  # “lowercase English letters”
require first != last  # “first != last”
