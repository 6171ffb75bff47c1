//! What is made from the command line's shape: shell completions and the man page.

use std::io::{self, Write};

use clap::CommandFactory;

use super::arguments::{self, CommandLine};
use crate::base::error::{Error, Result};

pub fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "wornlight", &mut script);
    script
}

/// One page, with each command's options in a section of its own.
pub fn man_page() -> Result<Vec<u8>> {
    let write = |page: &mut Vec<u8>| -> io::Result<()> {
        let command = CommandLine::command().disable_help_subcommand(true);
        let man = clap_mangen::Man::new(command.clone());
        man.render_title(page)?;
        man.render_name_section(page)?;
        man.render_synopsis_section(page)?;
        man.render_options_section(page)?;
        for each in command.get_subcommands() {
            let help = each
                .clone()
                .bin_name(format!("wornlight {}", each.get_name()))
                .next_line_help(true)
                .render_long_help();
            writeln!(
                page,
                ".SH {}\n{}",
                each.get_name().to_uppercase(),
                verbatim(&help.to_string())
            )?;
        }
        writeln!(
            page,
            ".SH EXAMPLES\n{}",
            verbatim(arguments::EXAMPLES.trim_start_matches("Examples:\n"))
        )
    };
    let mut page = Vec::new();
    write(&mut page).map(|()| page).map_err(Error::new)
}

fn verbatim(text: &str) -> String {
    let lines =
        text.lines().map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-")));
    format!(".nf\n{}.fi", lines.collect::<String>())
}
