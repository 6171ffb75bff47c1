//! The sounds that wait for the next scene.

use crate::base::units::TICK;
use crate::content::Content;
use crate::model::character::{Refusal, Support};
use crate::model::cue::Cue;
use crate::sim::events::{CombatEvent, Event, MachineEvent, News, ScoutEvent};
use crate::sim::world::World;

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
        let player = &world.avatar.player;
        let cue = match player.support {
            Support::Ladder { .. } => Cue::Climb,
            Support::Ground if !player.low => Cue::Step,
            Support::Ground | Support::Air | Support::Water => return,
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
        Event::News(News::Refused(
            Refusal::Learning
            | Refusal::TooWarm
            | Refusal::Armoured
            | Refusal::Shielded
            | Refusal::Shelled
            | Refusal::Mirrored
            | Refusal::Unlit
            | Refusal::Guarded
            | Refusal::Stone
            | Refusal::Shut,
        )) => {
            return None;
        }
        Event::News(News::PocketsFull(_) | News::CannotWait | News::Refused(_)) => Cue::Failure,
        Event::Combat(event) => cue_of(event)?,
        Event::Sounded(cue) => *cue,
        Event::Machine(event) => cue_of_machine(event),
        Event::Scout(ScoutEvent::SetOut) => Cue::Scout,
        Event::Scout(ScoutEvent::CameBack(_)) => Cue::Recall,
        Event::Scout(ScoutEvent::Snagged) => Cue::Failure,
        Event::Scout(ScoutEvent::Bonded { .. }) => Cue::Bond,
        Event::LayDown => Cue::LieDown,
        Event::TideTurned => Cue::Tide,
        Event::RehearsalBegan => Cue::Punch,
        Event::RehearsalEnded { .. } => Cue::Rewind,
        Event::HitStride => Cue::Stride,
        Event::Noticed(_) => Cue::Overlooked,
        Event::FairySpoke(_) => Cue::Note,
        Event::AskedSmith | Event::TouchedRuneStone => Cue::MenuChoose,
        Event::News(_) => Cue::Note,
        Event::Landed { .. }
        | Event::Ended
        | Event::SceneBegan
        | Event::SceneEnded
        | Event::Sparkled(_)
        | Event::Shook
        | Event::Displaced
        | Event::EnteredRoom
        | Event::FairyBrokeOff
        | Event::RoomUnreadable(_) => return None,
    })
}

fn cue_of_machine(event: &MachineEvent) -> Cue {
    match event {
        MachineEvent::Switched(_) | MachineEvent::Wore(..) => Cue::Switch,
        MachineEvent::Rang(_) | MachineEvent::Dazzled { .. } => Cue::Bell,
        MachineEvent::ShutterMoved => Cue::Shutter,
        MachineEvent::Crumbled(_) => Cue::Crumble,
        MachineEvent::Hissed => Cue::Jet,
        MachineEvent::Sprang => Cue::Spring,
        MachineEvent::Splashed(_) => Cue::Splash,
        MachineEvent::Rebounded(_) => Cue::Rebound,
        MachineEvent::CaughtRing => Cue::Tether,
        MachineEvent::LetGo => Cue::Jump,
        MachineEvent::WickLit(_) => Cue::Wick,
        MachineEvent::Tripped(_) => Cue::Latch,
        MachineEvent::Flashed(_) => Cue::Dazzle,
    }
}

fn cue_of(event: &CombatEvent) -> Option<Cue> {
    Some(match event {
        CombatEvent::Swung => Cue::Strike,
        CombatEvent::Dashed => Cue::Dash,
        CombatEvent::Cast => Cue::Bolt,
        CombatEvent::Tethered(_) => Cue::Tether,
        CombatEvent::Slammed(_) | CombatEvent::Thudded(_) | CombatEvent::Burst(_) => Cue::Slam,
        CombatEvent::Stepped => Cue::LightStep,
        CombatEvent::ChangedForm => Cue::Form,
        CombatEvent::BeganHealing => Cue::Healing,
        CombatEvent::Healed => Cue::Healed,
        CombatEvent::Drank => Cue::Drink,
        CombatEvent::Warded => Cue::Ward,
        CombatEvent::Hit { is_heavy: true, .. } => Cue::HeavyHit,
        CombatEvent::Hit { .. } => Cue::Hit,
        CombatEvent::Drew(_) | CombatEvent::StruckBy(_) => return None,
        CombatEvent::Deflected(_) => Cue::Clink,
        CombatEvent::Slain { .. } => Cue::Slain,
        CombatEvent::Noticed => Cue::Noticed,
        CombatEvent::WoundUp => Cue::Windup,
        CombatEvent::Loosed | CombatEvent::Summoned(_) => Cue::Loosed,
        CombatEvent::Crumbled(_) => Cue::Crumble,
        CombatEvent::Paid(_) => Cue::Coins,
        CombatEvent::TookJar => Cue::Pocket,
        CombatEvent::Gained(_) | CombatEvent::TookToken(_) => Cue::Gear,
        CombatEvent::WokeRune(_) => Cue::Rune,
        CombatEvent::BossWoke | CombatEvent::PhaseBegan => Cue::Boss,
        CombatEvent::BossFell => Cue::Victory,
        CombatEvent::Locked | CombatEvent::Unlocked => Cue::Shutter,
    })
}
