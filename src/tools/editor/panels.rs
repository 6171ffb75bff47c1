//! The editor's lists and forms.

use toml_edit::TableLike;

use super::config::Field;
use super::room_text::shown;
use super::{Editor, Errand, Object};
use crate::base::error::Error;
use crate::base::text::is_steering;
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::model::key::Key;
use crate::scene::interface::{Entry, Menu, MenuKind, Value};

const LONGEST_TYPED: usize = 2000;
/// What fits beside a key. The whole value is shown underneath.
const SHOWN: usize = 32;

pub enum Page {
    Help,
    Brushes,
    Add,
    /// For an object, or for the room.
    Form(Option<Object>),
    Pick(Option<Object>, Field),
    Faults(Vec<Error>),
    Leaving,
}

pub struct Panel {
    page: Page,
    selected: usize,
    /// A search of a list, or a form's field while it is being typed.
    typed: Option<String>,
}

#[derive(Clone)]
enum Effect {
    Close,
    Brush(char),
    Add(usize),
    Field(Option<Object>, Field),
    Fill(Option<Object>, Field, String),
    Remove(Object),
    SaveAndQuit,
    Quit,
}

type Line = (Entry, Effect);

impl Panel {
    fn is_in_field(&self) -> bool {
        matches!(self.page, Page::Form(_)) && self.typed.is_some()
    }
}

impl Editor {
    pub(super) fn show(&mut self, page: Page) {
        let typed = matches!(page, Page::Brushes | Page::Add | Page::Pick(..)).then(String::new);
        self.panels.push(Panel { page, selected: 0, typed });
    }

    pub(super) fn takes_text(&self) -> bool {
        self.panels.last().is_some_and(|panel| panel.typed.is_some())
    }

    pub(super) fn type_in(&mut self, character: char) {
        let Some(Panel { page, selected, typed: Some(typed) }) = self.panels.last_mut() else {
            return;
        };
        typed.extend((!is_steering(character) && typed.len() < LONGEST_TYPED).then_some(character));
        if !matches!(page, Page::Form(_)) {
            *selected = 0;
        }
    }

    fn table(&self, object: Option<Object>) -> &dyn TableLike {
        let entry = |object: Object| {
            self.draft.text.entries(&self.config.kinds[object.kind].list).get(object.index).copied()
        };
        object.and_then(entry).unwrap_or(self.draft.text.0.as_table())
    }

    fn value(&self, object: Option<Object>, field: &Field) -> String {
        match (object, Self::axis_of(field)) {
            (None, Some(axis)) => self.draft.text.size()[axis].to_string(),
            _ => shown(self.table(object), &field.key).unwrap_or_default(),
        }
    }

    /// The empty one leaves the key out.
    fn choices(&self, object: Option<Object>, field: &Field) -> Option<Vec<String>> {
        let mut all = field
            .sort
            .choices(&shown(self.table(object), "to").unwrap_or_default(), &self.draft.content)?;
        let is_required = object.is_some_and(|object| {
            self.config.kinds[object.kind].new.contains(&format!(" {} =", field.key))
        });
        all.splice(0..0, (!is_required).then(String::new));
        Some(all)
    }

    /// Its title and its lines, of which a search leaves the nearest matches first.
    fn lay_out(&self, panel: &Panel) -> (String, Vec<Line>) {
        let (title, mut lines) = (self.title(&panel.page), self.lines(panel));
        let search = panel.typed.as_ref().filter(|typed| !typed.is_empty() && !panel.is_in_field());
        let Some(search) = search else { return (title.to_owned(), lines) };
        let found = |entry: &Entry| entry.label.to_lowercase().find(&search.to_lowercase());
        lines.retain(|(entry, _)| found(entry).is_some());
        lines.sort_by_key(|(entry, _)| (found(entry), entry.label.len()));
        (format!("{title}: {search}"), lines)
    }

