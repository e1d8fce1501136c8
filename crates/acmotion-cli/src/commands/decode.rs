//! `acmotion decode`: the movement messages of a capture, as lines of JSON.

use std::cell::RefCell;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion_net::{Message, MessageType, ObjectId};
use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::capture_arg::{self, CaptureInput};
use crate::output;

/// Print the movement messages of a packet capture, one line of JSON each
///
/// It reads pcap and pcapng, gzipped or not, and needs no game files. It never prints accounts,
/// passwords, names, chat or addresses.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion decode session.pcap
  acmotion decode session.pcapng.gz --object 0x50000001 --type UpdateMotion --from 60 --to 90
  tcpdump -U -w - udp | acmotion decode
  acmotion decode --hex 47f700000100008003000000")]
pub struct Args {
    /// The capture. Without it, or with -, standard input
    capture: Option<PathBuf>,
    /// Decode one message given in hex, opcode first
    #[arg(long, conflicts_with_all = ["capture", "from", "to"])]
    hex: Option<String>,
    /// Only messages that name one of these objects; `self` for those that name none, which are
    /// the client's own and PlayerTeleport
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = object_or_self)]
    object: Vec<Subject>,
    /// Only messages of these types
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = message_type())]
    types: Vec<MessageType>,
    /// Only messages from this many seconds into the capture
    #[arg(long, value_name = "SECONDS", value_parser = capture_arg::seconds)]
    from: Option<f64>,
    /// Only messages up to this many seconds into the capture
    #[arg(long, value_name = "SECONDS", value_parser = capture_arg::seconds)]
    to: Option<f64>,
}

/// Whom a message is about, as [`Message::object`] gives it.
#[derive(Clone, PartialEq)]
struct Subject(Option<ObjectId>);

impl Args {
    fn wants(&self, message: &Message) -> bool {
        message.message_type().is_movement()
            && (self.types.is_empty() || self.types.contains(&message.message_type()))
            && (self.object.is_empty() || self.object.contains(&Subject(message.object())))
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut out = output::stdout();
    let status = match &args.hex {
        Some(hex) => decode_hex(&args, hex, &mut out),
        None => decode_capture(&args, &mut out),
    };
    out.flush()?;
    status
}

fn decode_hex(args: &Args, hex: &str, out: &mut impl Write) -> Result<ExitCode> {
    if let Some(message) = Message::decode(&parse_hex(hex)?)?.filter(|it| args.wants(it)) {
        let mut line = String::new();
        message.write_json(None, &mut line);
        writeln!(out, "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn decode_capture(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let span = capture_arg::span(args.from, args.to)?;
    // Lines from a running `tcpdump` come out as its packets come in.
    let out = RefCell::new(out);
    let mut input = CaptureInput::open_live(args.capture.as_deref(), || out.borrow_mut().flush())?;
    let (mut line, mut has_movement) = (String::new(), false);
    // Times can go backwards in a merged capture, so reading goes on past `--to`.
    while let Some(found) = input.next_message()? {
        has_movement |= found.message.message_type().is_movement();
        if span.contains(&found.time) && args.wants(&found.message) {
            line.clear();
            found.message.write_json(Some(found.time), &mut line);
            line.push('\n');
            out.borrow_mut().write_all(line.as_bytes())?;
        }
    }
    if !has_movement {
        output::note(format_args!("note: {}", input.why_empty()));
    }
    Ok(output::status(!input.is_damaged))
}

/// Takes hex as tools copy it: with spaces, colons, commas, dashes, `0x` or `\x`.
fn parse_hex(text: &str) -> Result<Vec<u8>> {
    let mut digits = Vec::new();
    let text = text.to_ascii_lowercase().replace("0x", " ").replace("\\x", " ");
    for group in text.split(|it: char| it.is_whitespace() || ":,-".contains(it)) {
        for character in group.chars() {
            let Some(digit) = character.to_digit(16) else {
                bail!(
                    "--hex has {character:?} in byte {}, which is no hex digit",
                    digits.len() / 2
                );
            };
            digits.push(digit as u8);
        }
        ensure!(digits.len() % 2 == 0, "--hex has only one digit for byte {}", digits.len() / 2);
    }
    Ok(digits.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect())
}

fn object_or_self(text: &str) -> Result<Subject, &'static str> {
    if text.trim().eq_ignore_ascii_case("self") {
        return Ok(Subject(None));
    }
    capture_arg::object_id(text).map(|object| Subject(Some(object)))
}

fn message_type() -> impl TypedValueParser<Value = MessageType> {
    let printed = || MessageType::ALL.iter().copied().filter(|it| it.is_movement());
    PossibleValuesParser::new(printed().map(MessageType::name)).try_map(move |name| {
        printed().find(|it| it.name().eq_ignore_ascii_case(&name)).ok_or("no such type")
    })
}
