//! The named signals of a room, which switches and the story set, and machines heed.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::base::error::Result;
use crate::base::ids::SignalId;
use crate::base::named::{from_text, unknown};
use crate::base::source::Source;
use crate::base::units::{Seconds, Ticks};
use crate::content::rules::{Condition, Test};
use crate::content::story::Conditions;
use crate::content::tuning::sections;
use crate::model::period::Tide;

/// Some of a room's signals, a bit for each.
pub type SignalSet = u64;
pub const MOST_SIGNALS: usize = SignalSet::BITS as usize;

sections! {
    SignalEntry {
        id: Spanned<SignalId>, lasts: Option<Seconds>, #[serde(default)] latched: bool,
        #[serde(default)] all: Vec<Spanned<WireName>>, #[serde(rename = "if")] when: Option<Conditions>,
    }
}

#[derive(Clone, Debug)]
pub struct Signal {
    pub id: SignalId,
    /// How long it stays on after whatever set it has stopped.
    pub lasts: Ticks,
    /// Once on it stays on, and is saved.
    pub is_latched: bool,
    /// It is set while all of these hold, if there are any...
    pub all: Vec<Wire>,
    /// ...and while these do.
    pub when: Option<Conditions>,
    /// It is the one that a tidal room has, which is on at high water.
    pub is_tide: bool,
}

impl Signal {
    fn high_tide() -> Self {
        let when = Spanned::new(0..0, Condition(vec![(Test::Tide(Tide::High), true)]));
        let id = "high-tide".parse().expect("it is an id");
        Self {
            id,
            lasts: 1,
            is_latched: false,
            all: Vec::new(),
            when: Some(vec![when]),
            is_tide: true,
        }
    }
}

/// One of a room's signals, or its opposite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub signal: usize,
    pub is_inverted: bool,
}

/// `NAME` or `not NAME`.
#[derive(Clone, Debug)]
pub struct WireName {
    pub id: SignalId,
    pub is_inverted: bool,
}

impl FromStr for WireName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["not", id] => Ok(Self { id: id.parse()?, is_inverted: true }),
            _ => Ok(Self { id: text.parse()?, is_inverted: false }),
        }
    }
}

impl<'de> Deserialize<'de> for WireName {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

/// The tide's, those of `entries`, and then a momentary one for each other that a switch names.
pub fn read_signals<'a>(
    is_tidal: bool,
    entries: &'a [SignalEntry],
    of_switches: impl Iterator<Item = &'a Spanned<SignalId>>,
    source: &Source,
) -> Result<Vec<Signal>> {
    let mut signals: Vec<Signal> = is_tidal.then(Signal::high_tide).into_iter().collect();
    let declared = entries.iter().map(|entry| (&entry.id, Some(entry)));
    for (name, entry) in declared.chain(of_switches.map(|name| (name, None))) {
        let id = name.get_ref().clone();
        match signals.iter().any(|signal| signal.id == id) {
            true if entry.is_none() => continue,
            true => return Err(source.blame(name, format!("a second signal is called `{id}`"))),
            false if signals.len() == MOST_SIGNALS => {
                let cause = format!("a room may have at most {MOST_SIGNALS} signals");
                return Err(source.blame(name, cause));
            }
            false => {}
        }
        signals.push(Signal {
            id,
            lasts: entry.and_then(|entry| entry.lasts).map_or(1, Seconds::ticks),
            is_latched: entry.is_some_and(|entry| entry.latched),
            all: Vec::new(),
            when: entry.and_then(|entry| entry.when.clone()),
            is_tide: false,
        });
    }
    for (index, entry) in entries.iter().enumerate() {
        let all = entry.all.iter().map(|name| wire(name, &signals, source));
        signals[usize::from(is_tidal) + index].all = all.collect::<Result<_>>()?;
    }
    Ok(signals)
}

pub fn wire(name: &Spanned<WireName>, signals: &[Signal], source: &Source) -> Result<Wire> {
    let WireName { id, is_inverted } = name.get_ref();
    let missing =
        || source.blame(name, unknown("signal", id.as_ref(), signals.iter().map(|s| &s.id)));
    let signal = signals.iter().position(|signal| signal.id == *id).ok_or_else(missing)?;
    Ok(Wire { signal, is_inverted: *is_inverted })
}

/// `signal`, and every other that it helps to set.
pub fn downstream(signal: usize, signals: &[Signal]) -> SignalSet {
    let mut set: SignalSet = 1 << signal;
    for _ in signals {
        for (index, each) in signals.iter().enumerate() {
            set |=
                SignalSet::from(each.all.iter().any(|wire| set >> wire.signal & 1 == 1)) << index;
        }
    }
    set
}
