//! Talking to the user: the language, the two output streams and the exit status.

use std::io::{self, BufWriter, Write};
use std::sync::{Arc, OnceLock};

use anstream::{AutoStream, ColorChoice};
use lastmove_core::{Error, Language, Message, Rules, Stop, Style};

use crate::msg;
use crate::output::OutputFile;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Rejected = 1,
    BadInput = 2,
    Unsettled = 3,
}

/// Why a command did not run to its end.
pub enum Failure {
    Arguments(clap::Error),
    Library(Error),
    Other(Message),
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Arguments(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Other(message)
    }
}

#[derive(Clone)]
pub struct Console {
    pub language: Language,
    /// Whether the output shows colour.
    pub colour: bool,
    output: Option<Arc<OutputFile>>,
    /// The rules that the command has read.
    rules: Arc<OnceLock<Rules>>,
}

impl Console {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            output: None,
            rules: Arc::default(),
        }
    }

    /// Runs a command, and sends all that it prints to the file if there is one.
    pub fn redirected<T>(
        &self,
        file: Option<OutputFile>,
        run: impl FnOnce(&Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let Some(file) = file.map(Arc::new) else { return run(self) };
        let result = run(&Self { colour: false, output: Some(file.clone()), ..self.clone() })?;
        file.finish()?;
        Ok(result)
    }

    pub fn is_redirected(&self) -> bool {
        self.output.is_some()
    }

    pub fn text(&self, message: Message) -> String {
        message.text(self.language)
    }

    pub fn style(&self) -> Style {
        let mut style = Style::default();
        (style.language, style.colour) = (self.language, self.colour);
        style
    }

    /// Writes the command's output. A closed pipe is no failure: its reader has stopped reading.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let buffered = |stream: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, stream);
            write(&mut out).and_then(|()| out.flush())
        };
        if let Some(file) = &self.output {
            return Ok(file.write(buffered)?);
        }
        let stdout = io::stdout().lock();
        let mut stream: Box<dyn Write> =
            if self.colour { Box::new(AutoStream::auto(stdout)) } else { Box::new(stdout) };
        match buffered(&mut stream) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(msg!("cli-cannot-print", reason = error.to_string()).into())
            }
            _ => Ok(()),
        }
    }

    /// A remark that is no part of the output.
    pub fn note(&self, message: Message) {
        complain(&self.text(message));
    }

    pub fn warn(&self, message: Message) {
        let text: String = self.text(message).chars().filter(|character| !character.is_control()).collect();
        complain(&format!("\x1b[1;33m{}\x1b[0m: {text}", self.text(msg!("cli-warning"))));
    }

    /// Keeps the rules for [`Self::warn_of_rules`].
    pub fn remember(&self, rules: Rules) -> Rules {
        let _ = self.rules.set(rules.clone());
        rules
    }

    /// Shown last, so that no long output scrolls them away.
    pub fn warn_of_rules(&self) {
        let warnings = self.rules.get().into_iter().flat_map(Rules::warnings);
        warnings.for_each(|warning| complain(warning.render(self.language, true).trim_end()));
    }

    /// The exit status of work that may have been stopped, after telling the user why it was.
    pub fn conclude(&self, stop: Option<Stop>) -> Status {
        let Some(stop) = stop else { return Status::Done };
        complain(&self.text(msg!("cli-stopped", reason = stop.message())));
        self.advise(stop)
    }

    pub fn advise(&self, stop: Stop) -> Status {
        match stop {
            Stop::Time => complain(&self.text(msg!("cli-raise-time"))),
            Stop::Memory => complain(&self.text(msg!("cli-raise-memory"))),
            _ => {}
        }
        Status::Unsettled
    }

    pub fn report(&self, failure: Failure) -> Status {
        match failure {
            Failure::Arguments(error) => {
                if let Some(message) = crate::help::complaint(&error) {
                    let status = self.report(message.into());
                    crate::help::advice(&error).for_each(|line| complain(&self.text(line)));
                    return status;
                }
                let _ = error.print();
                if error.use_stderr() { Status::BadInput } else { Status::Done }
            }
            Failure::Library(error) => {
                complain(error.render(self.language, true).trim_end());
                error.stop().map_or(Status::BadInput, |stop| self.advise(stop))
            }
            Failure::Other(message) => {
                complain(&format!("\x1b[1;31m{}\x1b[0m: {}", self.text(msg!("cli-error")), self.text(message)));
                Status::BadInput
            }
        }
    }
}

/// Colour codes are dropped unless a terminal shows them. There is nowhere to report a failure of standard error.
fn complain(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
