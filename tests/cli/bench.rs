//! The benchmark's rows, its stress test and its comparisons. No test here depends on how long anything takes.

use serde_json::{Value, json};

use super::*;

const FIRST_WORKLOAD: &str = include_str!("../samples/bench-v1.json");
const SECOND_WORKLOAD: &str = include_str!("../samples/bench-v2.json");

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
        assert!(row(title)["samples"].as_u64() >= Some(9), "{title}");
        assert_eq!(positive(&row(title)["instances_per_second"]), !title.starts_with("gather"), "{title}");
    }
    for title in ["adaptive fit 10000000", "adaptive close 100000000", "every-piece fit 1000000"] {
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

    let released: Value = serde_json::from_str(FIRST_WORKLOAD).unwrap();
    assert!(released.as_object().unwrap().keys().all(|key| !report[key].is_null()), "{report}");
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
    for expected in ["Score: none (workload version 3, 320x180, quick)", "no compute shaders", "Wrong frames: 0 of"] {
        assert!(printed.contains(expected), "{printed}");
    }
    assert!(
        printed.contains("Throttling: ") && !printed.contains("too few") && !printed.contains("plain"),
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
        ("--compare a.json", "2 values required"),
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
    let mut run: Value = serde_json::from_str(SECOND_WORKLOAD).unwrap();
    std::fs::write(desk.path("a.json"), SECOND_WORKLOAD).unwrap();
    change(&mut run);
    // This is how Windows PowerShell saves what a program prints.
    let text = format!("\u{feff}{run:#}\n").replace('\n', "\r\n");
    std::fs::write(desk.path("b.json"), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    desk
}

#[test]
fn runs_are_compared_in_a_table_and_a_chart() {
    let desk = with_runs(|run| {
        run["score"] = json!(run["score"].as_f64().unwrap() * 3.0);
        run["adapter"]["name"] = json!("<script>R&D</script>");
        run["frames"][0]["median_ms"] = json!(run["frames"][0]["median_ms"].as_f64().unwrap() * 2.0);
    });
    let table = desk.output("bench --compare a.json b.json a.json -o chart.svg");
    let line = |start: &str| table.lines().find(|line| line.starts_with(start)).unwrap();
    assert!(line("score").contains("3.00x") && line("score").ends_with("1.00x"), "{table}");
    assert!(line("frames/s").contains("0.50x") && line("b.json").contains("software, quick"), "{table}");

    let chart = String::from_utf8(desk.read("chart.svg").unwrap()).unwrap();
    assert!(chart.contains("&lt;script&gt;R&amp;D") && chart.contains(r#"width="126.7""#), "{chart}");
    assert_eq!(desk.output("bench --compare a.json b.json a.json -o -"), chart);
    #[cfg(target_os = "linux")]
    desk.program("rsvg-convert").args(["chart.svg", "-o", "chart.png"]).assert().success();
}

#[test]
fn different_workloads_and_other_files_are_not_compared() {
    let desk = with_runs(|run| run["size"] = json!([3840, 2160]));
    std::fs::write(desk.path("old.json"), FIRST_WORKLOAD).unwrap();
    std::fs::write(desk.path("stats.json"), desk.output("stats --pieces 5 --json")).unwrap();
    std::fs::write(desk.path("run.svg"), SECOND_WORKLOAD).unwrap();
    assert!(desk.output("bench --compare old.json old.json").contains("workload version 1"));
    for (files, expected) in [
        ("a.json b.json", "at 3840x2160"),
        ("a.json old.json", "\"old.json\" has workload version 1"),
        ("a.json stats.json", "\"stats.json\" is not what"),
        ("a.json missing.json", "cannot read \"missing.json\""),
        ("a.json a.json -o chart.png", "ends in .svg"),
        ("a.json run.svg -o run.svg", "that is the saved run"),
    ] {
        assert_says(desk.run(&format!("bench --compare {files}")).code(2), expected);
    }
}
