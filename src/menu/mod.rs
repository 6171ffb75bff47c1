//! The menus, once for every frontend: which pages are open, and what each move does to them.

mod build;
mod chapters;
pub mod controls;
pub mod credits;
mod diary;
mod journal;
mod keys;
mod map;
mod map_sheet;
mod map_view;
mod options;
mod pages;
mod pockets;
mod wipe;

use std::collections::BTreeSet;
use std::path::PathBuf;

use glam::Vec2;

use self::controls::Slot;
use self::map_view::{MapInput, MapView};
pub use self::options::{Change, FULLSCREEN};
use crate::base::error::Error;
use crate::base::ids::{BackgroundId, EnemyId};
use crate::base::named::Named;
use crate::content::Content;
use crate::input::Feature;
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::model::action::Action;
use crate::model::bindings::Rank;
use crate::model::game_name::GameName;
use crate::model::gear::Spell;
use crate::model::interface::{Chapter, MenuInput};
use crate::model::key::Key;
use crate::model::options::Scheme;
use crate::model::pin::PinChange;
use crate::model::place::Place;
use crate::save::store::Listing;
use crate::save::wiped::WipedGame;
use crate::scene::exhibit::Exhibit;
use crate::scene::interface::{Entry, Menu, MenuKind, Value};
use crate::settings::Settings;
use crate::sim::profile::kit::BuildChange;
use crate::sim::story::orders::Order;
use crate::sim::world::World;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Title,
    Games,
    NewGame { name: String, background: usize },
    NoRoom,
    Wipe { typed: String },
    Wiped,
    Colour,
    Pause,
    Journal(Chapter),
    Map(MapView),
    Insert,
    Pockets,
    Pocket(usize),
    Build,
    Socket(Spell),
    Smith,
    Diary,
    Boss(EnemyId),
    RuneStones,
    Credits(usize),
    Settings,
    Accessibility,
    Assists,
    Controls(Slot),
    Unsaved { cause: Error, then: Destination },
}

impl Page {
    pub fn map() -> Self {
        Self::Map(MapView::default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    MainMenu,
    Exit,
}

/// What a menu asks of the session.
pub enum Command {
    Begin(GameName, BackgroundId),
    Load(PathBuf),
    Restore(PathBuf),
    Wipe,
    BringBack(PathBuf),
    Save,
    ReturnToLantern,
    Order(Order),
    ChangeBuild(BuildChange),
    ChangePins(PinChange),
    Travel(Place),
    Refight(EnemyId),
    SaveAndLeave(Destination),
    Leave(Destination),
    Change(Change, i32),
    Rebind(Action, Rank, Key),
    Unbind(Action, Rank),
    ResetKeys,
}

/// What choosing an entry does.
enum Effect {
    Nothing,
    Open(Page),
    Close,
    Next,
    Adjust(Change),
    SuggestName,
    ChooseBackground,
    AskForKey(Action),
    Do(Command),
}

/// What the menus may look at.
pub struct Context<'a> {
    pub content: &'a Content,
    pub settings: &'a Settings,
    pub saves: &'a [Listing],
    pub wiped: &'a [WipedGame],
    pub world: &'a World,
    pub scheme: Scheme,
    pub features: &'a BTreeSet<Feature>,
    /// Where the journal should open.
    pub chapter: Chapter,
    pub can_save: bool,
    pub is_guest: bool,
    /// Whether one more game may be kept.
    pub has_room: bool,
    /// In px.
    pub view_size: Vec2,
    /// Ticks since the menus opened, by which their pictures move while the world waits.
    pub age: u64,
}

struct Item {
    entry: Entry,
    effect: Effect,
    is_dial: bool,
}

impl Item {
    fn new(label: &str, effect: Effect) -> Self {
        Self { entry: Entry::labelled(label), effect, is_dial: false }
    }

    fn value(mut self, value: Value) -> Self {
        self.entry.value = value;
        self
    }

    fn about(mut self, paragraph: impl ToString) -> Self {
        self.entry.detail.push(paragraph.to_string());
        self
    }

    fn showing(mut self, exhibit: Exhibit) -> Self {
        self.entry.exhibit = Some(exhibit);
        self
    }

    fn enabled(mut self, enabled: bool) -> Self {
        self.entry.enabled = enabled;
        self
    }
}

struct Layout {
    kind: MenuKind,
    title: String,
    items: Vec<Item>,
}

impl Layout {
    fn new(kind: MenuKind, title: impl ToString, items: Vec<Item>) -> Self {
        Self { kind, title: title.to_string(), items }
    }

