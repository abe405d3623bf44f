n: 2..=60
a: [1..=500; n] where descending(a), distinct(a)
