//! `survey` and `atlas`. The page itself is tested in a browser, in `web/tests`.

use serde_json::Value;

use super::*;

const SMALL: &str = "survey --players 2 --reach 2 --pieces 100k";

impl Desk {
    /// The lines of all of a folder's shards, by their games' indices.
    fn survey_lines(&self, folder: &str) -> Vec<Value> {
        let paths = self.path(folder).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        let texts: Vec<_> = paths
            .filter(|path| path.extension() == Some("jsonl".as_ref()))
            .map(|path| std::fs::read_to_string(path).unwrap())
            .collect();
        let mut lines: Vec<Value> =
            texts.iter().flat_map(|text| text.lines()).map(|line| serde_json::from_str(line).unwrap()).collect();
        lines.sort_by_key(|line| line["index"].as_u64());
        lines
    }
}

#[test]
fn each_line_says_what_stats_says_and_its_thumbnail_reopens_the_game() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} -o out")).success();
    let lines = desk.survey_lines("out");
    assert_eq!(lines.len(), 25);
    for line in lines.iter().step_by(6) {
        let stats = desk.json(&format!("stats --scene out/{}", line["thumbnail"].as_str().unwrap()));
        assert!(stats["structure"]["class"].is_string() && stats["pieces"] == 100_000);
        stats.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&line[key], value));
    }
    assert!(desk.output("stats --pieces 1e7").contains("solid territories"));
    assert_eq!(desk.json("stats --pieces 2e7")["structure"], Value::Null);
    assert_eq!(desk.json("stats --pieces 2e7 --structure")["structure"]["class"], "solid-territories");
}

#[test]
fn each_line_has_the_verdict_of_prove_and_a_close_up_of_true_cells() {
    let desk = Desk::new();
    std::fs::write(desk.path("games.txt"), "knight wazir\n@2,1+@-1,3 knight\nknight zebra\n2xking --board hex\n")
        .unwrap();
    desk.run("survey --games games.txt --pieces 1e6 -o out").success();
    let lines = desk.survey_lines("out");
    assert_eq!([&lines[0], &lines[2]].map(|line| &line["law"]["proved"]), [true, false]);
    for line in &lines {
        let scene = format!("--scene out/{}", line["thumbnail"].as_str().unwrap());
        let proof = desk.command(&format!("prove {scene} --up-to 1e6 --json")).output().unwrap();
        let mut verdict: serde_json::Map<_, _> = serde_json::from_slice(&proof.stdout).unwrap();
        verdict.retain(|key, _| !["walls", "sectors", "players", "observed"].contains(&key.as_str()));
        assert_eq!(line["law"], Value::Object(verdict));

        let [x, y] = ["x", "y"].map(|key| line["close_up"][key].as_i64().unwrap());
        desk.run(&format!("render {scene} --center {},{} --size 48 --scale 1 -o part.npy", x + 23, y - 24)).success();
        let cells: String = desk.read("part.npy").unwrap()[128..].iter().map(u8::to_string).collect();
        let rows: Vec<String> = serde_json::from_value(line["close_up"]["rows"].clone()).unwrap();
        assert_eq!(rows.concat(), cells);
    }
}

#[test]
fn no_thumbnail_of_a_fine_texture_is_flat_and_none_is_large() {
    let desk = Desk::new();
    let games =
        "3xwazir\nfourleaper dromedary\ncommuter dromedary\n2xferz\nknight zebra\n32xknight\nstag alfil wazir\n";
    std::fs::write(desk.path("games.txt"), games).unwrap();
    desk.run("survey --games games.txt --pieces 4e6 -o out").success();
    for line in desk.survey_lines("out") {
        let path = format!("out/{}", line["thumbnail"].as_str().unwrap());
        let spread = desk
            .program("convert")
            .args([&path, "-colorspace", "gray", "-format", "%[fx:standard_deviation]", "info:"])
            .output();
        let spread: f64 = String::from_utf8(spread.unwrap().stdout).unwrap().parse().unwrap();
        assert!(spread > 0.05, "{}: {spread}", line["rules"]);
        assert!(desk.read(&path).unwrap().len() + line.to_string().len() < 40_000, "{}", line["rules"]);
    }
}

