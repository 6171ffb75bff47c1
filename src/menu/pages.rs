//! The entries of each page.

use super::{
    Command, Context, Destination, Effect, Item, Layout, Page, build, controls, credits, diary,
    journal, map, options, pockets, wipe,
};
use crate::base::play_time::PlayTime;
use crate::base::text::defused;
use crate::input::Feature;
use crate::model::game_name::GameName;
use crate::save::format::Save;
use crate::save::store::Listing;
use crate::save::version_2::SaveV2;
use crate::scene::interface::{MenuKind, Value};
use crate::sim::queries::reach::can_return_to_lantern;

pub fn lay_out(page: &Page, selected: usize, context: &Context) -> Layout {
    let words = &context.content.words;
    let (title, items) = match page {
        Page::Title => return title(context),
        Page::Journal(chapter) => return journal::lay_out(*chapter, context),
        Page::Map(view) => return map::lay_out(view, context),
        Page::Insert => return pockets::insert(context),
        Page::Pockets => return pockets::all(context),
        Page::Pocket(slot) => return pockets::one(*slot, context),
        Page::Build => return build::overview(context),
        Page::Socket(spell) => return build::socket(*spell, context),
        Page::Smith => return build::smith(context),
        Page::Diary => return diary::contents(context),
        Page::Boss(id) => return diary::page(id, context),
        Page::RuneStones => return diary::rune_stones(context),
        Page::Credits(card) => return credits::lay_out(*card, context),
        Page::Games => (&words.games.title, games(context)),
        Page::NoRoom => (&words.new_game.title, vec![back(context).about(&words.new_game.no_room)]),
        Page::NewGame { name, background } => {
            (&words.new_game.title, new_game(name, *background, context))
        }
        Page::Wipe { typed } => (&words.wipe.title, wipe::question(typed, context)),
        Page::Wiped => (&words.wipe.undo, wipe::wiped_games(context)),
        Page::Colour => (&words.title.more_colours.label, options::colour_alone(context)),
        Page::Pause => (&words.pause.title, pause(context)),
        Page::Settings => (&words.settings.title, options::settings(context)),
        Page::Accessibility => (&words.accessibility.title.label, options::accessibility(context)),
        Page::Assists => (&words.assists.title.label, options::assists(context)),
        Page::Controls(slot) => (&words.controls.title, controls::items(*slot, selected, context)),
        Page::Unsaved { cause, then } => {
            let stay = Item::new(&words.unsaved.stay, Effect::Close);
            let leave = Item::new(&words.unsaved.leave, Effect::Do(Command::Leave(*then)));
            (&words.unsaved.title, vec![stay.about(cause), leave.about(cause)])
        }
    };
    Layout::new(MenuKind::Panel, title, items)
}

pub fn back(context: &Context) -> Item {
    Item::new(&context.content.words.settings.back, Effect::Close)
}

fn title(context: &Context) -> Layout {
    let (game, words) = (&context.content.game, &context.content.words);
    let any_saves = !context.saves.is_empty();
    let default = game.backgrounds.keys().position(|id| *id == game.default_background);
    let new_game = Page::NewGame { name: String::new(), background: default.unwrap_or(0) };
    let mut wipe = Item::new(&words.wipe.title, Effect::Open(Page::Wipe { typed: String::new() }))
        .enabled(any_saves);
    wipe.entry.in_corner = true;
    let mut items = vec![
        Item::new(&words.games.title, Effect::Open(Page::Games)).enabled(any_saves),
        Item::new(
            &words.new_game.title,
            Effect::Open(if context.has_room { new_game } else { Page::NoRoom }),
        ),
        Item::new(&words.settings.title, Effect::Open(Page::Settings)),
    ];
    if context.features.contains(&Feature::FewColours) {
        items.push(Item::new(&words.title.more_colours.label, Effect::Open(Page::Colour)));
    }
    if !context.wiped.is_empty() {
        items.push(Item::new(&words.wipe.undo, Effect::Open(Page::Wiped)));
    }
    items.extend([
        Item::new(&words.title.quit, Effect::Do(Command::Leave(Destination::Exit))),
        wipe,
    ]);
    let kind = MenuKind::Title(game.cast.logo.get_ref().clone());
    Layout::new(
        kind,
        if context.is_guest { &words.title.guest } else { &words.title.tagline },
        items,
    )
}

fn games(context: &Context) -> Vec<Item> {
    context.saves.iter().map(|listing| game(listing, context)).chain([back(context)]).collect()
}

