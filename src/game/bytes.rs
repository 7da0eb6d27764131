//! Amounts of memory as people type and read them: `512M`, `1.5 GiB`.

use std::fmt;
use std::str::FromStr;

use super::{InputError, quoted};

const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u64);

/// Every unit is a power of 1,024, however it is spelled.
impl FromStr for Bytes {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Bytes, InputError> {
        let lower = text.trim().to_lowercase().replace('_', "");
        let amount = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
        let mut units = (1..).zip(['k', 'm', 'g', 't']);
        let unit = units.find_map(|(power, letter)| Some((amount.strip_suffix(letter)?, power)));
        let (number, power) = unit.unwrap_or((amount, 0));
        let bytes = number.trim().parse::<f64>().ok().map(|number| number * 1024f64.powi(power));
        let fail = |why: &str| Err(InputError::new(format!("{} is {why}: write it like 512M or 2G", quoted(text))));
        match bytes.filter(|bytes| bytes.is_finite()) {
            None => fail("not an amount of memory"),
            Some(bytes) if bytes < MIB as f64 => fail("less than the minimum of 1 MiB"),
            Some(bytes) => Ok(Bytes(bytes as u64)),
        }
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.div_ceil(MIB) {
            mebibytes @ ..1024 => write!(f, "{mebibytes} MiB"),
            mebibytes => write!(f, "{:.1} GiB", mebibytes as f64 / 1024.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_half_a_gibibyte() {
        for text in ["512M", "512 MiB", "512mb", "0.5G", " .5 GB ", "524288k", "536_870_912"] {
            assert_eq!(text.parse(), Ok(Bytes(512 * MIB)), "{text}");
        }
        for text in ["", "G", "512", "-1G", "lots", "nanG", "infG", "1,5G"] {
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
        assert_eq!([1, 512 * MIB, 1536 * MIB].map(|bytes| Bytes(bytes).to_string()), ["1 MiB", "512 MiB", "1.5 GiB"]);
    }
}
