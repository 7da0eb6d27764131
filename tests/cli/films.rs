//! Wallpapers and films, read back by other people's programs.

#![cfg(target_os = "linux")]

use super::*;

impl Desk {
    /// Each frame of a film, as Pillow reads it. For an animated PNG the first is the one outside the animation.
    fn frames(&self, film: &str) -> Vec<Picture> {
        let script = "import sys; from PIL import Image, ImageSequence
for number, frame in enumerate(ImageSequence.Iterator(Image.open(sys.argv[1]))):
    frame.convert('RGB').save(f'{sys.argv[1]}.{number}.png')";
        self.program("/usr/bin/python3").args(["-c", script, film]).assert().success();
        let paths = (0..).map(|number| self.path(&format!("{film}.{number}.png")));
        paths.take_while(|path| path.exists()).map(|path| Picture::open(&path)).collect()
    }

    /// What ffprobe says of a video's stream, in its own order and with commas between.
    fn probe(&self, video: &str, entries: &str) -> String {
        let question = format!("-v error -count_frames -show_entries stream={entries} -of csv=p=0 {video}");
        let answer = self.program("ffprobe").args(question.split(' ')).assert().success();
        String::from_utf8_lossy(&answer.get_output().stdout).trim().into()
    }
}

#[test]
fn fill_leaves_no_margin_and_the_picture_s_scene_draws_it_again() {
    let desk = Desk::new();
    for size in ["256x144", "99x301"] {
        let filled = desk.render(&format!("king king --pieces 1e5 --look vivid --palette neon --size {size} --fill"));
        assert!(filled.count([0x06, 0x06, 0x0c]) == 0 && filled.pixels[0] != filled.pixels[filled.width - 1], "{size}");
        std::fs::rename(desk.path("out.png"), desk.path("first.png")).unwrap();
        assert!(desk.render("--scene first.png") == filled);
    }
    for (flags, expected) in [
        ("--fill --scale 2 -o a.png", "a scale cannot be given here: fill chooses the scale"),
        ("--unroll --center 1,1 -o a.png", "shows the whole board"),
        ("--unroll -o a.svg", "only a .png"),
        ("--look wave -o a.png", "did you mean weave?"),
        ("--palette noen -o a.png", "is not a palette"),
        ("--figures --gpu -o a.png", "only on the CPU"),
    ] {
        assert_says(desk.run(&format!("render --pieces 50 {flags}")).code(2), expected);
    }
}

#[test]
fn figures_are_discs_with_numbers_and_a_background_can_be_transparent() {
    let desk = Desk::new();
    let close = desk.render("--cells 9 --figures");
    let at = |x: usize, y: usize| close.pixels[y * close.width + x];
    assert!(close.size() == (192, 192) && at(66, 66) == PAPER && at(72, 96) == BLACK && at(136, 96) == RED);
    let has_ink = |left: usize, top: usize| (0..100).any(|index| at(left + index % 10, top + index / 10)[1] > 200);
    assert!(has_ink(91, 116) && has_ink(155, 116), "the numbers of cells 0 and 1");

    desk.run("render --cells 9 --background transparent -o clear.png").success();
    desk.run("render --scene clear.png --scale 1 --size 3 -o again.png").success();
    let alphas = desk.program("convert").args(["again.png", "-alpha", "extract", "-depth", "8", "gray:-"]).output();
    assert_eq!(alphas.unwrap().stdout, [255, 255, 255, 255, 255, 255, 255, 0, 0]);
}

#[test]
fn a_scene_keeps_its_switches_where_no_flag_is_given() {
    let desk = Desk::new();
    for switch in ["--unroll", "--figures", "--labels"] {
        let picture = desk.render(&format!("--pieces 20 --size 120 {switch}"));
        std::fs::rename(desk.path("out.png"), desk.path("first.png")).unwrap();
        assert!(desk.render("first.png") == picture && desk.render("--pieces 20 --size 120") != picture, "{switch}");
    }
}

#[test]
fn a_viewer_that_ignores_animation_shows_the_last_frame() {
    let desk = Desk::new();
    for film in ["film.png", "film.gif"] {
        desk.run(&format!("animate --from 50 --pieces 5000 --frames 4 --size 81 -o {film}")).success();
        let frames = desk.frames(film);
        assert!(frames.len() == 5 && frames[0] == frames[4] && frames[1] != frames[4], "{film}");
    }
    assert!(Picture::open(&desk.path("film.png")) == desk.frames("film.png")[4]);
}

