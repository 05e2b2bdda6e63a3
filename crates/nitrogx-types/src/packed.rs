//! Serde adapters that store plain data as one run of little-endian bytes, which is a copy and not a loop.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use bytemuck::Pod;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserializer, Serializer};

struct Items<T>(PhantomData<T>);

impl<'de, T: Pod> Visitor<'de> for Items<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a multiple of {} bytes", size_of::<T>())
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<T>, E> {
        if !bytes.len().is_multiple_of(size_of::<T>()) {
            return Err(E::invalid_length(bytes.len(), &self));
        }
        Ok(bytemuck::pod_collect_to_vec(bytes))
    }

    /// Formats without a byte string, such as JSON, give a sequence of numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Vec<T>, A::Error> {
        let bytes: Result<Vec<u8>, _> = core::iter::from_fn(|| sequence.next_element().transpose()).collect();
        self.visit_bytes(&bytes?)
    }
}

/// For a `Vec` of plain items.
pub mod items {
    use super::{Deserializer, Items, PhantomData, Pod, Serializer, Vec};

    pub fn serialize<T: Pod, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(items))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        deserializer.deserialize_bytes(Items(PhantomData))
    }
}

/// For one plain value.
pub mod value {
    use super::{Deserializer, Error, Pod, Serializer, items};

    pub fn serialize<T: Pod, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        items::serialize(core::slice::from_ref(value), serializer)
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        match items::deserialize(deserializer)?[..] {
            [value] => Ok(value),
            _ => Err(D::Error::custom("a field has the wrong size")),
        }
    }
}
