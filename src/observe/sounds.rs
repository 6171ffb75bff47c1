//! The sounds that wait for the next scene.

use crate::base::units::TICK;
use crate::combat::{Clash, Refusal};
use crate::content::Content;
use crate::scene::sound::Cue;
use crate::story::News;
use crate::world::player::{Stance, Support};
use crate::world::{Event, World};

#[derive(Default)]
pub struct Sounds {
    /// Each at most once.
    waiting: Vec<Cue>,
    /// In px since the last footstep.
    walked: f32,
}

impl Sounds {
    pub fn play(&mut self, cue: Cue) {
        self.waiting.extend((!self.waiting.contains(&cue)).then_some(cue));
    }

    pub fn take(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.waiting)
    }

    pub fn react(&mut self, event: &Event, content: &Content) {
        cue_for(event, content).into_iter().for_each(|cue| self.play(cue));
    }

    pub fn follow(&mut self, world: &World, content: &Content) {
        let player = &world.player;
        let cue = match player.support {
            Support::Ladder { .. } => Cue::Climb,
            Support::Ground if player.stance() != Stance::Crouch => Cue::Step,
            Support::Ground | Support::Air => return,
        };
        self.walked += player.velocity.length() * TICK;
        if self.walked >= content.tuning.run.stride.px() {
            self.walked = 0.0;
            self.play(cue);
        }
    }
}

pub fn cue_for(event: &Event, content: &Content) -> Option<Cue> {
    Some(match event {
        Event::Jumped => Cue::Jump,
        Event::Landed { speed } if *speed >= content.tuning.dust.landing_speed.px_per_second() => {
            Cue::Land
        }
        Event::Hurt => Cue::Hurt,
        Event::Died => Cue::Died,
        Event::Respawned => Cue::Wake,
        Event::Rested { .. } => Cue::Rest,
        Event::Found(_) => Cue::Beacon,
        Event::UsedDoor => Cue::Door,
        Event::ChangedStance => Cue::Stance,
        Event::Spoke => Cue::Page,
        Event::Waited => Cue::Wake,
        Event::News(News::Gained(_) | News::SetDown(_)) => Cue::Pocket,
        Event::News(News::QuestFinished(_)) => Cue::Quest,
        Event::News(News::Refused(Refusal::Learning | Refusal::TooWarm | Refusal::Armoured)) => {
            return None;
        }
        Event::News(News::PocketsFull(_) | News::CannotWait | News::Refused(_)) => Cue::Failure,
        Event::Clash(clash) => cue_of(clash),
        Event::FairySpoke(_) => Cue::Note,
        Event::AskedSmith | Event::TouchedRuneStone => Cue::MenuChoose,
        Event::News(_) => Cue::Note,
        Event::Landed { .. } | Event::Ended | Event::Displaced | Event::EnteredRoom => return None,
    })
}

fn cue_of(clash: &Clash) -> Cue {
    match clash {
        Clash::Swung => Cue::Strike,
        Clash::Dashed => Cue::Dash,
        Clash::Cast => Cue::Bolt,
        Clash::Tethered(_) => Cue::Tether,
        Clash::Slammed(_) | Clash::Thudded(_) | Clash::Burst(_) => Cue::Slam,
        Clash::Stepped => Cue::LightStep,
        Clash::ChangedForm => Cue::Form,
        Clash::BeganHealing => Cue::Healing,
        Clash::Healed => Cue::Healed,
        Clash::Drank => Cue::Drink,
        Clash::Warded => Cue::Ward,
        Clash::Hit(_) => Cue::Hit,
        Clash::Deflected(_) => Cue::Clink,
        Clash::Slain { .. } => Cue::Slain,
        Clash::Noticed => Cue::Noticed,
        Clash::WoundUp => Cue::Windup,
        Clash::Loosed => Cue::Loosed,
        Clash::Crumbled(_) => Cue::Crumble,
        Clash::Paid(_) => Cue::Coins,
        Clash::TookJar => Cue::Pocket,
        Clash::Gained(_) | Clash::TookToken(_) => Cue::Gear,
        Clash::WokeRune(_) => Cue::Rune,
        Clash::BossWoke => Cue::Boss,
        Clash::BossFell => Cue::Victory,
    }
}
