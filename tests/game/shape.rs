//! The shape of the code, as docs/architecture.md gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::support::{files_under, in_repository};

/// From the top down. Each may import only those on later lines.
const LAYERS: &str = "
    frontends
    tools/bot tools/editor
    tools/check
    session
    menu observe scenario
    input save scene
    settings
    sim/world
    sim/combat sim/perception sim/story
    sim/queries
    sim/state
    sim/room
    sim/enemies sim/machines
    sim/bosses
    sim/player
    sim/profile
    sim/events sim/ghosts sim/sight
    physics
    content
    model
    base";

type Module = Vec<String>;

struct File {
    name: String,
    module: Module,
    /// The module that stands for the folder that it is in.
    folder: Module,
    tokens: Vec<TokenTree>,
}

fn file(name: &str, text: &str) -> File {
    let mut folder: Module = name.trim_start_matches("src/").split('/').map(Into::into).collect();
    let stem = folder.pop().unwrap().replace(".rs", "");
    let module = folder.iter().cloned().chain((stem != "mod").then_some(stem)).collect();
    let tokens = text.parse::<TokenStream>().unwrap().into_iter().collect();
    File { name: name.into(), module, folder, tokens }
}

/// All but the crate's two roots, which only name what is public.
fn files() -> Vec<File> {
    let mut files = Vec::new();
    for path in ["src", "frontends"].iter().flat_map(|top| files_under(&in_repository(top))) {
        let name =
            path.strip_prefix(in_repository("")).unwrap().to_str().unwrap().replace('\\', "/");
        if name.ends_with(".rs") && !["src/lib.rs", "src/main.rs"].contains(&name.as_str()) {
            files.push(file(&name, &fs::read_to_string(path).unwrap()));
        }
    }
    assert!(files.len() > 200);
    files
}

fn inside(token: &TokenTree) -> Vec<TokenTree> {
    if let TokenTree::Group(group) = token {
        group.stream().into_iter().collect()
    } else {
        Vec::new()
    }
}

fn is(tokens: &[TokenTree], index: usize, text: &str) -> bool {
    tokens
        .get(index)
        .is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// Reads the path that `tokens` begin with, and each that it branches into.
fn read_path(mut path: Module, tokens: &[TokenTree], found: &mut Vec<Module>) -> usize {
    for (index, token) in tokens.iter().enumerate().step_by(3) {
        match token {
            TokenTree::Ident(word) if word == "crate" => path.clear(),
            TokenTree::Ident(word) if word == "super" => drop(path.pop()),
            TokenTree::Ident(word) if word != "self" => path.push(word.to_string()),
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                for branch in inside(token).split(|token| token.to_string() == ",") {
                    read_path(path.clone(), branch, found);
                }
                return index + 1;
            }
            _ => {}
        }
        if !(is(tokens, index + 1, ":") && is(tokens, index + 2, ":")) {
            found.push(path);
            return index + 1;
        }
    }
    tokens.len()
}

/// Every path into the crate: in `use`, in code, in macros and in tests.
fn paths_in(tokens: &[TokenTree], module: &Module, found: &mut Vec<Module>) {
    let mut index = 0;
    while index < tokens.len() {
        if ["crate", "super"].iter().any(|word| is(tokens, index, word))
            && is(tokens, index + 1, ":")
        {
            index += read_path(module.clone(), &tokens[index..], found);
            continue;
        }
        let inner =
            (index >= 2 && is(tokens, index - 2, "mod")).then(|| tokens[index - 1].to_string());
        paths_in(&inside(&tokens[index]), &module.iter().cloned().chain(inner).collect(), found);
        index += 1;
    }
}

fn imports(file: &File) -> Vec<Module> {
    let mut found = Vec::new();
    paths_in(&file.tokens, &file.module, &mut found);
    found
}

/// Its line of `LAYERS`, and its name there.
fn layer_of(path: &Module) -> Option<(usize, &'static str)> {
    let layers = LAYERS.lines().enumerate();
    let mut named =
        layers.flat_map(|(line, all)| all.split_whitespace().map(move |name| (line, name)));
    named.find(|(_, name)| (path.join("/") + "/").starts_with(&format!("{name}/")))
}

fn upward_imports(file: &File) -> Vec<String> {
    let points_down = |path: &Module| match (layer_of(&file.module), layer_of(path)) {
        (Some(own), Some(other)) => own == other || own.0 < other.0,
        _ => false,
    };
    let upward = imports(file).into_iter().filter(|path| !points_down(path));
    upward.map(|path| format!("{} imports {}", file.name, path.join("::"))).collect()
}