    /// The first enabled entry at or after `wanted`, going round by `step`.
    fn enabled_from(&self, wanted: usize, step: usize) -> usize {
        let count = self.items.len();
        let mut round = (0..count).map(|n| (wanted + n * step) % count);
        round.find(|index| self.items[*index].entry.enabled).unwrap_or(0)
    }
}

/// The open pages, innermost last, each with the entry it has selected.
#[derive(Default)]
pub struct Menus(Vec<(Page, usize)>);

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn open(&mut self, page: Page) {
        self.0.push((page, 0));
    }

    /// As `open`, but the beacons open at the one that was found last.
    pub fn open_at_latest(&mut self, page: Page, context: &Context) {
        let selected =
            if page == Page::Journal(Chapter::Beacons) { journal::latest(context) } else { 0 };
        self.0.push((page, selected));
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }

    pub fn describe(&self, context: &Context) -> Option<Menu> {
        let (page, selected) = self.0.last()?;
        let layout = pages::lay_out(page, *selected, context);
        let (selected, hints) = (
            layout.enabled_from(*selected, 1),
            &context.content.words.hints[&context.scheme.device()],
        );
        let entries: Vec<Entry> = layout.items.into_iter().map(|item| item.entry).collect();
        let hint = match (page, &entries[selected].value) {
            (Page::Title, _) => &hints.title,
            (Page::Journal(_), _) => &hints.book,
            (Page::Map(view), _) if view.picking.is_some() => &hints.pinning,
            (Page::Map(_), _) => &hints.map,
            (Page::Credits(_), _) => &hints.credits,
            (Page::Controls(Slot { asking: Some(_), .. }), _) => &hints.rebinding,
            (Page::Controls(_), Value::Plain(_)) => &hints.binding,
            (Page::Wipe { .. }, Value::Field(_)) => &hints.wiping,
            (_, Value::Field(_)) => &hints.typing,
            (_, Value::Choice(_)) => &hints.choices,
            _ => &hints.list,
        };
        let (tabs, tab) = match page {
            Page::Journal(open) => (
                context.content.words.chapters.values().map(ToString::to_string).collect(),
                open.index(),
            ),
            Page::Map(view) => {
                let shown = view.shown(context);
                (shown.names, shown.index)
            }
            _ => (Vec::new(), 0),
        };
        Some(Menu {
            tabs,
            tab,
            kind: layout.kind,
            title: layout.title,
            entries,
            selected,
            hint: hint.to_string(),
        })
    }

    pub fn point(&mut self, pointer: Pointer, context: &Context) -> Option<Command> {
        if self.is_on_map() {
            return self.steer_map(MapInput::Point(pointer), context);
        }
        let (page, selected) = self.0.last_mut()?;
        if let Page::Controls(Slot { asking: asking @ Some(_), .. }) = page {
            return asking.take_if(|_| pointer.gesture != Gesture::Move).and(None);
        }
        if let (Page::Journal(open), Gesture::Click, Some(Hotspot::Tab(index))) =
            (&mut *page, pointer.gesture, pointer.over)
        {
            (*open, *selected) = (*Chapter::ALL.get(index)?, 0);
            return None;
        }
        if let Some(Hotspot::Entry(index) | Hotspot::Previous(index)) = pointer.over
            && matches!(pointer.gesture, Gesture::Move | Gesture::Click)
        {
            pages::lay_out(page, index, context)
                .items
                .get(index)
                .filter(|item| item.entry.enabled)?;
            *selected = index;
        }
        let is_choice = |menu: Menu| matches!(menu.entries[menu.selected].value, Value::Choice(_));
        let made = match (pointer.gesture, pointer.over) {
            (Gesture::WheelUp, _) => MenuInput::Up,
            (Gesture::WheelDown, _) => MenuInput::Down,
            (Gesture::RightDown, _) | (Gesture::Click, Some(Hotspot::Close)) => MenuInput::Back,
            (Gesture::Click, Some(Hotspot::Previous(_))) => MenuInput::Left,
            (Gesture::Click, Some(_)) if self.describe(context).is_some_and(is_choice) => {
                MenuInput::Right
            }
            (Gesture::Click, Some(_)) => MenuInput::Confirm,
            _ => return None,
        };
        self.make(made, context)
    }

