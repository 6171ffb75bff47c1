//! `wornlight edit`. It changes a room's TOML and shows what that makes, so that what is seen is
//! what will be saved.

mod draft;
mod edits;
mod keys;
mod manner;
mod panels;
mod room_text;
mod sketch;
mod trial;

use std::path::Path;
use std::time::Duration;

use glam::{IVec2, Vec2};

use self::draft::Draft;
pub use self::manner::Manner;
use self::panels::Panel;
pub use self::sketch::survey;
use crate::base::error::Result;
use crate::base::geometry::tile_at;
use crate::base::ids::RoomId;
use crate::base::units::TILE;
use crate::check::Proof;
use crate::content::shelf::Shelf;
use crate::game_loop::Renderer;
use crate::scene::interface::Notice;
use crate::settings::Settings;

/// An entry of one of the room's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Object {
    /// An index into the manner's kinds.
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
    manner: Manner,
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
    /// In twelfths of the day.
    hour: u32,
    has_abilities: bool,
    /// Innermost last.
    panels: Vec<Panel>,
    notice: Option<Notice>,
    /// It lasts until the next edit.
    proof: Option<Proof>,
    /// The check waits for one frame, which says why nothing moves.
    is_check_due: bool,
    may_overwrite: bool,
    /// Whether the key that the next text belongs to went to something typed.
    is_typing: bool,
    has_releases: bool,
    errand: Option<Errand>,
}

impl Editor {
    pub fn open(room: RoomId, folder: &Path, shelf: Shelf, settings: Settings) -> Result<Self> {
        let manner: Manner = shelf.merged("editor.toml")?.0;
        let draft = Draft::open(room, folder, shelf, &manner.new_room)?;
        let mut editor = Self {
            cursor: tile_at(draft.room().start - Vec2::Y),
            manner,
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
            is_check_due: false,
            may_overwrite: false,
            is_typing: false,
            has_releases: false,
            errand: None,
        };
        if editor.draft.restore()? {
            editor.tell(editor.manner.words.restored.to_string());
        }
        Ok(editor)
    }

    /// Returns what there is to say once the screen has been given back.
    pub fn run(mut self, renderer: &mut dyn Renderer) -> Result<Option<String>> {
        const FRAME: Duration = Duration::from_millis(30);
        let mut inputs = Vec::new();
        loop {
            self.view_size = renderer.view_size().unwrap_or(self.view_size);
            self.keep_cursor_in_view();
            renderer.draw(&self.scene())?;
            renderer.poll(FRAME, &mut inputs)?;
            if std::mem::take(&mut self.is_check_due) {
                self.check();
            }
            for input in inputs.drain(..) {
                self.handle(input);
                if let Some(errand @ (Errand::Play | Errand::Record)) =
                    self.errand.take_if(|errand| matches!(errand, Errand::Play | Errand::Record))
                {
                    self.try_out(errand == Errand::Record, renderer)?;
                }
                match self.errand {
                    Some(Errand::Abandon) if self.draft.is_unsaved() => {
                        let file = self.draft.rescue()?;
                        return Ok(Some(
                            self.manner.words.rescued.with(&[("file", &file.display())]),
                        ));
                    }
                    Some(_) => {
                        self.draft.forget_rescue();
                        return Ok(None);
                    }
                    None => {}
                }
            }
        }
    }

    fn time(&self) -> f32 {
        self.hour as f32 / 12.0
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
