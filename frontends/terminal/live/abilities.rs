//! What a terminal can show: first a guess from the environment, and then its own answers.

use super::sequences::{ASK_COLOURS, ASK_IDENTITY, ask_encoding, ask_glyphs};
use crate::model::options::ColourMode;
use crate::settings::Display;

/// All that is read of a remote player's environment.
#[cfg(feature = "ssh")]
pub const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "a Windows console is not asked about itself"))]
pub enum Answer {
    HasTruecolor,
    HasRepeat,
    /// A half block takes more than one cell there.
    HasWideBlocks,
    ReadsUtf8(bool),
    Is(Program),
}

/// The programs that are treated apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "a Windows console is not asked about itself"))]
pub enum Program {
    /// It garbles 24-bit colour, whatever the terminal outside it has, and turns 256 colours into
    /// what that terminal can show.
    Screen,
    Tmux,
    /// It calls itself a plain xterm, and answers no question about colour.
    Putty,
}

#[derive(Clone, Debug)]
pub struct Abilities {
    colours: ColourMode,
    program: Option<Program>,
    locale_lacks_utf8: bool,
    reads_utf8: Option<bool>,
    pub has_wide_blocks: bool,
    pub has_repeat: bool,
    has_asked_colours: bool,
    has_asked_encoding: bool,
    /// The glyph that its repeating was last tried with.
    tried: Option<char>,
}

impl Abilities {
    pub fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name: &str| variable(name).unwrap_or_default().to_lowercase();
        let (term, is_set) = (value("TERM"), |name| !value(name).is_empty());
        let is_one_of = |names: &str| names.split(' ').any(|name| term.contains(name));
        let program = if is_set("STY") || (term.starts_with("screen") && !is_set("TMUX")) {
            Some(Program::Screen)
        } else if is_set("TMUX") || term.starts_with("tmux") {
            Some(Program::Tmux)
        } else {
            term.starts_with("putty").then_some(Program::Putty)
        };
        // SSH drops COLORTERM, so terminals that always have truecolor are known by name too.
        let has_truecolor = ["truecolor", "24bit"].contains(&value("COLORTERM").as_str())
            || is_one_of("direct truecolor kitty alacritty wezterm ghostty foot contour")
            || (cfg!(windows) && term.is_empty());
        let colours = if is_set("NO_COLOR") || is_one_of("dumb vt100 vt102 vt220 mono") {
            ColourMode::Mono
        } else if has_truecolor {
            ColourMode::Truecolor
        } else if is_one_of("256") {
            ColourMode::Ansi256
        } else {
            ColourMode::Ansi16
        };
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(value).find(|set| !set.is_empty());
        Self {
            colours,
            program,
            locale_lacks_utf8: cfg!(unix) && locale.is_some_and(|locale| !locale.contains("utf")),
            reads_utf8: None,
            has_wide_blocks: false,
            has_repeat: false,
            has_asked_colours: false,
            has_asked_encoding: false,
            tried: None,
        }
    }

    pub fn learn(&mut self, answer: Answer) {
        match answer {
            Answer::HasTruecolor if self.colours == ColourMode::Mono => {}
            Answer::HasTruecolor => self.colours = ColourMode::Truecolor,
            Answer::HasRepeat => self.has_repeat = true,
            Answer::HasWideBlocks => self.has_wide_blocks = true,
            Answer::ReadsUtf8(reads) => self.reads_utf8 = Some(reads),
            Answer::Is(program) => self.program = Some(program),
        }
    }

    pub fn colours(&self) -> ColourMode {
        match (self.colours, self.program) {
            (ColourMode::Mono, _) => ColourMode::Mono,
            (_, Some(Program::Screen)) => ColourMode::Ansi256,
            // Both came to PuTTY in 0.71.
            (_, Some(Program::Putty)) if self.has_repeat => ColourMode::Truecolor,
            (ColourMode::Ansi16, Some(_)) => ColourMode::Ansi256,
            (colours, _) => colours,
        }
    }

    pub fn program(&self) -> Option<Program> {
        self.program
    }

    /// A multiplexer answers for itself, so there only the locale tells of the terminal outside.
    pub fn lacks_utf8(&self) -> bool {
        let is_inside = matches!(self.program, Some(Program::Screen | Program::Tmux));
        self.reads_utf8
            .map_or(self.locale_lacks_utf8, |reads| !reads || (is_inside && self.locale_lacks_utf8))
    }

    pub fn needs_ascii(&self) -> bool {
        self.has_wide_blocks || self.lacks_utf8()
    }

    /// Each is asked once, when its answer would matter. Those about glyphs need a few rows.
    pub fn questions(&mut self, asked: Display, has_room: bool) -> String {
        let mut questions = String::new();
        let is_news = |has_asked: &mut bool| !std::mem::replace(has_asked, true);
        if asked.colour == ColourMode::Auto && is_news(&mut self.has_asked_colours) {
            questions += ASK_IDENTITY;
            // GNU screen would print this question on the terminal outside it.
            let may_have_more = matches!(self.colours, ColourMode::Ansi16 | ColourMode::Ansi256);
            if may_have_more && self.program != Some(Program::Screen) {
                questions += ASK_COLOURS;
            }
        }
        if has_room && !asked.ascii && is_news(&mut self.has_asked_encoding) {
            questions += &ask_encoding();
        }
        let glyph = if asked.ascii || self.needs_ascii() { '.' } else { '▀' };
        if has_room && self.tried != Some('▀') && self.tried.replace(glyph) != Some(glyph) {
            // Some repeat only ASCII.
            self.has_repeat = false;
            questions += &ask_glyphs(glyph);
        }
        questions
    }
}