#[test]
fn no_close_up_of_a_pair_is_one_color_and_the_atlas_mends_those_of_an_old_survey() {
    let desk = Desk::new();
    desk.run("survey --players 2 --pool wazir ferz knight --pieces 1e6 -o new").success();
    let mut lines = desk.survey_lines("new");
    for line in &lines {
        let cells = serde_json::from_value::<Vec<String>>(line["close_up"]["rows"].clone()).unwrap().concat();
        let commonest = ['0', '1', '2'].map(|digit| cells.matches(digit).count()).into_iter().max().unwrap();
        assert!(cells.len() == 48 * 48 && commonest * 10 <= cells.len() * 9, "{}", line["rules"]);
    }

    desk.run("atlas new -o right").success();
    let wazir_ferz = &mut lines[1]["close_up"];
    assert_eq!([&wazir_ferz["x"], &wazir_ferz["y"]], [-24, 23]);
    *wazir_ferz = serde_json::json!({ "x": 400, "y": 400, "rows": vec!["1".repeat(48); 48] });
    let records: String = lines.iter().map(|line| format!("{line}\n")).collect();
    desk.write_in_folder("new/shard-1-of-1.jsonl", records.as_bytes());
    desk.run("atlas new -o mended").success();
    assert!(desk.atlas_files("mended") == desk.atlas_files("right"));
}

#[test]
fn the_atlas_takes_each_game_s_view_from_its_thumbnail_whichever_release_drew_it() {
    let desk = Desk::new();
    desk.run("survey --players 2 --pool wazir --pieces 50k -o s").success();
    let catalog = || {
        desk.run("atlas s").success();
        let page = String::from_utf8(desk.read("atlas/index.html").unwrap()).unwrap();
        let data = page.split("application/json\">").nth(1).unwrap().split("</script>").next().unwrap();
        serde_json::from_str::<Value>(data).unwrap()
    };
    let cases = [
        ("", Some("Close-up"), "&center=0,0&scale=12&size=768x768"),
        ("--look weave --center 90,-7 --scale 4", Some("Close-up"), "&center=90,-7&scale=12&size=768x768"),
        ("--look weave", Some("Weave"), "&look=weave"),
        ("--look vivid", None, ""),
        ("--cpu", None, "&center=0,0"),
    ];
    for (flags, label, view) in cases {
        if !flags.is_empty() {
            desk.run(&format!("render 2xwazir --pieces 50k --size 256 {flags} -o s/thumbnails/000000.png")).success();
        }
        let catalog = catalog();
        let word = |id: &Value| catalog["words"][id.as_u64()? as usize].as_str();
        let link: String = catalog["links"][0].as_array().unwrap().iter().filter_map(word).collect();
        assert_eq!((word(&catalog["views"][0]), link.split_once("&pieces=50000").unwrap().1), (label, view));
    }
}

#[test]
fn rank_puts_rich_games_before_plain_ones_and_finds_kin() {
    let desk = Desk::new();
    // Model-labelled, from their pictures.
    let rich =
        ["antelope zebra", "commuter knight", "ferz dromedary", "knight antelope", "knight zebra", "zebra knight"];
    let plain = ["wazir wazir", "ferz ferz", "knight wazir", "knight ferz", "giraffe stag", "fourleaper wazir"];
    std::fs::write(desk.path("games.txt"), [plain, rich].concat().join("\n")).unwrap();
    desk.run("survey --games games.txt --pieces 4e6 -o out").success();
    let ranked = desk.output("rank out --count 6");
    let mut first: Vec<_> = ranked.lines().collect();
    first.sort_unstable();
    assert_eq!(first, rich);

    assert_eq!(desk.output("rank out --like 1,2 Zebra --count 1"), "zebra knight\n");
    assert_eq!(desk.output("rank --count 1 --like knight zebra out"), "zebra knight\n");
    assert_eq!(desk.output("rank out --like ferz knight --count 1"), "knight ferz\n");
    assert_says(desk.run("rank out --like knigt").code(2), "did you mean knight?");
    assert_says(desk.run("rank games.txt").code(2), "games.txt");

    // What it prints is a file of games, and a game that is in two surveys comes once.
    std::fs::write(desk.path("best.txt"), ranked + "3xknight:color=teal --board hex --turns 1,2,3,2\n").unwrap();
    desk.run("survey --games best.txt --pieces 1k -o best").success();
    let all = desk.output("rank out best --count 99");
    assert!(all.lines().count() == 13 && all.contains("color=008080 --board hex --turns 1,2,3,2\n"), "{all}");
}

