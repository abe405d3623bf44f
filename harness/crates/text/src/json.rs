//! Structs as JSON objects. Serde's derive macros would do the same, and take a tenth of the first build.

/// Writes these fields of a struct as an object, in this order.
#[macro_export]
macro_rules! written_as_json {
    ($name:ty { $($field:ident),+ $(,)? }) => {
        impl serde_core::Serialize for $name {
            fn serialize<S: serde_core::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                use serde_core::ser::SerializeMap;
                let mut object = serializer.serialize_map(None)?;
                $(object.serialize_entry(stringify!($field), &self.$field)?;)+
                object.end()
            }
        }
    };
}

/// Also reads them back, where a missing field counts as null. The fields after `..` are not kept.
#[macro_export]
macro_rules! kept_as_json {
    ($name:ty { $($field:ident),+ $(, ..$rest:expr)? $(,)? }) => {
        $crate::written_as_json!($name { $($field),+ });

        impl<'de> serde_core::Deserialize<'de> for $name {
            fn deserialize<D: serde_core::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let mut object = serde_json::Map::deserialize(deserializer)?;
                let mut take = |field| object.remove(field).unwrap_or_default();
                let fault = |field, error| serde_core::de::Error::custom(format!("{field}: {error}"));
                Ok(Self {
                    $($field: serde_json::from_value(take(stringify!($field))).map_err(|error| fault(stringify!($field), error))?,)+
                    $(..$rest)?
                })
            }
        }
    };
}
