//! The little language in which content asks about a game and changes it.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::base::ids::{
    BackgroundId, EnemyId, MarkId, MessageId, QuestId, RoomId, SignalId, StepId, ThingId, TopicId,
};
use crate::base::named::{from_text, named_enum};
use crate::base::units::Coins;
use crate::model::character::{Form, Relationship, Stance};
use crate::model::gear::Gear;
use crate::model::period::{Period, Tide};

named_enum! {
    pub enum Standing as "state of a quest" { New = "new", Active = "active", Done = "done" }
}

named_enum! {
    /// Something that a new player is to be told about when they come to it.
    pub enum Meeting as "thing to meet" {
        Target = "target", NewVerb = "new-verb", Figure = "figure", LockedDoor = "locked-door",
        ShadeDoor = "shade-door", CrackedFloor = "cracked-floor", Ring = "ring", Lever = "lever",
        Bell = "bell", Lantern = "lantern", FairyHole = "fairy-hole", Crawlway = "crawlway",
        FairyRing = "fairy-ring", Wick = "wick", Latch = "latch", Cover = "cover", Beam = "beam",
        Mirror = "mirror",
    }
}

#[derive(Clone, Debug)]
pub enum Test {
    Is(BackgroundId),
    Knows(TopicId),
    Has(ThingId),
    Marked(MarkId),
    Quest(QuestId, Standing),
    QuestAt(QuestId, StepId),
    Regards(ThingId, Relationship),
    During(Period),
    In(RoomId),
    Near(ThingId),
    Owns(Gear),
    Beaten(EnemyId),
    Sees(EnemyId),
    /// It is awake, and has come to this phase or a later one. The first is 1.
    Fighting(EnemyId, usize),
    Jars(u32),
    Form(Form),
    Coins(Coins),
    Wounded,
    Corpse,
    Tethered(EnemyId),
    Unnoticed,
    Watched,
    Rehearsing,
    Signal(SignalId),
    Cleared,
    Astray,
    /// In percent.
    Strayed(u32),
    Beacons(usize),
    Stance(Stance),
    /// So many are in sight.
    Enemies(usize),
    Meeting(Meeting),
    Tide(Tide),
    Scouting,
    Hidden,
    /// So many marks begin with this.
    Marks(usize, MarkId),
}

/// It holds when any of its tests gives the answer beside it.
#[derive(Clone, Debug)]
pub struct Condition(pub Vec<(Test, bool)>);

#[derive(Clone, Debug)]
pub enum Consequence {
    Learn(TopicId),
    Regard(ThingId, Relationship),
    Give(ThingId),
    Take(ThingId),
    Mark(MarkId),
    Unmark(MarkId),
    Raise(SignalId),
    Lower(SignalId),
    Quest(QuestId, StepId),
    Finish(QuestId),
    Message(MessageId),
    Heal,
    Shard,
    Jar,
    Gain(Gear),
    Earn(Coins),
    Pay(Coins),
    Smith,
    Ending,
}

fn number<T: FromStr>(word: &str, what: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("`{word}` is not {what}"))
}

fn coins(word: &str) -> Result<Coins, String> {
    number(word, "a number of coins")
}

