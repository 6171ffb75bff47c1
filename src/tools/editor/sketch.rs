//! What the editor shows, and what `check` draws of a whole room.

use glam::{IVec2, Vec2};

use super::room_text::shown;
use super::{Editor, EditorConfig};
use crate::base::geometry::Bounds;
use crate::base::units::{Fraction, TILE};
use crate::content::Content;
use crate::content::room::Room;
use crate::observe::overview::overview;
use crate::scene::Scene;
use crate::scene::interface::Notice;
use crate::scene::sketch::Sketch;
use crate::scene::sound::Soundscape;
use crate::settings::Settings;
use crate::sim::enemies::watched_tiles;
use crate::sim::profile::clock::Clock;
use crate::tools::check::{Proof, Standing};

/// A room with its exits, runs and zones marked, and what a proof found there.
pub fn room_scene(
    room: &Room,
    view: Bounds,
    time: f32,
    proof: Option<&Proof>,
    config: &EditorConfig,
    content: &Content,
) -> Scene {
    let (colours, settings) = (&config.colours, Settings::usual(content));
    let mut sketch = Sketch {
        status: [format!("{} ({})", room.name, room.id), String::new()],
        ..Sketch::default()
    };
    let middle = |tile: IVec2| (tile.as_vec2() + 0.5) * TILE;
    let in_zone = |tile: &IVec2| {
        room.echoes.iter().any(|zone| zone.centre.distance(middle(*tile)) <= zone.radius)
    };
    sketch.tints.extend(
        room.terrain()
            .all_tiles()
            .filter(|tile| view.contains(middle(*tile)))
            .filter(in_zone)
            .map(|tile| (tile, colours.zone * 0.6)),
    );
    let points = room.authored_runs.iter().flat_map(|authored| authored.run.points());
    sketch.labels.extend(points.map(|at| (at - Vec2::Y * 24.0, "o".into(), colours.run)));
    for (tile, standing) in proof.and_then(|proof| proof.spots.get(&room.id)).into_iter().flatten()
    {
        let (glyph, colour) = match standing {
            Standing::Reached => ("+", colours.reached),
            Standing::Unreached => ("?", colours.unreached),
            Standing::Trap => ("X", colours.trap),
        };
        sketch.labels.push((middle(IVec2::from(*tile)), glyph.into(), colour));
    }
    let exits = room.exits.iter().map(|exit| (exit.at, format!("{} > {}", exit.id, exit.to_room)));
    let gates =
        room.gates.iter().map(|gate| (gate.at.tiles_to_px(), format!("past {}", gate.needs)));
    let finds =
        room.finds.iter().map(|find| (find.at.get_ref().tiles_to_px(), find.gear.to_string()));
    sketch.labels.extend(
        exits
            .chain(gates)
            .chain(finds)
            .map(|(at, text)| (at - Vec2::Y * 2.0 * TILE, text, colours.label)),
    );
    let mut clock = Clock::first_dawn();
    clock.hold_at(Fraction(time));
    let period = clock.period(&content.tuning.day);
    Scene {
        view: overview(room, view, time, content),
        hud: None,
        menu: None,
        notice: None,
        sketch: Some(sketch),
        display: settings.display,
        bound: super::keys::BOUND.into(),
        fullscreen: false,
        sound: Soundscape {
            is_striding: false,
            cues: Vec::new(),
            proximity: 1.0,
            period,
            indoors: room.terrain().roofed,
            paused: true,
            places: Vec::new(),
            theme: None,
            volumes: settings.volumes,
        },
    }
}

impl Editor {
    pub(super) fn scene(&self) -> Scene {
        let (draft, words, content) = (&self.draft, &self.config.words, &self.draft.content);
        let view = Bounds::sized(self.corner.as_vec2() * TILE, self.view_size.max(Vec2::ONE));
        let mut scene =
            room_scene(draft.room(), view, self.time(), self.proof.as_ref(), &self.config, content);
        let mut sketch = scene.sketch.take().unwrap_or_default();
        let enemy = self.enemy_here();
        let watched = enemy
            .into_iter()
            .flat_map(|spawn| watched_tiles(spawn, draft.room().terrain(), content));
        sketch.tints.extend(watched.map(|tile| (tile, self.config.colours.seen)));
        sketch.cursor = Some(self.boxed());
        let here = self.carried.or(self.object_here()).map(|object| {
            let (kind, entry) = (
                &self.config.kinds[object.kind],
                draft.text.entries(&self.config.kinds[object.kind].list)[object.index],
            );
            let name = kind
                .label
                .iter()
                .chain(kind.fields.first().map(|field| &field.key))
                .find_map(|key| shown(entry, key));
            let sense =
                enemy.map(|spawn| format!(", {}", spawn.detection.unwrap_or(spawn.kind.detection)));
            format!(" · {} {}{}", kind.name, name.unwrap_or_default(), sense.unwrap_or_default())
        });
        let unsaved = if draft.is_unsaved() { &words.unsaved } else { "" };
        let period = &content.words.periods[&scene.sound.period];
        let (column, row) = (self.cursor.x, self.cursor.y);
        sketch.status = [
            format!("{}{unsaved}{}", draft.id, here.unwrap_or_default()),
            words.status.with(&[
                ("column", &column),
                ("row", &row),
                ("brush", &self.brush),
                ("period", period),
            ]),
        ];
        scene.menu = self.menu();
        sketch.hint = match (self.carried, self.mark) {
            _ if scene.menu.is_some() => "",
            (Some(_), _) => &words.moving,
            (_, Some(_)) => &words.marking,
            _ => &words.hint,
        }
        .to_owned();
        let fault = draft
            .faults
            .first()
            .map(|fault| Notice { text: fault.without_folders().to_string(), is_failure: true });
        Scene {
            notice: self.notice.clone().or(fault),
            sketch: Some(sketch),
            display: self.settings.display,
            ..scene
        }
    }
}
