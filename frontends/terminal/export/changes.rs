//! How a frame differs from a snapshot.

use std::fmt;
use std::path::Path;

use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect};

use super::Frame;
use super::snapshot::{parse, style_of};
use crate::base::error::{Error, Result};
use crate::base::files::{SAVE_LIMIT, read_text, write_whole};

/// The cells in which two frames differ. It displays as a map of them, and a list of the first.
pub struct Changes {
    before: Frame,
    after: Frame,
    cells: Vec<Position>,
}

impl Frame {
    /// Compares it with what [`Frame::to_snapshot`] gave earlier, or with a `.snap` file that holds that.
    pub fn changes_since(&self, snapshot: &str) -> Result<Changes> {
        let (before, after) =
            (Self { buffer: parse(snapshot)?, theme: self.theme.clone() }, self.clone());
        let mut changes = Changes { before, after, cells: Vec::new() };
        let differs =
            |at: &Position| changes.described(*at).windows(2).any(|pair| pair[0] != pair[1]);
        changes.cells = changes.area().positions().filter(differs).collect();
        Ok(changes)
    }

    /// For [`assert_frame!`](crate::assert_frame): tells how it differs from the snapshot in `folder`, if it does.
    #[doc(hidden)]
    pub fn explain_against(&self, folder: &Path, name: &str) {
        // `insta` names the file so, and reports one that is missing or of another kind.
        let stem = folder.join(name.replace(['/', '\\'], "__"));
        let accepted = read_text(&with_ending(&stem, "snap"), SAVE_LIMIT);
        match accepted.and_then(|text| self.changes_since(&text)) {
            Ok(changes) if changes.count() > 0 => match changes.write_pngs(&stem) {
                Ok(()) => {
                    eprintln!("{changes}\nSee {0}.before.png and {0}.after.png", stem.display())
                }
                Err(cause) => eprintln!("{changes}\n{cause}"),
            },
            _ => ["before.png", "after.png"]
                .iter()
                .for_each(|ending| _ = std::fs::remove_file(with_ending(&stem, ending))),
        }
    }
}

fn with_ending(stem: &Path, ending: &str) -> std::path::PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}

impl Changes {
    /// How many cells differ.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// Writes `STEM.before.png` and `STEM.after.png`.
    pub fn write_pngs(&self, stem: impl AsRef<Path>) -> Result<(), Error> {
        let both = [("before.png", &self.before), ("after.png", &self.after)];
        both.iter().try_for_each(|(ending, frame)| {
            write_whole(&with_ending(stem.as_ref(), ending), &frame.to_png())
        })
    }

    fn area(&self) -> Rect {
        self.before.buffer.area.union(self.after.buffer.area)
    }

    fn described(&self, at: Position) -> [String; 2] {
        let describe = |cell: &Cell| format!("'{}' {}", cell.symbol(), style_of(cell));
        [&self.before, &self.after]
            .map(|frame| frame.buffer.cell(at).map_or("nothing".into(), describe))
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const LISTED: usize = 12;
        writeln!(
            f,
            "{} cells have changed: # in their glyph, and ~ only in colour or weight",
            self.count()
        )?;
        let mut changed = self.cells.iter().peekable();
        for row in self.area().rows() {
            let sign = |at: Position| match [&self.before, &self.after]
                .map(|frame| frame.buffer.cell(at).map(Cell::symbol))
            {
                _ if changed.next_if_eq(&&at).is_none() => '.',
                [before, after] if before == after => '~',
                _ => '#',
            };
            writeln!(f, "{:3}|{}|", row.y, row.positions().map(sign).collect::<String>())?;
        }
        for at in self.cells.iter().take(LISTED) {
            let [before, after] = self.described(*at);
            writeln!(f, "row {}, column {}: {before} became {after}", at.y, at.x)?;
        }
        Ok(())
    }
}

/// Compares a [`Frame`](crate::Frame) with `tests/snapshots/NAME.snap`, through `insta`, which the
/// calling crate must depend on. A failure shows which cells changed, and leaves
/// `NAME.before.png` and `NAME.after.png` beside the snapshot.
#[macro_export]
macro_rules! assert_frame {
    ($name:expr, $frame:expr $(,)?) => {{
        let (name, frame): (&str, _) = (&$name, &$frame);
        let folder = ::std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
        frame.explain_against(&folder, name);
        ::insta::with_settings!(
            { snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true },
            { ::insta::assert_snapshot!(name, frame.to_snapshot()) }
        );
    }};
}

impl fmt::Debug for Changes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
