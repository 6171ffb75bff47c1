//! The HUD and the menus: content and anchors, which each frontend lays out in its own way.

use glam::{UVec2, Vec2, uvec2};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::battle::BossBar;
use super::chart::Chart;
use super::exhibit::Exhibit;
use super::insert::{Cursor, Radial, VerbList};
use super::placed::{Line, Placed};
use super::roles::ColourRole;
use crate::base::colour::Rgb;
use crate::base::ids::SpriteId;
use crate::model::character::{Form, Stance};
use crate::model::period::{Period, Tide};

/// What stands over the world during play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hud {
    /// Hearts left.
    pub hp: u32,
    /// Hearts in all.
    pub max_hp: u32,
    /// Absent until the player has Awakened armour; then whether it is ready.
    pub ward: Option<bool>,
    /// The share of Flow that is left. Absent until there is something to spend it on.
    pub flow: Option<f32>,
    /// How much of the path's bonus to Flow the player is getting, from 0 to 1.
    pub comfort: f32,
    /// The time that is left of a rehearsal, or of the double's performance.
    pub rehearsal: Option<Meter>,
    /// For choosing a colour.
    pub form: Form,
    /// The form's word, or Flow's until there are two forms.
    pub form_name: String,
    /// What stands beside the gauge.
    pub(crate) gauge_name: String,
    /// Coins carried.
    pub coins: u32,
    /// Jars carried.
    pub jars: u32,
    /// The boss that is being fought.
    pub boss: Option<BossBar>,
    /// For choosing an icon.
    pub stance: Stance,
    /// The stance's word.
    pub stance_name: String,
    /// Whether the stance has only just changed.
    pub stance_changed: bool,
    /// Each is left off until the player has had to do with it.
    pub(crate) shows_stance: bool,
    pub(crate) shows_beacons: bool,
    /// For choosing an icon.
    pub period: Period,
    /// The period's word.
    pub period_name: String,
    /// Only where it comes, with its word.
    pub(crate) tide: Option<(Tide, String)>,
    /// The room's name.
    pub place: String,
    /// How many of this room's beacons have been found, and how many it has.
    pub beacons: (usize, usize),
    /// One line: the keys that have yet to be learnt, or else the goal.
    pub keys: String,
    /// What a key would do here.
    pub prompt: Option<Prompt>,
    /// A few lines to read while play goes on.
    pub card: Option<Card>,
    /// The Insert's cursor.
    pub cursor: Option<Cursor>,
    /// What the cursor is on.
    pub verbs: Option<VerbList>,
    /// The radial, while it is open.
    pub radial: Option<Radial>,
    /// The page of a conversation.
    pub dialogue: Option<Dialogue>,
    /// The inventory, in rows of three.
    pub pockets: Vec<Option<Pocket>>,
    /// The character's inner voice.
    pub thought: Option<String>,
    /// What the fairy is saying.
    pub voice: Option<String>,
    /// What has just been gained or learnt, oldest first.
    pub news: Vec<String>,
    /// What has just been heard, oldest first. This and the next two are there if asked for.
    pub captions: Vec<String>,
    /// How closely the player is keeping to their old runs.
    pub routine: Option<Meter>,
    /// The time played, which stops at the ending.
    pub timer: Option<String>,
    /// How much of a locked fight is left.
    pub(crate) waves: Option<Meter>,
    /// While a scene plays, this is all of the HUD that is drawn.
    pub(crate) letterbox: Option<Letterbox>,
    pub(crate) placed: Placed,
}

/// The bands above and below a scene, and the words in the lower one. Any may be empty.
#[derive(Clone, Debug)]
pub(crate) struct Letterbox {
    /// How far they have closed in, from 0 to 1.
    pub share: f32,
    pub title: String,
    pub text: String,
    pub hint: String,
}

impl Hud {
    pub(crate) const MOST_ARROWS: usize = 3;

    /// The path's bonus, as the arrows beside the Flow gauge.
    pub(crate) fn comfort_arrows(&self) -> usize {
        (self.comfort * Self::MOST_ARROWS as f32).round() as usize
    }