    fn is_on_map(&self) -> bool {
        matches!(self.0.last(), Some((Page::Map(_), _)))
    }

    fn steer_map(&mut self, input: MapInput, context: &Context) -> Option<Command> {
        let Some((Page::Map(view), selected)) = self.0.last_mut() else { return None };
        if view.is_closed_by(input) {
            return self.0.pop().and(None);
        }
        let command = view.heed(input, context);
        let shown = view.shown(context);
        *selected = shown.sheet.nearest_room(shown.cursor);
        command
    }

    /// Whether a script's press does anything in the open menu.
    pub fn heeds(&self, action: Action) -> bool {
        let is_for_map = self.is_on_map() && MapInput::of_action(action).is_some();
        is_for_map || MenuInput::of_action(action).is_some()
    }

    /// A script's press.
    pub fn act(&mut self, action: Action, context: &Context) -> Option<Command> {
        match self.is_on_map() {
            true => self.steer_map(MapInput::of_action(action)?, context),
            false => self.make(MenuInput::of_action(action)?, context),
        }
    }

    /// How many pages are open and what the top one has selected, to tell when either changes.
    pub fn position(&self) -> (usize, usize) {
        (self.0.len(), self.0.last().map_or(0, |(_, selected)| *selected))
    }

    /// The card of the credits that is showing.
    pub fn credit(&self) -> Option<usize> {
        match self.0.last()? {
            (Page::Credits(card), _) => Some(*card),
            _ => None,
        }
    }

    pub fn turn_credits(&mut self, made: MenuInput, cards: usize) {
        let Some((Page::Credits(card), _)) = self.0.last_mut() else { return };
        match made {
            MenuInput::Left | MenuInput::Up => *card = card.saturating_sub(1),
            MenuInput::Right | MenuInput::Down | MenuInput::Confirm if *card + 1 < cards => {
                *card += 1
            }
            MenuInput::Right | MenuInput::Down => {}
            MenuInput::Confirm | MenuInput::Back => drop(self.0.pop()),
        }
    }

    pub fn make(&mut self, made: MenuInput, context: &Context) -> Option<Command> {
        if self.credit().is_some() {
            self.turn_credits(made, credits::cards(context.world, context.content).len());
            return None;
        }
        if self.is_on_map() {
            return self.steer_map(MapInput::Usual(made), context);
        }
        let (page, selected) = self.0.last_mut()?;
        let mut layout = pages::lay_out(page, *selected, context);
        let (here, last) = (layout.enabled_from(*selected, 1), layout.items.len() - 1);
        let (above, below) =
            (layout.enabled_from(here + last, last), layout.enabled_from(here + 1, 1));
        let by = if made == MenuInput::Left { -1 } else { 1 };
        match (made, layout.items.swap_remove(here).effect, page) {
            (MenuInput::Up, ..) => *selected = above,
            (MenuInput::Left | MenuInput::Right, _, Page::Journal(open)) => {
                (*open, *selected) = (open.cycled(by), 0)
            }
            (MenuInput::Down, ..)
            | (MenuInput::Confirm, Effect::Next | Effect::ChooseBackground, _) => *selected = below,
            (MenuInput::Back, _, Page::Title) => {}
            (MenuInput::Back, ..) | (MenuInput::Confirm, Effect::Close, _) => drop(self.0.pop()),
            (_, Effect::Adjust(change), _) => return Some(Command::Change(change, by)),
            (_, Effect::SuggestName | Effect::Next, Page::NewGame { name, .. }) => {
                *name = pages::suggest_name(name, by, context)
            }
            (_, Effect::ChooseBackground, Page::NewGame { background, .. }) => {
                let count = context.content.game.backgrounds.len() as i32;
                *background = (*background as i32 + by).rem_euclid(count) as usize;
            }
            (MenuInput::Confirm, Effect::Open(inner), _) => self.open_at_latest(inner, context),
            (MenuInput::Left, _, Page::Controls(slot)) => slot.rank = Rank::First,
            (MenuInput::Right, _, Page::Controls(slot)) => slot.rank = Rank::Second,
            (MenuInput::Confirm, Effect::AskForKey(action), Page::Controls(slot)) => {
                slot.asking = Some(action)
            }
            (MenuInput::Confirm, Effect::Do(command), _) => return Some(command),
            _ => {}
        }
        None
    }
}
