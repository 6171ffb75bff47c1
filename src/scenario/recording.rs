//! Writes play as a scenario, with a digest of each tick by which a replay knows that it has drifted.

use std::path::{Path, PathBuf};

use glam::Vec2;
use toml::Spanned;
use toml_edit::{DocumentMut, Value};

use super::script::MOST_TICKS;
use crate::base::error::{Error, Result};
use crate::base::files::{TOML_LIMIT, write_whole};
use crate::base::named::Named;
use crate::base::source::Source;
use crate::base::units::{TICKS_PER_SECOND, Ticks};
use crate::model::action::{Action, Actions};
use crate::sim::world::digest::Digest;

/// Two hex digits for each tick, and a line for each second.
const LINE: usize = 2 * TICKS_PER_SECOND as usize;

pub struct Recording {
    path: PathBuf,
    /// Absent until a game has begun.
    opening: Option<Opening>,
    steps: String,
    /// The step that later ticks may lengthen.
    latest: Option<(Actions, Ticks)>,
    pointer: Option<Vec2>,
    checks: String,
    ticks: u64,
}

/// A scenario with no steps, in two parts: a key written after a table would belong to it.
struct Opening {
    keys: String,
    tables: String,
}

/// The digests that a scenario holds.
#[derive(Clone, Debug, Default)]
pub struct Checks {
    path: PathBuf,
    /// Each with its line.
    ticks: Vec<(u8, usize)>,
    pub(super) last: Option<(Digest, usize)>,
    /// The line of a hash that earlier rules made. Nothing is then checked.
    outdated: Option<usize>,
}

impl Recording {
    /// It is written at once, so that a bad path is told of before anything is played.
    pub fn create(path: &Path) -> Result<Self> {
        if !path.exists() {
            write_whole(path, b"")?;
        }
        Ok(Self::empty(path.to_owned(), None))
    }

    fn empty(path: PathBuf, opening: Option<Opening>) -> Self {
        Self {
            path,
            opening,
            steps: String::new(),
            latest: None,
            pointer: None,
            checks: String::new(),
            ticks: 0,
        }
    }

    pub fn begin(&mut self, opening: &DocumentMut) {
        let (mut keys, mut tables) = (opening.clone(), opening.clone());
        keys.retain(|_, item| item.is_value());
        tables.retain(|_, item| !item.is_value());
        tables.set_trailing("");
        let opening = Opening { keys: keys.to_string(), tables: tables.to_string() };
        *self = Self::empty(self.path.clone(), Some(opening));
    }

    /// A step that takes no ticks.
    pub fn note(&mut self, step: &str) {
        if let Some(latest) = self.latest.take() {
            self.steps += &line_for(latest);
        }
        self.steps += &format!("  {},\n", Value::from(step));
    }

    pub fn tick(&mut self, actions: Actions) {
        if actions.pointer != self.pointer {
            self.pointer = actions.pointer;
            self.note(
                &actions
                    .pointer
                    .map_or("@point off".into(), |at| format!("@point {} {}", at.x, at.y)),
            );
        }
        let goes_on = |first: &Actions| {
            Action::ALL
                .iter()
                .all(|each| first.holds(*each) == actions.holds(*each) && !actions.presses(*each))
        };
        match &mut self.latest {
            Some((first, ticks)) if goes_on(first) => *ticks += 1,
            _ => self.steps.extend(self.latest.replace((actions, 1)).map(line_for)),
        }
    }

    /// Says whether it is time to write the file, so that a crash loses little.
    pub fn check(&mut self, hash: Digest) -> bool {
        const EVERY: u64 = 30 * TICKS_PER_SECOND as u64;
        self.checks += &format!("{:02x}", hash.low_byte());
        self.ticks += 1;
        if self.checks.len() % (LINE + 1) == LINE {
            self.checks.push('\n');
        }
        self.ticks.is_multiple_of(EVERY)
    }

    /// Whether any more would pass a scenario's limits.
    pub fn is_full(&self) -> bool {
        const SLACK: usize = 8192;
        let opening = self.opening.as_ref().map_or(0, |own| own.keys.len() + own.tables.len());
        let size = opening + self.steps.len() + self.checks.len();
        self.ticks >= MOST_TICKS || size + SLACK > TOML_LIMIT as usize
    }

