//! Watches the world and describes it. What lives here (the camera, easing, dust) is seen but
//! never simulated or saved.

pub mod battle;
mod camera;
mod captions;
mod cast;
mod cursor;
mod effects;
mod fog;
mod ghosts;
mod glance;
pub mod habit;
mod hints;
mod hud;
mod hurry;
mod landing;
mod machines;
mod making_way;
mod monologue;
pub mod overview;
mod particles;
mod passages;
mod placing;
mod play;
mod scouting;
mod senses;
pub mod sounds;
mod staging;
mod stealth;
pub mod story;
mod threads;
mod view;
pub mod warnings;

use glam::Vec2;

use self::camera::{Camera, Threats};
use self::captions::Captions;
use self::cursor::Reticle;
use self::effects::Effects;
use self::fog::EasedFog;
use self::glance::Glance;
use self::hints::Hints;
use self::hurry::Hurry;
use self::making_way::MakingWay;
use self::monologue::Monologue;
use self::particles::Particles;
use self::passages::{Passage, Passages};
use self::placing::Placing;
use self::scouting::ScoutView;
use self::senses::Pings;
use self::staging::Direction;
use crate::base::geometry::approach;
use crate::base::text::Text;
use crate::base::units::{Seconds, TILE, Ticks};
use crate::content::Content;
use crate::content::game_file::Pose;
use crate::model::character::Stance;
use crate::scene::interface::Card;
use crate::sim::events::{Event, News};
use crate::sim::ghosts::playback::Playback;
use crate::sim::ghosts::reading::Reading;
use crate::sim::player::health::Status;
use crate::sim::profile::progress::DialoguePage;
use crate::sim::world::World;

const NEWS_SHOWN: usize = 3;

#[derive(Clone, Debug)]
pub struct Observer {
    camera: Camera,
    glance: Glance,
    scout_view: ScoutView,
    direction: Direction,
    /// It watches a copy of the game, in which a scene shows a move.
    is_vision: bool,
    pub hurry: Hurry,
    /// Where things were on the last two ticks, for the frames that fall between them.
    earlier: Positions,
    latest: Positions,
    /// The formulas' values, eased.
    shown: Reading,
    /// The room had no runs on arrival, so it keeps its colour even after a rehearsal.
    is_new_ground: bool,
    /// The saturation that ghosts keep, which drains more slowly than the world's.
    afterimage: f32,
    playback: Playback,
    pose: Pose,
    pose_age: u64,
    particles: Particles,
    effects: Effects,
    fog: EasedFog,
    making_way: MakingWay,
    pings: Pings,
    reticle: Reticle,
    monologue: Monologue,
    /// Oldest first. Only the first few are showing, and growing old.
    news: Vec<(Text, Ticks)>,
    stance: Stance,
    stance_highlight: Ticks,
    passages: Passages,
    hints: Hints,
    placing: Placing,
    /// How long the player has been standing still.
    still: Ticks,
    /// Of the conversation, which replies that follow it answer.
    last_page: Option<DialoguePage>,
    captions: Captions,
    /// These three run from 0 to 1.
    shake: f32,
    flash: f32,
    fade: f32,
}

#[derive(Clone, Debug)]
struct Positions {
    player: Vec2,
    fairy: Vec2,
    camera: Camera,
}

impl Positions {
    fn of(world: &World, camera: &Camera) -> Self {
        Self {
            player: world.avatar.player.at,
            fairy: world.avatar.fairy.at,
            camera: camera.clone(),
        }
    }
}

