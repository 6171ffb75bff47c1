//! The fonts of `content/font.toml`, and how text is measured and wrapped in them.

use std::collections::BTreeMap;

use embedded_graphics::mono_font::{iso_8859_2, iso_8859_5, iso_8859_7};
use glam::ivec2;
use serde::Deserialize;
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use toml::Spanned;

use super::atlas::{Packer, Region, fonts_too_large, white};
use crate::base::error::Result;
use crate::base::source::Source;
use crate::content::files::ContentFiles;
use crate::frontends::mono_font;

type Drawn = BTreeMap<char, Spanned<String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FontFile {
    glyphs: Drawn,
    small: Drawn,
}

pub struct Font(BTreeMap<char, Region>);

/// The interface's font, and the one for signs.
pub fn load(files: &ContentFiles, packer: &mut Packer) -> Result<(Font, Font)> {
    let (file, source) = files.merged::<FontFile>("font.toml")?;
    let mut text = Font::pack(&file.glyphs, source, packer)?;
    // A player's name may be in more scripts than were drawn here.
    let borrowed = [&iso_8859_2::FONT_6X10, &iso_8859_5::FONT_6X10, &iso_8859_7::FONT_6X10];
    for letter in ('\u{100}'..'\u{460}').filter(|letter| !file.glyphs.contains_key(letter)) {
        if let Some(inked) = borrowed.iter().find_map(|font| mono_font::glyph(font, letter)) {
            let texel = |at: glam::IVec2| white(f32::from(at.y > 0 && inked(at.x, at.y - 1)));
            text.0.insert(letter, packer.add(ivec2(5, 11), texel).map_err(fonts_too_large)?);
        }
    }
    Ok((text, Font::pack(&file.small, source, packer)?))
}

impl Font {
    fn pack(drawn: &Drawn, source: &Source, packer: &mut Packer) -> Result<Self> {
        let glyph = |(letter, drawn): (&char, &Spanned<String>)| {
            let rows: Vec<&[u8]> = drawn.get_ref().split_whitespace().map(str::as_bytes).collect();
            let width = rows.first().map_or(0, |row| row.len());
            if width == 0 || rows.iter().any(|row| row.len() != width) {
                return Err(source.blame(drawn, "a glyph needs rows that are all one width"));
            }
            let inked = |at: glam::IVec2| f32::from(rows[at.y as usize][at.x as usize] == b'#');
            let size = ivec2(width as i32, rows.len() as i32);
            Ok((*letter, packer.add(size, |at| white(inked(at))).map_err(fonts_too_large)?))
        };
        drawn.iter().map(glyph).collect::<Result<_>>().map(Self)
    }

    /// What has no glyph is spelt in Latin letters.
    pub fn glyphs(&self, text: &str) -> impl Iterator<Item = Region> {
        text.chars().flat_map(|letter| {
            let own = self.0.get(&letter);
            let spelt =
                if own.is_some() { "" } else { deunicode::deunicode_char(letter).unwrap_or("?") };
            own.into_iter().chain(spelt.chars().filter_map(|plain| self.0.get(&plain))).copied()
        })
    }

    /// With a pixel after each glyph.
    pub fn width(&self, text: &str) -> f32 {
        self.glyphs(text).map(|glyph| glyph.size.x + 1).sum::<i32>() as f32
    }

    /// As much of `text` as fits in `width`.
    pub fn fit<'a>(&self, text: &'a str, width: f32) -> &'a str {
        let mut used = 0.0;
        let too_far = text.char_indices().find(|(_, letter)| {
            used += self.width(letter.encode_utf8(&mut [0; 4]));
            used > width
        });
        too_far.map_or(text, |(end, _)| &text[..end])
    }

    pub fn wrap(&self, text: &str, width: f32) -> Vec<String> {
        let (space, mut words) = (self.width(" "), Vec::new());
        for mut rest in text.split_whitespace() {
            // A word longer than a line, such as a path, is cut.
            while let Some(text) = Some(self.fit(rest, width)).filter(|text| !text.is_empty()) {
                words.push(Word { text, width: self.width(text), space });
                rest = &rest[text.len()..];
            }
        }
        let lines =
            wrap_first_fit(&words, &[width.into()]).into_iter().filter(|line| !line.is_empty());
        lines.map(|line| line.iter().map(|word| word.text).collect::<Vec<_>>().join(" ")).collect()
    }
}

#[derive(Debug)]
struct Word<'a> {
    text: &'a str,
    width: f32,
    space: f32,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        self.width.into()
    }

    fn whitespace_width(&self) -> f64 {
        self.space.into()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::super::atlas::SMALLEST;
    use super::*;
    use crate::content::Content;

    fn fonts() -> (Font, Font) {
        load(&ContentFiles::open(None).unwrap(), &mut Packer::new(SMALLEST)).unwrap()
    }

    #[test]
    fn wrapping_loses_no_letter_and_passes_no_edge() {
        let (font, _) = fonts();
        let text = "Not saved: /a/very/long/path/with/no/space/in/it/at/all.json, Жанна 李";
        let lines = font.wrap(text, 90.0);
        assert!(lines.iter().all(|line| font.width(line) <= 90.0), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        assert_eq!(font.glyphs("Жанна").count(), 5);
    }

    #[test]
    fn every_letter_of_every_sign_can_be_drawn() {
        let (_, small) = fonts();
        let rooms = Content::shipped().every_room();
        let signs = rooms.iter().flat_map(|room| &room.stage.signs);
        let text: String = signs.map(|sign| sign.text.to_uppercase()).collect();
        let is_missing = |letter: &char| small.glyphs(&letter.to_string()).next().is_none();
        assert_eq!(text.chars().filter(is_missing).collect::<String>(), "");
    }
}