#[test]
fn a_film_starts_at_any_count_and_bounces() {
    let desk = Desk::new();
    desk.run("animate --from 10 --pieces 10k --frames 4 --size 40 --bounce -o %d.png").success();
    let pieces = |number| desk.json(&format!("stats --scene {number}.png"))["pieces"].as_u64().unwrap();
    assert_eq!((1..=6).map(pieces).collect::<Vec<_>>(), [10, 100, 1000, 10_000, 1000, 100]);
    desk.run("animate --from 10 --pieces 10k --frames 4 --size 40 --bounce -o loop.gif").success();
    let frames = desk.frames("loop.gif");
    assert!(frames.len() == 6 && frames[1] == frames[5] && frames[2] == frames[4] && frames[0] != frames[1]);
    assert_says(desk.run("animate --from 11 --pieces 10 -o a.gif").code(2), "cannot start at 11 pieces");
    assert_says(desk.run("animate --pieces 10 --fps 60 -o a.gif").code(2), "at most 50 frames a second");
}

#[test]
fn five_seconds_of_noise_in_a_gif_of_480_pixels_stay_under_5_mb() {
    let desk = Desk::new();
    desk.run("animate 5xknight --from 3e4 --pieces 2e5 --size 480 --frames 50 --fps 10 -o film.gif").success();
    assert!((3_000_000..5_000_000).contains(&desk.read("film.gif").unwrap().len()));
}

#[test]
fn an_mp4_of_an_odd_size_has_every_frame_and_without_ffmpeg_there_is_advice() {
    let desk = Desk::new();
    let line = "animate --pieces 5000 --frames 7 --size 101x75 -o film.mp4";
    assert_says(desk.command(line).env("PATH", "").assert().code(1), "sudo apt install ffmpeg");
    assert!(desk.files().is_empty());
    desk.run(line).success();
    assert_eq!(desk.probe("film.mp4", "codec_name,width,height,pix_fmt,nb_read_frames"), "h264,102,76,yuv420p,7");
    assert_eq!(desk.probe("film.mp4", "color_space,color_transfer,color_primaries"), "bt709,iec61966-2-1,bt709");
}

#[test]
fn an_mp4_is_h264_from_an_encoder_that_works_or_is_refused_before_the_game() {
    let desk = Desk::new();
    // This ffmpeg has no libx264, and goes by $H264 for its only H.264 encoder.
    let script = r#"#!/bin/bash
for word; do
    [[ $word == "$H264" ]] && word=libx264 found=yes
    words+=("$word")
done
[[ $found ]] || { echo "Unknown encoder" >&2; exit 1; }
exec /usr/bin/ffmpeg "${words[@]}"
"#;
    std::fs::write(desk.path("script"), script).unwrap();
    desk.program("install").args(["script", "ffmpeg"]).assert().success();
    let animate = |encoder: &str, game: &str| {
        let mut command = desk.command(&format!("animate {game} --frames 3 --size 32 -o film.mp4"));
        command.env("PATH", desk.path("")).env("H264", encoder).assert()
    };
    assert_says(animate("none", "3xknight --pieces 1e15").code(1), "this ffmpeg cannot encode H.264 at 32x32");
    assert_eq!(desk.files(), ["ffmpeg", "script"]);
    for encoder in ["libopenh264", "h264_mf"] {
        animate(encoder, "--pieces 99").success();
        assert_eq!(desk.probe("film.mp4", "codec_name,nb_read_frames"), "h264,3");
    }
}