impl Observer {
    /// An observer with all easing already settled.
    pub fn new(world: &World, content: &Content) -> Self {
        let (shown, camera) =
            (world.reading(&content.tuning), Camera::settled_on(&world.avatar.player));
        let mut captions = Captions::default();
        captions.arrive(world, content);
        Self {
            earlier: Positions::of(world, &camera),
            latest: Positions::of(world, &camera),
            camera,
            glance: Glance::default(),
            scout_view: ScoutView::settled(world),
            direction: Direction::default(),
            is_vision: false,
            hurry: Hurry::default(),
            shown,
            is_new_ground: world.memory().runs.is_empty(),
            afterimage: shown.saturation,
            playback: Playback::staggered(
                &world.memory().runs,
                world.avatar.player.at,
                &content.tuning.ghosts,
            ),
            pose: world.avatar.pose(),
            pose_age: 0,
            particles: Particles::new(world.profile.seed),
            effects: Effects::default(),
            fog: EasedFog::settled(world, content),
            making_way: MakingWay::SETTLED,
            pings: Pings::default(),
            reticle: Reticle::settled(world, content),
            monologue: Monologue::default(),
            news: Vec::new(),
            stance: world.avatar.player.stance(),
            stance_highlight: 0,
            passages: Passages::default(),
            hints: Hints::new(world, content),
            placing: Placing::default(),
            still: content.tuning.interface.settle_time.ticks(),
            last_page: None,
            captions,
            shake: 0.0,
            flash: 0.0,
            fade: 0.0,
        }
    }

    pub fn proximity(&self) -> f32 {
        self.shown.proximity
    }

    pub fn show_card(&mut self, card: Card, content: &Content) {
        self.passages.add(Passage::Card(card), &content.tuning.interface);
    }

    pub fn react(&mut self, event: &Event, world: &World, content: &Content) {
        let (dust, feet) = (&content.tuning.dust, world.avatar.player.at);
        match event {
            Event::Jumped => self.particles.dust(feet, dust.landing_puffs.0 / 3, dust),
            Event::Landed { speed } if *speed >= dust.landing_speed.px_per_second() => {
                self.particles.dust(feet, dust.landing_puffs.0, dust);
            }
            Event::Hurt => (self.flash, self.shake) = (1.0, 1.0),
            Event::Spoke => {
                self.passages.drop_if(|_| true);
                let page = world.profile.story.conversation.as_ref().map(|talk| talk.pages.front());
                self.last_page = page.and_then(|page| page.cloned().or(self.last_page.take()));
            }
            Event::Died => {
                self.news.clear();
                self.passages.drop_if(Passage::is_voice);
            }
            // It has said all that the card of a find would.
            Event::SceneEnded if self.direction.has_shown => {
                self.passages.drop_if(|passage| matches!(passage, Passage::Card(_)))
            }
            Event::SceneBegan => self.direction.has_shown = false,
            Event::Sparkled(at) => self.particles.sparks(*at, content.combat.colours.light, dust),
            Event::Shook => self.shake = 1.0,
            Event::Waited => self.fade = 1.0,
            Event::Combat(event) => self.show_combat_event(event, world, content),
            Event::Machine(event) => self.show_machine_event(event, world, content),
            Event::Scout(event) => self.show_scout_event(event, world, content),
            Event::TideTurned => {
                let tide = content.tuning.day.tide(world.profile.period(content));
                self.tell(content.words.tide.turned[&tide].clone(), content)
            }
            Event::RehearsalBegan => {
                self.passages.drop_if(Passage::is_voice);
                self.begin_rehearsal(world, content)
            }
            Event::RehearsalEnded { from } => self.rewind(*from, world, content),
            Event::Noticed(index) => self.point_out(*index, world, content),
            Event::FairySpoke(speech) => {
                self.passages.add(Passage::Voice(speech.clone()), &content.tuning.interface)
            }
            Event::FairyBrokeOff => self.passages.drop_if(Passage::is_chat),
            Event::News(news) => {
                if let Ok(headline) = story::headline(news, world, content).parse() {
                    let times = &content.tuning.interface;
                    let is_brief = matches!(news, News::Refused(_)) && world.is_hunted();
                    self.tell_for(
                        headline,
                        if is_brief { times.refusal_time } else { times.news_time },
                    );
                }
            }
            Event::EnteredRoom => {
                let runs = &world.memory().runs;
                self.is_new_ground = runs.is_empty();
                self.playback = Playback::staggered(runs, feet, &content.tuning.ghosts);
                self.camera = Camera::settled_on(&world.avatar.player);
                self.scout_view = ScoutView::default();
                self.particles.clear();
                self.passages.drop_if(Passage::is_voice);
                self.hints.enter_room(content);
                self.effects = Effects::default();
                self.pings = Pings::default();
                self.captions.arrive(world, content);
                self.reticle = Reticle::settled(world, content);
                self.fade = 1.0;
            }
            Event::Rested { at } => {
                if let Some(lamp) = content.game.lamp(content.game.cast.lantern_lit.get_ref()) {
                    self.particles.sparks(*at - Vec2::Y * lamp.height.0 * TILE, lamp.colour, dust);
                }
            }
            Event::Found(id) => {
                if let Some(beacon) =
                    world.room.layout.beacons.iter().find(|beacon| beacon.id == *id)
                {
                    self.particles.sparks(beacon.at - Vec2::Y * TILE / 2.0, beacon.colour, dust);
                    self.show_card(hud::discovery(beacon, world, content), content);
                }
            }
            _ => {}
        }
        sounds::cue_for(event, content)
            .into_iter()
            .for_each(|cue| self.captions.hear(cue, content));
        // Nobody is seen to slide to where they were put.
        if matches!(event, Event::EnteredRoom | Event::Displaced) {
            self.latest = Positions::of(world, &self.camera);
            (self.earlier, self.glance) = (self.latest.clone(), Glance::default());
            self.fog = EasedFog::settled(world, content);
        }
    }

