//! Running the user's program on one input.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

const MAX_OUTPUT_BYTES: u64 = 1 << 20;
const POLL: Duration = Duration::from_micros(200);

pub struct Program {
    pub command: Vec<OsString>,
    pub time_limit: Duration,
}

pub enum Run {
    Ended { status: ExitStatus, stdout: String, stderr: String },
    TimedOut,
}

impl Program {
    pub fn run(&self, input: &str) -> io::Result<Run> {
        // A file, unlike a pipe, cannot block when the program leaves its input unread.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, deadline) = (command.spawn()?, Instant::now() + self.time_limit);
        let run = finish(&mut child, deadline);
        if !matches!(run, Ok(Run::Ended { .. })) {
            child.kill()?;
            child.wait()?;
        }
        run
    }
}

fn finish(child: &mut Child, deadline: Instant) -> io::Result<Run> {
    let outputs = [read_aside(child.stdout.take()), read_aside(child.stderr.take())];
    let [Ok(stdout), Ok(stderr)] = outputs.map(|text| text.recv_timeout(deadline - Instant::now())) else {
        return Ok(Run::TimedOut);
    };
    while Instant::now() < deadline {
        match child.try_wait()? {
            Some(status) => return Ok(Run::Ended { status, stdout, stderr }),
            None => thread::sleep(POLL),
        }
    }
    Ok(Run::TimedOut)
}

/// Keeps the beginning of a stream, and reads the rest so that its writer does not block.
fn read_aside(stream: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        if let Some(mut stream) = stream {
            let _ = stream.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
            let _ = io::copy(&mut stream, &mut io::sink());
        }
        let _ = sender.send(String::from_utf8_lossy(&bytes).into_owned());
    });
    receiver
}
