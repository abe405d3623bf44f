//! Plain facts about an input, by which inputs that fail can be told from those that pass.

use std::collections::BTreeSet;

use harness_walk::edit::editable;
use harness_walk::model::{Kind, Model, Usage};
use harness_walk::{reach, read};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub field: String,
    pub fact: FieldFact,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FieldFact {
    Is(String),
    /// One of the field's many values is this.
    Holds(String),
    HasEqualValues,
    HasNegativeValue,
}

pub fn features(model: &Model, input: &[u8]) -> Vec<Feature> {
    let tape = read::record(model, input).unwrap_or_default();
    let mut features = Vec::new();
    for (id, var) in model.vars.iter().enumerate() {
        let cells = tape.column(id).map(|at| &tape.cells[at]);
        let column = Vec::from_iter(
            cells
                .filter(|cell| editable(model, cell).is_some())
                .map(|cell| cell.value),
        );
        let values = BTreeSet::from_iter(column.iter().copied());
        let is_lone = var.scope.repeats.is_empty() || var.usage != Usage::Value;
        let mut facts = Vec::new();
        // Where there are few values to choose from, any longer input has two equal ones.
        let has_choice = matches!(var.kind, Kind::Number { .. })
            && model.ranges[id].hi.saturating_sub(model.ranges[id].lo) >= 9;
        if !is_lone && has_choice && values.len() < column.len() {
            facts.push(FieldFact::HasEqualValues);
        }
        if values.first().is_some_and(|least| *least < 0) {
            facts.push(FieldFact::HasNegativeValue);
        }
        let fact = if is_lone {
            FieldFact::Is
        } else {
            FieldFact::Holds
        };
        facts.extend(values.into_iter().map(|value| fact(var.show(value.into()))));
        let field = reach::name(model, id);
        features.extend(facts.into_iter().map(|fact| Feature {
            field: field.clone(),
            fact,
        }));
    }
    features
}
