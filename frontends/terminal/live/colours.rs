//! A first guess at a terminal's colours. Its own answers can raise the guess later.

use crate::settings::ColourMode;

#[cfg(feature = "ssh")]
pub const VARIABLES: [&str; 3] = ["TERM", "COLORTERM", "NO_COLOR"];

pub fn from_environment(variable: impl Fn(&str) -> Option<String>) -> ColourMode {
    let value = |name: &str| variable(name).unwrap_or_default().to_lowercase();
    let term = value("TERM");
    let is_one_of = |names: &[&str]| names.iter().any(|name| term.contains(name));
    if !value("NO_COLOR").is_empty() || is_one_of(&["dumb", "vt100", "vt102", "vt220", "mono"]) {
        return ColourMode::Mono;
    }
    // SSH drops COLORTERM, so terminals that always have truecolor are known by name too.
    let says_so = ["truecolor", "24bit"].contains(&value("COLORTERM").as_str());
    let known = is_one_of(&[
        "direct",
        "truecolor",
        "kitty",
        "alacritty",
        "wezterm",
        "ghostty",
        "foot",
        "contour",
    ]);
    if says_so || known || (cfg!(windows) && term.is_empty()) {
        ColourMode::Truecolor
    } else if is_one_of(&["256", "tmux"]) || !value("TMUX").is_empty() {
        ColourMode::Ansi256
    } else {
        ColourMode::Ansi16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_decides_the_first_guess() {
        let cases = [
            ("TERM=xterm-256color", ColourMode::Ansi256),
            ("TERM=xterm-256color COLORTERM=truecolor", ColourMode::Truecolor),
            ("TERM=xterm-kitty", ColourMode::Truecolor),
            ("TERM=screen TMUX=yes", ColourMode::Ansi256),
            ("TERM=linux", ColourMode::Ansi16),
            ("TERM=xterm-kitty NO_COLOR=1", ColourMode::Mono),
            ("TERM=xterm-kitty NO_COLOR=", ColourMode::Truecolor),
        ];
        for (environment, expected) in cases {
            let variable = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|(key, _)| *key == name).map(|(_, value)| value.to_owned())
            };
            assert_eq!(from_environment(variable), expected, "{environment}");
        }
    }
}
