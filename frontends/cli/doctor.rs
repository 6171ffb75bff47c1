//! `wornlight doctor`: what this terminal can do, and how to get more from it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::Duration;

use super::super::devices::is_remote;
use super::super::terminal::live::abilities::Program;
use super::super::terminal::live::interview::Answers;
use super::super::terminal::{Painter, ScreenSize, Tty};
use super::arguments::Options;
use crate::base::error::{Error, Result};
use crate::base::text::{Text, defused};
use crate::content::Content;
use crate::content::tuning::sections;
use crate::model::options::ColourMode;
use crate::save::store::Store;

const FEATURES: [(&str, bool); 4] = [
    ("gpu", cfg!(feature = "gpu")),
    ("audio", cfg!(feature = "audio")),
    ("gamepad", cfg!(feature = "gamepad")),
    ("ssh", cfg!(feature = "ssh")),
];

sections! {
    DoctorFile { labels: BTreeMap<String, Text>, findings: BTreeMap<String, Finding> }
    Finding { text: Text, advice: Option<Text> }
}

struct Notes {
    words: DoctorFile,
    text: String,
}

impl Notes {
    fn add(&mut self, label: &str, finding: &str, values: &[(&str, &dyn Display)]) {
        const INDENT: &str = "        ";
        let (label, finding) = (&self.words.labels[label], &self.words.findings[finding]);
        self.text +=
            &format!("{:1$}{2}\n", label.to_string(), INDENT.len(), finding.text.with(values));
        if let Some(advice) = &finding.advice {
            let lines = textwrap::Options::new(78).initial_indent(INDENT).subsequent_indent(INDENT);
            self.text += &(textwrap::fill(&advice.with(values), lines) + "\n");
        }
    }

    fn add_answers(&mut self, answers: &Answers, content: &Content) {
        const NOTICEABLE: Duration = Duration::from_millis(100);
        let ScreenSize { columns, rows } = &answers.size;
        let size = match answers.size {
            size if size.holds(ScreenSize::USUAL) => "roomy",
            size if size.is_playable() => "cramped",
            _ => "too-small",
        };
        self.add("size", size, &[("columns", columns), ("rows", rows)]);
        let abilities = &answers.abilities;
        let colour = match abilities.colours() {
            ColourMode::Truecolor => "truecolor",
            ColourMode::Mono => "no-colour",
            _ if abilities.program() == Some(Program::Tmux) => "few-colours-in-tmux",
            _ if abilities.program() == Some(Program::Screen) => "few-colours-in-screen",
            _ => "few-colours",
        };
        self.add("colour", colour, &[("colours", &content.words.colours[&abilities.colours()])]);
        self.add("keys", if answers.has_releases { "releases" } else { "presses" }, &[]);
        let Some(time) = answers.round_trip else { return self.add("link", "silent", &[]) };
        let blocks = match abilities.has_wide_blocks {
            _ if abilities.lacks_utf8() => "no-utf-8",
            true => "wide-blocks",
            false => "narrow-blocks",
        };
        self.add("blocks", blocks, &[]);
        self.add(
            "link",
            if time < NOTICEABLE { "quick" } else { "slow" },
            &[("millis", &time.as_millis())],
        );
    }

    fn add_build(&mut self) {
        let is_whole = FEATURES.iter().all(|(_, is_in)| *is_in);
        let named = FEATURES.iter().filter(|(_, is_in)| *is_in == is_whole).map(|(name, _)| *name);
        let (features, version) = (named.collect::<Vec<_>>().join(","), env!("CARGO_PKG_VERSION"));
        let finding = if is_whole { "all-features" } else { "some-features" };
        self.add("build", finding, &[("version", &version), ("features", &features)]);
    }
}

impl Options {
    pub(super) fn doctor(&self) -> Result<()> {
        let files = self.files()?;
        let (content, (words, _)) = (Content::load(&files)?, files.merged("doctor.toml")?);
        let mut notes = Notes { words, text: String::new() };
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let answers = Tty::open(Painter::new(&files, &content)?, is_remote())?.interview();
            notes.add_answers(&answers, &content);
        } else {
            notes.add("link", "no-terminal", &[]);
        }
        notes.add_build();
        match self.writable_folder() {
            Ok(folder) => notes.add("saves", "folder", &[("folder", &folder)]),
            Err(cause) => notes.add("saves", "no-folder", &[("cause", &cause)]),
        }
        super::print(notes.text.as_bytes())
    }

    /// It creates nothing: a folder that is not there yet is judged by the nearest that is.
    fn writable_folder(&self) -> Result<String> {
        let folder = Store::at(self.data_dir.as_deref())?.folder().join("saves");
        let nearest = folder.ancestors().find(|each| each.exists()).unwrap_or(".".as_ref());
        tempfile::tempfile_in(nearest).map_err(|cause| Error::unwritable(&folder, cause.kind()))?;
        Ok(defused(&folder.to_string_lossy()))
    }
}
