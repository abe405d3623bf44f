names_length: 1..=1000  # “1 <= names.length <= 1000”
repeat names_length where sum(names_size) <= 5000 {  # “(names[i].length) <= 5000”
    names: string("A-Z", 1..=1000)  # “1 <= names[i].length <= 1000”; “uppercase English letters”
    let names_size = len(names)
}
