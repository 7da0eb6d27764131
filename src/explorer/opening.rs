//! Takes the camera to the cells of a game that has turned out flat from afar.

use glam::UVec2;

use super::command::Notice;
use super::state::Explorer;
use crate::board::Board;
use crate::game::{Goal, Mechanics};
use crate::picture::{Camera, Look, opening};

/// A position that has been opened without a view, and whose board has yet to arrive.
pub(super) struct AwaitedBoard {
    mechanics: Mechanics,
    goal: Goal,
}

impl Explorer {
    /// Has the camera zoom in once the board that is on its way has arrived, if that is flat from afar.
    pub(super) fn zoom_in_if_flat(&mut self) {
        let mechanics = self.rules().mechanics().clone();
        self.awaited_board = Some(AwaitedBoard { mechanics, goal: self.playback.goal() });
    }

    /// Chooses the view when the awaited board is there. Once the user has changed the game, its count or the view,
    /// the camera stays theirs.
    pub(super) fn open_awaited_board(&mut self) {
        let Some(awaited) = self.awaited_board.take() else { return };
        let is_same_position = awaited.mechanics == *self.rules().mechanics() && awaited.goal == self.playback.goal();
        let is_following = self.viewpoint.followed_center() == Some(None);
        if !is_same_position || !is_following || self.is_running() || self.is_unrolled {
            return;
        }
        if self.playback.is_busy() {
            self.awaited_board = Some(awaited);
            return;
        }
        let Some(camera) = self.close_camera(&self.shown().board, self.camera().size) else { return };
        self.viewpoint.fly_to(camera.into());
        if self.notice().is_none() {
            self.notify(Notice::Hint("From afar this game is one flat color. Fit shows all of it."));
        }
    }

    /// The close view that a board opens on, if it is flat from afar. The weave shows its textures from any distance.
    pub(super) fn close_camera(&self, board: &Board, size: UVec2) -> Option<Camera> {
        opening::close_camera(board, size).filter(|_| self.look != Look::Weave)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::explorer::tests::scene;
    use crate::explorer::{Command, Navigation};
    use crate::formats::scene::Scene;
    use crate::game::presets::Preset;
    use crate::picture::cpu;

    /// An explorer that has opened a game without a view, and has then been given some commands at once.
    fn opened(rules: &str, commands: impl IntoIterator<Item = Command>) -> Explorer {
        let mut explorer = Explorer::paused("knight knight", 10);
        explorer.apply(Command::Open(Scene { look: Some(Look::Vivid), ..scene(rules, Goal::Pieces(100_000)) }));
        explorer.apply(Command::ZoomInIfFlat);
        commands.into_iter().for_each(|command| explorer.apply(command));
        explorer.settle();
        explorer
    }

    fn shows_everything(explorer: &Explorer) -> bool {
        explorer.camera().cells().holds(explorer.shown().board.census().extent())
    }

    fn shows_first_cells(explorer: &Explorer) -> bool {
        let Camera { center, scale, size, .. } = explorer.camera();
        center == DVec2::ZERO && f64::from(size.y) / scale == 64.0
    }

    #[test]
    fn a_flat_game_opens_on_its_cells_and_fit_shows_all_of_it() {
        assert!(shows_everything(&opened("knight knight", [])));
        let mut explorer = opened("ferz ferz", []);
        assert!(shows_first_cells(&explorer));
        assert!(shows_everything(explorer.finish(Navigation::Fit)));
    }

    #[test]
    fn the_camera_stays_the_user_s_once_they_have_changed_the_view_the_count_or_the_game() {
        let edit = Command::Edit("wazir wazir".parse().unwrap());
        for command in [Navigation::Center.into(), Command::Seek(120_000), edit, Command::SetLook(Look::Weave)] {
            assert!(!shows_first_cells(&opened("ferz ferz", [command])));
        }
        assert!(opened("ferz ferz", [Navigation::Pan(DVec2::new(50.0, 0.0)).into()]).camera().center.x < 0.0);
    }

    #[test]
    fn a_preset_opens_on_the_view_of_its_thumbnail() {
        static FLAT: Preset =
            Preset { name: "", title: "", players: "2xferz", oeis: None, pieces: 100_000, what_to_look_for: "" };
        let size = UVec2::splat(128);
        let mut explorer = opened("knight knight", [Command::Resize(size)]);
        let thumbnail = explorer.preset_thumbnail(&FLAT, size);
        assert!(shows_first_cells(explorer.finish(Command::OpenPreset(&FLAT))));
        assert!(thumbnail == cpu::render(&explorer.shown().board, explorer.camera(), &explorer.palette()));
    }
}
