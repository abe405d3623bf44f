fn twice(numbers: Vec<i32>) -> Vec<i32> { numbers.iter().map(|x| 2 * x).collect() }
