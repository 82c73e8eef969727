//! Limits, and running the solver so that Python stays responsive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use lastmove_core::Host;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

const MAX_THREADS: i64 = 1024;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What the command's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

pub fn default_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    *BYTES.get_or_init(|| lastmove::half_of_the_memory().unwrap_or(lastmove_core::Limits::default().max_memory))
}

/// The time counts from when this is made, so that listing a game's moves in Python is part of it.
#[pyclass(frozen, module = "lastmove._native")]
pub struct Limits {
    began: Instant,
    seconds: Option<f64>,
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
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            began: Instant::now(),
            seconds: max_time.filter(|&seconds| seconds > 0.0),
            memory: max_memory.map_or_else(|| Ok(default_memory()), |size| bytes(&size))?,
            threads: threads.map_or_else(cores, |count| count as usize),
            poll,
        })
    }

    fn is_out_of_time(&self) -> bool {
        self.seconds_left() == Some(0.0)
    }
}

fn bytes(size: &Bound<PyAny>) -> PyResult<u64> {
    let parsed = parse_size::Config::new().with_binary().parse_size(size.str()?.to_cow()?.as_bytes());
    let complaint = || format!("max_memory must be a number of bytes or a size such as '4G', not {size:?}");
    parsed.ok().filter(|&bytes| bytes > 0).ok_or_else(|| PyValueError::new_err(complaint()))
}

impl Limits {
    fn seconds_left(&self) -> Option<f64> {
        self.seconds.map(|seconds| (seconds - self.began.elapsed().as_secs_f64()).max(0.0))
    }

    /// Runs `work` on a thread of its own, without the GIL. Only the main thread can run Python's signal handlers, so
    /// the caller stays free for them; what one raises stops the work and is raised here.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&lastmove_core::Limits) -> Result<T, lastmove_core::Error> + Send,
    ) -> PyResult<T> {
        let host = Arc::new(Caller { began: Instant::now(), has_raised: AtomicBool::new(false) });
        let mut limits = lastmove_core::Limits::default();
        (limits.max_seconds, limits.max_memory, limits.threads) = (self.seconds_left(), self.memory, self.threads);
        limits.host = host.clone();
        py.detach(|| {
            thread::scope(|scope| {
                let (running, finished) = mpsc::channel::<()>();
                let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _running = running;
                    work(&limits)
                })?;
                while finished.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| self.check(py))
                        .inspect_err(|_| host.has_raised.store(true, Ordering::Relaxed))?;
                }
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(crate::exception)
            })
        })
    }

    fn check(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        self.poll.as_ref().map_or(Ok(()), |poll| poll.call0(py).map(drop))
    }
}

struct Caller {
    began: Instant,
    has_raised: AtomicBool,
}

impl Host for Caller {
    fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn cancelled(&self) -> bool {
        self.has_raised.load(Ordering::Relaxed)
    }
}
