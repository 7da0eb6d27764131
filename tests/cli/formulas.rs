//! What `prove` gives a reader to quote: programs that other interpreters run, a figure, and observations.

use serde_json::{Value, json};

use super::*;

/// Runs a program of `prove --formula`, followed by statements of the same language, and returns the numbers printed.
fn run(desk: &Desk, language: &str, program: &str, statements: &str) -> Vec<u64> {
    let (mut interpreter, end) = match language {
        "pari" => (desk.program("gp"), "quit\n"),
        _ => (desk.program("python3"), ""),
    };
    if language == "pari" {
        interpreter.args(["--quiet", "--fast"]);
    }
    std::fs::write(desk.path("program"), format!("{program}{statements}\n{end}")).unwrap();
    let outcome = interpreter.arg("program").stdin(Stdio::null()).assert().success().stderr("");
    String::from_utf8_lossy(&outcome.get_output().stdout).lines().map(|line| line.parse().unwrap()).collect()
}

fn terms(desk: &Desk, sequence: &str, from: u64, count: u64) -> Vec<u64> {
    let b_file = desk.output(&format!("terms {sequence} --from {from} --count {count}"));
    b_file.lines().map(|line| line.split_once(' ').unwrap().1.parse().unwrap()).collect()
}

#[test]
fn the_programs_give_the_terms_from_n0_on_and_near_1e16_on_every_board() {
    const FAR: u64 = 10_000_000_000_000_000;
    const COUNT: u64 = 1500;
    let desk = Desk::new();
    let sequences = [
        "ferz zebra --player 2",
        "@2,1+@-1,3 @0,1 --player 1",
        "king king --turns 1,2,2 --player 2",
        "king king --board hex --player 2",
        "knight knight --board diamond --player 1",
        "3xknight --board quadrant --player 3",
        "knight knight --board antidiagonal --turns 2,1 --player 1",
        // The first numbers its cells from 1, and the second its terms from 0.
        "A308891",
        "A395362",
    ];
    for sequence in sequences {
        let [python, pari] =
            ["python", "pari"].map(|language| desk.output(&format!("prove {sequence} --formula {language}")));
        let n0 = run(&desk, "python", &python, "print(n0)")[0];
        // These land elsewhere in a band.
        let scattered: Vec<_> = (1..=2).map(|step| FAR + step * step * 77_777_777).collect();
        let mut expected =
            [vec![n0], terms(&desk, &format!("{sequence} --no-law"), n0, COUNT), terms(&desk, sequence, FAR, 100)]
                .concat();
        expected.extend(scattered.iter().map(|&n| terms(&desk, sequence, n, 1)[0]));

        let indices = format!("[*range(n0, n0 + {COUNT}), *range({FAR}, {FAR} + 100), *{scattered:?}]");
        assert_eq!(
            run(&desk, "python", &python, &format!("print(n0)\nfor n in {indices}: print(a(n))")),
            expected,
            "{sequence}"
        );
        let indices = format!("concat([[n0 .. n0 + {COUNT} - 1], [{FAR} .. {FAR} + 99], {scattered:?}])");
        assert_eq!(
            run(&desk, "pari", &pari, &format!("print(n0); apply(n -> print(a(n)), {indices});")),
            expected,
            "{sequence}"
        );
    }
}

#[test]
fn n0_is_the_least_n_for_which_red_and_blacks_program_holds() {
    let desk = Desk::new();
    let program = desk.output("prove --formula python");
    assert!(program.contains("A392177(n) = a(n).") && program.lines().count() < 80, "{program}");
    let refusal = "try: a(n0 - 1)\nexcept ValueError: print(n0)";
    let n0 = run(&desk, "python", &program, refusal)[0];
    let unguarded = run(&desk, "python", &program, "n0 -= 1\nprint(a(n0))\nprint(a(n0 + 1))\nprint(a(10**12))");
    let played = terms(&desk, "A392177", n0 - 1, 2);
    assert!(unguarded[0] != played[0] && unguarded[1..] == [played[1], 2_000_077_690_025], "{unguarded:?}, {played:?}");
    assert!(desk.output("prove knight:avoid=all --board hex --formula pari").contains("A395362(n) = a(n + 1)."));
}

#[test]
fn the_theorem_in_latex_and_the_json_have_the_walls_and_the_polynomials() {
    let desk = Desk::new();
    let latex = desk.output("prove --formula latex");
    for part in
        [r"\begin{theorem}", "Black has $2r^2 - 57r + 4674$", r"a(n) = 2n + k\sqrt{n} + O(1)", "$y = -231$ to $247$"]
    {
        assert!(latex.contains(part) && latex.is_ascii(), "{part} in {latex}");
    }
    assert!(!desk.output("prove --formula latex --player 2").contains("Black has"));

    let answer = desk.json("prove");
    assert_eq!(answer["players"][0]["polynomials"][0], json!(["2/1", "-57/1", "4674/1"]));
    let right_wall = ["vector", "form", "from", "to"].map(|key| answer["walls"][0][key].clone());
    assert_eq!(right_wall, [json!([2, 0]), json!([0, 1]), json!(-231), json!(247)]);
    let contents: Vec<_> = answer["sectors"].as_array().unwrap().iter().map(|sector| &sector["contents"]).collect();
    assert_eq!(contents, ["solid Red", "solid Red", "solid Black", "solid Black"]);
}