pub fn game(Listing { path, save, backup }: &Listing, context: &Context) -> Item {
    let (content, words) = (context.content, &context.content.words.games);
    let progress = |save: &SaveV2| {
        let found = content.beacons().filter(|beacon| save.beacons.contains(&beacon.id)).count();
        words.progress.with(&[
            ("background", &content.game.background(&save.background).name),
            ("found", &found),
            ("all", &content.beacons().count()),
            ("minutes", &PlayTime(save.ticks).minutes()),
        ])
    };
    match (save.as_ref().map(Save::file), backup.as_ref().map(Save::file)) {
        (Ok(save), _) => {
            let place = content.outline(&save.room).map_or(save.room.as_ref(), |room| &room.name);
            let place = words.place.with(&[("place", &place), ("day", &save.clock.day)]);
            let load = Effect::Do(Command::Load(path.clone()));
            Item::new(&save.name.to_string(), load).value(Value::Plain(place)).about(progress(save))
        }
        (Err(cause), Some(backup)) => {
            Item::new(&backup.name.to_string(), Effect::Do(Command::Restore(path.clone())))
                .value(Value::Plain(words.restore.label.to_string()))
                .about(cause.without_folders())
                .about(&words.restore.about)
                .about(progress(backup))
        }
        (Err(cause), None) => {
            let file = defused(&path.file_name().unwrap_or_default().to_string_lossy());
            Item::new(&file, Effect::Nothing)
                .value(Value::Plain(words.unreadable.to_string()))
                .about(cause.without_folders())
        }
    }
}

fn new_game(typed: &str, background: usize, context: &Context) -> Vec<Item> {
    let words = &context.content.words.new_game;
    let backgrounds = &context.content.game.backgrounds;
    let (id, chosen) =
        backgrounds.iter().cycle().nth(background).expect("the default background exists");
    let name = typed.parse::<GameName>().ok();
    let taken = name
        .as_ref()
        .is_some_and(|name| context.saves.iter().any(|listing| listing.is_called(name)));
    let about_name = match taken {
        true => words.name_taken.with(&[("name", &typed.trim())]),
        false => words.name.about.with(&[("most", &GameName::LONGEST)]),
    };
    let begin =
        name.filter(|_| !taken).map(|name| Effect::Do(Command::Begin(name, id.get_ref().clone())));
    let ready = begin.is_some();
    vec![
        Item::new(&words.name.label, if ready { Effect::Next } else { Effect::SuggestName })
            .value(Value::Field(typed.to_owned()))
            .about(about_name),
        Item::new(&words.background, Effect::ChooseBackground)
            .value(Value::Choice(chosen.name.to_string()))
            .about(&chosen.about),
        Item::new(&words.begin, begin.unwrap_or(Effect::Nothing))
            .enabled(ready)
            .about(&chosen.about),
    ]
}

/// The free name `by` places on from `current`, for a player with no keyboard to hand.
pub fn suggest_name(current: &str, by: i32, context: &Context) -> String {
    let names = &context.content.words.new_game.suggestions;
    let is_free = |name: &&GameName| !context.saves.iter().any(|listing| listing.is_called(name));
    let free: Vec<String> = names.iter().filter(is_free).map(ToString::to_string).collect();
    let next = match free.iter().position(|name| name == current) {
        Some(index) => (index as i32 + by).rem_euclid(free.len() as i32) as usize,
        // What the player has typed is never replaced.
        None if !current.trim().is_empty() => return current.to_owned(),
        None => 0,
    };
    free.get(next).cloned().unwrap_or_default()
}

fn pause(context: &Context) -> Vec<Item> {
    let (words, pause) = (&context.content.words, &context.content.words.pause);
    let leave = |to| Effect::Do(Command::SaveAndLeave(to));
    vec![
        Item::new(&pause.resume, Effect::Close),
        Item::new(&pause.save, Effect::Do(Command::Save)).enabled(context.can_save),
        Item::new(&words.map.title, Effect::Open(Page::map())),
        Item::new(&words.journal.title, Effect::Open(Page::Journal(context.chapter))),
        Item::new(&words.build.title, Effect::Open(Page::Build)),
        Item::new(&words.diary.title, Effect::Open(Page::Diary)),
        Item::new(&pause.to_lantern, Effect::Do(Command::ReturnToLantern))
            .enabled(can_return_to_lantern(context.world)),
        Item::new(&words.controls.title, Effect::Open(Page::Controls(Default::default()))),
        Item::new(&words.settings.title, Effect::Open(Page::Settings)),
        Item::new(&pause.main_menu, leave(Destination::MainMenu)).enabled(context.can_save),
        Item::new(&pause.quit, leave(Destination::Exit)),
    ]
}