    fn title<'a>(&'a self, page: &'a Page) -> &'a str {
        let words = &self.config.words;
        match page {
            Page::Help => &words.help,
            Page::Brushes => &words.brushes,
            Page::Add => &words.add,
            Page::Form(Some(object)) => &self.config.kinds[object.kind].name,
            Page::Form(None) => self.draft.id.as_ref(),
            Page::Pick(_, field) => &field.key,
            Page::Faults(_) => &words.faults,
            Page::Leaving => &words.leaving,
        }
    }

    fn lines(&self, panel: &Panel) -> Vec<Line> {
        let (words, kinds) = (&self.config.words, &self.config.kinds);
        let plain = |label: &str, effect| (Entry::labelled(label), effect);
        match &panel.page {
            Page::Help => {
                let entries = words.keys.iter().map(|[key, does]| Entry {
                    value: Value::Plain(does.to_string()),
                    ..Entry::labelled(key)
                });
                entries.map(|entry| (entry, Effect::Close)).collect()
            }
            Page::Brushes => {
                let brush = |(symbol, name): (char, String)| {
                    plain(&format!("{symbol} {name}"), Effect::Brush(symbol))
                };
                self.brushes().into_iter().map(brush).collect()
            }
            Page::Add => {
                let kinds = kinds.iter().enumerate();
                kinds.map(|(index, kind)| plain(&kind.name, Effect::Add(index))).collect()
            }
            Page::Form(object) => {
                let fields =
                    object.map_or(&self.config.room_fields, |object| &kinds[object.kind].fields);
                let fields = fields.iter().enumerate().map(|(index, field)| {
                    let typed = panel.typed.as_deref().filter(|_| index == panel.selected);
                    (self.field_entry(*object, field, typed), Effect::Field(*object, field.clone()))
                });
                let remove = object.map(|object| plain(&words.remove, Effect::Remove(object)));
                fields.chain(remove).collect()
            }
            Page::Pick(object, field) => {
                let choice = |id: String| {
                    plain(&self.or_none(&id), Effect::Fill(*object, field.clone(), id))
                };
                self.choices(*object, field).into_iter().flatten().map(choice).collect()
            }
            Page::Faults(faults) => {
                let entries = faults
                    .iter()
                    .map(Error::to_string)
                    .map(|fault| Entry { detail: vec![fault.clone()], ..Entry::labelled(&fault) });
                entries.map(|entry| (entry, Effect::Close)).collect()
            }
            Page::Leaving => vec![
                plain(&words.save_and_quit, Effect::SaveAndQuit),
                plain(&words.discard, Effect::Quit),
                plain(&words.stay, Effect::Close),
            ],
        }
    }

    fn field_entry(&self, object: Option<Object>, field: &Field, typed: Option<&str>) -> Entry {
        let whole = typed.map_or_else(|| self.value(object, field), str::to_owned);
        let count = whole.chars().count();
        let value = match (typed, self.choices(object, field)) {
            (Some(_), _) => Value::Field(whole.chars().skip(count.saturating_sub(SHOWN)).collect()),
            (None, Some(_)) => Value::Choice(self.or_none(&whole)),
            (None, None) => Value::Plain(self.or_none(&whole).chars().take(SHOWN).collect()),
        };
        let detail = Vec::from_iter((count > SHOWN).then_some(whole));
        Entry { value, detail, ..Entry::labelled(&field.key) }
    }

    fn or_none(&self, text: &str) -> String {
        if text.is_empty() { self.config.words.none.to_string() } else { text.to_owned() }
    }

    pub(super) fn menu(&self) -> Option<Menu> {
        let (panel, words) = (self.panels.last()?, &self.config.words);
        let (title, lines) = self.lay_out(panel);
        let mut entries: Vec<Entry> = lines.into_iter().map(|(entry, _)| entry).collect();
        entries.extend(entries.is_empty().then(|| Entry::labelled(&words.none)));
        let hint = match (&panel.page, &panel.typed) {
            (Page::Form(_), Some(_)) => &words.typing_hint,
            (Page::Form(_), None) => &words.form_hint,
            _ => &words.list_hint,
        };
        let selected = panel.selected.min(entries.len() - 1);
        Some(Menu {
            kind: MenuKind::Panel,
            title,
            tabs: Vec::new(),
            tab: 0,
            entries,
            selected,
            hint: hint.to_string(),
        })
    }

