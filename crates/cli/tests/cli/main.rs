//! Drives the real binary in a scratch folder.

mod answers;
#[cfg(unix)]
mod clients;
mod convert;
mod encryption;
mod estimate;
mod files;
mod help;
#[cfg(target_os = "linux")]
mod limits;
mod names;
#[cfg(target_os = "linux")]
mod outputs;
#[cfg(unix)]
mod passphrases;
mod reports;
mod roots;
mod secrets;
mod signing;
#[cfg(unix)]
mod solvers;
#[cfg(target_os = "linux")]
mod streams;
mod systems;
mod untidy;
mod uov;
mod verdicts;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_quadrica");

const SEED: &str = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

// What `SEED` gives for redgemss128, computed outside this workspace from the specification.
const SECRET_KEY: &str = "a157cdfc1f0d03f5df2d1f931f861899";
const FINGERPRINT: &str = "fa74bba2a5fe65123a39ecfb4d01b8659400562ca31abd5ed0b2fe3965ec5e34";

const KEYGEN: &str = "keygen redgemss128 --allow-insecure";

struct Folder(TempDir);

impl Folder {
    fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Holds `a.key` and `a.pub`, made from [`SEED`], and the file `letter`.
    fn with_keys() -> Self {
        let folder = Self::empty();
        folder.succeeds(&format!("{KEYGEN} --seed {SEED} --out a"));
        folder.write("letter", "Dear Bob");
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(&self.0).args(arguments.split(' '));
        command.env_remove("QUADRICA_BACKEND").env_remove("QUADRICA_THREADS");
        command
    }

    /// Runs `script` in Bash, with the binary as `$0`.
    #[cfg(target_os = "linux")]
    fn shell(&self, script: &str) -> Assert {
        let mut command = Command::new("bash");
        command.current_dir(&self.0).args(["-c", script, BINARY]);
        command.env_remove("QUADRICA_BACKEND").env_remove("QUADRICA_THREADS").assert()
    }

    /// Returns standard output.
    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        String::from_utf8(stdout(&self.command(arguments).assert().success())).unwrap()
    }

    /// Checks the exit code, that the message names `cause`, and that no file has changed.
    #[track_caller]
    fn fails(&self, arguments: &str, code: i32, cause: &str) {
        let before = self.snapshot();
        let message = stderr(&self.command(arguments).assert().code(code).stdout(""));
        assert!(message.contains(cause), "`{arguments}` said {message:?}, and not {cause:?}");
        assert!(self.snapshot() == before, "`{arguments}` changed a file");
    }

    /// As [`fails`](Self::fails) with status 2, for a script of [`shell`](Self::shell).
    #[cfg(target_os = "linux")]
    #[track_caller]
    fn script_fails(&self, script: &str, cause: &str) {
        let before = self.snapshot();
        let message = stderr(&self.shell(script).code(2));
        assert!(message.contains(cause), "`{script}` said {message:?}, and not {cause:?}");
        assert!(self.snapshot() == before, "`{script}` changed a file");
    }

    /// Runs a shell script that must not fail, and returns standard output.
    #[cfg(unix)]
    #[track_caller]
    fn run_script(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.current_dir(&self.0).env("BINARY", BINARY);
        shell.arg("-exc").arg(format!("quadrica() {{ \"$BINARY\" \"$@\"; }}\n{script}"));
        String::from_utf8_lossy(&stdout(&shell.assert().success())).into_owned()
    }

    /// Runs the `sh` blocks of a page of the manual, as one script.
    #[cfg(unix)]
    #[track_caller]
    fn run_blocks(&self, page: &str) -> String {
        let blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        self.run_script(&blocks.collect::<String>())
    }

    fn snapshot(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).ok())).collect();
        files.sort();
        files
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn read_text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }
}

fn stdout(run: &Assert) -> Vec<u8> {
    run.get_output().stdout.clone()
}

fn stderr(run: &Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}
