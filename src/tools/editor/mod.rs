//! `wornlight edit`. It changes a room's TOML and shows what that makes, so that what is seen is
//! what will be saved.

mod config;
mod draft;
mod edits;
mod keys;
mod panels;
mod room_text;
mod sketch;
mod trial;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use glam::{IVec2, Vec2};

pub use self::config::EditorConfig;
use self::draft::Draft;
use self::panels::Panel;
pub use self::sketch::room_scene;
use crate::base::error::Result;
use crate::base::geometry::tile_at;
use crate::base::ids::RoomId;
use crate::base::units::{Seconds, TILE};
use crate::content::files::ContentFiles;
use crate::input::held::HeldKey;
use crate::scene::interface::Notice;
use crate::session::game_loop::Renderer;
use crate::settings::Settings;
use crate::tools::check::Proof;

/// The steps in which the day is previewed.
const HOURS: u32 = 12;

/// An entry of one of the room's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Object {
    /// An index into the config's kinds.
    kind: usize,
    index: usize,
}

/// What needs the renderer, and so waits for the loop.
#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Play,
    Record,
    Quit,
    /// By Ctrl+C, a signal or a closed terminal.
    Abandon,
}

pub struct Editor {
    config: EditorConfig,
    settings: Settings,
    draft: Draft,
    cursor: IVec2,
    /// The other corner of a box.
    mark: Option<IVec2>,
    /// What Tab last went to, since several may share a tile.
    chosen: Option<Object>,
    carried: Option<Object>,
    brush: char,
    /// Whether a drag is under way, and has changed anything yet.
    stroke: Option<bool>,
    /// The view's top left tile, and its size in px.
    corner: IVec2,
    view_size: Vec2,
    /// From 0 to [`HOURS`], which is deep night.
    hour: u32,
    has_abilities: bool,
    /// Innermost last.
    panels: Vec<Panel>,
    notice: Option<Notice>,
    /// It lasts until the next edit.
    proof: Option<Proof>,
    /// Where the checker keeps its surveys.
    pub cache: Option<PathBuf>,
    /// The check waits for one frame, which says why nothing moves.
    is_check_due: bool,
    may_overwrite: bool,
    /// Whether the key that the next text belongs to went to something typed.
    is_typing: bool,
    has_releases: bool,
    held_key: HeldKey,
    errand: Option<Errand>,
}

impl Editor {
    pub fn open(
        room: RoomId,
        folder: &Path,
        files: ContentFiles,
        settings: Settings,
    ) -> Result<Self> {
        let config: EditorConfig = files.merged("editor.toml")?.0;
        let draft = Draft::open(room, folder, files, &config.new_room)?;
        let mut editor = Self {
            cursor: tile_at(draft.room().start - Vec2::Y),
            config,
            settings,
            draft,
            mark: None,
            chosen: None,
            carried: None,
            brush: '#',
            stroke: None,
            corner: IVec2::ZERO,
            view_size: Vec2::ZERO,
            hour: 3,
            has_abilities: false,
            panels: Vec::new(),
            notice: None,
            proof: None,
            cache: None,
            is_check_due: false,
            may_overwrite: false,
            is_typing: false,
            has_releases: false,
            held_key: HeldKey::default(),
            errand: None,
        };
        if editor.draft.restore()? {
            editor.tell(editor.config.words.restored.to_string());
        }
        Ok(editor)
    }

    /// Returns what there is to say once the screen has been given back.
    pub fn run(mut self, renderer: &mut dyn Renderer) -> Result<Option<String>> {
        match (self.work(renderer), self.draft.is_unsaved()) {
            (Ok(Errand::Abandon), true) => self.rescue().map(Some),
            (Err(cause), true) => Err(cause.followed_by(self.rescue()?)),
            (Err(cause), false) => Err(cause),
            (Ok(_), _) => {
                self.draft.forget_rescue();
                Ok(None)
            }
        }
    }

