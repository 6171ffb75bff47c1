//! What the game asks of a terminal. Nothing waits for the answers, which `decode` reads.

/// The alternate screen, no cursor, no wrapping or margins, focus reports, and the mouse.
pub const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[r\x1b[?1004h\x1b[?1003h\x1b[?1006h";
pub const LEAVE: &str =
    "\x1b[?2026l\x1b[0m\x1b[?1006l\x1b[?1003l\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Pushes keyboard flags, and asks which took.
pub const PUSH_FLAGS: &str = "\x1b[>15u\x1b[?u";
/// Each screen has its own stack of flags, so they are popped before leaving this one.
pub const POP_FLAGS: &str = "\x1b[<u";

/// Answered when all that came before it has been read.
pub const ASK_STATUS: &str = "\x1b[5n";
/// Sets a 24-bit colour, and asks what it became.
pub const ASK_COLOURS: &str = "\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m";

/// The rows, counted from 1, by which the two answers to [`ask_glyphs`] are told apart.
pub const WIDTH_ROW: u16 = 2;
pub const REPEAT_ROW: u16 = 3;
pub const REPEATS: u16 = 5;

/// Writes a glyph, then repeats one, and asks each time where the cursor has got to.
pub fn ask_glyphs(glyph: char) -> String {
    format!("\x1b[{WIDTH_ROW}H{glyph}\x1b[6n\x1b[{REPEAT_ROW}H{glyph}\x1b[{REPEATS}b\x1b[6n")
}
