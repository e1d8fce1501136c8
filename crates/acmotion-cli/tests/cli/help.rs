//! `--help` and `acmotion completions`

use crate::support::run_in;

fn printed(args: &[&str]) -> String {
    let (status, out, err) = run_in(&std::env::temp_dir(), args);
    assert_eq!(status, 0, "{args:?}: {err}");
    out
}

/// The help of this command and of every one below it, each after its words.
fn helps(words: &[&str]) -> Vec<(String, String)> {
    let help = printed(&[words, &["--help"]].concat());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let mut all: Vec<_> = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !matches!(*name, "" | "help"))
        .flat_map(|name| helps(&[words, &[name]].concat()))
        .collect();
    all.push(([&["acmotion"], words].concat().join(" "), help));
    all
}

#[test]
fn every_commands_help_has_an_example_of_it() {
    let all = helps(&[]);
    assert!(all.iter().any(|(command, _)| command == "acmotion route find"));
    for (command, help) in all {
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&command), "{command} has no example:\n{help}");
    }
}

#[test]
fn each_shell_gets_a_script_that_names_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let script = printed(&["completions", shell]);
        assert!(script.contains("replay") && script.contains("explain"), "{shell}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_an_option() {
    let tab = "COMP_WORDS=(acmotion sim --expl); COMP_CWORD=2; _acmotion acmotion --expl sim";
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script");
    let text = format!("{}\n{tab}; echo $COMPREPLY", printed(&["completions", "bash"]));
    std::fs::write(&script, text).unwrap();

    let output = std::process::Command::new("bash").arg(script).output().unwrap();

    assert_eq!(String::from_utf8_lossy(&output.stdout), "--explain\n");
}
