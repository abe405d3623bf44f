//! Programmers 1832: count the routes that go right or down through a city where some crossings are
//! closed (1) and some allow no turn (2).

use solutions::modular::Mod;

type Count = Mod<20_170_805>;

fn main() {
    let mut input = solutions::io::stdin();
    let (rows, columns): (usize, usize) = (input.read(), input.read());

    // The routes that enter the current row from above, by column. The car starts as one of them.
    let mut down = vec![Count::new(0); columns];
    down[0] = Count::new(1);
    for _ in 0..rows {
        let mut right = Count::new(0);
        for down in &mut down {
            match input.read::<u8>() {
                0 => (right, *down) = (right + *down, right + *down),
                1 => (right, *down) = (Count::new(0), Count::new(0)),
                _ => {}
            }
        }
    }
    println!("{}", down[columns - 1]);
}