#[test]
fn an_interrupted_mp4_leaves_no_temporary_files() {
    let [desk, temporary] = [Desk::new(), Desk::new()];
    let mut command = desk.command("animate --pieces 1e4 --frames 1e5 --size 200 -o film.mp4");
    let mut program = Killed(command.env("TMPDIR", temporary.path("")).stderr(Stdio::null()).spawn().unwrap());
    // The output's own temporary file appears once the encoder has been tried.
    let is_encoding = || {
        let has_video = |folder: &String| temporary.path(folder).join("film.mp4").exists();
        !desk.files().is_empty() && temporary.files().iter().any(has_video)
    };
    while !is_encoding() {
        assert!(program.0.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    signal("INT", &program.0);
    assert_eq!(program.0.wait().unwrap().code(), Some(130));
    assert!(desk.files().is_empty() && temporary.files().is_empty());
}

#[test]
fn every_film_reopens_as_its_game_and_a_foreign_or_cut_one_is_refused() {
    let desk = Desk::new();
    // So many players need several blocks of a GIF's comment.
    let game = "@2,1+wazir knight:avoid=all 6xzebra --pieces 300";
    for film in ["film.gif", "film.mp4"] {
        desk.run(&format!("animate {game} --size 32 --frames 3 -o {film}")).success();
        assert_eq!(desk.list(&format!("--scene {film}")), desk.list(game), "{film}");

        let strip = format!("-v error -i {film} -map_metadata -1 foreign-{film}");
        desk.program("ffmpeg").args(strip.split(' ')).assert().success();
        assert_says(desk.run(&format!("list --scene foreign-{film}")).code(2), "carries no scene");
        std::fs::write(desk.path("cut"), &desk.read(film).unwrap()[..100]).unwrap();
        assert_says(desk.run("list --scene cut").code(2), "is damaged");
    }
}

#[test]
fn a_frame_rate_may_be_a_decimal_or_a_fraction() {
    let desk = Desk::new();
    let animate = |rest: &str| desk.run(&format!("animate --pieces 99 --size 16 --frames 4 {rest}"));
    for (fps, exact) in [("29.97", "2997/100"), ("30000/1001", "30000/1001")] {
        animate(&format!("--fps {fps} -o film.mp4")).success();
        assert_eq!(desk.probe("film.mp4", "r_frame_rate"), exact);
    }
    for (fps, film, milliseconds) in [
        ("30000/1001", "film.png", "33.367 33.367 33.367 2000"),
        ("0.4", "film.png", "2500 2500 2500 2500"),
        ("29.97", "film.gif", "30 30 40 2000"),
    ] {
        animate(&format!("--fps {fps} -o {film}")).success();
        let script = "import sys; from PIL import Image, ImageSequence
frames = ImageSequence.Iterator(Image.open(sys.argv[1]))
print(*[f'{frame.info.get(\"duration\", 0):.5g}' for frame in frames][1:], end='')";
        desk.program("/usr/bin/python3").args(["-c", script, film]).assert().success().stdout(milliseconds);
    }
    assert_says(animate("--fps 50.5 -o film.gif").code(2), "at most 50 frames a second");
    assert_says(animate("--fps 30/0 -o film.gif").code(2), "from 0.01 to 240 frames a second");
}

#[test]
fn numbered_frames_replace_an_earlier_film_and_delete_nothing_else() {
    let desk = Desk::new();
    let animate = |rest: &str| desk.run(&format!("animate --pieces 99 --size 9 {rest}"));
    animate("--frames 5 -o f%d.png").success();
    desk.run("render --pieces 99 --size 9 -o f6.png").success();
    std::fs::write(desk.path("f7.png"), "notes").unwrap();
    for copy in ["f8.png", "f04.png"] {
        std::fs::copy(desk.path("f4.png"), desk.path(copy)).unwrap();
    }
    assert_says(animate("--frames 2 --scene f5.png -o f%d.png").code(2), "that is the scene");
    assert_says(animate("--frames 5 -o f%d.png").code(2), "\"f6.png\" would be mistaken for the film's next frame");
    assert_eq!(desk.files().len(), 9);
    animate("--frames 2 -o f%d.png").success();
    assert_eq!(desk.files(), ["f04.png", "f1.png", "f2.png", "f6.png", "f7.png", "f8.png"]);
}

#[test]
fn an_output_may_be_a_new_folder_or_have_a_percent_sign_in_a_word() {
    let desk = Desk::new();
    let animate = |output: &str| desk.run(&format!("animate --pieces 99 --size 9 --frames 2 -o {output}"));
    animate("50%done.png").success();
    animate("new/folder/").success();
    assert_says(animate("f%d.gif").code(2), "numbered frames are PNGs");
    assert_says(animate("50%done.png/").code(2), "cannot create the folder");
    assert_eq!(desk.files(), ["50%done.png", "new"]);
    assert!(Picture::open(&desk.path("new/folder/frame-0002.png")) == desk.frames("50%done.png")[2]);
}

#[test]
fn a_zoom_flies_from_render_s_whole_board_to_render_s_view_on_every_board_and_in_every_look() {
    let desk = Desk::new();
    let boards = ["spiral", "hex", "diamond", "quadrant", "antidiagonal", "hilbert"];
    let looks = ["--look mix", "--look vivid --figures", "--look weave --background transparent"];
    for (board, look) in boards.into_iter().zip(looks.into_iter().cycle()) {
        let picture = format!("3xknight --board {board} --pieces 20000 --size 120x90 --labels {look}");
        desk.run(&format!("animate {picture} --zoom --center 7,3 --scale 30 --frames 3 -o %d.png")).success();
        let frames = ["1.png", "2.png", "3.png"].map(|name| pixel_bytes(&desk, name));
        for (frame, view) in [(0, ""), (2, "--center 7,3 --scale 30")] {
            desk.run(&format!("render {picture} {view} --cpu -o still.png")).success();
            assert!(frames[frame] == pixel_bytes(&desk, "still.png") && frames[frame] != frames[1], "{board} {view}");
        }
    }
}

/// The pixels of a PNG, which may have an alpha channel.
fn pixel_bytes(desk: &Desk, name: &str) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(desk.read(name).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes
}

/// The scale in the scene that a PNG carries.
fn scale_of(desk: &Desk, name: &str) -> f64 {
    let file = String::from_utf8_lossy(&desk.read(name).unwrap()).into_owned();
    file.split("scale = ").nth(1).unwrap().lines().next().unwrap().parse().unwrap()
}

#[test]
fn a_zoom_by_law_eases_in_and_out_and_ends_on_the_first_pieces() {
    let desk = Desk::new();
    desk.run("animate wazir ferz --pieces 1e17 --zoom --size 10 --frames 11 -o %d.png").success();
    let scales: Vec<_> = (1..=11).map(|frame| scale_of(&desk, &format!("{frame}.png"))).collect();
    let steps: Vec<_> = scales.array_windows().map(|[before, after]| (after / before).ln()).collect();
    assert!(scales[0] < 1e-7 && scales[10] == 2.0, "{scales:?}");
    assert!(steps[0] > 0.0 && steps[0] < steps[4] / 3.0 && (steps[9] - steps[0]).abs() < 1e-6, "{steps:?}");
    assert!(Picture::open(&desk.path("11.png")) == desk.render("wazir ferz --pieces 999 --size 10 --scale 2"));
}

#[test]
fn a_filled_zoom_never_shows_a_margin_and_may_bounce() {
    let desk = Desk::new();
    let game = "king king --pieces 3000 --size 64x36 --look vivid --fill";
    desk.run(&format!("animate {game} --zoom --center 20,20 --scale 1.9 --frames 4 --bounce -o a.png")).success();
    let frames = desk.frames("a.png");
    assert!(frames.len() == 7 && frames[1] == desk.render(game) && frames[2] == frames[6] && frames[1] != frames[4]);
    assert!(frames[4] == desk.render("--scene a.png"));
}

#[test]
fn a_board_grows_under_the_camera_of_the_flags_or_of_a_scene() {
    let desk = Desk::new();
    let view = "--center 9,-2 --scale 3 --size 60x40";
    desk.run(&format!("render --pieces 1000 {view} -o view.png")).success();
    for source in [format!("--pieces 1000 {view}"), "view.png".into(), "film.png".into()] {
        desk.run(&format!("animate {source} --from 10 --frames 3 -o next.png")).success();
        std::fs::rename(desk.path("next.png"), desk.path("film.png")).unwrap();
        for (frame, pieces) in desk.frames("film.png")[1..].iter().zip([10, 100, 1000]) {
            assert!(*frame == desk.render(&format!("--pieces {pieces} {view}")), "{source} at {pieces}");
        }
    }
    for (flags, expected) in [
        ("--zoom --from 5", "cannot be used with"),
        ("--zoom --unroll", "an unrolled view shows the whole board"),
        ("--scale 2 --unroll", "an unrolled view shows the whole board"),
        ("--center 1,1 --fill", "fill chooses the view"),
    ] {
        assert_says(desk.run(&format!("animate --pieces 50 {flags} -o a.gif")).code(2), expected);
    }
}

#[test]
fn a_view_that_was_only_fitted_does_not_hold_the_camera() {
    let desk = Desk::new();
    let film = |flags: &str| {
        desk.run(&format!("animate {flags} --size 30 --frames 2 -o %d.png")).success();
        ["1.png", "2.png"].map(|frame| scale_of(&desk, frame))
    };
    for (framing, fill) in [("", ""), ("--size 90x50", ""), ("--size 90x50 --fill", "--fill")] {
        desk.run(&format!("render --pieces 900 {framing} -o fitted.png")).success();
        assert_eq!(film("fitted.png --pieces 2000"), film(&format!("--pieces 2000 {fill}")), "{framing}");
        assert_eq!(film("fitted.png --zoom"), film(&format!("--pieces 900 --zoom {fill}")), "{framing}");
        assert_eq!(film("fitted.png --zoom --center 5,0")[1], 6.0, "{framing}");
    }
    desk.run("animate fitted.png --scale 4 --frames 1 -o %d.png").success();
    assert_eq!(Picture::open(&desk.path("1.png")).size(), (720, 720));
    // Here the filled view is within a few percent of the one with a margin.
    desk.run("render --pieces 1e5 --size 90 --fill -o filled.png").success();
    assert_eq!(film("filled.png"), film("--pieces 1e5 --fill"));

    desk.run("render --pieces 900 --size 60 --scale 1 -o wide.png").success();
    assert_eq!(film("wide.png"), [0.5, 0.5]);
}

#[test]
fn a_scene_that_is_too_large_for_a_film_shrinks_with_its_scale() {
    let desk = Desk::new();
    desk.run("render --pieces 99 --center 5,5 --scale 16 --size 16384x10 -o wide.png").success();
    desk.run("animate wide.png --frames 1 -o %d.png").success();
    assert_eq!((Picture::open(&desk.path("1.png")).size(), scale_of(&desk, "1.png")), ((8192, 5), 8.0));
}

#[test]
fn growth_under_a_fixed_camera_spends_its_frames_on_the_pieces_in_view() {
    let desk = Desk::new();
    for game in ["--pieces 1e6", "--cells 1e6", "--pieces 1e5 --board hilbert"] {
        let view = format!("{game} --center 104,8 --scale 2 --size 20");
        desk.run(&format!("animate {view} --frames 6 -o %d.png")).success();
        let mut frames = Vec::from_iter((1..=6).map(|frame| Picture::open(&desk.path(&format!("{frame}.png")))));
        assert!(frames[0].count(PAPER) == 400 && frames[5] == desk.render(&view), "{game}");
        assert_eq!(desk.json("stats 6.png")["pieces"], desk.json(&format!("stats {game}"))["pieces"]);
        frames.dedup();
        assert!(frames.len() >= if game.contains("hilbert") { 2 } else { 5 }, "{game}: {}", frames.len());
    }
}

#[test]
fn a_zoom_stays_on_a_bounded_board() {
    let desk = Desk::new();
    desk.run("animate knight --board quadrant --pieces 1e4 --zoom --size 40 --frames 7 -o %d.png").success();
    for frame in 1..=7 {
        let file = String::from_utf8_lossy(&desk.read(&format!("{frame}.png")).unwrap()).into_owned();
        let x: f64 = file.split("center = [").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        let left = x - 20.0 / scale_of(&desk, &format!("{frame}.png"));
        assert!((left + 0.5).abs() < 1e-6, "{left} in frame {frame}");
    }
}

#[test]
fn labels_cover_only_a_corner_and_are_the_same_however_the_picture_is_drawn() {
    let desk = Desk::new();
    let picture = "knight zebra --pieces 2e5 --size 300x200";
    let [plain, labeled] = ["", "--labels"].map(|flag| desk.render(&format!("{picture} --cpu {flag}")));
    let changed: Vec<_> = (0..60_000).filter(|&index| plain.pixels[index] != labeled.pixels[index]).collect();
    assert!(changed.len() > 1000 && changed.iter().all(|index| index % 300 < 130 && index / 300 > 150));
    let plate = |picture: &Picture| Vec::from_iter((162..186).map(|y| picture.pixels[y * 300..][14..114].to_vec()));
    for way in ["--memory 1M"].into_iter().chain(cfg!(feature = "gpu").then_some("--gpu")) {
        assert!(plate(&desk.render(&format!("{picture} --labels {way}"))) == plate(&labeled), "{way}");
    }

    // A view near the center settles long before the game ends, and still has the game's count.
    for (goal, words) in [("--pieces 1e12", ">1,000,000,000,000 pieces<"), ("--cells 1", ">1 piece<")] {
        desk.run(&format!("render 3xknight {goal} --size 400 --scale 20 --labels -o a.svg")).success();
        let svg = String::from_utf8(desk.read("a.svg").unwrap()).unwrap();
        assert!(svg.contains(words) && svg.contains(" cells<"), "{goal}");
    }
    assert_says(desk.run("render --pieces 9 --labels -o a.npy").code(2), "an array cannot have --labels");
}