    /// The long bar at the top of the screen: its words, how full it is, and its colour.
    pub(crate) fn long_bar(&self) -> Option<(&str, f32, ColourRole)> {
        let rehearsal =
            self.rehearsal.as_ref().map(|time| (&*time.name, time.share, ColourRole::Fairy));
        let waves = self.waves.as_ref().map(|left| (&*left.name, left.share, ColourRole::Failure));
        let boss = self.boss.as_ref().map(|boss| (&*boss.name, boss.health, boss.role()));
        boss.or(waves).or(rehearsal)
    }

    /// Each item with its slot, and how many slots left of and above the bottom right corner it
    /// begins. They lie as a number pad does, so that the first items cover only ground.
    pub(crate) fn placed_pockets(&self) -> impl Iterator<Item = (usize, UVec2, &Pocket)> {
        (0..).zip(&self.pockets).filter_map(|(slot, pocket): (u32, _)| {
            Some((slot as usize, uvec2(3 - slot % 3, 1 + slot / 3), pocket.as_ref()?))
        })
    }

    /// Whether it has only what stays when the player is left alone.
    #[cfg(any(test, feature = "bench"))]
    pub(crate) fn is_at_rest(&self) -> bool {
        let is_standing =
            |line: &super::placed::BottomLine| line.need == super::placed::Need::Standing;
        self.placed.blocks.is_empty()
            && self.placed.bottom_line.iter().all(is_standing)
            && (self.prompt.is_none() && self.verbs.is_none() && self.long_bar().is_none())
    }

    /// It is shown even beside a long bar. Someone lying down must know whether they are hidden.
    pub(crate) fn is_stance_vital(&self) -> bool {
        self.stance_changed || self.stance == Stance::Prone
    }

    /// Shade is named beside the gauge, since its colour alone would not tell everyone.
    pub(crate) fn shade_name(&self) -> Option<&str> {
        (self.form == Form::Shade).then_some(&self.form_name)
    }

    /// Absent when there are no coins.
    pub(crate) fn coin_tally(&self) -> Option<String> {
        (self.coins > 0).then(|| self.coins.to_string())
    }

    /// Absent in a room with no beacons.
    pub(crate) fn beacon_tally(&self) -> Option<String> {
        let (found, all) = self.beacons;
        (all > 0 && self.shows_beacons).then(|| format!("{found}/{all}"))
    }
}

/// A gauge with a word beside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Meter {
    /// What it reads, in words.
    pub name: String,
    /// From 0 to 1.
    pub share: f32,
}

/// A heading with either text or replies beneath it, in four rows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dialogue {
    /// Who is speaking, or the prompt for a reply.
    pub heading: String,
    /// At most 150 characters.
    pub text: String,
    /// At most three.
    pub replies: Vec<String>,
    /// An index into `replies`.
    pub selected: usize,
    pub(crate) colour: Option<Rgb>,
    /// Of whoever is speaking, or has asked.
    pub(crate) portrait: Option<SpriteId>,
    /// While there are replies.
    pub(crate) question: Option<Question>,
    /// What stands after the last reply, if others follow it.
    pub(crate) more: String,
}

/// The page that the replies answer.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// Empty for narration.
    pub asker: String,
    pub text: String,
}

impl Dialogue {
    /// What stands above the replies in a box of `rows`. If the question is too long, it keeps its
    /// last sentences.
    pub(crate) fn above_replies(
        &self,
        rows: usize,
        wrap: impl Fn(&str) -> Vec<String>,
    ) -> Vec<Line> {
        let room = rows.saturating_sub(self.replies.len()).max(1);
        let heading = |text: &str| (text.to_owned(), self.heading_role());
        let plain = |text: String| (text, ColourRole::Text);
        let Some(Question { asker, text }) = &self.question else {
            return [heading(&self.heading)]
                .into_iter()
                .chain(wrap(&self.text).into_iter().map(plain))
                .take(room)
                .collect();
        };
        let name = (!asker.is_empty() && wrap(text).len() < room).then(|| heading(asker));
        let sentences = text.split_sentence_bound_indices().map(|(at, _)| text[at..].to_owned());
        let words = text.match_indices(' ').map(|(at, _)| format!("…{}", &text[at..]));
        let fitting =
            sentences.chain(words).map(|tail| wrap(&tail)).find(|lines| lines.len() <= room);
        name.into_iter().chain(fitting.into_iter().flatten().map(plain)).collect()
    }
}

/// An item in the inventory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pocket {
    /// What it is called.
    pub name: String,
    /// Its icon.
    pub art: SpriteId,
}

