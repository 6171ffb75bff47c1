//! A scenario's frames as an animated GIF or an asciicast.

use std::io::{self, Write};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::super::live::stream::Stream;
use super::super::{Painter, ScreenSize};
use super::Frame;
use super::png::{HEIGHT, WIDTH, pixels};
use crate::scene::Scene;
use crate::settings::Display;

pub trait Reel {
    /// `seconds` is when it is shown, and `lasts` for how long.
    fn add(&mut self, scene: &Scene, seconds: f64, lasts: f64) -> io::Result<()>;

    /// Called once, after the last frame.
    fn end(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Cast<W> {
    out: W,
    stream: Stream,
    size: ScreenSize,
    display: Display,
    /// When the last frame was shown.
    seconds: f64,
}

impl<W: Write> Cast<W> {
    pub fn new(
        mut out: W,
        painter: Painter,
        size: ScreenSize,
        display: Display,
    ) -> io::Result<Self> {
        let header =
            serde_json::json!({ "version": 2, "width": size.columns, "height": size.rows });
        writeln!(out, "{header}\n{}", serde_json::json!([0.0, "o", "\x1b[?25l\x1b[?7l"]))?;
        Ok(Self { out, stream: Stream::new(painter), size, display, seconds: 0.0 })
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}", serde_json::json!([self.seconds, "o", text]))
    }
}

impl<W: Write> Reel for Cast<W> {
    fn add(&mut self, scene: &Scene, seconds: f64, _: f64) -> io::Result<()> {
        self.seconds = (seconds * 1e4).round() / 1e4;
        match self.stream.next_exactly(scene, self.size, self.display) {
            text if text.is_empty() => Ok(()),
            // A player's own tty would return the carriage at a line feed.
            text => self.write(&text.replace('\n', "\x1b[B")),
        }
    }

    /// Gives back the terminal that it is played in, with the cursor below the picture if there is
    /// a row there.
    fn end(&mut self) -> io::Result<()> {
        self.write(&format!("\x1b[0m\x1b[?7h\x1b[?25h\x1b[{}H", self.size.rows + 1))
    }
}

pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    painter: Painter,
    size: ScreenSize,
    display: Display,
    shown: Option<Buffer>,
}

impl<W: Write> Gif<W> {
    pub fn new(out: W, painter: Painter, size: ScreenSize, display: Display) -> io::Result<Self> {
        let (width, height) = (size.columns * WIDTH as u16, size.rows * HEIGHT as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, painter, size, display, shown: None })
    }
}

impl<W: Write> Reel for Gif<W> {
    /// Only the cells that have changed are drawn, which leaves them all 255 colours.
    fn add(&mut self, scene: &Scene, seconds: f64, lasts: f64) -> io::Result<()> {
        const SAMPLING: i32 = 10;
        let frame = Frame::of(scene, &self.painter, self.size, self.display);
        let has_changed = |x: u16, y: u16| {
            self.shown.as_ref().is_none_or(|shown| shown[(x, y)] != frame.buffer[(x, y)])
        };
        let changed = frame.buffer.area.positions().filter(|at| has_changed(at.x, at.y));
        let area = changed
            .map(|at| Rect::new(at.x, at.y, 1, 1))
            .reduce(Rect::union)
            .unwrap_or(Rect::new(0, 0, 1, 1));
        let drawn = pixels(&frame, area, has_changed);
        let mut bytes: Vec<u8> = drawn
            .into_iter()
            .flat_map(|pixel| pixel.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]))
            .collect();
        let (across, down) = (WIDTH as u16, HEIGHT as u16);
        let mut picture = gif::Frame::from_rgba_speed(
            area.width * across,
            area.height * down,
            &mut bytes,
            SAMPLING,
        );
        let hundredths = |seconds: f64| (seconds * 100.0).round() as u64;
        (picture.left, picture.top, picture.dispose) =
            (area.x * across, area.y * down, gif::DisposalMethod::Keep);
        picture.delay = (hundredths(seconds + lasts) - hundredths(seconds)) as u16;
        self.shown = Some(frame.buffer);
        self.encoder.write_frame(&picture).map_err(io::Error::other)
    }
}
