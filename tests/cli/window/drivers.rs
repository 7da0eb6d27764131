//! A Vulkan driver that fails as real ones do: `tests/shims/vulkan.c`.

use super::*;

/// Puts the failing driver under a command. Its standard error goes to the file `log`.
fn with_faults<'a>(desk: &Desk, command: &'a mut Command, faults: &[(&str, &str)]) -> &'a mut Command {
    let real = desk.program("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap().stdout;
    desk.build_shim("vulkan.c", "libvulkan.so.1");
    command.env("LD_LIBRARY_PATH", desk.0.path()).env("REAL_VULKAN", String::from_utf8(real).unwrap().trim());
    command.env("XDG_RUNTIME_DIR", desk.0.path()).env_remove("RUST_LOG").envs(faults.iter().copied());
    logging(desk, command)
}

impl Screen {
    fn start_with_faults(&self, line: &str, faults: &[(&str, &str)]) -> Killed {
        self.start_command(with_faults(&self.desk, &mut self.command(line), faults))
    }

    /// A paused explorer draws, and so meets the loss, when the pointer moves. Returns false once it has exited.
    fn lose_the_device(&self, explorer: &mut Killed) -> bool {
        std::fs::write(self.desk.path("lose"), "").unwrap();
        let mut is_running = true;
        eventually("the device lost", || {
            self.xdotool(&format!("mousemove_relative 1 1 {ASIDE}"));
            is_running = explorer.0.try_wait().unwrap().is_none();
            !self.desk.path("lose").exists() || !is_running
        });
        is_running
    }
}

#[test]
fn a_lost_device_is_replaced_in_the_middle_of_a_word() {
    let screen = Screen::new();
    let mut explorer = screen.start_with_faults(GAME, &[("FAULT_LOSE_ON", "lose")]);
    screen.wait_for_the_game();
    screen.xdotool("type j20");
    assert!(screen.lose_the_device(&mut explorer));
    // Only a new device can show the new count.
    screen.xdotool("type 0k\r");
    screen.wait_for_pieces("200k");
    assert_eq!(
        log(&screen.desk)
            .replace("WARNING: lavapipe is not a conformant vulkan implementation, testing use only.\n", ""),
        ""
    );
}

#[test]
fn when_the_last_adapter_keeps_failing_the_scene_and_the_checkpoint_are_saved() {
    let screen = Screen::new();
    let mut explorer =
        screen.start_with_faults(&format!("{GAME} --backend vulkan --checkpoint run"), &[("FAULT_LOSE_ON", "lose")]);
    screen.wait_for_the_game();
    screen.xdotool("key 4");
    screen.wait_for_pieces("200k");
    assert!((0..20).any(|_| !screen.lose_the_device(&mut explorer)));
    let said = log(&screen.desk);
    assert!(exit_code(&mut explorer) == Some(1) && !said.contains("panicked"), "{said}");
    assert!(
        said.contains("keeps failing, and no other adapter works") && said.contains("The scene is saved in"),
        "{said}"
    );
    assert_eq!(screen.desk.json("stats --scene state/knights/last-scene.toml")["pieces"], 200_000);
    assert!(screen.desk.output("verify run").starts_with("all 200,000 pieces"));
}

#[test]
fn soak_an_adapter_that_cannot_draw_in_the_window_or_keeps_failing_gives_way_to_opengl() {
    let cases =
        [(("FAULT_NO_SWAPCHAIN", "1"), "cannot draw in this window"), (("FAULT_LOSE_AFTER", "12"), "keeps failing")];
    for (fault, trouble) in cases {
        let screen = Screen::new();
        let _explorer = screen.start_with_faults(GAME, &[fault, ("RUST_LOG", "knights=warn")]);
        let sentence = format!("(Vulkan, software) {trouble}, so Knights now uses llvmpipe");
        eventually(&sentence, || {
            screen.xdotool("key Left sleep 0.4 key Right sleep 0.2");
            log(&screen.desk).contains(&sentence)
        });
        screen.xdotool("key 4");
        screen.wait_for_pieces("200k");
    }
}

