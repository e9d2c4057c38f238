//! Running someone else's program, so that neither it nor anything that it starts outlives its turn.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::{cleanup, signals, workers};

/// Runs `command` in a process group of its own, and then kills that group. `None` if it took longer than `limit`.
pub fn run_tool(command: &mut Command, limit: Duration) -> io::Result<Option<ExitStatus>> {
    // Were it left ignored, the system would discard the exit status.
    signals::set_action(libc::SIGCHLD, libc::SIG_DFL);
    // The tool may be this very program, which must not take itself for a worker.
    let mut child = command.env_remove(workers::WORKER_VARIABLE).process_group(0).spawn()?;
    let group = child.id();
    let cleanup = cleanup::kill_group_at_end(group);
    let (sender, receiver) = mpsc::channel();
    let waiter = thread::Builder::new().spawn(move || {
        wait_without_reaping(group);
        sender.send(())
    });
    let has_ended = receiver.recv_timeout(limit).is_ok();
    cleanup::kill_group(group.cast_signed());
    drop(cleanup);
    let joined = waiter.map(thread::JoinHandle::join);
    let status = child.wait()?;
    joined.map(|_| has_ended.then_some(status))
}

/// Until the child is reaped, no other group can get its number.
fn wait_without_reaping(child: u32) {
    // SAFETY: zeroes are a valid `siginfo_t`, and the pointer is to a live one.
    let wait = || unsafe { libc::waitid(libc::P_PID, child, &mut std::mem::zeroed(), libc::WEXITED | libc::WNOWAIT) };
    while wait() != 0 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted {}
}