fn test(words: &[&str]) -> Result<Test, String> {
    Ok(match *words {
        ["is", id] => Test::Is(id.parse()?),
        ["knows", id] => Test::Knows(id.parse()?),
        ["has", id] => Test::Has(id.parse()?),
        ["marked", id] => Test::Marked(id.parse()?),
        ["quest", id, standing] => Test::Quest(id.parse()?, standing.parse()?),
        ["quest", id, "at", step] => Test::QuestAt(id.parse()?, step.parse()?),
        ["regards", id, how] => Test::Regards(id.parse()?, how.parse()?),
        ["during", period] => Test::During(period.parse()?),
        ["in", id] => Test::In(id.parse()?),
        ["near", id] => Test::Near(id.parse()?),
        ["owns", gear] => Test::Owns(gear.parse()?),
        ["beaten", id] => Test::Beaten(id.parse()?),
        ["sees", id] => Test::Sees(id.parse()?),
        ["fighting", id] => Test::Fighting(id.parse()?, 1),
        ["fighting", id, "phase", phase] => Test::Fighting(id.parse()?, number(phase, "a phase")?),
        ["jars", least] => Test::Jars(number(least, "a number of jars")?),
        ["form", form] => Test::Form(form.parse()?),
        ["coins", least] => Test::Coins(coins(least)?),
        ["wounded"] => Test::Wounded,
        ["corpse"] => Test::Corpse,
        ["tethered", id] => Test::Tethered(id.parse()?),
        ["unnoticed"] => Test::Unnoticed,
        ["watched"] => Test::Watched,
        ["rehearsing"] => Test::Rehearsing,
        ["signal", id] => Test::Signal(id.parse()?),
        ["cleared"] => Test::Cleared,
        ["astray"] => Test::Astray,
        ["strayed", least] => Test::Strayed(number(least, "a percentage")?),
        ["beacons", least] => Test::Beacons(number(least, "a number of beacons")?),
        ["stance", stance] => Test::Stance(stance.parse()?),
        ["enemies", least] => Test::Enemies(number(least, "a number of enemies")?),
        ["tide", tide] => Test::Tide(tide.parse()?),
        ["scouting"] => Test::Scouting,
        ["hidden"] => Test::Hidden,
        ["marks", least, start] => Test::Marks(number(least, "a number of marks")?, start.parse()?),
        ["meets", what] => Test::Meeting(what.parse()?),
        _ => {
            let forms = "is, knows, has, marked, quest, regards, during, in, near, owns, \
                         beaten, sees, fighting, form, coins, jars, wounded, corpse, tethered, \
                         unnoticed, watched, signal, cleared, astray, strayed, beacons, stance, \
                         enemies, rehearsing, tide, scouting, hidden, marks or meets";
            return Err(format!("`{}` is not a condition: begin with {forms}", words.join(" ")));
        }
    })
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let clause = |words: &[&str]| match words {
            ["not", rest @ ..] => Ok((test(rest)?, false)),
            _ => Ok((test(words)?, true)),
        };
        words.split(|word| *word == "or").map(clause).collect::<Result<_, _>>().map(Self)
    }
}

impl FromStr for Consequence {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["learn", id] => Self::Learn(id.parse()?),
            ["regard", id, how] => Self::Regard(id.parse()?, how.parse()?),
            ["give", id] => Self::Give(id.parse()?),
            ["take", id] => Self::Take(id.parse()?),
            ["mark", id] => Self::Mark(id.parse()?),
            ["unmark", id] => Self::Unmark(id.parse()?),
            ["raise", id] => Self::Raise(id.parse()?),
            ["lower", id] => Self::Lower(id.parse()?),
            ["quest", id, step] => Self::Quest(id.parse()?, step.parse()?),
            ["finish", id] => Self::Finish(id.parse()?),
            ["message", id] => Self::Message(id.parse()?),
            ["heal"] => Self::Heal,
            ["shard"] => Self::Shard,
            ["jar"] => Self::Jar,
            ["gain", gear] => Self::Gain(gear.parse()?),
            ["earn", amount] => Self::Earn(coins(amount)?),
            ["pay", amount] => Self::Pay(coins(amount)?),
            ["smith"] => Self::Smith,
            ["ending"] => Self::Ending,
            _ => {
                let forms = "learn, regard, give, take, mark, unmark, raise, lower, quest, finish, \
                             message, heal, shard, jar, gain, earn, pay, smith or ending";
                return Err(format!("`{text}` is not a consequence: begin with {forms}"));
            }
        })
    }
}

impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

impl<'de> Deserialize<'de> for Consequence {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}
