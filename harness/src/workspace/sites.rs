//! The sites whose problems have numbers: what people call them, and what their links look like.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Baekjoon,
    Programmers,
    LeetCode,
    Swea,
    /// One whose numbers make no id, and must not be taken for Baekjoon's.
    Other,
}

/// A word is one of these, or holds one that is longer than [`LONGEST_ABBREVIATION`] bytes.
#[rustfmt::skip]
const NAMES: [(Site, &[&str]); 5] = [
    (Site::Baekjoon, &["boj", "bj", "baekjoon", "baekjun", "backjoon", "beakjoon", "acmicpc", "백준"]),
    (Site::Programmers, &["programmers", "pgs", "prg", "pgm", "pg", "프로그래머스"]),
    (Site::LeetCode, &["leetcode", "leethub", "leet", "lc", "리트코드"]),
    (Site::Swea, &["swea", "swexpert", "sw"]),
    (Site::Other, &[
        "codeforces", "cf", "atcoder", "jungol", "jol", "정올", "codeup", "코드업", "softeer", "소프티어", "codetree",
        "코드트리", "goorm", "구름", "cses", "euler", "uva", "poj", "hdu", "luogu", "timus", "spoj", "kattis",
        "hackerrank", "codechef", "yukicoder", "algospot", "usaco", "aoj", "beecrowd", "lintcode", "gfg", "geeksforgeeks",
        "doj", "goormlevel",
    ]),
];
const LONGEST_ABBREVIATION: usize = 5;

/// What stands before a problem's number in a link.
const LINKS: [(Site, &str); 4] = [
    (Site::Baekjoon, "acmicpc.net/problem/"),
    (Site::Baekjoon, "boj.kr/"),
    (Site::Baekjoon, "icpc.me/"),
    (Site::Programmers, "/lessons/"),
];

impl Site {
    /// The site that the name of a file or folder mentions, if it mentions only one.
    pub fn named_in(name: &str) -> Option<Self> {
        // The extension of this name keeps the solutions of three sites.
        let name = name.to_lowercase().replace("baekjoonhub", "");
        let mut found = None;
        for word in name.split(|it: char| !it.is_alphabetic()) {
            if word.len() < 2 {
                continue;
            }
            let fits = |known: &&str| {
                word == *known
                    || known.len() > LONGEST_ABBREVIATION
                        && word.len() > known.len()
                        && word.contains(known)
            };
            for (site, names) in NAMES {
                if names.iter().any(fits) && *found.get_or_insert(site) != site {
                    return None;
                }
            }
        }
        found
    }

    /// For the ids that start with the name of their site's profile.
    pub fn of_id(id: &str) -> Option<Self> {
        match id.split_once('_')?.0 {
            "programmers" => Some(Self::Programmers),
            "leetcode" => Some(Self::LeetCode),
            "swea" => Some(Self::Swea),
            _ => None,
        }
    }

    /// Whether one of its problems can have this number.
    pub fn has(self, number: u32) -> bool {
        match self {
            Self::Baekjoon | Self::Swea => (1000..100_000).contains(&number),
            Self::Programmers => (1000..1_000_000).contains(&number),
            Self::LeetCode => (1..10_000).contains(&number),
            Self::Other => false,
        }
    }
}

/// A problem of a site.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbered {
    pub site: Site,
    pub number: u32,
}

impl Numbered {
    pub fn id(self) -> String {
        let prefix = match self.site {
            Site::Baekjoon => "boj",
            Site::Programmers => "programmers",
            Site::LeetCode => "leetcode",
            Site::Swea => "swea",
            Site::Other => "problem",
        };
        format!("{prefix}_{}", self.number)
    }
}

/// The different problems that a text links to.
pub fn linked_in(text: &str) -> Vec<Numbered> {
    let mut problems = Vec::new();
    for link in text.split_whitespace().filter(|word| word.contains('/')) {
        for (site, start) in LINKS {
            if site == Site::Programmers && !link.contains("programmers.co.kr/") {
                continue;
            }
            for rest in link.split(start).skip(1) {
                // `boj.kr/3f9a…` is a shared source.
                let word = rest.split(|it: char| !it.is_ascii_alphanumeric()).next();
                if let Some(number) = word.and_then(|word| word.parse().ok())
                    && site.has(number)
                    && !problems.contains(&Numbered { site, number })
                {
                    problems.push(Numbered { site, number });
                }
            }
        }
    }
    problems
}

/// The site of a link that holds no number.
pub fn linked_without_number(text: &str) -> Option<Site> {
    const HOSTS: [(Site, &str); 11] = [
        (Site::Programmers, "programmers.co.kr/)"),
        (Site::Programmers, "programmers.co.kr)"),
        (Site::LeetCode, "leetcode.com/problems/"),
        (Site::LeetCode, "leetcode.cn/problems/"),
        (Site::Swea, "swexpertacademy.com/"),
        (Site::Other, "codeforces.com/problemset/"),
        (Site::Other, "codeforces.com/contest/"),
        (Site::Other, "atcoder.jp/contests/"),
        (Site::Other, "jungol.co.kr/"),
        (Site::Other, "/doj.kr/"),
        (Site::Other, "level.goorm.io/"),
    ];
    let (site, _) = HOSTS.into_iter().find(|(_, host)| text.contains(host))?;
    Some(site)
}

/// `two-sum`, from the first link to a problem of LeetCode.
pub fn leetcode_slug(text: &str) -> Option<&str> {
    const LONGEST: usize = 200;
    let (_, link) = text
        .split_once("leetcode.com/problems/")
        .or_else(|| text.split_once("leetcode.cn/problems/"))?;
    let mut words = link.split(|it: char| !it.is_ascii_alphanumeric() && it != '-');
    words
        .next()
        .filter(|slug| (1..LONGEST).contains(&slug.len()))
}
