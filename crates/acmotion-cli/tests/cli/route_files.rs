//! `acmotion route` judges all of a file, and loses none of it.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{WORLD, json_lines, run_in};

/// In the demo world, the second leg goes through the house.
const CHAT_HIDES_WALL: &str = "NAV: n once
\tpnt 33.666667 42.325000 0.208354
\tpnt 33.683333 42.416667 0.208354 ~~ by the wall
\tcht 0 0 0 {/say hello}
\tpnt 33.725000 42.433333 0.208354
\tpnt 33.725000 42.341667 0.208354
";
const STATE: &str = "STATE: {Default}\n\tIF: Always\n\t\tDO: EmbedNav n {patrol}\n";
const FIND: [&str; 6] = ["find", "start", "road", "--dat", "demo", "--out"];

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn route(&self, args: &[&str]) -> (i32, String, String) {
        run_in(self.0.path(), &[&["route"], args].concat())
    }

    fn check(&self, args: &[&str]) -> (i32, String, String) {
        self.route(&[&["check", "--dat", "demo"], args].concat())
    }

    fn find_into(&self, args: &[&str]) -> (i32, String, String) {
        self.route(&[&FIND, args].concat())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn saying_hello_does_not_hide_a_wall() {
    let (status, out, _) = Folder::with(&[("a.af", CHAT_HIDES_WALL)]).check(&["a.af"]);
    assert!(
        status == 1 && out.contains("2     4  STUCK") && out.ends_with("3 legs, 1 stuck\n"),
        "{out}"
    );
}

#[test]
fn a_jump_by_chat_is_made_and_drawn() {
    let route = "NAV: n once\npnt 33.691667 42.425 0.208354\ncht 0 0 0 {/ub jumpw 270 10}
        pnt 33.725 42.425 0.208354";
    let folder = Folder::with(&[("a.af", route)]);
    let (status, out, _) = folder.check(&["a.af", "--json", "--plot", "a.png"]);
    let [leg] = &json_lines(&out)[..] else { panic!("{out}") };
    assert_eq!((status, &leg["verdict"]), (1, &json!("stuck")));
    assert!(leg["lands"][0].as_str().unwrap().starts_with("0xA9B40"), "{out}");
}

#[test]
fn a_navdata_block_is_checked() {
    let point = |north| format!("0\n34.4\n{north}\n0.4166875\n0\n");
    let meta = format!(
        "{STATE}NAVDATA: n 13 ~~ {{\nuTank2 NAV 1.2\n4\n2\n{}{}~~ }}",
        point(42.4875),
        point(42.520833)
    );
    let (status, out, _) =
        Folder::with(&[("a.af", &meta)]).route(&["check", "a.af", "--dat", WORLD]);
    assert!(status == 1 && out.ends_with("1 leg, 1 stuck\n"), "{out}");
}

#[test]
fn a_jump_node_shows_its_direction() {
    let folder = Folder::with(&[("a.af", "NAV: hop once\njmp 33.6 42.1 0.4 90 {False} 500.00004")]);
    assert!(folder.route(&["show", "a.af"]).1.contains("heading 90°, 500 ms, to the left"));
    let node = &json_lines(&folder.route(&["show", "a.af", "--json"]).1)[0];
    assert_eq!((&node["ms"], &node["direction"]), (&json!(500.0), &json!("left")));
}

#[test]
fn what_is_not_judged_is_listed_and_fails_only_a_strict_check() {
    let folder = Folder::with(&[
        ("recall.af", &CHAT_HIDES_WALL.replace("/say hello", "/ls")),
        ("title.af", "My route\nNAV: n once"),
    ]);
    for (file, listed, total, verdict) in [
        ("recall.af", "2     4  NOT JUDGED: node 3 (chat /ls)", "1 more not judged\n", "unjudged"),
        ("title.af", "line 1: NOT UNDERSTOOD", "1 part not understood\n", "not_understood"),
    ] {
        let (status, out, _) = folder.check(&[file]);
        assert!(status == 0 && out.contains(listed) && out.ends_with(total), "{out}");
        let (status, out, err) = folder.check(&[file, "--json"]);
        assert!(status == 0 && !out.contains(verdict) && err.ends_with(total), "{err}");
        let (status, out, _) = folder.check(&[file, "--json", "--strict"]);
        assert_eq!((status, &json_lines(&out).pop().unwrap()["verdict"]), (1, &json!(verdict)));
    }
}

#[test]
fn a_fix_only_adds_lines_and_a_broken_file_stops_no_other() {
    let meta = format!("{STATE}{CHAT_HIDES_WALL}~~ the end");
    let folder = Folder::with(&[("in/bad.nav", "uTank2 NAV 1.2"), ("in/sub/meta.af", &meta)]);
    let (status, out, err) = folder.check(&["in", "--fix", "--out", "out"]);
    assert!(status == 2 && out.ends_with(" 0 stuck\n") && err.contains("bad.nav"), "{out}{err}");
    assert_eq!(folder.read("in/sub/meta.af"), meta);
    let fixed = folder.read("out/sub/meta.af");
    let kept: Vec<_> = fixed.lines().filter(|line| meta.contains(line)).collect();
    assert!(kept.join("\n") == meta && fixed.len() > meta.len(), "{fixed}");

    let (status, _, err) = folder.check(&["in/sub/meta.af", "--fix", "--budget", "1"]);
    assert!(status == 1 && err.contains("not fixed") && err.contains("--budget"), "{err}");
    assert_eq!(folder.check(&["in/sub/meta.af", "--fix"]).0, 0);
    assert_eq!(folder.read("in/sub/meta.af"), fixed);
    assert_eq!(folder.check(&["in/sub/meta.af", "--strict"]).0, 0);
}

#[test]
fn a_folder_converts_both_ways_and_back_unchanged() {
    let nav = include_str!("../../../acmotion-nav/tests/nav/samples/errands.nav");
    let held = |name| format!("ba\n9\n{name}\n10\n{nav}");
    let met = format!("1\nCondAct\n{}{}{}", held("a b.nav"), held("A B.nav"), held("../../c"));
    let folder = Folder::with(&[("in/one.nav", nav), ("in/sub/quest.met", &met)]);
    for (from, to, format) in [("in", "afs", "af"), ("afs", "navs", "nav"), ("in", "direct", "nav")]
    {
        let (status, out, err) = folder.route(&["convert", from, to, "--to", format]);
        assert!(status == 0 && out.ends_with("4 routes converted\n"), "{out}{err}");
    }
    for name in
        ["navs/one", "navs/sub/quest/a_b", "navs/sub/quest/A_B_2", "direct/sub/quest/______c"]
    {
        assert_eq!(folder.read(&format!("{name}.nav")), nav);
    }
    for (args, message) in [
        (["convert", "in/sub/quest.met", "x.nav"], "it has 3 routes"),
        (["convert", "in/one.nav", "in/one.nav"], "is an input"),
        (["convert", "in/one.nav", "in/sub/quest.met"], "a .met cannot be written"),
    ] {
        let (status, _, err) = folder.route(&args);
        assert!(status == 2 && err.contains(message), "{err}");
    }
}

#[test]
fn saving_into_a_meta_adds_a_route_or_replaces_the_one_that_is_named() {
    let meta = format!("{STATE}{CHAT_HIDES_WALL}");
    let folder = Folder::with(&[("a.af", &meta), ("meta.nav", &meta), ("typo.af", "NAV: a onec")]);
    assert!(folder.find_into(&["a.af"]).2.contains("gains nav1"));
    let added = folder.read("a.af").strip_prefix(&meta).unwrap().to_owned();
    assert_eq!(folder.find_into(&["a.af", "--name", "n"]).0, 0);
    assert_eq!(folder.read("a.af"), format!("{STATE}{}{added}", added.replace("nav1", "n")));
    for name in ["meta.nav", "typo.af"] {
        let before = folder.read(name);
        assert_eq!((folder.find_into(&[name]).0, folder.read(name)), (2, before));
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_modes_and_refuses_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real.nav", ""), ("twin.nav", ""), ("locked.nav", "")]);
    let path = |name| folder.0.path().join(name);
    symlink("real.nav", path("link.nav")).unwrap();
    fs::hard_link(path("twin.nav"), path("hard.nav")).unwrap();
    fs::set_permissions(path("real.nav"), fs::Permissions::from_mode(0o640)).unwrap();
    fs::set_permissions(path("locked.nav"), fs::Permissions::from_mode(0o444)).unwrap();
    let statuses = ["link.nav", "hard.nav", "locked.nav"].map(|name| folder.find_into(&[name]).0);
    assert_eq!((statuses, folder.read("locked.nav")), ([0, 0, 2], String::new()));
    assert!(path("link.nav").is_symlink() && folder.read("real.nav").starts_with("uTank2"));
    assert_eq!(folder.read("twin.nav"), folder.read("real.nav"));
    assert_eq!(path("real.nav").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_jump_is_saved_as_a_chat_line_that_passes_and_a_miss_names_the_skill() {
    let folder = Folder::with(&[]);
    let jump =
        |to, more: &[&str]| folder.route(&[&["jump", "start", to, "--dat", "demo"], more].concat());
    let (status, out, _) = jump("0xA9B40023 [106 66 50]", &["--chat", "--out", "a.af"]);
    assert!(
        status == 0
            && out.contains("/ub jumpw 90 ")
            && folder.read("a.af").contains("{/ub jumpw 90 ")
    );
    assert!(folder.check(&["a.af", "--strict"]).1.ends_with("1 leg, 0 stuck\n"));
    let (status, _, err) = jump("0xA9B40023 [111 66 50]", &[]);
    assert!(status == 1 && err.contains("it takes a jump skill of "), "{err}");
}
