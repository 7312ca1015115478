//! Runs the binary on a pseudo-terminal, and reads its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use super::PATIENCE;

const HOME: &str = "\x1b[1;1H";

pub struct Terminal {
    pub child: Child,
    /// The two ends of the pseudo-terminal. Without the keyboard's, it has hung up.
    keyboard: Option<File>,
    device: File,
    modes_before: LocalModes,
    written: Vec<u8>,
    rows: u16,
}

impl Terminal {
    pub fn run(mut command: Command, columns: u16, rows: u16) -> Self {
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let device = File::from(
            rustix::fs::open(&*name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap(),
        );
        rustix::fs::fcntl_setfl(&keyboard, OFlags::NONBLOCK).unwrap();
        set_size(&device, columns, rows);
        let (modes_before, end) =
            (termios::tcgetattr(&device).unwrap().local_modes, || device.try_clone().unwrap());
        let child = command.stdin(end()).stdout(end()).stderr(end()).env("NO_COLOR", "1").spawn().unwrap();
        Self { child, keyboard: Some(keyboard.into()), device, modes_before, written: Vec::new(), rows }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the arrow keys for moves in the letters `udlr`.
    pub fn walk(&mut self, moves: &str) -> &mut Self {
        let arrow = |letter| ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"]["udrl".find(letter).unwrap()];
        self.press(&moves.chars().map(arrow).collect::<String>())
    }

    /// Sends each piece only once the one before it has been read.
    pub fn trickle(&mut self, pieces: &[&str]) -> &mut Self {
        for piece in pieces {
            self.press(piece).until("read", |terminal| {
                // The system hands input over a moment after it is written.
                std::thread::sleep(Duration::from_millis(5));
                (rustix::io::ioctl_fionread(&terminal.device) == Ok(0)).then_some(())
            });
        }
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        set_size(&self.device, columns, rows);
        self.rows = rows;
        self
    }

    pub fn hang_up(&mut self) {
        self.keyboard = None;
    }

    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.written).into_owned()
    }

    /// The last picture, if it is whole and as high as the terminal.
    fn screen(&self) -> Option<String> {
        let written = self.written();
        let rows: Vec<_> = written.rsplit_once(HOME)?.1.split("\x1b[2K").skip(1).collect();
        let texts = rows.iter().map(|row| row.split('\x1b').next().unwrap());
        (rows.len() == usize::from(self.rows)).then(|| texts.collect::<Vec<_>>().join("\n"))
    }

    #[track_caller]
    fn until<T>(&mut self, what: &str, mut found: impl FnMut(&mut Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.read();
            if let Some(found) = found(self) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "no {what}:\n{}", self.screen().unwrap_or(self.written()));
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn read(&mut self) {
        // It ends in "would block" once all has been read.
        let _ = self.keyboard.as_ref().map(|mut keyboard| keyboard.read_to_end(&mut self.written));
    }

    /// Waits for a picture with this text, and returns it.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        self.until(text, |terminal| terminal.screen().filter(|screen| screen.contains(text)))
    }

    /// Waits for a picture without this text, and returns it.
    #[track_caller]
    pub fn sees_no(&mut self, text: &str) -> String {
        self.until("change", |terminal| terminal.screen().filter(|screen| !screen.contains(text)))
    }

    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        let status = self.until("end", |terminal| terminal.child.try_wait().unwrap());
        self.read();
        status
    }

    /// Whether keys echo again, and the cursor and the shell's screen are back.
    pub fn is_as_it_was(&self) -> bool {
        let written = self.written();
        let is_undone = |(done, undone)| written.rfind(done) <= written.rfind(undone);
        termios::tcgetattr(&self.device).unwrap().local_modes == self.modes_before
            && [("\x1b[?1049h", "\x1b[?1049l"), ("\x1b[?25l", "\x1b[?25h"), ("\x1b[?7l", "\x1b[?7h")]
                .into_iter()
                .all(is_undone)
    }
}

fn set_size(device: &File, ws_col: u16, ws_row: u16) {
    termios::tcsetwinsize(device, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
