//! The benchmark's rows, its stress test and its comparisons. No test here depends on how long anything takes.

use serde_json::{Value, json};

use super::*;

const FIRST_WORKLOAD: &str = include_str!("../samples/bench-v1.json");
const SECOND_WORKLOAD: &str = include_str!("../samples/bench-v2.json");
const THIRD_WORKLOAD: &str = include_str!("../samples/bench-v3.json");

#[cfg(feature = "gpu")]
#[test]
fn soak_the_quick_benchmark_has_every_row_and_a_score_with_its_range() {
    let report = Desk::new().json("bench --quick --size 321x181");
    let positive = |value: &Value| value.as_f64().is_some_and(|value| value > 0.0);
    let engine = report["engine"].as_array().unwrap();
    assert!(engine.len() == 11 && engine.iter().all(|row| positive(&row["ratio_to_plain"])));

    let frames = report["frames"].as_array().unwrap();
    let row = |title: &str| {
        let is_it =
            |row: &&Value| format!("{} {} {}", row["mode"], row["view"], row["pieces"]).replace('"', "") == title;
        frames.iter().find(is_it).unwrap_or_else(|| panic!("no {title} in {report}"))
    };
    for title in ["splats fit 100000000", "splats close 100000000", "gather fit 100000000", "every-piece fit 10000000"]
    {
        assert!(row(title)["samples"].as_u64() >= Some(3), "{title}");
        let rates = &row(title)["frames_per_second_range"];
        let [worst, mean, best] = [&rates[0], &row(title)["frames_per_second"], &rates[1]].map(Value::as_f64);
        assert!(Some(0.0) < worst && worst <= mean && mean <= best, "{title}");
        assert_eq!(positive(&row(title)["instances_per_second"]), !title.starts_with("gather"), "{title}");
    }
    for title in
        ["adaptive fit 10000000", "adaptive close 100000000", "every-piece fit 1000000", "vivid zoom 100000000"]
    {
        assert!(
            positive(&row(title)["median_ms"]) && row(title)["p99_ms"].as_f64() >= row(title)["median_ms"].as_f64()
        );
    }
    let [low, score, high] =
        [&report["score_range"][0], &report["score"], &report["score_range"][1]].map(Value::as_f64);
    assert!(Some(0.0) < low && low <= score && score <= high && report["verified"] == true, "{report}");
    assert!(report["most_pieces_at_60_fps"].is_u64() && report["quick"] == true && report["size"] == json!([321, 181]));
    let reached: Vec<_> = report["keeping_up"].as_array().unwrap().iter().map(|row| &row["pieces"]).collect();
    assert_eq!(reached, [100_000_000, 100_000_000, 100_000_000, 900_000_000]);

    assert!(positive(&report["copy_ms"]) && report["label"] == report["adapter"]["name"], "{report}");

    for sample in [FIRST_WORKLOAD, SECOND_WORKLOAD, THIRD_WORKLOAD] {
        let released: Value = serde_json::from_str(sample).unwrap();
        assert!(released.as_object().unwrap().iter().all(|(key, value)| value.is_null() || !report[key].is_null()));
    }
}

#[test]
fn a_run_is_named_by_its_label_or_else_by_its_hardware() {
    let desk = Desk::new();
    let unlabeled = desk.json("bench queen:avoid=all");
    assert!(unlabeled["label"].is_string() && unlabeled["label"] == unlabeled["cpu"], "{unlabeled}");
    assert!(desk.output("bench queen:avoid=all --label laptop").starts_with("Run: laptop\n"));
    std::fs::write(desk.path("a.json"), desk.output("bench queen:avoid=all --label laptop --json")).unwrap();
    let chart = desk.output("bench --compare a.json -o -");
    assert!(
        chart.contains(">laptop<") && chart.contains(">queen:avoid=all, 2k<") && !chart.contains("Score"),
        "{chart}"
    );
}

#[test]
fn a_long_game_is_abridged_with_its_number_of_players() {
    let table = Desk::new().output("bench queen rook bishop nightrider knight zebra camel --board diamond");
    assert!(line_of(&table, "queen rook").contains("… (7 players)"), "{table}");
}

#[cfg(all(feature = "gpu", unix))]
#[test]
fn an_interrupted_loop_reports_its_passes_and_says_why_a_weak_adapter_has_no_score() {
    use std::io::{BufRead, BufReader};

    let mut command = Desk::new().command("bench --quick --loop 1h --size 320x180 --gpu-limits webgl2");
    let mut child = command.current_dir("/").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.any(|line| line.starts_with("Pass 6 at")));
    signal("INT", &child);
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.code() == Some(130) && printed.starts_with("GPU: "), "{printed}");
    for expected in [
        "Score: none (workload version 3, 320x180, quick)",
        "no compute shaders",
        "Wrong frames: 0 of",
        "A plain copy of the frame takes",
    ] {
        assert!(printed.contains(expected), "{printed}");
    }
    assert!(
        printed.contains("Throttling: ") && !printed.contains("too few") && !printed.contains("turn by turn"),
        "{printed}"
    );
}

