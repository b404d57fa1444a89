//! A protobuf message read by field number.
//!
//! Derived structs would not do: they drop unknown fields, which a rewrite must keep, and they reject a whole message
//! if one field changes its type, which is to be expected of an alpha API.

use prost::encoding::{self, DecodeContext, WireType};

#[derive(Default)]
pub struct Record<'a> {
    /// A message may be written in several parts, which merge.
    parts: Vec<&'a [u8]>,
}

struct Field<'a> {
    number: u32,
    value: Value<'a>,
    /// Key and value, as they were written.
    encoded: &'a [u8],
}

enum Value<'a> {
    Varint(u64),
    Bytes(&'a [u8]),
    Other,
}

impl<'a> Record<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        is_well_formed(bytes).then(|| Self { parts: vec![bytes] })
    }

    pub fn has(&self, number: u32) -> bool {
        self.values(number).next().is_some()
    }

    pub fn varint(&self, number: u32) -> Option<u64> {
        match self.values(number).last()? {
            Value::Varint(value) => Some(value),
            _ => None,
        }
    }

    pub fn flag(&self, number: u32) -> bool {
        self.varint(number).is_some_and(|value| value != 0)
    }

    /// Whether the field is anything but absent or false.
    pub fn may_be_true(&self, number: u32) -> bool {
        self.values(number).any(|value| !matches!(value, Value::Varint(0)))
    }

    pub fn bytes(&self, number: u32) -> Option<&'a [u8]> {
        self.repeated(number).last()
    }

    pub fn text(&self, number: u32) -> Option<&'a str> {
        str::from_utf8(self.bytes(number)?).ok()
    }

    /// Empty if the field is absent, and `None` only if it is there but is not text.
    pub fn text_or_empty(&self, number: u32) -> Option<&'a str> {
        if self.has(number) { self.text(number) } else { Some("") }
    }

    pub fn texts(&self, number: u32) -> impl Iterator<Item = &'a str> {
        self.repeated(number).filter_map(|bytes| str::from_utf8(bytes).ok())
    }

    pub fn record(&self, number: u32) -> Option<Self> {
        let parts: Vec<_> = self.repeated(number).collect();
        (!parts.is_empty() && parts.iter().all(|part| is_well_formed(part))).then_some(Self { parts })
    }

    /// The items of a repeated field, with `None` for one that is malformed.
    pub fn records(&self, number: u32) -> impl Iterator<Item = Option<Self>> {
        self.repeated(number).map(Self::parse)
    }

    fn repeated(&self, number: u32) -> impl Iterator<Item = &'a [u8]> {
        self.values(number).filter_map(|value| match value {
            Value::Bytes(bytes) => Some(bytes),
            _ => None,
        })
    }

    fn values(&self, number: u32) -> impl Iterator<Item = Value<'a>> {
        self.parts.iter().flat_map(|part| fields(part)).filter(move |field| field.number == number).map(|f| f.value)
    }
}

/// The message with the last field of this number that `edit` accepts replaced, and every other byte as it was.
pub fn splice(message: &[u8], number: u32, edit: impl Fn(&[u8]) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
    let mut end = 0;
    let candidates = fields(message).filter_map(|field| {
        end += field.encoded.len();
        match field.value {
            Value::Bytes(bytes) if field.number == number => Some((end - field.encoded.len(), end, edit(bytes)?)),
            _ => None,
        }
    });
    let (start, end, edited) = candidates.last()?;
    Some([message.get(..start)?, &bytes_field(number, &edited), message.get(end..)?].concat())
}

pub fn bytes_field(number: u32, value: &[u8]) -> Vec<u8> {
    let mut field = Vec::new();
    encoding::encode_key(number, WireType::LengthDelimited, &mut field);
    encoding::encode_varint(value.len() as u64, &mut field);
    field.extend_from_slice(value);
    field
}

pub fn varint_field(number: u32, value: u64) -> Vec<u8> {
    let mut field = Vec::new();
    encoding::uint64::encode(number, &value, &mut field);
    field
}

fn is_well_formed(bytes: &[u8]) -> bool {
    fields(bytes).map(|field| field.encoded.len()).sum::<usize>() == bytes.len()
}

/// Stops at the first malformed field.
fn fields(mut bytes: &[u8]) -> impl Iterator<Item = Field<'_>> {
    std::iter::from_fn(move || {
        let mut rest = Some(bytes).filter(|bytes| !bytes.is_empty())?;
        let (number, wire_type) = encoding::decode_key(&mut rest).ok()?;
        let value = match wire_type {
            WireType::Varint => Value::Varint(encoding::decode_varint(&mut rest).ok()?),
            WireType::LengthDelimited => {
                let length = prost::decode_length_delimiter(&mut rest).ok()?;
                Value::Bytes(rest.split_off(..length)?)
            }
            _ => {
                encoding::skip_field(wire_type, number, &mut rest, DecodeContext::default()).ok()?;
                Value::Other
            }
        };
        let encoded = bytes.split_off(..bytes.len() - rest.len())?;
        Some(Field { number, value, encoded })
    })
}