    pub fn tick(&mut self, world: &World, content: &Content) {
        let tuning = &content.tuning;
        let (player, runs) = (&world.avatar.player, &world.memory().runs);
        self.playback.tick(runs, player.at, player.velocity.x, tuning);
        let (threats, flight) = (Threats::of(world, content), landing::foresee(world, tuning));
        self.camera.follow(player, threats, flight, world.terrain(), &tuning.camera);
        self.earlier = std::mem::replace(&mut self.latest, Positions::of(world, &self.camera));
        self.glance.tick(world, tuning);
        self.follow_scout(world, content);
        self.direct(world, content);
        self.ease(world, content);
        self.animate(world);
        self.tick_effects(world, content);
        self.particles.tick();
        self.trail_fairy(world, content);
        self.fog.tick(world, content);
        self.making_way.tick(world, content);
        self.pings.tick(world, content);
        self.captions.tick(self.shown.proximity, content);
        for (noise, side) in self.pings.fresh(world.avatar.player.at) {
            self.captions.hear_unseen(noise, side, content);
        }
        self.reticle.tick(world, self.making_way, content);
        self.monologue.tick(world, content);
        self.age_news();

        self.stance_highlight = self.stance_highlight.saturating_sub(1);
        if self.stance != world.avatar.player.stance() {
            self.stance = world.avatar.player.stance();
            self.stance_highlight = tuning.interface.stance_highlight.ticks();
        }
        self.passages.tick(world, &tuning.interface);
        self.hints.tick(world, content);
        self.still = if player.velocity == Vec2::ZERO { self.still.saturating_add(1) } else { 0 };
        self.flash = approach(self.flash, 0.0, tuning.health.freeze_time.per_tick());
        self.shake = approach(self.shake, 0.0, tuning.camera.shake_time.per_tick());
        let fade_time = tuning.interface.fade_time;
        let dark = matches!(world.avatar.health.status, Status::Dead { left } if left <= fade_time.ticks());
        self.fade = approach(self.fade, f32::from(dark), fade_time.per_tick());
    }

    /// A tick in which the world stands still for a conversation or the radial.
    pub fn wait(&mut self, content: &Content) {
        self.age_news();
        self.fade = approach(self.fade, 0.0, content.tuning.interface.fade_time.per_tick());
    }

    /// Warm footing that the player has earned is about to be at stake, so they are told.
    fn begin_rehearsal(&mut self, world: &World, content: &Content) {
        let (tuning, room) = (&content.tuning, &world.room);
        let chest = world.avatar.player.at - Vec2::Y * TILE;
        self.particles.sparks(chest, tuning.rehearsal.colour, &tuning.dust);
        if room.machinery.has_worn_footing(&room.layout) {
            self.tell(content.words.news.footing_forgets.clone(), content);
        }
    }