#[test]
fn shards_in_one_folder_equal_the_whole_survey_even_after_kills() {
    let desk = Desk::new();
    let mut rng = fastrand::Rng::with_seed(8);
    desk.run(&format!("{SMALL} -o whole")).success();
    let shard = |number: usize| desk.command(&format!("{SMALL} --shard {number}/3 -j 1 -o parts"));
    for _ in 0..8 {
        let _killed = [1, 2, 3].map(|number| Killed(shard(number).stderr(Stdio::null()).spawn().unwrap()));
        std::thread::sleep(std::time::Duration::from_millis(rng.u64(..80)));
    }
    (1..=3).for_each(|number| _ = shard(number).assert().success());
    assert_eq!(desk.survey_lines("parts"), desk.survey_lines("whole"));
    assert_eq!(desk.path("parts/thumbnails").read_dir().unwrap().count(), 25);

    // A kill in the middle of a line, and one just before its line feed.
    let path = desk.path("parts/shard-2-of-3.jsonl");
    for (lost, played) in [(40, "played 1 game"), (1, "played 0 games")] {
        let bytes = std::fs::read(&path).unwrap();
        std::fs::write(&path, &bytes[..bytes.len() - lost]).unwrap();
        assert_says(shard(2).assert().success(), played);
        assert!(std::fs::read(&path).unwrap() == bytes);
    }
    assert_says(desk.run(&format!("{SMALL} -o parts")).success(), "played 0 games, after 25 earlier");
}

#[test]
fn the_atlas_of_one_game_says_so_in_the_singular() {
    let desk = Desk::new();
    std::fs::write(desk.path("games"), "wazir").unwrap();
    desk.run("survey --games games --pieces 99 -o s").success();
    desk.run("atlas s").success();
    assert!(String::from_utf8(desk.read("atlas/index.html").unwrap()).unwrap().contains("a list of 1 game ("));
}

#[test]
fn running_a_survey_again_restores_a_lost_thumbnail() {
    let desk = Desk::new();
    let survey = "survey --players 2 --reach 1 --pieces 9k -o out";
    desk.run(survey).success();
    let files = || {
        ["shard-1-of-1.jsonl", "thumbnails/000001.png", "thumbnails/000002.png"]
            .map(|name| desk.read(&format!("out/{name}")))
    };
    let whole = files();
    std::fs::remove_file(desk.path("out/thumbnails/000001.png")).unwrap();
    std::fs::write(desk.path("out/thumbnails/000002.png"), "").unwrap();
    assert_says(desk.run("atlas out").code(1), "running the survey again restores it");
    assert_says(desk.run(survey).success(), "played 2 games, after 2 earlier");
    assert!(files() == whole);
}

/// On Windows, a lock keeps every other process from reading the file.
#[test]
fn a_running_shard_keeps_its_twin_out_without_locking_its_lines() {
    let desk = Desk::new();
    let survey = "survey --players 2 --reach 9 --pieces 1e7 --jobs 1 -o out";
    let mut running = desk.start(survey);
    desk.wait_for_change("out/thumbnails/000000.png", None, &mut running.0);
    assert_says(desk.run(survey).code(1), "already running");
    std::fs::File::open(desk.path("out/shard-1-of-1.jsonl")).unwrap().try_lock_shared().unwrap();
    desk.run("atlas out").success();
}

#[test]
fn the_atlas_merges_folders_names_missing_shards_and_refuses_other_settings() {
    let desk = Desk::new();
    [("1/4", "a"), ("3/4", "b")]
        .into_iter()
        .for_each(|(shard, folder)| _ = desk.run(&format!("{SMALL} --shard {shard} -o {folder}")).success());
    assert_says(desk.run("atlas a b").success(), "Missing or unfinished shards: 2/4, 4/4.");
    assert!(std::fs::read_to_string(desk.path("atlas/index.html")).unwrap().contains("shards: 2/4, 4/4."));

    let other = SMALL.replace("100k", "1k");
    desk.run(&format!("{other} -o c")).success();
    assert_says(desk.run("atlas a c").code(2), "\"c\" holds a survey with different settings");
    assert_says(desk.run(&format!("{other} -o a")).code(2), "different settings");
    std::fs::copy(desk.path("c/shard-1-of-1.jsonl"), desk.path("a/more.jsonl")).unwrap();
    assert_says(desk.run("atlas a").code(2), "line 1 is from a survey with different settings");
}

