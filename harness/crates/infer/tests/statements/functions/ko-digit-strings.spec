codes_length: 1..=3000  # “codes의 길이는 1 이상 3,000 이하입니다”
repeat codes_length where distinct(codes) {  # “같은 번호가 중복해서 들어있지”
    codes: string("0-9", 2..=12)  # “각 번호의 길이는 2 이상 12 이하입니다”; LettersFromExamples("codes")
}
