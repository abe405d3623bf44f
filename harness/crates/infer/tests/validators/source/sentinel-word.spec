repeat 1..=100 {
    word: string("#a-z", 1..=20)
    require word != "#"
}
"#"
# The bounds are not claimed.