#[test]
fn pools_files_samples_and_avoid_matrices_give_their_games() {
    let desk = Desk::new();
    std::fs::write(desk.path("games.txt"), "queen queen # two\r\n3xKnight\r\n").unwrap();
    let cases = [
        ("--players 2 --pool knight,zebra 1,2 --vary-avoid own", 16, "zebra:avoid=all"),
        ("--players 2 --pool king --vary-avoid matrix", 16, "king:avoid=none"),
        ("--players 9 --reach 9 --sample 3 --seed 5", 3, r#"["5,5","6,6","4,8","knight","#),
        ("--games games.txt", 2, "queen"),
    ];
    for (number, (flags, games, word)) in cases.into_iter().enumerate() {
        desk.run(&format!("survey {flags} --rounds 20 -o {number}")).success();
        let lines = desk.survey_lines(&number.to_string());
        assert!(lines.len() == games && lines.iter().all(|line| line["players"][0]["pieces"] == 20), "{flags}");
        assert!(lines.iter().any(|line| line["rules"].to_string().contains(word)), "{flags}");
    }
}

#[test]
fn version_1_opens_whole_and_has_the_games_that_we_would_draw() {
    let desk = Desk::new();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/survey-v1");
    assert_says(desk.command("atlas").arg(&sample).assert().success(), "Missing or unfinished shards: 1/2.");
    let page = std::fs::read_to_string(desk.path("atlas/index.html")).unwrap();
    assert!(page.contains("\"territories\"") && page.contains("--pieces 100000"));
    assert_eq!(desk.command("rank").arg(&sample).output().unwrap().stdout, b"knight wazir\nwazir wazir\n");

    desk.run("survey --players 2 --reach 2 --sample 4 --seed 3 --pieces 100k --shard 2/2 -o again").success();
    let counts = |folder| {
        desk.survey_lines(folder)
            .iter()
            .map(|line| ["survey", "index", "rules", "players"].map(|key| line[key].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!((counts("again").len(), counts("again")), (2, counts(sample.to_str().unwrap())));
}

/// The settings of the sample `survey-v1-triples`, which the first release played.
const TRIPLES: &str = "survey --players 3 --pool ferz wazir --sample 2 --pieces 2k";
const ATLAS_FILES: [&str; 3] = ["index.html", "thumbnails/000000.png", "thumbnails/000001.png"];

impl Desk {
    /// Copies the sample. Its two games happen to be right, so one figure is changed as a misplay would change it.
    fn copy_old_triples(&self, folder: &str) {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/survey-v1-triples");
        for name in ["survey.json", ATLAS_FILES[1], ATLAS_FILES[2]] {
            self.write_in_folder(&format!("{folder}/{name}"), &std::fs::read(sample.join(name)).unwrap());
        }
        let records = std::fs::read_to_string(sample.join("shard-1-of-1.jsonl")).unwrap();
        let misplayed = records.replace("\"drift_cells\":155", "\"drift_cells\":551");
        self.write_in_folder(&format!("{folder}/shard-1-of-1.jsonl"), misplayed.as_bytes());
    }

    fn write_in_folder(&self, name: &str, bytes: &[u8]) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn atlas_files(&self, folder: &str) -> [Option<Vec<u8>>; 3] {
        ATLAS_FILES.map(|name| self.read(&format!("{folder}/{name}")))
    }
}

#[test]
fn a_survey_plays_its_doubtful_games_again() {
    let desk = Desk::new();
    desk.run(&format!("{TRIPLES} -o new")).success();
    desk.copy_old_triples("old");
    assert_eq!(["old", "new"].map(|folder| desk.survey_lines(folder)[1]["drift_cells"].clone()), [551, 155]);
    for played in ["played 2 games;", "played 0 games, after 2 earlier"] {
        assert_says(desk.run(&format!("{TRIPLES} -o old")).success(), played);
        assert_eq!(desk.survey_lines("old"), desk.survey_lines("new"));
        assert!(desk.atlas_files("old") == desk.atlas_files("new"));
    }

    // Shards of another count leave the old file alone, and their records take its place.
    desk.copy_old_triples("cut");
    for shard in ["1/2", "2/2"] {
        assert_says(desk.run(&format!("{TRIPLES} --shard {shard} -o cut")).success(), "played 1 game;");
    }
    desk.run("atlas new -o right").success();
    desk.run("atlas cut -o page")
        .success()
        .stderr(format!("wrote {}: 2 games\n", Path::new("page").join("index.html").display()));
    assert!(desk.atlas_files("page") == desk.atlas_files("right"));
}

#[test]
fn rank_and_atlas_show_an_old_survey_as_it_is_played_today() {
    let desk = Desk::new();
    desk.run(&format!("{TRIPLES} -o new")).success();
    desk.run("atlas new -o right").success();
    for (folders, output) in [("old", "a"), ("new old", "b"), ("old new", "c"), ("old", "old"), ("new old", "old")] {
        desk.copy_old_triples("old");
        let stored = desk.survey_lines("old");
        assert_eq!(desk.output(&format!("rank {folders}")), desk.output("rank new"));
        desk.run(&format!("atlas {folders} -o {output}")).success();
        assert!(desk.atlas_files(output) == desk.atlas_files("right"), "{folders} into {output}");
        assert_eq!(desk.survey_lines("old"), stored);
    }
    desk.copy_old_triples("old");
    assert_says(desk.run("rank old").success(), "playing 2 games");
    desk.run("rank new").success().stderr("");
    desk.command("rank")
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/survey-v1"))
        .assert()
        .stderr("2 of 4 games are missing. Missing or unfinished shards: 1/2.\n");
}

#[test]
fn an_atlas_replaces_an_earlier_atlas_and_no_other_file() {
    let desk = Desk::new();
    desk.run("survey --players 1 --reach 21 --pieces 1 -o many").success();
    desk.run("render 3xzebra --pieces 9 --size 16 --cpu -o mine.png").success();
    let picture = desk.read("mine.png").unwrap();
    let own_files = [
        ("index.html", &b"<title>Knights atlas</title> My page"[..]),
        ("details/1.js", b"mine"),
        ("thumbnails/000007.png", b"mine"),
        ("thumbnails/000008.png", &picture),
    ];
    for (number, (name, bytes)) in own_files.into_iter().enumerate() {
        let path = format!("site{number}/{name}");
        desk.write_in_folder(&path, bytes);
        assert_says(desk.run(&format!("atlas many -o site{number}")).code(2), "is not part of an atlas");
        assert_eq!(desk.read(&path).unwrap(), bytes);
        assert_eq!(desk.path(&format!("site{number}")).read_dir().unwrap().count(), 1);
    }
    assert_says(desk.run(&format!("{TRIPLES} -o site2")).code(2), "would be replaced");

    desk.write_in_folder("site/about.html", b"mine");
    desk.run(&format!("{TRIPLES} -o triples")).success();
    for survey in ["many", "triples", "many"] {
        desk.run(&format!("atlas {survey} -o site")).success();
        assert!(desk.read("site/thumbnails/000001.png") == desk.read(&format!("{survey}/thumbnails/000001.png")));
    }
    // A run that is interrupted leaves no page.
    std::fs::remove_file(desk.path("site/index.html")).unwrap();
    desk.run("atlas many -o site").success();
    assert_eq!(desk.read("site/about.html").unwrap(), b"mine");
}

#[cfg(target_os = "linux")]
#[test]
fn rank_and_atlas_hold_no_records_and_refuse_more_games_than_fit() {
    let desk = Desk::new();
    desk.run("survey --players 1 --pool knight --pieces 3k -o s").success();
    let record = desk.read("s/shard-1-of-1.jsonl").unwrap();
    let settings = String::from_utf8(desk.read("s/survey.json").unwrap()).unwrap();
    desk.write_in_folder("s/survey.json", settings.replace("\"games\": 1", "\"games\": 6000").as_bytes());
    let mut lines = String::new();
    for index in 0..6000 {
        lines += &String::from_utf8_lossy(&record).replace("\"index\":0", &format!("\"index\":{index}"));
        if index > 0 {
            let thumbnail = desk.path(&format!("s/thumbnails/{index:06}.png"));
            std::fs::hard_link(desk.path("s/thumbnails/000000.png"), thumbnail).unwrap();
        }
    }
    desk.write_in_folder("s/shard-1-of-1.jsonl", lines.as_bytes());

    for command in ["rank s --count 1", "atlas s -o s"] {
        assert_says(desk.run(&format!("{command} --memory 1M")).code(1), "6,000 games need about");
        // The records alone are larger than the limit.
        assert!(lines.len() > 16_000 << 10);
        let script = format!("ulimit -d 16000; RAYON_NUM_THREADS=1 knights {command} --memory 8M");
        desk.shell(&script).assert().success();
    }
}

#[cfg(unix)]
#[test]
fn the_command_that_a_survey_suggests_runs_in_a_shell() {
    let desk = Desk::new();
    let outcome = desk.command(TRIPLES).args(["-o", "Tom's games; $HOME"]).assert().success();
    let message = String::from_utf8_lossy(&outcome.get_output().stderr);
    desk.shell(message.split('`').nth(1).unwrap()).assert().success();
    assert!(desk.path("atlas/index.html").exists());
}