#[test]
fn with_no_other_adapter_the_driver_s_words_stay_in_the_log() {
    let screen = Screen::new();
    let mut command = screen.command("--backend vulkan");
    let status = with_faults(&screen.desk, &mut command, &[("FAULT_NO_SWAPCHAIN", "1")]).status().unwrap();
    let said = log(&screen.desk);
    assert!(
        status.code() == Some(1) && said.contains("cannot draw in this window, and no other adapter works"),
        "{said}"
    );
    assert!(!said.contains("Surface::configure"), "{said}");
}

#[test]
fn a_picture_outlives_one_lost_device_or_all_of_them() {
    let desk = Desk::new();
    let game = format!("{GAME} --size 300x2100");
    let expected = desk.render(&format!("{game} --cpu"));
    for (losses, successor) in [("1", "a new device draws the rest"), ("99", "the CPU draws the rest")] {
        let mut command = desk.command(&format!("render {game} --draw splats -o lost.png"));
        let status = with_faults(&desk, &mut command, &[("FAULT_LOSE_AFTER", "2"), ("FAULT_LOSSES", losses)]).status();
        let said = log(&desk);
        assert!(status.unwrap().success() && said.contains(successor) && !said.contains("panicked"), "{said}");
        assert!(Picture::open(&desk.path("lost.png")) == expected);
    }
}

#[test]
fn the_power_preference_chooses_between_two_cards() {
    let desk = Desk::new();
    let drivers = Path::new("/usr/share/vulkan/icd.d").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let software = drivers.into_iter().find(|path| path.to_string_lossy().contains("lvp_icd")).unwrap();
    ["a.json", "b.json"].into_iter().for_each(|name| _ = std::fs::copy(&software, desk.path(name)).unwrap());
    let both = format!("{}:{}", desk.path("a.json").display(), desk.path("b.json").display());
    for (preference, best) in [("", "discrete"), ("high", "discrete"), ("low", "integrated")] {
        let faults = [("FAULT_TWO_CARDS", "1"), ("VK_ICD_FILENAMES", &both), ("WGPU_POWER_PREF", preference)];
        let listed = with_faults(&desk, &mut desk.command("adapters"), &faults).output().unwrap().stdout;
        let listed = String::from_utf8(listed).unwrap();
        assert!(listed.lines().nth(1).unwrap().contains(best), "{preference}: {listed}");
    }
}

#[test]
fn a_graphics_card_draws_with_splats_far_out_and_a_hover_draws_nothing() {
    let screen = Screen::new();
    let faults = [("FAULT_TWO_CARDS", "1"), ("RUST_LOG", "knights::gpu::renderer=trace")];
    let explorer = screen.start_with_faults("--pieces 20M", &faults);
    screen.wait_for("the game", |board| board.count(RED) > 1000);
    wait_for_rest(&explorer);
    let drawn = log(&screen.desk);
    let first = drawn.lines().find(|line| line.contains("drew level") && !line.ends_with("Cleared")).unwrap();
    assert!(first.ends_with("Splats(Device)"), "{drawn}");

    screen.step_by_step(&explorer, &[&point_at_board(0, 0), &point_at_board(20, 20), &point_at("Step 100k")]);
    wait_for_rest(&explorer);
    assert_eq!(log(&screen.desk), drawn);
}

#[test]
fn soak_on_a_card_whose_work_ends_late_no_frame_of_a_pan_a_stream_or_a_zoom_waits_for_it() {
    let screen = Screen::new();
    let faults = [("FAULT_LATE", "card"), ("RUST_LOG", "knights::gpu::renderer=trace")];
    let _explorer = screen.start_with_faults(GAME, &faults);
    screen.wait_for_the_game();
    let count = |event| std::fs::read_to_string(screen.desk.path("card")).unwrap().matches(event).count();
    let (waits, frames) = (count("wait"), count("present"));

    screen.xdotool("key 4");
    screen.wait_for_pieces("200k");
    screen.xdotool(&format!("{} mousedown 1", point_at_board(0, 0)));
    eventually("a dozen frames", || {
        screen.xdotool("mousemove_relative 5 3");
        count("present") > frames + 12
    });
    screen.xdotool("mouseup 1");
    eventually("another level", || {
        screen.xdotool("click 5 click 5");
        log(&screen.desk).contains("drew level 1")
    });
    assert_eq!(count("wait"), waits);
    assert!(!log(&screen.desk).contains("Gather"));

    // A screenshot must wait for its pixels, which shows that waits are counted.
    screen.xdotool("key p");
    screen.wait_for_file("knights.png");
    assert!(count("wait") > waits);
}
