//! Help, completions, the manual page, and manners on a terminal.

use crate::Folder;

/// Every command that has none under it, in the order of the help.
fn commands(folder: &Folder, parent: &str) -> Vec<String> {
    let help = folder.succeeds(&format!("{parent}--help"));
    let Some((_, list)) = help.split_once("Commands:\n") else { return vec![parent.to_owned()] };
    let names = list.lines().map_while(|line| line.split_whitespace().next());
    let names = names.filter(|name| *name != "help");
    names.flat_map(|name| commands(folder, &format!("{parent}{name} "))).collect()
}

#[test]
#[cfg(unix)]
fn every_command_has_examples_that_run() {
    let folder = Folder::empty();
    folder.write("report.pdf", "Dear Bob");
    for command in commands(&folder, "") {
        let help = folder.succeeds(&format!("{command}--help"));
        let (_, examples) = help.split_once("Examples:\n").expect(&command);
        assert!(examples.contains(&format!("quadrica {}", command.trim())), "{command}");
        // One is slow and has a test of its own, and the other needs a solver.
        if !["demo ", "system forge "].contains(&&*command) {
            folder.run_script(examples);
        }
    }
}

#[test]
#[cfg(unix)]
fn the_examples_of_the_manual_run() {
    for page in [
        include_str!("../../../../docs/choosing.md"),
        include_str!("../../../../docs/other-libraries.md"),
        include_str!("../../../../docs/uov.md"),
        include_str!("../../../../docs/historical.md"),
    ] {
        let folder = Folder::empty();
        folder.write("report.pdf", "Dear Bob");
        assert_ne!(folder.run_blocks(page), "", "{page:.30}");
    }
}

#[test]
fn completions_know_commands_options_and_sets() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Folder::empty().succeeds(&format!("completions {shell}"));
        for word in ["keygen", "allow-insecure", "cnf-xor", "uov-ip-pkc-skc"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn the_manual_page_has_a_section_for_each_command() {
    let folder = Folder::empty();
    let page = folder.succeeds("manpage");
    assert!(page.contains(".TH quadrica 1") && page.contains(r"\-\-allow\-insecure"));
    for command in commands(&folder, "") {
        let heading = format!(".SH \"QUADRICA {}\"", command.trim().to_uppercase());
        assert!(page.contains(&heading), "{heading}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn binary_data_is_kept_off_a_terminal() {
    let folder = Folder::with_keys();
    for arguments in [
        "sign --key a.key --out - letter",
        "pubkey --key a.key --raw --out -",
        "keystream quad-2-160 --key 00112233445566778899 --iv 00112233445566778899 --length 9",
    ] {
        let terminal = std::fs::File::options().write(true).open("/dev/ptmx").unwrap();
        let mut command = std::process::Command::new(crate::BINARY);
        command.current_dir(&folder.0).args(arguments.split(' ')).stdout(terminal);
        let output = command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("to a terminal"), "{message}");
    }
}
