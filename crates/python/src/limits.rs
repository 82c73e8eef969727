//! Limits, and running the solver so that Python stays responsive.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use lastmove_core::{Host, Stop};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const MAX_THREADS: i64 = 1024;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What the command's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// Those that this process may use, which in a container may be fewer than the machine's.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn default_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| lastmove::half_of_the_memory().unwrap_or(lastmove_core::Limits::default().max_memory))
}

/// The time counts from when this is made.
#[pyclass(frozen, module = "lastmove._native")]
pub struct Limits {
    caller: Arc<Caller>,
    #[pyo3(get)]
    pub memory: u64,
    threads: usize,
    /// Called now and then. It stops the work by raising.
    poll: Option<Py<PyAny>>,
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (max_time, max_memory, threads, poll = None))]
    fn new(
        max_time: Option<f64>,
        max_memory: Option<Bound<PyAny>>,
        threads: Option<i64>,
        poll: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        if let Some(seconds) = max_time.filter(|&seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(PyValueError::new_err(format!("max_time must be a number of seconds or None, not {seconds}")));
        }
        if let Some(count) = threads.filter(|count| !(1..=MAX_THREADS).contains(count)) {
            return Err(PyValueError::new_err(format!("threads must be from 1 to {MAX_THREADS}, not {count}")));
        }
        let memory = max_memory.map_or_else(|| Ok(default_memory()), |size| bytes(&size))?;
        Ok(Self {
            caller: Arc::new(Caller::new(max_time.filter(|&seconds| seconds > 0.0), memory)),
            memory,
            threads: threads.map_or_else(cores, |count| count as usize),
            poll,
        })
    }

    fn is_out_of_time(&self) -> bool {
        self.caller.seconds_left() == Some(0.0)
    }
}

fn bytes(size: &Bound<PyAny>) -> PyResult<u64> {
    let parsed = parse_size::Config::new().with_binary().parse_size(size.str()?.to_cow()?.as_bytes());
    let complaint = || format!("max_memory must be a number of bytes or a size such as '4G', not {size:?}");
    parsed.ok().filter(|&bytes| bytes > 0).ok_or_else(|| PyValueError::new_err(complaint()))
}

impl Limits {
    /// Makes [`Self::run`] ready for work that calls Python.
    pub fn for_callbacks(&self) -> Arc<Caller> {
        self.caller.thread.get_or_init(|| thread::current().id());
        self.caller.clone()
    }

    /// Runs `work` without the GIL. What a signal handler or one of the user's functions raises stops it and is raised here.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&lastmove_core::Limits) -> Result<T, lastmove_core::Error> + Send,
    ) -> PyResult<T> {
        let (caller, mut limits) = (&self.caller, lastmove_core::Limits::default());
        (limits.max_seconds, limits.threads, limits.host) = (caller.seconds_left(), self.threads, caller.clone());
        let result = if caller.thread.get().is_some() {
            // The user's functions may need to run on his own thread.
            limits.max_memory = self.memory - caller.memory_for_positions();
            py.detach(|| work(&limits))
        } else {
            limits.max_memory = self.memory;
            py.detach(|| self.run_on_worker(|| work(&limits)))?
        };
        let raised = caller.raised.lock().unwrap_or_else(PoisonError::into_inner).take();
        raised.map_or_else(|| result.map_err(crate::exception), Err)
    }

    /// Rules may nest deeply, so they get a stack of a known size. The caller stays free for Python's signal handlers.
    fn run_on_worker<T: Send>(&self, work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
        thread::scope(|scope| {
            let (running, finished) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let _running = running;
                work()
            })?;
            while !self.caller.has_raised() && finished.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let _ = Python::attach(|py| self.check(py)).map_err(|error| self.caller.raise(error));
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn check(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        self.poll.as_ref().map_or(Ok(()), |poll| poll.call0(py).map(drop))
    }
}

/// The Python side of one call.
pub struct Caller {
    began: Instant,
    seconds: Option<f64>,
    memory: u64,
    /// Set where the work runs on the calling thread, which must then look for signals itself.
    thread: OnceLock<ThreadId>,
    polls: AtomicU64,
    has_raised: AtomicBool,
    raised: Mutex<Option<PyErr>>,
}

impl Caller {
    fn new(seconds: Option<f64>, memory: u64) -> Self {
        let (thread, polls, has_raised, raised) = Default::default();
        Self { began: Instant::now(), seconds, memory, thread, polls, has_raised, raised }
    }

    fn seconds_left(&self) -> Option<f64> {
        self.seconds.map(|seconds| (seconds - self.began.elapsed().as_secs_f64()).max(0.0))
    }

    /// The share of the memory for the user's own positions. The solver has the rest.
    pub fn memory_for_positions(&self) -> u64 {
        self.memory / 2
    }

    pub fn check_clock(&self) -> Result<(), Stop> {
        match self.seconds_left() {
            _ if self.cancelled() => Err(Stop::Cancelled),
            Some(0.0) => Err(Stop::Time),
            _ => Ok(()),
        }
    }

    pub fn has_raised(&self) -> bool {
        self.has_raised.load(Ordering::Relaxed)
    }

    /// Keeps the first exception for the caller, and stops the work.
    pub fn raise(&self, error: PyErr) -> Stop {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
        self.has_raised.store(true, Ordering::Relaxed);
        Stop::Cancelled
    }
}

impl Host for Caller {
    fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn cancelled(&self) -> bool {
        if self.thread.get().is_some_and(|&caller| caller == thread::current().id()) {
            let due = self.began.elapsed().div_duration_f64(POLL_INTERVAL) as u64;
            if self.polls.fetch_max(due, Ordering::Relaxed) < due {
                let _ = Python::attach(|py| py.check_signals()).map_err(|error| self.raise(error));
            }
        }
        self.has_raised()
    }
}