    pub(super) fn press_in_panel(&mut self, key: Key) {
        let Some(mut panel) = self.panels.pop() else { return };
        let lines = self.lay_out(&panel).1;
        let (count, effect) =
            (lines.len().max(1), lines.get(panel.selected).map(|(_, effect)| effect.clone()));
        let is_in_field = panel.is_in_field();
        match (key, effect) {
            (Key::Backspace, _) => drop(panel.typed.as_mut().and_then(String::pop)),
            (Key::Escape, _) if is_in_field => panel.typed = None,
            (Key::Escape, _) => return,
            (Key::Enter, Some(Effect::Field(object, field))) if is_in_field => {
                panel.typed = panel.typed.filter(|typed| !self.fill_in(object, &field, typed));
            }
            _ if is_in_field => {}
            (Key::Up, _) => panel.selected = (panel.selected + count - 1) % count,
            (Key::Down | Key::Tab, _) => panel.selected = (panel.selected + 1) % count,
            (Key::Left | Key::Right, Some(Effect::Field(object, field))) => {
                let (all, now) =
                    (self.choices(object, &field).unwrap_or_default(), self.value(object, &field));
                let by = if key == Key::Left { all.len().saturating_sub(1) } else { 1 };
                let next = all
                    .iter()
                    .position(|each| *each == now)
                    .map_or(0, |place| (place + by) % all.len());
                all.get(next).into_iter().for_each(|next| _ = self.fill_in(object, &field, next));
            }
            (Key::Enter, Some(Effect::Field(object, field)))
                if self.choices(object, &field).is_some() =>
            {
                self.panels.push(panel);
                return self.show(Page::Pick(object, field));
            }
            (Key::Enter, Some(Effect::Field(object, field))) => {
                panel.typed = Some(self.value(object, &field))
            }
            (Key::Enter, Some(effect)) => return self.conclude(effect),
            _ => {}
        }
        self.panels.push(panel);
    }

    /// Its panel has been closed.
    fn conclude(&mut self, effect: Effect) {
        match effect {
            Effect::Close | Effect::Field(..) => {}
            Effect::Brush(symbol) => self.brush = symbol,
            Effect::Add(kind) if self.config.kinds[kind].is_run() => {
                self.errand = Some(Errand::Record)
            }
            Effect::Add(kind) => self.add(kind),
            Effect::Fill(object, field, id) => _ = self.fill_in(object, &field, &id),
            Effect::Remove(object) => self.remove(object),
            Effect::SaveAndQuit => self.errand = self.save(false).then_some(Errand::Quit),
            Effect::Quit => self.errand = Some(Errand::Quit),
        }
    }

    pub(super) fn point_in_panel(&mut self, pointer: Pointer) {
        let Some(panel) = self.panels.last_mut() else { return };
        let is_in_field = panel.is_in_field();
        if let Some(Hotspot::Entry(index) | Hotspot::Previous(index)) = pointer
            .over
            .filter(|_| !is_in_field && matches!(pointer.gesture, Gesture::Move | Gesture::Click))
        {
            panel.selected = index;
        }
        self.press_in_panel(match (pointer.gesture, pointer.over) {
            (Gesture::WheelUp, _) => Key::Up,
            (Gesture::WheelDown, _) => Key::Down,
            (Gesture::RightDown, _) | (Gesture::Click, None | Some(Hotspot::Close)) => Key::Escape,
            (Gesture::Click, Some(Hotspot::Previous(_))) => Key::Left,
            (Gesture::Click, _) => Key::Enter,
            _ => return,
        });
    }
}