    /// `hash` is the world's as it is now.
    pub fn write(&self, hash: Digest) -> Result<()> {
        let Some(Opening { keys, tables }) = &self.opening else { return Ok(()) };
        let (Self { steps, checks, .. }, latest) =
            (self, self.latest.map(line_for).unwrap_or_default());
        let text = format!(
            "{}\nsteps = [\n{steps}{latest}]\n\n\
             # Delete these two keys to let the replay drift from what was played.\n\
             hash = \"{hash}\"\nchecks = '''\n{}\n'''\n{tables}",
            keys.trim_end(),
            checks.trim_end()
        );
        write_whole(&self.path, text.trim_start().as_bytes())
    }
}

fn line_for((actions, ticks): (Actions, Ticks)) -> String {
    let held = Action::ALL.iter().filter(|action| actions.holds(**action));
    let words: Vec<String> = held
        .map(|action| format!("{}{action}", if actions.presses(*action) { "" } else { "~" }))
        .collect();
    format!("  \"{} {ticks}\",\n", if words.is_empty() { "wait".into() } else { words.join("+") })
}

impl Checks {
    pub fn read(
        source: &Source,
        checks: Option<&Spanned<String>>,
        hash: Option<&Spanned<String>>,
    ) -> Result<Self> {
        let mut ticks = Vec::new();
        for row in checks.into_iter().flat_map(|checks| source.rows(checks)) {
            for pair in row.text.as_bytes().chunks(2) {
                let digest = str::from_utf8(pair)
                    .ok()
                    .filter(|pair| pair.len() == 2)
                    .and_then(|pair| u8::from_str_radix(pair, 16).ok());
                ticks.push((
                    digest.ok_or_else(|| {
                        source.blame_line(row.line, "checks are two hex digits a tick")
                    })?,
                    row.line,
                ));
            }
        }
        let last = hash.map(|hash| match u64::from_str_radix(hash.get_ref().trim(), 16) {
            Ok(number) => Ok((Digest(number), source.line_of(hash.span()))),
            Err(_) => Err(source.blame(hash, "a hash is 16 hex digits, as a report gives it")),
        });
        let mut last = last.transpose()?;
        let outdated = last.take_if(|(hash, _)| !hash.is_of_these_rules()).map(|(_, line)| line);
        Ok(Self { path: source.path.clone(), ticks, last, outdated })
    }

    pub fn warning(&self) -> Option<Error> {
        let cause = "warning: the rules have changed since this was recorded, so its steps are played and not checked";
        self.outdated.map(|line| Error::at_line(&self.path, line, cause))
    }

    pub fn are_recorded(&self) -> bool {
        !self.ticks.is_empty()
    }

    /// `tick` counts from 1.
    pub fn at_tick(&self, tick: u64, hash: impl FnOnce() -> Digest) -> Result<()> {
        match self.ticks.get(tick as usize - 1).filter(|_| self.outdated.is_none()) {
            Some((digest, line)) if *digest != hash().low_byte() => Err(self.drift(*line, tick)),
            _ => Ok(()),
        }
    }

    pub fn at_end(&self, tick: u64, hash: impl FnOnce() -> Digest) -> Result<()> {
        self.last
            .filter(|(last, _)| *last != hash())
            .map_or(Ok(()), |(_, line)| Err(self.drift(line, tick)))
    }

    fn drift(&self, line: usize, tick: u64) -> Error {
        let cause = format!(
            "the replay drifts from the recording at tick {tick}: the steps, the content or the game have changed"
        );
        Error::at_line(&self.path, line, cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::scenario::LoadedScenario;

    #[test]
    fn a_recording_can_be_read_however_its_scenario_wrote_its_tables() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("r.toml");
        for tables in [
            "[smith]\nspell = 'bolt'\nlevel = 1",
            "smith.spell = 'bolt'\nsmith.level = 1",
            "smith = { spell = 'bolt', level = 1 }\n  [[spawn]]\nkind = 'moth'\nat = [100, 100]",
        ] {
            let mut recording = Recording::create(&path).unwrap();
            recording.begin(&format!("coins = 7\n{tables}\n# The end.").parse().unwrap());
            recording.tick(Actions::default());
            recording.check(Digest(0));
            recording.write(Digest(0)).unwrap();
            let LoadedScenario { world, script, .. } =
                LoadedScenario::new(&Source::read(&path).unwrap(), Content::shipped().clone())
                    .unwrap();
            assert_eq!(
                (world.profile.kit.coins, world.profile.kit.levels, script.ticks()),
                (7, 1, 1),
                "{tables}"
            );
        }
    }
}
