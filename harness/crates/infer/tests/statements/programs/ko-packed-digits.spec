R: 2..=50, C: 2..=50  # “2 ≤ R, C ≤ 50”
repeat R {
    s: string("01", C)  # LettersFromExamples("s")
}
