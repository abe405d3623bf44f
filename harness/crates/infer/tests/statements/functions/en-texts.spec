page: string(" a-z", 1..=10^4) where page != " " || previous(page) != " "  # “1 <= motto.length <= page.length <= 10^4”; “lowercase English letters and spaces”; LikeExamples("page")
motto: string("a-z", 1..=len(page))  # “1 <= motto.length <= page.length <= 10^4”; “lowercase English letters”
