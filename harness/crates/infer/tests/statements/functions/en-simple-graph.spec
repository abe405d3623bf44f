n: 2..=50  # “2 <= n <= 50”
links_length: 0..=min(200, n*(n-1)/2)  # “0 <= links.length <= min(200, n * (n - 1) / 2)”
links: [links_0: 1..=n, links_1: 1..=n except links_0; links_length] where simple(links_0, links_1)  # “1 <= links[i][0], links[i][1] <= n”; “links[i][0] != links[i][1]”; “are no repeated edges”
