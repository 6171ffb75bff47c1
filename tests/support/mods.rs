//! A mod that is written by the test that plays it.

use serde_json::Value;

use super::{Folder, stepping};

impl Folder {
    /// A room of `mod`, whose file has these keys too.
    pub fn room(&self, id: &str, map: &str, keys: &str) -> &Self {
        self.write(
            &format!("mod/rooms/{id}.toml"),
            format!("name = '{id}'\nmap = '''\n{map}\n'''\n{keys}\n"),
        )
    }

    /// Every report of a scenario that is played with `mod`.
    pub fn play_mod(&self, keys: &str, steps: &str) -> Vec<Value> {
        self.write("s.toml", format!("{}{keys}", stepping(steps)))
            .printed("run s.toml --content mod --trace t");
        self.reports("t")
    }

    pub fn end_of(&self, keys: &str, steps: &str) -> Value {
        self.play_mod(keys, steps).pop().unwrap()
    }

    pub fn fault_of_mod(&self, keys: &str, steps: &str) -> String {
        let said = self
            .write("s.toml", format!("{}{keys}", stepping(steps)))
            .complaint("run s.toml --content mod");
        said.replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// Open air over a floor whose surface is at y = 320.
pub fn hall(columns: usize) -> String {
    format!("{}\n", ".".repeat(columns)).repeat(10) + &"#".repeat(columns)
}
