//! Finds a clear place for each of the HUD's words. What has none goes to the bottom line, and stays
//! there until the player stands still, so that nothing hops about as the view moves.

use std::cell::OnceCell;

use glam::{UVec2, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::play::{Play, sights};
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::scene::View;
use crate::scene::interface::{Card, Edge, Hud};
use crate::scene::placed::{Block, BottomLine, LETTER, Line, Need, POCKET, Placed, Spot};
use crate::scene::roles::ColourRole;

/// In letters.
const WIDEST: usize = 76;
const NARROW: usize = 34;
/// A terminal draws the room up to half a letter from where it is.
const SLACK: Vec2 = vec2(LETTER.x, LETTER.y / 2.0 - 1.0);

#[derive(Clone, Debug, Default)]
pub struct Placing {
    passage: Memory<String>,
    bulletins: Memory<String>,
    prompt: Memory<String>,
    verbs: Memory<String>,
    pockets: Memory<usize>,
}

/// What was last placed, and which of its candidates it had.
#[derive(Clone, Debug, Default)]
struct Memory<What>(Option<(What, Option<usize>)>);

/// What placing needs to know that a `Hud` does not tell.
#[derive(Clone, Copy)]
pub struct Moment {
    /// How much of its time the card or the voice has had, from 0 to 1.
    pub read: f32,
    pub is_still: bool,
    pub shows_pockets: bool,
}

struct Room<'a> {
    view: &'a View,
    taken: Vec<Bounds>,
    /// Gathered only when some words need a new spot.
    sights: OnceCell<Vec<Bounds>>,
}

impl Placing {
    pub fn place(
        &mut self,
        hud: &Hud,
        hint: BottomLine,
        play: Play,
        view: &View,
        now: Moment,
    ) -> Placed {
        let mut room = Room { view, taken: play.all().collect(), sights: OnceCell::new() };
        let columns = ((view.size.x / LETTER.x) as usize).saturating_sub(2).clamp(1, WIDEST);
        let mut overflow = Vec::new();

        let verbs = hud.verbs.as_ref().and_then(|list| {
            let spot = self.verbs.keep(
                list.name.clone(),
                &room.beside(list.at, list.letters()),
                !view.is_airborne,
                &mut room,
            );
            overflow.extend(
                list.in_a_line().filter(|_| spot.is_none()).map(|text| (text, ColourRole::Text)),
            );
            spot
        });
        let prompt = hud.prompt.as_ref().and_then(|prompt| {
            let spots = room.beside(prompt.at, prompt.letters());
            let spot = self.prompt.keep(prompt.verb.clone(), &spots, !view.is_airborne, &mut room);
            overflow.extend(spot.is_none().then(|| (prompt.in_a_line(), ColourRole::Text)));
            spot
        });
        let shows_pockets = self.pockets(hud, now, &play, &mut room);
        let beside_pockets = columns.saturating_sub(3 * POCKET.x as usize + 1);
        let width =
            if now.shows_pockets && beside_pockets >= 50 { beside_pockets } else { columns };

        let mut blocks = Vec::new();
        let passage = passage(hud);
        if let Some(first) = passage.first() {
            let shapes = [width, NARROW.min(width)].map(|width| wrapped(&passage, width));
            let may_return = now.is_still && now.read < 0.5;
            let spots = shapes.each_ref().map(|lines| room.at_edges(lines, Edge::Bottom));
            match self.passage.keep(first.0.clone(), &spots.concat(), may_return, &mut room) {
                Some(spot) => {
                    let [wide, narrow] = shapes;
                    let lines = if spots[0].contains(&spot) { wide } else { narrow };
                    blocks.push(room.block(spot, lines, hud.card.is_some()))
                }
                None => overflow.insert(0, page(&passage, columns, now.read)),
            }
        }
        let bulletins: Vec<Line> =
            hud.bulletins().map(|(text, role)| (text.clone(), role)).collect();
        if let Some(newest) = bulletins.last() {
            let lines = wrapped(&bulletins, columns);
            match self.bulletins.keep(
                newest.0.clone(),
                &room.at_edges(&lines, Edge::Top),
                now.is_still,
                &mut room,
            ) {
                Some(spot) => blocks.push(room.block(spot, lines, false)),
                None => overflow.extend(bulletins.into_iter().rev()),
            }
        }

        let texts: Vec<&str> = overflow.iter().map(|(text, _)| &**text).collect();
        let bottom_line =
            match overflow.first().filter(|_| hud.dialogue.is_none() && hud.radial.is_none()) {
                Some((_, role)) => {
                    BottomLine { text: texts.join(" · "), role: *role, need: Need::Overflow }
                }
                None => hint,
            };
        let is_low = view.focus.y > view.bounds().max.y - 2.5 * TILE;
        Placed {
            blocks,
            prompt,
            verbs,
            shows_pockets,
            bottom_line: Some(bottom_line),
            dialogue_edge: if is_low { Edge::Top } else { Edge::Bottom },
            play: play.all().collect(),
            vital: play.pressing().collect(),
        }
    }

