//! What a player does to the world between two ticks, by a menu, a click or a conversation's keys.
//! A recording writes each as an `@now` step, in which indices count from 1.

use std::fmt;
use std::str::FromStr;

use enumset::EnumSet;

use super::step::{point, slot, whole};
use crate::model::options::{Assist, ProximityRule};
use crate::model::pin::{Pin, PinChange};
use crate::model::place::Place;
use crate::sim::profile::kit::BuildChange;
use crate::sim::story::orders::Order;
use crate::sim::world::command::WorldCommand;

#[derive(Clone, Debug, PartialEq)]
pub enum PlayerCommand {
    World(WorldCommand),
    CloseMenus,
}

impl fmt::Display for PlayerCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::World(command) = self else { return f.write_str("close") };
        match command {
            WorldCommand::Order(Order::Verb(index)) => write!(f, "verb {}", index + 1),
            WorldCommand::Order(Order::Reply(index)) => write!(f, "reply {}", index + 1),
            WorldCommand::Order(Order::Use(index)) => write!(f, "use {}", index + 1),
            WorldCommand::Order(Order::Place(index)) => write!(f, "place {}", index + 1),
            WorldCommand::Order(Order::Observe) => f.write_str("observe"),
            WorldCommand::Order(Order::Wait) => f.write_str("pass-time"),
            WorldCommand::Order(Order::SwitchInsert) => f.write_str("insert"),
            WorldCommand::TurnPage => f.write_str("confirm"),
            WorldCommand::SkipScene => f.write_str("skip"),
            WorldCommand::SelectReply(index) => write!(f, "select {}", index + 1),
            WorldCommand::SelectNextReply => f.write_str("select next"),
            WorldCommand::SelectPreviousReply => f.write_str("select previous"),
            WorldCommand::HighlightVerb(index) => write!(f, "highlight {}", index + 1),
            WorldCommand::Look(at) => write!(f, "look {} {}", at.x, at.y),
            WorldCommand::Learn(action) => write!(f, "learn {action}"),
            WorldCommand::ChangeBuild(BuildChange::Temper(spell)) => write!(f, "temper {spell}"),
            WorldCommand::ChangeBuild(BuildChange::Upgrade) => f.write_str("upgrade"),
            WorldCommand::ChangeBuild(BuildChange::Socket(spell, Some(gem))) => {
                write!(f, "socket {spell} {gem}")
            }
            WorldCommand::ChangeBuild(BuildChange::Socket(spell, None)) => {
                write!(f, "socket {spell}")
            }
            WorldCommand::ChangePins(PinChange::Put(Pin { shape, place: Place { room, at } })) => {
                write!(f, "pin {shape} {room} {} {}", at.x, at.y)
            }
            WorldCommand::ChangePins(PinChange::Remove(index)) => write!(f, "unpin {}", index + 1),
            WorldCommand::ReturnToLantern => f.write_str("lantern"),
            WorldCommand::Travel(Place { room, at }) => {
                write!(f, "travel {room} {} {}", at.x, at.y)
            }
            WorldCommand::Refight(boss) => write!(f, "refight {boss}"),
            WorldCommand::Measure(rule) => write!(f, "proximity {} {}", rule.model, rule.falloff),
            WorldCommand::Assist(all) => {
                f.write_str("assists")?;
                all.iter().try_for_each(|assist| write!(f, " {assist}"))
            }
        }
    }
}

impl FromStr for PlayerCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let index =
            |word| (whole(word)? as usize).checked_sub(1).ok_or("entries count from 1".to_owned());
        Ok(Self::World(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["close"] => return Ok(Self::CloseMenus),
            ["verb", number] => WorldCommand::Order(Order::Verb(index(number)?)),
            ["reply", number] => WorldCommand::Order(Order::Reply(index(number)?)),
            ["use", number] => WorldCommand::Order(Order::Use(slot(number)?)),
            ["place", number] => WorldCommand::Order(Order::Place(slot(number)?)),
            ["observe"] => WorldCommand::Order(Order::Observe),
            ["pass-time"] => WorldCommand::Order(Order::Wait),
            ["insert"] => WorldCommand::Order(Order::SwitchInsert),
            ["confirm"] => WorldCommand::TurnPage,
            ["skip"] => WorldCommand::SkipScene,
            ["select", "next"] => WorldCommand::SelectNextReply,
            ["select", "previous"] => WorldCommand::SelectPreviousReply,
            ["select", number] => WorldCommand::SelectReply(index(number)?),
            ["highlight", number] => WorldCommand::HighlightVerb(index(number)?),
            ["look", x, y] => WorldCommand::Look(point(x, y)?),
            ["learn", action] => WorldCommand::Learn(action.parse()?),
            ["temper", spell] => WorldCommand::ChangeBuild(BuildChange::Temper(spell.parse()?)),
            ["upgrade"] => WorldCommand::ChangeBuild(BuildChange::Upgrade),
            ["socket", spell] => {
                WorldCommand::ChangeBuild(BuildChange::Socket(spell.parse()?, None))
            }
            ["socket", spell, gem] => WorldCommand::ChangeBuild(BuildChange::Socket(
                spell.parse()?,
                Some(gem.replace('_', "-").parse()?),
            )),
            ["pin", shape, room, x, y] => WorldCommand::ChangePins(PinChange::Put(Pin {
                shape: shape.parse()?,
                place: Place::new(&room.parse()?, point(x, y)?),
            })),
            ["unpin", number] => WorldCommand::ChangePins(PinChange::Remove(index(number)?)),
            ["lantern"] => WorldCommand::ReturnToLantern,
            ["travel", room, x, y] => {
                WorldCommand::Travel(Place::new(&room.parse()?, point(x, y)?))
            }
            ["refight", boss] => WorldCommand::Refight(boss.parse()?),
            ["proximity", model, falloff] => WorldCommand::Measure(ProximityRule {
                model: model.parse()?,
                falloff: falloff.parse()?,
            }),
            ["assists", ref all @ ..] => WorldCommand::Assist(
                all.iter()
                    .map(|word| word.parse::<Assist>())
                    .collect::<Result<EnumSet<Assist>, _>>()?,
            ),

            _ => return Err(format!("`{text}` is nothing that `@now` can do")),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_deed_is_read_as_it_is_written() {
        let all = "verb 2,reply 1,use 9,place 3,observe,pass-time,insert,confirm,skip,select 4,select next,\
                   select previous,highlight 2,look 0.1 -33.333332,temper bolt,upgrade,socket dash,\
                   socket dash gem-haste,lantern,travel cafe 48 544,refight dredger,pin coin cafe 48 -16,unpin 2,\
                   proximity average linear,learn map,assists,assists no-damage keep-coins,close";
        for text in all.split(',') {
            assert_eq!(text.parse::<PlayerCommand>().unwrap().to_string(), text);
        }
    }
}