#[test]
fn flags_that_cannot_be_met_are_refused_at_once() {
    let desk = Desk::new();
    let mut cases = vec![
        ("--loop soon", "--loop"),
        ("--size 20x20", "at least 160 pixels"),
        ("knight --gpu-only", "cannot be used with"),
        ("--label=", "a label is one line"),
        ("--compare a.json --label mine", "cannot be used with"),
        ("-o run.json", "--json > FILE"),
    ];
    if cfg!(feature = "gpu") {
        cases.push(("--size 4000x2000 --gpu-limits webgl2", "at most 2048 pixels a side"));
    }
    for (flags, expected) in cases {
        assert_says(desk.run(&format!("bench {flags}")).code(2), expected);
    }
    #[cfg(all(feature = "gpu", target_os = "linux"))]
    {
        assert_says(desk.run("bench --backend dx12").failure(), "only on Windows");
        assert_says(desk.run("bench --window").code(1), "no window can open");
        assert_says(without_drivers(&mut desk.command("bench --gpu-only")).assert().code(1), "no graphics adapter");
    }
}

/// `a.json` is the sample, and `b.json` a copy that has been changed.
fn with_runs(change: impl Fn(&mut Value)) -> Desk {
    let desk = Desk::new();
    let mut run: Value = serde_json::from_str(THIRD_WORKLOAD).unwrap();
    std::fs::write(desk.path("a.json"), THIRD_WORKLOAD).unwrap();
    change(&mut run);
    // This is how Windows PowerShell saves what a program prints.
    let text = format!("\u{feff}{run:#}\n").replace('\n', "\r\n");
    std::fs::write(desk.path("b.json"), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    desk
}

fn multiply(number: &mut Value, by: f64) {
    *number = json!(number.as_f64().unwrap() * by);
}

/// The first scored row of a run.
fn splats_row(run: &mut Value) -> &mut Value {
    run["frames"].as_array_mut().unwrap().iter_mut().find(|row| row["mode"] == "splats").unwrap()
}

fn line_of<'a>(text: &'a str, start: &str) -> &'a str {
    text.lines().find(|line| line.starts_with(start)).unwrap_or_else(|| panic!("no {start} in {text}"))
}

#[test]
fn runs_are_compared_in_a_table_with_ratios_to_the_first() {
    let desk = with_runs(|run| {
        multiply(&mut run["score"], 3.0);
        multiply(&mut splats_row(run)["frames_per_second"], 0.5);
        run["label"] = json!("two\nlines");
    });
    let table = desk.output("bench --compare a.json b.json a.json");
    assert!(line_of(&table, "score").contains("3.00x") && line_of(&table, "score").ends_with("1.00x"), "{table}");
    assert!(line_of(&table, "frames/s: splats, fit").contains("0.50x"), "{table}");
    assert!(line_of(&table, "two lines: llvmpipe").contains("software adapter, vulkan"), "{table}");
    // Runs with one label are told apart by their files.
    assert!(line_of(&table, "workload version 3").contains("a.json: llvmpipe"), "{table}");
    assert_eq!(table.matches("frames/s: vivid, zoom").count(), 1, "{table}");
}

#[test]
fn a_run_without_a_score_takes_no_score_from_the_others() {
    let desk = with_runs(|run| {
        run["score"] = Value::Null;
        run["label"] = json!("phone");
        run["unscored_because"] = json!("It has no compute shaders");
    });
    let table = desk.output("bench --compare b.json a.json");
    let cells: Vec<_> = line_of(&table, "score").split_whitespace().collect();
    let score = serde_json::from_str::<Value>(THIRD_WORKLOAD).unwrap()["score"].as_f64().unwrap();
    assert!(cells[1] == "none" && (cells[2].parse::<f64>().unwrap() / score - 1.0).abs() < 0.01, "{table}");
    let chart = desk.output("bench --compare b.json a.json -o -");
    assert!(chart.contains(">no score<") && chart.contains(&format!(">{}<", cells[2])), "{chart}");
    assert!([table, chart].iter().all(|text| text.contains("No score. It has no compute shaders")));
}