    fn pockets(&mut self, hud: &Hud, now: Moment, play: &Play, room: &mut Room) -> bool {
        let corner = room.view.bounds().max;
        let slots = hud.placed_pockets().map(|(_, place, _)| place).reduce(UVec2::max);
        let Some(slots) = slots.filter(|_| now.shows_pockets && hud.dialogue.is_none()) else {
            return false;
        };
        let bounds = Bounds { min: corner - (slots * POCKET).as_vec2() * LETTER, max: corner };
        let spot = Spot { bounds, anchor: Vec2::ONE };
        // Their third row reaches an ordinary floor, which a player who stands still can spare.
        let is_own_floor = |area: &Bounds| {
            play.footing.contains(area) && (area.min.y..area.max.y).contains(&room.view.focus.y)
        };
        let (spared, taken) =
            room.taken.iter().partition(|area| now.is_still && slots.y == 3 && is_own_floor(area));
        room.taken = taken;
        let has_room =
            self.pockets.keep(hud.placed_pockets().count(), &[spot], now.is_still, room).is_some();
        room.taken.extend::<Vec<Bounds>>(spared);
        has_room
    }
}

impl<What: PartialEq> Memory<What> {
    /// The spot that it had, while that is clear. It looks for another only if it `may_move`.
    fn keep(
        &mut self,
        what: What,
        spots: &[Spot],
        may_move: bool,
        room: &mut Room,
    ) -> Option<Spot> {
        let is_clear =
            |index: &usize| spots.get(*index).is_some_and(|spot| room.is_clear(spot.bounds));
        let best = || {
            let clear = (0..spots.len()).filter(is_clear);
            clear.min_by_key(|index| {
                room.sights
                    .get_or_init(|| sights(room.view))
                    .iter()
                    .any(|sight| sight.overlaps(spots[*index].bounds))
            })
        };
        let index = match self.0.take().filter(|(before, _)| *before == what) {
            Some((_, had)) => had.filter(is_clear).or_else(|| best().filter(|_| may_move)),
            None => best(),
        };
        self.0 = Some((what, index));
        let spot = index.map(|index| spots[index]);
        room.taken.extend(spot.map(|spot| spot.bounds.grown(-SLACK)));
        spot
    }
}

