//! Puts together the `Scene` of one frame.

use super::{Role, Session};
use crate::observe::Observer;
use crate::scene::interface::Hud;
use crate::scene::sound::{Soundscape, Theme};
use crate::scene::{Layer, Scene, View};
use crate::sim::world::World;

impl Session {
    /// What there was to see `lag` of a tick ago, with the sounds since the last scene.
    pub fn scene(&mut self, lag: f32) -> Scene {
        let is_playing = self.role == Role::Played && !self.is_touring();
        let view = self.view(lag, is_playing);
        Scene {
            hud: is_playing.then(|| self.hud(&view)),
            view,
            menu: self.menus.describe(&self.menu_context()),
            notice: self.notices.shown(),
            sketch: None,
            display: self.settings.display,
            bound: self.settings.keys.characters().chain('1'..='9').collect(),
            fullscreen: self.settings.fullscreen,
            sound: self.soundscape(),
        }
    }

    fn is_touring(&self) -> bool {
        self.tour.is_some() && self.menus.credit().is_some()
    }

    fn on_show(&self) -> (&World, &Observer) {
        let tour = self.tour.as_ref().filter(|_| self.is_touring());
        tour.map_or((&self.world, &self.observer), |tour| (&tour.world, &tour.observer))
    }

    fn view(&self, lag: f32, is_playing: bool) -> View {
        let (is_stopped, (world, observer)) =
            (self.is_paused() || self.is_waiting(), self.on_show());
        let lag = if is_stopped { 0.0 } else { lag };
        let mut view = observer.view(world, self.view_size, lag, &self.content);
        if !is_playing {
            view.sprites.retain(|sprite| !matches!(sprite.layer, Layer::Player | Layer::Fairy));
            view.glints.clear();
            view.badges.clear();
            view.figures.clear();
            view.pings.clear();
            view.fog = None;
            (view.grade.saturation, view.grade.vignette) = (1.0, 0.0);
        }
        if is_stopped {
            view.flash = 0.0;
            view.hold_still();
        }
        view.suit(&self.settings.accessibility, &self.content.tuning.high_contrast);
        view
    }

    fn hud(&mut self, view: &View) -> Hud {
        let radial = self.radial.as_ref().map(|radial| radial.describe(view.corner, &self.content));
        let scheme = self.scheme();
        self.observer.hud(&self.world, view, &self.settings, scheme, radial, &self.content)
    }

    fn soundscape(&mut self) -> Soundscape {
        let (cues, world) = (self.sounds.take(), self.on_show().0);
        let (room, battle) = (&world.room.layout, &world.room.battle);
        let region = room.region.as_ref().map(ToString::to_string);
        Soundscape {
            cues,
            proximity: self.observer.proximity(),
            is_striding: self.world.avatar.stride.is_on(&self.content.tuning),
            period: self.world.profile.clock.period(&self.content.tuning.day),
            indoors: room.terrain().roofed,
            places: [room.id.to_string()].into_iter().chain(region).collect(),
            paused: self.is_paused() && !self.is_touring(),
            theme: match battle.active_boss() {
                _ if self.is_touring() => Some(Theme::Credits),
                Some(boss) => Some(Theme::Boss { id: boss.kind.id.clone(), phase: boss.phase }),
                None => battle.is_locked().then_some(Theme::LockedFight),
            },
            volumes: self.settings.volumes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::Source;
    use crate::content::Content;
    use crate::scenario::LoadedScenario;
    use crate::session::Afterwards;
    use crate::settings::Settings;

    #[test]
    fn the_music_is_told_which_boss_is_fought_and_in_which_phase() {
        let content = Content::shipped();
        let theme_with = |is_hard: bool| {
            let text = format!(
                "map = '''\n..P.........\n############'''\nsteps = ['wait 30']\n\
                 spawn = [{{ kind = 'dredger', at = [200, 32], facing = 'left', hard = {is_hard} }}]"
            );
            let staged = LoadedScenario::new(&Source::new("test", &text), content.clone()).unwrap();
            let settings = Settings::usual(content);
            let mut session = Session::of_scenario(staged, settings, Afterwards::HandOver).unwrap();
            (0..30).for_each(|_| session.tick().unwrap());
            session.soundscape().theme
        };
        let dredger = |phase| Some(Theme::Boss { id: "dredger".parse().unwrap(), phase });
        assert_eq!([false, true].map(theme_with), [dredger(0), dredger(1)]);
    }
}
