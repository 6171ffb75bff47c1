//! The options of `serve`, which the command line takes whether or not it is built in.

use clap::{Args, value_parser};

#[derive(Args)]
pub struct Hosting {
    /// The address and port; 0.0.0.0:2222 lets other machines in
    #[arg(long, default_value = "127.0.0.1:2222", value_name = "ADDRESS")]
    pub listen: String,
    /// How many may play at once [default: 32]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..=10_000))]
    pub max_sessions: Option<u32>,
    /// How many games each player may keep [default: 8]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u32).range(1..=1000))]
    pub max_saves: Option<u32>,
    /// Save and disconnect a player who has done nothing for this long [default: 900]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=86_400))]
    pub idle_timeout: Option<u32>,
}