impl Room<'_> {
    fn is_clear(&self, area: Bounds) -> bool {
        let (screen, near) = (self.view.bounds().grown(Vec2::splat(0.5)), area.grown(SLACK));
        screen.contains(area.min)
            && screen.contains(area.max)
            && !self.taken.iter().any(|taken| taken.overlaps(near))
    }

    /// Over a thing that stands at `feet`, clear of a head and the fairy, or else under or beside it.
    fn beside(&self, feet: Vec2, letters: UVec2) -> Vec<Spot> {
        let (size, screen) = (letters.as_vec2() * LETTER, self.view.bounds());
        // The top row is the gauges'.
        let inner = Bounds {
            min: screen.min + LETTER * vec2(1.0, 1.5),
            max: screen.max - size - LETTER * vec2(1.0, 0.5),
        };
        let heights = [
            (-2.5, 1.0),
            (-3.0, 1.0),
            (0.5, 0.0),
            (1.0, 0.0),
            (-3.5, 1.0),
            (-4.5, 1.0),
            (-1.0, 1.0),
            (1.5, 0.0),
        ];
        let sides = [(0.0, 0.5), (1.5, 0.0), (-1.5, 1.0)];
        let each = sides.into_iter().flat_map(|side| heights.map(|height| (side, height)));
        each.map(|((x, across), (y, down))| {
            let anchor = vec2(across, down);
            let corner = (feet + vec2(x, y) * TILE - size * anchor).min(inner.max).max(inner.min);
            Spot { bounds: Bounds::sized((corner / LETTER).round() * LETTER, size), anchor }
        })
        .collect()
    }

    /// In the view's corners, those of the `first` edge first.
    fn at_edges(&self, lines: &[Line], first: Edge) -> Vec<Spot> {
        let widest = lines.iter().map(|(text, _)| text.width()).max().unwrap_or(0);
        let size = vec2(widest as f32 + 2.0, lines.len() as f32) * LETTER;
        let top = Vec2::Y * LETTER.y;
        let downs = if first == Edge::Top { [0.0, 1.0] } else { [1.0, 0.0] };
        let anchors =
            downs.into_iter().flat_map(|down| [0.0, 1.0].map(|across| vec2(across, down)));
        anchors
            .map(|anchor| {
                let corner = self.view.corner + top + (self.view.size - top - size) * anchor;
                Spot { bounds: Bounds::sized(corner, size), anchor }
            })
            .collect()
    }

    fn block(&self, spot: Spot, lines: Vec<Line>, is_card: bool) -> Block {
        Block {
            spot: Spot { bounds: spot.bounds.moved(-self.view.corner), ..spot },
            lines,
            is_card,
        }
    }
}

/// The paragraphs of the card or the voice, of which only one shows at a time.
fn passage(hud: &Hud) -> Vec<Line> {
    let of_card = |card: &Card| {
        let (text, own) = (ColourRole::Text, card.role());
        vec![(card.title.clone(), own), (card.text.clone(), text), (card.footnote.clone(), own)]
    };
    let mut paragraphs = hud.card.as_ref().map(of_card).unwrap_or_default();
    paragraphs.extend(hud.voice.clone().map(|text| (text, ColourRole::Fairy)));
    paragraphs.extend(hud.thought.clone().map(|text| (text, ColourRole::Thought)));
    paragraphs.retain(|(text, _)| !text.is_empty());
    paragraphs
}

fn wrapped(paragraphs: &[Line], width: usize) -> Vec<Line> {
    let lines = paragraphs.iter().flat_map(|(text, role)| {
        textwrap::wrap(text, width).into_iter().map(|line| (line.into_owned(), *role))
    });
    lines.collect()
}

/// The line of a passage that is being read, when it has only the bottom line to be read in.
fn page(paragraphs: &[Line], width: usize, read: f32) -> Line {
    let texts: Vec<&str> = paragraphs.iter().map(|(text, _)| &**text).collect();
    let whole = match &texts[..] {
        [title, rest @ ..] if !rest.is_empty() => format!("{title}: {}", rest.join(" ")),
        _ => texts.concat(),
    };
    let lines = pages(&whole, width.saturating_sub(4).max(1));
    let index = ((read * lines.len() as f32) as usize).min(lines.len() - 1);
    let more = if index + 1 < lines.len() { " …" } else { "" };
    let before = if index > 0 { "… " } else { "" };
    (format!("{before}{}{more}", lines[index]), paragraphs[0].1)
}

/// Lines that break between sentences, and inside only one that is too long.
fn pages(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for sentence in text.unicode_sentences().map(str::trim) {
        match lines.last_mut().filter(|line| line.width() + 1 + sentence.width() <= width) {
            Some(line) => *line = format!("{line} {sentence}"),
            None => lines.extend(textwrap::wrap(sentence, width).into_iter().map(Into::into)),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bottom_line_breaks_between_sentences_where_it_can() {
        let lines = pages("Stop. Look up. There is a long way still to go. Run!", 24);
        assert_eq!(lines, ["Stop. Look up.", "There is a long way", "still to go. Run!"]);
    }
}