/// A key and its effect, to be shown above a thing in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prompt {
    /// Where the thing stands.
    pub at: Vec2,
    /// The key's label.
    pub key: String,
    /// What it does.
    pub verb: String,
}

impl Prompt {
    pub(crate) fn in_a_line(&self) -> String {
        format!("{} {}", self.key, self.verb).trim_start().to_owned()
    }

    /// Its size, with a space at each end.
    pub(crate) fn letters(&self) -> UVec2 {
        uvec2(self.in_a_line().width() as u32 + 2, 1)
    }
}

/// A short piece of story.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card {
    /// Its heading.
    pub title: String,
    /// One paragraph.
    pub text: String,
    /// What the player gained.
    pub footnote: String,
    pub(crate) colour: Option<Rgb>,
}

/// Where in the view some words lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edge {
    Top,
    #[default]
    Bottom,
}

/// One passing message.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Notice {
    /// It may be longer than a line.
    pub text: String,
    /// Whether something went wrong.
    pub is_failure: bool,
}

/// How a menu is best laid out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a box would change a released variant")]
pub enum MenuKind {
    /// The main menu, under this logo.
    Title(SpriteId),
    /// A list with its detail beneath.
    Panel,
    /// A list with its detail beside it.
    Book,
    /// A chart of a region. The tabs are the regions and the entries its rooms. The selected one is
    /// at the cursor, and its detail is what the cursor is on, and then the goal.
    Map(Chart),
    /// One card of the credits, low over the view: the title, and its one entry as a paragraph.
    Credits,
}

/// An open menu.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Menu {
    /// Its layout.
    pub kind: MenuKind,
    /// Its heading.
    pub title: String,
    /// The names of its chapters, if it has any.
    pub tabs: Vec<String>,
    /// An index into `tabs`.
    pub tab: usize,
    /// From top to bottom.
    pub entries: Vec<Entry>,
    /// An index into `entries`.
    pub selected: usize,
    /// One line that names the keys.
    pub hint: String,
}

impl Menu {
    /// Whether it has only labels, and so needs less width.
    pub(crate) fn is_plain_list(&self) -> bool {
        self.entries.iter().all(|entry| entry.value == Value::None && entry.detail.is_empty())
    }

    /// The ring or a figure, either of which gives the whole menu a layout of its own.
    pub(crate) fn centrepiece(&self) -> Option<&Exhibit> {
        let from_selected = self.entries.iter().skip(self.selected).chain(&self.entries);
        let mut all = from_selected.filter_map(|entry| entry.exhibit.as_ref());
        all.find(|exhibit| !matches!(exhibit, Exhibit::Portrait(_)))
    }

    /// The first tab to draw, so that the open one is within `width`.
    pub(crate) fn first_tab(&self, width: f32, width_of: impl Fn(&str) -> f32) -> usize {
        let from = |first: usize| self.tabs.iter().take(self.tab + 1).skip(first);
        let fits = |first: &usize| from(*first).map(|name| width_of(name)).sum::<f32>() <= width;
        (0..self.tab).find(fits).unwrap_or(self.tab)
    }

    /// The indices of the entries in the list, and of those in the corner.
    pub(crate) fn listed_and_cornered(&self) -> (Vec<usize>, Vec<usize>) {
        (0..self.entries.len()).partition(|index| !self.entries[*index].in_corner)
    }
}

/// One line of a menu.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What it is called.
    pub label: String,
    /// What stands to its right.
    pub value: Value,
    /// A disabled entry is greyed out and cannot be selected.
    pub enabled: bool,
    /// It stands apart from the list, at the bottom right.
    pub in_corner: bool,
    /// Paragraphs to show while it is selected.
    pub detail: Vec<String>,
    pub(crate) picture: Option<SpriteId>,
    /// It stands before the label.
    pub(crate) icon: Option<SpriteId>,
    pub(crate) exhibit: Option<Exhibit>,
}

impl Entry {
    pub(crate) fn labelled(label: &str) -> Self {
        Self {
            label: label.to_owned(),
            value: Value::None,
            enabled: true,
            in_corner: false,
            detail: Vec::new(),
            picture: None,
            icon: None,
            exhibit: None,
        }
    }
}

/// The right-hand side of a menu entry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing.
    None,
    /// Text to read.
    Plain(String),
    /// One of several, changed with left and right.
    Choice(String),
    /// Text that the player types.
    Field(String),
}