/// The folders that import, at any remove, a sibling that imports them.
fn folders_in_cycles(files: &[File]) -> Vec<String> {
    let mut edges: BTreeMap<Module, BTreeSet<Module>> = BTreeMap::new();
    for file in files {
        for path in imports(file) {
            let shared = file.module.iter().zip(&path).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (file.module.get(..=shared), path.get(..=shared)) {
                edges.entry(from.to_vec()).or_default().insert(to.to_vec());
            }
        }
    }
    let returns = |folder: &&Module| {
        let (mut seen, mut ahead) = (BTreeSet::new(), vec![*folder]);
        while let Some(module) = ahead.pop() {
            ahead.extend(edges.get(module).into_iter().flatten().filter(|next| seen.insert(*next)));
        }
        seen.contains(folder)
    };
    let folders: BTreeSet<&Module> = files.iter().map(|file| &file.folder).collect();
    folders.into_iter().filter(returns).map(|folder| folder.join("/")).collect()
}

fn words_in(tokens: &[TokenTree]) -> Vec<String> {
    let words = |token: &TokenTree| match token {
        TokenTree::Ident(word) => vec![word.to_string()],
        _ => words_in(&inside(token)),
    };
    tokens.iter().flat_map(words).collect()
}

#[test]
fn imports_point_only_down_the_layers() {
    assert_eq!(files().iter().flat_map(upward_imports).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn an_import_that_points_up_is_caught_however_it_is_written() {
    let faults = |name: &str, text: &str| upward_imports(&file(name, text)).len();
    for text in [
        "use crate::session::Session;",
        "use crate::{base::ids, menu::{Page}};",
        "use super::super::world::World;",
        "use crate::sim::story::orders;",
        "use crate::Report;",
        "use crate::*;",
        "fn f() { println!(\"{}\", crate::save::X); }",
        "#[cfg(test)] mod tests { use super::super::super::world; }",
    ] {
        assert_eq!(faults("src/sim/combat/blows.rs", text), 1, "{text}");
    }
    assert_eq!(
        faults("src/sim/combat/blows.rs", "use crate::{base::ids, physics}; use super::harm;"),
        0
    );
    assert_eq!(faults("src/unlisted/mod.rs", "use crate::base;"), 1);
}

#[test]
fn no_folders_form_a_cycle() {
    assert_eq!(folders_in_cycles(&files()), [""; 0]);
    let ring =
        [file("src/a/x.rs", "use crate::b::Y;"), file("src/b/mod.rs", "use super::a::x::X;")];
    assert_eq!(folders_in_cycles(&ring), ["a", "b"]);
}

#[test]
fn a_types_methods_stay_in_its_own_folder() {
    let (files, mut strays) = (files(), Vec::new());
    for file in &files {
        let beside = files.iter().filter(|other| other.folder == file.folder);
        let imported: BTreeSet<String> = imports(file)
            .into_iter()
            .filter(|path| {
                !beside.clone().any(|other| other.module == path[..path.len().max(1) - 1])
            })
            .filter_map(|mut path| path.pop())
            .collect();
        for (index, _) in
            file.tokens.iter().enumerate().filter(|(index, _)| is(&file.tokens, *index, "impl"))
        {
            let head = file.tokens[index..]
                .iter()
                .take_while(|token| !matches!(token, TokenTree::Group(_)));
            let mut depth = 0;
            let outermost = |word: &String| {
                depth += i32::from(word == "<") - i32::from(word == ">");
                depth == 0 && word != ">"
            };
            let head: Vec<String> = head.map(ToString::to_string).filter(outermost).collect();
            let is_item = index == 0 || !is(&file.tokens, index - 1, ">");
            if is_item && head.len() == 2 && imported.contains(&head[1]) {
                strays.push(format!("{}: impl {}", file.name, head[1]));
            }
        }
    }
    assert_eq!(strays, [""; 0]);
}

#[test]
fn game_code_names_no_library_of_a_frontend_and_no_frontend_names_the_world() {
    let libraries = "ratatui crossterm vte signal_hook clap png embedded_graphics ggez wgpu winit \
                     crevice rodio gilrs russh tokio";
    for file in files() {
        let banned = if file.name.starts_with("src") { libraries } else { "World sim" };
        let is_banned = |word: &String| banned.split_whitespace().any(|each| each == word);
        assert_eq!(words_in(&file.tokens).into_iter().find(is_banned), None, "in {}", file.name);
    }
}
