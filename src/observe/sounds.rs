//! The sounds that wait for the next scene.

use crate::base::units::TICK;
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
        self.play(match event {
            Event::Jumped => Cue::Jump,
            Event::Landed { speed }
                if *speed >= content.tuning.dust.landing_speed.px_per_second() =>
            {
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
            Event::News(News::PocketsFull(_) | News::CannotWait) => Cue::Failure,
            Event::News(_) => Cue::Note,
            Event::Landed { .. } | Event::Displaced | Event::EnteredRoom => return,
        });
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
