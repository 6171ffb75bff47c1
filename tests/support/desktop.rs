//! An X server of the test's own, with a window manager, and the real binary on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use wornlight::frontend::Menu;

use super::Folder;
use super::keyboard::Keyboard;
use super::playable::{downs_to, index_of};

const NEEDS: &str = "the window's tests need the packages that .ci/run installs";

/// A process that ends with the test.
pub struct Running(Child);

impl Running {
    #[track_caller]
    pub fn exits_cleanly(&mut self) {
        until("an exit", || self.0.try_wait().unwrap().is_some());
        assert!(self.0.wait().unwrap().success());
    }

    pub fn terminate(&mut self) -> &mut Self {
        kill_process(Pid::from_child(&self.0), Signal::TERM).unwrap();
        self
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = self.terminate().0.wait();
        }
    }
}

pub struct Desktop {
    display: String,
    window_manager: Option<Running>,
    _server: Running,
    /// Dropped last, since the server keeps its screen here.
    pub folder: Folder,
}

pub struct Photo {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

#[track_caller]
pub fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Desktop {
    pub fn start() -> Self {
        let (folder, mut server) = (Folder::new(), Command::new("Xvfb"));
        server.arg("-fbdir").arg(folder.path(""));
        server.args("-displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset".split(' '));
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(NEEDS);
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        Self { folder, display, window_manager: None, _server: Running(server) }
    }

    pub fn with_window_manager() -> Self {
        let mut desktop = Self::start();
        let mut openbox = desktop.on_display(Command::new("openbox"));
        let ready = format!("touch {}", desktop.folder.path("managed").display());
        openbox.args(["--startup", &ready]).stdout(Stdio::null()).stderr(Stdio::null());
        desktop.window_manager = Some(Running(openbox.spawn().expect(NEEDS)));
        until("the window manager", || desktop.folder.path("managed").exists());
        desktop
    }

    pub fn game(&self, arguments: &str) -> Command {
        self.on_display(self.folder.command(&format!("--gpu {arguments}")))
    }

    /// Opens the game with a trace, and waits until it has the keys.
    pub fn open(&self, game: &mut Command) -> Running {
        let _ = std::fs::remove_file(self.folder.path("trace"));
        let running = Running(game.args(["--trace", "trace"]).spawn().unwrap());
        until("a focused window", || self.xdotool("getactivewindow getwindowname") == "Wornlight");
        running
    }

    pub fn use_layout(&self, layout: &str) {
        // Until it has typed once, xdotool's keyboard would keep its own.
        self.xdotool("key Shift_L");
        assert!(
            self.on_display(Command::new("setxkbmap")).arg(layout).status().expect(NEEDS).success()
        );
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self.on_display(Command::new("xdotool")).args(arguments.split(' ')).output();
        String::from_utf8(output.expect(NEEDS).stdout).unwrap().trim().to_owned()
    }

    /// From a main menu with no saves into a new game. xdotool's `typing` enters the name.
    pub fn begin_game(&self, typing: &str) {
        let menu_after = |keyboard: Keyboard| keyboard.play(&Folder::new()).menu.unwrap();
        self.choose(&menu_after(Keyboard::default()), "New Game");
        self.xdotool(typing);
        self.choose(&menu_after(Keyboard::default().choose("New Game").typing("Ada")), "Begin");
    }

    /// `menu` is the one that the window has open, as a [`Keyboard`] sees it.
    fn choose(&self, menu: &Menu, label: &str) {
        self.xdotool(&format!("key {}Return", "Down ".repeat(downs_to(menu, label))));
    }

    /// The same with the mouse, for a list in the middle of a window of 1600x900.
    pub fn click_on(&self, menu: &Menu, label: &str) {
        // In pixels of the screen: a row, and how far the heading moves the list down.
        let (row, heading) = (39.0, 24.0);
        let rows_down = index_of(menu, label) as f32 + 0.5 - menu.entries.len() as f32 / 2.0;
        let y = (450.0 + heading + rows_down * row).round();
        self.xdotool(&format!("getactivewindow mousemove --window %1 800 {y} click 1"));
    }

    /// How many pixels of this colour the screen shows now.
    pub fn count_on_screen(&self, [red, green, blue]: [u8; 3]) -> usize {
        // An XWD file, whose pixels come last.
        let dump = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 1920 * 1200 * 4..].as_chunks::<4>().0;
        pixels.iter().filter(|pixel| pixel[..3] == [blue, green, red]).count()
    }

    /// Waits for the latest report to be as wanted.
    #[track_caller]
    pub fn reports(&self, what: &str, holds: impl Fn(&serde_json::Value) -> bool) {
        until(what, || self.folder.reports("trace").last().is_some_and(&holds));
    }

    /// The frame of a scenario, and what was said on standard error.
    pub fn photograph(
        &self,
        scenario: &str,
        prepare: impl FnOnce(&mut Command),
    ) -> (Photo, String) {
        self.folder.write("s.toml", scenario);
        let mut game = self.game("frame s.toml");
        prepare(&mut game);
        let output = game.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(output.stdout)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        (Photo { width, pixels: bytes.as_chunks().0.to_vec() }, said)
    }

    fn on_display(&self, mut command: Command) -> Command {
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("HOME", self.folder.path("")).env("XDG_RUNTIME_DIR", self.folder.path(""));
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }
}
