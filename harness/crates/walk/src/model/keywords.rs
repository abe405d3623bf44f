//! The functions and conditions that a description can name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
    Abs,
    Gcd,
    Sum,
    Len,
    Count,
    Previous,
    Prime,
}

impl Function {
    pub const ALL: [Self; 9] = [
        Self::Min,
        Self::Max,
        Self::Abs,
        Self::Gcd,
        Self::Sum,
        Self::Len,
        Self::Count,
        Self::Previous,
        Self::Prime,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
            Self::Gcd => "gcd",
            Self::Sum => "sum",
            Self::Len => "len",
            Self::Count => "count",
            Self::Previous => "previous",
            Self::Prime => "prime",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Sorted,
    Descending,
    Distinct,
    Tree,
    Simple,
    Connected,
    Acyclic,
    Symmetric,
    Balanced,
}

impl Rule {
    pub const ALL: [Self; 9] = [
        Self::Sorted,
        Self::Descending,
        Self::Distinct,
        Self::Tree,
        Self::Simple,
        Self::Connected,
        Self::Acyclic,
        Self::Symmetric,
        Self::Balanced,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sorted => "sorted",
            Self::Descending => "descending",
            Self::Distinct => "distinct",
            Self::Tree => "tree",
            Self::Simple => "simple",
            Self::Connected => "connected",
            Self::Acyclic => "acyclic",
            Self::Symmetric => "symmetric",
            Self::Balanced => "balanced",
        }
    }
}
