//! Runs the commands that the README, the docs and `--help` show, at a size that a test can afford.

use std::os::unix::fs::PermissionsExt;

use super::*;

/// Stands in for `knights` on the path. The real program first parses each command as it is written.
const SHRINKING: &str = r#"#!/usr/bin/env bash
"$REAL" "$@" --help >/dev/null || exit
# A benchmark takes many seconds, so only that of CONTRIBUTING.md runs. The others print a saved result.
[[ ${1:-} == bench && $* != *"My card"* && $* != *--compare* ]] && exec cat "$SAVED_BENCHMARK"
words=()
for word; do
    case ${previous:-} in
        --pieces) words+=(2000) ;;
        --size) words+=(64) ;;
        --frames | --sample) words+=(3) ;;
        --reach) words+=(1) ;;
        *) words+=("$word") ;;
    esac
    previous=$word
done
if [[ ${1:-} == animate ]]; then
    [[ $* == *--frames* ]] || words+=(--frames 3)
elif [[ ${1:-} == bench && $* == *--json* ]]; then
    words+=(--quick --gpu-limits webgl2 --size 160)
fi
exec "$REAL" "${words[@]}"
"#;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let beside_docs = ["README.md", "CONTRIBUTING.md"].map(|name| root().join(name));
    let paths = docs.filter(|path| path.extension() == Some("md".as_ref())).chain(beside_docs);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The contents of a page's fenced blocks in one language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

fn run_in_a_new_folder(script: &str) {
    let desk = Desk::new();
    std::fs::write(desk.path("knights"), SHRINKING).unwrap();
    std::fs::set_permissions(desk.path("knights"), std::fs::Permissions::from_mode(0o755)).unwrap();
    std::fs::write(desk.path("b392177.txt"), "1 0\n2 2\n3 5\n").unwrap();
    std::fs::write(desk.path("terms.txt"), desk.output("terms knight zebra --player 2 --count 9")).unwrap();
    std::os::unix::fs::symlink("mine.json", desk.path("yours.json")).unwrap();
    let path = format!("{}:{}", desk.0.path().display(), std::env::var("PATH").unwrap());
    let mut shell = desk.program("bash");
    shell.args(["-e", "-o", "pipefail", "-c", script]).env("PATH", path).env("HOME", desk.0.path());
    shell.env("SAVED_BENCHMARK", root().join("tests/samples/bench-v3.json"));
    shell.env("REAL", env!("CARGO_BIN_EXE_knights")).env("SLURM_ARRAY_TASK_ID", "3").assert().success();
}

#[test]
fn soak_the_commands_in_the_manual_run() {
    let mut commands = 0;
    for (_, text) in pages() {
        let lines = blocks(&text, "sh").into_iter().flat_map(str::lines);
        let (builds, rest): (Vec<_>, Vec<_>) =
            lines.partition(|line| ["cargo ", "scripts/", "sbatch "].iter().any(|start| line.starts_with(start)));
        for script in
            builds.iter().filter_map(|line| line.split(' ').next().filter(|word| word.starts_with("scripts/")))
        {
            assert!(root().join(script).exists(), "{script}");
        }
        commands += rest.len();
        run_in_a_new_folder(&rest.join("\n"));
    }
    assert!(commands > 20);
    assert!(pages().iter().any(|(_, text)| text.contains("--label \"My card\" --json")), "no benchmark has run");
}

#[test]
fn the_transcripts_in_the_manual_are_what_the_commands_print() {
    let mut commands = 0;
    for (path, text) in pages() {
        let desk = Desk::new();
        for transcript in blocks(&text, "console") {
            for exchange in format!("\n{transcript}").split("\n$ ").skip(1) {
                let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                let output = desk.shell(command).output().unwrap();
                let printed = String::from_utf8(output.stdout).unwrap();
                let messages = String::from_utf8(output.stderr).unwrap();
                assert!(!messages.contains("error:"), "{command} in {}: {messages}", path.display());
                assert_eq!(printed.trim_end(), shown.trim_end(), "{command} in {}", path.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 5);
}

#[test]
fn soak_every_command_has_examples_in_its_help_and_they_run() {
    let desk = Desk::new();
    let overview = desk.output("--help");
    let listed = overview.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names =
        listed.lines().filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let mut script = String::new();
    for name in [""].into_iter().chain(names.filter(|&name| name != "help")) {
        let help = desk.output(&format!("{name} --help"));
        let (_, examples) = help.rsplit_once("Example").unwrap_or_else(|| panic!("{name} has no example"));
        // Long lines are wrapped, and a remark follows after several spaces.
        for example in examples.split("\n  knights").skip(1) {
            script +=
                &format!("knights{}\n", example.replace("\n  ", " ").split("  ").next().unwrap().replace('\n', " "));
        }
    }
    assert!(script.lines().count() > 20);
    run_in_a_new_folder(&script);
}

#[test]
fn every_link_within_the_manual_leads_somewhere() {
    for (path, text) in pages() {
        for target in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|target| !target.starts_with("https:"))
        {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                std::fs::read_to_string(&file)
                    .unwrap()
                    .to_lowercase()
                    .contains(&format!("# {}\n", heading.replace('-', " ")))
            };
            assert!(file.exists() && (heading.is_empty() || has_heading()), "{target} in {}", path.display());
        }
    }
}

#[test]
fn completions_and_the_version_are_printed() {
    run_in_a_new_folder(
        "source <($REAL completions bash); COMP_WORDS=(knights sur); COMP_CWORD=1; _knights knights sur knights; [[ $COMPREPLY == survey ]]",
    );
    assert_eq!(Desk::new().output("--version").trim(), concat!("knights ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn with_target_finds_a_toolchain_whose_path_has_backslashes_as_in_git_bash() {
    let desk = Desk::new();
    let folder = r"C:\Users\A Name\.rustup\lib";
    std::fs::create_dir(desk.path(folder)).unwrap();
    std::fs::write(desk.path(folder).join("libstd-1.rlib"), "").unwrap();
    let script = format!(
        "rustc() {{ echo '{folder}'; }}; rustup() {{ exit 9; }}; micromamba() {{ exit 9; }}; export -f rustc rustup micromamba
         '{}' wasm32-unknown-unknown echo built",
        root().join("scripts/with-target").display()
    );
    desk.shell(&script).assert().success().stdout("built\n").stderr("");
}
