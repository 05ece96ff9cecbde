//! `quadrica manpage`: the help of every command, as one page.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::grammar;

pub(super) fn run() -> Result<()> {
    let mut root = grammar().disable_help_subcommand(true);
    root.build();
    let man = Man::new(root.clone()).manual("User Commands");
    let out = &mut io::stdout().lock();
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    write_notes(&root, out)?;
    root.get_subcommands().try_for_each(|command| write_command(command, out))
}

fn write_command(command: &Command, out: &mut impl Write) -> Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|inner| write_command(inner, out));
    }
    let title = command.get_bin_name().unwrap_or_default().to_uppercase();
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let usage = command.clone().render_usage().to_string().replace("Usage: ", "");
    let mut roff = Roff::new();
    roff.control("SH", [&*title]).text([bold(usage)]).control("PP", []).text([roman(about + ".")]);
    roff.to_writer(out)?;

    let mut options = Vec::new();
    Man::new(command.clone()).render_options_section(&mut options)?;
    // Here they belong to the command's section, and need no heading.
    out.write_all(String::from_utf8(options)?.replace(".SH OPTIONS\n", "").as_bytes())?;
    Ok(write_notes(command, out)?)
}

/// The text after the options, whose examples must keep their lines.
fn write_notes(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let notes = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    for paragraph in notes.split("\n\n") {
        let is_laid_out = paragraph.contains("\n  ");
        roff.control("PP", []).control(if is_laid_out { "nf" } else { "fi" }, []);
        roff.text([roman(paragraph)]).control("fi", []);
    }
    roff.to_writer(out)
}
