//! `acmotion decode`: the movement messages of a capture, as lines of JSON.

use std::cell::RefCell;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use acmotion_net::{Captured, Message, MessageType, ObjectId};
use acmotion_report::capture::{Input, Players};
use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{capture_arg, capture_files, output};

/// Print the movement messages of a packet capture, one line of JSON each
///
/// It reads pcap and pcapng, gzipped or not, and needs no game files. It never prints accounts,
/// passwords, names, chat or addresses.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion decode session.pcap
  acmotion decode session.pcapng.gz --object 0x50000001 --type UpdateMotion --from 60 --to 90
  acmotion decode january.zip february/ --type Jump
  tcpdump -U -w - udp | acmotion decode
  acmotion decode --hex 47f700000100008003000000")]
pub struct Args {
    /// Captures, or folders or zips of them. Without any, or with -, standard input
    #[arg(value_name = "CAPTURE")]
    captures: Vec<PathBuf>,
    /// Decode one message given in hex, opcode first
    #[arg(long, conflicts_with_all = ["captures", "from", "to"])]
    hex: Option<String>,
    /// Only the messages of these objects. A player's include those that name no object, which are
    /// its client's own and PlayerTeleport; `self` is just those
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
    /// `owner` is the object that the message names, or else the player whose it is.
    fn wants(&self, message: &Message, owner: Option<ObjectId>) -> bool {
        let is_asked_for = |object| self.object.contains(&Subject(object));
        message.message_type().is_movement()
            && (self.types.is_empty() || self.types.contains(&message.message_type()))
            && (self.object.is_empty() || is_asked_for(message.object()) || is_asked_for(owner))
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut out = output::stdout();
    let status = match &args.hex {
        Some(hex) => decode_hex(&args, hex, &mut out),
        None => decode_captures(&args, &mut out),
    };
    out.flush()?;
    status
}

fn decode_hex(args: &Args, hex: &str, out: &mut impl Write) -> Result<ExitCode> {
    if let Some(message) =
        Message::decode(&parse_hex(hex)?)?.filter(|it| args.wants(it, it.object()))
    {
        let mut line = String::new();
        message.write_json(None, &mut line);
        writeln!(out, "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn decode_captures(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let span = capture_arg::span(args.from, args.to)?;
    // Lines from a running `tcpdump` come out as its packets come in.
    let out = RefCell::new(out);
    let mut decode = |input: Input| decode_capture(args, &span, input, &out);
    capture_files::visit_all(&args.captures, &|| out.borrow_mut().flush(), &mut decode)
}

/// True unless the capture is damaged.
fn decode_capture(
    args: &Args,
    span: &RangeInclusive<f64>,
    mut input: Input,
    out: &RefCell<impl Write>,
) -> Result<bool> {
    let file = input.label().map(serde_json::to_string).transpose()?;
    let start = file.map_or("{".to_owned(), |file| format!("{{\"file\":{file},"));
    let (mut line, mut has_movement) = (String::new(), false);
    let mut print = |found: Captured, owner| {
        has_movement |= found.message.message_type().is_movement();
        if span.contains(&found.time) && args.wants(&found.message, owner) {
            line.clear();
            found.message.write_json(Some(found.time), &mut line);
            line.replace_range(..1, &start);
            line.push('\n');
            out.borrow_mut().write_all(line.as_bytes())?;
        }
        anyhow::Ok(())
    };
    let needs_owners = !args.object.is_empty() && !args.object.contains(&Subject(None));
    let mut players = Players::default();
    // Times can go backwards in a merged capture, so reading goes on past `--to`.
    while let Some(found) = input.next_message()? {
        if needs_owners {
            players.take(Some(found)).try_for_each(|(found, owner)| print(found, owner))?;
        } else {
            let owner = found.message.object();
            print(found, owner)?;
        }
    }
    players.take(None).try_for_each(|(found, owner)| print(found, owner))?;
    if players.unowned > 0 {
        let (name, messages) = (&input.name, output::counted(players.unowned, "message"));
        output::note(format_args!(
            "note: {name}: nothing shows which player sent {messages}; `--object self` prints them"
        ));
    }
    if !has_movement {
        output::note(format_args!("note: {}", input.why_empty()));
    }
    Ok(!input.is_damaged)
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
