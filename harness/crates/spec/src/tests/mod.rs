//! Tests of the whole module, through its public interface.

mod generating;
mod hunting;
mod mutating;
mod printing;
mod properties;
mod reaching;
mod relations;
mod shaping;
mod validating;

use super::{Recipe, Spec};

const BUDGET: usize = 16 << 20;
const CITY: &str =
    "m: 1..=500, n: 1..=500\nrepeat m { g: [0..=2; n] }\nrequire g[0][0] == 0, g[m-1][n-1] == 0";

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap_or_else(|error| panic!("{text}\n{error:?}"))
}

fn generated(spec: &Spec, recipe: &Recipe, budget: usize) -> Vec<u8> {
    spec.generate(recipe, budget)
        .unwrap_or_else(|error| panic!("{}\n{}: {error:?}", spec.0.text, recipe.name()))
}

/// The integers of each line; other tokens are left out.
fn numbers(input: &[u8]) -> Vec<Vec<i128>> {
    let line = |line: &str| {
        line.split(' ')
            .filter_map(|token| token.parse().ok())
            .collect()
    };
    String::from_utf8_lossy(input).lines().map(line).collect()
}