#[test]
fn all_bars_of_a_chart_share_an_axis_and_its_png_shows_the_same() {
    const SOLID: [u8; 3] = [0xe6, 0x9f, 0x00];
    let desk = with_runs(|run| {
        run["label"] = json!("<script>R&D</script>\u{ffff}");
        run["score"] = json!(8.0);
        run["score_range"] = json!([7.9, 8.0]);
        run["most_pieces_at_60_fps"] = Value::Null;
        let row = splats_row(run);
        row["frames_per_second"] = json!(4.0);
        row["p99_ms"] = json!(500.0);
        run["frames"] = json!([row]);
    });
    desk.run("bench --compare b.json -o alone.SVG").success();
    let alone = String::from_utf8(desk.read("alone.SVG").unwrap()).unwrap();
    assert!(alone.contains("&lt;script&gt;R&amp;D&lt;/script&gt; <") && alone.contains("software adapter"), "{alone}");
    #[cfg(target_os = "linux")]
    desk.program("rsvg-convert").args(["alone.SVG", "-o", "alone.png"]).assert().success();

    let chart = desk.output("bench --compare b.json b.json -o -");
    let widths = |color: &str| -> Vec<f64> {
        let bars = chart.lines().filter(|line| line.ends_with(&format!("fill=\"{color}\"/>")));
        bars.map(|bar| bar.split('"').nth(5).unwrap().parse().unwrap()).collect()
    };
    assert!(chart.contains(" (software)<"), "{chart}");
    // The solid rectangles are the legend's square, the score's bar, and the row's bar up to its 1% low.
    let [_, score, low] = widths("#e69f00")[..] else { panic!("{chart}") };
    let [_, mean] = widths("#f4d48c")[..] else { panic!("{chart}") };
    assert!(low > 10.0 && (score - 4.0 * low).abs() < 0.5 && (mean - 2.0 * low).abs() < 0.5, "{chart}");

    desk.run("bench --compare b.json b.json -o chart.png").success();
    let solid_pixels = Picture::open(&desk.path("chart.png")).count(SOLID) as f64;
    let solid_area = (14.0 + score + low) * 14.0;
    assert!((0.9..1.02).contains(&(solid_pixels / 4.0 / solid_area)), "{solid_pixels} for {solid_area}");
}

#[test]
fn a_table_for_spreadsheets_has_the_numbers_and_no_formula() {
    let desk = with_runs(|run| {
        run["label"] = json!("=SUM(A1, \"x\")");
        run["adapter"]["name"] = json!("\t@card");
        let row = splats_row(run);
        row["frames_per_second"] = json!(4.0);
        row["frames_per_second_range"] = json!([3.5, 4.25]);
        row["p99_ms"] = json!(500.0);
    });
    desk.run("bench --compare b.json -o runs.csv").success();
    let table = String::from_utf8(desk.read("runs.csv").unwrap()).unwrap();
    let row = r#""'=SUM(A1, ""x"")","b.json","' @card",true,3,1920x1080,"frames/s: splats, fit, 100M",4,3.5,4.25,2"#;
    assert!(table.starts_with("label,file,") && table.lines().any(|line| line == row), "{table}");
}

#[test]
fn a_saved_run_of_every_workload_version_opens() {
    let desk = Desk::new();
    for (version, sample) in (1..).zip([FIRST_WORKLOAD, SECOND_WORKLOAD, THIRD_WORKLOAD]) {
        std::fs::write(desk.path("run.json"), sample).unwrap();
        let table = desk.output("bench --compare run.json -o chart.svg");
        assert!(line_of(&table, &format!("workload version {version} at 1920x1080")).contains("llvmpipe"), "{table}");
        if version == 2 {
            assert!(line_of(&table, "frames/s: gather").ends_with("8.86    8.29"), "{table}");
            assert!(line_of(&table, "most pieces").ends_with("fewer than 1,000"), "{table}");
            assert!(desk.output("bench --compare run.json -o -").contains(">fewer than 1,000<"));
        }
    }
}

#[test]
fn different_workloads_and_other_files_are_not_compared() {
    let desk = with_runs(|run| run["size"] = json!([3840, 2160]));
    std::fs::write(desk.path("old.json"), FIRST_WORKLOAD).unwrap();
    std::fs::write(desk.path("stats.json"), desk.output("stats --pieces 5 --json")).unwrap();
    std::fs::write(desk.path("run.svg"), THIRD_WORKLOAD).unwrap();
    for (files, expected) in [
        ("a.json b.json", "at 3840x2160"),
        ("a.json old.json", "\"old.json\" has workload version 1"),
        ("a.json stats.json", "\"stats.json\" is not what"),
        ("a.json missing.json", "cannot read \"missing.json\""),
        ("a.json a.json -o chart.pdf", "ends in .svg, .png or .csv"),
        ("a.json run.svg -o run.svg", "that is the saved run"),
    ] {
        assert_says(desk.run(&format!("bench --compare {files}")).code(2), expected);
    }
}
