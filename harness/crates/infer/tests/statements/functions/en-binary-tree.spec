root_length: 1..=2000  # “the range [1, 2000]”
root: [-5000..=5000; root_length] where distinct  # “-5000 <= Node.val <= 5000”; “tree are unique”