#[test]
fn a_formula_that_cannot_be_given_is_refused_and_prints_nothing() {
    let desk = Desk::new();
    let cases = [
        ("--formula maple", 2, "pari, python or latex"),
        ("--formula pari --player 3", 2, "no player 3"),
        ("--formula pari --player 0", 2, "no player 0"),
        ("--player 2", 2, "--formula"),
        ("--formula pari --json", 2, "cannot be used with"),
        ("--json -o -", 2, "would both print"),
        ("A392179 --formula pari", 2, "a player's cells"),
        ("A392177 --formula pari --player 2", 2, "already says what it lists"),
        ("knight zebra --up-to 1e6 --formula python", 1, "No law is proved"),
    ];
    for (arguments, status, why) in cases {
        assert_says(desk.run(&format!("prove {arguments}")).code(status).stdout(""), why);
    }
}

#[test]
fn without_a_proof_the_periodic_sectors_and_the_failing_angles_are_reported() {
    let desk = Desk::new();
    let printed =
        |line: &str| String::from_utf8(desk.run(line).code(1).stderr("").get_output().stdout.clone()).unwrap();
    let text = printed("prove A395645 --up-to 1e8");
    assert!(
        text.starts_with("No law is proved") && text.contains("As measured") && !text.contains("forever"),
        "{text}"
    );

    let observed = &serde_json::from_str::<Value>(&printed("prove 3xknight --up-to 1e8 --json")).unwrap()["observed"];
    let degrees = |value: &Value| value.as_f64().unwrap();
    // The wall at 345° is the jagged one in a picture of the game.
    let failures = observed["fails_at_degrees"].as_array().unwrap();
    assert!(failures.iter().any(|angles| (degrees(&angles[0]) - 344.5).abs() < 1.5), "{failures:?}");
    let picture = desk.render("3xknight --pieces 1e8 --size 400 --cpu");
    let sectors = observed["parts"].as_array().unwrap().iter().filter(|part| part["cells"] == 1);
    let mut solid_degrees = 0.0;
    for sector in sectors {
        let [from, to] = ["from_degrees", "to_degrees"].map(|key| degrees(&sector[key]));
        let holder = sector["densities"].as_array().unwrap().iter().position(|density| density == 1.0).unwrap();
        for (sin, cos) in [from + 1.5, to - 1.5].map(|degrees| degrees.to_radians().sin_cos()) {
            let pixel = picture.pixels[(200.0 - 190.0 * sin) as usize * 400 + (200.0 + 190.0 * cos) as usize];
            assert_eq!(pixel, [BLACK, RED, [0x16, 0xb3, 0xcf]][holder], "{sector}");
        }
        solid_degrees += to - from;
    }
    assert!((290.0..306.0).contains(&solid_degrees), "{solid_degrees}");
}

#[test]
fn a_picture_outlines_the_walls_where_the_statement_puts_them() {
    let blue = |picture: &Picture| picture.pixels.iter().filter(|[r, g, b]| *r < 90 && *g < 160 && *b > 240).count();
    let desk = Desk::new();
    // The middle of the picture is on the line between y = 247 and 248, and the other edge is 479 cells further down.
    let view = "--pieces 1e17 --center 1e8,247.5 --scale 1 --size 10x1000 --cpu";
    let [plain, outlined] = ["", "--walls"].map(|flag| desk.render(&format!("{view} {flag}")));
    let changed_rows: Vec<_> = (0..1000).filter(|y| plain.pixels[10 * y + 5] != outlined.pixels[10 * y + 5]).collect();
    assert_eq!(changed_rows, [498, 499, 500, 501, 977, 978, 979, 980]);

    for game in [
        "king king --board hex",
        "knight knight --board diamond",
        "3xknight --board quadrant",
        "king king --board antidiagonal",
    ] {
        let picture = format!("{game} --pieces 5e6 --size 300 --walls --labels --cpu");
        let outlined = desk.render(&picture);
        assert!(blue(&outlined) > 100 && outlined == desk.render(&format!("{picture} --no-law")), "{game}");
    }
    desk.run("render king king --board hex --pieces 1e5 --scale 2 -o a.svg --walls --labels").success();
    let svg = String::from_utf8(desk.read("a.svg").unwrap()).unwrap();
    assert!(svg.contains(r##"<path stroke="#006eff""##) && svg.contains(">king king --board hex</text>"));
    let [with, without] = ["--walls", ""].map(|flag| {
        desk.run(&format!("animate ferz zebra --pieces 1e6 --size 300 --frames 1 {flag} -o a.png")).success();
        blue(&Picture::open(&desk.path("a.png")))
    });
    assert!(with > 100 && without == 0);

    assert_says(desk.run("render --pieces 1e4 --walls -o a.png").success(), "no wall is in view");
    assert_says(desk.run("render queen knight --pieces 9 --walls -o a.png").code(1), "only a proved law has walls");
    assert_says(desk.run("render --pieces 9 --walls --unroll -o a.png").code(2), "unrolled");
    assert_says(desk.run("render --pieces 9 --walls -o a.npy").code(2), "an array cannot have --walls");
}

#[test]
fn a_formula_is_saved_to_the_output_file() {
    let desk = Desk::new();
    let printed = desk.output("prove king king --formula python");
    desk.run("prove king king --formula python -o a.py").success().stdout("");
    assert_eq!(desk.read("a.py"), Some(printed.into_bytes()));
}