    /// The player is drawn back to the clock, and the room's newest run has changed.
    fn rewind(&mut self, from: Vec2, world: &World, content: &Content) {
        const SPARKS: u32 = 16;
        let (tuning, player) = (&content.tuning, &world.avatar.player);
        self.playback = Playback::staggered(&world.memory().runs, player.at, &tuning.ghosts);
        (self.camera, self.effects) = (self.camera.put_back(player), Effects::default());
        for spark in 0..=SPARKS {
            let at = player.at.lerp(from, spark as f32 / SPARKS as f32) - Vec2::Y * TILE * 0.75;
            self.particles.trail(at, tuning.rehearsal.colour, &tuning.dust);
        }
    }

    fn point_out(&mut self, overlooked: usize, world: &World, content: &Content) {
        let Some(thing) = world.room.layout.overlooked.get(overlooked) else { return };
        let (tuning, at) =
            (&content.tuning, thing.at.get_ref().tiles_to_px() - Vec2::Y * TILE / 2.0);
        self.particles.sparks(at, tuning.variations.echo_colour, &tuning.dust);
        let text = thing.text.clone().unwrap_or_else(|| content.words.news.overlooked.clone());
        self.tell(text, content);
        self.fog.stir();
    }

    fn tell(&mut self, news: Text, content: &Content) {
        self.tell_for(news, content.tuning.interface.news_time);
    }

    fn tell_for(&mut self, news: Text, time: Seconds) {
        self.news.retain(|(old, _)| *old != news);
        self.news.push((news, time.ticks()));
    }

    fn age_news(&mut self) {
        self.news.iter_mut().take(NEWS_SHOWN).for_each(|(_, left)| *left -= 1);
        self.news.retain(|(_, left)| *left > 0);
    }

    fn ease(&mut self, world: &World, content: &Content) {
        let mut target = world.reading(&content.tuning);
        if self.is_new_ground {
            (target.saturation, target.echo_saturation, target.vignette) = (1.0, 1.0, 0.0);
        }
        habit::drain(&mut target, world, content);
        let (shown, step) = (&mut self.shown, content.tuning.drain.ease_time.per_tick());
        shown.proximity = approach(shown.proximity, target.proximity, step);
        shown.saturation = approach(shown.saturation, target.saturation, step);
        shown.echo_saturation = approach(shown.echo_saturation, target.echo_saturation, step);
        shown.vignette = approach(shown.vignette, target.vignette, step);
        let lingering = self.afterimage - content.tuning.variations.afterimage_time.per_tick();
        self.afterimage = lingering.max(shown.saturation);
    }

    fn animate(&mut self, world: &World) {
        let pose = world.avatar.pose();
        if pose != self.pose {
            (self.pose, self.pose_age) = (pose, 0);
        }
        // Feet keep time with the stance, and hands rest on a ladder when the climb stops.
        self.pose_age += match (pose, world.avatar.player.stance()) {
            _ if world.room.battle.freeze > 0 => 0,
            (Pose::Climb, _) => u64::from(world.avatar.player.velocity.y != 0.0),
            (Pose::Run, Stance::Sprint) => 1 + world.profile.ticks % 2,
            (Pose::Run, Stance::Careful) => world.profile.ticks % 2,
            _ => 1,
        };
    }

    fn trail_fairy(&mut self, world: &World, content: &Content) {
        let sprinting =
            world.avatar.player.stance() == Stance::Sprint && world.avatar.player.velocity.x != 0.0;
        let is_flying = world.avatar.is_scouting() && self.latest.fairy != self.earlier.fairy;
        let light = content.game.lamp(content.game.cast.fairy.get_ref());
        if let Some(light) = light.filter(|_| {
            (sprinting || is_flying || world.avatar.fairy.errand.is_some())
                && world.profile.ticks.is_multiple_of(4)
        }) {
            self.particles.trail(world.avatar.fairy.at, light.colour, &content.tuning.dust);
        }
    }
}
