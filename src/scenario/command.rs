//! What a player does to the world between two ticks, by a menu, a click or a conversation's keys.
//! A recording writes each as an `@now` step.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use glam::Vec2;

use super::step::{point, slot, whole};
use crate::base::ids::EnemyId;
use crate::combat::kit::BuildChange;
use crate::model::action::Action;
use crate::model::options::{Assist, ProximityRule};
use crate::story::orders::Order;
use crate::world::Place;

/// Indices count from 0 here, and from 1 in a step.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayerCommand {
    Order(Order),
    TurnPage,
    SelectReply(usize),
    SelectNextReply,
    SelectPreviousReply,
    HighlightVerb(usize),
    Look(Vec2),
    /// A key that a lesson asks for was pressed.
    Learn(Action),
    BuildChange(BuildChange),
    ReturnToLantern,
    Travel(Place),
    Refight(EnemyId),
    Measure(ProximityRule),
    /// These, and no others.
    Assist(BTreeSet<Assist>),
    CloseMenus,
}

impl fmt::Display for PlayerCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Order(Order::Verb(index)) => write!(f, "verb {}", index + 1),
            Self::Order(Order::Reply(index)) => write!(f, "reply {}", index + 1),
            Self::Order(Order::Use(index)) => write!(f, "use {}", index + 1),
            Self::Order(Order::Place(index)) => write!(f, "place {}", index + 1),
            Self::Order(Order::Observe) => f.write_str("observe"),
            Self::Order(Order::Wait) => f.write_str("pass-time"),
            Self::Order(Order::SwitchInsert) => f.write_str("insert"),
            Self::TurnPage => f.write_str("confirm"),
            Self::SelectReply(index) => write!(f, "select {}", index + 1),
            Self::SelectNextReply => f.write_str("select next"),
            Self::SelectPreviousReply => f.write_str("select previous"),
            Self::HighlightVerb(index) => write!(f, "highlight {}", index + 1),
            Self::Look(at) => write!(f, "look {} {}", at.x, at.y),
            Self::Learn(action) => write!(f, "learn {action}"),
            Self::BuildChange(BuildChange::Temper(spell)) => write!(f, "temper {spell}"),
            Self::BuildChange(BuildChange::Upgrade) => f.write_str("upgrade"),
            Self::BuildChange(BuildChange::Socket(spell, Some(gem))) => {
                write!(f, "socket {spell} {gem}")
            }
            Self::BuildChange(BuildChange::Socket(spell, None)) => write!(f, "socket {spell}"),
            Self::ReturnToLantern => f.write_str("lantern"),
            Self::Travel(Place { room, at }) => write!(f, "travel {room} {} {}", at.0.0, at.1.0),
            Self::Refight(boss) => write!(f, "refight {boss}"),
            Self::Measure(rule) => write!(f, "proximity {} {}", rule.model, rule.falloff),
            Self::Assist(all) => {
                f.write_str("assists")?;
                all.iter().try_for_each(|assist| write!(f, " {assist}"))
            }
            Self::CloseMenus => f.write_str("close"),
        }
    }
}

impl FromStr for PlayerCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let index =
            |word| (whole(word)? as usize).checked_sub(1).ok_or("entries count from 1".to_owned());
        Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["verb", number] => Self::Order(Order::Verb(index(number)?)),
            ["reply", number] => Self::Order(Order::Reply(index(number)?)),
            ["use", number] => Self::Order(Order::Use(slot(number)?)),
            ["place", number] => Self::Order(Order::Place(slot(number)?)),
            ["observe"] => Self::Order(Order::Observe),
            ["pass-time"] => Self::Order(Order::Wait),
            ["insert"] => Self::Order(Order::SwitchInsert),
            ["confirm"] => Self::TurnPage,
            ["select", "next"] => Self::SelectNextReply,
            ["select", "previous"] => Self::SelectPreviousReply,
            ["select", number] => Self::SelectReply(index(number)?),
            ["highlight", number] => Self::HighlightVerb(index(number)?),
            ["look", x, y] => Self::Look(point(x, y)?),
            ["learn", action] => Self::Learn(action.parse()?),
            ["temper", spell] => Self::BuildChange(BuildChange::Temper(spell.parse()?)),
            ["upgrade"] => Self::BuildChange(BuildChange::Upgrade),
            ["socket", spell] => Self::BuildChange(BuildChange::Socket(spell.parse()?, None)),
            ["socket", spell, gem] => {
                Self::BuildChange(BuildChange::Socket(spell.parse()?, Some(gem.parse()?)))
            }
            ["lantern"] => Self::ReturnToLantern,
            ["travel", room, x, y] => Self::Travel(Place::new(room.parse()?, point(x, y)?)),
            ["refight", boss] => Self::Refight(boss.parse()?),
            ["proximity", model, falloff] => {
                Self::Measure(ProximityRule { model: model.parse()?, falloff: falloff.parse()? })
            }
            ["assists", ref all @ ..] => {
                Self::Assist(all.iter().map(|word| word.parse()).collect::<Result<_, _>>()?)
            }
            ["close"] => Self::CloseMenus,
            _ => return Err(format!("`{text}` is nothing that `@now` can do")),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_deed_is_read_as_it_is_written() {
        let all = "verb 2,reply 1,use 9,place 3,observe,pass-time,insert,confirm,select 4,select next,\
                   select previous,highlight 2,look 0.1 -33.333332,temper bolt,upgrade,socket dash,\
                   socket dash gem-haste,lantern,travel cafe 48 544,refight dredger,\
                   proximity average linear,learn map,assists,assists no-damage keep-coins,close";
        for text in all.split(',') {
            assert_eq!(text.parse::<PlayerCommand>().unwrap().to_string(), text);
        }
    }
}