#[cfg(test)]
mod tests {
    use ColourMode::*;

    use super::*;

    fn after(environment: &str, answers: &[Answer]) -> Abilities {
        let mut abilities = Abilities::from_environment(|name| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|(key, _)| *key == name).map(|(_, value)| value.to_owned())
        });
        answers.iter().for_each(|answer| abilities.learn(*answer));
        abilities
    }

    #[test]
    fn the_environment_and_the_answers_decide_the_colours() {
        let [screen, tmux, putty] =
            [Program::Screen, Program::Tmux, Program::Putty].map(Answer::Is);
        let cases: [(_, &[_], _); _] = [
            ("TERM=xterm-256color", &[], Ansi256),
            ("TERM=xterm-256color COLORTERM=truecolor", &[], Truecolor),
            ("TERM=xterm-kitty", &[], Truecolor),
            ("TERM=screen TMUX=yes", &[], Ansi256),
            ("TERM=screen TMUX=yes COLORTERM=truecolor", &[tmux], Truecolor),
            ("TERM=linux", &[], Ansi16),
            ("TERM=xterm-kitty NO_COLOR=1", &[Answer::HasTruecolor], Mono),
            ("TERM=xterm-kitty NO_COLOR=", &[], Truecolor),
            ("TERM=screen COLORTERM=truecolor", &[], Ansi256),
            ("TERM=screen.xterm-kitty", &[], Ansi256),
            ("TERM=xterm-256color COLORTERM=truecolor STY=1 TMUX=yes", &[], Ansi256),
            ("TERM=xterm-256color COLORTERM=truecolor", &[screen], Ansi256),
            ("TERM=xterm", &[putty], Ansi256),
            ("TERM=xterm", &[putty, Answer::HasRepeat], Truecolor),
            ("TERM=xterm", &[Answer::HasRepeat], Ansi16),
        ];
        for (environment, answers, expected) in cases {
            assert_eq!(
                after(environment, answers).colours(),
                expected,
                "{environment} {answers:?}"
            );
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_terminals_own_answer_outweighs_the_locale_but_a_multiplexers_does_not() {
        let [yes, no] = [true, false].map(Answer::ReadsUtf8);
        let cases: [(_, &[_], _); _] = [
            ("", &[], false),
            ("", &[no], true),
            ("LANG=fr_FR.utf8", &[], false),
            ("LANG=C", &[], true),
            ("LANG=C", &[yes], false),
            ("LANG=C TMUX=yes", &[yes], true),
            ("LANG=en_GB.UTF-8 LC_ALL=ru_RU.KOI8-R", &[], true),
        ];
        for (environment, answers, expected) in cases {
            assert_eq!(
                after(environment, answers).needs_ascii(),
                expected,
                "{environment} {answers:?}"
            );
        }
    }
}
