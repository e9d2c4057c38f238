//! Worker processes. Each is this program started again with the same arguments, and takes one
//! file after another, so a crash inside LLVM costs that one file.
//!
//! A worker's stdout and stderr are one socket, which leaves its stdin free to be an input. Three
//! NUL-terminated fields arrive there for each task, and the task's messages go back, and then a
//! mark. A failure may have left LLVM in any state, so after one the worker exits instead.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};

use crate::cleanup::{self, Cleanup, STOP_WORKER};
use crate::signals;

/// Set in a worker, to the number of threads that it may use.
pub(crate) const WORKER_VARIABLE: &str = "LLBRIDGE_WORKER";
const DONE: &[u8] = b"\0llbridge: done\0\n";

/// One file's work.
pub struct Task {
    /// The file to read.
    pub input: PathBuf,
    /// Which of the things in that file is meant, if it has several.
    pub member: Option<usize>,
    /// The file to write.
    pub output: PathBuf,
}

/// How a task ended.
pub struct Outcome {
    /// Whether the worker did it.
    pub succeeded: bool,
    /// What the worker wrote to stdout and stderr meanwhile.
    pub messages: String,
}

/// In a worker, the number of threads that it may use.
pub fn threads_of_worker() -> Option<usize> {
    env::var(WORKER_VARIABLE).ok()?.parse().ok()
}

/// Does the tasks that arrive at this worker, and says whether all succeeded. The process should end next.
pub fn serve(mut work: impl FnMut(&Task) -> bool) -> io::Result<bool> {
    let socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    // The parent stops its workers as it ends. If it is killed outright, the system does.
    signals::handle(STOP_WORKER, cleanup::on_ending_signal);
    // SAFETY: this option takes just a signal's number.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, STOP_WORKER as libc::c_ulong);
    }
    // That came too late if the parent has gone already, in which case even an empty write fails.
    let _ = (&socket).write(&[])?;
    let mut fields = BufReader::new(socket).split(0).map(|bytes| bytes.map(OsString::from_vec));
    while let (Some(input), Some(member), Some(output)) = (fields.next(), fields.next(), fields.next()) {
        let member = member?.to_string_lossy().parse().ok();
        if !work(&Task { input: input?.into(), member, output: output?.into() }) {
            return Ok(false);
        }
        io::stdout().write_all(DONE)?;
    }
    Ok(true)
}

/// Workers at a list of tasks. Dropping this stops them.
pub struct Pool<'a> {
    tasks: &'a [Task],
    started: usize,
    most_workers: usize,
    threads_each: usize,
    /// Each with the index of its task.
    busy: Vec<(usize, Worker)>,
    idle: Vec<Worker>,
}

impl<'a> Pool<'a> {
    /// A pool that uses `cores` cores, or as many as the system has processes left for.
    pub fn new(tasks: &'a [Task], cores: usize) -> Self {
        // Were it left ignored, the system would discard the workers' exit statuses.
        signals::set_action(libc::SIGCHLD, libc::SIG_DFL);
        let most_workers = cores.min(tasks.len()).max(1);
        let threads_each = cores / most_workers;
        Self { tasks, started: 0, most_workers, threads_each, busy: Vec::new(), idle: Vec::new() }
    }

    /// Waits until some task ends, and gives its index and its outcome; `None` once all have ended.
    pub fn next_outcome(&mut self) -> io::Result<Option<(usize, Outcome)>> {
        self.hand_out_tasks()?;
        while !self.busy.is_empty() {
            let ready = self.wait_for_output()?;
            if self.busy[ready].1.receive() {
                continue;
            }
            let (index, worker) = self.busy.swap_remove(ready);
            return Ok(Some((index, self.conclude(index, worker)?)));
        }
        Ok(None)
    }