    /// Returns the errand that ends it.
    #[allow(clippy::disallowed_methods, reason = "it times keys, and simulates nothing")]
    fn work(&mut self, renderer: &mut dyn Renderer) -> Result<Errand> {
        const FRAME: Duration = Duration::from_millis(30);
        let (mut inputs, mut polled) = (Vec::new(), Instant::now());
        loop {
            self.view_size = renderer.view_size().unwrap_or(self.view_size);
            self.keep_cursor_in_view();
            renderer.draw(&self.scene())?;
            renderer.poll(FRAME, &mut inputs)?;
            let passed = std::mem::replace(&mut polled, Instant::now()).elapsed();
            if std::mem::take(&mut self.is_check_due) {
                self.check();
            }
            // Keys that queued behind a slow step were not as far apart as they seem.
            self.time_keys(Seconds(passed.min(2 * FRAME).as_secs_f32()));
            let mut inputs = inputs.drain(..);
            loop {
                let is_trial =
                    |errand: &mut Errand| matches!(errand, Errand::Play | Errand::Record);
                if let Some(trial) = self.errand.take_if(is_trial) {
                    self.try_out(trial == Errand::Record, renderer)?;
                }
                if let Some(errand) = self.errand {
                    return Ok(errand);
                }
                let Some(input) = inputs.next() else { break };
                self.handle(input);
            }
        }
    }

    /// Puts unsaved work aside, and says where.
    fn rescue(&self) -> Result<String> {
        Ok(self.config.words.rescued.with(&[("file", &self.draft.rescue()?.display())]))
    }

    fn time(&self) -> f32 {
        self.hour as f32 / HOURS as f32
    }

    fn keep_cursor_in_view(&mut self) {
        const MARGIN: IVec2 = IVec2::new(3, 2);
        let (tiles, size) = ((self.view_size / TILE).as_ivec2(), self.draft.text.size());
        self.cursor = self.cursor.min(size - 1).max(IVec2::ZERO);
        // The room must not slide from under a mouse that is painting.
        let margin = if self.stroke.is_some() { IVec2::ZERO } else { MARGIN };
        self.corner = self.corner.max(self.cursor + margin + 1 - tiles).min(self.cursor - margin);
        self.corner = self.corner.min(size - tiles).max(IVec2::ZERO);
    }

    fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, is_failure: false });
    }

    fn warn(&mut self, text: impl ToString) {
        self.notice = Some(Notice { text: text.to_string(), is_failure: true });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Error;
    use crate::content::Content;
    use crate::input::Input;
    use crate::model::key::Key;
    use crate::scene::Scene;
    use crate::session::game_loop::Pace;

    /// Gives all its inputs between two frames, and then fails.
    struct Burst(Vec<Input>);

    impl Renderer for Burst {
        fn pace(&self) -> Pace {
            Pace::Unpaced
        }

        fn view_size(&self) -> Option<Vec2> {
            Some(Vec2::new(640.0, 352.0))
        }

        fn poll(&mut self, _: Duration, inputs: &mut Vec<Input>) -> Result<()> {
            inputs.append(&mut self.0);
            if inputs.is_empty() { Err(Error::new("the screen has gone")) } else { Ok(()) }
        }

        fn draw(&mut self, _: &Scene) -> Result<()> {
            Ok(())
        }
    }

    fn attic(folder: &Path) -> Editor {
        let (files, settings) =
            (ContentFiles::open(None).unwrap(), Settings::usual(Content::shipped()));
        Editor::open("attic".parse().unwrap(), folder, files, settings).unwrap()
    }

    #[test]
    fn a_screen_that_fails_loses_no_work() {
        let folder = tempfile::tempdir().unwrap();
        let mut paints = Burst(vec![Input::Press(Key::Char(' '))]);
        let error = attic(folder.path()).run(&mut paints).unwrap_err();
        assert!(error.cause().starts_with("the screen has gone. Your unsaved"), "{error}");
        assert_eq!(attic(folder.path()).draft.text.rows()[8][2], '#');
    }

    #[test]
    fn the_cursor_is_inside_a_room_as_soon_as_it_shrinks() {
        let folder = tempfile::tempdir().unwrap();
        let mut editor = attic(folder.path());
        assert!(editor.fill_in(None, &"height value".parse().unwrap(), "2"));
        editor.handle(Input::Press(Key::Char('i')));
        assert_eq!((editor.cursor.y, editor.brush), (1, '.'));
    }

    #[test]
    fn a_numbered_id_need_not_be_the_first_text_of_a_new_entry() {
        let folder = tempfile::tempdir().unwrap();
        let mut editor = attic(folder.path());
        let kind = editor.config.kinds.iter().position(|kind| kind.list == "exits").unwrap();
        editor.config.kinds[kind].new =
            r#"{ to = "cafe", arrive = "front", id = "door-{number}" }"#.parse().unwrap();
        editor.add(kind);
        editor.add(kind);
        let ids: Vec<_> =
            editor.draft.room().exits.iter().map(|exit| exit.id.to_string()).collect();
        assert_eq!(ids, ["door-1", "door-2"]);
    }
}
