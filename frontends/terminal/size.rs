//! The size of a screen, and how much of a room it shows.

use glam::Vec2;
use ratatui::layout::{Position, Rect};

use crate::base::units::TILE;

/// The side of a dot, which is half a cell, in px. A tile is 4 columns by 2 rows.
pub const DOT: f32 = TILE / 4.0;
/// The HUD has the top row, and hints have the bottom one.
const BAR_ROWS: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenSize {
    pub columns: u16,
    pub rows: u16,
}

impl ScreenSize {
    pub const SMALLEST: Self = Self { columns: 60, rows: 18 };
    pub const USUAL: Self = Self { columns: 80, rows: 24 };
    pub const LARGEST: Self = Self { columns: 1000, rows: 500 };

    pub fn is_playable(self) -> bool {
        self.columns >= Self::SMALLEST.columns && self.rows >= Self::SMALLEST.rows
    }

    pub fn checked(self) -> Result<Self, String> {
        let Self { columns, rows } = Self::LARGEST;
        let over =
            || format!("{}x{} is over the limit of {columns}x{rows}", self.columns, self.rows);
        (self == self.within(Self::LARGEST)).then_some(self).ok_or_else(over)
    }

    pub fn within(self, largest: Self) -> Self {
        Self { columns: self.columns.min(largest.columns), rows: self.rows.min(largest.rows) }
    }

    pub fn in_usual_screens(self) -> f32 {
        self.whole().area() as f32 / Self::USUAL.whole().area() as f32
    }

    pub fn whole(self) -> Rect {
        Rect::new(0, 0, self.columns, self.rows)
    }

    /// The cells that show the world.
    pub fn world(self) -> Rect {
        Rect::new(0, 1, self.columns, self.rows.saturating_sub(BAR_ROWS))
    }

    /// The middle of a cell, in px from the view's corner.
    pub fn in_view(self, cell: Position) -> Vec2 {
        let row = f32::from(cell.y) - f32::from(self.world().y);
        Vec2::new(f32::from(cell.x) + 0.5, 2.0 * row + 1.0) * DOT
    }

    /// The size of the world's cells, in px.
    pub fn view(self) -> Vec2 {
        Vec2::new(f32::from(self.world().width), f32::from(self.world().height) * 2.0) * DOT
    }
}