    fn hand_out_tasks(&mut self) -> io::Result<()> {
        while self.busy.len() < self.most_workers
            && let Some(task) = self.tasks.get(self.started)
        {
            match self.idle.pop().map_or_else(|| Worker::start(self.threads_each), Ok) {
                Ok(worker) => {
                    worker.send(task);
                    self.busy.push((self.started, worker));
                    self.started += 1;
                }
                Err(error) if self.busy.is_empty() => return Err(error),
                Err(_) => self.most_workers = self.busy.len(),
            }
        }
        Ok(())
    }

    /// The place in `busy` of a worker that has written something or ended.
    fn wait_for_output(&self) -> io::Result<usize> {
        let socket = |worker: &Worker| libc::pollfd { fd: worker.socket.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        let mut sockets: Vec<_> = self.busy.iter().map(|(_, worker)| socket(worker)).collect();
        loop {
            // SAFETY: the pointer and the length are those of a vector.
            unsafe { libc::poll(sockets.as_mut_ptr(), sockets.len() as libc::nfds_t, -1) };
            let error = io::Error::last_os_error();
            match sockets.iter().position(|socket| socket.revents != 0) {
                Some(ready) => return Ok(ready),
                None if error.kind() == io::ErrorKind::Interrupted => {}
                None => return Err(error),
            }
        }
    }

    fn conclude(&mut self, index: usize, mut worker: Worker) -> io::Result<Outcome> {
        let received = std::mem::take(&mut worker.received);
        if let Some(messages) = received.strip_suffix(DONE) {
            self.idle.push(worker);
            return Ok(Outcome { succeeded: true, messages: String::from_utf8_lossy(messages).into_owned() });
        }
        let mut messages = String::from_utf8_lossy(&received).into_owned();
        let status = worker.wait()?;
        if status.code() != Some(1) || messages.is_empty() {
            messages += &format!("{}: error: the worker process ended ({status})\n", self.tasks[index].input.display());
        }
        Ok(Outcome { succeeded: false, messages })
    }
}

impl Drop for Pool<'_> {
    fn drop(&mut self) {
        for (_, worker) in &self.busy {
            // SAFETY: the process is a child that has not been waited for.
            unsafe { libc::kill(worker.process.id().cast_signed(), STOP_WORKER) };
        }
        for worker in self.busy.drain(..).map(|(_, worker)| worker).chain(self.idle.drain(..)) {
            let _ = worker.wait();
        }
    }
}

struct Worker {
    process: Child,
    cleanup: Cleanup,
    socket: UnixStream,
    /// What it has written for its task so far.
    received: Vec<u8>,
}

impl Worker {
    fn start(threads: usize) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let theirs = OwnedFd::from(theirs);
        let process = Command::new(env::current_exe()?)
            .args(env::args_os().skip(1))
            .env(WORKER_VARIABLE, threads.to_string())
            .stdout(theirs.try_clone()?)
            .stderr(theirs)
            .spawn()?;
        Ok(Self { cleanup: cleanup::stop_worker_at_end(process.id()), process, socket: ours, received: Vec::new() })
    }

    fn send(&self, task: &Task) {
        let member = task.member.map(|index| index.to_string()).unwrap_or_default();
        let request =
            [task.input.as_os_str().as_bytes(), member.as_bytes(), task.output.as_os_str().as_bytes(), b""].join(&0);
        // If the worker is gone, its exit status says why.
        let _ = (&self.socket).write_all(&request);
    }

    /// Reads what has arrived, and says whether the worker is still at its task.
    fn receive(&mut self) -> bool {
        let mut block = [0; 1 << 14];
        let length = self.socket.read(&mut block).unwrap_or(0);
        self.received.extend(&block[..length]);
        length > 0 && !self.received.ends_with(DONE)
    }

    /// Closes the socket, which ends an idle worker, and waits for the process.
    fn wait(mut self) -> io::Result<ExitStatus> {
        drop((self.socket, self.cleanup));
        self.process.wait()
    }
}
